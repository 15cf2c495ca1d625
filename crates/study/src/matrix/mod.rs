//! The distances between all the games of a list.

mod destination;
mod file;
mod formats;
mod journal;
mod pairs;
mod shards;
mod square;
mod table;

pub use destination::{Destination, MatrixFormat};
pub use file::{MatrixEvent, MatrixSummary, NamedGames, merge, write_matrix, write_matrix_to_gap};
pub use pairs::Pairs;
use serde::{Serialize, Serializer};
use upstar_distance::{Aim, Amount, Gap, Interval, Measure, Subject};
use upstar_values::{Dyadic, budget};

use crate::{Effort, Unanswered};

/// The distances between all the games of a list, in memory. In JSON it is the list of its rows.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, matrix};
/// use upstar::{Game, Measure, Subject};
///
/// let games = [0, 1, 2].map(Game::integer).map(Subject::from);
/// let found = matrix(&games, Measure::Discrete, &Effort::default(), |_| {})?;
/// assert_eq!((found.size, found.measure), (3, Measure::Discrete));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Matrix {
    /// The measure.
    pub measure: Measure,
    /// The number of games.
    pub size: usize,
    /// The distances of the pairs, in the order of [`Pairs`].
    distances: Vec<Interval>,
}

impl Matrix {
    /// The distance from any game to itself. Only under bd is that not 0.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_values::*}; }
    /// use upstar::study::Matrix;
    /// use upstar::Measure;
    ///
    /// assert_eq!(Matrix::diagonal(Measure::Wd).to_string(), "0");
    /// ```
    pub fn diagonal(measure: Measure) -> Interval {
        let amount = if measure == Measure::Bd {
            Amount::Infinite
        } else {
            Amount::from(&Dyadic::ZERO)
        };
        Interval {
            lower: amount.clone(),
            upper: amount,
        }
    }

    /// The distances from the game at `place` to each game. There are none past the last game.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_values::*}; }
    /// use upstar::study::{Effort, matrix};
    /// use upstar::{Game, Measure, Subject};
    ///
    /// let games = [0, 1, 2].map(Game::integer).map(Subject::from);
    /// let found = matrix(&games, Measure::Discrete, &Effort::default(), |_| {})?;
    /// let row: Vec<String> = found.row(1).map(|cell| cell.to_string()).collect();
    /// assert_eq!(row, ["1", "0", "1"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn row(&self, place: usize) -> impl Iterator<Item = Interval> {
        let pairs = Pairs::all(self.size);
        let length = if place < self.size { self.size } else { 0 };
        (0..length).map(move |other| match pairs.place_of(place, other) {
            Some(pair) => self.distances[pair].clone(),
            None => Matrix::diagonal(self.measure),
        })
    }
}

impl Serialize for Matrix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |place| {
            self.row(place)
                .map(|cell| cell.to_string())
                .collect::<Vec<_>>()
        };
        serializer.collect_seq((0..self.size).map(row))
    }
}

fn between(
    games: &[Subject],
    (i, j): (usize, usize),
    measure: Measure,
    aim: &Aim,
    effort: &Effort,
) -> Result<Interval, Unanswered> {
    effort.measure(|search| {
        let (interval, _) = measure.explain_toward(&games[i], &games[j], aim, search)?;
        Ok(interval)
    })
}

/// Measures all the pairs of `games`, on all threads. `progress` hears how many more are done.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, matrix};
/// use upstar::{Game, Measure, Subject};
///
/// let games = [0, 1, 2].map(Game::integer).map(Subject::from);
/// let found = matrix(&games, Measure::Discrete, &Effort::default(), |_| {})?;
/// assert_eq!(found.row(0).last().unwrap().to_string(), "1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn matrix(
    games: &[Subject],
    measure: Measure,
    effort: &Effort,
    progress: impl FnMut(u64) + Send,
) -> Result<Matrix, Unanswered> {
    matrix_to_gap(games, measure, &Gap::default(), effort, progress)
}

/// As [`matrix`], but each search may stop once its bounds are within `gap`.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, matrix_to_gap};
/// use upstar::{Game, Measure, Subject};
///
/// let games = [20, 21, 22].map(Game::nimber).map(Subject::from);
/// let gap = "5%".parse()?;
/// let found = matrix_to_gap(&games, Measure::Wd, &gap, &Effort::default(), |_| {})?;
/// assert!(found.row(0).all(|cell| cell.gap() <= gap));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn matrix_to_gap(
    games: &[Subject],
    measure: Measure,
    gap: &Gap,
    effort: &Effort,
    progress: impl FnMut(u64) + Send,
) -> Result<Matrix, Unanswered> {
    let distances = matrix_part_to_gap(
        games,
        Pairs::all(games.len()),
        measure,
        gap,
        effort,
        |cell| cell,
        progress,
    )?;
    Ok(Matrix {
        measure,
        size: games.len(),
        distances,
    })
}

