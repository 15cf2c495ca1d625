//! The nearest games as a table.

use upstar_distance::Measure;

use super::Nearest;
use crate::distance::measure_note;
use crate::tables::{Column, Phrase, Table, phrase};

impl Nearest {
    /// Its table, for a search from `target` under `measure`. `label` says how to show the game at
    /// each place of the list.
    pub fn table(
        &self,
        target: Phrase,
        measure: Measure,
        label: impl Fn(usize) -> Phrase,
    ) -> Table {
        let columns = vec![
            Column::text("game"),
            Column::numbers(phrase![format!("{measure} to "), target.clipped()]),
        ];
        let rows = self.neighbours.iter();
        let rows = rows.map(|near| vec![label(near.place), Phrase::from(&near.distance)]);

        let distances = || self.neighbours.iter().map(|near| &near.distance);
        let mut notes = vec![measure_note(measure, distances().any(|it| it.is_loopy))];
        if self.neighbours.is_empty() {
            notes.push("No game was found.".into());
        }
        if distances().any(|distance| !distance.is_exact) {
            notes.push(Phrase::from(
                "Some distances are only bounded, so every game that the bounds do not rule out is \
                 listed.",
            ));
        }
        for failure in &self.failures {
            let cause = Phrase::message(&failure.error);
            notes.push(phrase![
                label(failure.place),
                " was not measured: ",
                cause,
                "."
            ]);
        }
        Table::new(columns, rows).noting(notes)
    }
}
