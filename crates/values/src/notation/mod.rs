//! Writing values as text that reads back as the same value.
//!
//! The notation is that of *Winning Ways*. Options stand in braces, a longer run of bars binds more
//! loosely than a shorter one, and common games go by their names.

mod cgsuite_names;
mod cgsuite_order;
mod form_sharing;
mod form_writer;
mod listing;
mod loopy;
mod loopy_names;
mod names;
mod short;
mod symbols;
mod transfinite;
mod writer;

pub use cgsuite_order::CgsuiteOrder;
pub use listing::HEADER as LISTING_HEADER;
pub use symbols::Style;
pub use writer::Writer;

use crate::limits;

/// [`clip`] keeps this many characters.
const CLIPPED_CHARACTERS: usize = 40;

/// The start of `text`, short enough to quote in a message or a table.
pub fn clip(text: &str) -> String {
    match text.char_indices().nth(CLIPPED_CHARACTERS) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

/// A value's text would pass the print limit.
///
/// ```
/// # use upstar_values as upstar;
/// use upstar::{Game, Style, TooLong};
/// let game = Game::integer(1) + Game::nimber(100);
/// assert_eq!(game.to_text(Style::Explicit), Err(TooLong));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the text would pass the print limit of {} bytes", limits::PRINT_BYTES)]
pub struct TooLong;
