//! How the sides and the order of loopy games scale. No peer runs beside them.

use upstar::{Game, Loopy, Player};
use upstar_values::Form;

use crate::{in_new_process, peak_memory, timed};

/// Each vertex has one move for each player. In a `ladder` they are passes or lead a few vertices on, so the
/// graph is a plum tree. In a `tangle` Left's leads to the next vertex, and Right's anywhere or to 0.
fn graph(family: &str, size: usize, seed: u64) -> Loopy {
    let mut rng = fastrand::Rng::with_seed(seed);
    let head = |vertex: usize, player| {
        vec![match (family, player) {
            (_, Player::Left) => vertex + 1,
            ("ladder", _) => (vertex + rng.usize(..4)).min(size),
            _ => [size, rng.usize(..size), rng.usize(..size)][rng.usize(..3)],
        }]
    };
    Form::build(0, |vertex| (vertex == size).then_some(Game::ZERO), head).into()
}

pub fn scaling() {
    println!(
        "| Graphs | Vertices | Comparing two | Both sides of one | Peak memory |\n|---|---|---|---|---|"
    );
    for family in ["ladder", "tangle"] {
        for size in ["100", "1000", "10000"] {
            println!(
                "| {family} | {size} | {} |",
                in_new_process(&["loopy", family, size])
            );
        }
    }
}

pub fn job(family: &str, size: usize) {
    let (g, h) = (graph(family, size, 1), graph(family, size, 2));
    let limited = |work: &dyn Fn()| {
        let (result, seconds) = timed(|| {
            upstar::Budget::default()
                .with_time(std::time::Duration::from_secs(60))
                .run(work)
        });
        result.map_or("over 60 s".to_owned(), |()| format!("{seconds:.3} s"))
    };
    let comparing = limited(&|| _ = std::hint::black_box(g.partial_cmp(&h)));
    let sides = limited(&|| _ = std::hint::black_box(g.reduced()));
    println!("{comparing} | {sides} | {}", peak_memory());
}
