//! Pictures as values, and pictures of values.

use upstar_draw::Picture;

use super::graph_text::Keys;
use super::{Datum, Value};
use crate::dialect::Dialect;
use crate::syntax::error::Fault;

impl Value {
    /// The picture that this is, if it is one.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let value = session.evaluate("Draw(1/4)")?.unwrap();
    /// assert_eq!(value.as_picture().unwrap().title(), "the graph of 1/4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn as_picture(&self) -> Option<&Picture> {
        if let Datum::Picture(picture) = &self.0 {
            Some(picture)
        } else {
            None
        }
    }

    /// A picture of a position's board, of a thermograph, or of a game's graph.
    #[doc(hidden)]
    pub fn draw(&self, depth: Option<usize>) -> Result<Picture, Fault> {
        match &self.0 {
            Datum::Picture(picture) => return Ok((**picture).clone()),
            Datum::Thermograph(graph) => return Ok(Picture::of_thermograph(graph)),
            Datum::Position(position) => return Ok(Picture::of_position(position)),
            Datum::Graph(graph) => {
                let keys = Keys::printed(graph, Dialect::Standard);
                let keys = keys.map_err(|too_long| Fault::new(too_long.to_string()))?;
                return Ok(keys.picture(graph, "a graph"));
            }
            Datum::Object(object) => {
                if let Some(graph) = object.graph() {
                    let ruleset = object.ruleset_name();
                    let keys = object.graph_writing()?.keys(graph)?;
                    return Ok(keys.picture(graph, &format!("a position of {ruleset}")));
                }
                if let Some(board) = object.board() {
                    let ruleset = object.ruleset_name();
                    return Ok(Picture::of_grid(
                        board.grid()?,
                        &object.char_map()?,
                        ruleset,
                    ));
                }
            }
            _ if self.has_surreal_part() => {
                return Ok(Picture::of_surreal_sum(&self.surreal_sum()?, depth)?);
            }
            _ => {}
        }
        match self.any_game()? {
            Value(Datum::Loopy(game)) => Ok(Picture::of_loopy(&game, depth)?),
            game => Ok(Picture::of_game(game.game()?, depth)),
        }
    }

    /// A picture of the graph of its value, which is not cut to fit a page.
    #[doc(hidden)]
    pub fn draw_whole(&self) -> Result<Picture, Fault> {
        match self.any_game()? {
            Value(Datum::Loopy(game)) => Ok(Picture::of_whole(&game)?),
            game => Ok(Picture::of_game(game.game()?, Some(usize::MAX))),
        }
    }

    /// A picture of its board, its heaps or its graph, if it is a position that has such a thing.
    #[doc(hidden)]
    pub fn board_picture(&self) -> Result<Option<Picture>, Fault> {
        self.has_layout().then(|| self.draw(None)).transpose()
    }

    fn has_layout(&self) -> bool {
        match &self.0 {
            Datum::Position(_) => true,
            Datum::Object(object) if object.graph().is_some() => true,
            Datum::Object(object) => object.board().is_some() && object.char_map().is_ok(),
            _ => false,
        }
    }

    /// Whether [`Value::draw`] gives the graph of its value, which is what a depth cuts.
    #[doc(hidden)]
    pub fn is_drawn_as_value(&self) -> bool {
        self.has_surreal_part() || (self.is_game() && !self.has_layout())
    }

    /// What a game is called in a picture of many: its board, or else its text.
    #[doc(hidden)]
    pub fn caption(&self) -> String {
        match self.as_position() {
            Some(position) => position.board_text(),
            None => self.to_string(),
        }
    }
}
