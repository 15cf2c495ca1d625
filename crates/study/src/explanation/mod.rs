//! How a game simplifies to its canonical form, one step at a time, and who wins it.
//!
//! Left's option is dominated if she has another that is at least as great. It is reversible if
//! Right has a reply that is at most the whole game. Removing the one kind and bypassing the other,
//! for both players, leaves the canonical form (*On Numbers and Games*, chapter 10).

mod report;

use std::hash::Hash;

pub use report::meaning_of;
use rustc_hash::FxHashSet;
use serde::{Serialize, Serializer};
use upstar_rules::Position;
use upstar_values::{Game, Outcome, Player, Simplification, budget};

use crate::tables::{Phrase, phrase};
use crate::{Unanswered, text};

/// A short game as somebody wrote it, with options that may be dominated or reversible.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::{Argument, Family};
/// use upstar::study::WrittenGame;
/// use upstar::{Outcome, Player};
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let board = rules.position(&[Argument::Integer(3), Argument::Integer(2)])?;
/// assert_eq!(board.written_options(Player::Right)?.len(), 3);
/// assert_eq!(board.short_value()?.outcome(), Outcome::N);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait WrittenGame: Clone + Eq + Hash {
    /// Why it may have no options or no short value.
    type Error;

    /// Its text.
    fn text(&self) -> String;

    /// Its value.
    fn short_value(&self) -> Result<Game, Self::Error>;

    /// The games to which `player` can move.
    fn written_options(&self, player: Player) -> Result<Vec<Self>, Self::Error>;

    /// The games that are written inside it: the options in its braces, or the terms of its sum.
    fn inner_games(&self) -> Vec<Self> {
        Vec::new()
    }

    /// Whether it is written in braces. Those get a working of their own wherever they stand.
    fn is_in_braces(&self) -> bool {
        false
    }
}

impl WrittenGame for Position {
    type Error = Unanswered;

    fn text(&self) -> String {
        self.to_string()
    }

    fn short_value(&self) -> Result<Game, Unanswered> {
        self.value()?
            .as_short()
            .ok_or(Unanswered::OutOfRange("only a short game can be explained"))
    }

    fn written_options(&self, player: Player) -> Result<Vec<Position>, Unanswered> {
        Ok(self.options(player))
    }
}

/// Why a form can be made simpler.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::{Argument, Family};
/// use upstar::study::{Rule, explain};
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let board = rules.position(&[Argument::Integer(3), Argument::Integer(2)])?;
/// let explanation = explain(&board)?;
/// assert_eq!(explanation.forms[0].steps[0].rule, Rule::Dominated);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rule {
    /// Another option is at least as good.
    Dominated,
    /// The opponent has a reply that is no worse for them than the whole game.
    Reversible,
    /// The options are numbers, and Left's is below Right's.
    #[serde(rename = "simplest number")]
    SimplestNumber,
}

/// One step towards a canonical form.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::{Argument, Family};
/// use upstar::study::explain;
/// use upstar::Player;
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let board = rules.position(&[Argument::Integer(3), Argument::Integer(2)])?;
/// let explanation = explain(&board)?;
/// let working = &explanation.forms[0];
/// let [left, _] = &working.steps.last().unwrap().result;
/// assert_eq!(left.as_slice(), working.value.options(Player::Left));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Simplified {
    /// The rule that it uses.
    pub rule: Rule,
    /// How the rule applies, in a sentence or two.
    pub reason: String,
    /// The same, with its games as games.
    #[serde(skip)]
    sentence: Phrase,
    /// Left's options and Right's after it.
    #[serde(serialize_with = "in_braces")]
    pub result: [Vec<Game>; 2],
}

/// One form, and the steps from it to its canonical form.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::{Argument, Family};
/// use upstar::study::explain;
/// use upstar::Player;
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let board = rules.position(&[Argument::Integer(3), Argument::Integer(2)])?;
/// let explanation = explain(&board)?;
/// assert_eq!(explanation.forms[0].options[Player::Left].len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Working {
    /// The form as it was written.
    pub form: String,
    /// The values of Left's options and of Right's.
    #[serde(serialize_with = "in_braces")]
    pub options: [Vec<Game>; 2],
    /// The steps.
    pub steps: Vec<Simplified>,
    /// Its value.
    #[serde(serialize_with = "text::shown")]
    pub value: Game,
}

/// A first move that wins.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::{Argument, Family};
/// use upstar::study::explain;
/// use upstar::{Game, Player};
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let board = rules.position(&[Argument::Integer(3), Argument::Integer(2)])?;
/// let explanation = explain(&board)?;
/// let winning = &explanation.winning_moves[Player::Left][0];
/// assert!(winning.value >= Game::ZERO);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct WinningMove {
    /// The option, as it is written.
    pub option: String,
    /// Its value.
    #[serde(skip)]
    pub value: Game,
}

/// How a game simplifies, and who wins it.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::{Argument, Family};
/// use upstar::study::explain;
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let board = rules.position(&[Argument::Integer(3), Argument::Integer(2)])?;
/// let explanation = explain(&board)?;
/// assert!(explanation.to_string().contains("whoever starts wins"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The inner forms that simplify come first, and the whole game last.
    pub forms: Vec<Working>,
    /// Who wins.
    #[serde(serialize_with = "text::shown")]
    pub outcome: Outcome,
    /// The winning first moves of Left and of Right.
    #[serde(serialize_with = "by_player")]
    pub winning_moves: [Vec<WinningMove>; 2],
}

