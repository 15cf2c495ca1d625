//! Writing a matrix as CSV, as JSON lines or for NumPy.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::{Amount, IBig};
use clap::{Args, ValueEnum};
use rustc_hash::FxHashSet;
use serde_json::{Map, Value, json};

use super::journal::Journal;
use super::square::{self, Cell, Renderer};
use crate::command::files::{self, Draft};
use crate::command::output::stdout;
use crate::command::report::{Bounds, UNFOLDINGS_NOTE};
use crate::command::say;

/// A fraction with a denominator past 2^this is not written out as a decimal.
const DECIMAL_PLACES: usize = 1074;

#[derive(Args)]
pub struct Output {
    /// The file to write: NAME.csv, NAME.jsonl or NAME.npy [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format, where no extension gives it [default: csv]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// In CSV, put no apostrophe before text such as 3/16 or -1/2, which a spreadsheet takes for a date or a formula
    #[arg(long)]
    plain_names: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// A square table of exact decimals
    #[value(alias = "text")]
    Csv,
    /// One object for each pair
    #[value(alias = "jsonl")]
    Json,
    #[value(skip)]
    Npy,
}

impl Output {
    pub fn path(&self) -> Option<&Path> {
        self.output
            .as_deref()
            .filter(|&path| path != Path::new("-"))
    }

    pub fn journal_path(&self) -> Option<PathBuf> {
        self.path().map(|path| with_suffix(path, ".partial"))
    }

    /// Where a large temporary file should go.
    pub fn folder(&self) -> PathBuf {
        self.path()
            .and_then(Path::parent)
            .map_or_else(std::env::temp_dir, |parent| parent.join("."))
    }

    fn by_extension(&self) -> Option<Format> {
        match self.path()?.extension()?.to_ascii_lowercase().to_str()? {
            "csv" => Some(Format::Csv),
            "jsonl" | "ndjson" | "json" => Some(Format::Json),
            "npy" => Some(Format::Npy),
            _ => None,
        }
    }

    pub fn format(&self) -> io::Result<Format> {
        let refuse = |cause| Err(files::error_in(self.path().unwrap_or(Path::new("")), cause));
        match (self.by_extension(), self.format) {
            (Some(implied), Some(given)) if implied != given => {
                refuse("its extension and --format disagree")
            }
            (Some(format), _) | (_, Some(format)) => Ok(format),
            _ if self.path().is_none() => Ok(Format::Csv),
            _ => refuse("the name must end in .csv, .jsonl or .npy, or --format must be given"),
        }
    }

    pub fn check_shard(&self) -> io::Result<()> {
        let fix = "a shard is not a whole matrix: name it like part-1.shard, and give the format to `upstar merge`";
        if self.path().is_some() && self.by_extension().is_none() {
            Ok(())
        } else {
            Err(io::Error::other(fix))
        }
    }

    /// Refuses to replace one of `inputs`, or what is not a plain file.
    pub fn spare(&self, format: Option<Format>, inputs: &[PathBuf]) -> io::Result<()> {
        let Some(path) = self.path() else {
            return Ok(());
        };
        let mut outputs = vec![path.to_owned()];
        outputs.extend(self.journal_path());
        if format == Some(Format::Npy) {
            outputs.extend(beside_npy(path));
        }
        outputs
            .iter()
            .try_for_each(|output| files::check_is_no_input(output, inputs))
    }

    pub fn write(&self, format: Format, journal: &Journal) -> io::Result<()> {
        let write = |out: &mut dyn Write| match format {
            Format::Csv => csv(journal, self.plain_names, out),
            Format::Json => json_lines(journal, |_| true, out).map(drop),
            Format::Npy => npy(journal, out),
        };
        warn(format, journal);
        let Some(path) = self.path() else {
            let mut out = BufWriter::new(stdout());
            return write(&mut out).and_then(|()| out.flush());
        };
        let mut drafts = Vec::new();
        if format == Format::Npy {
            let [names, bounds] = beside_npy(path);
            let mut inexact = 0;
            drafts.push(Draft::write(&names, |out| {
                writeln!(out, "{}", json!(journal.header.names))
            })?);
            drafts.push(Draft::write(&bounds, |out| {
                json_lines(journal, |cell| !is_exact(cell), out).map(|count| inexact = count)
            })?);
            if inexact > 0 {
                say(format_args!(
                    "note: {inexact} pair(s) are not exact, so they are NaN; see {}",
                    bounds.display()
                ));
            }
        }
        drafts.push(Draft::write(path, write)?);
        Draft::publish(drafts)
    }
}

