//! Where a matrix is written, and in which format.

use std::io;
use std::path::{Path, PathBuf};

use super::table::MOST_GAMES;
use crate::tables::Phrase;
use crate::{Shard, files};

/// A kind of file for a matrix.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use std::path::Path;
/// use upstar::study::{Destination, MatrixFormat};
///
/// let path = Path::new("distances.csv");
/// assert!(Destination::new(Some(path), Some(MatrixFormat::Csv)).is_ok());
/// assert!(Destination::new(Some(path), Some(MatrixFormat::Npy)).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MatrixFormat {
    /// It is a square table of exact decimals.
    Csv,
    /// It has one JSON object a line, for each pair.
    JsonLines,
    /// It is a square array for NumPy, with files for the names and the bounds beside it.
    Npy,
    /// It is a square [table](crate::tables) for LaTeX, of at most 100 games.
    Latex,
    /// It has this part of the pairs, for [`merge`](crate::merge).
    Shard(Shard),
}

/// Where a matrix is written.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Destination, Effort, NamedGames, paper, write_matrix};
/// use upstar::Measure;
///
/// let list = NamedGames::new(vec![paper::a(1).into()]);
/// let mut stream = Destination::new(None, None)?;
/// stream.has_plain_names = true;
/// let mut csv = Vec::new();
/// write_matrix(&list, Measure::Wd, &stream, &mut csv, &Effort::default(), |_| {})?;
/// assert_eq!(csv, b"wd,1/2\n1/2,0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Destination {
    /// Without a file, the matrix goes to the stream that the caller gives.
    pub(super) path: Option<PathBuf>,
    pub(super) format: MatrixFormat,
    /// Whether CSV leaves out the apostrophes that keep a spreadsheet from converting text.
    pub has_plain_names: bool,
    /// How LaTeX shows each game. Without these, a name is text unless it is its game's own text.
    pub(super) labels: Option<Vec<Phrase>>,
}

fn format_by_extension(path: &Path) -> Option<MatrixFormat> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "csv" => Some(MatrixFormat::Csv),
        "jsonl" | "ndjson" | "json" => Some(MatrixFormat::JsonLines),
        "npy" => Some(MatrixFormat::Npy),
        "tex" => Some(MatrixFormat::Latex),
        _ => None,
    }
}

impl Destination {
    /// A file or a stream. Without a `format` the file's extension decides, and a stream gets CSV.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use std::path::Path;
    /// use upstar::study::Destination;
    ///
    /// assert!(Destination::new(Some(Path::new("distances.npy")), None).is_ok());
    /// assert!(Destination::new(Some(Path::new("distances")), None).is_err());
    /// ```
    pub fn new(path: Option<&Path>, format: Option<MatrixFormat>) -> io::Result<Destination> {
        let refuse = |cause| Err(files::error_in(path.unwrap_or(Path::new("")), cause));
        let format = match (path.and_then(format_by_extension), format) {
            (implied, Some(MatrixFormat::Shard(_))) if implied.is_some() || path.is_none() => {
                return Err(io::Error::other(
                    "a shard is not a whole matrix: name it like part-1.shard, and give the \
                     format to `upstar merge`",
                ));
            }
            (Some(implied), Some(given)) if implied != given => {
                return refuse("its extension and --format disagree");
            }
            (Some(format), _) | (_, Some(format)) => format,
            (None, None) if path.is_none() => MatrixFormat::Csv,
            (None, None) => {
                return refuse(
                    "the name must end in .csv, .jsonl, .npy or .tex, or --format must be given",
                );
            }
        };
        Ok(Destination {
            path: path.map(Path::to_owned),
            format,
            has_plain_names: false,
            labels: None,
        })
    }

    /// Refuses to replace one of `inputs`, or what is not a plain file.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use upstar::study::Destination;
    ///
    /// let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("games.csv");
    /// std::fs::write(&path, "*")?;
    /// let destination = Destination::new(Some(&path), None)?;
    /// assert!(destination.check_spares(&[path]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_spares(&self, inputs: &[PathBuf]) -> io::Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        let mut outputs = vec![path.clone(), journal_beside(path)];
        if self.format == MatrixFormat::Npy {
            outputs.extend([names_beside(path), bounds_beside(path)]);
        }
        for output in &outputs {
            files::check_is_no_input(output, inputs)?;
        }
        Ok(())
    }

    /// Has LaTeX show each of the `count` games of the list as `label` says.
    pub fn label_games(&mut self, count: usize, label: impl Fn(usize) -> Phrase) {
        if self.may_become_table(count) {
            self.labels = Some((0..count).map(label).collect());
        }
    }

    /// Whether a matrix of `count` games may be set in LaTeX, now or when its shards are merged.
    pub(super) fn may_become_table(&self, count: usize) -> bool {
        matches!(self.format, MatrixFormat::Latex | MatrixFormat::Shard(_)) && count <= MOST_GAMES
    }

    /// The folder for a large temporary file.
    pub(super) fn folder(&self) -> PathBuf {
        match self.path.as_deref().and_then(Path::parent) {
            Some(parent) => parent.join("."),
            None => std::env::temp_dir(),
        }
    }
}

pub(super) fn journal_beside(path: &Path) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(".partial");
    name.into()
}

pub(super) fn names_beside(path: &Path) -> PathBuf {
    path.with_extension("names.json")
}

pub(super) fn bounds_beside(path: &Path) -> PathBuf {
    path.with_extension("bounds.jsonl")
}
