//! Computing each kind of claim.
//!
//! An upper bound under wd holds under every reading of the definition, and so does a lower bound
//! that comes from the trees of play. A claim that fails by one of these is false. One that fails
//! only by another lower bound is not met under wd.

use std::ops::RangeInclusive;

use upstar_distance::{Agreement, Amount, Measure, Metric, Undefined};
use upstar_values::{Dyadic, Form, Game, Loopy, Sidling};

use super::ClaimVerdict::{self, False, Holds, NotMet, Unsettled};
use super::games::{named, power_of_two};
use super::statement::{Cases, Check, Sense};
use crate::approximation::describe;
use crate::sequence::{Trend, loopy_bounds};
use crate::tables::{Phrase, phrase};
use crate::{Bounds, Effort, Step, Unanswered, Verdict};

/// A sidling sequence is checked for this many terms.
const SIDLED_TERMS: i64 = 6;

pub(super) struct Finding {
    pub verdict: ClaimVerdict,
    pub computed: Phrase,
}

type Checked = Result<Finding, Unanswered>;

pub(super) fn run(check: &Check, effort: &Effort) -> Checked {
    match check {
        Check::Fact(statement, is_true) => {
            let is_true = is_true();
            let verdict = if is_true { Holds } else { False };
            Ok(Finding {
                verdict,
                computed: phrase![Phrase::typed(*statement), format!(" is {is_true}")],
            })
        }
        Check::Distance(sense, cases, claimed) => distances(*sense, cases, *claimed, effort),
        Check::Vanishes(cases) => trend(true, cases, effort),
        Check::Persists(cases) => trend(false, cases, effort),
        Check::Grows(cases) => growth(cases, effort),
        Check::Sidles(name, start, term) => sidling(&named(name), &start(), *term),
        Check::Obstructed(name) => obstruction(&named(name)),
        Check::Unreachable(name, cases) => reach(name, cases),
        Check::Triangle(measure, games) => triangles(*measure, &games(), effort),
        Check::Separated(games, size) => separation(&games(), *size, effort),
    }
}

fn wd(g: &Loopy, h: &Loopy, effort: &Effort) -> Result<Bounds, Unanswered> {
    loopy_bounds(g, h, Metric::Wd, effort)
}

fn graph(game: &Loopy) -> Result<&Form, Unanswered> {
    Ok(game.form().ok_or(Undefined::NoGraph)?)
}

fn listed(range: &RangeInclusive<i64>, cells: impl IntoIterator<Item: Into<Phrase>>) -> Phrase {
    let start = format!("for $n = {}$ to {}: ", range.start(), range.end());
    phrase![Phrase::with_formulas(&start), Phrase::joined(cells, ", ")]
}

fn distances(sense: Sense, cases: &Cases, claimed: fn(i64) -> Dyadic, effort: &Effort) -> Checked {
    let claims_upper = sense != Sense::AtLeast;
    let claims_lower = sense != Sense::AtMost;
    let mut worst = Holds;
    let mut cells = Vec::new();
    for n in cases.range.clone() {
        let [g, h] = (cases.games)(n);
        let claimed = Amount::from(&claimed(n));
        let bounds = wd(&g, &h, effort)?;
        // This lower bound holds under every reading, and so does any upper bound under wd.
        let everywhere = Amount::from(Agreement::between(graph(&g)?, graph(&h)?).least_distance());
        let verdict = if claims_upper && everywhere > claimed
            || claims_lower && bounds.upper < claimed
        {
            False
        } else if claims_upper && bounds.lower > claimed {
            NotMet
        } else if claims_upper && bounds.upper > claimed || claims_lower && bounds.lower < claimed {
            Unsettled
        } else {
            Holds
        };
        worst = worst.max(verdict);
        cells.push(bounds.interval());
    }
    Ok(Finding {
        verdict: worst,
        computed: listed(&cases.range, cells),
    })
}

fn trend(should_vanish: bool, cases: &Cases, effort: &Effort) -> Checked {
    let mut steps = Vec::new();
    for n in cases.range.clone() {
        let [g, h] = (cases.games)(n);
        steps.push(Step::between(
            graph(&g)?,
            graph(&h)?,
            &effort.for_search().part(0.4),
        ));
    }
    let verdict = match (Trend::of(&steps).verdict, should_vanish) {
        (Verdict::Vanishing, true) | (Verdict::Recurring(_), false) => Holds,
        (Verdict::Undecided | Verdict::TooFew, _) => Unsettled,
        (Verdict::Vanishing, false) | (Verdict::Recurring(_), true) => False,
    };
    let cells = steps.iter().map(|step| step.bounds().interval());
    Ok(Finding {
        verdict,
        computed: phrase!["wd-l1 ", listed(&cases.range, cells)],
    })
}

fn growth(cases: &Cases, effort: &Effort) -> Checked {
    let mut all = Vec::new();
    for n in cases.range.clone() {
        let [g, h] = (cases.games)(n);
        all.push(wd(&g, &h, effort)?);
    }
    let verdict = if all.windows(2).all(|two| two[0].upper < two[1].lower) {
        Holds
    } else if all[all.len() - 1].upper <= all[0].lower {
        False
    } else {
        Unsettled
    };
    Ok(Finding {
        verdict,
        computed: listed(&cases.range, &all),
    })
}

