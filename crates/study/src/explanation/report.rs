//! An explanation as text, and as a table of steps for each form.

use std::fmt;

use upstar_values::{Game, Outcome, Player};

use super::{Explanation, WinningMove, Working};
use crate::tables::{Column, Phrase, Table, Tabular, phrase};

/// Left's options and Right's, between braces.
pub(super) fn braces(sides: &[Vec<Game>; 2]) -> Phrase {
    let options = |games: &Vec<Game>| games.iter().copied().map(Phrase::from).collect();
    Phrase::braces(sides.each_ref().map(options))
}

impl Working {
    /// Whether the form was written otherwise than as the values of its options.
    fn is_written_otherwise(&self) -> bool {
        self.form != braces(&self.options).to_string().replace(' ', "")
    }

    fn conclusion(&self) -> Phrase {
        let start = "No option is dominated or reversible now. The value is ";
        phrase![start, self.value, "."]
    }

    fn table(&self) -> Table {
        let mut start = Phrase::from("Its options");
        if self.is_written_otherwise() {
            start = phrase!["The options of ", Phrase::typed(&self.form)];
        }
        let mut rows = vec![vec![start, braces(&self.options)]];
        for step in &self.steps {
            rows.push(vec![step.sentence.clone(), braces(&step.result)]);
        }
        let columns = ["step", "form"].map(Column::text);
        Table::new(columns.into(), rows).noting([self.conclusion()])
    }
}

impl WinningMove {
    fn phrase(&self) -> Phrase {
        if self.option == self.value.to_string() {
            self.value.into()
        } else {
            let equals = Phrase::formula(" = ", "{}=");
            phrase![Phrase::typed(&self.option), equals, self.value]
        }
    }
}

/// Who wins a game with this outcome, in words.
#[doc(hidden)]
pub fn meaning_of(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::L => "Left wins, whoever starts",
        Outcome::R => "Right wins, whoever starts",
        Outcome::N => "whoever starts wins",
        Outcome::P => "whoever starts loses",
        Outcome::NHat => "Left wins if Left starts, and it is a draw if Right starts",
        Outcome::PHat => "Left wins if Right starts, and it is a draw if Left starts",
        Outcome::NCheck => "Right wins if Right starts, and it is a draw if Left starts",
        Outcome::PCheck => "Right wins if Left starts, and it is a draw if Right starts",
        _ => "a draw by endless play, whoever starts",
    }
}

impl Explanation {
    /// Who wins, and how each player does going first.
    fn sentences(&self) -> Vec<Phrase> {
        let winner = meaning_of(self.outcome);
        let mut lines = vec![format!("Outcome {}: {winner}.", self.outcome).into()];
        for player in Player::BOTH {
            lines.push(match &self.winning_moves[player][..] {
                [] => phrase![player, ", going first, has no winning move."],
                moves => {
                    let moves = Phrase::joined(moves.iter().map(WinningMove::phrase), ", or to ");
                    phrase![player, ", going first, wins by moving to ", moves, "."]
                }
            });
        }
        lines
    }
}

impl Tabular for Explanation {
    fn tables(&self) -> Vec<Table> {
        let mut tables: Vec<Table> = self.forms.iter().map(Working::table).collect();
        let whole = tables.pop().unwrap_or_default();
        tables.push(whole.noting(self.sentences()));
        tables
    }
}

impl fmt::Display for Working {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_written_otherwise() {
            write!(f, "{} = ", self.form)?;
        }
        writeln!(f, "{}", braces(&self.options))?;
        for step in &self.steps {
            writeln!(f, "  {}\n    = {}", step.reason, braces(&step.result))?;
        }
        write!(f, "  {}", self.conclusion())
    }
}

impl fmt::Display for WinningMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.phrase())
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for working in &self.forms {
            writeln!(f, "{working}")?;
        }
        write!(f, "{}", Phrase::joined(self.sentences(), "\n"))
    }
}
