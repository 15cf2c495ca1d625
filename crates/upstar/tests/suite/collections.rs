//! `upstar matrix`, `merge` and `nearest`.

use std::fs;

use fastrand::Rng;
use upstar::study::{self, Effort, Wanted};
use upstar::{Amount, Budget, Dyadic, Measure, Subject};

use crate::support::{number, random_game, run, upstar};

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    fn floats(&self, name: &str) -> Vec<f64> {
        let bytes = fs::read(self.path(name)).unwrap();
        let start = 10 + usize::from(u16::from_le_bytes([bytes[8], bytes[9]]));
        assert!(bytes.starts_with(b"\x93NUMPY") && start % 64 == 0);
        bytes[start..]
            .chunks(8)
            .map(|float| f64::from_le_bytes(float.try_into().unwrap()))
            .collect()
    }
}

#[test]
fn the_day_3_matrix_is_symmetric_and_has_the_known_sum() {
    let folder = Folder::new();
    let result = run(
        &[
            "matrix",
            "--born-by",
            "3",
            "--metric",
            "wd-l1",
            "-o",
            &folder.path("m.npy"),
        ],
        "",
    );
    let cells = folder.floats("m.npy");
    assert_eq!(
        (result.status, cells.len(), cells.iter().sum::<f64>()),
        (0, 1474 * 1474, 2.0 * 6382563.0)
    );
    assert!(
        (0..cells.len()).all(|place| cells[place] == cells[place % 1474 * 1474 + place / 1474])
    );
    assert_eq!(folder.files(), ["m.bounds.jsonl", "m.names.json", "m.npy"]);
}

#[test]
fn a_bad_row_costs_no_other_and_names_stay_text() {
    let list = "My games\r\nName;Game\r\n=1+1;1/8\r\nbad;{1|\r\n#2;{0,*|0}\r\n;1/16\r\nloop;on\r\n";
    let result = run(&["matrix", "-", "--metric", "bs"], list);
    assert_eq!(
        result.out.lines().take(2).collect::<Vec<_>>(),
        ["bs,'=1+1,#2,'1/16", "'=1+1,0,1.6875,0.03125"]
    );
    assert!(
        result.err.contains("4 | {1|") && result.err.contains("line 7: bs is defined only"),
        "{}",
        result.err
    );
    assert_eq!(result.status, 1);
}

