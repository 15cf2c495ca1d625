//! The graph of a number that is not dyadic, alone or added to a game, cut at a depth.
//!
//! Such a game has infinitely many followers, and some have infinitely many options. The depth
//! bounds both the moves in a row and the options that are taken from an endless sequence.

use upstar_values::{OutOfDomain, Player, Style, SurrealSum, budget};

use super::game_graph::{DASHED, MOVES};
use super::labels::{name_label, with_tinies_in_words};
use super::names::numbered;
use crate::picture::{Arc, Diagram, Label, Node, Pen, Picture};

const USUAL_DEPTH: usize = 3;
const MOST_VERTICES: usize = 100;

/// The value of a follower. One that is cut short starts with a name, by its `number`.
fn label(game: &SurrealSum, number: usize) -> Label {
    let text = match game.to_text(Style::Unicode) {
        Ok(text) => with_tinies_in_words(&text),
        Err(_) => game.to_string(),
    };
    let label = name_label(&text);
    if label.text != text {
        return format!("{}: {}", numbered('g', number).text, label.text).into();
    }
    match game.to_text(Style::Latex) {
        Ok(latex) => Label::formula(text, latex),
        Err(_) => label,
    }
}

impl Picture {
    /// The graph of a sum with a surreal number as far as `depth` moves, or else three, with as
    /// many options from each endless sequence.
    pub fn of_surreal_sum(game: &SurrealSum, depth: Option<usize>) -> Result<Picture, OutOfDomain> {
        let is_depth_given = depth.is_some();
        let depth = depth.unwrap_or(USUAL_DEPTH).min(MOST_VERTICES);
        // Each follower stands with the fewest moves that reach it.
        let mut followers = vec![(game.clone(), 0)];
        let mut diagram = Diagram {
            has_arrows: true,
            ..Diagram::default()
        };
        while let Some((follower, level)) = followers.get(diagram.nodes.len()).cloned() {
            let from = diagram.nodes.len();
            let mut node = Node::new(label(&follower, from));
            for player in Player::BOTH {
                let options = follower.first_options(player, depth)?;
                node.is_cut |= options.is_endless;
                for option in options.listed {
                    budget::tick();
                    let is_option = |(met, _): &(SurrealSum, _)| met.print_order(&option).is_eq();
                    let to = followers.iter().position(is_option);
                    let to = to.unwrap_or(followers.len());
                    if level == depth || to == MOST_VERTICES {
                        node.is_cut = true;
                        continue;
                    }
                    if to == followers.len() {
                        followers.push((option, level + 1));
                    }
                    diagram
                        .arcs
                        .push(Arc::new([from, to], Pen::of(player, 1.0)));
                }
            }
            diagram.nodes.push(node);
        }
        let has_cut = diagram.nodes.iter().any(|node| node.is_cut);
        let title = format!("the graph of {}", name_label(&game.to_string()).text);
        let picture = diagram
            .draw(&title)
            .explained("Each box is a follower, with its value.")
            .explained(MOVES);
        if !has_cut {
            return Ok(picture);
        }
        let picture = picture
            .headed(format!("{title}, to depth {depth}"))
            .remarked(DASHED);
        Ok(if followers.len() == MOST_VERTICES {
            picture.with_notice(format!(
                "The graph is cut at the limit of {MOST_VERTICES} vertices."
            ))
        } else if is_depth_given {
            picture
        } else {
            let more = depth + 1;
            picture.with_notice(format!(
                "The graph is cut {depth} moves down. --depth {more} draws more."
            ))
        })
    }
}
