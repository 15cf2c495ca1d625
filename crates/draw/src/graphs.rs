//! The graphs of short and loopy games, whole, cut down or unfolded.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use upstar_values::{Form, Game, Loopy, Player, Style, Writer, budget};

use crate::Picture;
use crate::diagram::{Arc, Diagram, Node};
use crate::picture::{Label, Pen};

const LABEL_LETTERS: usize = 18;
/// Without a depth, a graph with more vertices than this is cut down to about `USEFUL`.
const WHOLE: usize = 600;
const USEFUL: usize = 60;
/// With a depth, it stops at this many all the same.
const MOST: usize = 3000;
/// The loopy vertices of a larger graph go without their values, which are slow to find.
const VALUED: usize = 60;
const STOPS_MARK: char = '~';

fn mathematics(write: impl Fn(Style) -> Option<String>) -> Option<Label> {
    // Few fonts have the signs for tiny and miny.
    let text = write(Style::Unicode).and_then(|text| {
        if text.contains(['⧾', '⧿']) {
            write(Style::Text)
        } else {
            Some(text)
        }
    })?;
    (text.chars().count() <= LABEL_LETTERS).then(|| Label {
        text,
        latex: write(Style::Latex),
    })
}

/// Its value if that is short, and otherwise its stops.
pub(crate) fn label(game: Game) -> Label {
    let written =
        |game: Game| mathematics(|style| Writer::new(style).write(game, 16 * LABEL_LETTERS).ok());
    written(game).unwrap_or_else(|| {
        let [left, right] = Player::each(|player| Game::from(game.stop(player).clone()));
        let stops = written(if left == right {
            left
        } else {
            Game::new([left], [right])
        })
        .filter(|_| game.as_number().is_none());
        stops.map_or("…".into(), |stops| Label {
            text: format!("{STOPS_MARK}{}", stops.text),
            latex: stops.latex.map(|latex| format!("{{\\sim}}{latex}")),
        })
    })
}

pub(crate) fn label_in(form: &Form, vertex: u32) -> Label {
    let loopy = || {
        (form.vertex_count() <= VALUED)
            .then(|| Loopy::from(form.follower(vertex)))
            .and_then(|game| mathematics(|style| game.to_text(style).ok()))
    };
    form.short_value(vertex)
        .map(label)
        .or_else(loopy)
        .unwrap_or_else(|| format!("g{vertex}").into())
}

/// The states within `depth` moves of `start`, up to `most`, and whether any move was left out.
fn explore<T: Copy + Eq + Hash>(
    start: T,
    depth: usize,
    most: usize,
    moves: &impl Fn(T) -> Vec<(Player, T)>,
) -> (Vec<(T, usize, bool)>, Vec<Arc>) {
    let (mut states, mut numbers, mut arcs) = (
        vec![(start, 0, false)],
        FxHashMap::from_iter([(start, 0)]),
        Vec::new(),
    );
    for from in 0..most {
        let Some(&(state, level, _)) = states.get(from) else {
            break;
        };
        for (player, option) in moves(state) {
            budget::tick();
            if level < depth && states.len() < most && !numbers.contains_key(&option) {
                numbers.insert(option, states.len());
                states.push((option, level + 1, false));
            }
            match numbers
                .get(&option)
                .filter(|_| level < depth && arcs.len() < 8 * most)
            {
                Some(&to) => arcs.push(Arc::new([from, to], Pen::of(player, 1.0))),
                None => states[from].2 = true,
            }
        }
    }
    (states, arcs)
}

fn draw<T: Copy + Eq + Hash>(
    start: T,
    depth: Option<usize>,
    moves: impl Fn(T) -> Vec<(Player, T)>,
    label: impl Fn(T) -> Label,
) -> Picture {
    let (mut states, mut arcs) = explore(
        start,
        depth.unwrap_or(usize::MAX),
        if depth.is_some() { MOST } else { WHOLE },
        &moves,
    );
    if depth.is_none() && states.iter().any(|state| state.2) {
        (states, arcs) = explore(
            start,
            states.get(USEFUL).map_or(1, |state| state.1.max(2) - 1),
            USEFUL,
            &moves,
        );
    }
    let nodes: Vec<Node> = states
        .iter()
        .map(|&(state, _, is_cut)| Node {
            is_cut,
            ..Node::new(label(state))
        })
        .collect();
    let notes = [
        (
            nodes.iter().any(|node| node.is_cut),
            "A dashed box has more moves.",
        ),
        (
            nodes
                .iter()
                .any(|node| node.label.text.starts_with(STOPS_MARK)),
            "~ gives the stops of a long value.",
        ),
    ];
    let title = format!("the graph of {}", nodes[0].label.text);
    notes.into_iter().filter(|note| note.0).fold(
        Diagram {
            nodes,
            arcs,
            has_arrows: true,
            grows_up: false,
        }
        .draw(title),
        |picture, note| picture.captioned(note.1),
    )
}

impl Picture {
    /// The graph of a canonical form, as far as `depth` moves. Without a depth, a large one is cut down.
    pub fn of_game(game: Game, depth: Option<usize>) -> Picture {
        draw(game, depth, |game| game.moves().collect(), label)
    }

    /// A loopy graph with its cycles; or with a depth, its unfolding that far.
    pub fn of_form(form: &Form, depth: Option<usize>) -> Picture {
        let moves = |(vertex, level): (u32, usize)| {
            let copy = |head: u32| {
                (
                    head,
                    if depth.is_some() && form.short_value(head).is_none() {
                        level + 1
                    } else {
                        0
                    },
                )
            };
            Player::BOTH
                .into_iter()
                .flat_map(|player| {
                    form.options(vertex, player)
                        .iter()
                        .map(move |&head| (player, head))
                })
                .map(|(player, head)| (player, copy(head)))
                .collect()
        };
        let labels: Vec<std::cell::OnceCell<Label>> = vec![Default::default(); form.vertex_count()];
        draw((0, 0), depth, moves, |(vertex, _)| {
            labels[vertex as usize]
                .get_or_init(|| label_in(form, vertex))
                .clone()
        })
    }

    /// Pictures side by side, each with a caption.
    pub fn of_terms(terms: Vec<Picture>, captions: Vec<String>) -> Picture {
        Picture::row(
            terms
                .into_iter()
                .zip(captions)
                .map(|(term, caption)| term.captioned(caption))
                .collect(),
            "games side by side",
        )
    }
}
