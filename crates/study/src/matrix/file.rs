//! Matrices that go to files, and are put together from shards.
//!
//! Distances go to a journal as they are found. The matrix is written from the journal once that is
//! whole, so neither step holds it in memory, and a run that was killed can go on.

use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::Serialize;
use sha2::{Digest, Sha256};
use upstar_distance::{Aim, Gap, Measure, Subject};
use upstar_values::{Form, clip};

use super::destination::{bounds_beside, journal_beside, names_beside};
use super::journal::{FAILED, Header, Journal};
use super::{Destination, MatrixFormat, between, formats, shards, table};
use crate::files::Draft;
use crate::{Effort, Shard, Tabular, UNFOLDINGS_NOTE, Unanswered, text};

/// A list of games that are ready to be measured.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::NamedGames;
/// use upstar::Game;
///
/// let mut list = NamedGames::new(vec![Game::STAR.into()]);
/// list.names[0] = "star".into();
/// assert_eq!(list.games.len(), list.names.len());
/// ```
#[derive(Clone, Debug, Default)]
pub struct NamedGames {
    /// The games.
    pub games: Vec<Subject>,
    /// The name of each.
    pub names: Vec<String>,
    /// This tells the list from others, so that a run resumes only its own journal.
    pub digest: String,
    /// The number of bad rows that the list was read without.
    pub left_out: usize,
}

impl NamedGames {
    /// A list in which each game goes by its text.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_values::*}; }
    /// use upstar::study::NamedGames;
    /// use upstar::Game;
    ///
    /// assert_eq!(NamedGames::new(vec![Game::UP.into()]).names, ["^"]);
    /// ```
    pub fn new(games: Vec<Subject>) -> NamedGames {
        let mut names = Vec::new();
        let mut digest = Sha256::new();
        for subject in &games {
            names.push(text::of_subject(subject));
            if let Some(game) = subject.as_game() {
                digest.update(game.to_listing());
            } else {
                let game = subject.to_loopy();
                // The distances of a loopy game depend on its graph, and not only on its value.
                if let Some(graph) = game.form() {
                    // Version 1 of the journal takes the plain text.
                    digest.update(text::of_form_by(Form::to_plain_text, graph));
                }
            }
            digest.update("\n");
        }
        NamedGames {
            games,
            names,
            digest: format!("{:x}", digest.finalize()),
            left_out: 0,
        }
    }
}

/// What the writing of a matrix reports as it goes.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Destination, Effort, MatrixEvent, NamedGames, write_matrix};
/// use upstar::{Game, Measure};
///
/// let list = NamedGames::new(vec![Game::ZERO.into(), Game::STAR.into()]);
/// let stream = Destination::new(None, None)?;
/// let effort = Effort::default();
/// let mut csv = Vec::new();
/// let progress = |event| {
///     if let MatrixEvent::Begun { done, total, .. } = event {
///         assert_eq!((done, total), (0, 1));
///     }
/// };
/// write_matrix(&list, Measure::Wd, &stream, &mut csv, &effort, progress)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub enum MatrixEvent {
    /// The measuring begins, after those pairs that an earlier run left in the journal.
    Begun {
        /// The number of pairs that are done.
        done: u64,
        /// How many of those met a limit, and stay as they are.
        inexact: u64,
        /// The number of all the pairs.
        total: u64,
    },
    /// This many more pairs are in the journal.
    Measured(u64),
    /// The games at these places have no distance.
    Failed([usize; 2], Unanswered),
}

/// What a matrix that was written does not show at a glance.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Destination, Effort, NamedGames, write_matrix};
/// use upstar::{Game, Measure};
///
/// let list = NamedGames::new(vec![Game::ZERO.into(), Game::STAR.into()]);
/// let stream = Destination::new(None, None)?;
/// let effort = Effort::default();
/// let mut csv = Vec::new();
/// let summary = write_matrix(&list, Measure::Wd, &stream, &mut csv, &effort, |_| {})?;
/// assert_eq!((summary.games, summary.bounded), (2, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MatrixSummary {
    /// The number of games.
    pub games: usize,
    /// The number of pairs that are only bounded.
    pub bounded: u64,
    /// The number of pairs that could not be measured.
    pub failures: u64,
    /// The number of bad rows that the list was read without.
    pub left_out: usize,
    /// What a reader of the matrix should know, a line for each.
    pub notes: Vec<String>,
}

