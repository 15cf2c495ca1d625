//! The graphs of short and loopy games, whole, cut down or unfolded.
//!
//! The graph of a game has a vertex for each follower, and an edge of a player's colour for each
//! move.

use std::hash::Hash;

use upstar_values::{Form, Game, Player};

use super::captions::counted;
use super::followers::{Explored, explore};
use super::labels::{LABEL_LETTERS, described, written_within};
use super::loopy_names::{graph_name, loopy_labels, value_name};
use super::names::{Table, numbered};
use crate::picture::{Diagram, Label, Node, Picture, Point};

/// A graph can be read if it has this room, in which it fits a page at three quarters of its size.
const ROOM: Point = [460.0, 640.0];
/// It must also have no more vertices, and no more edges, than this.
const READABLE: usize = 120;
/// In a graph that would have no room otherwise, a value of more letters than this has a name.
const FEW_LETTERS: usize = 8;
/// If not even the options have room, these numbers of vertices are tried in turn.
const VERTEX_COUNTS: [usize; 5] = [16, 12, 9, 6, 4];
/// DOT has the whole of a graph with at most this many vertices.
const WHOLE_IN_DOT: usize = 600;
/// However much is asked for, a graph stops at this many vertices.
const MOST: usize = 3000;
/// It stops sooner if its edges would cross more layers than this, all together.
const MOST_LAYERS_CROSSED: usize = 200_000;

pub(super) const MOVES: &str = "Left's moves are blue and solid, and Right's are red and dashed.";
pub(super) const DASHED: &str = "A dashed box has more moves.";

/// A vertex of a loopy graph, or one of its copies in an unfolding.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Occurrence {
    vertex: u32,
    /// This tells the copies of a loopy vertex apart. It is 0 for a vertex that has none.
    level: usize,
}

/// What a vertex is worth.
enum Value {
    Short(Game),
    /// It is this vertex of a loopy graph, which has this value if that is short to write.
    Loopy(u32, Option<Label>),
}

/// A graph, of which only as much is made as is drawn.
struct Drawable<'a, T> {
    /// What the game is called in a title, which is by its value.
    name: String,
    /// What it is called in a heading, which tells its graph from others of that value.
    graph_name: String,
    start: T,
    moves: &'a dyn Fn(T) -> Vec<(Player, T)>,
    value: &'a dyn Fn(T) -> Value,
}

/// A part of a graph, laid out.
struct Draft {
    graph: Picture,
    table: Table,
    is_cut: bool,
    /// Whether a loopy vertex has a name for want of a value.
    has_loopy_names: bool,
}

impl Draft {
    fn finish(self) -> Picture {
        let mut picture = self
            .graph
            .explained("Each box is a follower, with its value.");
        if picture.diagrams.iter().any(|it| !it.arcs.is_empty()) {
            picture = picture.explained(MOVES);
        }
        if self.has_loopy_names {
            picture = picture.explained("A loopy follower may have a name such as G2 instead.");
        }
        picture = self.table.beneath(picture);
        match self.is_cut {
            true => picture.remarked(DASHED),
            false => picture,
        }
    }
}

