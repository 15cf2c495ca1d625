//! Tables as people save them. No CSV library will do, since a comma inside braces separates nothing.

/// The wanted cells of one row, or why they could not be read.
pub struct Row<const N: usize> {
    /// Its line, from 1.
    pub line: usize,
    /// In the order asked for.
    pub cells: Result<[String; N], String>,
    /// What it has in a column headed `name`.
    pub name: Option<String>,
}

const SEPARATORS: [char; 3] = ['\t', ',', ';'];

/// The first line that names all of `columns`: its separator, its cells, and the place of the line after it.
fn header(lines: &[String], columns: &[&str]) -> Option<(char, Vec<String>, usize)> {
    let names_all = |cells: &[String]| {
        columns.iter().all(|name| cells.iter().any(|cell| cell.eq_ignore_ascii_case(name)))
    };
    let first = columns[0].to_ascii_lowercase();
    let may_name = |line: &String| {
        !is_comment(line) && (line.contains('"') || line.to_ascii_lowercase().contains(&first))
    };
    (0..lines.len()).filter(|&start| may_name(&lines[start])).find_map(|start| {
        let mut splits =
            SEPARATORS.into_iter().map(|separator| (separator, split(&lines[start..], separator, false)));
        splits
            .find(|(_, (cells, _))| names_all(cells))
            .map(|(separator, (cells, taken))| (separator, cells, start + taken))
    })
}

/// The last line of the header, if there is one.
pub fn header_line<const N: usize>(lines: &[String], columns: [&str; N]) -> Option<usize> {
    header(lines, &columns).map(|(.., line)| line)
}

/// The rows of a file that has one cell a line and no header.
pub fn read_plain(lines: &[String]) -> Vec<Row<1>> {
    let row = |(line, text): (usize, &String)| {
        // A spreadsheet quotes a cell that has a comma, and may add empty cells after it.
        let text = text.trim().trim_end_matches(SEPARATORS);
        let cell =
            quoted(text, &[], ',').filter(|cell| cell.2.is_empty()).map_or(text.to_owned(), |cell| cell.0);
        (!cell.is_empty()).then(|| Row { line, cells: pick(vec![cell], 1, [0], ["1"]), name: None })
    };
    (1..).zip(lines).filter(|(_, text)| !is_comment(text)).filter_map(row).collect()
}

/// The rows under the first line that names all of `columns`. Anything above that line is a title.
pub fn read<const N: usize>(lines: &[String], columns: [&str; N]) -> Result<Vec<Row<N>>, String> {
    let Some((separator, header, mut next)) = header(lines, &columns) else {
        return Err(format!(
            "no header: a line must name the columns {}, between tabs, commas or semicolons",
            columns.join(" and ")
        ));
    };
    let mut places = [0; N];
    for (place, name) in places.iter_mut().zip(columns) {
        match (0..header.len()).filter(|&place| header[place].eq_ignore_ascii_case(name)).collect::<Vec<_>>()
            [..]
        {
            [only] => *place = only,
            _ => return Err(format!("line {next}: two columns are named {name}")),
        }
    }
    let name_place = header.iter().position(|cell| cell.eq_ignore_ascii_case("name"));
    // A name may begin like a comment, as `#1` does.
    let is_named_row =
        |line: &str| name_place == Some(0) && line.contains(separator) && !line.starts_with("# ");
    let mut rows = Vec::new();
    while next < lines.len() {
        let (line, rest) = (next + 1, &lines[next..]);
        if is_comment(&rest[0]) && !(N == 1 && is_named_row(&rest[0])) {
            next += 1;
            continue;
        }
        let (mut cells, mut taken) = split(rest, separator, separator != '\t');
        if cells.len() < header.len() {
            // An unclosed bracket must not hide the cells after it.
            (cells, taken) = Some(split(rest, separator, false))
                .filter(|plain| plain.0.len() == header.len())
                .unwrap_or((cells, taken));
        }
        next += taken;
        if cells != header && cells.iter().any(|cell| !cell.is_empty()) {
            let name = name_place.and_then(|place| cells.get(place)).filter(|name| !name.is_empty()).cloned();
            rows.push(Row { line, cells: pick(cells, header.len(), places, columns), name });
        }
    }
    Ok(rows)
}

/// Whether a line is skipped.
pub fn is_comment(line: &str) -> bool {
    ["#", "//", "```"].iter().any(|mark| line.trim_start_matches(' ').starts_with(mark))
}

fn pick<const N: usize>(
    mut cells: Vec<String>,
    width: usize,
    places: [usize; N],
    names: [&str; N],
) -> Result<[String; N], String> {
    if cells.iter().skip(width).any(|cell| !cell.is_empty()) {
        return Err(format!(
            "the row has {} cells and the header has {width}; quote a cell that holds the separator",
            cells.len()
        ));
    }
    cells.resize(width, String::new());
    for (place, name) in places.into_iter().zip(names) {
        if cells[place].is_empty() {
            return Err(format!("the row has nothing in column {name}"));
        }
        if is_date(&cells[place]) {
            return Err(format!(
                "column {name} holds the date {}; a spreadsheet may have made it from a fraction",
                cells[place]
            ));
        }
    }
    Ok(places.map(|place| std::mem::take(&mut cells[place])))
}

/// Whether a cell is like 2026-01-02, 1/2/2048 or 2-Jan, which would otherwise be read as arithmetic.
fn is_date(cell: &str) -> bool {
    let has_shape = |separator, fits: fn(&[usize]) -> bool| {
        let parts = cell
            .split(separator)
            .map(|part: &str| part.bytes().all(|byte| byte.is_ascii_digit()).then_some(part.len()));
        parts.take(4).collect::<Option<Vec<_>>>().is_some_and(|lengths| fits(&lengths))
    };
    let months = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    cell.split_once('-').is_some_and(|(day, month)| day.parse::<u8>().is_ok() && months.contains(&month))
        || has_shape('-', |lengths| lengths == [4, 2, 2])
        || has_shape('/', |lengths| matches!(lengths, [1 | 2, 1 | 2, 2 | 4]))
}

/// The cells of the row that `lines` begins with, and how many lines it takes.
fn split(lines: &[String], separator: char, heed_brackets: bool) -> (Vec<String>, usize) {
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
fn quoted<'a>(text: &'a str, later: &'a [String], separator: char) -> Option<(String, usize, &'a str)> {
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
            return (after.is_empty() || after.starts_with(separator)).then_some((cell, more_lines, after));
        };
        cell.push('"');
        rest = after_doubled;
    }
}

/// The headings that a column of games may have, most likely first.
const GAME_COLUMNS: [&str; 6] = ["game", "games", "expression", "position", "value", "g"];

/// The rows of a list of games: one a line, or a table with a column of them.
pub fn read_games(lines: &[String], column: Option<&str>) -> Result<Vec<Row<1>>, String> {
    if let Some(column) = column {
        return read(lines, [column]).map_err(|cause| {
            let first = lines.iter().find(|line| !line.trim().is_empty() && !is_comment(line));
            format!("{cause}; the file begins `{}`", crate::clip(first.map_or("", |line| line)))
        });
    }
    let headed = GAME_COLUMNS.into_iter().filter_map(|column| Some((header_line(lines, [column])?, column)));
    match headed.min_by_key(|&(line, _)| line) {
        Some((_, column)) => read(lines, [column]),
        None if header_line(lines, ["name"]).is_some() => {
            Err("no column is headed game; give the heading of the games with --column".into())
        }
        None => Ok(read_plain(lines)),
    }
}
