//! What `--format latex` says. That it compiles is tested in python/tests/test_latex.py.

use upstar::study::{self, Effort, NamedGames, Tabular};
use upstar::{Measure, Subject};

use crate::support::{Run, game, printed, run, run_in, upstar};

/// The output of the command with these words, which have no spaces.
fn latex(words: &str, input: &str) -> Run {
    let words: Vec<&str> = words.split(' ').chain(["--format", "latex"]).collect();
    run(&words, input)
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part} in:\n{text}");
    }
}

#[test]
fn games_are_mathematics_and_names_are_text() {
    let pairs = "id,g,h\n5% #1,1/8,1/16\n[^],{0|*},Domineering(1,2)\n";
    let table = latex("distance --pairs -", pairs).out;
    let rows = [
        r"5\% \#1 & $\frac{1}{8}$ & $\frac{1}{16}$ & $\frac{3}{16}$ \\",
        r"{}[\textasciicircum{}] & ${\uparrow}$ & \texttt{Domineering(1,2)} &",
    ];
    assert_has(&table, &rows);

    // An accent may be saved apart from its letter.
    let accented = latex("matrix -", "name,game\nErdo\u{30b}s,1\nb,2\n").out;
    assert_has(&accented, &["wd & Erdős & b"]);

    // The name v is not the game v.
    let matrix = latex("matrix -", "name,game\nv,1/2\n,v\n").out;
    assert_has(&matrix, &[r"wd & v & ${\downarrow}$ \\"]);
}

#[test]
fn bounds_are_marked_and_explained() {
    let table = latex("distance Delta(5) Delta(6) --time-limit 0", "");
    assert_has(&table.out, &["& $[", "proved bounds, not an exact value"]);
    assert!(!latex("distance 0 *", "").out.contains("bounds"));
}

#[test]
fn rows_that_fail_are_noted_and_the_others_go_on() {
    for (words, input, note) in [
        (
            "distance --pairs -",
            "g,h\n1,2\nnone,0\n",
            "Line 3 of the file is left out",
        ),
        ("matrix -", "1\n2\n{3|\n", "1 bad row(s)"),
        ("nearest 0 --among -", "1\n2\n{3|\n", "1 bad row(s)"),
        (
            "limit --terms -",
            "1\n2\n3\n4\n5\n6\n7\n{3|\n",
            "Term 8 failed",
        ),
    ] {
        let table = latex(words, input);
        assert_eq!(table.status, 1, "{words}");
        assert!(table.err.starts_with("error: "), "{words}");
        assert_has(&table.out, &[r"$2$", r"\bottomrule", note]);
    }
}

#[test]
fn a_question_without_an_answer_prints_no_table() {
    for words in [
        "distance 1 {",
        "distance on 1 --metric ed",
        "sidle {",
        "heaps 9.9.9",
    ] {
        let failed = latex(words, "");
        assert_eq!((failed.status, failed.out.as_str()), (1, ""), "{words}");
    }
}

#[test]
fn evidence_is_not_called_proof() {
    let listed = latex("limit --terms -", "1\n2\n3\n4\n5\n6\n7\n8\n").out;
    assert_has(&listed, &[r"Limit: $\mathrm{on}$", "not proof"]);
    assert!(!listed.contains("Proved"));

    let typed = latex("limit --term 1/2^n --count 6", "").out;
    assert_has(&typed, &["$3/2^{n + 1}$, fitted", "Proved for all $n$"]);
    let partial = latex("heaps Kayles --misere --to 3", "").out;
    assert_has(&partial, &["Larger heaps may change it"]);
    let annealed = latex(
        "search Cram --size 3 --hottest --exhaustive 20 --runs 1",
        "",
    )
    .out;
    assert_has(&annealed, &["better positions may exist"]);
}

#[test]
fn a_witness_keeps_its_tail_and_its_names() {
    let tables = latex("distance 1/4 over --explain", "").out;
    let rows = [
        r"add the tail of $\mathrm{over}$ &  &  & $\frac{1}{4}$ \\",
        r"$h_{5}$ & $0$ & $h'_{5}$ \\",
    ];
    assert_has(&tables, &rows);
}

