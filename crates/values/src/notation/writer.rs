//! Laying a value out with braces, slashes and names.

use rustc_hash::FxHashMap;

use super::names::{Name, Namer};
use super::{Style, TooLong};
use crate::short::Nus;
use crate::{Dyadic, Game, Player, budget};

/// A sole option loses its braces to a longer run of bars, up to this many.
pub(super) const MOST_BARS: u8 = 4;

/// Writes games in one style, and remembers their layout, which related games mostly share.
/// It gives up at a limit, so its work is bounded however many paths a game's graph has.
pub struct Writer {
    style: Style,
    limit: usize,
    text: String,
    namer: Namer,
    bars: FxHashMap<Game, u8>,
}

type Written = Result<(), TooLong>;

impl Writer {
    /// A writer of `style`.
    pub fn new(style: Style) -> Writer {
        Writer {
            style,
            limit: 0,
            text: String::new(),
            namer: Namer::default(),
            bars: FxHashMap::default(),
        }
    }

    /// The text of `game`, unless it takes more than `limit` bytes.
    pub fn write(&mut self, game: Game, limit: usize) -> Result<String, TooLong> {
        self.limit = limit;
        self.text.clear();
        self.game(game).map(|()| std::mem::take(&mut self.text))
    }

    fn push(&mut self, piece: &str) -> Written {
        self.text.push_str(piece);
        if self.text.len() > self.limit {
            Err(TooLong)
        } else {
            Ok(())
        }
    }

    fn name(&mut self, game: Game) -> Name {
        if self.style != Style::Explicit {
            return self.namer.name(game);
        }
        let is_plain = |nus: &&Nus| nus.is_number() || nus.ups == 0 && nus.number.is_zero();
        game.nus().filter(is_plain).map_or(Name::Braces, Name::Nus)
    }

    fn game(&mut self, game: Game) -> Written {
        // Spelled out, x + *n takes more than 2^n bytes.
        let is_vast = |nus: &Nus| !nus.number.is_zero() && nus.nimber >= usize::BITS.into();
        if self.style == Style::Explicit && game.nus().is_some_and(is_vast) {
            return Err(TooLong);
        }
        budget::deeper(|| match self.name(game) {
            Name::Nus(nus) => self.nus(nus),
            Name::Power {
                number,
                ahead,
                exponent,
                summed,
                nimber,
            } => {
                self.number_before_suffix(number)?;
                self.push(&self.style.power(ahead, &exponent.to_string(), summed))?;
                self.push(&self.style.nimber(nimber))
            }
            Name::Tiny {
                number,
                ahead,
                argument,
            } => {
                self.number_before_suffix(number)?;
                self.enclosed(self.style.tiny(ahead), |writer| writer.game(argument))
            }
            Name::Switch => self.switch(game.options(Player::Left)),
            Name::Braces => self.enclosed(self.style.braces(), |writer| writer.sides(game)),
        })
    }

    fn enclosed(
        &mut self,
        [open, close]: [&str; 2],
        inside: impl FnOnce(&mut Self) -> Written,
    ) -> Written {
        self.push(open)?;
        inside(self)?;
        self.push(close)
    }

    fn number(&mut self, number: &Dyadic) -> Written {
        // A decimal digit holds under four bits, so this skips only conversions that cannot fit.
        if number.bits() / 4 > self.limit {
            return Err(TooLong);
        }
        self.push(&self.style.number(number))
    }

    fn number_before_suffix(&mut self, number: &Dyadic) -> Written {
        if number.is_zero() {
            Ok(())
        } else {
            self.number(number)
        }
    }

    fn nus(&mut self, nus: &Nus) -> Written {
        if nus.is_number() {
            return self.number(&nus.number);
        }
        self.number_before_suffix(&nus.number)?;
        if self.style.needs_plus(nus) {
            self.push("+")?;
        }
        self.push(&self.style.ups(nus.ups))?;
        self.push(&self.style.nimber(nus.nimber))
    }

    fn switch(&mut self, options: &[Game]) -> Written {
        let is_one_word = |nus: &Nus| nus.is_number() || nus.number.is_zero();
        self.push(self.style.plus_minus())?;
        match *options {
            [only]
                if only.nus().is_some_and(is_one_word)
                    || matches!(self.name(only), Name::Braces) =>
            {
                self.game(only)
            }
            [only] => self.enclosed(["(", ")"], |writer| writer.game(only)),
            _ => self.enclosed(self.style.braces(), |writer| writer.list(options)),
        }
    }

    fn sides(&mut self, game: Game) -> Written {
        self.side(game, Player::Left)?;
        let bars = self.bar_count(game);
        self.push(&self.style.bars(bars))?;
        self.side(game, Player::Right)
    }

    fn side(&mut self, game: Game, player: Player) -> Written {
        match self.unbraced_option(game, player) {
            Some((option, _)) => self.sides(option),
            None => self.list(game.options(player)),
        }
    }

    fn list(&mut self, games: &[Game]) -> Written {
        for (index, &game) in games.iter().enumerate() {
            self.push(if index == 0 { "" } else { "," })?;
            self.game(game)?;
        }
        Ok(())
    }

    /// `player`'s sole option and its bars, if it is written without braces.
    fn unbraced_option(&mut self, game: Game, player: Player) -> Option<(Game, u8)> {
        match *game.options(player) {
            [only] if self.style != Style::Explicit && matches!(self.name(only), Name::Braces) => {
                Some((only, self.bar_count(only))).filter(|&(_, bars)| bars < MOST_BARS)
            }
            _ => None,
        }
    }

    fn bar_count(&mut self, game: Game) -> u8 {
        if let Some(&bars) = self.bars.get(&game) {
            return bars;
        }
        let [left, right] = budget::deeper(|| {
            Player::BOTH.map(|player| {
                self.unbraced_option(game, player)
                    .map_or(0, |(_, bars)| bars)
            })
        });
        self.bars.insert(game, left.max(right) + 1);
        left.max(right) + 1
    }
}
