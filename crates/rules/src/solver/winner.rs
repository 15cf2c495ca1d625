//! Who wins a sum, by a search that stops at the first winning move.
//!
//! Left wins G going first if she has an option G^L that Right loses going first, which is to say
//! that Left loses -G^L going first. So after each move the whole sum is negated, and it is always
//! Left who moves. Small parts are replaced by their values and added up, and a part cancels its
//! negative.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_values::Player::{self, Left, Right};
use upstar_values::{Dyadic, Game, IBig, budget};

use super::Solver;
use super::line::Line;
use super::parallel::{Progress, Stop};
use super::table::{Found, Table, hash_of};
use super::value::Valuer;
use crate::ruleset::{Ruleset, Sign};

/// The table of winners may take this part of the memory that is left, allowing for its empty
/// slots.
const MEMORY_SHARE: usize = 6;
const MOST_REMEMBERED: usize = 1 << 27;
/// This stands for the bound of a part that has none.
const UNBOUNDED: i64 = 1 << 40;

/// A sum in which Left is to move.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Sum<P> {
    /// The total value of the small parts.
    small: Game,
    /// The other parts, in the order of their hashes.
    large: SmallVec<[Term<P>; 2]>,
}

/// A large part, as its normal form and a sign.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Term<P> {
    part: P,
    sign: Sign,
}

type Parts<P> = SmallVec<[P; 4]>;

/// What the ruleset says of some large parts without searching them.
#[derive(Clone, Copy, Default)]
struct Estimate {
    /// Their sum is at least this integer.
    least: i64,
    /// Their sum is at most this integer.
    most: i64,
    /// A guess at how good they are for Left, in sixteenths of a move.
    promise: i64,
    /// A guess at how hard they are to search.
    effort: i64,
}

impl Estimate {
    fn add<R: Ruleset>(&mut self, rules: &R, part: &R::Position, is_negated: bool) {
        let [least, most] = match rules.bounds(part) {
            Some(bounds) => bounds.map(i64::from),
            None => [-UNBOUNDED, UNBOUNDED],
        };
        let (promise, effort) = rules.promise(part);
        if is_negated {
            self.least -= most;
            self.most -= least;
            self.promise -= i64::from(promise);
        } else {
            self.least += least;
            self.most += most;
            self.promise += i64::from(promise);
        }
        self.effort += i64::from(effort);
    }
}

/// What the search needs to know of the total of the small parts.
#[derive(Clone, Copy)]
struct SmallEstimate {
    /// The least integer that is at least the total.
    ceiling: i64,
    /// The mean of its stops, in sixteenths of a move.
    promise: i64,
}

impl SmallEstimate {
    fn of(small: Game) -> SmallEstimate {
        let left_stop = small.stop(Left);
        let far = if left_stop.is_negative() {
            -UNBOUNDED / 2
        } else {
            UNBOUNDED / 2
        };
        let clamped = |number: IBig| match i64::try_from(number) {
            Ok(number) if number.abs() < UNBOUNDED / 2 => number,
            _ => far,
        };
        let floor = left_stop.floor();
        let is_at_most_floor = small.no_better_for(Left, Dyadic::from(floor.clone()).into());
        SmallEstimate {
            ceiling: clamped(floor + u8::from(!is_at_most_floor)),
            promise: clamped((left_stop + small.stop(Right)).floor_scaled(3)),
        }
    }
}

/// The negative of an option, in which Left takes the opponent's place and replies.
struct Reply<P> {
    sum: Sum<P>,
    hash: u64,
    /// Replies of lower rank are searched first.
    rank: i64,
}

/// What a look at each of Left's moves shows.
enum Expansion<P> {
    /// One of them plainly wins.
    Won,
    /// These must be searched, and the others plainly lose.
    Open(Vec<Reply<P>>),
}

/// One thread's search for a winner.
pub(super) struct Search<'a, R: Ruleset> {
    rules: &'a R,
    valuer: Valuer<'a, R>,
    /// For each sum that has been searched, whether Left wins it going first.
    known: &'a Table<Sum<R::Position>, bool>,
    /// The most entries that `known` may hold.
    room: usize,
    line: Line<Sum<R::Position>>,
    small_estimates: FxHashMap<Game, SmallEstimate>,
}

