//! The tables that `eval` and `run` print in LaTeX. Together they are one text, which compiles.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use upstar_study::tables::{LATEX_CLOSING, LATEX_OPENING, Table, latex_fragment};

use super::output::stdout;
use crate::Value;

/// Whether a table has been printed yet.
#[derive(Clone, Default)]
pub struct LatexTables(Arc<AtomicBool>);

impl LatexTables {
    /// What to print for `table`, before a line end.
    pub fn written(&self, table: &Table) -> String {
        let start = match self.0.swap(true, Ordering::Relaxed) {
            true => "\\bigskip\n",
            false => LATEX_OPENING,
        };
        let fragment = latex_fragment(std::slice::from_ref(table));
        format!("{start}{}", fragment.trim_end())
    }

    /// What to print for `value`, whose LaTeX by itself is `latex`. After a table, mathematics
    /// needs its dollars. An output is the script's own LaTeX.
    pub fn among(&self, value: Option<&Value>, latex: String) -> String {
        if let Some(table) = value.and_then(Value::as_table) {
            self.written(table)
        } else if self.0.load(Ordering::Relaxed) && !value.is_some_and(Value::is_output) {
            format!("\\par ${latex}$\\par")
        } else {
            latex
        }
    }

    /// Ends the text, if there was a table.
    pub fn close(&self) -> io::Result<()> {
        if self.0.load(Ordering::Relaxed) {
            write!(stdout(), "{LATEX_CLOSING}")?;
        }
        Ok(())
    }
}
