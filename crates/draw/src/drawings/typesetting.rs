//! Names and captions that are the values of games, which LaTeX should set as mathematics.

use rustc_hash::FxHashMap;
use upstar_values::{Game, Loopy, Style, Writer};

use super::labels::{VALUED, mathematics};
use crate::picture::{Label, Picture, Shape};

/// A value with more letters is never written whole in a name.
const MOST_LETTERS: usize = 64;

/// The value of a game as text and as LaTeX, unless it is long.
pub(crate) fn text_and_latex(game: Game) -> Option<(String, String)> {
    let text = Writer::new(Style::Text).write(game, MOST_LETTERS).ok()?;
    let latex = Writer::new(Style::Latex).write(game, 16 * MOST_LETTERS);
    Some((text, latex.ok()?))
}

/// The value of `game` as pictures write it, if `name` is just the text of that value.
fn as_value(name: &str, game: &Loopy) -> Option<Label> {
    let most_bytes = 16 * MOST_LETTERS;
    let write = |style| match game.as_short() {
        Some(short) => Writer::new(style).write(short, most_bytes).ok(),
        None if game.form().is_some_and(|it| it.vertex_count() > VALUED) => None,
        None => game.to_text_within(style, most_bytes).ok(),
    };
    (write(Style::Text)? == name).then(|| mathematics(most_bytes, write))?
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

    /// What `draw` makes of the `names` of `games`. A name that is just the value of its own game
    /// is written as other pictures write values, and any other name stays as it is.
    pub(crate) fn with_names(
        names: &[String],
        games: impl IntoIterator<Item = Loopy>,
        draw: impl FnOnce(&[String]) -> Picture,
    ) -> Picture {
        let mut shown = names.to_vec();
        let mut formulas = Vec::new();
        for (name, game) in shown.iter_mut().zip(games) {
            if let Some(Label { text, latex, .. }) = as_value(name, &game) {
                name.clone_from(&text);
                formulas.extend(latex.map(|latex| (text, latex)));
            }
        }
        draw(&shown).typeset(formulas)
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

    #[test]
    fn a_value_has_its_symbols_and_a_name_that_reads_as_another_game_stays() {
        let games = [Game::UP, -Game::UP, Game::integer(1).switch()].map(Subject::from);
        let names = ["v", "v", "+-1"].map(String::from);
        for draw in [Picture::heat_map, Picture::map] {
            let picture = draw(&games, &names, Measure::WdL1, &Effort::default()).unwrap();
            let svg = picture.to_svg();
            assert!([">v<", ">↓<", ">±1<"].iter().all(|it| svg.contains(it)));
        }
    }
}
