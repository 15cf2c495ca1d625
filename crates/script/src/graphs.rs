//! Evaluating braces. Labels and `pass` make cycles, so nested braces are built as one graph.

use rustc_hash::FxHashMap;
use upstar_values::{Game, LoopyBuilder, Player, Vertex, budget};

use crate::error::Fault;
use crate::eval::{Evaluated, Frame};
use crate::syntax::{Expr, Id};
use crate::value::Value;

#[derive(Default)]
struct Graph<'a> {
    builder: LoopyBuilder,
    /// A label stays in force to the end of the outermost braces.
    labels: FxHashMap<&'a str, Vertex>,
}

impl<'a> Frame<'a> {
    pub(crate) fn braces(&mut self, id: Id) -> Evaluated {
        let (mut graph, open_labels) = (Graph::default(), self.open_labels.len());
        let start = self.vertex(id, None, &mut graph);
        self.open_labels.truncate(open_labels);
        start.map(|start| start.as_short().map_or_else(|| graph.builder.finish(start).into(), Value::from))
    }

    /// The vertex of the braces `id`, which is a short game if all its options are.
    fn vertex(&mut self, id: Id, label: Option<&'a str>, graph: &mut Graph<'a>) -> Evaluated<Vertex> {
        let node = self.program.node(id);
        let (options, left_count) = match &node.expr {
            Expr::Braces(options, left_count) => (options, *left_count as usize),
            Expr::Labelled(label, inner) => {
                return self.vertex(*inner, Some(self.program.text(*label)), graph);
            }
            _ => {
                return self.at(node.span, Err(Fault::new("a label needs a game, with a bar in its braces")));
            }
        };
        let own = graph.builder.vertex();
        let shadowed = label
            .and_then(|label| graph.labels.insert(label, own).filter(|_| self.open_labels.contains(&label)));
        self.open_labels.extend(label);
        let mut sides = [Vec::new(), Vec::new()];
        for (place, &option) in options.iter().enumerate() {
            budget::deeper(|| self.option(option, own, graph, &mut sides[usize::from(place >= left_count)]))?;
        }
        self.working_on = node.span;
        let mut vertex = own;
        if sides.iter().flatten().all(|option| option.as_short().is_some()) {
            let [left, right] = sides.map(|side| side.into_iter().filter_map(Vertex::as_short));
            vertex = Game::new(left, right).into();
        } else {
            for player in Player::BOTH {
                sides[player].iter().for_each(|&option| graph.builder.add_move(own, player, option));
            }
        }
        if let Some(label) = label {
            self.open_labels.pop();
            graph.labels.insert(label, shadowed.unwrap_or(vertex));
        }
        Ok(vertex)
    }

    fn option(
        &mut self,
        id: Id,
        owner: Vertex,
        graph: &mut Graph<'a>,
        side: &mut Vec<Vertex>,
    ) -> Evaluated<()> {
        let node = self.program.node(id);
        match node.expr {
            Expr::Pass => side.push(owner),
            Expr::Braces(..) | Expr::Labelled(..) => side.push(self.vertex(id, None, graph)?),
            Expr::Name if graph.labels.contains_key(self.program.text(node.span)) => {
                side.push(graph.labels[self.program.text(node.span)]);
            }
            _ => self.with(id, |value| {
                value.spliced().iter().try_for_each(|option| {
                    side.push(option.as_typed_loopy().map_or_else(
                        || option.game().map(Vertex::from),
                        |game| Ok(graph.builder.include(game)),
                    )?);
                    Ok(())
                })
            })?,
        }
        Ok(())
    }
}
