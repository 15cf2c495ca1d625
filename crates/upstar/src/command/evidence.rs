//! `--explain` for each measure.

use crate::{Edge, EditKind, Game, Style};
use serde_json::{Map, Value, json};
use upstar_distance::{EditDistance, Evidence, LiveDistance, Place};
use upstar_values::Writer;

use crate::command::witness::{self, Witness};

/// Followers with a longer text are shown as a listing.
const LABEL_BYTES: usize = 200;

/// The lines that follow a distance, each after a line end, and the JSON fields that say the same.
pub type Shown = (String, Map<String, Value>);

pub fn show(evidence: &Evidence) -> Shown {
    match evidence {
        Evidence::None => games([]),
        Evidence::Aligned(distance) => Witness::of_short(distance).show(),
        Evidence::Unfolded(distance) => Witness::of_loopy(distance).show(),
        Evidence::Live(distance) => live(distance),
        Evidence::Edited(distance) => edited(distance),
        Evidence::Followers(followers) => games(followers.iter().map(|follower| {
            (
                follower.game,
                follower.birthday as usize,
                ["follows only G", "follows only H"][follower.side],
            )
        })),
        &Evidence::Separator(game, birthday) => {
            games([(game, birthday, "compares differently with G and H")])
        }
    }
}

fn games(games: impl IntoIterator<Item = (Game, usize, &'static str)>) -> Shown {
    let mut writer = Writer::new(Style::Text);
    let (text, objects): (String, Vec<Value>) = (games.into_iter())
        .map(|(game, birthday, role)| {
            let game = writer
                .write(game, LABEL_BYTES)
                .unwrap_or_else(|_| game.to_listing());
            (
                format!("\n  {game}, born on day {birthday}, {role}"),
                json!({"game": game, "birthday": birthday, "role": role}),
            )
        })
        .unzip();
    (text, Map::from_iter([("witnesses".into(), objects.into())]))
}

fn live(distance: &LiveDistance) -> Shown {
    let witness = Witness::of_graphs(distance.graphs, distance.alignment());
    let label = |place| match place {
        Place::Of(side, vertex) => {
            format!("{}:{}", ["G", "H"][side], witness.label_of(side, vertex))
        }
        Place::Temporary(number) => format!("t{}", number + 1),
    };
    let edits = distance.edits.iter().map(|edit| {
        let verb = if edit.kind == EditKind::Add {
            "add"
        } else {
            "remove"
        };
        witness::edge_edit(
            verb,
            edit.player,
            edit.ends.map(label).each_ref().map(String::as_str),
            &edit.cost,
        )
    });
    witness.with_edits(
        "Edits, in order; a paired follower goes by its name in G, and t1, t2, ... are temporary:",
        edits,
    )
}

fn edited(distance: &EditDistance) -> Shown {
    let witness = &Witness::of_graphs(distance.graphs, distance.alignment());
    let verbs = ["remove", "add"];
    let edges = |side: usize| {
        distance
            .lost_edges(side)
            .map(move |Edge { tail, player, head }| {
                witness::edge_edit(
                    verbs[side],
                    player,
                    [tail, head].map(|end| witness.label_of(side, end)),
                    &1.into(),
                )
            })
    };
    let vertices = |side: usize| {
        distance.lost_vertices(side).map(move |vertex| {
            let (verb, label) = (verbs[side], witness.label_of(side, vertex));
            (
                format!("cost {:<8} {verb} the vertex {label}", 1),
                json!({"edit": verb, "vertex": label, "cost": "1"}),
            )
        })
    };
    witness.with_edits(
        witness::EDITS_TITLE,
        edges(0)
            .chain(vertices(0))
            .chain(vertices(1))
            .chain(edges(1)),
    )
}
