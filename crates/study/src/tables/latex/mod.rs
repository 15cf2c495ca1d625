//! Writing tables as LaTeX, which needs only the package booktabs.
//!
//! The text can be input in a document, within a float or not. Given to LaTeX by itself, it makes a
//! document of its own. A `tabular` cannot be broken, so a table that is wider or taller than a page
//! becomes several.

mod escape;
mod layout;
mod phrases;
mod widths;

use std::fmt::Write;

pub use escape::{can_be_set, latex_spaced, latex_text, latex_typed, read_latex_typed};
use layout::{Need, PAGE_WIDTH, Placed};
pub(super) use phrases::mathematics_of;
use phrases::{Caveats, Setting};
use upstar_values::budget;

use super::{Phrase, Table};
use crate::text;

/// What stands before the tables. LaTeX sets `\@nodocument` to `\relax` when a document begins.
pub const LATEX_OPENING: &str = r"% Needs \usepackage{booktabs}. The next two lines and the last let it compile by itself too.
\expandafter\ifx\csname @nodocument\endcsname\relax\def\upstarend{}\else
  \documentclass{article}\usepackage{booktabs}\begin{document}\def\upstarend{\end{document}}\fi
";

/// What stands after the tables.
pub const LATEX_CLOSING: &str = "\\upstarend\n";

/// One `tabular` has at most this many lines, so that it fits on a page with a caption.
const MOST_LINES: usize = 32;
/// Lines that are broken between words are about this full.
const FULLNESS: f64 = 0.85;
/// A paragraph has at most this many notes.
const NOTES_IN_PARAGRAPH: usize = 20;

/// The tables as LaTeX, one under another.
pub fn to_latex(tables: &[Table]) -> String {
    format!("{LATEX_OPENING}{}{LATEX_CLOSING}", latex_fragment(tables))
}

/// As [`to_latex`], but only for use within a document.
pub fn latex_fragment(tables: &[Table]) -> String {
    let written: Vec<String> = tables.iter().map(written).collect();
    format!(
        "\\par\\begingroup\\centering\\small\\renewcommand{{\\arraystretch}}{{1.25}}\n\
         \\lineskip=2.5pt\\normallineskip=2.5pt\n\
         {}\\endgroup\n",
        written.join("\\bigskip\n")
    )
}

fn written(table: &Table) -> String {
    let mut writer = TableWriter {
        table,
        caveats: Caveats::default(),
    };
    let mut latex = String::new();
    if let Some(title) = &table.title {
        let title = writer.sentence(title).latex;
        _ = writeln!(latex, "{title}\\par\\nopagebreak\\smallskip");
    }
    if !table.columns.is_empty() {
        let parts = layout::parts(&writer.needs());
        writer.caveats.has_parts = parts.len() > 1;
        let mut tabulars = Vec::new();
        for part in &parts {
            tabulars.extend(writer.tabulars(part));
        }
        latex += &tabulars.join("\\medskip\n");
    }
    let notes = writer.notes();
    if !notes.is_empty() {
        // Notes that make one line stay centred, as a caption does.
        let is_long = notes.iter().map(|note| note.width).sum::<f64>() > 1.1 * PAGE_WIDTH;
        let ragged = if is_long { r"\raggedright" } else { "" };
        _ = writeln!(latex, r"\nopagebreak\medskip{{\footnotesize{ragged}");
        for paragraph in notes.chunks(NOTES_IN_PARAGRAPH) {
            let sentences = text::joined(paragraph.iter().map(|note| &note.latex), "\n");
            _ = writeln!(latex, r"{sentences}\par");
        }
        latex += "}\n";
    }
    latex
}

struct TableWriter<'a> {
    table: &'a Table,
    caveats: Caveats,
}

/// A row of one part of a table.
struct Row {
    latex: String,
    lines: usize,
}