#[test]
fn bounded_cells_are_marked_in_every_format() {
    let (folder, list) = (
        Folder::new(),
        "Sum(+-(k*k) for k in 1..7)\nSum({3*k|k||0|-2*k-1} for k in 1..4)\n",
    );
    for name in ["m.csv", "m.jsonl", "m.npy"] {
        assert_eq!(
            run(
                &["matrix", "-", "--time-limit", "0", "-o", &folder.path(name)],
                list
            )
            .status,
            0
        );
    }
    assert!(
        folder.read("m.csv").contains(" to ")
            && folder.read("m.jsonl").contains(r#""exact":false"#)
    );
    assert_eq!(
        folder
            .floats("m.npy")
            .iter()
            .map(|cell| cell.is_nan())
            .collect::<Vec<_>>(),
        [false, true, true, false]
    );
    assert_eq!(folder.read("m.bounds.jsonl"), folder.read("m.jsonl"));
}

#[test]
fn shards_merge_into_the_whole_and_only_the_whole() {
    let folder = Folder::new();
    let shards = ["0/3", "1/3", "2/3"].map(|shard| {
        let path = folder.path(&format!("{}.shard", &shard[..1]));
        assert_eq!(
            run(
                &["matrix", "--born-by", "2", "--shard", shard, "-o", &path],
                ""
            )
            .status,
            0
        );
        path
    });
    let merge = |places: &[usize]| {
        run(
            &[
                &["merge"],
                &places.iter().map(|&p| &*shards[p]).collect::<Vec<_>>()[..],
            ]
            .concat(),
            "",
        )
    };
    assert_eq!(
        merge(&[2, 0, 1]).out,
        run(&["matrix", "--born-by", "2"], "").out
    );
    assert!(
        merge(&[0, 1]).err.contains("2/3 is missing") && merge(&[0, 1, 1, 2]).err.contains("twice")
    );
    run(
        &[
            "matrix",
            "--born-by",
            "2",
            "--shard",
            "1/3",
            "--metric",
            "ed",
            "-o",
            &shards[1],
        ],
        "",
    );
    assert!(merge(&[0, 1, 2]).err.contains("another metric"));
    fs::write(&shards[0], folder.read("0.shard").trim_end()).unwrap();
    assert!(merge(&[0, 1, 2]).err.contains("unfinished"));
}

#[test]
fn a_version_1_journal_resumes_after_its_last_whole_cell() {
    let folder = Folder::new();
    let journal = include_str!("../data/day1.csv.partial");
    fs::write(folder.path("m.csv.partial"), journal).unwrap();
    assert!(
        run(
            &["matrix", "--born-by", "2", "-o", &folder.path("m.csv")],
            ""
        )
        .err
        .contains("another list")
    );
    assert_eq!(folder.read("m.csv.partial"), journal);
    assert!(
        run(
            &["matrix", "--born-by", "1", "-o", &folder.path("m.csv")],
            ""
        )
        .err
        .contains("after 2 of 6")
    );
    assert_eq!(
        (folder.read("m.csv"), folder.files()),
        (
            run(&["matrix", "--born-by", "1"], "").out,
            vec!["m.csv".into()]
        )
    );
}

#[test]
fn a_killed_run_leaves_no_matrix_and_resumes() {
    let folder = Folder::new();
    let arguments = [
        "matrix",
        "--born-by",
        "3",
        "--metric",
        "bd",
        "-o",
        &folder.path("m.csv"),
    ];
    let mut child = upstar()
        .args(arguments)
        .args(["--threads", "1"])
        .spawn()
        .unwrap();
    while fs::metadata(folder.path("m.csv.partial")).map_or(0, |file| file.len()) < 100_000 {
        assert!(child.try_wait().unwrap().is_none());
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!folder.files().contains(&"m.csv".into()));
    assert!(run(&arguments, "").err.contains("resuming"));
    assert!(folder.read("m.csv") == run(&arguments[..5], "").out);
}

#[test]
fn neighbours_are_those_that_measuring_everything_gives() {
    let mut rng = Rng::with_seed(17);
    let among: Vec<Subject> = (0..300)
        .map(|place| random_game(&mut rng, 1 + place % 3).into())
        .collect();
    let measures = [
        Measure::Wd,
        Measure::WdL1,
        Measure::Wd,
        Measure::Ed,
        Measure::Rd,
        Measure::Bs,
    ];
    for (round, measure) in (0..18).zip(measures.into_iter().cycle()) {
        let target = random_game(
            &mut rng,
            if measure == Measure::Ed {
                1
            } else {
                1 + round / 6
            },
        )
        .into();
        let exact = |game| {
            measure
                .between(&target, game, &Budget::default())
                .unwrap()
                .upper
        };
        let mut all: Vec<(Amount, usize)> = among.iter().map(exact).zip(0..).collect();
        all.sort();
        let effort = Effort::new(std::time::Duration::MAX);
        let within = all[40].0.clone();
        for (count, within) in [(7, Amount::Infinite), (usize::MAX, within)] {
            let wanted = Wanted::new(Some(count), Some(within.clone()));
            let found = study::nearest(&target, &among, &wanted, measure, &effort, || {})
                .unwrap()
                .neighbours;
            let found: Vec<_> = found
                .into_iter()
                .map(|found| (found.distance.upper, found.place))
                .collect();
            assert_eq!(
                found,
                all.iter()
                    .take(count)
                    .filter(|game| game.0 <= within)
                    .cloned()
                    .collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn nearest_takes_a_count_or_a_radius() {
    let distances = |flags: &[&str]| {
        let result = run(
            &[
                &["nearest", "-1/8", "--among", "-", "--format", "json"],
                flags,
            ]
            .concat(),
            "-1/16\n*\n-1/4\n",
        );
        result
            .objects()
            .iter()
            .map(|object| number(object["upper"].as_str().unwrap()))
            .collect::<Vec<_>>()
    };
    assert_eq!(distances(&["-k", "1"]), [Dyadic::new(3, 4)]);
    assert_eq!(
        distances(&["--within", "0.375"]),
        [Dyadic::new(3, 4), Dyadic::new(3, 3)]
    );
    assert_eq!(distances(&["-k2", "--within", "1/2^2"]).len(), 1);
}