#[test]
fn a_matrix_is_the_same_from_a_file_from_shards_and_from_the_library() {
    let folder = tempfile::tempdir().unwrap();
    let list = "0\n*\n1/2\n";
    for words in [
        "matrix - -o whole.tex",
        "matrix - --shard 1/2 -o 1.shard",
        "matrix - --shard 2/2 -o 2.shard",
        "merge 1.shard 2.shard -o merged.tex",
    ] {
        let done = run_in(upstar().current_dir(&folder).args(words.split(' ')), list);
        assert_eq!(done.status, 0, "{}", done.err);
    }
    let games = NamedGames::new(list.lines().map(game).map(Subject::from).collect());
    let matrix = study::matrix(&games.games, Measure::Wd, &Effort::default(), |_| {}).unwrap();
    let expected = matrix.table(&games).unwrap().to_latex();
    assert_has(&expected, &[r"$0$ & $0$ & $2$ & $\frac{5}{2}$ \\"]);
    for name in ["whole.tex", "merged.tex"] {
        let written = std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(written, expected);
    }
}

#[test]
fn a_matrix_that_is_too_large_is_refused_before_it_is_measured() {
    let refused = latex("matrix --born-by 3", "");
    assert_eq!((refused.status, refused.out.as_str()), (1, ""));
    assert_has(&refused.err, &["at most 100 games", "1474"]);
}

#[test]
fn the_tables_of_a_script_are_one_text() {
    let script = r#"Print(Table([["a_b","G"],[10,^]])); Table([[DistanceBounds(0,*)]])"#;
    let text = run(&["eval", "--format", "latex", script, "1/2"], "").out;
    let parts = [
        "{@{}rl@{}}\n\\toprule\na\\_b & G \\\\\n\\midrule\n$10$ & ${\\uparrow}$ \\\\",
        "\\toprule\n$2$ \\\\",
        "$\\frac{1}{2}$\\par\n\\upstarend\n",
    ];
    assert_has(&text, &parts);
    assert_eq!(text.matches(r"\documentclass").count(), 1);
    assert_has(&printed("Table([[^]]).ToLatex"), &[r"${\uparrow}$ \\"]);
}

#[test]
fn what_is_no_mathematics_is_harmless_in_math_mode() {
    assert_eq!(printed("*[2#].ToLatex"), r"\mbox{\texttt{*[2\#]}}");
    assert_has(
        &printed(r##"Domineering("#.").ToLatex"##),
        &[r"\mbox{", r"\#."],
    );
    assert_eq!(printed(r#"[1/2,"a"].ToLatex"#), r#"[\frac{1}{2},"a"]"#);
}

#[test]
fn rows_and_notes_go_by_the_lines_of_the_file() {
    let table = latex("distance --pairs - --metric all", "g,h\n1,2\n{,0\non,4\n").out;
    let parts = [
        "\nline & $G$",
        "\n2 & $1$",
        "Line 3 of",
        "\n4 & $",
        "\ned for line 4: none",
    ];
    assert_has(&table, &parts);
    let named = latex("distance --pairs -", "id,g,h\n3,1,2\n,3,4\n").out;
    assert_has(&named, &["\npair & $G$", "\n3 & $1$", "\nline 3 & $3$"]);
}

#[test]
fn a_table_names_the_game_that_it_is_about() {
    let search = latex("search Domineering --size 2 --nearest ^", "").out;
    assert_has(&search, &[r"nearest to ${\uparrow}$"]);
    let sidling = latex("sidle over --count 2", "").out;
    assert_has(&sidling, &[r"Sidling $\mathrm{over}$ from $\mathrm{on}$"]);
}

#[test]
fn a_sign_after_an_ampersand_is_no_difference() {
    assert_has(&printed("Table([[tisn]]).ToLatex"), &[r"0 \mathrel{\&} -1"]);
    let figure = run(&["draw", "tisn", "--format", "tikz"], "").out;
    assert_has(&figure, &[r"0 \mathrel{\&} -1"]);
    assert_eq!(printed("tisn.ToLatex"), r"0 \;\&\; -1");
}