/// What `convert` makes of the distance of each of `pairs`, in order. It fails if any pair has
/// none.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Pairs, matrix_part};
/// use upstar::{Game, Interval, Measure, Subject};
///
/// let games = [0, 1, 2].map(Game::integer).map(Subject::from);
/// let pairs = Pairs::all(3).shard("1/2".parse()?);
/// let rounded = |distance: Interval| distance.upper.to_f64();
/// let effort = Effort::default();
/// let cells = matrix_part(&games, pairs, Measure::Discrete, &effort, rounded, |_| {})?;
/// assert_eq!(cells, [1.0, 1.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn matrix_part<T: Send>(
    games: &[Subject],
    pairs: Pairs,
    measure: Measure,
    effort: &Effort,
    convert: impl Fn(Interval) -> T + Sync,
    progress: impl FnMut(u64) + Send,
) -> Result<Vec<T>, Unanswered> {
    matrix_part_to_gap(
        games,
        pairs,
        measure,
        &Gap::default(),
        effort,
        convert,
        progress,
    )
}

/// As [`matrix_part`], but each search may stop once its bounds are within `gap`.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Pairs, matrix_part_to_gap};
/// use upstar::{Game, Interval, Measure, Subject};
///
/// let games = [20, 21, 22].map(Game::nimber).map(Subject::from);
/// let (pairs, gap, effort) = (Pairs::all(3), "5%".parse()?, Effort::default());
/// let is_close = |distance: Interval| distance.gap() <= gap;
/// let cells = matrix_part_to_gap(&games, pairs, Measure::Wd, &gap, &effort, is_close, |_| {})?;
/// assert_eq!(cells, [true; 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn matrix_part_to_gap<T: Send>(
    games: &[Subject],
    pairs: Pairs,
    measure: Measure,
    gap: &Gap,
    effort: &Effort,
    convert: impl Fn(Interval) -> T + Sync,
    mut progress: impl FnMut(u64) + Send,
) -> Result<Vec<T>, Unanswered> {
    if !pairs.are_of(games.len()) {
        return Err(Unanswered::OutOfRange(
            "the pairs are of a list of another length",
        ));
    }
    let prepare = || -> Result<(), Unanswered> {
        budget::reserve((pairs.count() as usize).saturating_mul(size_of::<T>()));
        for game in games {
            measure.prepare(game)?;
        }
        Ok(())
    };
    effort.run(prepare)??;
    let aim = Aim::default().with_gap(gap.clone());
    let mut cells = Vec::new();
    let measure_pair = |i, j, batch: &mut Vec<_>| {
        batch.push(between(games, (i, j), measure, &aim, effort).map(&convert))
    };
    pairs.in_batches(0, measure_pair, |batch, count| -> Result<(), Unanswered> {
        for cell in batch {
            cells.push(cell?);
        }
        progress(count);
        effort.check_not_cancelled()
    })?;
    Ok(cells)
}

#[cfg(test)]
mod tests {
    use upstar_values::{Game, Halt};

    use super::*;

    fn games() -> Vec<Subject> {
        Game::born_by(2)
            .unwrap()
            .into_iter()
            .map(Subject::from)
            .collect()
    }

    #[test]
    fn pairs_of_another_list_are_refused() {
        let effort = Effort::default();
        for length in [0, 23, usize::MAX] {
            let cells = matrix_part(
                &games(),
                Pairs::all(length),
                Measure::Wd,
                &effort,
                drop,
                |_| {},
            );
            assert!(matches!(cells, Err(Unanswered::OutOfRange(_))));
        }
    }

    #[test]
    fn there_is_no_row_past_the_last() {
        for size in [0, 1, 3] {
            let found = matrix(&games()[..size], Measure::Wd, &Effort::default(), |_| {}).unwrap();
            assert_eq!(found.row(size).count(), 0);
        }
    }

    #[test]
    fn a_matrix_that_is_cancelled_on_its_way_has_no_answer() {
        let (effort, cancel) = Effort::cancellable();
        let games: Vec<Subject> = (0..200).map(|n| Game::integer(n).into()).collect();
        let found = matrix(&games, Measure::Discrete, &effort, |_| cancel.raise());
        assert_eq!(found.unwrap_err(), Halt::Interrupted.into());
    }

    #[test]
    fn hurried_bounds_hold_the_exact_distances() {
        let exact = matrix(&games(), Measure::Wd, &Effort::default(), |_| {}).unwrap();
        let hurried = matrix(&games(), Measure::Wd, &Effort::hurried(), |_| {}).unwrap();
        for (exact, bounds) in exact.distances.iter().zip(&hurried.distances) {
            assert!(bounds.lower <= exact.lower && exact.upper <= bounds.upper);
        }
    }
}