/// Says what a square table does not show at a glance.
fn warn(format: Format, journal: &Journal) {
    if format == Format::Csv && journal.bounded > 0 {
        say(format_args!(
            "note: {} pair(s) are only bounded, and read like `4.25 to 5.5`",
            journal.bounded
        ));
    }
    if format != Format::Json && !journal.header.loopy.is_empty() {
        say(UNFOLDINGS_NOTE);
    }
    let mut seen = FxHashSet::default();
    if let Some(twin) = journal.header.names.iter().find(|&name| !seen.insert(name)) {
        say(format_args!(
            "note: more than one game is named {:?}",
            upstar_script::clip(twin)
        ));
    }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The files of the names and of the bounds, which an array has no room for.
fn beside_npy(path: &Path) -> [PathBuf; 2] {
    ["names.json", "bounds.jsonl"].map(|extension| path.with_extension(extension))
}

fn is_exact(cell: &Cell) -> bool {
    cell.as_ref()
        .is_ok_and(|distance| distance.exact().is_some())
}

/// Spreadsheets read 3/16 as a date, and a decimal can be just as exact.
fn decimal(amount: &Amount) -> String {
    let dyadic = if let Amount::Finite(number) = amount {
        Some(number.to_dyadic())
    } else {
        None
    };
    match dyadic {
        Some((number, true)) if (1..=DECIMAL_PLACES).contains(&number.exponent()) => {
            let places = number.exponent();
            let digits = format!(
                "{:0>1$}",
                (number.numerator() * IBig::from(5).pow(places)).to_string(),
                places + 1
            );
            let (whole, fraction) = digits.split_at(digits.len() - places);
            format!("{whole}.{fraction}")
        }
        _ => amount.to_string(),
    }
}

/// Text that a spreadsheet would take for a formula or a date gets an apostrophe before it.
fn csv_text(text: &str, is_plain: bool) -> String {
    let name = if is_plain {
        text.to_owned()
    } else {
        files::as_text_cell(text).into_owned()
    };
    if name.contains([',', ';', '"', '\t', '\n', '\r']) {
        format!("\"{}\"", name.replace('"', "\"\""))
    } else {
        name
    }
}

fn csv(journal: &Journal, is_plain: bool, out: &mut dyn Write) -> io::Result<()> {
    let names: Vec<String> = journal
        .header
        .names
        .iter()
        .map(|name| csv_text(name, is_plain))
        .collect();
    writeln!(out, "{},{}", journal.header.measure, names.join(","))?;
    let render = |cell: Cell| {
        let text = match cell {
            Ok(distance) if distance.exact().is_some() => match decimal(&distance.upper) {
                fraction if fraction.contains('/') => csv_text(&fraction, is_plain),
                number => number,
            },
            Ok(distance) => format!(
                "{} to {}",
                decimal(&distance.lower),
                decimal(&distance.upper)
            ),
            Err(_) => "error".into(),
        };
        format!(",{text}").into_bytes()
    };
    square::for_each_row(journal, render, |row, cells| {
        out.write_all(names[row].as_bytes())?;
        out.write_all(&cells.concat())?;
        writeln!(out)
    })
}

/// Writes the pairs that are `wanted`, and counts them.
fn json_lines(
    journal: &Journal,
    wanted: fn(&Cell) -> bool,
    out: &mut dyn Write,
) -> io::Result<u64> {
    let header = &journal.header;
    let names: Vec<String> = header
        .names
        .iter()
        .map(|name| json!(name).to_string())
        .collect();
    let mut renderer = Renderer::new(|cell: Cell| {
        let is_wanted = wanted(&cell);
        let fields = match cell {
            Ok(distance) => Bounds::new(header.measure, distance, false).fields(),
            Err(cause) => Map::from_iter([("error".into(), cause.into())]),
        };
        let object = Value::from(fields).to_string();
        if is_wanted {
            object[1..object.len() - 1].into()
        } else {
            Vec::new()
        }
    });
    let (mut reader, mut count, pairs) = (journal.reader()?, 0, header.pairs());
    for (i, j) in pairs.at(0..pairs.count()) {
        let (fields, _) = renderer.next(&mut reader)?;
        if !fields.is_empty() {
            write!(
                out,
                r#"{{"i":{i},"j":{j},"g":{},"h":{},"#,
                names[i], names[j]
            )?;
            out.write_all(&fields)?;
            let is_loopy = [i, j]
                .iter()
                .any(|place| header.loopy.binary_search(place).is_ok());
            out.write_all(if is_loopy {
                b",\"over\":\"unfoldings\"}\n"
            } else {
                b"}\n"
            })?;
            count += 1;
        }
    }
    Ok(count)
}

/// Version 1.0 of the format: a magic string, the header's length, and a header padded to 64 bytes.
fn npy(journal: &Journal, out: &mut dyn Write) -> io::Result<()> {
    let size = journal.header.names.len();
    let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({size}, {size}), }}");
    let width = (header.len() + 11).next_multiple_of(64) - 11;
    out.write_all(b"\x93NUMPY\x01\x00")?;
    out.write_all(&(width as u16 + 1).to_le_bytes())?;
    writeln!(out, "{header:<width$}")?;
    let render = |cell: Cell| {
        let value = cell
            .ok()
            .and_then(|distance| distance.exact().map(Amount::to_f64));
        value.unwrap_or(f64::NAN).to_le_bytes().to_vec()
    };
    square::for_each_row(journal, render, |_, cells| out.write_all(&cells.concat()))
}