/// Measures the pairs of `list` into a file, or into `stream` if `destination` has none.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Destination, Effort, NamedGames, write_matrix};
/// use upstar::{Game, Measure};
///
/// let list = NamedGames::new(vec![Game::ZERO.into(), Game::STAR.into()]);
/// let stream = Destination::new(None, None)?;
/// let effort = Effort::default();
/// let mut csv = Vec::new();
/// write_matrix(&list, Measure::Wd, &stream, &mut csv, &effort, |_| {})?;
/// assert_eq!(csv, b"wd,0,*\n0,0,2\n*,2,0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_matrix(
    list: &NamedGames,
    measure: Measure,
    destination: &Destination,
    stream: &mut dyn Write,
    effort: &Effort,
    progress: impl Fn(MatrixEvent) + Sync,
) -> io::Result<MatrixSummary> {
    write_matrix_to_gap(
        list,
        measure,
        &Gap::default(),
        destination,
        stream,
        effort,
        progress,
    )
}

/// As [`write_matrix`], but each search may stop once its bounds are within `gap`. A run is resumed,
/// and shards are merged, only with the same gap.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Destination, Effort, NamedGames, write_matrix_to_gap};
/// use upstar::{Game, Measure};
///
/// let list = NamedGames::new(vec![Game::ZERO.into(), Game::STAR.into()]);
/// let stream = Destination::new(None, None)?;
/// let (gap, effort) = ("5%".parse()?, Effort::default());
/// let mut csv = Vec::new();
/// write_matrix_to_gap(&list, Measure::Wd, &gap, &stream, &mut csv, &effort, |_| {})?;
/// assert_eq!(csv, b"wd,0,*\n0,0,2\n*,2,0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_matrix_to_gap(
    list: &NamedGames,
    measure: Measure,
    gap: &Gap,
    destination: &Destination,
    stream: &mut dyn Write,
    effort: &Effort,
    progress: impl Fn(MatrixEvent) + Sync,
) -> io::Result<MatrixSummary> {
    if list.names.len() != list.games.len() {
        return Err(io::Error::other("each game needs one name"));
    }
    effort.check().map_err(io::Error::other)?;
    destination.check_spares(&[])?;
    if destination.format == MatrixFormat::Latex {
        table::check_size(list.games.len())?;
    }
    let header = Header {
        measure,
        gap: gap.clone(),
        input: list.digest.clone(),
        shard: match destination.format {
            MatrixFormat::Shard(shard) => shard,
            _ => Shard::WHOLE,
        },
        names: list.names.clone(),
        labels: table::labels(list, destination),
        loopy: (0..list.games.len())
            .filter(|&place| list.games[place].as_game().is_none())
            .collect(),
        left_out: list.left_out,
    };
    let mut journal = match &destination.path {
        Some(path) => Journal::resume(journal_beside(path), header)?,
        None => Journal::temporary(header, &destination.folder())?,
    };
    let pairs = journal.header.pairs();
    let inexact = journal.beyond_gap + journal.failures;
    progress(MatrixEvent::Begun {
        done: journal.cells,
        inexact,
        total: pairs.count(),
    });
    let aim = Aim::default().with_gap(gap.clone());
    let measure_pair =
        |i, j, lines: &mut String| match between(&list.games, (i, j), measure, &aim, effort) {
            Ok(distance) => _ = writeln!(lines, "{distance}"),
            Err(cause) => {
                _ = writeln!(lines, "{FAILED}{cause}");
                progress(MatrixEvent::Failed([i, j], cause));
            }
        };
    let start = journal.cells;
    let record = |lines: String, count| -> io::Result<()> {
        // Pairs that a cancelled run cut short stay out of the journal, so that they are measured
        // again.
        effort.check().map_err(io::Error::other)?;
        journal.append(&lines)?;
        progress(MatrixEvent::Measured(count));
        Ok(())
    };
    pairs.in_batches(start, measure_pair, record)?;
    let summary = publish(&journal, destination, stream)?;
    journal.remove()?;
    Ok(summary)
}

/// Puts all the `shards` of one matrix together. A pattern such as `part-*.shard` stands for its
/// files.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Destination, Effort, MatrixFormat, NamedGames, Shard, merge, write_matrix};
/// use upstar::{Game, Measure};
///
/// let list = NamedGames::new(vec![Game::ZERO.into(), Game::STAR.into()]);
/// let stream = Destination::new(None, None)?;
/// let effort = Effort::default();
/// let mut csv = Vec::new();
/// let folder = tempfile::tempdir()?;
/// for index in 1..=2 {
///     let path = folder.path().join(format!("part-{index}.shard"));
///     let part = Destination::new(Some(&path), Shard::new(index, 2).map(MatrixFormat::Shard))?;
///     write_matrix(&list, Measure::Wd, &part, &mut std::io::sink(), &effort, |_| {})?;
/// }
/// merge(&[folder.path().join("part-*.shard")], &stream, &mut csv)?;
/// assert_eq!(csv, b"wd,0,*\n0,0,2\n*,2,0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn merge(
    shards: &[PathBuf],
    destination: &Destination,
    stream: &mut dyn Write,
) -> io::Result<MatrixSummary> {
    let shards = shards::expanded(shards);
    destination.check_spares(&shards)?;
    let journal = shards::merged(&shards, &destination.folder())?;
    publish(&journal, destination, stream)
}

