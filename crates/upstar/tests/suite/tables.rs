//! `--pairs` reads tables as people save them.

use crate::support::run;

/// Each row's line, and its distance or `error`.
fn results(table: impl AsRef<[u8]>) -> Vec<String> {
    let objects = run(&["distance", "--pairs", "-", "--format", "json"], table).objects();
    objects
        .iter()
        .map(|object| format!("{} {}", object["line"], object["upper"].as_str().unwrap_or("error")))
        .collect()
}

#[test]
fn separators_encodings_and_line_ends() {
    let plain = "g\th\n1/8\t1/16\n{0,*|0}\t±1\n";
    let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| {
        format!("{mark}{plain}").encode_utf16().flat_map(unit).collect()
    };
    let tables: [Vec<u8>; 11] = [
        plain.into(),
        plain.replace('\t', ",").into(),
        plain.replace('\t', " ; ").into(),
        format!("\u{feff}{}", plain.replace('\n', "\r\n")).into(),
        plain.replace('\n', "\r").into(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        plain.chars().map(|symbol| symbol as u8).collect(),
        "note,H,G,\n5\" :(,1/16,1/8,\n\"a, \"\"b\"\"\",+-1,\"{0,*|0}\"".into(),
        "g;h;note\n1/8;1/16\n^*;+-1;x\n;;\n\u{1a}".into(),
    ];
    for table in tables {
        assert_eq!(results(&table), ["2 3/16", "3 3"], "{}", String::from_utf8_lossy(&table));
    }
}

#[test]
fn titles_comments_and_blank_lines_keep_the_line_numbers_true() {
    let table = "My games, 2026\n\n# g,h\ng,h,note\n\n0,1,\"two\nlines\"\n// 1,2\ng,h,note\n0,*\n";
    assert_eq!(results(table), ["6 1", "10 2"]);
}

#[test]
fn a_bad_row_costs_no_other_row() {
    let table = "g,h\n{1|,0\n0,1\n0\n0,5,1\n2026-01-02,0\n\"0,1\n10^12,0\n0,*\n";
    assert_eq!(
        results(table),
        ["2 error", "3 1", "4 error", "5 error", "6 error", "7 error", "8 error", "9 2"]
    );
    let result = run(&["distance", "--pairs", "-"], table);
    assert!(
        result.status == 1 && result.err.contains("2 | {1|") && result.err.contains("line 8: g:"),
        "{}",
        result.err
    );
}

#[test]
fn a_table_needs_one_column_of_each_name() {
    for (table, cause) in [("", "no header"), ("a,b\n0,1", "no header"), ("g,h,G\n0,1,2", "two columns")] {
        let result = run(&["distance", "--pairs", "-"], table);
        assert!(result.status == 1 && result.err.contains(cause), "{}", result.err);
    }
}

#[test]
fn results_come_in_input_order_on_any_number_of_threads() {
    let path = format!("{}/tests/data/distances-medium.tsv", env!("CARGO_MANIFEST_DIR"));
    let output = |threads| run(&["distance", "--pairs", &path, "--explain", "--threads", threads], "").out;
    let alone = output("1");
    assert!(alone.starts_with("line 2: 35/8"));
    assert_eq!(alone, output("3"));
}
