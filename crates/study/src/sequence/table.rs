//! The terms of a sequence as a table, with the verdict under it.

use upstar_distance::Agreement;

use super::likeness::is_weighted;
use super::{Limit, SidledTerm, Sidling, Step, Term};
use crate::distance::measure_note;
use crate::tables::{Column, Phrase, Table, Tabular, phrase};

impl Limit {
    /// Its table. `to` is the game that the terms were also measured against, and `with` is term n
    /// of the second sequence. The table says what they are, if they are given here.
    pub fn table(&self, to: Option<Phrase>, with: Option<Phrase>) -> Table {
        let numbers = |heading| Column::numbers(Phrase::with_formulas(heading));
        let mut columns = vec![
            numbers("$n$"),
            Column::text(Phrase::with_formulas("$G_n$")),
            numbers("vertices"),
            numbers("edges"),
            numbers("agrees"),
            numbers("$d(G_{n-1},G_n)$"),
        ];
        let mut key = Phrase::with_formulas(
            "$G_n$ agrees with $G_{n-1}$ for the number of moves shown, in their trees of play.",
        );
        if self.to.is_some() {
            columns.push(numbers("$d(G_n,T)$"));
            let target = to.unwrap_or_else(|| "the game to compare with".into());
            key = phrase![key, Phrase::with_formulas(" $T$ is "), target, "."];
        }
        if self.with.is_some() {
            columns.push(numbers("$d(G_n,H_n)$"));
            let second = with.unwrap_or_else(|| "the second sequence".into());
            key = phrase![key, Phrase::with_formulas(" $H_n$ is "), second, "."];
        }
        let measure = measure_note(self.metric, is_weighted(self.metric));
        let key = phrase![key, Phrase::with_formulas(" $d$ is "), measure];
        Table::new(columns, self.terms.iter().map(Term::row))
            .noting([key])
            .noting(self.sentences())
    }
}

impl Tabular for Limit {
    fn tables(&self) -> Vec<Table> {
        vec![self.table(None, None)]
    }
}

impl Term {
    fn steps(&self) -> impl Iterator<Item = &Step> {
        [&self.step, &self.to, &self.with].into_iter().flatten()
    }

    fn row(&self) -> Vec<Phrase> {
        let mut row = vec![
            self.n.into(),
            Phrase::from(&self.graph).clipped(),
            self.vertices.into(),
            self.edges.into(),
        ];
        match self.step.as_ref().map(|step| step.agreement) {
            Some(Agreement::Moves(moves)) => row.push(moves.into()),
            Some(Agreement::Complete) => row.push("all".into()),
            // The first term has neither an agreement nor a distance to the one before.
            None => row.extend([Phrase::default(), Phrase::default()]),
        }
        row.extend(self.steps().map(|step| Phrase::from(&step.bounds())));
        row
    }
}

impl Tabular for Sidling {
    fn tables(&self) -> Vec<Table> {
        let columns = vec![
            Column::numbers(Phrase::with_formulas("$n$")),
            Column::text("term"),
            Column::numbers("distance to the game"),
        ];
        let mut notes = Vec::new();
        let mut distances = self.terms.iter().flat_map(|term| &term.distance);
        notes.extend(distances.next().map(|it| measure_note(it.metric, true)));
        for SidledTerm { n, distance, .. } in &self.terms {
            if let Err(cause) = distance {
                let sentence = format!("Term {n} was not measured: {cause}.");
                notes.push(Phrase::message(sentence));
            }
        }
        notes.push(self.to_string().into());
        let table = Table::new(columns, self.terms.iter().map(SidledTerm::row));
        vec![
            table
                .titled(phrase!["Sidling ", &self.graph, " from ", &self.from])
                .noting(notes),
        ]
    }
}

impl SidledTerm {
    fn row(&self) -> Vec<Phrase> {
        let distance = match &self.distance {
            Ok(bounds) => bounds.into(),
            Err(_) => "not measured".into(),
        };
        vec![self.n.into(), Phrase::from(&self.term).clipped(), distance]
    }
}