impl<T: Copy + Eq + Hash> Drawable<'_, T> {
    fn explore(&self, depth: usize, most: usize) -> Explored<T> {
        explore(self.start, depth, most, &self.moves)
    }

    /// The diagram of `part`. A short value of more than so many `letters` has a name in `table`.
    fn diagram(&self, part: &Explored<T>, letters: usize, table: &mut Table) -> Diagram {
        let mut nodes = Vec::new();
        for (number, follower) in part.followers.iter().enumerate() {
            let label = match (self.value)(follower.position) {
                Value::Short(game) => written_within(game, letters).unwrap_or_else(|| {
                    table.define(numbered('g', number), game);
                    numbered('g', number)
                }),
                Value::Loopy(_, Some(label)) => label,
                Value::Loopy(vertex, None) => numbered('G', vertex as usize),
            };
            nodes.push(Node {
                is_cut: follower.is_cut,
                ..Node::new(label)
            });
        }
        Diagram {
            nodes,
            arcs: part.arcs.clone(),
            has_arrows: true,
            grows_up: false,
        }
    }

    /// Lays out `part`. A short value of more than so many `letters` has a name.
    fn draft(&self, part: &Explored<T>, letters: usize) -> Draft {
        let mut table = Table::default();
        let diagram = self.diagram(part, letters, &mut table);
        let mut values = part.followers.iter().map(|it| (self.value)(it.position));
        let has_loopy_names = values.any(|value| matches!(value, Value::Loopy(_, None)));
        let title = format!("the graph of {}", self.name);
        let graph = match part.arcs.len() <= READABLE {
            true => diagram.draw_within(ROOM[0], &title),
            false => diagram.draw(title),
        };
        Draft {
            graph: graph.headed(format!("the graph of {}", self.graph_name)),
            table,
            is_cut: part.is_cut(),
            has_loopy_names,
        }
    }

    /// The draft of `part`, if it can be read.
    fn readable(&self, part: &Explored<T>) -> Option<Draft> {
        if part.arcs.len() > READABLE {
            return None;
        }
        let has_room = |draft: &Draft| (0..2).all(|axis| draft.graph.size[axis] <= ROOM[axis]);
        let drafts = [LABEL_LETTERS, FEW_LETTERS].into_iter();
        drafts.map(|it| self.draft(part, it)).find(has_room)
    }

    /// The whole graph if it can be read, and otherwise as many levels as can. For the least depth
    /// that is not all drawn, `more` gives the flag that draws more.
    fn cut_to_fit(&self, more: impl Fn(usize) -> String) -> Picture {
        let whole = self.explore(usize::MAX, READABLE);
        if !whole.is_cut()
            && let Some(draft) = self.readable(&whole)
        {
            return draft.finish();
        }
        let mut picture = self.top_levels(more);
        // Graphviz lays out DOT for itself, so that is not cut for want of room.
        let whole = self.explore(usize::MAX, WHOLE_IN_DOT);
        if !whole.is_cut() {
            picture.whole_diagram =
                Some(self.diagram(&whole, LABEL_LETTERS, &mut Table::default()));
        }
        picture
    }

    /// As many levels as can be read, with a notice that the rest is cut.
    fn top_levels(&self, more: impl Fn(usize) -> String) -> Picture {
        let levels = (1..).map_while(|depth| {
            let part = self.explore(depth, READABLE);
            let is_sound = part.is_cut() && !part.is_cut_above(depth);
            Some((depth, is_sound.then(|| self.readable(&part))??))
        });
        if let Some((depth, draft)) = levels.last() {
            let moves = counted(depth, "move", "moves");
            let notice = format!("The graph is cut {moves} down. {}", more(depth + 1));
            return draft.finish().with_notice(notice);
        }
        let mut drafts = VERTEX_COUNTS.into_iter();
        let draft = drafts.find_map(|most| self.readable(&self.explore(1, most)));
        let draft = draft.unwrap_or_else(|| self.draft(&self.explore(1, 2), FEW_LETTERS));
        let notice = format!("Only some of the options are drawn. {}", more(1));
        draft.finish().with_notice(notice)
    }

    /// The graph as far as `depth` moves, or less if its edges would cross too many layers. It
    /// comes with the most vertices that it was allowed.
    fn within_limits(&self, depth: usize) -> (Explored<T>, usize) {
        let mut most = MOST;
        loop {
            let part = self.explore(depth, most);
            if part.layers_crossed() <= MOST_LAYERS_CROSSED {
                return (part, most);
            }
            most = most * 3 / 4;
        }
    }

    /// The graph as far as `depth` moves, however large that is, up to the limits.
    fn as_far_as(&self, depth: usize) -> Picture {
        let (part, most) = self.within_limits(depth);
        let draft = self.readable(&part);
        let draft = draft.unwrap_or_else(|| self.draft(&part, FEW_LETTERS));
        let mut picture = draft.finish();
        if most < MOST {
            let notice = "The graph is cut at the limit of 200,000 rows crossed by its edges.";
            picture = picture.with_notice(notice.to_owned());
            // DOT has no rows.
            let whole = self.explore(depth, MOST);
            picture.whole_diagram = (!whole.is_cut_above(depth))
                .then(|| self.diagram(&whole, LABEL_LETTERS, &mut Table::default()));
        } else if part.is_cut_above(depth) {
            let notice = "The graph is cut at the limit of 3,000 vertices or 24,000 edges.";
            picture = picture.with_notice(notice.to_owned());
        } else if part.is_cut() {
            let heading = format!("{}, to depth {depth}", picture.heading());
            picture = picture.headed(heading);
        }
        picture
    }
}

