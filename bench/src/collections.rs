//! Matrices, through the command, and neighbours.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use fastrand::Rng;
use upstar::{Dyadic, Game, Measure, Subject};
use upstar_study::{Effort, Wanted};

use crate::{distances, median, peak_memory_of, timed};

const LIST_SIZE: usize = 100_000;
const MOST_VERTICES: usize = 30;
const NEIGHBOURS: usize = 5;
/// Measuring them all is timed on one game in this many.
const SAMPLE: usize = 20;

pub fn command() -> Command {
    Command::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../target/release/upstar"
    ))
}

/// The seconds and the peak memory of `upstar matrix`.
fn run_matrix(arguments: &[&str], list: &str) -> (f64, String) {
    let folder = std::env::temp_dir().join(format!("upstar-bench-{}", std::process::id()));
    std::fs::create_dir_all(&folder).expect("no folder");
    let (peak, seconds) = timed(|| {
        let mut matrix = command();
        let mut child = matrix
            .current_dir(&folder)
            .arg("matrix")
            .args(arguments)
            .stdin(Stdio::piped())
            .spawn()
            .expect("start this with bench/run");
        child
            .stdin
            .take()
            .expect("it is piped")
            .write_all(list.as_bytes())
            .expect("no reader");
        let mut peak = None;
        while child
            .try_wait()
            .expect("no child")
            .inspect(|status| assert!(status.success()))
            .is_none()
        {
            peak = peak_memory_of(&child.id().to_string()).or(peak);
            std::thread::sleep(Duration::from_millis(10));
        }
        child.wait().expect("no child");
        peak
    });
    std::fs::remove_dir_all(folder).expect("no folder");
    (seconds, peak.unwrap_or_default())
}

pub fn matrix() {
    let theirs = distances::baseline_on_day3() * (1474.0 * 1473.0 / 2.0);
    let [one, two] = ["1", "2"].map(|threads| {
        median(
            (0..3)
                .map(|_| run_matrix(&["--born-by", "3", "--threads", threads, "-o", "m.csv"], "").0)
                .collect(),
        )
    });
    println!(
        "| One thread | Integer program, scaled | Ratio | Two threads | Gain |\n|---|---|---|---|---|"
    );
    println!(
        "| {one:.2} s | {theirs:.0} s | {:.0} | {two:.2} s | {:.2} |",
        theirs / one,
        one / two
    );
    println!("\n| Games | Time | Peak memory |\n|---|---|---|");
    for size in [2500, 5000, 10_000] {
        let list: String = random_list(size, 8)
            .iter()
            .map(|game| format!("{game}\n"))
            .collect();
        let (seconds, peak) = run_matrix(&["-", "-o", "m.npy"], &list);
        println!("| {size} | {seconds:.0} s | {peak} |");
    }
}

fn random_game(rng: &mut Rng, height: u32) -> Game {
    if height == 0 || rng.u8(..6) == 0 {
        return Game::from(Dyadic::new(rng.i64(-4..=4), rng.usize(..2)))
            + Game::nimber(rng.u64(..5) / 2);
    }
    let mut side = || {
        (0..rng.usize(1..=2))
            .map(|_| random_game(rng, height - 1))
            .collect::<Vec<_>>()
    };
    Game::new(side(), side())
}

/// Distinct games of at most `vertices` followers.
pub fn random_list(size: usize, vertices: usize) -> Vec<Game> {
    let (mut rng, mut seen) = (Rng::with_seed(2), std::collections::HashSet::new());
    let games = [2, 3, 4, 5]
        .into_iter()
        .cycle()
        .map(|height| random_game(&mut rng, height.min(vertices as u32 / 2)));
    games
        .filter(|game| game.followers().len() <= vertices && seen.insert(*game))
        .take(size)
        .collect()
}

pub fn nearest() {
    let games = random_list(LIST_SIZE + 3000, MOST_VERTICES);
    let (games, targets) = games.split_at(LIST_SIZE);
    let among: Vec<Subject> = games.iter().map(|&game| game.into()).collect();
    let graphs = timed(|| {
        among
            .iter()
            .for_each(|game| Measure::Wd.prepare(game).expect("it is short"))
    })
    .1;
    let mean = games
        .iter()
        .map(|game| game.followers().len())
        .sum::<usize>() as f64
        / LIST_SIZE as f64;
    println!(
        "The games have {mean:.1} vertices on average. Both times include {graphs:.2} s for their graphs.\n"
    );
    println!(
        "| Target's vertices | Fifth nearest | `nearest` | Measuring all | Ratio |\n|---|---|---|---|---|"
    );
    let effort = Effort::new(Duration::from_secs(10));
    let wanted = Wanted::new(Some(NEIGHBOURS), None);
    for vertices in [10, 15, 20, 25, 30] {
        let target = targets
            .iter()
            .find(|game| game.followers().len() == vertices)
            .expect("no such target");
        let target = Subject::from(*target);
        let (found, ours) = timed(|| {
            upstar_study::nearest(&target, &among, &wanted, Measure::Wd, &effort, || {})
                .expect("no neighbours")
        });
        let exact = |game| {
            upstar_study::distance(&target, game, Measure::Wd, false, &effort)
                .expect("no distance")
                .bounds
                .upper
        };
        let (sample, theirs) = timed(|| {
            among
                .iter()
                .zip(0..)
                .step_by(SAMPLE)
                .map(|(game, place)| (exact(game), place))
                .collect::<Vec<_>>()
        });
        let last = &found.neighbours[NEIGHBOURS - 1];
        let is_listed = |place: usize| found.neighbours.iter().any(|found| found.place == place);
        assert!(sample.iter().all(|(distance, place)| is_listed(*place)
            || (distance, *place) > (&last.distance.upper, last.place)));
        let (fifth, ours, theirs) = (
            &last.distance,
            ours + graphs,
            theirs * SAMPLE as f64 + graphs,
        );
        println!(
            "| {vertices} | {fifth} | {ours:.2} s | {theirs:.1} s | {:.0} |",
            theirs / ours
        );
    }
}
