//! Cutting a row into cells. No CSV library will do, since a comma inside braces separates nothing.

/// The cells of the row that `lines` begins with, and how many lines it takes.
pub(super) fn split(
    lines: &[String],
    separator: char,
    heed_brackets: bool,
) -> (Vec<String>, usize) {
    let (mut cells, mut taken, mut rest) = (Vec::new(), 1, lines[0].as_str());
    loop {
        if let Some((cell, more_lines, after)) = quoted(rest, &lines[taken..], separator) {
            cells.push(cell.trim().to_owned());
            (taken, rest) = (taken + more_lines, after);
        } else {
            let mut depth = 0usize;
            let end = rest.find(|symbol| {
                match symbol {
                    '{' | '(' | '[' if heed_brackets => depth += 1,
                    '}' | ')' | ']' => depth = depth.saturating_sub(1),
                    _ => {}
                }
                symbol == separator && depth == 0
            });
            let (cell, after) = rest.split_at(end.unwrap_or(rest.len()));
            cells.push(cell.trim().to_owned());
            rest = after;
        }
        match rest.strip_prefix(separator) {
            Some(after) => rest = after,
            None => return (cells, taken),
        }
    }
}

/// A properly quoted cell at the start of `text`: its contents, how many `later` lines it runs into, and what follows.
pub(super) fn quoted<'a>(
    text: &'a str,
    later: &'a [String],
    separator: char,
) -> Option<(String, usize, &'a str)> {
    let mut rest = text.trim_start_matches(' ').strip_prefix('"')?;
    let (mut cell, mut more_lines) = (String::new(), 0);
    loop {
        let Some((inside, after)) = rest.split_once('"') else {
            cell.extend([rest, "\n"]);
            rest = later.get(more_lines)?;
            more_lines += 1;
            continue;
        };
        cell.push_str(inside);
        let Some(after_doubled) = after.strip_prefix('"') else {
            let after = after.trim_start_matches(' ');
            return (after.is_empty() || after.starts_with(separator))
                .then_some((cell, more_lines, after));
        };
        cell.push('"');
        rest = after_doubled;
    }
}
