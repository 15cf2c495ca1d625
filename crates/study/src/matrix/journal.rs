//! The file of distances found so far. A finished shard is one too. docs/reference/files.md gives
//! its format.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::Pairs;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use upstar_distance::{Interval, Measure};

use crate::Shard;
use crate::files;

const VERSION: u64 = 1;
/// Begins the line of a pair that could not be measured.
pub const FAILED: char = '!';
/// Most matrices have few distinct values, so up to this many are checked only once.
pub const REMEMBERED_CELLS: usize = 1 << 14;

#[derive(Clone, PartialEq)]
pub struct Header {
    pub measure: Measure,
    /// A digest of the list.
    pub input: String,
    pub shard: Shard,
    pub names: Vec<String>,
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
    loopy: Vec<usize>,
    #[serde(default)]
    left_out: usize,
}

#[derive(Deserialize)]
struct Versioned {
    upstar_matrix: u64,
}

impl Header {
    pub fn pairs(&self) -> Pairs {
        Pairs::all(self.names.len()).shard(self.shard)
    }

    fn line(&self) -> io::Result<String> {
        let stored = StoredHeader {
            upstar_matrix: VERSION,
            metric: self.measure.name().into(),
            input: self.input.clone(),
            shard: self.shard.numbers(),
            names: self.names.clone(),
            loopy: self.loopy.clone(),
            left_out: self.left_out,
        };
        Ok(serde_json::to_string(&stored)? + "\n")
    }

    fn parse(line: &[u8]) -> io::Result<Header> {
        if serde_json::from_slice(line).is_ok_and(|file: Versioned| file.upstar_matrix > VERSION) {
            return Err(io::Error::other(
                "a later version of Upstar wrote this file",
            ));
        }
        let header = || {
            let stored: StoredHeader = serde_json::from_slice(line).ok()?;
            Some(Header {
                measure: Measure::named(&stored.metric)?,
                input: stored.input,
                shard: Shard::new(stored.shard[0], stored.shard[1])?,
                names: stored.names,
                loopy: stored.loopy,
                left_out: stored.left_out,
            })
        };
        header()
            .ok_or_else(|| io::Error::other("this is not a shard or a journal of `upstar matrix`"))
    }

    /// What keeps the cells of the two from being put together.
    pub fn difference(&self, other: &Header) -> Option<&'static str> {
        let causes = [
            (self.measure != other.measure, "another metric"),
            (
                (&self.input, &self.names) != (&other.input, &other.names),
                "another list of games",
            ),
            (
                self.shard.count != other.shard.count,
                "another number of shards",
            ),
        ];
        causes
            .into_iter()
            .find_map(|(differs, cause)| differs.then_some(cause))
    }
}

pub struct Journal {
    pub header: Header,
    file: File,
    /// A temporary one has none.
    path: Option<PathBuf>,
    /// Where the cells begin.
    pub start: u64,
    pub cells: u64,
    pub failures: u64,
    /// How many cells are only bounded.
    pub bounded: u64,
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
            let other_shard = (journal.header.shard != header.shard).then_some("another shard");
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

    /// The journal as far as it is sound, and where that ends. `None` if it was cut off within its header.
    fn read(file: File, path: &Path) -> io::Result<Option<(Journal, u64)>> {
        let (mut reader, mut line) = (BufReader::new(&file), Vec::new());
        let start = reader.read_until(b'\n', &mut line)? as u64;
        if !line.ends_with(b"\n") && line.iter().zip(br#"{"upstar_matrix""#).all(|(a, b)| a == b) {
            return Ok(None);
        }
        let header = Header::parse(&line)?;
        let (mut end, mut cells, mut failures, mut bounded) = (start, 0, 0, 0);
        let mut sound = FxHashSet::default();
        while cells < header.pairs().count() {
            line.clear();
            reader.read_until(b'\n', &mut line)?;
            let Some(cell) = line
                .strip_suffix(b"\n")
                .and_then(|cell| str::from_utf8(cell).ok())
            else {
                break;
            };
            if cell.starts_with(FAILED) {
                failures += 1;
            } else if !sound.contains(cell) {
                if cell.parse::<Interval>().is_err() {
                    break;
                }
                sound.extend((sound.len() < REMEMBERED_CELLS).then(|| cell.to_owned()));
            }
            bounded += u64::from(is_bounded(cell));
            (end, cells) = (end + line.len() as u64, cells + 1);
        }
        Ok(Some((
            Journal {
                header,
                file,
                path: Some(path.into()),
                start,
                cells,
                failures,
                bounded,
            },
            end,
        )))
    }

    /// Opens a finished shard.
    pub fn read_whole(path: &Path) -> io::Result<Journal> {
        let journal = Journal::read(File::open(path)?, path)?.map(|(journal, _)| journal);
        let journal = journal.filter(|journal| journal.cells == journal.header.pairs().count());
        journal.ok_or_else(|| io::Error::other("this shard is unfinished or damaged; run it again"))
    }

    /// Adds whole lines, at once, so that a kill loses none that were reported.
    pub fn append(&mut self, lines: &str) -> io::Result<()> {
        if lines.contains([' ', FAILED]) {
            self.failures += lines
                .lines()
                .filter(|cell| cell.starts_with(FAILED))
                .count() as u64;
            self.bounded += lines.lines().filter(|cell| is_bounded(cell)).count() as u64;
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
            // Another run of the same matrix may have ended, and removed it, just as this one began.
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

fn is_bounded(cell: &str) -> bool {
    cell.contains(' ') && !cell.starts_with(FAILED)
}
