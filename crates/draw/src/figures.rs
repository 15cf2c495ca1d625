//! Pictures that need a question answered first: a distance, the steps of a sequence, a matrix.

use upstar_distance::{Aim, Interval, Measure, Subject, Undefined};
use upstar_study::{Effort, Extras, Limit, Measurement, Pairs, Step, Unanswered};
use upstar_values::{Loopy, clip};

use crate::drawings::typesetting::text_and_latex;
use crate::{Detail, Picture};

const HEAT_MAP_GAMES: usize = 400;
const MAP_GAMES: usize = 2000;

/// Why there is no picture.
///
/// ```
/// # mod upstar {
/// #     pub use {upstar_draw::*, upstar_study as study};
/// #     pub use {upstar_distance::*, upstar_values::*};
/// # }
/// use upstar::study::Effort;
/// use upstar::{Measure, Picture, Undrawn};
///
/// let refused = Picture::heat_map(&[], &[], Measure::Wd, &Effort::default());
/// assert!(matches!(refused, Err(Undrawn::ListLength(_))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Undrawn {
    /// The question behind the picture has no answer.
    #[error(transparent)]
    Unanswered(#[from] Unanswered),
    /// The list is empty, or has more than this many games.
    #[error("this picture needs from 1 to {0} games")]
    ListLength(usize),
    /// The first number, of games, is not the second, of names.
    #[error("there are {0} games, and {1} names")]
    NameCount(usize, usize),
    /// A map was asked for under this measure, which breaks the triangle inequality.
    #[error("a map needs a metric, and {0} is not one")]
    NoMetric(Measure),
}

/// A distance, with a picture from the same search, so that they agree even if it was cut short.
///
/// ```
/// # mod upstar {
/// #     pub use {upstar_draw::*, upstar_study as study};
/// #     pub use {upstar_distance::*, upstar_values::*};
/// # }
/// use upstar::study::Effort;
/// use upstar::{DrawnDistance, Game, Measure, Subject};
///
/// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
/// let drawn = DrawnDistance::between(&g, &h, Measure::Bs, false, &Effort::default())?;
/// assert_eq!(drawn.measurement.bounds.brief(), "1/2");
/// assert!(drawn.picture.is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct DrawnDistance {
    /// The distance.
    pub measurement: Measurement,
    /// The edges that are kept, removed and added, or why this measure has no such picture.
    pub picture: Result<Picture, String>,
}

impl DrawnDistance {
    /// Measures the distance from `g` to `h`, and draws its alignment.
    ///
    /// ```
    /// # mod upstar {
    /// #     pub use {upstar_draw::*, upstar_study as study};
    /// #     pub use {upstar_distance::*, upstar_values::*};
    /// # }
    /// use upstar::study::Effort;
    /// use upstar::{DrawnDistance, Game, Measure, Subject};
    ///
    /// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
    /// let drawn = DrawnDistance::between(&g, &h, Measure::Wd, false, &Effort::default())?;
    /// assert!(drawn.picture?.to_svg().contains("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn between(
        g: &Subject,
        h: &Subject,
        measure: Measure,
        with_witness: bool,
        effort: &Effort,
    ) -> Result<DrawnDistance, Unanswered> {
        let extras = Extras {
            witness: with_witness,
            certificate: false,
        };
        DrawnDistance::with_extras(g, h, measure, extras, &Aim::default(), effort)
    }

    /// As [`DrawnDistance::between`], and it may have a certificate and an aim too.
    #[doc(hidden)]
    pub fn with_extras(
        g: &Subject,
        h: &Subject,
        measure: Measure,
        extras: Extras,
        aim: &Aim,
        effort: &Effort,
    ) -> Result<DrawnDistance, Unanswered> {
        DrawnDistance::with_detail(g, h, measure, extras, aim, Detail::Readable, effort)
    }

    /// As [`DrawnDistance::between`], with as much `detail` in the picture as is asked for.
    pub fn in_detail(
        g: &Subject,
        h: &Subject,
        measure: Measure,
        detail: Detail,
        effort: &Effort,
    ) -> Result<DrawnDistance, Unanswered> {
        let aim = Aim::default();
        DrawnDistance::with_detail(g, h, measure, Extras::default(), &aim, detail, effort)
    }

    /// As [`DrawnDistance::with_extras`], with as much `detail` in the picture as is asked for.
    #[doc(hidden)]
    pub fn with_detail(
        g: &Subject,
        h: &Subject,
        measure: Measure,
        extras: Extras,
        aim: &Aim,
        detail: Detail,
        effort: &Effort,
    ) -> Result<DrawnDistance, Unanswered> {
        let (measurement, picture) = upstar_study::distance_and_evidence(
            g,
            h,
            measure,
            extras,
            aim,
            effort,
            |interval, evidence| {
                Picture::of_alignment_in_detail(measure, interval, evidence, detail)
            },
        )?;
        let picture = picture.map_err(|cause| cause.to_string());
        Ok(DrawnDistance {
            measurement,
            picture,
        })
    }
}

