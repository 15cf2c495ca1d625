//! Comparing loopy games, by solving the difference game.
//!
//! G⁺ ≥ H⁺ exactly when Left, going second in G - H, can keep moving, and can stop endless play from
//! settling in H alone. For G⁻ ≥ H⁻ it must not settle in G alone. That is a Büchi game.

use super::form::{Form, Options, predecessors};
use crate::Player::{self, Left, Right};
use crate::budget;
use crate::limits::{self, Limit};

/// For each vertex of G and each of H, whether the first is at least the second.
pub(super) struct Order {
    columns: usize,
    /// For each pair and player to move, whether Left loses.
    lost: Vec<bool>,
}

impl Order {
    /// The order when endless play in each game is a win for `favoured`, or with `None`, whether Left survives.
    pub fn new(g: &Form, h: &Form, favoured: Option<Player>) -> Order {
        if g.vertex_count().saturating_mul(h.vertex_count()) > limits::LOOPY_PAIRS {
            budget::halt(Limit::LoopyPairs);
        }
        let options = [g.all_options(), h.all_options()];
        let mut game = Difference {
            options,
            tails: options.map(predecessors),
            lost: Vec::new(),
            escapes: Vec::new(),
        };
        let turns = 2 * g.vertex_count() * h.vertex_count();
        budget::reserve(8 * turns);
        game.lost = vec![false; turns];
        game.escapes = (0..turns / 2)
            .map(|pair| game.move_count(2 * pair))
            .collect();
        let stuck: Vec<usize> = (0..turns / 2)
            .filter(|&pair| game.escapes[pair] == 0)
            .map(|pair| 2 * pair)
            .collect();
        game.lose(stuck);
        // Play must keep returning to G for the onsides, and to H for the offsides. A stopper cannot hold it.
        if let Some(needed) = favoured
            .map(|player| player as usize)
            .filter(|&needed| ![g, h][1 - needed].is_stopper())
        {
            while game.lose(game.turns_that_never_reach(needed)) {}
        }
        Order {
            columns: h.vertex_count(),
            lost: game.lost,
        }
    }

    /// Whether Left loses `g - h` when she starts.
    pub fn loses_going_first(&self, g: u32, h: u32) -> bool {
        self.lost[2 * (g as usize * self.columns + h as usize) + Left as usize]
    }

    pub fn at_least(&self, g: u32, h: u32) -> bool {
        !self.lost[2 * (g as usize * self.columns + h as usize) + Right as usize]
    }
}

/// Whether G ≥ H when endless play in each is a win for `favoured`.
pub(super) fn at_least(g: &Form, h: &Form, favoured: Player) -> bool {
    g == h || Order::new(g, h, Some(favoured)).at_least(0, 0)
}

/// Whether G⁺ ≥ H⁻.
pub(super) fn survives_against(g: &Form, h: &Form) -> bool {
    Order::new(g, h, None).at_least(0, 0)
}

/// G - H. A *turn* is twice a pair of vertices, plus the player to move.
struct Difference<'a> {
    options: [&'a [Options]; 2],
    tails: [Vec<Options>; 2],
    lost: Vec<bool>,
    /// For each pair, Left's moves that are not known to lose.
    escapes: Vec<u32>,
}

impl Difference<'_> {
    fn parts(&self, turn: usize) -> (usize, usize, Player) {
        let columns = self.options[1].len();
        (
            turn / 2 / columns,
            turn / 2 % columns,
            Player::BOTH[turn % 2],
        )
    }

    fn move_count(&self, turn: usize) -> u32 {
        let (g, h, player) = self.parts(turn);
        (self.options[0][g][player].len() + self.options[1][h][player.opponent()].len()) as u32
    }

    /// The turns one step along `lists` in each component, when `mover` makes the move.
    fn neighbours<'b>(
        &self,
        lists: [&'b [Options]; 2],
        turn: usize,
        mover: Player,
    ) -> [impl Iterator<Item = usize> + use<'b>; 2] {
        let (g, h, player) = self.parts(turn);
        let (columns, other) = (self.options[1].len(), player.opponent() as usize);
        [
            (&lists[0][g][mover], columns, h),
            (&lists[1][h][mover.opponent()], 1, g * columns),
        ]
        .map(|(list, stride, rest)| {
            list.iter()
                .map(move |&vertex| 2 * (vertex as usize * stride + rest) + other)
        })
    }

    /// Marks `turns` as lost, and all from which Right can force one. Gives whether there were any.
    fn lose(&mut self, mut turns: Vec<usize>) -> bool {
        turns.iter().for_each(|&turn| self.lost[turn] = true);
        let any = !turns.is_empty();
        while let Some(turn) = turns.pop() {
            budget::tick();
            let earlier_turns = self.neighbours(
                [&self.tails[0], &self.tails[1]],
                turn,
                Player::BOTH[1 - turn % 2],
            );
            for earlier in earlier_turns.into_iter().flatten() {
                if self.lost[earlier] {
                    continue;
                }
                let is_lefts = earlier % 2 == Left as usize;
                self.escapes[earlier / 2] -= u32::from(is_lefts);
                if !is_lefts || self.escapes[earlier / 2] == 0 {
                    self.lost[earlier] = true;
                    turns.push(earlier);
                }
            }
        }
        any
    }

    /// The turns not yet lost from which Left can force neither a win nor another move in component `needed`.
    fn turns_that_never_reach(&self, needed: usize) -> Vec<usize> {
        let mut marked = self.lost.clone();
        // Right's moves in the other component, which Left has yet to answer.
        let mut threats = vec![0u32; self.escapes.len()];
        let mut reached = Vec::new();
        for turn in (0..marked.len()).filter(|&turn| !self.lost[turn]) {
            budget::tick();
            let player = Player::BOTH[turn % 2];
            let mut moves = self.neighbours(self.options, turn, player);
            let is_reached = match player {
                Left => moves[needed].any(|next| !self.lost[next]),
                Right => {
                    threats[turn / 2] = (&mut moves[1 - needed]).count() as u32;
                    threats[turn / 2] == 0
                }
            };
            marked[turn] = is_reached;
            reached.extend(is_reached.then_some(turn));
        }
        while let Some(turn) = reached.pop() {
            budget::tick();
            let mut earlier_turns = self.neighbours(
                [&self.tails[0], &self.tails[1]],
                turn,
                Player::BOTH[1 - turn % 2],
            );
            for earlier in &mut earlier_turns[1 - needed] {
                if marked[earlier] {
                    continue;
                }
                threats[earlier / 2] -= (earlier % 2) as u32;
                if earlier % 2 == Left as usize || threats[earlier / 2] == 0 {
                    marked[earlier] = true;
                    reached.push(earlier);
                }
            }
        }
        (0..marked.len()).filter(|&turn| !marked[turn]).collect()
    }
}
