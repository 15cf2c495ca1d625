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
        for (place, &row) in rows.iter().enumerate() {
            let Some(rest) = row.checked_sub(plank) else {
                continue;
            };
            for before in 0..=rest {
                let mut option = rows.clone();
                option[place] = before;
                option.insert(place + 1, rest - before);
                visit(option);
            }
        }
    }

    /// The rows are played apart. A ruleset need not say so, but it makes the work polynomial.
    fn split(&self, rows: Vec<u32>, visit: &mut impl FnMut(Vec<u32>)) {
        for row in rows {
            visit(vec![row]);
        }
    }
}

fn main() {
    let solver = Solver::new(Planks);
    for length in 1..=12 {
        let position = vec![length];
        let value = solver.value(&position).as_short().expect("play ends");
        println!(
            "{length}: {value}; Left wins by moving to {:?}",
            solver.winning_moves(&position, Player::Left)
        );
    }
}
