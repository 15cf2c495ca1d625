//! `--explain`: the alignment and the edits, with followers shown by value.

use std::fmt::Write;

use crate::{Distance, Dyadic, Edit, EditKind, Game, Graph, Player, Style};
use serde_json::{Map, Value, json};
use upstar_distance::{LoopyDistance, SharedTail, Tail, Unfolding};
use upstar_values::{Writer, budget};

use crate::command::evidence::Shown;

/// A follower with a longer text is given a name.
const LABEL_BYTES: usize = 60;
/// Weights below 2^-this are written as powers.
const PLAIN_DEPTH: usize = 64;
pub const EDITS_TITLE: &str = "Edits, in order; removed moves are G's and added ones are H's:";
const LETTERS: [char; 2] = ['g', 'h'];

/// One edit, as a line and as an object.
pub type Step = (String, Value);

#[derive(Default)]
pub struct Witness {
    labels: [Vec<String>; 2],
    /// Each name, and its options by their labels.
    names: Vec<(String, String)>,
    pairs: Vec<(u32, u32)>,
    edits: Vec<Edit>,
    /// For a loopy game: the graph that was unfolded, and the part below the labelled vertices,
    /// weighed without what is kept of it.
    tails: [Option<(String, Tail)>; 2],
    shared_tail: Option<SharedTail>,
}

impl Witness {
    pub fn of_short(distance: &Distance) -> Witness {
        Witness {
            edits: distance.edits().collect(),
            ..Witness::of_graphs(distance.graphs(), distance.alignment())
        }
    }

    /// Without edits.
    pub fn of_graphs(graphs: [&Graph; 2], pairs: impl Iterator<Item = (u32, u32)>) -> Witness {
        let mut witness = Witness {
            pairs: pairs.collect(),
            ..Witness::default()
        };
        for (side, graph) in graphs.into_iter().enumerate() {
            witness.label(side, graph, |vertex| Some(graph.game(vertex)));
        }
        witness
    }

    pub fn of_loopy(distance: &LoopyDistance) -> Witness {
        let mut witness = Witness {
            pairs: distance.alignment().collect(),
            edits: distance.edits().collect(),
            ..Witness::default()
        };
        for (side, unfolding) in distance.unfoldings().into_iter().flatten().enumerate() {
            witness.label(side, unfolding.graph(), |vertex| {
                sole_copy(unfolding, vertex)
            });
            let form = unfolding
                .form()
                .to_text(Style::Text)
                .unwrap_or_else(|_| "its graph".into());
            witness.tails[side] = unfolding.tail().map(|tail| {
                (
                    form,
                    Tail {
                        weight: distance.tail_cost(side),
                        ..tail.clone()
                    },
                )
            });
        }
        witness.shared_tail = distance.shared_tail.clone();
        witness
    }

    /// Labels each vertex by its value if it has a short one, and otherwise by a name that is defined in `names`.
    fn label(&mut self, side: usize, graph: &Graph, value: impl Fn(u32) -> Option<Game>) {
        let mut writer = Writer::new(Style::Text);
        let mut label = |vertex| {
            value(vertex)
                .and_then(|game| writer.write(game, LABEL_BYTES).ok())
                .unwrap_or_else(|| format!("{}{vertex}", LETTERS[side]))
        };
        let labels: Vec<String> = (0..graph.vertex_count() as u32).map(&mut label).collect();
        for moves in graph.edges().chunk_by(|a, b| a.tail == b.tail) {
            let name = &labels[moves[0].tail as usize];
            if name.starts_with(LETTERS[side]) {
                let [left, right] = Player::BOTH.map(|player| {
                    let options = moves.iter().filter(|edge| edge.player == player);
                    options
                        .map(|edge| &*labels[edge.head as usize])
                        .collect::<Vec<_>>()
                        .join(",")
                });
                self.names
                    .push((name.clone(), format!("{{{left}|{right}}}")));
            }
        }
        self.labels[side] = labels;
    }

    fn pairs(&self) -> impl Iterator<Item = [&str; 2]> {
        self.pairs
            .iter()
            .map(|&(u, v)| [&*self.labels[0][u as usize], &*self.labels[1][v as usize]])
    }

    pub fn label_of(&self, side: usize, vertex: u32) -> &str {
        &self.labels[side][vertex as usize]
    }

