//! Names and captions that are the values of games, which LaTeX should set as mathematics.

use rustc_hash::FxHashMap;
use upstar_values::{Game, Style, Writer};

use crate::picture::{Picture, Shape};

/// A value with more letters is never written whole in a name.
const MOST_LETTERS: usize = 64;

/// The value of a game as text and as LaTeX, unless it is long.
pub(crate) fn text_and_latex(game: Game) -> Option<(String, String)> {
    let text = Writer::new(Style::Text).write(game, MOST_LETTERS).ok()?;
    let latex = Writer::new(Style::Latex).write(game, 16 * MOST_LETTERS);
    Some((text, latex.ok()?))
}

impl Picture {
    /// The picture in which each line of plain text that is one of these texts has its LaTeX.
    pub(crate) fn typeset(
        mut self,
        formulas: impl IntoIterator<Item = (String, String)>,
    ) -> Picture {
        let formulas = FxHashMap::from_iter(formulas);
        for mark in &mut self.marks {
            if let Shape::Text(text) = &mut mark.shape
                && text.label.latex.is_none()
            {
                text.label.latex = formulas.get(&text.label.text).cloned();
            }
        }
        self
    }

    /// The picture in which a name that is just the value of one of `games` is mathematics.
    pub(crate) fn with_values_typeset(self, games: impl IntoIterator<Item = Game>) -> Picture {
        self.typeset(games.into_iter().filter_map(text_and_latex))
    }
}

#[cfg(test)]
mod tests {
    use upstar_distance::{Measure, Subject};
    use upstar_study::Effort;

    use super::*;
    use crate::Format;

    #[test]
    fn a_name_is_mathematics_only_if_it_is_the_value_of_a_game() {
        let games = [Game::UP, Game::STAR].map(Subject::from);
        let names = ["^", "^_"].map(String::from);
        let picture = Picture::heat_map(&games, &names, Measure::Bd, &Effort::default()).unwrap();
        let tikz = String::from_utf8(picture.render(Format::Tikz).unwrap()).unwrap();
        assert_eq!(tikz.matches(r"{${\uparrow}$}").count(), 2);
        assert_eq!(tikz.matches(r"{\textasciicircum{}\_}").count(), 2);
    }
}
