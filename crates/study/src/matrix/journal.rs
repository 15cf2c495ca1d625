//! The file of distances found so far. A finished shard is one too. docs/reference/files.md gives
//! its format.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use upstar_distance::{Gap, Interval, Measure};

use super::Pairs;
use crate::tables::{Phrase, StoredLabel};
use crate::{Shard, files};

const VERSION: u64 = 1;
/// This begins the line of a pair that could not be measured.
pub const FAILED: char = '!';
/// Most matrices have few distinct values, so up to this many are checked only once.
pub const REMEMBERED_CELLS: usize = 1 << 14;

/// Which matrix a journal is of.
#[derive(Clone, PartialEq)]
pub struct Header {
    pub measure: Measure,
    /// Each search was to stop once its bounds were within this.
    pub gap: Gap,
    /// A digest of the list.
    pub input: String,
    pub shard: Shard,
    pub names: Vec<String>,
    /// How LaTeX shows each game. There are none if no table can be made from this journal.
    pub labels: Vec<StoredLabel>,
    /// The places of the loopy games, in order.
    pub loopy: Vec<usize>,
    /// How many bad rows the list had.
    pub left_out: usize,
}

/// The first line of the file.
#[derive(Serialize, Deserialize)]
struct StoredHeader {
    upstar_matrix: u64,
    metric: String,
    input: String,
    shard: [u32; 2],
    names: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    labels: Vec<StoredLabel>,
    loopy: Vec<usize>,
    #[serde(default)]
    left_out: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gap: Option<String>,
}

/// The part of the first line that every version has.
#[derive(Deserialize)]
struct Versioned {
    upstar_matrix: u64,
}

impl Header {
    pub fn pairs(&self) -> Pairs {
        Pairs::all(self.names.len()).shard(self.shard)
    }

    /// How a table shows the game at `place`.
    pub fn label(&self, place: usize) -> Phrase {
        let label = self.labels.get(place).unwrap_or(&StoredLabel::Name);
        label.phrase(&self.names[place])
    }

    pub fn is_loopy(&self, place: usize) -> bool {
        self.loopy.binary_search(&place).is_ok()
    }

    /// Whether the bounds in `cell`, which do not meet, are wider than was asked for.
    fn is_beyond_gap(&self, cell: &str) -> bool {
        let is_within = |bounds: Interval| bounds.gap() <= self.gap;
        self.gap.fraction().is_zero() || !cell.parse().is_ok_and(is_within)
    }

    fn line(&self) -> io::Result<String> {
        let gap = self.gap.fraction();
        let stored = StoredHeader {
            upstar_matrix: VERSION,
            metric: self.measure.name().into(),
            input: self.input.clone(),
            shard: self.shard.numbers(),
            names: self.names.clone(),
            labels: self.labels.clone(),
            loopy: self.loopy.clone(),
            left_out: self.left_out,
            gap: (!gap.is_zero()).then(|| gap.to_string()),
        };
        Ok(serde_json::to_string(&stored)? + "\n")
    }

    fn parse(line: &[u8]) -> io::Result<Header> {
        if serde_json::from_slice(line).is_ok_and(|file: Versioned| file.upstar_matrix > VERSION) {
            return Err(io::Error::other(
                "a later version of Upstar wrote this file",
            ));
        }
        let foreign = || io::Error::other("this is not a shard or a journal of `upstar matrix`");
        let stored: StoredHeader = serde_json::from_slice(line).map_err(|_| foreign())?;
        let [index, count] = stored.shard;
        let gap = stored.gap.as_deref().unwrap_or("0");
        Ok(Header {
            measure: Measure::named(&stored.metric).ok_or_else(foreign)?,
            gap: gap.parse().map_err(|_| foreign())?,
            input: stored.input,
            shard: Shard::new(index, count).ok_or_else(foreign)?,
            names: stored.names,
            labels: stored.labels,
            loopy: stored.loopy,
            left_out: stored.left_out,
        })
    }