fn sidling(game: &Loopy, start: &Loopy, term: fn(i64) -> Game) -> Checked {
    let range = 1..=SIDLED_TERMS;
    let terms: Vec<Loopy> = Sidling::new(graph(game)?, start)
        .take(SIDLED_TERMS as usize)
        .collect();
    let claimed: Vec<Loopy> = range.clone().map(|n| term(n).into()).collect();
    let verdict = if terms == claimed { Holds } else { False };
    Ok(Finding {
        verdict,
        computed: listed(&range, &terms),
    })
}

fn obstruction(game: &Loopy) -> Checked {
    let form = graph(game)?;
    let mut loopy =
        (0..form.vertex_count() as u32).filter(|&vertex| form.short_value(vertex).is_none());
    let is_everywhere = loopy.all(|vertex| form.follower(vertex).flaw().is_some());
    Ok(match form.flaw() {
        Some(flaw) if is_everywhere => Finding {
            verdict: Holds,
            computed: describe(form, flaw),
        },
        _ => Finding {
            verdict: Unsettled,
            computed: "no obstruction found".into(),
        },
    })
}

/// Looks for graphs that equal the game called `name`, and agree ever longer with canonical games.
fn reach(name: &str, cases: &Cases) -> Checked {
    let mut agreements = Vec::new();
    for n in cases.range.clone() {
        let [term, equal] = (cases.games)(n);
        if let Agreement::Moves(moves) = Agreement::between(graph(&term)?, graph(&equal)?)
            && equal == named(name)
        {
            agreements.push(moves);
        }
    }
    let is_refuted = agreements.len() == cases.range.clone().count()
        && agreements.is_sorted_by(|earlier, later| earlier < later);
    Ok(Finding {
        verdict: if is_refuted { False } else { Unsettled },
        computed: phrase![
            "moves for which a canonical game has the tree of a graph that equals ",
            format!("{name}, "),
            listed(&cases.range, agreements),
        ],
    })
}

fn triangles(measure: Measure, games: &[Game], effort: &Effort) -> Checked {
    let mut distances: Vec<Vec<Bounds>> = Vec::new();
    for &g in games {
        let mut row = Vec::new();
        for &h in games {
            row.push(match measure {
                Measure::Wd => wd(&g.into(), &h.into(), effort)?,
                _ => crate::distance(&g.into(), &h.into(), measure, false, effort)?.bounds,
            });
        }
        distances.push(row);
    }
    let mut verdict = Holds;
    for from in 0..games.len() {
        for by in 0..games.len() {
            for to in 0..from {
                let direct = &distances[from][to];
                let first = &distances[from][by];
                let second = &distances[by][to];
                if direct.lower > first.upper.clone() + second.upper.clone() {
                    let claim = phrase![games[from], " to ", games[to], " is ", direct];
                    let detour = phrase![first, Phrase::formula(" + ", "+"), second];
                    let computed = phrase![claim, ", but ", detour, " by way of ", games[by]];
                    // Only wd has a second reading.
                    let verdict = if measure == Measure::Wd {
                        NotMet
                    } else {
                        False
                    };
                    return Ok(Finding { verdict, computed });
                }
                if direct.upper > first.lower.clone() + second.lower.clone() {
                    verdict = Unsettled;
                }
            }
        }
    }
    Ok(Finding {
        verdict,
        computed: format!("no exception among {} games", games.len()).into(),
    })
}

fn separation(games: &[Game], size: fn(Game) -> i64, effort: &Effort) -> Checked {
    let mut verdict = Holds;
    for (place, &g) in games.iter().enumerate() {
        for &h in &games[..place] {
            let d = size(g).max(size(h));
            let claimed = Amount::from(&power_of_two(1 - d));
            let bounds = wd(&g.into(), &h.into(), effort)?;
            if bounds.upper < claimed {
                let although = Phrase::with_formulas(&format!(", although $d = {d}$"));
                return Ok(Finding {
                    verdict: False,
                    computed: phrase![g, " to ", h, " is ", &bounds, although],
                });
            }
            if bounds.lower < claimed {
                verdict = Unsettled;
            }
        }
    }
    Ok(Finding {
        verdict,
        computed: format!("0 nearer pairs among {} games", games.len()).into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loose_bounds_leave_a_claim_unsettled_and_never_reverse_it() {
        let games = Game::born_by(2).unwrap();
        let checks: [fn(&[Game], &Effort) -> Checked; 2] = [
            |games, effort| triangles(Measure::Wd, games, effort),
            |games, effort| separation(games, |_| 2, effort),
        ];
        for check in checks {
            let exact = check(&games[..12], &Effort::default()).unwrap().verdict;
            let hurried = check(&games[..12], &Effort::hurried()).unwrap().verdict;
            assert_ne!(exact, Unsettled);
            assert!([exact, Unsettled].contains(&hurried));
        }
    }
}
