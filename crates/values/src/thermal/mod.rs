//! Temperature (Siegel, *Combinatorial Game Theory*, section II.5).
//!
//! Tax each move by t. The walls of a thermograph are the two stops as t rises from -1. They meet at the
//! game's temperature, in a mast at its mean.

mod advice;
mod heating;
mod wall;

use std::rc::Rc;

pub use advice::{Advice, BestMove};
use rustc_hash::FxHashMap;
pub use wall::Wall;

use crate::Player::{self, Left, Right};
use crate::short::{Cache, GameSlot, Nus};
use crate::{Dyadic, Game, budget};

/// More ups, or a larger nimber, change no wall.
const TELLING_SIZE: u64 = 4;

/// The walls of a game, with where they meet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Thermograph {
    temperature: Dyadic,
    mean: Dyadic,
    walls: [Wall; 2],
}

impl Thermograph {
    /// The least tax at which neither player wants to move: -1 for an integer.
    pub fn temperature(&self) -> &Dyadic {
        &self.temperature
    }

    /// The value of the mast.
    pub fn mean(&self) -> &Dyadic {
        &self.mean
    }

    /// The stop when `player` starts.
    pub fn wall(&self, player: Player) -> &Wall {
        &self.walls[player]
    }

    /// From the mean, and for each wall its corners above t = -1 and its slopes, both from the top down.
    #[doc(hidden)]
    pub fn from_slopes(mean: &Dyadic, walls: [(&[Dyadic], &[Dyadic]); 2]) -> Option<Thermograph> {
        let foot = Dyadic::from(-1);
        let temperature = walls
            .iter()
            .filter_map(|wall| wall.0.first())
            .max()
            .unwrap_or(&foot)
            .clone();
        let [left, right] = Player::each(|player| {
            let (levels, slopes) = walls[player];
            let levels: Vec<&Dyadic> = levels.iter().chain([&foot]).collect();
            let leans = |slope: &Dyadic| slope.is_zero() || *slope == (-player.sign()).into();
            let is_wall = slopes.len() == levels.len()
                && slopes[0].is_zero()
                && slopes.iter().all(leans)
                && levels.is_sorted_by(|a, b| a > b);
            let mut points = vec![(levels[0].clone(), mean.clone())];
            for (two, slope) in levels.windows(2).zip(slopes.iter().skip(1)) {
                points.push((
                    two[1].clone(),
                    &points[points.len() - 1].1 + &(&(two[1] - two[0]) * slope),
                ));
            }
            is_wall.then(|| Wall::through(points.into_iter().rev()))
        });
        Some(Thermograph {
            temperature,
            mean: mean.clone(),
            walls: [left?, right?],
        })
    }

    fn mast(foot: &Dyadic, mean: &Dyadic, temperature: Dyadic) -> Thermograph {
        let wall = Wall::through([(foot.clone(), mean.clone())]);
        Thermograph {
            temperature,
            mean: mean.clone(),
            walls: [wall.clone(), wall],
        }
    }

    /// Taxes the best that each player can move to, up to where the two meet.
    fn of_replies(best: [Wall; 2]) -> Thermograph {
        let taxed = |player: Player, t: &Dyadic| &best[player].at(t) - &(t * &player.sign().into());
        let gap = |t: &Dyadic| &taxed(Left, t) - &taxed(Right, t);
        let levels = best[Left].levels(&best[Right]);
        let open = levels.partition_point(|t| gap(t) > Dyadic::ZERO);
        let temperature = levels[..open].last().map_or(levels[0].clone(), |&below| {
            let closes_fast = levels
                .get(open)
                .is_none_or(|&above| &gap(below) - &gap(above) > above - below);
            below + &gap(below).halved(closes_fast.into())
        });
        let walls = Player::each(|player| {
            let levels = levels[..open].iter().copied().chain([&temperature]);
            Wall::through(levels.map(|t| (t.clone(), taxed(player, t))))
        });
        Thermograph {
            mean: taxed(Left, &temperature),
            temperature,
            walls,
        }
    }
}

/// Finds thermographs, and remembers them for the followers that games share.
pub struct Thermometer {
    foot: Dyadic,
    known: FxHashMap<Game, Rc<Thermograph>>,
}

