//! A ruleset of one's own: `cargo run --example own_ruleset`.
//!
//! On a row of free cells Left covers two neighbours and Right covers three.

use upstar::{Player, Ruleset, Solver};

struct Planks;

impl Ruleset for Planks {
    /// The lengths of the free rows.
    type Position = Vec<u32>;

    fn options(&self, rows: &Vec<u32>, player: Player, visit: &mut impl FnMut(Vec<u32>)) {
        let plank = if player == Player::Left { 2 } else { 3 };
        for (place, &row) in rows.iter().enumerate().filter(|(_, row)| **row >= plank) {
            for before in 0..=row - plank {
                visit(
                    [
                        &rows[..place],
                        &[before, row - plank - before],
                        &rows[place + 1..],
                    ]
                    .concat(),
                );
            }
        }
    }

    /// Optional, but it makes the work polynomial.
    fn split(&self, rows: Vec<u32>, visit: &mut impl FnMut(Vec<u32>)) {
        rows.into_iter().for_each(|row| visit(vec![row]));
    }
}

fn main() {
    let solver = Solver::new(Planks);
    for length in 1..=12 {
        let (position, value) = (
            vec![length],
            solver.value(&vec![length]).as_short().expect("play ends"),
        );
        println!(
            "{length}: {value}; Left wins by moving to {:?}",
            solver.winning_moves(&position, Player::Left)
        );
    }
}