impl Picture {
    /// The graph of a game as it was typed. A depth cuts a short game, and unfolds a loopy one.
    ///
    /// ```
    /// # mod upstar {
    /// #     pub use {upstar_draw::*, upstar_study as study};
    /// #     pub use {upstar_distance::*, upstar_values::*};
    /// # }
    /// use upstar::{Loopy, Picture};
    ///
    /// let picture = Picture::of_loopy(&Loopy::on(), Some(3))?;
    /// assert!(picture.to_svg().contains("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_loopy(game: &Loopy, depth: Option<usize>) -> Result<Picture, Unanswered> {
        let graph = game.form().or_else(|| game.as_stopper());
        let graph = graph.ok_or(Undefined::NoGraph)?;
        Ok(match graph.short_value(0) {
            Some(short) => Picture::of_game(short, depth),
            None => Picture::of_form(graph, depth),
        })
    }

    /// The graph of a game as it was typed, with all its vertices, up to 3,000.
    pub fn of_whole(game: &Loopy) -> Result<Picture, Unanswered> {
        let graph = game.form().or_else(|| game.as_stopper());
        Ok(Picture::of_whole_form(graph.ok_or(Undefined::NoGraph)?))
    }

    /// The pictures of terms 1, 2, ... of a sequence, side by side.
    ///
    /// ```
    /// # mod upstar {
    /// #     pub use {upstar_draw::*, upstar_study as study};
    /// #     pub use {upstar_distance::*, upstar_values::*};
    /// # }
    /// use upstar::{Game, Picture};
    ///
    /// let terms = [1, 2].map(|n| Picture::of_game(Game::integer(n), None));
    /// assert!(Picture::of_sequence(terms.into()).to_svg().contains("n = 2"));
    /// ```
    pub fn of_sequence(terms: Vec<Picture>) -> Picture {
        let captions: Vec<String> = (1..=terms.len()).map(|n| format!("n = {n}")).collect();
        let formulas = captions.iter().map(|text| (text.clone(), text.clone()));
        Picture::of_terms(terms, captions.clone()).typeset(formulas)
    }

    /// A log plot of wd-l1 from each of `terms` to the next, or to the game `to`.
    ///
    /// ```
    /// # mod upstar {
    /// #     pub use {upstar_draw::*, upstar_study as study};
    /// #     pub use {upstar_distance::*, upstar_values::*};
    /// # }
    /// use upstar::study::Effort;
    /// use upstar::{Game, Loopy, Picture};
    ///
    /// let terms = [1, 2, 3].map(Game::integer).map(Loopy::from);
    /// let plot = Picture::of_steps(&terms, Some(&Loopy::on()), &Effort::default())?;
    /// assert!(plot.to_svg().contains("wd-l1 from term n to on"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_steps(
        terms: &[Loopy],
        to: Option<&Loopy>,
        effort: &Effort,
    ) -> Result<Picture, Unanswered> {
        let steps = upstar_study::steps(terms, to, effort)?;
        let target = to.map(|game| match game.form() {
            Some(graph) => upstar_study::graph_text(graph),
            None => game.to_string(),
        });
        let in_caption = |(text, latex)| {
            let words = "wd-l1 from term n to ";
            (
                format!("{words}{text}"),
                format!(r"\mbox{{{words}}}{latex}"),
            )
        };
        let value = to.and_then(Loopy::as_short).and_then(text_and_latex);
        Ok(plot(&steps, Measure::WdL1, target).typeset(value.map(in_caption)))
    }

    /// A log plot of `to_limit`, the distances from the terms of a sequence to its limit. If there
    /// are none, it plots the distance from each term to the next.
    #[doc(hidden)]
    pub fn of_limit(found: &Limit, to_limit: &[Step]) -> Picture {
        match (&found.limit, to_limit.first()) {
            (Some(limit), Some(first)) => plot(to_limit, first.measure, Some(limit.graph_text())),
            _ => {
                let steps = found.terms.iter().filter_map(|term| term.step.clone());
                plot(&steps.collect::<Vec<_>>(), found.metric, None)
            }
        }
    }

    /// A heat map of the distances between all of `games`, of which there are at most 400.
    ///
    /// ```
    /// # mod upstar {
    /// #     pub use {upstar_draw::*, upstar_study as study};
    /// #     pub use {upstar_distance::*, upstar_values::*};
    /// # }
    /// use upstar::study::Effort;
    /// use upstar::{Game, Measure, Picture, Subject};
    ///
    /// let games = [0, 1, 2].map(Game::integer).map(Subject::from);
    /// let names = ["0", "1", "2"].map(String::from);
    /// let picture = Picture::heat_map(&games, &names, Measure::Wd, &Effort::default())?;
    /// assert!(picture.to_svg().contains("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn heat_map(
        games: &[Subject],
        names: &[String],
        measure: Measure,
        effort: &Effort,
    ) -> Result<Picture, Undrawn> {
        check_list(games, names, HEAT_MAP_GAMES)?;
        let rows = square(games, measure, effort)?;
        let draw = |names: &[String]| Picture::of_heat_map(names, &rows, measure.name());
        Ok(Picture::with_names(
            names,
            games.iter().map(Subject::to_loopy),
            draw,
        ))
    }

    /// At most 2000 `games` as points in the plane, as far apart as `metric` says where that can
    /// be.
    ///
    /// ```
    /// # mod upstar {
    /// #     pub use {upstar_draw::*, upstar_study as study};
    /// #     pub use {upstar_distance::*, upstar_values::*};
    /// # }
    /// use upstar::study::Effort;
    /// use upstar::{Game, Measure, Picture, Subject};
    ///
    /// let games = [0, 1, 2].map(Game::integer).map(Subject::from);
    /// let names = ["0", "1", "2"].map(String::from);
    /// assert!(Picture::map(&games, &names, Measure::WdL1, &Effort::default()).is_ok());
    /// assert!(Picture::map(&games, &names, Measure::Wd, &Effort::default()).is_err());
    /// ```
    pub fn map(
        games: &[Subject],
        names: &[String],
        metric: Measure,
        effort: &Effort,
    ) -> Result<Picture, Undrawn> {
        check_list(games, names, MAP_GAMES)?;
        if !metric.is_metric() {
            return Err(Undrawn::NoMetric(metric));
        }
        let rows = square(games, metric, effort)?;
        let draw = |names: &[String]| Picture::of_map(names, &rows, metric.name());
        Ok(Picture::with_names(
            names,
            games.iter().map(Subject::to_loopy),
            draw,
        ))
    }

    /// The games of each figure of *Mind the Gap*, as far as its text gives them.
    ///
    /// ```no_run
    /// # mod upstar {
    /// #     pub use {upstar_draw::*, upstar_study as study};
    /// #     pub use {upstar_distance::*, upstar_values::*};
    /// # }
    /// use upstar::Picture;
    ///
    /// for (number, figure) in (1..).zip(Picture::of_paper(Some(4))?) {
    ///     std::fs::write(format!("figure-{number}.svg"), figure.to_svg())?;
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_paper(depth: Option<usize>) -> Result<Vec<Picture>, Unanswered> {
        let mut figures = Vec::new();
        for figure in upstar_study::paper::figures() {
            let mut pictures = Vec::new();
            let mut captions = Vec::new();
            let mut games = Vec::new();
            for (caption, game) in figure {
                pictures.push(match depth {
                    Some(_) => Picture::of_loopy(&game, depth)?,
                    None => Picture::of_whole(&game)?,
                });
                captions.push(caption);
                games.push(game);
            }
            let draw = |captions: &[String]| Picture::of_terms(pictures, captions.to_vec());
            figures.push(Picture::with_names(&captions, games, draw));
        }
        Ok(figures)
    }
}

