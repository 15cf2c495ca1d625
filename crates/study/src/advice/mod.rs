//! Where to play in a sum, by two rules of thumb and by best play (*Winning Ways*, chapter 6).
//!
//! One rule plays in the hottest component. Thermostrat plays in the component whose thermograph is
//! widest at the ambient temperature. A best move is one whose result no other move's beats.

mod table;

use std::fmt;

use serde::Serialize;
use upstar_values::{Dyadic, Game, Player};

use crate::text;

/// One term of the sum.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::advise;
/// use upstar::{Dyadic, Game};
///
/// let sum = [1, 3].map(|size| Game::integer(size).switch());
/// assert_eq!(advise(&sum).components[1].temperature, Dyadic::from(3));
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Component {
    /// Its value.
    #[serde(serialize_with = "text::shown")]
    pub value: Game,
    /// Its mean.
    #[serde(serialize_with = "text::shown")]
    pub mean: Dyadic,
    /// Its temperature.
    #[serde(serialize_with = "text::shown")]
    pub temperature: Dyadic,
}

/// A move in the sum that no other move beats.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::advise;
/// use upstar::Game;
///
/// let sum = [1, 3].map(|size| Game::integer(size).switch());
/// let best = &advise(&sum).left.best[0];
/// assert_eq!(best.option, Game::integer(3));
/// assert!(best.wins);
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BestMove {
    /// The number of the component, from 1.
    pub component: usize,
    /// What the component becomes.
    #[serde(serialize_with = "text::shown")]
    pub option: Game,
    /// What the sum becomes.
    #[serde(skip)]
    pub result: Game,
    /// Whether the player wins by it.
    pub wins: bool,
    /// The number at which play then stops.
    #[serde(serialize_with = "text::shown")]
    pub stop: Dyadic,
}

/// The advice for one player. A rule gives the number of a component, or none if there is no move.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::advise;
/// use upstar::Game;
///
/// let sum = [1, 3].map(|size| Game::integer(size).switch());
/// assert_eq!(advise(&sum).right.thermostrat, Some(2));
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayerAdvice {
    /// The first of the hottest components.
    pub hottest: Option<usize>,
    /// The component that is widest at the ambient temperature.
    pub thermostrat: Option<usize>,
    /// The ambient temperature.
    #[serde(serialize_with = "text::shown")]
    pub ambient_temperature: Dyadic,
    /// The best moves.
    pub best: Vec<BestMove>,
}

/// Where each player should move in a sum.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::advise;
/// use upstar::Game;
///
/// let sum = [1, 3].map(|size| Game::integer(size).switch());
/// assert!(advise(&sum).to_string().contains("Left: the hottest rule plays in 2."));
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// The terms of the sum.
    pub components: Vec<Component>,
    /// The advice for Left, going first.
    #[serde(rename = "Left")]
    pub left: PlayerAdvice,
    /// The advice for Right, going first.
    #[serde(rename = "Right")]
    pub right: PlayerAdvice,
}

/// Says where to play in the sum of `components`. It obeys the budget that it is run under.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::advise;
/// use upstar::Game;
///
/// let sum = [1, 3].map(|size| Game::integer(size).switch());
/// assert_eq!(advise(&sum).left.hottest, Some(2));
/// ```
pub fn advise(components: &[Game]) -> Advice {
    let component = |&value: &Game| Component {
        value,
        mean: value.mean(),
        temperature: value.temperature(),
    };
    Advice {
        components: components.iter().map(component).collect(),
        left: PlayerAdvice::new(components, Player::Left),
        right: PlayerAdvice::new(components, Player::Right),
    }
}

impl PlayerAdvice {
    /// The advice for `player` alone.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_values::*}; }
    /// use upstar::study::PlayerAdvice;
    /// use upstar::{Game, Player};
    ///
    /// let advice = PlayerAdvice::new(&[Game::integer(1)], Player::Right);
    /// assert_eq!(advice.hottest, None);
    /// ```
    pub fn new(components: &[Game], player: Player) -> PlayerAdvice {
        let rules = upstar_values::Advice::new(components, player);
        let best_move = |made: upstar_values::BestMove| BestMove {
            component: made.component + 1,
            option: made.option,
            result: made.result,
            wins: made.result.outcome().is_won_going_second(player),
            stop: made.result.stop(player.opponent()).clone(),
        };
        PlayerAdvice {
            hottest: rules.hottest.map(|place| place + 1),
            thermostrat: rules.thermostrat.map(|place| place + 1),
            ambient_temperature: rules.ambient,
            best: upstar_values::BestMove::all(components, player)
                .into_iter()
                .map(best_move)
                .collect(),
        }
    }

    fn rules_of_thumb(&self) -> String {
        let [hottest, thermostrat] = [self.hottest, self.thermostrat].map(|it| self.choice(it));
        format!("the hottest rule {hottest}. Thermostrat {thermostrat}.")
    }

    fn choice(&self, component: Option<usize>) -> String {
        match component {
            None => "has no move".into(),
            Some(number) if self.best.iter().any(|made| made.component == number) => {
                format!("plays in {number}")
            }
            Some(number) => format!("plays in {number}, where no move is best"),
        }
    }
}

impl BestMove {
    fn verdict(&self) -> &'static str {
        if self.wins { "wins" } else { "loses" }
    }
}

impl fmt::Display for PlayerAdvice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rules_of_thumb())?;
        for made in &self.best {
            write!(f, "\n  Best: in {} to {}, ", made.component, made.option)?;
            write!(
                f,
                "which {}; play then stops at {}.",
                made.verdict(),
                made.stop
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, component) in (1..).zip(&self.components) {
            let Component {
                value,
                mean,
                temperature,
            } = component;
            writeln!(
                f,
                "Component {number}: {value}, with mean {mean} and temperature {temperature}."
            )?;
        }
        write!(f, "Left: {}\nRight: {}", self.left, self.right)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_has_a_move_in_the_empty_sum() {
        let advice = advise(&[]);
        for player in [advice.left, advice.right] {
            assert_eq!((player.hottest, player.thermostrat), (None, None));
            assert!(player.best.is_empty());
        }
    }
}