impl TableWriter<'_> {
    fn sentence(&mut self, sentence: &Phrase) -> Setting {
        phrases::set_sentence(sentence, PAGE_WIDTH, &mut self.caveats)
    }

    fn needs(&mut self) -> Vec<Need> {
        let mut needs = Vec::new();
        for (place, column) in self.table.columns.iter().enumerate() {
            let mut need = Need::default();
            let cells = self.table.rows.iter().map(|row| &row[place]);
            for cell in cells.chain([&column.heading]) {
                budget::tick();
                let setting = phrases::set_cell(cell, f64::INFINITY, &mut self.caveats);
                need.width = need.width.max(setting.width);
                need.least_width = need.least_width.max(setting.least_width);
            }
            needs.push(need);
        }
        needs
    }

    /// All the rows of one part, with its headings again on each page.
    fn tabulars(&mut self, part: &[Placed]) -> Vec<String> {
        let Table { columns, rows, .. } = self.table;
        let mut start = format!("\\begin{{tabular}}{{{}}}\n\\toprule\n", self.shape(part));
        if columns.iter().any(|column| !column.heading.0.is_empty()) {
            start += &self.row(part, |column| &columns[column].heading).latex;
            start += if rows.is_empty() { "" } else { "\\midrule\n" };
        }
        let mut bodies = vec![String::new()];
        let mut lines = 0;
        for cells in rows {
            let row = self.row(part, |column| &cells[column]);
            if lines > 0 && lines + row.lines > MOST_LINES {
                bodies.push(String::new());
                lines = 0;
            }
            lines += row.lines;
            *bodies.last_mut().expect("it began with one") += &row.latex;
        }
        let whole = |body| format!("{start}{body}\\bottomrule\n\\end{{tabular}}\\par\n");
        bodies.iter().map(whole).collect()
    }

    /// The argument of `tabular`.
    fn shape(&self, part: &[Placed]) -> String {
        let letter = |placed: &Placed| match placed.wrapped_at {
            Some(width) => format!("p{{{width:.2}em}}"),
            None if self.table.columns[placed.column].is_numeric => "r".into(),
            None => "l".into(),
        };
        format!("@{{}}{}@{{}}", String::from_iter(part.iter().map(letter)))
    }

    fn row<'a>(&mut self, part: &[Placed], cell: impl Fn(usize) -> &'a Phrase) -> Row {
        let mut cells = Vec::new();
        let mut lines = 1;
        for &Placed { column, wrapped_at } in part {
            budget::tick();
            let room = wrapped_at.unwrap_or(f64::INFINITY);
            let setting = phrases::set_cell(cell(column), room, &mut self.caveats);
            if setting.width > room {
                lines = lines.max((setting.width / (FULLNESS * room)).ceil() as usize);
            }
            let ragged = match (wrapped_at, self.table.columns[column].is_numeric) {
                (None, _) => "",
                (Some(_), false) => r"\raggedright ",
                (Some(_), true) => r"\raggedleft ",
            };
            cells.push(format!("{ragged}{}", setting.latex));
        }
        let cells = cells.join(" & ");
        // The end of the row before would take either of these for its argument.
        let guard = match cells.trim_start().starts_with(['[', '*']) {
            true => "{}",
            false => "",
        };
        // In a ragged cell, two backslashes end only the line.
        let end = match part.last().and_then(|last| last.wrapped_at) {
            Some(_) => r"\tabularnewline",
            None => r"\\",
        };
        let space = if lines > 1 { r"\addlinespace[2pt]" } else { "" };
        let latex = format!("{guard}{cells} {end}{space}\n");
        Row { latex, lines }
    }

    /// The table's own notes, and then those on how to read what has been set.
    fn notes(&mut self) -> Vec<Setting> {
        let table = self.table;
        let mut notes = Vec::new();
        if table.rows_left_out > 0 {
            let shown = table.rows.len();
            let all = shown + table.rows_left_out;
            let cut = format!(
                "Only the first {shown} of {all} rows are shown. The other formats have them all."
            );
            notes.push(self.sentence(&cut.into()));
        }
        for note in &table.notes {
            notes.push(self.sentence(note));
        }
        let caveats = [
            (
                self.caveats.has_parts,
                "The table is set in parts, and each repeats the first column.",
            ),
            (
                self.caveats.has_bounds,
                "$[a, b]$ gives proved bounds, not an exact value: the distance is at least $a$ \
                 and at most $b$.",
            ),
            (
                self.caveats.has_rounding,
                r"A number after $\approx$ is rounded.",
            ),
            (self.caveats.has_cuts, r"What ends in $\dots$ is cut short."),
            (
                self.caveats.has_broken_numbers,
                r"A number goes on in the next line if its line ends in $\backslash$.",
            ),
            (
                self.caveats.has_codes,
                "U+ gives the code of a character that these fonts lack.",
            ),
        ];
        for (applies, note) in caveats {
            if applies {
                notes.push(self.sentence(&Phrase::with_formulas(note)));
            }
        }
        notes
    }
}

#[cfg(test)]
mod tests;
