//! The counts of a census, as text and as tables.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::{Census, CensusSize, STANDINGS, Standing};
use crate::approximation::FEWEST_MOVES;
use crate::tables::{Column, Phrase, Table, Tabular};
use crate::text;

/// How many there are of each standing, from the best.
type Counts = [usize; STANDINGS.len()];

/// The graphs that are settled in one way.
struct Method {
    name: String,
    /// How many there are of each size.
    counts: Vec<usize>,
}

/// The graphs of one kind.
struct Kind {
    /// Whether they are plum trees, stoppers, and stopper-sided.
    answers: [&'static str; 3],
    graphs: Counts,
    values: Counts,
}

fn counted(standings: &[Standing]) -> Counts {
    STANDINGS.map(|(kind, _)| standings.iter().filter(|&&own| own == kind).count())
}

/// What the standings mean, in two lines.
fn caveat() -> [String; 2] {
    [
        format!(
            "Evidence means that a canonical game agrees for {FEWEST_MOVES} moves. Obstructed is \
             proved, but for a"
        ),
        "value only of its graphs in this census and of its simplest form.".into(),
    ]
}

impl Census {
    fn methods(&self) -> Vec<Method> {
        let mut rows = BTreeMap::<_, Vec<usize>>::new();
        let mut entries = self.entries.iter();
        for (column, size) in self.sizes.iter().enumerate() {
            for entry in entries.by_ref().take(size.graphs) {
                let row = rows.entry((entry.standing(), entry.method));
                row.or_insert_with(|| vec![0; self.sizes.len()])[column] += 1;
            }
        }
        let mut methods = Vec::new();
        for ((standing, method), counts) in rows {
            let (_, words) = STANDINGS[standing as usize];
            let name = method.map_or(words.into(), |method| format!("{words}, by {method}"));
            methods.push(Method { name, counts });
        }
        methods
    }

    fn kinds(&self) -> Vec<Kind> {
        // A value takes the best standing of any of its graphs.
        let mut best_by_value = BTreeMap::<String, Standing>::new();
        let mut rows = BTreeMap::<_, Vec<(Standing, String)>>::new();
        for entry in &self.entries {
            let value = entry.value.to_string();
            let own = Standing::of(entry.answer_for_value, entry.proved_for_value);
            let best = best_by_value.entry(value.clone()).or_insert(own);
            *best = own.min(*best);
            let kind = [
                Some(entry.plum_tree),
                Some(entry.stopper),
                entry.stopper_sided,
            ];
            rows.entry(Reverse(kind))
                .or_default()
                .push((entry.standing(), value));
        }
        let mut kinds = Vec::new();
        for (Reverse(kind), row) in rows {
            let answers = kind.map(|answer| match answer {
                Some(true) => "yes",
                Some(false) => "no",
                None => "undecided",
            });
            let (of_graphs, mut values): (Vec<Standing>, Vec<String>) = row.into_iter().unzip();
            values.sort();
            values.dedup();
            let of_values: Vec<Standing> =
                values.iter().map(|value| best_by_value[value]).collect();
            kinds.push(Kind {
                answers,
                graphs: counted(&of_graphs),
                values: counted(&of_values),
            });
        }
        kinds
    }

    /// A row for each way of settling a graph, and a column for each size.
    fn table_of_methods(&self) -> Table {
        let mut columns = vec![Column::text("loopy vertices")];
        columns.extend(self.sizes.iter().map(|it| Column::numbers(it.vertices)));
        let rows = self.methods().into_iter().map(|Method { name, counts }| {
            let mut row = vec![Phrase::from(name)];
            row.extend(counts.into_iter().map(Phrase::from));
            row
        });
        Table::new(columns, rows).noting(self.sizes.iter().map(CensusSize::to_string))
    }
}

/// A row for each kind of graph, with what `counts` picks of it.
fn table_of_kinds(kinds: &[Kind], counts: fn(&Kind) -> Counts) -> Table {
    let mut columns = vec![Column::text("plum tree, stopper, stopper-sided")];
    columns.extend(STANDINGS.map(|(_, words)| Column::numbers(words)));
    let rows = kinds.iter().map(|kind| {
        let mut row = vec![Phrase::joined(kind.answers, ", ")];
        row.extend(counts(kind).map(Phrase::from));
        row
    });
    Table::new(columns, rows)
}

impl Tabular for Census {
    fn tables(&self) -> Vec<Table> {
        let kinds = self.kinds();
        let graphs = table_of_kinds(&kinds, |kind| kind.graphs);
        let values = table_of_kinds(&kinds, |kind| kind.values);
        vec![
            self.table_of_methods(),
            graphs.titled("The graphs of each kind"),
            values.titled("Their values").noting([caveat().join(" ")]),
        ]
    }
}

impl fmt::Display for CensusSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Loopy vertices: {}. Graphs: {} ",
            self.vertices, self.graphs
        )?;
        match self.sample {
            Some(draws) => write!(f, "(a sample, from {draws} seeded draws)."),
            None => write!(f, "(all)."),
        }
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for size in &self.sizes {
            writeln!(f, "{size}")?;
        }
        write!(f, "\n{:<36}", "loopy vertices")?;
        for size in &self.sizes {
            write!(f, "{:>8}", size.vertices)?;
        }
        for Method { name, counts } in self.methods() {
            write!(f, "\n{name:<36}")?;
            for count in counts {
                write!(f, "{count:>8}")?;
            }
        }
        let names = text::joined(STANDINGS.map(|(_, words)| words), " / ");
        writeln!(f, "\n\nCounts are {names}.\n{}\n", caveat().join("\n"))?;
        write!(
            f,
            "plum tree  stopper  stopper-sided  {:<28}their values",
            "graphs"
        )?;
        for kind in self.kinds() {
            let [plum, stopper, sided] = kind.answers;
            let [graphs, values] = [kind.graphs, kind.values].map(|it| text::joined(it, " / "));
            write!(f, "\n{plum:<11}{stopper:<9}{sided:<15}{graphs:<28}{values}")?;
        }
        Ok(())
    }
}
