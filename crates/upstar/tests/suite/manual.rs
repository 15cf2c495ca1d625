//! The README and the docs say what the program does.

use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[cfg(unix)]
#[test]
fn every_console_example_prints_what_it_shows() {
    let pages = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let folder = Path::new(env!("CARGO_BIN_EXE_upstar")).parent().unwrap();
    let search_path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let mut examples = 0;
    for page in pages.filter(|page| page.is_file()).chain([root().join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = std::process::Command::new("sh");
            let output =
                shell.arg("-c").arg(format!("({command}) 2>&1")).env("PATH", &search_path).output().unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            assert_eq!(
                printed.lines().map(str::trim_end).collect::<Vec<_>>().join("\n"),
                shown,
                "{}",
                page.display()
            );
            examples += 1;
        }
    }
    assert!(examples > 10);
}

#[test]
fn every_built_in_is_listed() {
    let page = std::fs::read_to_string(root().join("docs/notation.md")).unwrap();
    for builtin in upstar_script::BUILTINS {
        assert!(
            page.contains(&format!("| `{}` | {} |", builtin.signature(), builtin.about)),
            "{}",
            builtin.name
        );
    }
}
