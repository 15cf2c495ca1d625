//! The README and the docs say what the program does.

use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The Markdown files in a folder, at any depth.
#[cfg(unix)]
fn pages_under(folder: &Path) -> Vec<PathBuf> {
    let mut pages = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            pages.extend(pages_under(&path));
        } else if path.extension().is_some_and(|extension| extension == "md") {
            pages.push(path);
        }
    }
    pages
}

#[cfg(unix)]
#[test]
fn every_console_example_prints_what_it_shows() {
    let folder = Path::new(env!("CARGO_BIN_EXE_upstar")).parent().unwrap();
    let search_path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let mut examples = 0;
    let mut pages = pages_under(&root().join("docs"));
    pages.push(root().join("README.md"));
    for page in pages {
        let text = std::fs::read_to_string(&page).unwrap();
        // A script block that begins with its file's name is saved, for the page's examples to use.
        let scratch = tempfile::tempdir().unwrap();
        for script in text
            .split("```cgs\n// ")
            .skip(1)
            .map(|block| block.split("\n```").next().unwrap())
        {
            std::fs::write(
                scratch.path().join(script.lines().next().unwrap()),
                format!("// {script}"),
            )
            .unwrap();
        }
        let blocks = text
            .split("```console")
            .skip(1)
            .map(|block| block.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = std::process::Command::new("sh");
            let output = shell
                .arg("-c")
                .arg(format!("({command}) 2>&1"))
                .env("PATH", &search_path)
                .current_dir(&scratch)
                .output()
                .unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            assert_eq!(
                printed
                    .lines()
                    .map(str::trim_end)
                    .collect::<Vec<_>>()
                    .join("\n"),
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
fn the_reference_is_current() {
    let page = std::fs::read_to_string(root().join("docs/reference/built-ins.md")).unwrap();
    assert!(
        page == upstar_script::reference(),
        "run `upstar help --reference > docs/reference/built-ins.md`"
    );
}

#[test]
fn every_example_in_help_prints_what_it_shows() {
    let builtins = upstar_script::Builtin::all()
        .map(|builtin| (builtin.example[0].to_owned(), builtin.example[1]));
    let rulesets = upstar_rules::FAMILIES.iter().map(|family| {
        (
            format!("{}.GameValue", family.example[0]),
            family.example[1],
        )
    });
    let folder = tempfile::tempdir().unwrap();
    let wrong = builtins.chain(rulesets).filter_map(|(input, shown)| {
        let output = crate::support::upstar()
            .args(["eval", &input])
            .current_dir(&folder)
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (printed.trim_end() != shown).then(|| format!("{input}: {printed}"))
    });
    assert_eq!(wrong.collect::<String>(), "");
}