/// The plot of the distance from each term to the graph `target`, or else to the next term.
fn plot(steps: &[Step], measure: Measure, target: Option<String>) -> Picture {
    let bounds = |step: &Step| [step.lower.clone(), step.upper.clone()];
    let bounds: Vec<_> = steps.iter().map(bounds).collect();
    let target = target.map_or_else(|| "term n + 1".into(), |text| clip(&text));
    Picture::of_distances(&bounds, &format!("{measure} from term n to {target}"))
}

fn check_list(games: &[Subject], names: &[String], most: usize) -> Result<(), Undrawn> {
    if !(1..=most).contains(&games.len()) {
        Err(Undrawn::ListLength(most))
    } else if names.len() != games.len() {
        Err(Undrawn::NameCount(games.len(), names.len()))
    } else {
        Ok(())
    }
}

/// The lower and the upper bound on each distance, row by row.
fn square(
    games: &[Subject],
    measure: Measure,
    effort: &Effort,
) -> Result<Vec<Vec<[f64; 2]>>, Unanswered> {
    let rounded = |Interval { lower, upper }| [lower.to_f64(), upper.to_f64()];
    let pairs = Pairs::all(games.len());
    let cells = upstar_study::matrix_part(games, pairs, measure, effort, rounded, |_| {})?;
    let diagonal = rounded(upstar_study::Matrix::diagonal(measure));
    let mut rows = Vec::new();
    for i in 0..games.len() {
        let mut row = Vec::new();
        for j in 0..games.len() {
            row.push(match pairs.place_of(i, j) {
                Some(pair) => cells[pair],
                None => diagonal,
            });
        }
        rows.push(row);
    }
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use upstar_values::Game;

    use super::*;

    #[test]
    fn lists_too_short_for_a_distance_are_still_drawn() {
        let effort = Effort::default();
        let star = [Loopy::from(Game::STAR)];
        let games = [Subject::from(Game::STAR)];
        let names = ["*".to_owned()];
        let pictures = [
            Picture::of_sequence(Vec::new()),
            Picture::of_steps(&[], None, &effort).unwrap(),
            Picture::of_steps(&star, None, &effort).unwrap(),
            Picture::heat_map(&games, &names, Measure::Bd, &effort).unwrap(),
            Picture::map(&games, &names, Measure::Ed, &effort).unwrap(),
        ];
        for picture in pictures {
            let svg = picture.to_svg();
            assert!(svg.contains("<svg") && !svg.contains("NaN"), "{svg}");
        }
    }

    #[test]
    fn each_game_needs_a_name() {
        let drawn = Picture::heat_map(&[Game::STAR.into()], &[], Measure::Wd, &Effort::default());
        assert_eq!(drawn.err(), Some(Undrawn::NameCount(1, 0)));
    }
}