    /// What keeps the cells of the two from being put together.
    pub fn difference(&self, other: &Header) -> Option<String> {
        if self.measure != other.measure {
            Some("another metric".into())
        } else if self.input != other.input || self.names != other.names {
            Some("another list of games".into())
        } else if self.shard.count != other.shard.count {
            Some("another number of shards".into())
        } else if self.gap != other.gap {
            Some(format!("another gap ({})", self.gap))
        } else {
            None
        }
    }
}

/// An open file with a header, and then a line for each pair in order. Such a line is a cell.
pub struct Journal {
    pub header: Header,
    file: File,
    /// A temporary one has none.
    path: Option<PathBuf>,
    /// Where the cells begin.
    pub start: u64,
    /// How many cells it had when it was opened.
    pub cells: u64,
    /// How many cells have no distance.
    pub failures: u64,
    /// How many cells are only bounded.
    pub bounded: u64,
    /// How many of those are not within the gap.
    pub beyond_gap: u64,
}

impl Journal {
    fn begin(mut file: File, path: Option<PathBuf>, header: Header) -> io::Result<Journal> {
        let line = header.line()?;
        file.set_len(0)?;
        file.rewind()?;
        file.write_all(line.as_bytes())?;
        Ok(Journal {
            header,
            file,
            path,
            start: line.len() as u64,
            cells: 0,
            failures: 0,
            bounded: 0,
            beyond_gap: 0,
        })
    }

    pub fn temporary(header: Header, folder: &Path) -> io::Result<Journal> {
        tempfile::tempfile_in(folder)
            .and_then(|file| Journal::begin(file, None, header))
            .map_err(in_temporary_file)
    }

