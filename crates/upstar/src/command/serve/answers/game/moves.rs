//! One player's moves, as the page lists them.

use serde::Serialize;
use upstar_script::{Choice, Knowledge, Omitted, Prospect};
use upstar_values::clip;

use super::super::heat;
use super::{Question, Refusal};
use crate::{Player, Session, Value};

/// One answer has at most this many moves of each player. The page can ask for the next.
pub const MOST_MOVES: usize = 200;

/// How many moves a player has, and the first of them.
#[derive(Clone, Default, Serialize)]
pub struct Moves {
    pub(super) count: usize,
    /// Whether there are infinitely many more.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) endless: bool,
    /// Whether the moves that lose in any sum are left out.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) only_safe: bool,
    /// Which moves are left out because no player needs them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) remark: Option<String>,
    /// Why there may be moves that are not listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) unlisted: Option<String>,
    /// What was known when they were put in order, which the page needs to ask for the next.
    pub(super) knowledge: String,
    pub(super) moves: Vec<Move>,
}

#[derive(Clone, Default, Serialize)]
pub(super) struct Move {
    /// The input that gives the game after it.
    pub game: String,
    pub name: String,
    /// The value of that game, or nothing if it is not known.
    pub value: String,
    /// Whether `value` is the count of a position with a ko.
    pub counted: bool,
    pub wins: bool,
    pub prospect: Option<&'static str>,
    pub best: bool,
    pub svg: Option<String>,
    /// Whether its name says more than its picture does.
    pub plain: bool,
}

impl Moves {
    pub(super) fn of(
        question: &Question,
        session: &mut Session,
        game: &Value,
        player: Player,
        knowledge: Knowledge,
    ) -> Result<Moves, Refusal> {
        let choices = game.choices(player, knowledge)?;
        let mut moves = Moves {
            count: choices.listed.len(),
            knowledge: format!("{knowledge:?}").to_lowercase(),
            ..Moves::default()
        };
        match choices.omitted {
            Some(Omitted::Endless) => moves.endless = true,
            Some(Omitted::Loony) => {
                let remark = "Loony moves lose, and are left out. Boxes on offer count as taken.";
                moves.only_safe = true;
                moves.remark = Some(remark.into());
            }
            Some(Omitted::InNumber) => {
                let remark =
                    "Moves in the number are left out: by number avoidance none is needed.";
                moves.remark = Some(remark.into());
            }
            Some(Omitted::Unlisted(cause)) => {
                moves.unlisted = Some(format!("The moves cannot all be listed: {cause}."));
            }
            None if game.has_surreal_part() => {
                moves.remark = Some("A game with a surreal number is played on its value.".into());
            }
            None => {}
        }
        let later = choices.listed.get(question.skip..).unwrap_or_default();
        let wanted = &later[..later.len().min(MOST_MOVES)];
        let input = question.game.as_deref().unwrap_or_default();
        let Some(inputs) = session.inputs_for_moves(input, player, &choices.listed, wanted) else {
            let cause = "The moves cannot all be listed: one leads to a game that has no text.";
            if question.skip > 0 {
                return Err(Refusal::new(cause));
            }
            moves.count = 0;
            moves.unlisted = Some(cause.into());
            return Ok(moves);
        };
        for (choice, input) in wanted.iter().zip(inputs) {
            moves.moves.push(Move {
                game: input,
                name: game.move_name(&choice.game),
                ..Move::of(choice, knowledge)?
            });
        }
        Ok(moves)
    }
}

impl Move {
    /// What a choice is worth, and how it looks.
    fn of(choice: &Choice, knowledge: Knowledge) -> Result<Move, Refusal> {
        let option = &choice.game;
        let counted =
            knowledge == Knowledge::Values && choice.value.is_none() && heat::is_go(option);
        Ok(Move {
            value: match &choice.value {
                Some(value) => clip(&value.to_string()),
                None if counted => heat::count_of(option),
                None => String::new(),
            },
            counted,
            wins: choice.prospect == Some(Prospect::Wins),
            prospect: choice.prospect.map(Prospect::name),
            best: choice.is_best,
            svg: option.boards_picture()?.map(|picture| picture.to_svg()),
            plain: option.is_on_numbers(),
            ..Move::default()
        })
    }
}
