//! What was found for a graph, as text and as a table.

use std::fmt;

use upstar_values::clip;

use super::{Answer, Approach, Approximation};
use crate::distance::measure_note;
use crate::tables::{Column, Phrase, Table, Tabular, phrase};
use crate::text;

impl Approximation {
    fn title(&self) -> Phrase {
        let graph = Phrase::from(&self.graph);
        phrase![format!("The graph {}: ", self.form), graph.clipped()]
    }

    fn lists_terms(&self) -> bool {
        self.obstruction.is_none() && self.best_agreement.is_none()
    }

    /// The answer and what it rests on, a line at a time.
    fn sentences(&self) -> Vec<Phrase> {
        let mut lines = Vec::new();
        if let Some(clause) = &self.obstruction_clause {
            let start = "Obstructed: in any short game that looks like it for long enough, ";
            lines.push(phrase![start, clause.clone(), "."]);
            lines.push(Phrase::from(
                "So no canonical games approach this form. Another form of the same value may \
                 still be approached.",
            ));
        } else if let Some(moves) = self.best_agreement {
            return vec![Phrase::from(format!(
                "Unknown: no proof was found either way, and the best canonical game found looks \
                 like it for only {moves} moves."
            ))];
        } else if self.terms_cut_short {
            lines.push("The next term took too long to compute.".into());
        }
        let (Some(method), Some(certificate)) = (self.method, &self.certificate) else {
            lines.push(Phrase::from(if self.answer == Answer::Approached {
                "Approached: the distances die away. This is evidence from these terms, not \
                 proof: later terms may not exist."
            } else {
                "Unknown: these games look like it for ever more moves, but their distances do \
                 not yet die away."
            }));
            return lines;
        };
        if self.answer == Answer::Obstructed {
            lines.push(format!("This is proved, by {method}.").into());
            return lines;
        }
        lines.push(Phrase::from(format!(
            "Approached: the distances of these games tend to 0. This is proved, by {method}. \
             With G for the graph:"
        )));
        // The checker's first sentence only names the graph.
        for sentence in certificate.theorems().iter().flatten().skip(1) {
            lines.push(Phrase::reworded(format!("  {sentence}"), sentence.as_str()));
        }
        lines
    }
}

impl fmt::Display for Approximation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.title())?;
        if self.lists_terms() {
            writeln!(f, "  n  {:<25} term", "wd-l1 to the graph")?;
            for (n, Approach { term, distance, .. }) in (1..).zip(&self.terms) {
                let term = clip(&text::of_any_length(*term));
                writeln!(f, "{n:>3}  {:<25} {term}", distance.bounds().brief())?;
            }
        }
        f.write_str(&text::joined(self.sentences(), "\n"))
    }
}

impl Tabular for Approximation {
    fn tables(&self) -> Vec<Table> {
        let mut table = Table::default();
        if self.lists_terms() {
            let columns = vec![
                Column::numbers(Phrase::with_formulas("$n$")),
                Column::text("term"),
                Column::numbers("wd-l1 to the graph"),
            ];
            let rows = self.terms.iter().enumerate().map(|(place, approach)| {
                let term = Phrase::from(approach.term).clipped();
                let distance = Phrase::from(&approach.distance.bounds());
                vec![(place + 1).into(), term, distance]
            });
            let first = self.terms.first();
            let measure = first.map(|it| measure_note(it.distance.measure, true));
            table = Table::new(columns, rows).noting(measure);
        }
        vec![table.titled(self.title()).noting(self.sentences())]
    }
}
