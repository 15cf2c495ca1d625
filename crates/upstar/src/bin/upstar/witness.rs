//! `--explain`: the alignment and the edits, with followers shown by value.

use std::fmt::Write;

use serde_json::{Map, Value, json};
use upstar::{Distance, Dyadic, Edit, EditKind, Graph, Player, Style};
use upstar_values::{Writer, budget};

/// A follower with a longer text is given a name.
const LABEL_BYTES: usize = 60;
/// Weights below 2^-this are written as powers.
const PLAIN_DEPTH: usize = 64;

pub struct Witness<'a> {
    distance: &'a Distance<'a>,
    labels: [Vec<String>; 2],
    /// Each name, and its options by their labels.
    names: Vec<(String, String)>,
}

impl<'a> Witness<'a> {
    pub fn new(distance: &'a Distance<'a>) -> Witness<'a> {
        let mut names = Vec::new();
        let [g, h] = distance.graphs();
        let labels = [label(g, 'g', &mut names), label(h, 'h', &mut names)];
        Witness { distance, labels, names }
    }

    fn pairs(&self) -> impl Iterator<Item = [&str; 2]> {
        self.distance.alignment().map(|(u, v)| [&*self.labels[0][u as usize], &*self.labels[1][v as usize]])
    }

    /// Each edit's verb, the labels of its edge's tail and head, and the edit itself.
    fn edits(&self) -> impl Iterator<Item = (&'static str, [&str; 2], Edit)> {
        self.distance.edits().map(|edit| {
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
        let mut text = String::from("\nAlignment, a follower of G with a follower of H:");
        let width = self.pairs().map(|[ours, _]| ours.len()).max().unwrap_or(0);
        for [ours, theirs] in self.pairs() {
            let _ = write!(text, "\n  {ours:<width$}  with  {theirs}");
        }
        text += if self.distance.upper().is_zero() {
            "\nNo edits."
        } else {
            "\nEdits, in order; removed moves are G's and added ones are H's:"
        };
        for (verb, [tail, head], Edit { edge, cost, .. }) in self.edits() {
            let _ = write!(
                text,
                "\n  cost {:<8} {verb} {}'s move from {tail} to {head}",
                weight(&cost),
                edge.player
            );
        }
        text += if self.names.is_empty() { "" } else { "\nNames of long followers:" };
        for (name, options) in &self.names {
            let _ = write!(text, "\n  {name} := {options}");
        }
        text
    }

    pub fn add_fields(&self, object: &mut Map<String, Value>) {
        let edits = self.edits().map(|(verb, [tail, head], Edit { edge, cost, .. })| {
            json!({"edit": verb, "player": edge.player.to_string(), "from": tail, "to": head, "cost": weight(&cost)})
        });
        object.insert("alignment".into(), self.pairs().map(|[g, h]| json!({"g": g, "h": h})).collect());
        object.insert("edits".into(), edits.collect());
        object.insert("names".into(), self.names.iter().cloned().collect());
    }
}

fn weight(cost: &Dyadic) -> String {
    if cost.exponent() > PLAIN_DEPTH {
        format!("{}/2^{}", cost.numerator(), cost.exponent())
    } else {
        cost.to_string()
    }
}

/// The label of each vertex. Long ones are named by `letter` and their number, and defined in `names`.
fn label(graph: &Graph, letter: char, names: &mut Vec<(String, String)>) -> Vec<String> {
    let mut writer = Writer::new(Style::Text);
    let labels: Vec<String> = (0..graph.vertex_count() as u32)
        .map(|vertex| {
            writer.write(graph.game(vertex), LABEL_BYTES).unwrap_or_else(|_| format!("{letter}{vertex}"))
        })
        .collect();
    for moves in graph.edges().chunk_by(|a, b| a.tail == b.tail) {
        let name = &labels[moves[0].tail as usize];
        if name.starts_with(letter) {
            let [left, right] = Player::BOTH.map(|player| {
                let options = moves.iter().filter(|edge| edge.player == player);
                options.map(|edge| &*labels[edge.head as usize]).collect::<Vec<_>>().join(",")
            });
            names.push((name.clone(), format!("{{{left}|{right}}}")));
        }
    }
    labels
}
