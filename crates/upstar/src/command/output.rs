//! Standard output, whose errors say that they are its own.

use std::io::{self, Write};

pub struct Stdout(io::Stdout);

pub fn stdout() -> Stdout {
    Stdout(io::stdout())
}

/// The kind is kept, since a closed pipe ends the command quietly.
pub fn named(cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("standard output: {cause}"))
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(named)
    }

    fn write_fmt(&mut self, text: std::fmt::Arguments) -> io::Result<()> {
        self.0.write_fmt(text).map_err(named)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(named)
    }
}
