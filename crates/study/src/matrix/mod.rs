//! The distances between all the games of a list.

mod destination;
mod file;
mod formats;
mod journal;
mod pairs;
mod shards;
mod square;

pub use destination::{Destination, MatrixFormat};
pub use file::{MatrixEvent, MatrixSummary, NamedGames, merge, write_matrix};
pub use pairs::Pairs;
use serde::{Serialize, Serializer};
use upstar_distance::{Amount, Interval, Measure, Subject};
use upstar_values::{Dyadic, budget};

use crate::{Effort, Unanswered};

/// The distances between all the games of a list, in memory. In JSON it is the list of its rows.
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
    effort: &Effort,
) -> Result<Interval, Unanswered> {
    effort.measure(|search| measure.between(&games[i], &games[j], search))
}

/// Measures all the pairs of `games`, on all threads. `progress` hears how many more are done.
pub fn matrix(
    games: &[Subject],
    measure: Measure,
    effort: &Effort,
    progress: impl FnMut(u64) + Send,
) -> Result<Matrix, Unanswered> {
    let distances = matrix_part(
        games,
        Pairs::all(games.len()),
        measure,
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
pub fn matrix_part<T: Send>(
    games: &[Subject],
    pairs: Pairs,
    measure: Measure,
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
    let mut cells = Vec::new();
    let measure_pair = |i, j, batch: &mut Vec<_>| {
        batch.push(between(games, (i, j), measure, effort).map(&convert))
    };
    pairs.in_batches(0, measure_pair, |batch, count| -> Result<(), Unanswered> {
        for cell in batch {
            cells.push(cell?);
        }
        progress(count);
        Ok(())
    })?;
    Ok(cells)
}