/// Has `draw` draw a loopy graph with its cycles, or else its unfolding.
fn of_loopy_graph(
    form: &Form,
    is_unfolded: bool,
    draw: impl FnOnce(&Drawable<Occurrence>) -> Picture,
) -> Picture {
    let moves = |tail: Occurrence| {
        let mut moves = Vec::new();
        for player in Player::BOTH {
            for &vertex in form.options(tail.vertex, player) {
                let is_copied = is_unfolded && form.short_value(vertex).is_none();
                let level = if is_copied { tail.level + 1 } else { 0 };
                moves.push((player, Occurrence { vertex, level }));
            }
        }
        moves
    };
    let labels = loopy_labels(form);
    let value = |Occurrence { vertex, .. }| match form.short_value(vertex) {
        Some(game) => Value::Short(game),
        None => Value::Loopy(vertex, labels.get(&vertex).cloned()),
    };
    draw(&Drawable {
        name: value_name(form),
        graph_name: graph_name(form).unwrap_or_else(|| value_name(form)),
        start: Occurrence {
            vertex: 0,
            level: 0,
        },
        moves: &moves,
        value: &value,
    })
}

impl Picture {
    /// The graph of a canonical form, as far as `depth` moves. Without a depth, one that could not
    /// be read on a page is cut down.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::{Game, Picture};
    ///
    /// let picture = Picture::of_game(Game::integer(5), Some(2));
    /// assert!(picture.to_svg().contains("A dashed box has more moves."));
    /// ```
    pub fn of_game(game: Game, depth: Option<usize>) -> Picture {
        let graph = Drawable {
            name: described(game),
            graph_name: described(game),
            start: game,
            moves: &|game| game.moves().collect(),
            value: &Value::Short,
        };
        match depth {
            Some(depth) => graph.as_far_as(depth),
            None => graph.cut_to_fit(|depth| format!("--depth {depth} draws more.")),
        }
    }

    /// A loopy graph with its cycles; or with a depth, its unfolding that far.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::{Loopy, Picture};
    ///
    /// let picture = Picture::of_form(Loopy::on().form().unwrap(), None);
    /// assert_eq!(picture.title(), "the graph of on");
    /// ```
    pub fn of_form(form: &Form, depth: Option<usize>) -> Picture {
        of_loopy_graph(form, depth.is_some(), |graph| match depth {
            None => graph.cut_to_fit(|_| "--whole draws it all.".to_owned()),
            Some(depth) if form.is_ender() => graph.as_far_as(depth),
            Some(depth) => graph
                .as_far_as(depth)
                .headed(format!("{}, unfolded to depth {depth}", graph.graph_name))
                .explained("A loopy follower has a copy for each number of moves that reaches it."),
        })
    }

    /// A graph with all its vertices, up to 3,000, and with any cycles that it has.
    pub(crate) fn of_whole_form(form: &Form) -> Picture {
        of_loopy_graph(form, false, |graph| graph.as_far_as(usize::MAX))
    }

    /// Pictures side by side, each with a caption.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::{Game, Picture};
    ///
    /// let terms = [1, 2].map(|size| Picture::of_game(Game::nimber(size), None));
    /// let row = Picture::of_terms(terms.into(), vec!["first".into(), "second".into()]);
    /// assert!(row.to_svg().contains("second"));
    /// ```
    pub fn of_terms(terms: Vec<Picture>, captions: Vec<String>) -> Picture {
        let heading = match &captions[..] {
            [] => "no games".to_owned(),
            [only] => format!("one game: {only}"),
            [first, .., last] => format!("{} games, from {first} to {last}", captions.len()),
        };
        let captioned = terms.into_iter().zip(captions).map(|(term, caption)| {
            let mut term = term.captioned(caption);
            term.role("term name");
            term
        });
        Picture::row(captioned.collect(), "games side by side").headed(heading)
    }
}
