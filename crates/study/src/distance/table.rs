//! Distances as tables: one for the pairs and their measures, and then some for each witness.

use std::collections::{BTreeMap, BTreeSet};

use upstar_distance::Measure;

use super::witness_table::witness_tables;
use super::{AtMost, Measurement};
use crate::Bounds;
use crate::tables::{Column, Phrase, Table, Tabular, phrase};

/// Two games and their distances, as a row of a table.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MeasuredPair {
    /// What the row is called, if anything.
    pub name: Option<String>,
    /// The line of the file that it is from, if any. A row without a name goes by that.
    pub line: Option<usize>,
    /// How G and H are shown.
    pub games: [Phrase; 2],
    /// For each measure of the table, the distance or why there is none.
    pub distances: Vec<Result<Measurement, String>>,
}

impl MeasuredPair {
    /// A pair without a name.
    pub fn new(games: [Phrase; 2], distances: Vec<Result<Measurement, String>>) -> MeasuredPair {
        MeasuredPair {
            name: None,
            line: None,
            games,
            distances,
        }
    }

    fn measurements(&self) -> impl Iterator<Item = &Measurement> {
        self.distances.iter().flatten()
    }

    fn games_in_words(&self) -> Phrase {
        let [g, h] = self.games.clone();
        let [is_g, is_h] = ["$G =$", "$H =$"].map(Phrase::with_formulas);
        phrase![is_g, g, " and ", is_h, h]
    }
}

/// Some pairs of games, each measured in the same ways. It is what `upstar distance` prints.
#[derive(Clone, Debug)]
pub struct MeasuredPairs {
    /// The measures.
    pub measures: Vec<Measure>,
    /// The pairs, in order.
    pub pairs: Vec<MeasuredPair>,
    /// What a reader should know of rows that are missing, a sentence for each.
    pub omissions: Vec<String>,
}

/// The note that says what `measure` is, and what it means for a loopy game if there is one.
pub(crate) fn measure_note(measure: Measure, has_loopy_game: bool) -> Phrase {
    // Only a power of 2 is mathematics in what a measure means.
    let meaning = measure.meaning();
    let meaning = meaning.replace("2^-birthday", r"$2^{-\mathrm{birthday}}$");
    let scope = match has_loopy_game {
        true => " A distance to a loopy game is the least over the unfoldings of its graph.",
        false => "",
    };
    Phrase::with_formulas(&format!("{measure}: {meaning}.{scope}"))
}

fn distance_cell(distance: &Result<Measurement, String>) -> Phrase {
    match distance {
        Ok(found) => Phrase::from(&found.bounds),
        Err(_) => "none".into(),
    }
}

fn answer_cell(distance: &Result<Measurement, String>) -> Phrase {
    let at_most = distance.as_ref().ok().and_then(|it| it.at_most.as_ref());
    at_most.map_or(Phrase::default(), |it| it.answer.to_string().into())
}

fn question_column(at_most: &AtMost) -> Column {
    Column::text(phrase!["at most ", &at_most.threshold, "?"])
}

/// Why the search ended with the bounds apart, if that is known.
fn why_apart(bounds: &Bounds) -> Option<String> {
    match (&bounds.enough, bounds.stopped) {
        (Some(enough), _) => Some(format!("Some bounds are apart, but {enough}.")),
        (None, Some(halt)) => Some(format!("Some bounds are apart because {halt}.")),
        (None, None) => None,
    }
}

impl MeasuredPairs {
    fn measurements(&self) -> impl Iterator<Item = &Measurement> {
        self.pairs.iter().flat_map(MeasuredPair::measurements)
    }

    fn question(&self) -> Option<&AtMost> {
        self.measurements().find_map(|it| it.at_most.as_ref())
    }

    /// A row for each measure of one pair.
    fn by_measure(&self, pair: &MeasuredPair) -> Table {
        let mut columns = vec![Column::text("measure"), Column::numbers("distance")];
        columns.extend(self.question().map(question_column));
        let row = |(measure, distance): (&Measure, _)| {
            let name = measure.name().into();
            vec![name, distance_cell(distance), answer_cell(distance)]
        };
        Table::new(columns, self.measures.iter().zip(&pair.distances).map(row))
    }

    /// A row for each pair.
    fn by_pair(&self) -> Table {
        let question = self.question();
        // The first column is what notes and later parts of the table know a row by.
        let is_known = |pair: &MeasuredPair| pair.name.is_some() || pair.line.is_some();
        let is_numbered = self.pairs.len() > 1 || self.pairs.iter().any(is_known);
        let mut columns = Vec::from_iter(is_numbered.then(|| Column::text(self.row_noun())));
        columns.extend(["$G$", "$H$"].map(|it| Column::text(Phrase::with_formulas(it))));
        for measure in &self.measures {
            columns.push(Column::numbers(measure.name()));
            columns.extend(question.map(question_column));
        }
        let row = |(name, pair): (String, &MeasuredPair)| {
            let mut row = Vec::from_iter(is_numbered.then(|| name.into()));
            row.extend(pair.games.clone());
            for distance in &pair.distances {
                row.push(distance_cell(distance));
                row.extend(question.map(|_| answer_cell(distance)));
            }
            row
        };
        Table::new(columns, self.names().into_iter().zip(&self.pairs).map(row))
    }

