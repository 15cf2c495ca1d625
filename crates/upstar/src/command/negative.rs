//! Games that start with a minus sign, which would be taken for flags.

use std::convert::Infallible;

/// This goes before a game that starts with a minus sign, so that it is not taken for a flag.
/// No real argument can hold this character.
pub const GAME_MARK: char = '\0';

/// Whether what looks like `-o` with its value is a game.
pub fn is_named_game(word: &str) -> bool {
    ["-on", "-off", "-over"]
        .iter()
        .any(|game| word.starts_with(game))
}

/// The word as it was typed.
pub fn unmarked(word: &str) -> Result<String, Infallible> {
    Ok(word.trim_start_matches(GAME_MARK).to_owned())
}
