//! `upstar paper`: computes each claim in claims.rs, and says how it fares.

use std::io::Write;

use crate::{Amount, Dyadic, Game, Loopy, Metric, Session, Value};
use serde_json::json;
use upstar_distance::{Agreement, Step};
use upstar_study::{Trend, Verdict};
use upstar_values::{Form, Sidling};

use crate::command::claims::{CLAIMS, Check, DEFINITIONS, Sense};
use crate::command::flags::{ReportFormat, Study};
use crate::command::output::stdout;
use crate::command::report::{Bounds, Failure};
use crate::command::{Finished, approximate, measure, ordered};

const HOLDS: &str = "holds";
const NOT_MET: &str = "not met under wd";
const FALSE: &str = "false under every reading";
/// Only for when the bounds found in the time do not settle a claim.
const OPEN: &str = "not settled in the time given";

const CAVEAT: &str =
    "Each claim is checked only for the cases shown, so for a sequence \"holds\" is evidence and not proof.
\"Not met under wd\" leaves open the reading that prices an edit by its depth at that moment.";

pub fn run(study: &Study) -> Finished {
    let mut all_good = true;
    let work = |claim: &(&'static str, &'static str, Check)| {
        let mut referee = Referee {
            study,
            session: Session::default(),
        };
        (
            claim.0,
            claim.1,
            study.within_limits(|| {
                referee
                    .value(DEFINITIONS, 0)
                    .and_then(|_| referee.judge(&claim.2))
            }),
        )
    };
    ordered::for_each(
        CLAIMS,
        rayon::current_num_threads(),
        &Default::default(),
        work,
        |(section, claim, result)| match result {
            Ok((verdict, found)) => study.format.print(
                &format!("[{section}] {claim}\n    computed: {found}\n    verdict:  {verdict}"),
                &json!({"section": section, "claim": claim, "computed": found, "verdict": verdict}),
            ),
            Err(failure) => failure
                .within(claim)
                .print(study.format, Default::default())
                .map(|good| all_good &= good),
        },
    )?;
    if study.format == ReportFormat::Text {
        writeln!(stdout(), "\n{CAVEAT}")?;
    }
    Ok(all_good)
}

struct Referee<'a> {
    study: &'a Study,
    session: Session,
}

type Judged = Result<(&'static str, String), Failure>;

fn plainly(holds: bool) -> &'static str {
    if holds { HOLDS } else { FALSE }
}

fn listed([first, last]: [i64; 2], cells: impl Iterator<Item = String>) -> String {
    format!(
        "for n = {first} to {last}: {}",
        cells.collect::<Vec<_>>().join(", ")
    )
}