/// Its walls start at t = 0, which is enough for every mean and temperature.
impl Default for Thermometer {
    fn default() -> Thermometer {
        Thermometer {
            foot: Dyadic::ZERO,
            known: FxHashMap::default(),
        }
    }
}

impl Thermometer {
    /// The thermograph of `game`.
    pub fn read(&mut self, game: Game) -> Rc<Thermograph> {
        if let Some(known) = self.known.get(&game) {
            return known.clone();
        }
        let thermograph = Rc::new(budget::deeper(|| match game.nus() {
            Some(nus) if self.foot.is_zero() || nus.is_number() && nus.number.is_integer() => {
                let temperature = if nus.is_number() {
                    Dyadic::new(-1, nus.number.exponent())
                } else {
                    Dyadic::ZERO
                };
                Thermograph::mast(&self.foot, &nus.number, temperature)
            }
            Some(nus) => {
                let ups = i128::from(nus.ups).clamp(-i128::from(TELLING_SIZE), TELLING_SIZE.into());
                self.by_options(
                    Nus::new(nus.number.clone(), ups, nus.nimber.min(TELLING_SIZE)).into(),
                )
            }
            None => self.by_options(game),
        }));
        self.known.insert(game, thermograph.clone());
        thermograph
    }

    fn by_options(&mut self, game: Game) -> Thermograph {
        Thermograph::of_replies(Player::each(|player| {
            let replies = game
                .options(player)
                .iter()
                .map(|&option| self.read(option).walls[player.opponent()].clone());
            replies
                .reduce(|best, wall| best.best(&wall, player))
                .expect("only integers lack an option")
        }))
    }

    fn cool(&mut self, game: Game, tax: Game, known: &mut FxHashMap<Game, Game>) -> Game {
        let (thermograph, t) = (self.read(game), tax.stop(Left));
        if *t > thermograph.temperature || game.as_integer().is_some() {
            return thermograph.mean.clone().into();
        }
        game.mapped(known, |known, player, option| {
            self.cool(option, tax, known) - tax.for_player(player)
        })
    }
}

impl Game {
    /// Both walls, from t = -1.
    pub fn thermograph(self) -> Thermograph {
        (*Thermometer {
            foot: (-1).into(),
            ..Thermometer::default()
        }
        .read(self))
        .clone()
    }

    /// How urgent it is to move: -1 for an integer, -1/2^n for another number, and otherwise 0 or more.
    pub fn temperature(self) -> Dyadic {
        static TEMPERATURES: Cache<GameSlot> = Cache::new();
        TEMPERATURES
            .memo(self, self, || {
                Thermometer::default().read(self).temperature.clone().into()
            })
            .stop(Left)
            .clone()
    }

    /// The number that a copy of this game is worth, in a sum of many.
    pub fn mean(self) -> Dyadic {
        Thermometer::default().read(self).mean.clone()
    }

    /// This game with each move taxed by `t`. `None` if `t` is below -1.
    pub fn cool(self, t: &Dyadic) -> Option<Game> {
        let cooled =
            || Thermometer::default().cool(self, t.clone().into(), &mut FxHashMap::default());
        (*t >= (-1).into()).then(|| if t.is_zero() { self } else { cooled() })
    }

    /// This game cooled by its temperature. A number stays as it is.
    #[must_use]
    pub fn freeze(self) -> Game {
        self.cool(&self.temperature().max(Dyadic::ZERO))
            .unwrap_or(self)
    }
}

/// As CGSuite prints it: for each wall the mean, the corners above t = -1, and the slopes, from the top down.
impl std::fmt::Display for Thermograph {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [left, right] = self.walls.each_ref().map(|wall| {
            let levels: Vec<String> = wall.corners()[1..]
                .iter()
                .rev()
                .map(|corner| corner.0.to_string())
                .collect();
            let slopes: String = wall
                .corners()
                .windows(2)
                .rev()
                .map(|two| format!(",{}", two[1].1.cmp(&two[0].1) as i8))
                .collect();
            format!("{},[{}],[0{slopes}]", self.mean, levels.join(","))
        });
        write!(f, "Thermograph({left},{right})")
    }
}
