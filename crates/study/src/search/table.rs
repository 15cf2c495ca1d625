//! The best positions of a search as a table, with how far the search went.

use std::fmt::Display;

use upstar_rules::GameValue;

use super::{Find, Goal, SearchResult};
use crate::distance::measure_note;
use crate::tables::{Column, Phrase, Table, Tabular, phrase};

impl<P: Display> Find<P> {
    fn row(&self) -> Vec<Phrase> {
        let value: Phrase = match &self.value {
            GameValue::Short(game) => (*game).into(),
            GameValue::Loopy(game) => game.into(),
        };
        let mut row = vec![Phrase::typed(self.position.to_string()), value.clipped()];
        row.extend(self.distance.as_ref().map(Phrase::from));
        row.extend(self.temperature.as_ref().map(Phrase::from));
        row
    }
}

impl Goal {
    /// What was sought. The notes say whether it is proved that nothing does better.
    fn title(&self) -> Phrase {
        match self {
            Goal::Nearest(target) => phrase!["A search for the positions nearest to ", target],
            Goal::Equal(target) => phrase!["A search for the smallest positions equal to ", target],
            Goal::Hottest => "A search for the hottest positions".into(),
        }
    }
}

impl<P: Display> Tabular for SearchResult<P> {
    fn tables(&self) -> Vec<Table> {
        let mut columns = vec![Column::text("position"), Column::text("value")];
        let mut notes = Vec::new();
        let distances = || self.best.iter().flat_map(|find| &find.distance);
        if let Some(first) = distances().next() {
            columns.push(Column::numbers(first.metric.name()));
            notes.push(measure_note(
                first.metric,
                distances().any(|it| it.is_loopy),
            ));
        }
        if self.best.iter().any(|find| find.temperature.is_some()) {
            columns.push(Column::numbers("temperature"));
        }
        notes.extend(self.to_string().lines().map(Phrase::from));
        let table = Table::new(columns, self.best.iter().map(Find::row));
        vec![table.titled(self.goal.title()).noting(notes)]
    }
}
