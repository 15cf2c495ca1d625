//! All the measures behind one interface.

use std::fmt;

use upstar_values::{Budget, Dyadic, Game, limits};

use crate::alignment::Instance;
use crate::live::LiveBounds;
use crate::{
    Amount, Distance, EditDistance, FollowerDifference, Graph, Interval, LiveDistance,
    LoopyDistance, Metric, Resolution, Subject, Unshared, solver,
};

/// A way to say how far apart two games are. docs/measures.md tells which to pick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// Edits to the graph, each priced by its depth in its own game.
    #[default]
    Wd,
    /// As `Wd`, and a kept edge pays its change of weight.
    WdL1,
    /// Edits to the graph, each priced by its depth at that moment.
    WdLive,
    /// Graph edit distance.
    Ed,
    /// The sum of 2^-birthday over the followers of just one game.
    Bs,
    /// The least birthday of such a follower.
    Bd,
    /// 2^-bd.
    BdUltra,
    /// The resolution distance.
    Rd,
    /// 0 or 1.
    Discrete,
}

/// Why a game has no distances under a measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undefined {
    /// The measure is for short games.
    #[error("{0} is defined only for short games, and this one is loopy")]
    Loopy(Measure),
    /// The game is loopy, and was not given by a graph.
    #[error(
        "this game is known only by its two sides, as `g & h` or a large sum is, and has no graph; type one with labels, such as `a{{{{|a}}|}}`"
    )]
    NoGraph,
}