    /// Whether every row goes by its line in a file.
    fn goes_by_lines(&self) -> bool {
        let goes_by_line = |pair: &MeasuredPair| pair.name.is_none() && pair.line.is_some();
        self.pairs.iter().all(goes_by_line)
    }

    fn row_noun(&self) -> &'static str {
        if self.goes_by_lines() { "line" } else { "pair" }
    }

    /// What each row is called, after the [`Self::row_noun`].
    fn names(&self) -> Vec<String> {
        let goes_by_lines = self.goes_by_lines();
        let name = |(place, pair): (usize, &MeasuredPair)| match (&pair.name, pair.line) {
            (Some(name), _) => name.clone(),
            (None, Some(line)) if goes_by_lines => line.to_string(),
            (None, Some(line)) => format!("line {line}"),
            (None, None) => place.to_string(),
        };
        (1..).zip(&self.pairs).map(name).collect()
    }

    /// Why a distance is missing, or which theorem gave it. Pairs with one cause share a sentence.
    fn remarks(&self) -> Vec<Phrase> {
        let mut names_by_remark = BTreeMap::<_, Vec<String>>::new();
        for (name, pair) in self.names().into_iter().zip(&self.pairs) {
            for (column, distance) in pair.distances.iter().enumerate().take(self.measures.len()) {
                let remark = match distance {
                    Ok(found) => found.reason.clone(),
                    Err(cause) => Some(format!("none, since {cause}.")),
                };
                if let Some(remark) = remark {
                    let names = names_by_remark.entry((column, remark)).or_default();
                    names.push(name.clone());
                }
            }
        }
        let mut sentences = Vec::new();
        for ((column, remark), names) in names_by_remark {
            let mut start = Phrase::from(self.measures[column].name());
            if self.pairs.len() > 1 {
                start = phrase![start, " for ", self.row_noun(), " ", names.join(", ")];
            }
            sentences.push(phrase![start, ": ", Phrase::message(remark)]);
        }
        sentences
    }

    /// What the measures are, why a cell has no exact distance, and which rows are missing.
    fn notes(&self) -> Vec<Phrase> {
        let mut notes = Vec::new();
        for &measure in &self.measures {
            let is_loopy = |it: &Measurement| it.bounds.metric == measure && it.bounds.is_loopy;
            notes.push(measure_note(measure, self.measurements().any(is_loopy)));
        }
        notes.extend(self.remarks());
        let reasons = self.measurements().filter_map(|it| why_apart(&it.bounds));
        let reasons = BTreeSet::from_iter(reasons);
        notes.extend(reasons.into_iter().map(Phrase::from));
        notes.extend(self.omissions.iter().map(Phrase::message));
        notes
    }

    fn witnesses(&self) -> Vec<Table> {
        let mut tables = Vec::new();
        for pair in &self.pairs {
            for found in pair.measurements() {
                let mut subject = phrase![" under ", found.bounds.metric.name()];
                if self.pairs.len() > 1 {
                    subject = phrase![subject, ", for ", pair.games_in_words()];
                }
                tables.extend(witness_tables(found, &subject));
            }
        }
        tables
    }
}

impl Tabular for MeasuredPairs {
    fn tables(&self) -> Vec<Table> {
        let distances = match &self.pairs[..] {
            [only] if self.measures.len() > 1 && only.name.is_none() => {
                self.by_measure(only).titled(only.games_in_words())
            }
            _ => self.by_pair(),
        };
        [vec![distances.noting(self.notes())], self.witnesses()].concat()
    }
}

/// A measurement does not know its games. [`MeasuredPairs`] shows them too.
impl Tabular for Measurement {
    fn tables(&self) -> Vec<Table> {
        let all = MeasuredPairs {
            measures: vec![self.bounds.metric],
            pairs: vec![MeasuredPair::new(
                Default::default(),
                vec![Ok(self.clone())],
            )],
            omissions: Vec::new(),
        };
        let distance = all.by_measure(&all.pairs[0]).noting(all.notes());
        [vec![distance], all.witnesses()].concat()
    }
}

impl Tabular for Bounds {
    fn tables(&self) -> Vec<Table> {
        let alone = Measurement {
            bounds: self.clone(),
            at_most: None,
            witness: None,
            certificate: None,
            reason: None,
        };
        alone.tables()
    }
}