fn in_braces<S: Serializer>(sides: &[Vec<Game>; 2], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&report::braces(sides))
}

fn by_player<S: Serializer>(
    moves: &[Vec<WinningMove>; 2],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(Player::BOTH.map(|player| (player.to_string(), &moves[player])))
}

/// Explains `game`. It obeys the budget that it is run under.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::{Argument, Family};
/// use upstar::study::explain;
/// use upstar::Outcome;
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let board = rules.position(&[Argument::Integer(3), Argument::Integer(2)])?;
/// assert_eq!(explain(&board)?.outcome, Outcome::N);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain<G: WrittenGame>(game: &G) -> Result<Explanation, G::Error> {
    let outcome = game.short_value()?.outcome();
    let mut forms = Vec::new();
    work_inner_games(game, &mut forms, &mut FxHashSet::default())?;
    forms.push(Working::of(game)?);
    let mut winning_moves = [Vec::new(), Vec::new()];
    for player in Player::BOTH {
        for option in game.written_options(player)? {
            let value = option.short_value()?;
            if value.outcome().is_won_going_second(player) {
                winning_moves[player].push(WinningMove {
                    option: option.text(),
                    value,
                });
            }
        }
    }
    Ok(Explanation {
        forms,
        outcome,
        winning_moves,
    })
}

/// Adds the working of each pair of braces within `game` that simplifies, innermost first.
fn work_inner_games<G: WrittenGame>(
    game: &G,
    workings: &mut Vec<Working>,
    seen: &mut FxHashSet<G>,
) -> Result<(), G::Error> {
    for inner in game.inner_games() {
        if !seen.insert(inner.clone()) {
            continue;
        }
        budget::deeper(|| work_inner_games(&inner, workings, seen))?;
        if inner.is_in_braces() {
            let options = option_values(&inner)?;
            if !Simplification::steps(options).is_empty() {
                workings.push(Working::of(&inner)?);
            }
        }
    }
    Ok(())
}

fn option_values<G: WrittenGame>(game: &G) -> Result<[Vec<Game>; 2], G::Error> {
    let side = |player| -> Result<Vec<Game>, G::Error> {
        game.written_options(player)?
            .iter()
            .map(G::short_value)
            .collect()
    };
    Ok([side(Player::Left)?, side(Player::Right)?])
}

impl Working {
    fn of<G: WrittenGame>(game: &G) -> Result<Working, G::Error> {
        let options = option_values(game)?;
        let value = game.short_value()?;
        let mut steps: Vec<Simplified> = Vec::new();
        for (step, result) in Simplification::steps(options.clone()) {
            let before = steps.last().map_or(&options, |last| &last.result);
            let (rule, sentence) = reason(&step, before, value);
            steps.push(Simplified {
                rule,
                reason: sentence.to_string(),
                sentence,
                result,
            });
        }
        Ok(Working {
            form: game.text(),
            options,
            steps,
            value,
        })
    }
}

/// Why `step` may be taken from the options `before`, in a form whose value is `value`.
fn reason(step: &Simplification, before: &[Vec<Game>; 2], value: Game) -> (Rule, Phrase) {
    let at_least_for =
        |player: Player| Phrase::formula([" >=", " <="][player], [r"\ge", r"\le"][player]);
    match *step {
        Simplification::Dominated { player, option, by } if option == by => (
            Rule::Dominated,
            phrase![player, " has ", option, " twice, and one is enough."],
        ),
        Simplification::Dominated { player, option, by } => {
            let claim = phrase![player, "'s ", option, " is dominated"];
            let comparison = phrase![by, at_least_for(player), " ", option];
            (
                Rule::Dominated,
                phrase![claim, ", since ", comparison, ". Remove it."],
            )
        }
        Simplification::Reversed {
            player,
            option,
            through,
        } => {
            let opponent = player.opponent();
            let claim = phrase![player, "'s ", option, " is reversible"];
            let comparison = phrase![through, at_least_for(opponent), " the whole game"];
            let cause = phrase![opponent, " replies ", through, ", and ", comparison];
            let bypass = match through.options(player) {
                [] => phrase![player, " has no move from ", through, ", so it goes"],
                options => {
                    let options = Phrase::joined(options.iter().copied(), ", ");
                    phrase![
                        "Replace it by ",
                        player,
                        "'s moves from ",
                        through,
                        ": ",
                        options
                    ]
                }
            };
            (
                Rule::Reversible,
                phrase![claim, ": ", cause, ". ", bypass, "."],
            )
        }
        Simplification::SimplestNumber => {
            let [low, high] = Player::each(|player| before[player].first().copied());
            let above = low.map(|low| phrase!["above ", low]);
            let below = high.map(|high| phrase!["below ", high]);
            let range = Phrase::joined(above.into_iter().chain(below), " and ");
            let start = "The options are numbers, and the simplest number ";
            (
                Rule::SimplestNumber,
                phrase![start, range, " is ", value, "."],
            )
        }
    }
}
