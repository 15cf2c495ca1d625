//! `--explain`: the alignment and the edits, with followers shown by value.

use std::fmt::Write;

use serde_json::{Map, Value, json};
use upstar::{Distance, Dyadic, Edit, EditKind, Game, Graph, Player, Style};
use upstar_distance::{LoopyDistance, SharedTail, Tail, Unfolding};
use upstar_values::{Writer, budget};

/// A follower with a longer text is given a name.
const LABEL_BYTES: usize = 60;
/// Weights below 2^-this are written as powers.
const PLAIN_DEPTH: usize = 64;
const LETTERS: [char; 2] = ['g', 'h'];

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
        let mut witness = Witness {
            pairs: distance.alignment().collect(),
            edits: distance.edits().collect(),
            ..Witness::default()
        };
        for (side, graph) in distance.graphs().into_iter().enumerate() {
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
            witness.label(side, unfolding.graph(), |vertex| sole_copy(unfolding, vertex));
            let form = unfolding.form().to_text(Style::Text).unwrap_or_else(|_| "its graph".into());
            witness.tails[side] = unfolding
                .tail()
                .map(|tail| (form, Tail { weight: distance.tail_cost(side), ..tail.clone() }));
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
                    options.map(|edge| &*labels[edge.head as usize]).collect::<Vec<_>>().join(",")
                });
                self.names.push((name.clone(), format!("{{{left}|{right}}}")));
            }
        }
        self.labels[side] = labels;
    }

    fn pairs(&self) -> impl Iterator<Item = [&str; 2]> {
        self.pairs.iter().map(|&(u, v)| [&*self.labels[0][u as usize], &*self.labels[1][v as usize]])
    }

    /// Each edit's verb, the labels of its edge's tail and head, and the edit itself.
    fn edits(&self) -> impl Iterator<Item = (&'static str, [&str; 2], &Edit)> {
        self.edits.iter().map(|edit| {
            budget::tick();
            let (verb, side) = match edit.kind {
                EditKind::Remove => ("remove", 0),
                EditKind::Add => ("add", 1),
                _ => ("reweigh", 0),
            };
            (verb, [edit.edge.tail, edit.edge.head].map(|vertex| &*self.labels[side][vertex as usize]), edit)
        })
    }

    pub fn text(&self) -> String {
        if self.pairs.is_empty() {
            return "\nThe two graphs have an unfolding in common. No edits.".into();
        }
        let mut text = String::from("\nAlignment, a follower of G with a follower of H:");
        let width = self.pairs().map(|[ours, _]| ours.len()).max().unwrap_or(0);
        for [ours, theirs] in self.pairs() {
            let _ = write!(text, "\n  {ours:<width$}  with  {theirs}");
        }
        let which = if self.shared_tail.is_some() { "unkept " } else { "" };
        let tail = |side: usize, verb| {
            self.tails[side].as_ref().map_or_else(String::new, |(form, Tail { depth, period, weight, .. })| {
                format!("\n  cost {weight:<8} {verb} the tail of {form}: its {which}loopy moves from depth {depth} down, with period {period}")
            })
        };
        let is_empty = self.edits.is_empty() && self.tails.iter().all(Option::is_none);
        text += if is_empty {
            "\nNo edits."
        } else {
            "\nEdits, in order; removed moves are G's and added ones are H's:"
        };
        text += &tail(0, "remove");
        for (verb, [tail, head], Edit { edge, cost, .. }) in self.edits() {
            let _ = write!(
                text,
                "\n  cost {:<8} {verb} {}'s move from {tail} to {head}",
                weight(cost),
                edge.player
            );
        }
        text += &tail(1, "add");
        if let Some(SharedTail { layers, lead, weight }) = &self.shared_tail {
            let _ = write!(
                text,
                "\nThe tails are aligned layer by layer, with period {}, and each keeps weight {weight}.",
                layers.len() - lead
            );
        }
        text += if self.names.is_empty() { "" } else { "\nNamed followers:" };
        for (name, options) in &self.names {
            let _ = write!(text, "\n  {name} := {options}");
        }
        text
    }

    pub fn add_fields(&self, object: &mut Map<String, Value>) {
        let edits = self.edits().map(|(verb, [tail, head], Edit { edge, cost, .. })| {
            json!({"edit": verb, "player": edge.player.to_string(), "from": tail, "to": head, "cost": weight(cost)})
        });
        object.insert("alignment".into(), self.pairs().map(|[g, h]| json!({"g": g, "h": h})).collect());
        object.insert("edits".into(), edits.collect());
        object.insert("names".into(), self.names.iter().cloned().collect());
        if let Some(SharedTail { layers, lead, weight }) = &self.shared_tail {
            object.insert(
                "shared_tail".into(),
                json!({"lead": lead, "period": layers.len() - lead, "weight": weight.to_string()}),
            );
        }
        let tails = self.tails.iter().zip(["remove", "add"]).filter_map(|(tail, verb)| {
            let (form, Tail { depth, lead, period, weight }) = tail.as_ref()?;
            Some(json!({"edit": verb, "graph": form, "depth": depth, "lead": lead, "period": period, "cost": weight.to_string()}))
        });
        object.extend(
            Some(tails.collect::<Vec<_>>())
                .filter(|tails| !tails.is_empty())
                .map(|tails| ("tails".into(), tails.into())),
        );
    }
}

/// The short value of `vertex`, unless the unfolding may have other copies of it.
fn sole_copy(unfolding: &Unfolding, vertex: u32) -> Option<Game> {
    unfolding.form().short_value(unfolding.image(vertex)).filter(|_| unfolding.is_shared(vertex))
}

fn weight(cost: &Dyadic) -> String {
    if cost.exponent() > PLAIN_DEPTH {
        format!("{}/2^{}", cost.numerator(), cost.exponent())
    } else {
        cost.to_string()
    }
}