impl Referee<'_> {
    fn value(&mut self, expression: &str, n: i64) -> Result<Option<Value>, Failure> {
        self.session.assign("n", Dyadic::from(n));
        self.session
            .evaluate(expression)
            .map_err(|error| Failure::of_input(&error, "", 1))
    }

    fn game(&mut self, expression: &str, n: i64) -> Result<Loopy, Failure> {
        self.value(expression, n)?
            .and_then(|value| value.as_loopy())
            .ok_or_else(measure::no_graph)
    }

    fn games(&mut self, expression: &str) -> Result<Vec<Game>, Failure> {
        let list = self.value(expression, 0)?;
        Ok(list
            .iter()
            .filter_map(Value::as_elements)
            .flatten()
            .filter_map(Value::as_game)
            .collect())
    }

    fn wd(&self, g: &Loopy, h: &Loopy) -> Result<Bounds, Failure> {
        Ok(Bounds::of(&measure::loopy(
            g,
            h,
            Metric::Wd,
            &self.study.search_budget(),
        )?))
    }

    fn judge(&mut self, check: &Check) -> Judged {
        match *check {
            Check::Fact(fact) => {
                let holds = self.value(fact, 0)?.and_then(|value| value.as_bool()) == Some(true);
                Ok((plainly(holds), format!("{fact} is {holds}")))
            }
            Check::Distance(sense, expressions, range) => self.distances(sense, expressions, range),
            Check::Vanishes(expected, games, range) => self.trend(expected, games, range),
            Check::Grows([g, h], range) => {
                let mut all = Vec::new();
                for n in range[0]..=range[1] {
                    let (g, h) = (self.game(g, n)?, self.game(h, n)?);
                    all.push(self.wd(&g, &h)?);
                }
                let (first, last) = (&all[0], &all[all.len() - 1]);
                let verdict = if all.windows(2).all(|two| two[0].upper < two[1].lower) {
                    HOLDS
                } else if last.upper <= first.lower {
                    NOT_MET
                } else {
                    OPEN
                };
                Ok((verdict, listed(range, all.iter().map(Bounds::brief))))
            }
            Check::Sidles([game, start, term]) => {
                let (game, start) = (self.game(game, 0)?, self.game(start, 0)?);
                let terms: Vec<Loopy> =
                    Sidling::new(game.form().ok_or_else(measure::no_graph)?, &start)
                        .take(6)
                        .collect();
                let expected = (1..=6)
                    .map(|n| self.game(term, n))
                    .collect::<Result<Vec<_>, _>>()?;
                Ok((
                    plainly(terms == expected),
                    listed([1, 6], terms.iter().map(Loopy::to_string)),
                ))
            }
            Check::Obstructed(game) => {
                let game = self.game(game, 0)?;
                let form = game.form().ok_or_else(measure::no_graph)?;
                let loopy = (0..form.vertex_count() as u32)
                    .filter(|&vertex| form.short_value(vertex).is_none());
                let flaw = form.flaw().filter(|_| {
                    loopy
                        .clone()
                        .all(|vertex| form.follower(vertex).flaw().is_some())
                });
                Ok(flaw.map_or((OPEN, "no obstruction found".into()), |flaw| {
                    (HOLDS, approximate::describe(form, flaw))
                }))
            }
            Check::Triangle(games) => self.triangles(games),
            Check::Separated(games) => {
                let games = self.games(games)?;
                let mut failures = 0;
                for (index, &g) in games.iter().enumerate() {
                    for &h in &games[..index] {
                        let day =
                            usize::try_from(g.birthday().max(h.birthday())).unwrap_or_default();
                        failures += usize::from(
                            self.wd(&g.into(), &h.into())?.lower
                                < Amount::from(&Dyadic::new(2, day)),
                        );
                    }
                }
                Ok((
                    if failures == 0 { HOLDS } else { NOT_MET },
                    format!("{failures} nearer pairs among {} games", games.len()),
                ))
            }
        }
    }

    fn distances(&mut self, sense: Sense, [g, h, claimed]: [&str; 3], range: [i64; 2]) -> Judged {
        let (mut cells, mut verdicts) = (Vec::new(), Vec::new());
        for n in range[0]..=range[1] {
            let (g, h) = (self.game(g, n)?, self.game(h, n)?);
            let claimed = self
                .game(claimed, n)?
                .as_short()
                .and_then(Game::as_number)
                .map(Amount::from)
                .unwrap_or(Amount::from(&Dyadic::ZERO));
            let bounds = self.wd(&g, &h)?;
            let everywhere = g
                .form()
                .zip(h.form())
                .map(|(g, h)| Agreement::between(g, h).least_distance())
                .unwrap_or_default();
            let (caps, floors) = (
                !matches!(sense, Sense::AtLeast),
                !matches!(sense, Sense::AtMost),
            );
            // An upper bound under wd is one under the other reading too.
            verdicts.push(
                if caps && Amount::from(everywhere) > claimed || floors && bounds.upper < claimed {
                    FALSE
                } else if caps && bounds.lower > claimed {
                    NOT_MET
                } else if caps && bounds.upper > claimed || floors && bounds.lower < claimed {
                    OPEN
                } else {
                    HOLDS
                },
            );
            cells.push(bounds.brief());
        }
        let worst = [FALSE, NOT_MET, OPEN]
            .into_iter()
            .find(|verdict| verdicts.contains(verdict));
        Ok((worst.unwrap_or(HOLDS), listed(range, cells.into_iter())))
    }

    fn trend(&mut self, expected: bool, [g, h]: [&str; 2], range: [i64; 2]) -> Judged {
        let mut steps = Vec::new();
        for n in range[0]..=range[1] {
            let [g, h]: [Option<Form>; 2] =
                [self.game(g, n)?, self.game(h, n)?].map(|game| game.form().cloned());
            let (g, h) = g.zip(h).ok_or_else(measure::no_graph)?;
            steps.push(Step::between(&g, &h, &self.study.search_budget().part(0.4)));
        }
        let verdict = match (Trend::of(&steps).verdict, expected) {
            (Verdict::Vanishing, true) | (Verdict::Recurring(_), false) => HOLDS,
            (Verdict::Undecided | Verdict::TooFew, _) => OPEN,
            _ => NOT_MET,
        };
        Ok((
            verdict,
            format!(
                "wd-l1 {}",
                listed(
                    range,
                    steps.iter().map(|step| Bounds::of_step(step).brief())
                )
            ),
        ))
    }

    fn triangles(&mut self, games: &str) -> Judged {
        let games: Vec<Loopy> = self.games(games)?.into_iter().map(Loopy::from).collect();
        let row = |g| {
            games
                .iter()
                .map(|h| self.wd(g, h))
                .collect::<Result<Vec<_>, _>>()
        };
        let all = games.iter().map(row).collect::<Result<Vec<_>, _>>()?;
        let places = 0..games.len();
        let mut triples = places.clone().flat_map(|i| {
            places
                .clone()
                .flat_map(move |j| (0..i).map(move |k| (i, j, k)))
        });
        Ok(
            match triples.find(|&(i, j, k)| {
                all[i][k].lower > all[i][j].upper.clone() + all[j][k].upper.clone()
            }) {
                Some((i, j, k)) => {
                    let [direct, first, second] =
                        [&all[i][k], &all[i][j], &all[j][k]].map(Bounds::brief);
                    (
                        NOT_MET,
                        format!(
                            "{} to {} is {direct}, but {first} + {second} by way of {}",
                            games[i], games[k], games[j]
                        ),
                    )
                }
                None => (HOLDS, format!("no exception among {} games", games.len())),
            },
        )
    }
}
