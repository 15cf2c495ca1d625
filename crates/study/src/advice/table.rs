//! Advice as two tables: the components, and the best moves with the rules of thumb under them.

use upstar_values::Player;

use super::Advice;
use crate::tables::{Column, Table, Tabular};

impl Advice {
    fn table_of_components(&self) -> Table {
        let columns = vec![
            Column::numbers("component"),
            Column::text("value"),
            Column::numbers("mean"),
            Column::numbers("temperature"),
        ];
        let rows = self.components.iter().enumerate().map(|(place, it)| {
            let [mean, temperature] = [&it.mean, &it.temperature].map(Into::into);
            vec![(place + 1).into(), it.value.into(), mean, temperature]
        });
        Table::new(columns, rows)
    }

    fn table_of_moves(&self) -> Table {
        let columns = vec![
            Column::text("player"),
            Column::numbers("component"),
            Column::text("moves to"),
            Column::text("result"),
            Column::numbers("play stops at"),
        ];
        let mut rows = Vec::new();
        let mut notes = Vec::new();
        for (player, advice) in Player::BOTH.into_iter().zip([&self.left, &self.right]) {
            for made in &advice.best {
                rows.push(vec![
                    player.into(),
                    made.component.into(),
                    made.option.into(),
                    made.verdict().into(),
                    (&made.stop).into(),
                ]);
            }
            notes.push(format!("{player}: {}", advice.rules_of_thumb()));
        }
        let table = Table::new(columns, rows).titled("The best first moves");
        table.noting(notes)
    }
}

impl Tabular for Advice {
    fn tables(&self) -> Vec<Table> {
        vec![self.table_of_components(), self.table_of_moves()]
    }
}
