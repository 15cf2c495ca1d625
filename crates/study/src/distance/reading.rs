//! Reading a witness off what the search for a distance has found.

use upstar_distance::{
    EditDistance, EditKind, Evidence, Graph, LiveDistance, Measure, Part, Periodic, PeriodicPair,
    Place,
};
use upstar_values::{Dyadic, Game, Style, Writer, budget};

use super::labels::Labels;
use super::spelling::NamedFollower;
use super::{
    Action, AlignedPair, Edit, EditList, Edited, Follower, SharedTail, TailEdit, Witness,
    WitnessGame,
};

/// A game that counts is shown as a listing if its text is longer than this.
const GAME_BYTES: usize = 200;

pub(super) fn witness(evidence: &Evidence) -> Witness {
    let edits = match evidence {
        Evidence::None => return games([]),
        Evidence::Followers(followers) => {
            let roles = ["follows only G", "follows only H"];
            let followers = followers.iter();
            return games(followers.map(|it| (it.game, it.birthday as usize, roles[it.side])));
        }
        &Evidence::Separator(game, birthday) => {
            return games([(game, birthday, "compares differently with G and H")]);
        }
        Evidence::Aligned(distance) => {
            let sides = Sides::of_graphs(distance.graphs());
            let edits = distance.edits().map(|edit| sides.edit(edit)).collect();
            sides.list(distance.metric().into(), distance.alignment(), edits)
        }
        Evidence::Unfolded(distance) => unfolded(&distance.witness),
        Evidence::Live(distance) => live(distance),
        Evidence::Edited(distance) => edited(distance),
    };
    Witness::Edits(Box::new(edits))
}

/// Each of `games` comes with its birthday and its role.
fn games(games: impl IntoIterator<Item = (Game, usize, &'static str)>) -> Witness {
    let mut writer = Writer::new(Style::Text);
    let mut witnesses = Vec::new();
    for (game, birthday, role) in games {
        let text = writer
            .write(game, GAME_BYTES)
            .unwrap_or_else(|_| game.to_listing());
        witnesses.push(WitnessGame {
            game: Follower::valued(game, text),
            birthday,
            role,
        });
    }
    Witness::Games { witnesses }
}

/// The labels of the two graphs.
#[derive(Default)]
struct Sides {
    g: Labels,
    h: Labels,
}

impl Sides {
    fn of_graphs([g, h]: [&Graph; 2]) -> Sides {
        Sides {
            g: Labels::new(g, 'g', |vertex| Some(g.game(vertex))),
            h: Labels::new(h, 'h', |vertex| Some(h.game(vertex))),
        }
    }

    fn of_unfoldings([g, h]: &[Periodic; 2]) -> Sides {
        Sides {
            g: Labels::of_unfolding(g, 'g'),
            h: Labels::of_unfolding(h, 'h'),
        }
    }

    fn edit(&self, edit: upstar_distance::Edit) -> Edit {
        match edit.kind {
            EditKind::Remove => self.g.edit_of_edge(Action::Remove, edit.edge, edit.cost),
            EditKind::Add => self.h.edit_of_edge(Action::Add, edit.edge, edit.cost),
            _ => self.g.edit_of_edge(Action::Reweigh, edit.edge, edit.cost),
        }
    }

    fn list(
        self,
        measure: Measure,
        pairs: impl Iterator<Item = (u32, u32)>,
        edits: Vec<Edit>,
    ) -> EditList {
        let pair = |(u, v)| AlignedPair {
            g: self.g.follower(u),
            h: self.h.follower(v),
        };
        let alignment = pairs.map(pair).collect();
        let mut named = self.g.names;
        named.extend(self.h.names);
        EditList {
            measure,
            alignment,
            edits,
            names: named.iter().map(NamedFollower::texts).collect(),
            named,
            shared_tail: None,
            tails: Vec::new(),
        }
    }
}

fn unfolded(pair: &PeriodicPair) -> EditList {
    let measure = pair.metric().into();
    if pair.is_common_unfolding() {
        return Sides::default().list(measure, std::iter::empty(), Vec::new());
    }
    let unfoldings = pair.unfoldings();
    let sides = Sides::of_unfoldings(unfoldings);
    let mut tails = Vec::new();
    for (side, unfolding) in unfoldings.iter().enumerate() {
        let block = unfolding.vertices(Part::Block);
        let Some(depth) = block.map(|vertex| unfolding.depth(vertex)).min() else {
            continue;
        };
        let labels = [&sides.g, &sides.h][side];
        let followers = |part| {
            unfolding
                .vertices(part)
                .map(|v| labels.follower(v))
                .collect()
        };
        let graph = unfolding.form().to_text(Style::Text);
        tails.push(TailEdit {
            action: [Action::Remove, Action::Add][side],
            graph: graph.unwrap_or_else(|_| "its graph".into()),
            form: unfolding.form().clone(),
            depth,
            lead: 0,
            period: unfolding.period() as usize,
            cost: pair.tail_cost(side),
            block: followers(Part::Block),
            ending: followers(Part::Ending),
        });
    }
    let shared_tail = SharedTail {
        lead: 0,
        period: unfoldings[0].period() as usize,
        weight: pair.kept_in_tail(0),
        weight_in_h: pair.kept_in_tail(1),
    };
    let edits = pair.edits().into_iter().map(|it| sides.edit(it)).collect();
    EditList {
        tails,
        shared_tail: Some(shared_tail).filter(|shared| !shared.weight.is_zero()),
        ..sides.list(measure, pair.pairs(), edits)
    }
}

fn live(distance: &LiveDistance) -> EditList {
    let sides = Sides::of_graphs(distance.graphs);
    let follower = |place| match place {
        Place::Of(side, vertex) => {
            let follower = [&sides.g, &sides.h][side].follower(vertex);
            follower.of_side(['G', 'H'][side])
        }
        Place::Temporary(number) => Follower::named('t', number + 1, None),
    };
    let mut edits = Vec::new();
    for edit in &distance.edits {
        budget::tick();
        let action = if edit.kind == EditKind::Add {
            Action::Add
        } else {
            Action::Remove
        };
        let [from, to] = edit.ends.map(follower);
        let edited = Edited::Move {
            player: edit.player,
            from,
            to,
        };
        edits.push(Edit {
            action,
            edited,
            cost: edit.cost.clone(),
        });
    }
    sides.list(Measure::WdLive, distance.alignment(), edits)
}

/// A vertex is removed after its edges, and added before them.
fn edited(distance: &EditDistance) -> EditList {
    let sides = Sides::of_graphs(distance.graphs);
    let mut edits = Vec::new();
    for edge in distance.lost_edges(0) {
        edits.push(sides.g.edit_of_edge(Action::Remove, edge, Dyadic::ONE));
    }
    for vertex in distance.lost_vertices(0) {
        edits.push(sides.g.edit_of_vertex(Action::Remove, vertex));
    }
    for vertex in distance.lost_vertices(1) {
        edits.push(sides.h.edit_of_vertex(Action::Add, vertex));
    }
    for edge in distance.lost_edges(1) {
        edits.push(sides.h.edit_of_edge(Action::Add, edge, Dyadic::ONE));
    }
    sides.list(Measure::Ed, distance.alignment(), edits)
}
