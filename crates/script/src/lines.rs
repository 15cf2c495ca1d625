//! Lines of text as people save them: UTF-8, UTF-16 or Latin-1, with any line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use upstar_values::limits::INPUT_BYTES;

/// Room for a row of several inputs. It also ends a stream that never has a line end.
const LINE_BYTES: usize = 4 * INPUT_BYTES;

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Lines> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut reader: Box<dyn BufRead> = Box::new(BufReader::new(source));
    let unit = match reader.fill_buf()? {
        [0xff, 0xfe, ..] | [1..=255, 0, _, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=255, 0, ..] => u16::from_be_bytes,
        _ => return Ok(Lines { reader, after_return: false }),
    };
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    let units: Vec<u16> = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit)).collect();
    Ok(Lines { reader: Box::new(Cursor::new(String::from_utf16_lossy(&units))), after_return: false })
}

/// All the lines of a file. Errors name it.
pub fn read_all(path: &Path) -> io::Result<Vec<String>> {
    open(path).and_then(Iterator::collect).map_err(|error| error_in(path, error))
}

/// An error that names its file.
pub fn error_in(path: &Path, cause: impl std::fmt::Display) -> io::Error {
    let name = if path == Path::new("-") { "standard input".into() } else { path.display().to_string() };
    io::Error::other(format!("{name}: {cause}"))
}

/// Gives each line as soon as it ends.
pub struct Lines {
    reader: Box<dyn BufRead>,
    /// Whether the last line ended in a carriage return, which a line feed may still follow.
    after_return: bool,
}

impl Lines {
    fn read_line(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!line.is_empty()).then(|| decode(line)));
            }
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let length = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(buffer.len());
            line.extend_from_slice(&buffer[..length]);
            if line.len() > LINE_BYTES {
                return Err(io::Error::other(format!("a line passes the limit of {} MiB", LINE_BYTES >> 20)));
            }
            let ending = buffer.get(length).copied();
            self.reader.consume(length + usize::from(ending.is_some()));
            if let Some(ending) = ending {
                self.after_return = ending == b'\r';
                return Ok(Some(decode(line)));
            }
        }
    }
}

/// A line that is not UTF-8 is taken as Latin-1, which has ±, ½ and the no-break space.
fn decode(line: Vec<u8>) -> String {
    let mut text = String::from_utf8(line)
        .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect());
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    // Old Windows programs end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    text
}

impl Iterator for Lines {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<io::Result<String>> {
        self.read_line().transpose()
    }
}

/// Writes a file under another name, and gives it its own only once it is whole.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let attempt = || {
        if path.exists() && !path.is_file() {
            return Err(io::Error::other("this is not a plain file"));
        }
        let folder = path.parent().unwrap_or(path).join(".");
        let mut draft = tempfile::Builder::new()
            .suffix(".unfinished")
            .make_in(folder, |draft| File::create_new(draft))?;
        write(draft.as_file_mut())?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    attempt().map_err(|cause| error_in(path, cause))
}
