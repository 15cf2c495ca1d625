//! Asking the rules for moves and values, each once, and within the time that a tree may take.

use std::rc::Rc;
use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_rules::ScoringMove;
use upstar_values::{Budget, Halt, Outcome, Player, budget};

use super::cycles::Cycles;
use super::domination::{ValuedMove, dominated};
use super::{TreeRules, Valuation};

/// Listing and comparing moves gets this long at least, whatever the time for values.
const LEAST_TIME_FOR_MOVES: Duration = Duration::from_secs(2);
/// A player's moves are not compared if there are more of them than this.
const MOST_COMPARED: usize = 1000;

/// The time that is left for one kind of work.
struct Clock(Duration);

impl Clock {
    /// Runs `work` for at most one of `shares` equal parts of the time that is left.
    fn run<T>(&mut self, shares: u32, work: impl FnOnce() -> T) -> Result<T, Halt> {
        if self.0.is_zero() {
            return Err(Halt::Time);
        }
        let start = Instant::now();
        let result = Budget::default().with_time(self.0 / shares).run(work);
        self.0 = self.0.saturating_sub(start.elapsed());
        if result.is_err() {
            // If it was the budget of the whole question that ran out, the question ends here.
            budget::check();
        }
        result
    }
}

/// The moves of one player from one position, or of both if they have the same.
pub(super) struct Side<P> {
    pub mover: Option<Player>,
    pub moves: Vec<ScoringMove<P>>,
}

/// Left's side and Right's, or the one side of both. A side without moves is left out.
pub(super) type Sides<P> = Rc<[Side<P>]>;

/// The sides of a position, or the limit that kept them from being listed.
pub(super) type Listed<P> = Result<Sides<P>, Halt>;

/// How the moves of one side compare.
#[derive(Clone)]
pub(super) struct Comparison {
    pub is_dominated: Vec<bool>,
    /// Whether each move was compared with every other.
    pub is_complete: bool,
}

/// The rules, with what they have said so far.
pub(super) struct Survey<R: TreeRules> {
    rules: R,
    /// Whether moves that both players have are listed once.
    pub is_impartial: bool,
    sides: FxHashMap<R::Position, Listed<R::Position>>,
    outcomes: FxHashMap<R::Position, Option<Outcome>>,
    valuations: FxHashMap<R::Position, Valuation>,
    comparisons: FxHashMap<(R::Position, Option<Player>), Comparison>,
    cycles: Cycles<R>,
    for_cycles: Clock,
    for_values: Clock,
    for_moves: Clock,
    for_outcomes: Clock,
}

impl<R: TreeRules> Survey<R> {
    pub fn new(rules: R, time: Duration) -> Survey<R> {
        Survey {
            is_impartial: rules.may_be_impartial(),
            rules,
            sides: FxHashMap::default(),
            outcomes: FxHashMap::default(),
            valuations: FxHashMap::default(),
            comparisons: FxHashMap::default(),
            cycles: Cycles::new(),
            for_cycles: Clock(LEAST_TIME_FOR_MOVES.max(time / 2)),
            for_values: Clock(time),
            for_moves: Clock(LEAST_TIME_FOR_MOVES.max(time / 2)),
            for_outcomes: Clock(time / 2),
        }
    }

    /// The moves from a position, unless they cannot be listed within the limits.
    pub fn sides(&mut self, from: &R::Position) -> Result<Listed<R::Position>, R::Error> {
        if let Some(known) = self.sides.get(from) {
            return Ok(known.clone());
        }
        let list = || listed(&mut self.rules, from, self.is_impartial);
        let sides = match self.for_moves.run(2, list) {
            Ok(sides) => Ok(sides?),
            Err(halt) => Err(halt),
        };
        self.sides.insert(from.clone(), sides.clone());
        Ok(sides)
    }

    /// What a position is worth. If it is new, it gets one of `shares` parts of the time that is
    /// left.
    pub fn valuation(&mut self, of: &R::Position, shares: u32) -> Result<Valuation, R::Error> {
        if let Some(known) = self.valuations.get(of) {
            return Ok(known.clone());
        }
        let valuation = match self.for_values.run(shares, || self.rules.valuation(of)) {
            Ok(valuation) => valuation?,
            Err(Halt::Time) => Valuation::OutOfTime,
            Err(limit) => Valuation::Missing(limit.to_string()),
        };
        self.valuations.insert(of.clone(), valuation.clone());
        Ok(valuation)
    }

