//! The search for neighbours, in rounds of ever longer looks.
//!
//! One distance may take all its time and not close, so no game gets that time before the cutoff is
//! known. The first round takes the games in order of a quick lower bound, and gives each a short
//! look. That settles small games, and gives the others bounds. Each later round is for the games
//! that are neither settled nor ruled out. It takes the likeliest first, and equal games together.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use upstar_distance::{Amount, Gap, Interval, Measure, Subject};
use upstar_values::{Budget, Dyadic, Game, Interrupt};

use super::standings::{Rank, Standings};
use super::{Nearest, Neighbour, Unmeasured, Wanted};
use crate::{Bounds, Effort, Enough, Unanswered, threads};

/// The times of the looks before the last, which has whatever is left of a game's time.
pub(super) const SHORT_LOOKS: [Duration; 5] = [
    Duration::from_millis(10),
    Duration::from_millis(100),
    Duration::from_secs(1),
    Duration::from_secs(10),
    Duration::from_secs(100),
];
/// Each look starts afresh, so a short one is taken only if a game's time is this many times more.
const LEAST_RATIO: u32 = 8;
/// Past this many followers, bounds that are far apart after the short looks seldom meet.
const MANY_FOLLOWERS: usize = 200;

/// What is asked, and who hears of each game that has had its last look.
pub(super) struct Question<'a> {
    pub target: &'a Subject,
    pub among: &'a [Subject],
    pub wanted: &'a Wanted,
    pub measure: Measure,
    pub gap: &'a Gap,
    pub effort: &'a Effort,
    pub progress: &'a (dyn Fn() + Sync),
}

/// The looks that a game has had.
#[derive(Clone, Copy, Default)]
struct Looks {
    count: u32,
    time: Duration,
    /// The latest ended with time to spare, so another short one would only repeat it.
    ended_early: bool,
}

/// A game that is neither settled nor ruled out.
#[derive(Clone)]
struct Open {
    /// Its places in the list, in order.
    places: Vec<usize>,
    looks: Looks,
}

struct Rounds<'a> {
    question: &'a Question<'a>,
    standings: Mutex<Standings<'a>>,
    /// The games for the next round.
    open: Mutex<Vec<Open>>,
    /// The places of the games that were spared their last look.
    decided: Mutex<Vec<usize>>,
    failures: Mutex<Vec<Unmeasured>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn unlocked<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// Answers `question` with those of the `short_looks` that there is time for, and then a last look.
pub(super) fn run(question: &Question, short_looks: &[Duration]) -> Result<Nearest, Unanswered> {
    let effort = question.effort;
    let rounds = Rounds::new(question);
    let is_short = |&time: &Duration| time <= effort.time / LEAST_RATIO;
    let mut times = short_looks.iter().copied().filter(is_short);
    rounds.first(times.next());
    rounds.join_equal_games();
    while !lock(&rounds.open).is_empty() {
        rounds.again(times.next());
    }
    effort.check()?;
    Ok(rounds.finish())
}

impl Question<'_> {
    fn is_loopy(&self, place: usize) -> bool {
        self.target.as_game().is_none() || self.among[place].as_game().is_none()
    }

    /// Whether the distance of the game at `place` is unlikely to be found exactly: one of the two
    /// games is large, and the bounds are further apart than the weight of any edge.
    fn is_out_of_reach(&self, place: usize, bounds: &Interval) -> bool {
        let is_large = |subject: &Subject| {
            let followers = || subject.as_game().map_or(0, |game| game.followers().len());
            self.effort.run(followers).unwrap_or(0) > MANY_FOLLOWERS
        };
        bounds.lower.clone() + Amount::from(&Dyadic::ONE) < bounds.upper
            && (is_large(self.target) || is_large(&self.among[place]))
    }
}