fn publish(
    journal: &Journal,
    destination: &Destination,
    stream: &mut dyn Write,
) -> io::Result<MatrixSummary> {
    let write = |out: &mut dyn Write| match destination.format {
        MatrixFormat::Csv => formats::csv(journal, destination.has_plain_names, out),
        MatrixFormat::JsonLines => formats::json_lines(journal, |_| true, out),
        MatrixFormat::Npy => formats::npy(journal, out),
        MatrixFormat::Latex => out.write_all(table::of_journal(journal)?.to_latex().as_bytes()),
        MatrixFormat::Shard(_) => journal.copy_to(out),
    };
    match &destination.path {
        Some(path) => {
            let mut drafts = Vec::new();
            if destination.format == MatrixFormat::Npy {
                drafts.extend(drafts_beside_array(journal, path)?);
            }
            drafts.push(Draft::write(path, write)?);
            Draft::publish(drafts)?;
        }
        None => {
            let mut out = BufWriter::new(stream);
            write(&mut out)?;
            out.flush()?;
        }
    }
    Ok(MatrixSummary {
        games: journal.header.names.len(),
        bounded: journal.bounded,
        failures: journal.failures,
        left_out: journal.header.left_out,
        notes: notes(journal, destination),
    })
}

/// An array has no room for the names, nor for the bounds of the pairs that are not exact.
fn drafts_beside_array(journal: &Journal, path: &Path) -> io::Result<[Draft; 2]> {
    let names = serde_json::to_string(&journal.header.names)?;
    Ok([
        Draft::write(&names_beside(path), |out| writeln!(out, "{names}"))?,
        Draft::write(&bounds_beside(path), |out| {
            formats::json_lines(journal, |cell| !cell.is_exact(), out)
        })?,
    ])
}

fn notes(journal: &Journal, destination: &Destination) -> Vec<String> {
    let mut notes = Vec::new();
    let format = destination.format;
    if matches!(format, MatrixFormat::Shard(_)) {
        return notes;
    }
    if format == MatrixFormat::Csv && journal.bounded > 0 {
        notes.push(format!(
            "note: {} pair(s) are only bounded, and read like `4.25 to 5.5`",
            journal.bounded
        ));
    }
    if format == MatrixFormat::Latex && destination.has_plain_names {
        notes.push("note: plain names are for CSV; in LaTeX no name gets an apostrophe".into());
    }
    let gap = &journal.header.gap;
    if journal.bounded > 0 && !gap.fraction().is_zero() {
        notes.push(match journal.beyond_gap {
            0 => format!("note: all the bounds are within the gap of {gap}"),
            count => format!("note: {count} pair(s) did not reach the gap of {gap}"),
        });
    }
    if format != MatrixFormat::JsonLines && !journal.header.loopy.is_empty() {
        notes.push(UNFOLDINGS_NOTE.into());
    }
    let mut seen = FxHashSet::default();
    if let Some(twin) = journal.header.names.iter().find(|&name| !seen.insert(name)) {
        notes.push(format!(
            "note: more than one game is named {:?}",
            clip(twin)
        ));
    }
    let inexact = journal.bounded + journal.failures;
    if let (MatrixFormat::Npy, Some(path), 1..) = (format, &destination.path, inexact) {
        let bounds = bounds_beside(path);
        notes.push(format!(
            "note: {inexact} pair(s) are not exact, so they are NaN; see {}",
            bounds.display()
        ));
    }
    notes
}

#[cfg(test)]
mod tests {
    use upstar_values::Game;

    use super::*;

    #[test]
    fn a_cancelled_run_writes_no_matrix_and_can_be_resumed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("matrix.csv");
        let file = Destination::new(Some(&path), None).unwrap();
        let list = NamedGames::new((0..30).map(|n| Game::integer(n).into()).collect());
        let (effort, cancel) = Effort::cancellable();
        let cancel_soon = |event| {
            if let MatrixEvent::Measured(_) = event {
                cancel.raise();
            }
        };
        let mut whole = Vec::new();
        assert!(write_matrix(&list, Measure::Bs, &file, &mut whole, &effort, cancel_soon).is_err());
        assert!(!path.exists());

        cancel.clear();
        write_matrix(&list, Measure::Bs, &file, &mut whole, &effort, |_| {}).unwrap();
        let stream = Destination::new(None, None).unwrap();
        write_matrix(&list, Measure::Bs, &stream, &mut whole, &effort, |_| {}).unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), whole);
    }
}