/// What shows that a distance is no more than its upper bound, or for rd no less than its lower one.
pub enum Evidence<'a> {
    /// Nothing is needed.
    None,
    /// An alignment of two short games. Under wd-live it stands for a sequence that is too long
    /// to list within the budget: its edits are that sequence, at the same prices.
    Aligned(Distance<'a>),
    /// An alignment of two unfoldings.
    Unfolded(Box<LoopyDistance>),
    /// Edits at live prices.
    Live(LiveDistance<'a>),
    /// Edits at 1 each.
    Edited(EditDistance<'a>),
    /// The followers that count.
    Followers(Vec<Unshared>),
    /// A game that compares differently with the two, and its birthday.
    Separator(Game, usize),
}

impl Measure {
    /// Every measure.
    pub const ALL: &[Measure] = &[
        Measure::Wd,
        Measure::WdL1,
        Measure::WdLive,
        Measure::Ed,
        Measure::Bs,
        Measure::Bd,
        Measure::BdUltra,
        Measure::Rd,
        Measure::Discrete,
    ];

    /// The name that `--metric` takes.
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// Its meaning, in a few words.
    pub fn meaning(self) -> &'static str {
        self.words()[1]
    }

    fn words(self) -> [&'static str; 2] {
        match self {
            Measure::Wd => ["wd", "each edge priced by its depth in its own game"],
            Measure::WdL1 => [
                "wd-l1",
                "each edge priced by its depth in its own game, and a kept edge by its change of weight",
            ],
            Measure::WdLive => [
                "wd-live",
                "each edit priced by its depth in the graph as it then stands",
            ],
            Measure::Ed => [
                "ed",
                "1 for each vertex and each edge that is removed or added",
            ],
            Measure::Bs => [
                "bs",
                "the sum of 2^-birthday over the followers of just one game",
            ],
            Measure::Bd => ["bd", "the least birthday of a follower of just one game"],
            Measure::BdUltra => [
                "bd-ultra",
                "2^-birthday of the oldest follower of just one game",
            ],
            Measure::Rd => [
                "rd",
                "2^-birthday of the simplest game that compares differently with the two",
            ],
            Measure::Discrete => ["discrete", "0 for equal games and otherwise 1"],
        }
    }

    /// The measure called `name`, in any letter case.
    pub fn named(name: &str) -> Option<Measure> {
        Measure::ALL
            .iter()
            .copied()
            .find(|measure| measure.name().eq_ignore_ascii_case(name))
    }

    /// Whether it obeys the axioms of a metric on short games.
    pub fn is_metric(self) -> bool {
        !matches!(self, Measure::Wd | Measure::Bd)
    }

    fn as_alignment_cost(self) -> Option<Metric> {
        match self {
            Measure::Wd => Some(Metric::Wd),
            Measure::WdL1 => Some(Metric::WdL1),
            _ => None,
        }
    }

    /// Checks that `subject` has distances, and does the work that they all need.
    pub fn prepare(self, subject: &Subject) -> Result<(), Undefined> {
        if subject.as_game().is_none() && self.as_alignment_cost().is_some() {
            return subject
                .to_loopy()
                .form()
                .map(drop)
                .ok_or(Undefined::NoGraph);
        }
        let prepared = match self {
            Measure::Rd | Measure::Discrete => subject.short_value().is_some(),
            Measure::Bs | Measure::Bd | Measure::BdUltra => subject.birthdays().is_some(),
            _ => subject.graph().is_some(),
        };
        prepared.then_some(()).ok_or(Undefined::Loopy(self))
    }

    /// Bounds on the distance from `g` to `h`. A search ends when `budget` runs out.
    pub fn between(self, g: &Subject, h: &Subject, budget: &Budget) -> Result<Interval, Undefined> {
        self.explain(g, h, budget).map(|(interval, _)| interval)
    }

    /// As [`Measure::between`], with the evidence.
    #[doc(hidden)]
    pub fn explain<'a>(
        self,
        g: &'a Subject,
        h: &'a Subject,
        budget: &Budget,
    ) -> Result<(Interval, Evidence<'a>), Undefined> {
        let loopy = Undefined::Loopy(self);
        let graphs = || g.graph().zip(h.graph()).ok_or(loopy);
        let games = || g.short_value().zip(h.short_value()).ok_or(loopy);
        if let Some(metric) = self.as_alignment_cost() {
            if g.as_game().is_none() || h.as_game().is_none() {
                let distance = LoopyDistance::between(&g.to_loopy(), &h.to_loopy(), metric, budget)
                    .ok_or(Undefined::NoGraph)?;
                let interval = Interval::new(distance.lower.clone(), distance.upper.clone());
                return Ok((interval, Evidence::Unfolded(Box::new(distance))));
            }
            let distance = graphs().map(|(g, h)| Distance::between(g, h, metric, budget))?;
            return Ok((
                Interval::new(distance.lower(), distance.upper()),
                Evidence::Aligned(distance),
            ));
        }
        Ok(match self {
            Measure::WdLive => {
                let bounds = graphs().map(|(g, h)| LiveBounds::between(g, h, budget))?;
                let interval = Interval::new(&bounds.lower, &bounds.upper);
                if bounds.can_be_listed(budget) {
                    (interval, Evidence::Live(bounds.listed()))
                } else {
                    (interval, Evidence::Aligned(bounds.wd))
                }
            }
            Measure::Ed => {
                let distance = graphs().map(|(g, h)| EditDistance::between(g, h, budget))?;
                (
                    Interval::new(&whole(distance.lower), &whole(distance.upper)),
                    Evidence::Edited(distance),
                )
            }
            Measure::Rd => match games().map(|(g, h)| Resolution::between(g, h, budget))? {
                Some(Resolution {
                    earliest,
                    witness,
                    latest,
                }) => (
                    Interval::new(&power(latest), &power(earliest)),
                    Evidence::Separator(witness, latest),
                ),
                None => (Interval::exactly(&Dyadic::ZERO), Evidence::None),
            },
            Measure::Discrete => (
                games().map(|(g, h)| Interval::exactly(&whole((g != h).into())))?,
                Evidence::None,
            ),
            _ => self.of_followers(FollowerDifference::of(
                g.birthdays().zip(h.birthdays()).ok_or(loopy)?.into(),
            )),
        })
    }

    fn of_followers(self, mut difference: FollowerDifference) -> (Interval, Evidence<'static>) {
        let least = difference.least_birthday();
        let amount: Amount = match self {
            Measure::Bs => (&difference.birthday_sum()).into(),
            Measure::Bd => least.map_or(Amount::Infinite, |day| (&whole(day as usize)).into()),
            _ => (&least.map_or(Dyadic::ZERO, |day| power(day as usize))).into(),
        };
        difference
            .0
            .retain(|follower| self == Measure::Bs || Some(follower.birthday) == least);
        (Interval::exactly(amount), Evidence::Followers(difference.0))
    }

    fn short_graphs<'a>(g: &'a Subject, h: &'a Subject) -> Option<[&'a Graph; 2]> {
        g.as_game()
            .and(h.as_game())
            .and_then(|_| Some([g.graph()?, h.graph()?]))
    }

    /// A lower bound that takes about linear time.
    #[doc(hidden)]
    pub fn quick_bound(self, g: &Subject, h: &Subject) -> Dyadic {
        let bound = match (self, self.as_alignment_cost()) {
            (_, Some(metric)) => Measure::short_graphs(g, h)
                .map(|graphs| solver::quick_bound(Instance { graphs, metric })),
            (Measure::Ed, _) => {
                Measure::short_graphs(g, h).map(|graphs| whole(EditDistance::quick_bound(graphs)))
            }
            (Measure::WdLive, _) => Measure::short_graphs(g, h).map(LiveDistance::quick_bound),
            _ => None,
        };
        bound.unwrap_or_default()
    }

    /// As [`Measure::between`], but `None` as soon as the distance is proved to be more than `most`.
    #[doc(hidden)]
    pub fn within(
        self,
        g: &Subject,
        h: &Subject,
        most: &Amount,
        budget: &Budget,
    ) -> Result<Option<Interval>, Undefined> {
        if let (Some(metric), Amount::Finite(most)) = (self.as_alignment_cost(), most)
            && let Some(graphs) = Measure::short_graphs(g, h)
        {
            let bounds = solver::solve_within(Instance { graphs, metric }, most, budget);
            return Ok(bounds.map(|(lower, upper)| Interval::new(&lower, &upper)));
        }
        self.between(g, h, budget)
            .map(|interval| Some(interval).filter(|interval| interval.lower <= *most))
    }
}

fn whole(count: usize) -> Dyadic {
    Dyadic::new(count, 0)
}

/// 2^-`day`. Past the limit on numbers it is 0, which happens only to a lower bound.
fn power(day: usize) -> Dyadic {
    if day > limits::NUMBER_BITS {
        Dyadic::ZERO
    } else {
        Dyadic::new(1, day)
    }
}

impl From<Metric> for Measure {
    fn from(metric: Metric) -> Measure {
        match metric {
            Metric::Wd => Measure::Wd,
            Metric::WdL1 => Measure::WdL1,
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