impl<'a, R: Ruleset> Search<'a, R> {
    pub fn new(
        solver: &'a Solver<R>,
        known: &'a Table<Sum<R::Position>, bool>,
        progress: Progress<'a>,
    ) -> Self {
        Search {
            rules: &solver.rules,
            valuer: Valuer::new(solver, progress),
            known,
            room: 0,
            line: Line::new(),
            small_estimates: FxHashMap::default(),
        }
    }

    /// Whether `player`, going first, wins the sum of `game` and `terms`, each negated if its flag
    /// says so.
    pub fn start(
        &mut self,
        terms: &[(R::Position, bool)],
        game: Game,
        player: Player,
    ) -> Result<bool, Stop> {
        let entry_size = size_of::<(Sum<R::Position>, Option<bool>)>();
        let room = budget::current().memory_left() / MEMORY_SHARE / entry_size;
        self.room = room.clamp(1 << 16, MOST_REMEMBERED);
        let mut sum = Sum {
            small: game.for_player(player),
            large: SmallVec::new(),
        };
        for (position, is_negated) in terms {
            let is_negated = *is_negated != (player == Right);
            let mut parts = Parts::new();
            self.take_apart(
                position.clone(),
                is_negated,
                &mut sum.small,
                &mut parts,
                &mut Estimate::default(),
            )?;
            for part in parts {
                self.include(&mut sum, part, is_negated);
            }
        }
        self.keep_largest(&mut sum)?;
        if sum.large.is_empty() {
            Ok(!sum.small.no_better_for(Left, Game::ZERO))
        } else {
            self.wins(hash_of(&sum), sum)
        }
    }

    /// Replaces all but the part with most moves by their values. Searching two together costs the
    /// product of their sizes.
    fn keep_largest(&mut self, sum: &mut Sum<R::Position>) -> Result<(), Stop> {
        sum.large.sort_by_cached_key(|term| {
            let mut count = 0;
            for player in Player::BOTH {
                self.rules.options(&term.part, player, &mut |_| count += 1);
            }
            Reverse(count)
        });
        while sum.large.len() > 1 {
            let term = sum.large.pop().expect("there are two");
            sum.small = sum.small + term.sign.of(self.valuer.part(term.part)?);
        }
        Ok(())
    }

    /// Adds the small parts of `position` to `small`, and the others to `parts` and to `estimate`.
    #[inline]
    fn take_apart(
        &mut self,
        position: R::Position,
        is_negated: bool,
        small: &mut Game,
        parts: &mut Parts<R::Position>,
        estimate: &mut Estimate,
    ) -> Result<(), Stop> {
        let mut small_parts = Parts::new();
        self.rules.split(position, &mut |part| {
            if self.rules.is_small(&part) {
                small_parts.push(part);
            } else {
                parts.push(part);
            }
        });
        for part in small_parts {
            let value = self.valuer.part(part)?;
            *small = *small + if is_negated { -value } else { value };
        }
        for part in parts.iter() {
            estimate.add(self.rules, part, is_negated);
        }
        Ok(())
    }

    /// Adds a large part to `sum`, or cancels it against its negative there.
    fn include(&self, sum: &mut Sum<R::Position>, part: R::Position, is_negated: bool) {
        let (part, sign) = self.rules.normalize(part);
        let sign = if self.rules.is_impartial() {
            Sign::Both
        } else {
            sign.negated_if(is_negated)
        };
        // A loopy part need not cancel its negative.
        let cancels = |other: &Term<R::Position>| {
            other.part == part && other.sign == sign.negated() && self.rules.must_end()
        };
        if let Some(place) = sum.large.iter().position(cancels) {
            sum.large.remove(place);
        } else {
            let place = sum
                .large
                .partition_point(|other| hash_of(&other.part) < hash_of(&part));
            sum.large.insert(place, Term { part, sign });
        }
    }

    /// Whether the opponent plainly loses the sum of `reply` and `parts`, whose large parts
    /// `estimate` describes. If neither that nor the contrary is plain, the sum is added to
    /// `replies`.
    #[inline]
    fn is_plainly_lost(
        &mut self,
        mut reply: Sum<R::Position>,
        parts: Parts<R::Position>,
        is_negated: bool,
        estimate: Estimate,
        replies: &mut Vec<Reply<R::Position>>,
    ) -> bool {
        let small = *self
            .small_estimates
            .entry(reply.small)
            .or_insert_with(|| SmallEstimate::of(reply.small));
        if estimate.most + small.ceiling <= 0 {
            return true;
        }
        if estimate.least + small.ceiling > 0 {
            return false;
        }
        for part in parts {
            self.include(&mut reply, part, is_negated);
        }
        if reply.large.is_empty() {
            return small.ceiling <= 0;
        }
        let hash = hash_of(&reply);
        if let Found::Done(wins) = self.known.find(hash, &reply) {
            return !wins;
        }
        let is_listed = replies
            .iter()
            .any(|other| other.hash == hash && other.sum == reply);
        if !is_listed {
            replies.push(Reply {
                sum: reply,
                hash,
                rank: estimate.promise + small.promise + estimate.effort,
            });
        }
        false
    }

