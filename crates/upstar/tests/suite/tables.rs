//! `--pairs` reads tables as people save them.

use crate::support::run;

/// Each row's line, and its distance or `error`.
fn results(table: impl AsRef<[u8]>) -> Vec<String> {
    let objects = run(&["distance", "--pairs", "-", "--format", "json"], table).objects();
    objects
        .iter()
        .map(|object| {
            format!(
                "{} {}",
                object["line"],
                object["upper"].as_str().unwrap_or("error")
            )
        })
        .collect()
}

#[test]
fn separators_encodings_and_line_ends() {
    let plain = "g\th\n1/8\t1/16\n{0,*|0}\t±1\n";
    let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| {
        format!("{mark}{plain}")
            .encode_utf16()
            .flat_map(unit)
            .collect()
    };
    let tables: [Vec<u8>; 10] = [
        plain.into(),
        plain.replace('\t', ",").into(),
        plain.replace('\t', " ; ").into(),
        format!("\u{feff}{}", plain.replace('\n', "\r\n")).into(),
        plain.replace('\n', "\r").into(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        plain.chars().map(|symbol| symbol as u8).collect(),
        "note,H,G,\n5\" :(,1/16,1/8,\n\"a, \"\"b\"\"\",+-1,\"{0,*|0}\"".into(),
        "g;h;note\n1/8;1/16\n^*;+-1;x\n;;\n\u{1a}".into(),
    ];
    for table in tables {
        assert_eq!(
            results(&table),
            ["2 3/16", "3 3"],
            "{}",
            String::from_utf8_lossy(&table)
        );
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
        [
            "2 error", "3 1", "4 error", "5 error", "6 error", "7 error", "8 error", "9 2"
        ]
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
    for (table, cause) in [
        ("", "no header"),
        ("a,b\n0,1", "no header"),
        ("g,h,G\n0,1,2", "two columns"),
    ] {
        let result = run(&["distance", "--pairs", "-"], table);
        assert!(
            result.status == 1 && result.err.contains(cause),
            "{}",
            result.err
        );
    }
}

#[test]
fn results_come_in_input_order_on_any_number_of_threads() {
    let path = format!(
        "{}/tests/data/distances-medium.tsv",
        env!("CARGO_MANIFEST_DIR")
    );
    let output = |threads| {
        run(
            &[
                "distance",
                "--pairs",
                &path,
                "--explain",
                "--threads",
                threads,
            ],
            "",
        )
        .out
    };
    let alone = output("1");
    assert!(alone.starts_with("line 2: 35/8"));
    assert_eq!(alone, output("3"));
}

#[test]
fn a_row_that_starts_with_a_hash_is_data_unless_it_is_a_remark() {
    let table =
        "#,g,h\n# a remark\n#12,0,1\n#N/A,#N/A,1\n\"# a remark, saved\",,\n//3,0,*\n#####\n";
    assert_eq!(results(table), ["3 1", "4 error", "6 2", "7 error"]);
    let result = run(&["matrix", "-"], "0\n#N/A\n# remark\n1\n");
    assert!(
        result.status == 1 && result.err.contains("line 2") && !result.err.contains("line 3"),
        "{}",
        result.err
    );
}

#[test]
fn a_row_above_the_header_is_reported() {
    assert_eq!(
        results("Games, 2026\n1/2,1/4\ng,h\n0,1\n"),
        ["2 error", "4 1"]
    );
}

#[test]
fn a_date_is_an_error_in_every_command() {
    for date in ["2026/1/2", "02-01-2026", "1:02"] {
        assert_eq!(results(format!("g,h\n{date},0\n")), ["2 error"]);
        for words in [
            &["matrix", "-"][..],
            &["nearest", "0", "--among", "-"],
            &["limit", "--terms", "-"],
        ] {
            let result = run(words, format!("1\n{date}\n"));
            assert!(
                result.status == 1 && result.err.contains("date"),
                "{words:?}: {}",
                result.err
            );
        }
    }
}

#[test]
fn terms_are_read_as_any_list_is() {
    let limit = |file: &str| run(&["limit", "--terms", "-"], file).out;
    let plain = limit("1\n2\n3\n4\n5\n6\n7\n");
    assert!(plain.contains("Limit: on."));
    let rows = |separator: &str| {
        (1..=7)
            .map(|n| format!("{}{separator}{n}\r\n", 10 + n))
            .collect::<String>()
    };
    for (header, separator) in [
        ("n,term", ","),
        ("Games\n\nIndex;Game", ";"),
        ("n\ta_n", "\t"),
        (",value", ","),
    ] {
        assert_eq!(
            limit(&format!("{header}\n{}", rows(separator))),
            plain,
            "{header}"
        );
    }
    assert!(
        run(&["limit", "--terms", "-"], "n,a,b\n1,1,2\n")
            .err
            .contains("--column")
    );
}

#[test]
fn excels_plain_csv_is_read_and_a_name_is_written_as_text() {
    let result = run(
        &["matrix", "-"],
        b"name,game\r\n\x93Zo\xeb\x94 \x80,\x961\r\n3/16,\xbd\r\n",
    );
    assert_eq!(
        result.out.lines().next(),
        Some("wd,“Zoë” €,'3/16"),
        "{}",
        result.err
    );
    assert_eq!(
        run(&["matrix", "-", "--plain-names"], "3/16\n").out,
        "wd,3/16\n3/16,0\n"
    );
    assert!(
        run(&["matrix", "-"], b"PK\x03\x04\x14\0\0\0")
            .err
            .contains("not text")
    );
}
