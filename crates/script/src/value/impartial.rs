//! Impartial games, and misère play, in which the player who cannot move wins.
//!
//! Equal games of normal play may differ in misère play, so all this works on games as written.

use std::time::Duration;

use rustc_hash::FxHashSet;
use upstar_rules::{HeapGame, Layout, Quotient};
use upstar_values::{Budget, Game, Misere, Outcome, budget};

use super::positions::terms;
use super::{Datum, Value};
use crate::syntax::error::Fault;

/// Past this size a heap's misère outcome is first looked for in its quotient, since canonical forms grow quickly.
const SMALL_HEAP: u64 = 12;

/// The budget that is in force, for at most `time`, and with a little left over for using the result.
fn shortened(time: Duration) -> Budget {
    budget::current().part(0.9).at_most(time)
}

/// The outcome of a sum of heaps of one game, if its quotient is quickly found.
fn by_quotient(game: &Value) -> Option<Outcome> {
    let positions = terms(game)
        .into_iter()
        .flatten()
        .map(Value::as_position)
        .collect::<Option<Vec<_>>>()?;
    let rules = Some(positions.first()?.rules()).filter(|rules| {
        positions
            .iter()
            .all(|other| other.rules().key() == rules.key())
    })?;
    let heaps: Vec<u64> = positions
        .iter()
        .flat_map(|position| {
            if let Layout::Numbers(heaps) = position.layout() {
                &heaps[..]
            } else {
                &[]
            }
        })
        .copied()
        .collect();
    let (game, largest) = (
        rules.as_heap_game()?,
        heaps
            .iter()
            .copied()
            .max()
            .filter(|_| heaps.iter().any(|&heap| heap > SMALL_HEAP) || heaps.len() > 3)?,
    );
    let is_p = game.misere_nim_is_p(&heaps).or_else(|| {
        Quotient::new(game.rules(), largest, &shortened(Duration::from_secs(2)))
            .is_p_position(&heaps)
    })?;
    Some(if is_p { Outcome::P } else { Outcome::N })
}

impl Value {
    /// The impartial heap game that this ruleset is.
    #[doc(hidden)]
    pub fn heap_game(&self) -> Result<&HeapGame, Fault> {
        self.as_rules()
            .and_then(|rules| rules.as_heap_game())
            .ok_or_else(|| self.mismatch("an impartial heap game, such as `Kayles`"))
    }

    /// The number n, for a game that equals the nimber `*n`.
    #[doc(hidden)]
    pub fn nim_value(&self) -> Result<Value, Fault> {
        let value = self.valued()?;
        if let Datum::Misere(game) = value.0 {
            return Ok(u64::from(game.nim_value()).into());
        }
        match value.game()?.as_nimber() {
            Some(size) => Ok(size.into()),
            None => Err(value.mismatch("a nimber")),
        }
    }

    /// Who wins if the player who cannot move wins.
    #[doc(hidden)]
    pub fn misere_outcome(&self) -> Result<Outcome, Fault> {
        if let Some(outcome) = by_quotient(self) {
            return Ok(outcome);
        }
        match self.as_misere()? {
            Some(game) => Ok(game.outcome()),
            None => Ok(self.literal()?.misere_outcome()),
        }
    }

    /// Whether any part of it, as it is written, is a graph with a cycle.
    fn has_loopy_part(&self, seen: &mut FxHashSet<Value>) -> bool {
        let mut any = |parts: &[Value]| {
            parts.iter().any(|part| {
                matches!(part.0, Datum::Loopy(_))
                    || seen.insert(part.clone()) && budget::deeper(|| part.has_loopy_part(seen))
            })
        };
        match &self.0 {
            Datum::Loopy(_) => true,
            Datum::Form([a, b]) | Datum::Compound([a, b]) => any(a) || any(b),
            Datum::Ordinal(parts) | Datum::Variant(parts) => any(parts),
            _ => false,
        }
    }

    /// A loopy graph may equal a short game in normal play, which says nothing of misère play.
    fn check_misere_play_ends(&self) -> Result<(), Fault> {
        if self.has_loopy_part(&mut FxHashSet::default()) {
            return Err(Fault::new(
                "misère play needs a short game, but play in this one can go round a cycle",
            ));
        }
        Ok(())
    }

    /// Its misère value, or `None` if it is not impartial.
    pub(crate) fn as_misere(&self) -> Result<Option<Misere>, Fault> {
        self.check_misere_play_ends()?;
        let heaps = self
            .as_position()
            .and_then(|position| Some((position.rules().as_heap_game()?, position.layout())));
        Ok(
            match (&self.0, heaps, self.as_game().and_then(Game::as_nimber)) {
                (Datum::Misere(game), ..) => Some(*game),
                (_, Some((game, Layout::Numbers(heaps))), _) => Some(game.misere_value(heaps)),
                (.., Some(size)) => Some(Misere::heap(size)),
                (Datum::Compound(sides), ..) => {
                    let values = sides
                        .iter()
                        .flat_map(|side| side.iter())
                        .map(Value::as_misere)
                        .collect::<Result<Option<Vec<_>>, _>>()?;
                    values.map(|values| {
                        values
                            .into_iter()
                            .fold(Misere::heap(0), |sum, term| sum + term)
                    })
                }
                _ => self.literal()?.misere_value(),
            },
        )
    }

    /// Its misère value. It must be impartial.
    #[doc(hidden)]
    pub fn misere(&self) -> Result<Misere, Fault> {
        self.as_misere()?
            .ok_or_else(|| self.mismatch("an impartial game"))
    }
}
