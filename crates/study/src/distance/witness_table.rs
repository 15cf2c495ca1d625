//! The witness of a distance as tables: the alignment, the edits and the named followers.

use upstar_distance::Measure;

use super::{Action, Edit, EditList, Edited, Follower, Measurement, TailEdit, Witness};
use crate::tables::{Column, Phrase, Table, phrase};

/// The tables of the witness of `found`, if it has one. `subject` ends their titles.
pub(super) fn witness_tables(found: &Measurement, subject: &Phrase) -> Vec<Table> {
    let title = |start: &str| phrase![start, subject.clone()];
    match &found.witness {
        None => Vec::new(),
        Some(Witness::Games { witnesses }) if witnesses.is_empty() => Vec::new(),
        Some(Witness::Games { witnesses }) => {
            let columns = vec![
                Column::text("game"),
                Column::numbers("birthday"),
                Column::text("why it counts"),
            ];
            let rows = witnesses.iter();
            let rows = rows.map(|it| vec![(&it.game).into(), it.birthday.into(), it.role.into()]);
            vec![Table::new(columns, rows).titled(title("The games that count"))]
        }
        Some(Witness::Edits(list)) if list.alignment.is_empty() => {
            let note = title("The two graphs have an unfolding in common, so there are no edits");
            vec![Table::default().noting([note.then(".")])]
        }
        Some(Witness::Edits(list)) => {
            let mut edits = list.edit_table().titled(title("The edits, in order,"));
            if !found.bounds.is_exact {
                edits = edits.noting(["These edits show the upper bound. Others may cost less."]);
            }
            let mut tables = vec![list.alignment_table().titled(title("The alignment")), edits];
            if !list.named.is_empty() {
                tables.push(list.name_table().titled(title("The named followers")));
            }
            tables
        }
    }
}

impl EditList {
    fn alignment_table(&self) -> Table {
        let headings = ["follower of $G$", "follower of $H$"];
        let columns = headings.map(|it| Column::text(Phrase::with_formulas(it)));
        let rows = self.alignment.iter();
        let rows = rows.map(|pair| vec![(&pair.g).into(), (&pair.h).into()]);
        Table::new(columns.into(), rows)
    }

    fn edit_table(&self) -> Table {
        let mut columns = Vec::from(["edit", "from", "to"].map(Column::text));
        columns.push(Column::numbers("cost"));
        let tails = |action| self.tails.iter().filter(move |tail| tail.action == action);
        let mut rows: Vec<_> = tails(Action::Remove).map(TailEdit::row).collect();
        rows.extend(self.edits.iter().map(Edit::row));
        rows.extend(tails(Action::Add).map(TailEdit::row));

        let mut notes = vec![Phrase::with_formulas(match self.measure {
            _ if rows.is_empty() => "There are no edits.",
            Measure::WdLive => {
                r"A paired follower goes by its name in $G$, and $t_1, t_2, \dots$ are temporary."
            }
            _ => "What is removed is of $G$, and what is added is of $H$.",
        })];
        for tail in &self.tails {
            notes.push(tail.note(self.shared_tail.is_some()));
        }
        if let Some(shared) = &self.shared_tail {
            notes.push(phrase![
                Phrase::with_formulas("The tails are aligned repeat by repeat. That of $G$ "),
                "keeps weight ",
                &shared.weight,
                Phrase::with_formulas(", and that of $H$ keeps "),
                &shared.weight_in_h,
                ".",
            ]);
        }
        Table::new(columns, rows).noting(notes)
    }

    fn name_table(&self) -> Table {
        let columns = ["name", "Left's options", "Right's options"].map(Column::text);
        let rows = self.named.iter().map(|named| {
            let [left, right] = named.options.each_ref().map(|it| Phrase::joined(it, ", "));
            vec![(&named.follower).into(), left, right]
        });
        Table::new(columns.into(), rows)
    }
}

impl Edit {
    fn row(&self) -> Vec<Phrase> {
        let Edit { action, cost, .. } = self;
        match &self.edited {
            Edited::Move { player, from, to } => {
                let edit = format!("{action} {player}'s move");
                vec![edit.into(), from.into(), to.into(), cost.into()]
            }
            Edited::Vertex { vertex } => {
                let edit = phrase![format!("{action} the vertex "), vertex];
                vec![edit, Phrase::default(), Phrase::default(), cost.into()]
            }
        }
    }
}

/// The vertices from the first to the last.
fn span(vertices: &[Follower]) -> Phrase {
    match vertices {
        [first, .., last] => phrase![first, " to ", last],
        _ => Phrase::joined(vertices, ""),
    }
}

impl TailEdit {
    fn name(&self) -> Phrase {
        phrase!["tail of ", Phrase::from(&self.form).clipped()]
    }

    fn row(&self) -> Vec<Phrase> {
        let edit = phrase![format!("{} the ", self.action), self.name()];
        let blank = Phrase::default;
        vec![edit, blank(), blank(), (&self.cost).into()]
    }

    /// Says which moves the tail is, and how to read the names of its vertices.
    fn note(&self, is_partly_kept: bool) -> Phrase {
        let TailEdit { depth, period, .. } = self;
        let which = if is_partly_kept { "unkept " } else { "" };
        let note = phrase![
            "The ",
            self.name(),
            format!(" is its {which}moves that repeat from depth {depth} down, "),
            format!("with period {period}. What repeats is "),
            span(&self.block),
            ", and a prime marks the next repeat.",
        ];
        let Some(last_copy) = self.ending.get(..self.block.len()) else {
            return note;
        };
        phrase![
            note,
            " What is put off is ",
            span(&self.ending),
            Phrase::with_formulas(r", where $\dots$ is an unfolding that shares nothing. "),
            "After any number of repeats, ",
            span(last_copy),
            " may stand for ",
            span(&self.block),
            ", and the cost is the limit as that number grows.",
        ]
    }
}
