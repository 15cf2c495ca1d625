//! The claims of the paper as tables, one for each section.

use super::{Claim, Paper};
use crate::tables::{Column, Phrase, Table, Tabular, phrase};

/// `text`, in which a quotation begins and ends with different marks.
fn with_curly_quotes(text: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    let curled = |symbol| match symbol {
        '"' => marks.next().unwrap_or(symbol),
        _ => symbol,
    };
    text.chars().map(curled).collect()
}

/// The table of the `claims` of one section. A claim with a note has its number.
fn section(claims: &[Claim]) -> Table {
    let mut rows = Vec::new();
    let mut notes = Vec::new();
    for claim in claims {
        let basis = match claim.proved {
            true => "; proved for all $n$",
            false => "; only computed",
        };
        let mut verdict = Phrase::with_formulas(&format!("{}{basis}", claim.verdict));
        if let Some(note) = claim.typeset.note {
            let number = notes.len() + 1;
            verdict = verdict.then(format!(" (note {number})"));
            let note = with_curly_quotes(note);
            notes.push(Phrase::with_formulas(&format!("Note {number}: {note}.")));
        }
        let statement = Phrase::with_formulas(claim.typeset.claim);
        rows.push(vec![statement, claim.typeset.computed.clone(), verdict]);
    }
    let columns = ["claim", "computed", "verdict"].map(Column::text);
    let table = Table::new(columns.into(), rows).noting(notes);
    table.titled(format!("Section {}", claims[0].section))
}

impl Tabular for Paper {
    fn tables(&self) -> Vec<Table> {
        let sections = self.claims.chunk_by(|a, b| a.section == b.section);
        let mut tables: Vec<Table> = sections.map(section).collect();
        let mut notes = Vec::new();
        for unjudged in &self.unjudged {
            let claim = Phrase::with_formulas(unjudged.typeset);
            let cause = Phrase::message(&unjudged.error);
            notes.push(phrase!["Not judged: ", claim, ", since ", cause, "."]);
        }
        notes.push("A verdict that is proved has a certificate that passed the checker.".into());
        notes.extend(with_curly_quotes(Paper::CAVEAT).lines().map(Phrase::from));
        tables.push(Table::default().noting(notes));
        tables
    }
}
