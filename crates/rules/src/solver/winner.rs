//! Who wins a sum, by a search that stops at the first winning move.
//!
//! Small parts are replaced by their values and added up, and a part cancels its negative. After each move the whole sum
//! is negated, so that it is always Left who moves.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_values::Player::{self, Left, Right};
use upstar_values::{Dyadic, Game, budget};

use super::Solver;
use super::crew::{Line, Pace, Stop};
use super::table::{Found, Table, hash_of};
use super::value::Valuer;
use crate::{Ruleset, Sign};

/// The table of winners may take this part of the memory that is left, allowing for its empty slots.
const MEMORY_SHARE: usize = 6;
const MOST_REMEMBERED: usize = 1 << 27;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Sum<P> {
    small: Game,
    /// In normal form, and in order of their hashes.
    large: SmallVec<[(P, Sign); 2]>,
}

/// What is quickly said of a sum.
#[derive(Clone, Copy, Default)]
struct Glance {
    least: i64,
    most: i64,
    promise: i64,
    effort: i64,
}

const UNBOUNDED: i64 = 1 << 40;

impl Glance {
    fn add<R: Ruleset>(&mut self, rules: &R, part: &R::Position, is_negated: bool) {
        let [least, most] = rules
            .bounds(part)
            .map_or([-UNBOUNDED, UNBOUNDED], |bounds| bounds.map(i64::from));
        let (promise, effort) = rules.promise(part);
        let (least, most, promise) = if is_negated {
            (-most, -least, -promise)
        } else {
            (least, most, promise)
        };
        (self.least, self.most) = (self.least + least, self.most + most);
        (self.promise, self.effort) = (
            self.promise + i64::from(promise),
            self.effort + i64::from(effort),
        );
    }
}

pub(super) struct Search<'a, R: Ruleset> {
    rules: &'a R,
    valuer: Valuer<'a, R>,
    known: &'a Table<Sum<R::Position>, bool>,
    room: usize,
    line: Line<Sum<R::Position>>,
    /// For a small value, the least integer that is at least it, and its promise.
    ceilings: FxHashMap<Game, (i64, i64)>,
}

/// A sum for the opponent to move in, with its hash and its place in the order of trying.
type Reply<P> = (Sum<P>, u64, i64);

impl<'a, R: Ruleset> Search<'a, R> {
    pub fn new(
        solver: &'a Solver<R>,
        known: &'a Table<Sum<R::Position>, bool>,
        pace: Pace<'a>,
    ) -> Self {
        let (valuer, line) = (Valuer::new(solver, pace), Line::new());
        Search {
            rules: &solver.rules,
            valuer,
            known,
            room: 0,
            line,
            ceilings: FxHashMap::default(),
        }
    }

    pub fn start(
        &mut self,
        terms: &[(R::Position, bool)],
        game: Game,
        player: Player,
    ) -> Result<bool, Stop> {
        let room = budget::current().memory_left()
            / MEMORY_SHARE
            / size_of::<(Sum<R::Position>, Option<bool>)>();
        self.room = room.clamp(1 << 16, MOST_REMEMBERED);
        let mut sum = Sum {
            small: game.for_player(player),
            large: SmallVec::new(),
        };
        for (position, is_negated) in terms {
            let mut parts = SmallVec::new();
            self.take_apart(
                position.clone(),
                *is_negated != (player == Right),
                &mut sum.small,
                &mut parts,
                &mut Glance::default(),
            )?;
            parts
                .into_iter()
                .for_each(|part| self.include(&mut sum, part, *is_negated != (player == Right)));
        }
        self.keep_largest(&mut sum)?;
        if sum.large.is_empty() {
            Ok(!sum.small.no_better_for(Left, Game::ZERO))
        } else {
            self.wins(hash_of(&sum), sum)
        }
    }

    /// Replaces all but the part with most moves by their values. Searching two together costs the product of their sizes.
    fn keep_largest(&mut self, sum: &mut Sum<R::Position>) -> Result<(), Stop> {
        let moves = |(part, _): &(R::Position, Sign)| {
            let mut count = 0;
            Player::BOTH
                .into_iter()
                .for_each(|player| self.rules.options(part, player, &mut |_| count += 1));
            std::cmp::Reverse(count)
        };
        sum.large.sort_by_cached_key(moves);
        while sum.large.len() > 1 {
            let (part, sign) = sum.large.pop().expect("there are two");
            sum.small = sum.small + sign.of(self.valuer.part(part)?);
        }
        Ok(())
    }

    /// Adds the small parts of `position` to `small`, and the others to `parts` and to `glance`.
    #[inline]
    fn take_apart(
        &mut self,
        position: R::Position,
        is_negated: bool,
        small: &mut Game,
        parts: &mut SmallVec<[R::Position; 4]>,
        glance: &mut Glance,
    ) -> Result<(), Stop> {
        let mut small_parts = SmallVec::<[R::Position; 4]>::new();
        self.rules.split(position, &mut |part| {
            if self.rules.is_small(&part) {
                small_parts.push(part)
            } else {
                parts.push(part)
            }
        });
        for part in small_parts {
            let value = self.valuer.part(part)?;
            *small = *small + Sign::Plus.negated_if(is_negated).of(value);
        }
        parts
            .iter()
            .for_each(|part| glance.add(self.rules, part, is_negated));
        Ok(())
    }

