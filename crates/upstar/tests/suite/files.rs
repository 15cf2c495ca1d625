//! Files are written whole or not at all, and a failure says so.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use crate::support::{Run, run, upstar};

/// Runs a line of the shell in `folder`, with the command as `$UPSTAR`.
fn shell(folder: &Path, line: &str) -> Run {
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", line])
        .env("UPSTAR", env!("CARGO_BIN_EXE_upstar"))
        .current_dir(folder);
    Run::from(shell.output().unwrap())
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_that_names_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    for words in [
        "eval 'Print(1);'",
        "eval 1",
        "distance 0 1",
        "draw 1 --format png",
        "matrix --born-by 1",
        "--help",
    ] {
        let result = shell(folder.path(), &format!("$UPSTAR {words} > /dev/full"));
        assert!(
            result.status == 1 && result.err.contains("standard output: No space"),
            "{words}: {}",
            result.err
        );
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let folder = tempfile::tempdir().unwrap();
    let result = shell(
        folder.path(),
        "($UPSTAR eval 'while true do Print(1) end'; echo $? >&2) | head -n 1",
    );
    assert_eq!((&*result.out, &*result.err), ("1\n", "0\n"));
}

#[test]
fn a_failed_write_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("g.txt"), "old").unwrap();
    let result = shell(
        folder.path(),
        r#"trap '' XFSZ; ulimit -f 1; $UPSTAR eval 'WriteGames("g.txt", BornBy(3))'"#,
    );
    assert!(
        result.status == 1 && result.err.contains("g.txt: File too large"),
        "{}",
        result.err
    );
    assert_eq!(shell(folder.path(), "ls -A; cat g.txt").out, "g.txt\nold");
}

#[test]
fn a_replaced_file_keeps_its_permissions_and_its_links() {
    for (name, words) in [
        ("m.csv", "matrix --born-by 1 -o m.csv"),
        ("m.shard", "matrix --born-by 1 --shard 1/2 -o m.shard"),
        ("g.svg", "draw 1 -o g.svg"),
        ("g.txt", r#"eval 'WriteGames("g.txt", [1])'"#),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (link, target) = (folder.path().join(name), folder.path().join("target"));
        fs::write(&target, "old").unwrap();
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("target", &link).unwrap();
        assert_eq!(
            shell(folder.path(), &format!("$UPSTAR {words}")).status,
            0,
            "{words}"
        );
        assert!(
            link.is_symlink() && fs::read(&target).unwrap() != b"old",
            "{words}"
        );
        assert_eq!(
            fs::metadata(&target).unwrap().permissions().mode() & 0o777,
            0o640,
            "{words}"
        );
    }
}

#[test]
fn an_output_never_replaces_an_input() {
    let script = r#"WriteGames("S.cgs", [1])"#;
    for (name, contents, words) in [
        ("g.csv", "1\n2\n", "matrix - -o g.csv < g.csv"),
        ("m.names.json", "1\n2\n", "matrix m.names.json -o m.npy"),
        ("m.csv.partial", "1\n2\n", "matrix m.csv.partial -o m.csv"),
        (
            "g.txt",
            "1\n2\n",
            "draw --list g.txt --format svg -o ./g.txt",
        ),
        ("S.cgs", script, "run S.cgs"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), contents).unwrap();
        let result = shell(folder.path(), &format!("$UPSTAR {words}"));
        assert!(
            result.status == 1 && result.err.contains("this is an input"),
            "{words}: {}",
            result.err
        );
        assert_eq!(
            fs::read_to_string(folder.path().join(name)).unwrap(),
            contents
        );
    }
}

#[test]
fn of_two_merges_into_one_file_one_has_it_whole() {
    let folder = tempfile::tempdir().unwrap();
    let wholes = ["bs", "bd"].map(|metric| {
        let list = "$UPSTAR eval 'WriteGames(\"g.txt\", BornBy(3).Sublist(1, 400))'";
        shell(
            folder.path(),
            &format!(
                "{list}; $UPSTAR matrix g.txt --metric {metric} --shard 1/1 -o {metric}.shard"
            ),
        );
        shell(
            folder.path(),
            &format!("$UPSTAR merge {metric}.shard --format json"),
        )
        .out
    });
    for _ in 0..3 {
        let merges = ["bs.shard", "bd.shard"].map(|shard| {
            upstar()
                .args(["merge", shard, "-o", "m.jsonl"])
                .current_dir(&folder)
                .spawn()
                .unwrap()
        });
        for mut merge in merges {
            assert!(merge.wait().unwrap().success());
        }
        assert!(wholes.contains(&fs::read_to_string(folder.path().join("m.jsonl")).unwrap()));
    }
}

#[test]
fn merge_takes_a_pattern_and_more_shards_than_can_be_open() {
    let folder = tempfile::tempdir().unwrap();
    let shards =
        "for i in $(seq 40); do $UPSTAR matrix --born-by 2 --shard $i/40 -o part-$i.shard; done";
    let result = shell(
        folder.path(),
        &format!("{shards}; ulimit -n 24; $UPSTAR merge 'part-*.shard'"),
    );
    assert_eq!(
        (result.out, result.err),
        (run(&["matrix", "--born-by", "2"], "").out, String::new())
    );
}

#[test]
fn the_file_of_standard_output_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let line = "echo kept > m.csv; $UPSTAR matrix --born-by 1 -o m.csv >> m.csv";
    let result = shell(folder.path(), line);
    assert!(
        result.status == 1 && result.err.contains("where the output goes"),
        "{}",
        result.err
    );
    assert_eq!(
        fs::read_to_string(folder.path().join("m.csv")).unwrap(),
        "kept\n"
    );
}

#[test]
fn a_skipped_remark_that_holds_games_is_noted() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("p.csv"),
        "# my pairs\nname,g,h\n# 1,0,1\nb,1,2\n",
    )
    .unwrap();
    let result = shell(folder.path(), "$UPSTAR distance --pairs p.csv");
    assert_eq!((result.status, result.out.lines().count()), (0, 1));
    assert!(
        result.err.contains("line(s) 3 hold games"),
        "{}",
        result.err
    );
}