    /// Who wins a position, if the rules can tell in time.
    pub fn outcome(&mut self, of: &R::Position) -> Option<Outcome> {
        let find = || self.for_outcomes.run(1, || self.rules.outcome(of)).ok()?;
        *self.outcomes.entry(of.clone()).or_insert_with(find)
    }

    /// Gives all the time that is left to a position that ran out of its share, and tells whether
    /// that settled it.
    pub fn try_again(&mut self, position: &R::Position) -> Result<bool, R::Error> {
        if !matches!(self.valuations.get(position), Some(Valuation::OutOfTime)) {
            return Ok(false);
        }
        self.valuations.remove(position);
        if matches!(self.valuation(position, 1)?, Valuation::OutOfTime) {
            return Ok(false);
        }
        self.comparisons.retain(|_, known| known.is_complete);
        Ok(true)
    }

    /// Compares the moves of one `side` of the position `from`.
    pub fn comparison(
        &mut self,
        from: &R::Position,
        side: &Side<R::Position>,
    ) -> Result<Comparison, R::Error> {
        let key = (from.clone(), side.mover);
        if let Some(known) = self.comparisons.get(&key) {
            return Ok(known.clone());
        }
        let count = side.moves.len();
        let mut comparison = Comparison {
            is_dominated: vec![false; count],
            is_complete: count == 1,
        };
        if (2..=MOST_COMPARED).contains(&count) {
            let mut moves: Vec<ValuedMove> = Vec::new();
            for made in &side.moves {
                let valuation = self.valuation(&made.position, count as u32 + 2)?;
                moves.push(made.clone().map(|_| valuation));
            }
            let movers = side.mover.map_or(Player::BOTH.to_vec(), |only| vec![only]);
            let answers = self.one_way_moves(from, side, &moves);
            let is_one_way: Vec<bool> = answers.iter().map(|&it| it == Some(true)).collect();
            let compare = || dominated(&moves, &is_one_way, &movers);
            if let Ok(found) = self.for_moves.run(2, compare) {
                comparison.is_dominated = found;
                comparison.is_complete = !answers.contains(&None);
            }
        }
        self.comparisons.insert(key, comparison.clone());
        Ok(comparison)
    }

    /// Whether play cannot return to `from` after each move of `side`. There is no answer for a
    /// move whose value is unknown, or if the search passes a limit or cannot list some moves.
    fn one_way_moves(
        &mut self,
        from: &R::Position,
        side: &Side<R::Position>,
        valued: &[ValuedMove],
    ) -> Vec<Option<bool>> {
        let mut answers = Vec::new();
        for (made, valued) in side.moves.iter().zip(valued) {
            let search = || {
                self.cycles
                    .is_one_way(&mut self.rules, from, &made.position)
            };
            answers.push(match valued.position {
                Valuation::OutOfTime | Valuation::Missing(_) => None,
                Valuation::Unvalued => Some(false),
                _ => match self.for_cycles.run(2, search) {
                    Ok(Ok(answer)) => answer,
                    _ => None,
                },
            });
        }
        answers
    }
}

/// What tells one move from another.
fn identity<P>(made: &ScoringMove<P>) -> (&P, i32, bool) {
    budget::tick();
    (&made.position, made.points, made.moves_again)
}

/// The distinct moves of each player. With `may_join`, they are one side if they are the same.
fn listed<R: TreeRules>(
    rules: &mut R,
    from: &R::Position,
    may_join: bool,
) -> Result<Sides<R::Position>, R::Error> {
    let mut sides = Vec::new();
    for player in Player::BOTH {
        let all = rules.moves(from, player)?;
        let mut seen = FxHashSet::default();
        let distinct = all.iter().filter(|&made| seen.insert(identity(made)));
        sides.push(Side {
            mover: Some(player),
            moves: distinct.cloned().collect(),
        });
    }
    let set_of = |player: Player| -> FxHashSet<_> {
        sides[player as usize].moves.iter().map(identity).collect()
    };
    if may_join && set_of(Player::Left) == set_of(Player::Right) {
        sides.truncate(1);
        sides[0].mover = None;
    }
    sides.retain(|side| !side.moves.is_empty());
    Ok(sides.into())
}
