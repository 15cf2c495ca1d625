//! The resolution distance rd = (1/2)^d, where d is the first day on which G^d and H^d differ.
//!
//! G^d compares with every game born by day d just as G does. So d is the least birthday of a game X that
//! compares differently with G and with H. Such an X is built from the demands on it, without listing any day.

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
    /// Tries one day after another until `budget` runs out. `None` for equal games.
    pub fn between(g: Game, h: Game, budget: &Budget) -> Option<Resolution> {
        // Each game equals itself and not the other.
        let born = |witness: Game| Resolution {
            earliest: 0,
            witness,
            latest: usize::try_from(witness.birthday()).unwrap_or(usize::MAX),
        };
        let mut resolution = [g, h]
            .map(born)
            .into_iter()
            .min_by_key(|resolution| resolution.latest)
            .filter(|_| g != h)?;
        let mut search = Search::default();
        while resolution.earliest < resolution.latest {
            let day = resolution.earliest;
            let mut ways = [(g, h), (h, g)]
                .into_iter()
                .flat_map(|pair| Player::BOTH.map(|player| (player, pair)));
            let separate = || {
                ways.find_map(|(player, (one, other))| {
                    search.find(day, Demands::of(player, vec![one], vec![other]))
                })
            };
            match budget.run(separate) {
                Ok(Some(witness)) => (resolution.witness, resolution.latest) = (witness, day),
                Ok(None) => resolution.earliest += 1,
                Err(_) => break,
            }
        }
        Some(resolution)
    }
}

/// For each player, games that X must be at least as good as for that player, and games that it must not be.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Demands {
    matches: [Vec<Game>; 2],
    fails: [Vec<Game>; 2],
}

impl Demands {
    fn of(player: Player, matches: Vec<Game>, fails: Vec<Game>) -> Demands {
        Demands {
            matches: player.orient(matches, Vec::new()),
            fails: player.orient(fails, Vec::new()),
        }
    }

    /// Adds a game to match, and drops the demands that it implies.
    fn with_match(&self, player: Player, game: Game) -> Demands {
        let mut demands = self.clone();
        demands.matches[player].retain(|&other| !other.no_better_for(player, game));
        demands.matches[player].push(game);
        demands.matches[player].sort_unstable_by(|a, b| a.print_order(*b));
        demands
    }

    /// Whether the order alone rules X out, whatever its birthday.
    fn is_contradictory(&self) -> bool {
        Player::BOTH.into_iter().any(|player| {
            self.matches[player].iter().any(|&floor| {
                self.fails[player]
                    .iter()
                    .any(|&failed| failed.no_better_for(player, floor))
                    || self.matches[player.opponent()]
                        .iter()
                        .any(|&ceiling| !floor.no_better_for(player, ceiling))
            })
        })
    }
}

#[derive(Default)]
struct Search {
    known: FxHashMap<Demands, Known>,
}

/// What is known of one set of demands.
#[derive(Clone, Copy, Default)]
struct Known {
    /// No game born before this day meets them.
    earliest: usize,
    /// A game that does, and a day by which it is born.
    found: Option<(Game, usize)>,
}

impl Search {
    /// A game born by `day` that meets the demands.
    fn find(&mut self, day: usize, demands: Demands) -> Option<Game> {
        let known = self.known.get(&demands).copied().unwrap_or_default();
        if let Some((game, _)) = known.found.filter(|&(_, born)| born <= day) {
            return Some(game);
        }
        if day < known.earliest || demands.is_contradictory() {
            return None;
        }
        let game = budget::deeper(|| self.build(day, &demands));
        budget::reserve_entry(&self.known);
        let known = self.known.entry(demands).or_default();
        match game {
            Some(game) => known.found = Some((game, day)),
            None => known.earliest = day + 1,
        }
        game
    }

    /// In Left's terms: X ≥ B needs X ≰ B^L and no X^R ≤ B. And X ≰ C needs some X^L ≥ C, or X ≥ some C^R.
    /// An option of X's own meets one such need at no cost to the others, so it is tried first.
    fn build(&mut self, day: usize, demands: &Demands) -> Option<Game> {
        let mut sides = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            let opponent = player.opponent();
            let options_of_matches = demands.matches[player]
                .iter()
                .flat_map(|game| game.options(player));
            for &rival in demands.fails[opponent].iter().chain(options_of_matches) {
                let replies = rival.options(opponent);
                let is_met = |&reply: &Game| {
                    demands.matches[player]
                        .iter()
                        .any(|&floor| reply.no_better_for(player, floor))
                };
                if replies.iter().any(is_met) {
                    continue;
                }
                let for_option =
                    Demands::of(player, vec![rival], demands.matches[opponent].clone());
                match day
                    .checked_sub(1)
                    .and_then(|day| self.find(day, for_option))
                {
                    Some(option) => sides[player].push(option),
                    None => {
                        return replies
                            .iter()
                            .find_map(|&reply| self.find(day, demands.with_match(player, reply)));
                    }
                }
            }
        }
        let [left, right] = sides;
        Some(Game::new(left, right))
    }
}
