//! The resolution distance rd of Burke, Fisher and Tennenhouse, *Mind the Gap*.
//!
//! rd(G, H) = (1/2)^d, where d is the first day on which the paper's G^d and H^d differ. G^d
//! compares with every game born by day d just as G does. So d is the least birthday of a game X
//! that compares differently with G and with H. Such an X is built from the demands on it, without
//! listing the games of any day.

use std::cmp::min_by_key;

use rustc_hash::FxHashMap;
use upstar_values::{Budget, Game, Player, budget};

/// What is proved about the first day that tells two different games apart.
#[derive(Clone, Copy, Debug)]
pub struct Resolution {
    /// No game born before this day does.
    pub earliest: usize,
    /// This game does. It is born on `latest`, and is the simplest if the two days are equal.
    pub witness: Game,
    /// The birthday of `witness`, or `usize::MAX` if that is too large to hold.
    pub latest: usize,
}

impl Resolution {
    /// Tries one day after another until `budget` runs out. Gives `None` for equal games.
    pub fn between(g: Game, h: Game, budget: &Budget) -> Option<Resolution> {
        // Either game is a witness, since it equals itself and not the other.
        let by_itself = |witness: Game| Resolution {
            earliest: 0,
            witness,
            latest: usize::try_from(witness.birthday()).unwrap_or(usize::MAX),
        };
        let mut resolution = min_by_key(by_itself(g), by_itself(h), |bounds| bounds.latest);
        if g == h {
            return None;
        }
        let mut search = Search::default();
        while resolution.earliest < resolution.latest {
            let day = resolution.earliest;
            match budget.run(|| search.separate(day, g, h)) {
                Ok(Some(witness)) => {
                    resolution.witness = witness;
                    resolution.latest = day;
                }
                Ok(None) => resolution.earliest += 1,
                Err(_) => break,
            }
        }
        Some(resolution)
    }
}

/// The inequalities that a game X must satisfy.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Demands {
    /// For each player, X must be at least as good as each of these games for that player.
    at_least: [Vec<Game>; 2],
    /// For each player, X must not be at least as good as any of these.
    not_at_least: [Vec<Game>; 2],
}

impl Demands {
    /// The demands that are all in the terms of one player.
    fn of(player: Player, at_least: Vec<Game>, not_at_least: Vec<Game>) -> Demands {
        Demands {
            at_least: player.orient(at_least, Vec::new()),
            not_at_least: player.orient(not_at_least, Vec::new()),
        }
    }

    /// Demands also that X is at least as good as `game`, and drops the demands that this implies.
    fn and_at_least(&self, player: Player, game: Game) -> Demands {
        let mut demands = self.clone();
        let floors = &mut demands.at_least[player];
        floors.retain(|&other| !other.no_better_for(player, game));
        floors.push(game);
        floors.sort_unstable_by(|a, b| a.print_order(*b));
        demands
    }

    /// Whether it follows by transitivity that X is at least as good as `game` for `player`.
    fn imply_at_least(&self, player: Player, game: Game) -> bool {
        let mut floors = self.at_least[player].iter();
        floors.any(|&floor| game.no_better_for(player, floor))
    }

    /// Whether the order alone rules X out, whatever its birthday.
    fn is_contradictory(&self) -> bool {
        for player in Player::BOTH {
            for &floor in &self.at_least[player] {
                for &forbidden in &self.not_at_least[player] {
                    if forbidden.no_better_for(player, floor) {
                        return true;
                    }
                }
                for &ceiling in &self.at_least[player.opponent()] {
                    if !floor.no_better_for(player, ceiling) {
                        return true;
                    }
                }
            }
        }
        false
    }
}

/// A memoised search for games that meet demands.
#[derive(Default)]
struct Search {
    known: FxHashMap<Demands, Known>,
}

/// What is known of one set of demands.
#[derive(Clone, Copy, Default)]
struct Known {
    /// No game born before this day meets them.
    earliest: usize,
    solution: Option<Solution>,
}

/// A game that meets some demands.
#[derive(Clone, Copy)]
struct Solution {
    game: Game,
    born_by: usize,
}

impl Search {
    /// A game born by `day` that compares differently with `g` and with `h`.
    fn separate(&mut self, day: usize, g: Game, h: Game) -> Option<Game> {
        for [one, other] in [[g, h], [h, g]] {
            for player in Player::BOTH {
                let demands = Demands::of(player, vec![one], vec![other]);
                if let Some(witness) = self.find(day, demands) {
                    return Some(witness);
                }
            }
        }
        None
    }

    /// A game born by `day` that meets the demands.
    fn find(&mut self, day: usize, demands: Demands) -> Option<Game> {
        let known = self.known.get(&demands).copied().unwrap_or_default();
        if let Some(solution) = known.solution
            && solution.born_by <= day
        {
            return Some(solution.game);
        }
        if day < known.earliest || demands.is_contradictory() {
            return None;
        }
        let found = budget::deeper(|| self.build(day, &demands));
        budget::reserve_entry(&self.known);
        let known = self.known.entry(demands).or_default();
        match found {
            Some(game) => known.solution = Some(Solution { game, born_by: day }),
            None => known.earliest = day + 1,
        }
        found
    }

    /// Chooses the options of X. In Left's terms, X ≥ B needs X ≰ each B^L, and no X^R ≤ B.
    /// And X ≰ C needs some X^L ≥ C, or X ≥ some C^R. An option of X's own meets one such need at
    /// no cost to the others, so it is tried first.
    fn build(&mut self, day: usize, demands: &Demands) -> Option<Game> {
        let mut options = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            let opponent = player.opponent();
            let floors = demands.at_least[player].iter();
            let options_of_floors = floors.flat_map(|floor| floor.options(player));
            // Each rival is a game C for which X ≰ C is needed.
            for &rival in demands.not_at_least[opponent]
                .iter()
                .chain(options_of_floors)
            {
                let replies = rival.options(opponent);
                if replies
                    .iter()
                    .any(|&reply| demands.imply_at_least(player, reply))
                {
                    continue;
                }
                let on_option =
                    Demands::of(player, vec![rival], demands.at_least[opponent].clone());
                if day > 0
                    && let Some(option) = self.find(day - 1, on_option)
                {
                    options[player].push(option);
                } else {
                    let by_reply = |&reply| self.find(day, demands.and_at_least(player, reply));
                    return replies.iter().find_map(by_reply);
                }
            }
        }
        let [left, right] = options;
        Some(Game::new(left, right))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::samples::{born_by_day_two, random_pairs};

    #[test]
    fn the_witness_separates_and_no_older_game_does() {
        let old_games = born_by_day_two();
        for graphs in random_pairs(100, 12) {
            let [g, h] = graphs.map(|graph| graph.game(0));
            let separates = |x: Game| x.partial_cmp(&g) != x.partial_cmp(&h);
            let birthday = |x: Game| usize::try_from(x.birthday()).unwrap();
            let Some(resolution) = Resolution::between(g, h, &Budget::default()) else {
                assert_eq!(g, h);
                continue;
            };
            assert!(separates(resolution.witness));
            assert_eq!(birthday(resolution.witness), resolution.earliest);
            for &x in &old_games {
                assert!(birthday(x) >= resolution.earliest || !separates(x));
            }
        }
    }
}