    /// Opens the journal at `path` after its last whole cell, or begins it.
    pub fn resume(path: PathBuf, header: Header) -> io::Result<Journal> {
        let open = || {
            let file = File::options()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(&path)?;
            // Some cluster file systems have no locks, which is no reason not to run.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(io::Error::other("another run is writing this file"));
            }
            let Some((mut journal, end)) = Journal::read(file.try_clone()?, &path)? else {
                return Journal::begin(file, Some(path.clone()), header);
            };
            let other_shard =
                (journal.header.shard != header.shard).then(|| "another shard".into());
            if let Some(cause) = journal.header.difference(&header).or(other_shard) {
                let fix = "run as before to resume it, or delete it to start again";
                return Err(io::Error::other(format!(
                    "this unfinished run was of {cause}; {fix}"
                )));
            }
            journal.file.set_len(end)?;
            journal.file.seek(SeekFrom::End(0))?;
            Ok(journal)
        };
        open().map_err(|cause| files::error_in(&path, cause))
    }

    /// The journal as far as it is sound, and where that ends. `None` if it was cut off within its
    /// header.
    fn read(file: File, path: &Path) -> io::Result<Option<(Journal, u64)>> {
        let mut reader = BufReader::new(&file);
        let mut line = Vec::new();
        let start = reader.read_until(b'\n', &mut line)? as u64;
        let opening = br#"{"upstar_matrix""#;
        let begins_as_header = line.starts_with(opening) || opening.starts_with(&line);
        if begins_as_header && !line.ends_with(b"\n") {
            return Ok(None);
        }
        let header = Header::parse(&line)?;
        let pair_count = header.pairs().count();
        let mut end = start;
        let mut cells = 0;
        let mut failures = 0;
        let mut bounded = 0;
        let mut beyond_gap = 0;
        let mut sound_cells = FxHashSet::default();
        while cells < pair_count {
            line.clear();
            reader.read_until(b'\n', &mut line)?;
            let Some(bytes) = line.strip_suffix(b"\n") else {
                break;
            };
            let Ok(cell) = str::from_utf8(bytes) else {
                break;
            };
            if cell.starts_with(FAILED) {
                failures += 1;
            } else if !sound_cells.contains(cell) {
                if cell.parse::<Interval>().is_err() {
                    break;
                }
                if sound_cells.len() < REMEMBERED_CELLS {
                    sound_cells.insert(cell.to_owned());
                }
            }
            if is_bounded(cell) {
                bounded += 1;
                beyond_gap += u64::from(header.is_beyond_gap(cell));
            }
            end += line.len() as u64;
            cells += 1;
        }
        let path = Some(path.into());
        let journal = Journal {
            header,
            file,
            path,
            start,
            cells,
            failures,
            bounded,
            beyond_gap,
        };
        Ok(Some((journal, end)))
    }

    /// Opens a finished shard.
    pub fn read_whole(path: &Path) -> io::Result<Journal> {
        match Journal::read(File::open(path)?, path)? {
            Some((journal, _)) if journal.cells == journal.header.pairs().count() => Ok(journal),
            _ => Err(io::Error::other(
                "this shard is unfinished or damaged; run it again",
            )),
        }
    }

    /// Adds whole lines, at once, so that a kill loses none that were reported.
    pub fn append(&mut self, lines: &str) -> io::Result<()> {
        // Most batches are all exact, which one pass over their text shows.
        if lines.contains([' ', FAILED]) {
            for cell in lines.lines() {
                if cell.starts_with(FAILED) {
                    self.failures += 1;
                } else if is_bounded(cell) {
                    self.bounded += 1;
                    self.beyond_gap += u64::from(self.header.is_beyond_gap(cell));
                }
            }
        }
        self.file
            .write_all(lines.as_bytes())
            .map_err(|cause| self.blame(cause))
    }

    /// Reads from the first cell.
    pub fn reader(&self) -> io::Result<impl BufRead> {
        self.reader_at(0, 1 << 16)
    }

    /// Reads from `offset` bytes past the first cell. Only the latest reader may be used.
    pub fn reader_at(&self, offset: u64, buffer: usize) -> io::Result<BufReader<impl Read>> {
        (&self.file).seek(SeekFrom::Start(self.start + offset))?;
        Ok(BufReader::with_capacity(buffer, &self.file))
    }

    /// Writes the whole file, which is a shard once it is finished.
    pub fn copy_to(&self, out: &mut dyn Write) -> io::Result<()> {
        (&self.file).rewind()?;
        io::copy(&mut &self.file, out).map(drop)
    }

    pub fn remove(self) -> io::Result<()> {
        match self.path.as_ref().map(std::fs::remove_file) {
            // Another run of the same matrix may have ended, and removed it, just as this one
            // began.
            Some(Err(cause)) if cause.kind() != io::ErrorKind::NotFound => Err(self.blame(cause)),
            _ => Ok(()),
        }
    }

    fn name(&self) -> &Path {
        self.path
            .as_deref()
            .unwrap_or(Path::new("a temporary file"))
    }

    fn blame(&self, cause: impl std::fmt::Display) -> io::Error {
        files::error_in(self.name(), cause)
    }
}

fn in_temporary_file(cause: io::Error) -> io::Error {
    io::Error::other(format!("a temporary file: {cause}"))
}

/// Bounds read like `1/2 to 1`, and an exact distance has no space.
fn is_bounded(cell: &str) -> bool {
    cell.contains(' ') && !cell.starts_with(FAILED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_journal_that_is_cut_anywhere_resumes_after_its_last_whole_cell() {
        let header = Header {
            measure: Measure::Wd,
            gap: Gap::default(),
            input: "digest".into(),
            shard: Shard::WHOLE,
            names: ["a", "b", "c"].map(String::from).into(),
            labels: Vec::new(),
            loopy: Vec::new(),
            left_out: 0,
        };
        let text = header.line().unwrap() + "1/2\n1 to 2\n!no graph\n";
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("matrix.partial");
        for length in 0..=text.len() {
            std::fs::write(&path, &text[..length]).unwrap();
            let journal = Journal::resume(path.clone(), header.clone()).unwrap();
            let cells = text[..length].matches('\n').count().saturating_sub(1) as u64;
            assert_eq!(journal.cells, cells);
            assert_eq!(journal.bounded, u64::from(cells >= 2));
            assert_eq!(journal.failures, u64::from(cells == 3));
        }
    }
}