    fn include(&self, sum: &mut Sum<R::Position>, part: R::Position, is_negated: bool) {
        let (part, sign) = self.rules.normalize(part);
        let sign = if self.rules.is_impartial() {
            Sign::Both
        } else {
            sign.negated_if(is_negated)
        };
        // A loopy part need not cancel its negative.
        let cancels = |other: &(R::Position, Sign)| {
            other.0 == part && other.1 == sign.negated() && self.rules.must_end()
        };
        if let Some(place) = sum.large.iter().position(cancels) {
            sum.large.remove(place);
        } else {
            let place = sum
                .large
                .partition_point(|other| hash_of(&other.0) < hash_of(&part));
            sum.large.insert(place, (part, sign));
        }
    }

    fn ceiling(&mut self, small: Game) -> (i64, i64) {
        *self.ceilings.entry(small).or_insert_with(|| {
            let clamped = |number| {
                i64::try_from(number)
                    .ok()
                    .filter(|number| number.abs() < UNBOUNDED / 2)
            };
            let floor = small.stop(Left).floor();
            let ceiling =
                &floor + u8::from(!small.no_better_for(Left, Dyadic::from(floor.clone()).into()));
            let far = if small.stop(Left).is_negative() {
                -UNBOUNDED / 2
            } else {
                UNBOUNDED / 2
            };
            (
                clamped(ceiling).unwrap_or(far),
                clamped((small.stop(Left) + small.stop(Right)).floor_scaled(3)).unwrap_or(far),
            )
        })
    }

    /// Files a sum that the opponent moves in. Gives `true` if it is plain already that the opponent loses it.
    #[inline]
    fn consider(
        &mut self,
        mut reply: Sum<R::Position>,
        parts: SmallVec<[R::Position; 4]>,
        is_negated: bool,
        glance: Glance,
        replies: &mut Vec<Reply<R::Position>>,
    ) -> bool {
        let (ceiling, promise) = self.ceiling(reply.small);
        if glance.least + ceiling > 0 || glance.most + ceiling <= 0 {
            return glance.most + ceiling <= 0;
        }
        parts
            .into_iter()
            .for_each(|part| self.include(&mut reply, part, is_negated));
        if reply.large.is_empty() {
            return ceiling <= 0;
        }
        let hash = hash_of(&reply);
        match self.known.find(hash, &reply) {
            Found::Done(wins) => return !wins,
            _ if replies
                .iter()
                .any(|other| other.1 == hash && other.0 == reply) => {}
            _ => replies.push((reply, hash, glance.promise + promise + glance.effort)),
        }
        false
    }

    /// The sums after Left's moves that need searching, or `None` if one of the moves plainly wins.
    fn replies(&mut self, sum: &Sum<R::Position>) -> Result<Option<Vec<Reply<R::Position>>>, Stop> {
        let (mut replies, mut options) = (Vec::new(), Vec::new());
        let rules = self.rules;
        let without = |moved: usize| {
            let (mut rest, mut glance) = (
                Sum {
                    small: -sum.small,
                    large: SmallVec::new(),
                },
                Glance::default(),
            );
            for (_, (part, sign)) in sum
                .large
                .iter()
                .enumerate()
                .filter(|(place, _)| *place != moved)
            {
                glance.add(rules, part, *sign != Sign::Minus);
                rest.large.push((part.clone(), sign.negated()));
            }
            (rest, glance)
        };
        for (moved, (part, sign)) in sum.large.iter().enumerate() {
            let ((rest, glance), is_negated) = (without(moved), *sign != Sign::Minus);
            rules.options(part, sign.mover(Left), &mut |option| options.push(option));
            budget::tick_by(options.len() as u32 / 4);
            for option in options.drain(..) {
                let (mut reply, mut glance, mut parts) = (rest.clone(), glance, SmallVec::new());
                self.take_apart(
                    option,
                    is_negated,
                    &mut reply.small,
                    &mut parts,
                    &mut glance,
                )?;
                if self.consider(reply, parts, is_negated, glance, &mut replies) {
                    return Ok(None);
                }
            }
        }
        let (rest, glance) = without(usize::MAX);
        let wins_in_small = |option: &Game| {
            self.consider(
                Sum {
                    small: -*option,
                    ..rest.clone()
                },
                SmallVec::new(),
                false,
                glance,
                &mut replies,
            )
        };
        Ok((!sum.small.options(Left).iter().any(wins_in_small)).then_some(replies))
    }

    fn wins(&mut self, hash: u64, sum: Sum<R::Position>) -> Result<bool, Stop> {
        self.valuer.pace.step()?;
        self.line.enter(&sum)?;
        let wins = match self.replies(&sum)? {
            None => true,
            Some(replies) => {
                if self.valuer.pace.is_shared() {
                    self.known.insert(hash, sum.clone(), None, self.room);
                }
                self.has_unanswerable(replies)?
            }
        };
        self.line.leave();
        self.known.insert(hash, sum, Some(wins), self.room);
        Ok(wins)
    }

    /// All threads search the likeliest move together, since it usually wins. They share out the others.
    fn has_unanswerable(&mut self, mut replies: Vec<Reply<R::Position>>) -> Result<bool, Stop> {
        replies.sort_by_key(|reply| reply.2);
        let mut queue: std::collections::VecDeque<_> = replies
            .into_iter()
            .enumerate()
            .map(|(place, reply)| (reply, place > 0))
            .collect();
        while let Some(((reply, hash, rank), may_wait)) = queue.pop_front() {
            let is_answered = match self.known.find(hash, &reply) {
                Found::Done(wins) => wins,
                Found::Begun if may_wait => {
                    queue.push_back(((reply, hash, rank), false));
                    continue;
                }
                _ => budget::deeper(|| self.wins(hash, reply))?,
            };
            if !is_answered {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