    /// The alignment, `edits` under their `title`, and the names.
    pub fn with_edits(&self, title: &str, edits: impl Iterator<Item = Step>) -> Shown {
        let mut text = String::from("\nAlignment, a follower of G with a follower of H:");
        let width = self.pairs().map(|[ours, _]| ours.len()).max().unwrap_or(0);
        for [ours, theirs] in self.pairs() {
            let _ = write!(text, "\n  {ours:<width$}  with  {theirs}");
        }
        let (lines, objects): (String, Vec<Value>) = edits
            .map(|(line, object)| (format!("\n  {line}"), object))
            .unzip();
        let _ = write!(
            text,
            "\n{}{lines}",
            if objects.is_empty() {
                "No edits."
            } else {
                title
            }
        );
        if let Some(SharedTail {
            layers,
            lead,
            weight,
        }) = &self.shared_tail
        {
            let _ = write!(
                text,
                "\nThe tails are aligned layer by layer, with period {}, and each keeps weight {weight}.",
                layers.len() - lead
            );
        }
        text += if self.names.is_empty() {
            ""
        } else {
            "\nNamed followers:"
        };
        for (name, options) in &self.names {
            let _ = write!(text, "\n  {name} := {options}");
        }
        if self.pairs.is_empty() {
            text = "\nThe two graphs have an unfolding in common. No edits.".into();
        }
        let (tails, edits): (Vec<_>, Vec<_>) = objects
            .into_iter()
            .partition(|edit| edit.get("graph").is_some());
        let mut fields = Map::from_iter([
            (
                "alignment".into(),
                self.pairs().map(|[g, h]| json!({"g": g, "h": h})).collect(),
            ),
            ("edits".into(), edits.into()),
            ("names".into(), self.names.iter().cloned().collect()),
        ]);
        if let Some(SharedTail {
            layers,
            lead,
            weight,
        }) = &self.shared_tail
        {
            let shared =
                json!({"lead": lead, "period": layers.len() - lead, "weight": weight.to_string()});
            fields.insert("shared_tail".into(), shared);
        }
        fields.extend((!tails.is_empty()).then(|| ("tails".into(), tails.into())));
        (text, fields)
    }

    pub fn show(&self) -> Shown {
        let edits = self.edits.iter().map(
            |Edit {
                 kind, edge, cost, ..
             }| {
                let (verb, side) = match kind {
                    EditKind::Remove => ("remove", 0),
                    EditKind::Add => ("add", 1),
                    _ => ("reweigh", 0),
                };
                edge_edit(
                    verb,
                    edge.player,
                    [edge.tail, edge.head].map(|end| self.label_of(side, end)),
                    cost,
                )
            },
        );
        let which = if self.shared_tail.is_some() {
            "unkept "
        } else {
            ""
        };
        let tail = |side: usize, verb: &str| {
            self.tails[side].as_ref().map(|(form, Tail { depth, lead, period, weight })| {
                (
                    format!("cost {weight:<8} {verb} the tail of {form}: its {which}loopy moves from depth {depth} down, with period {period}"),
                    json!({"edit": verb, "graph": form, "depth": depth, "lead": lead, "period": period, "cost": weight.to_string()}),
                )
            })
        };
        self.with_edits(
            EDITS_TITLE,
            tail(0, "remove")
                .into_iter()
                .chain(edits)
                .chain(tail(1, "add")),
        )
    }
}

pub fn edge_edit(verb: &str, player: Player, [tail, head]: [&str; 2], cost: &Dyadic) -> Step {
    budget::tick();
    let cost = weight(cost);
    (
        format!("cost {cost:<8} {verb} {player}'s move from {tail} to {head}"),
        json!({"edit": verb, "player": player.to_string(), "from": tail, "to": head, "cost": cost}),
    )
}

/// The short value of `vertex`, unless the unfolding may have other copies of it.
fn sole_copy(unfolding: &Unfolding, vertex: u32) -> Option<Game> {
    unfolding
        .form()
        .short_value(unfolding.image(vertex))
        .filter(|_| unfolding.is_shared(vertex))
}

fn weight(cost: &Dyadic) -> String {
    if cost.exponent() > PLAIN_DEPTH {
        format!("{}/2^{}", cost.numerator(), cost.exponent())
    } else {
        cost.to_string()
    }
}