    /// The negative of `sum` without the large part at `omitted`, and the estimate of its large
    /// parts.
    #[inline]
    fn negated_without(
        &self,
        sum: &Sum<R::Position>,
        omitted: Option<usize>,
    ) -> (Sum<R::Position>, Estimate) {
        let mut rest = Sum {
            small: -sum.small,
            large: SmallVec::new(),
        };
        let mut estimate = Estimate::default();
        for (place, term) in sum.large.iter().enumerate() {
            if Some(place) != omitted {
                estimate.add(self.rules, &term.part, term.sign != Sign::Minus);
                rest.large.push(Term {
                    part: term.part.clone(),
                    sign: term.sign.negated(),
                });
            }
        }
        (rest, estimate)
    }

    /// Looks at each of Left's moves: first those in the large parts, and then those in the small
    /// total.
    fn expand(&mut self, sum: &Sum<R::Position>) -> Result<Expansion<R::Position>, Stop> {
        let mut replies = Vec::new();
        let mut options = Vec::new();
        for (place, term) in sum.large.iter().enumerate() {
            let (rest, rest_estimate) = self.negated_without(sum, Some(place));
            let is_negated = term.sign != Sign::Minus;
            self.rules
                .options(&term.part, term.sign.mover(Left), &mut |option| {
                    options.push(option)
                });
            budget::tick_by(options.len() as u32 / 4);
            for option in options.drain(..) {
                let mut reply = rest.clone();
                let mut estimate = rest_estimate;
                let mut parts = Parts::new();
                self.take_apart(
                    option,
                    is_negated,
                    &mut reply.small,
                    &mut parts,
                    &mut estimate,
                )?;
                if self.is_plainly_lost(reply, parts, is_negated, estimate, &mut replies) {
                    return Ok(Expansion::Won);
                }
            }
        }
        let (rest, estimate) = self.negated_without(sum, None);
        for &option in sum.small.options(Left) {
            let reply = Sum {
                small: -option,
                large: rest.large.clone(),
            };
            if self.is_plainly_lost(reply, Parts::new(), false, estimate, &mut replies) {
                return Ok(Expansion::Won);
            }
        }
        Ok(Expansion::Open(replies))
    }

    /// Whether Left wins `sum` going first.
    fn wins(&mut self, hash: u64, sum: Sum<R::Position>) -> Result<bool, Stop> {
        self.valuer.progress.step()?;
        self.line.enter(&sum)?;
        let wins = match self.expand(&sum)? {
            Expansion::Won => true,
            Expansion::Open(replies) => {
                if self.valuer.progress.is_shared() {
                    self.known.insert(hash, sum.clone(), None, self.room);
                }
                self.is_any_lost(replies)?
            }
        };
        self.line.leave();
        self.known.insert(hash, sum, Some(wins), self.room);
        Ok(wins)
    }

    /// Whether the opponent loses one of `replies`. All threads search the likeliest together,
    /// since it is usually lost. They share out the others.
    fn is_any_lost(&mut self, mut replies: Vec<Reply<R::Position>>) -> Result<bool, Stop> {
        replies.sort_by_key(|reply| reply.rank);
        // Each reply but the first may go to the back of the queue once.
        let may_wait = 1..replies.len();
        let mut queue = VecDeque::from(replies);
        let mut turn = 0;
        while let Some(reply) = queue.pop_front() {
            match self.known.find(reply.hash, &reply.sum) {
                Found::Done(true) => {}
                Found::Done(false) => return Ok(true),
                Found::Begun if may_wait.contains(&turn) => queue.push_back(reply),
                Found::Begun | Found::Nothing => {
                    if !budget::deeper(|| self.wins(reply.hash, reply.sum))? {
                        return Ok(true);
                    }
                }
            }
            turn += 1;
        }
        Ok(false)
    }
}