impl<'a> Rounds<'a> {
    fn new(question: &'a Question<'a>) -> Rounds<'a> {
        Rounds {
            question,
            standings: Mutex::new(Standings::new(question.wanted)),
            open: Mutex::default(),
            decided: Mutex::default(),
            failures: Mutex::default(),
        }
    }

    /// Looks at the games until their quick bounds pass the cutoff. Here and below, a `time` of
    /// `None` stands for the last look.
    fn first(&self, time: Option<Duration>) {
        let (bounds, order) = self.by_quick_bound();
        self.share(&order, |&(bound, place)| {
            let Rank(most, last_place) = lock(&self.standings).cutoff();
            let is_wanted = (&bounds[bound], place) <= (&most, last_place);
            if is_wanted {
                self.look(&[place], Looks::default(), &most, time);
            }
            is_wanted
        });
    }

    /// Many positions have the same value, and one search serves them all. Their first looks ended
    /// by the clock, and so with unlike bounds. Once those are pooled, the first speaks for all.
    fn join_equal_games(&self) {
        let mut open = lock(&self.open);
        let mut singles = std::mem::take(&mut *open);
        singles.sort_by_key(|single| single.places[0]);
        let mut numbers = FxHashMap::<Game, usize>::default();
        for single in singles {
            let number = match self.question.among[single.places[0]].as_game() {
                Some(game) => *numbers.entry(game).or_insert(open.len()),
                None => open.len(),
            };
            match open.get_mut(number) {
                Some(equal) => equal.places.extend(single.places),
                None => open.push(single),
            }
        }
        for equal in open.iter() {
            lock(&self.standings).pool(&equal.places);
        }
    }

    /// Looks at the open games again, in order of their upper bounds.
    fn again(&self, time: Option<Duration>) {
        let bounds_of = |game: &Open| lock(&self.standings).of_contender(game.places[0]).cloned();
        let mut games = std::mem::take(&mut *lock(&self.open));
        games.sort_by_cached_key(|game| (bounds_of(game).map(|it| it.upper), game.places[0]));
        self.share(&games, |game| {
            let Open { places, looks } = game;
            let hurry = self.question.effort.hurry.as_ref();
            let is_hurried = hurry.is_some_and(Interrupt::is_raised);
            match bounds_of(game) {
                None => self.close(places),
                Some(_) if is_hurried => self.close(places),
                Some(_) if time.is_some() && looks.ended_early => {
                    lock(&self.open).push(game.clone());
                }
                Some(bounds) if time.is_none() && self.needs_no_last_look(places, &bounds) => {
                    lock(&self.decided).extend(places);
                    self.close(places);
                }
                Some(_) => {
                    let Rank(most, _) = lock(&self.standings).cutoff();
                    self.look(places, *looks, &most, time);
                }
            }
            true
        });
    }

    /// Whether more time would change neither the game's rank nor, most likely, make it exact.
    fn needs_no_last_look(&self, places: &[usize], bounds: &Interval) -> bool {
        self.question.is_out_of_reach(places[0], bounds) && lock(&self.standings).is_decided(places)
    }

    /// The different quick bounds in increasing order. With them comes each game, in the same
    /// order, as the number of its bound and its place.
    fn by_quick_bound(&self) -> (Vec<Amount>, Vec<(usize, usize)>) {
        let Question {
            target,
            among,
            measure,
            effort,
            ..
        } = self.question;
        // A game that fails here fails again when it is looked at, and is reported then.
        let quick_bound = |game| effort.run(|| measure.quick_bound(target, game));
        let quick_bounds: Vec<Dyadic> = among
            .par_iter()
            .map(|game| quick_bound(game).unwrap_or_default())
            .collect();
        // Many games have the same bound, so this leaves few big numbers to compare.
        let mut groups = FxHashMap::<Dyadic, Vec<usize>>::default();
        for (place, bound) in quick_bounds.into_iter().enumerate() {
            groups.entry(bound).or_default().push(place);
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_unstable();
        let mut bounds = Vec::new();
        let mut order = Vec::with_capacity(among.len());
        for (bound, places) in groups {
            order.extend(places.into_iter().map(|place| (bounds.len(), place)));
            bounds.push(Amount::from(&bound));
        }
        (bounds, order)
    }

    /// Has the threads take `items` in turn, until `work` gives `false` or the question is halted.
    fn share<T: Sync>(&self, items: &[T], work: impl Fn(&T) -> bool + Sync) {
        let next = AtomicUsize::new(0);
        threads::on_each(|| {
            while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
                if self.question.effort.check().is_err() || !work(item) {
                    return;
                }
            }
        });
    }

    /// Searches until the game at `places` is settled, is further than `most`, or has had `time`.
    fn look(&self, places: &[usize], earlier: Looks, most: &Amount, time: Option<Duration>) {
        let Question {
            target,
            among,
            measure,
            gap,
            effort,
            ..
        } = self.question;
        let allowed = time.unwrap_or(effort.time.saturating_sub(earlier.time));
        let start = Instant::now();
        let measured = effort.measure(|search: &Budget| {
            let search = search.clone().at_most(allowed);
            measure.within_to_gap(target, &among[places[0]], most, gap, &search)
        });
        let interval = match measured {
            Ok(Some(interval)) => interval,
            Ok(None) => {
                for &place in places {
                    lock(&self.standings).rule_out(place);
                }
                return self.close(places);
            }
            Err(error) => {
                // After an earlier look, what that proved still holds.
                if earlier.count == 0 {
                    let place = places[0];
                    lock(&self.failures).push(Unmeasured { place, error });
                }
                return self.close(places);
            }
        };
        let taken = start.elapsed();
        let looks = Looks {
            count: earlier.count + 1,
            time: earlier.time + taken,
            ended_early: taken < allowed / 10,
        };
        for &place in places {
            lock(&self.standings).narrow(place, interval.clone());
        }
        let is_settled = interval.exact().is_some() || interval.gap() <= **gap;
        if is_settled || time.is_none() || looks.time >= effort.time {
            self.close(places);
        } else {
            let places = places.to_vec();
            lock(&self.open).push(Open { places, looks });
        }
    }

    /// Reports that the games at `places` have had their last look.
    fn close(&self, places: &[usize]) {
        for _ in places {
            (self.question.progress)();
        }
    }

    fn finish(self) -> Nearest {
        let question = self.question;
        let decided = unlocked(self.decided);
        let neighbour = |(place, interval)| {
            let mut distance = Bounds::new(question.measure, interval, question.is_loopy(place));
            if !distance.is_exact && decided.contains(&place) {
                distance.enough = Some(Enough::Decided);
            }
            let distance = distance.asked_to(question.gap);
            Neighbour { place, distance }
        };
        let bounds = unlocked(self.standings).into_bounds();
        let mut found = Nearest::among(bounds.into_iter().map(neighbour), question.wanted);
        found.failures = unlocked(self.failures);
        found.failures.sort_by_key(|failure| failure.place);
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_ruled_out_by_the_bounds_of_its_equal() {
        let among = [1, 3, 3].map(Game::integer).map(Subject::from);
        let question = Question {
            target: &Game::ZERO.into(),
            among: &among,
            wanted: &Wanted::new(Some(1), None),
            measure: Measure::Wd,
            gap: &Gap::default(),
            effort: &Effort::new(Duration::MAX),
            progress: &|| {},
        };
        // The distances are 1, 7/4 and 7/4, and the first look at the last game found least.
        let rounds = Rounds::new(&question);
        for (place, bounds) in ["1/2 to 1", "3/2 to 2", "0 to 2"].into_iter().enumerate() {
            lock(&rounds.standings).narrow(place, bounds.parse().unwrap());
            let (places, looks) = (vec![place], Looks::default());
            lock(&rounds.open).push(Open { places, looks });
        }
        rounds.join_equal_games();
        rounds.again(None);
        let found = rounds.finish().neighbours.into_iter();
        let found = Vec::from_iter(found.map(|near| (near.place, near.distance.brief())));
        assert_eq!(found, [(0, "1".to_owned())]);
    }
}
