//! Cutting a row into cells. No CSV library will do, since a comma inside braces separates nothing.

/// One row, cut into its cells.
pub(super) struct Record {
    pub cells: Vec<String>,
    /// A row takes several lines if a quoted cell has a line end in it.
    pub line_count: usize,
}

/// A cell in double quotes.
pub(super) struct Quoted<'a> {
    pub contents: String,
    /// The number of later lines that it runs into.
    pub more_lines: usize,
    /// What follows it on its last line.
    pub rest: &'a str,
}

/// The row that `lines` begins with.
pub(super) fn split(lines: &[String], separator: char, heed_brackets: bool) -> Record {
    let mut cells = Vec::new();
    let mut line_count = 1;
    let mut rest = lines[0].as_str();
    loop {
        if let Some(cell) = quoted(rest, &lines[line_count..], separator) {
            cells.push(cell.contents.trim().to_owned());
            line_count += cell.more_lines;
            rest = cell.rest;
        } else {
            let end = end_of_plain_cell(rest, separator, heed_brackets);
            cells.push(rest[..end].trim().to_owned());
            rest = &rest[end..];
        }
        match rest.strip_prefix(separator) {
            Some(after) => rest = after,
            None => return Record { cells, line_count },
        }
    }
}

/// The place of the first separator in `text` that counts, or else the length of `text`.
fn end_of_plain_cell(text: &str, separator: char, heed_brackets: bool) -> usize {
    let mut depth = 0usize;
    for (place, symbol) in text.char_indices() {
        match symbol {
            '{' | '(' | '[' if heed_brackets => depth += 1,
            '}' | ')' | ']' => depth = depth.saturating_sub(1),
            _ if symbol == separator && depth == 0 => return place,
            _ => {}
        }
    }
    text.len()
}

/// The cell at the start of `text`, if it is properly quoted. It may run into the `later` lines.
pub(super) fn quoted<'a>(
    text: &'a str,
    later: &'a [String],
    separator: char,
) -> Option<Quoted<'a>> {
    let mut rest = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut contents = String::new();
    let mut more_lines = 0;
    loop {
        let Some((inside, after)) = rest.split_once('"') else {
            contents.push_str(rest);
            contents.push('\n');
            rest = later.get(more_lines)?;
            more_lines += 1;
            continue;
        };
        contents.push_str(inside);
        // Two quotes stand for one.
        if let Some(after_doubled) = after.strip_prefix('"') {
            contents.push('"');
            rest = after_doubled;
            continue;
        }
        rest = after.trim_start_matches(' ');
        if !rest.is_empty() && !rest.starts_with(separator) {
            return None;
        }
        return Some(Quoted {
            contents,
            more_lines,
            rest,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_cells_are_read_back_once_they_are_quoted() {
        let mut rng = fastrand::Rng::with_seed(1);
        let symbols = ['a', ',', '"', '{', '}', '\n', ' '];
        for _ in 0..200 {
            let mut cells = Vec::new();
            for _ in 0..rng.usize(1..4) {
                let cell: String = (0..6).map(|_| rng.choice(symbols).unwrap()).collect();
                cells.push(cell.trim().to_owned());
            }
            let quote = |cell: &String| format!("\"{}\"", cell.replace('"', "\"\""));
            let row = crate::text::joined(cells.iter().map(quote), ",");
            let lines: Vec<String> = row.lines().map(String::from).collect();
            let record = split(&lines, ',', true);
            assert_eq!(record.cells, cells);
            assert_eq!(record.line_count, lines.len());
        }
    }

    #[test]
    fn a_comma_in_braces_separates_only_if_brackets_are_ignored() {
        let lines = ["{0,*|0}, 1".to_owned()];
        assert_eq!(split(&lines, ',', true).cells, ["{0,*|0}", "1"]);
        assert_eq!(split(&lines, ',', false).cells, ["{0", "*|0}", "1"]);
    }
}
