//! Evaluating braces. Labels and `pass` make cycles, so nested braces are built as one graph.

use rustc_hash::FxHashMap;
use upstar_values::{Game, LoopyBuilder, Player, Vertex, budget};

use super::{Evaluated, Frame};
use crate::syntax::error::Fault;
use crate::syntax::tree::{Expr, Id};
use crate::value::Value;

#[derive(Default)]
struct Graph<'a> {
    builder: LoopyBuilder,
    /// A label stays in force to the end of the outermost braces.
    labels: FxHashMap<&'a str, Vertex>,
}

/// An option. Braces that hold a position or a quoted form stay as they are written.
enum Choice {
    Vertex(Vertex),
    Written(Value),
}

impl Choice {
    fn as_short(&self) -> Option<Game> {
        if let Choice::Vertex(vertex) = self {
            vertex.as_short()
        } else {
            None
        }
    }

    fn as_value(&self) -> Option<Value> {
        if let Choice::Written(value) = self {
            Some(value.clone())
        } else {
            self.as_short().map(Value::from)
        }
    }
}

impl Graph<'_> {
    fn include(&mut self, value: &Value) -> Result<Vertex, Fault> {
        let value = value.valued()?;
        value.as_typed_loopy().map_or_else(
            || value.game().map(Vertex::from),
            |game| Ok(self.builder.include(game)),
        )
    }
}

impl<'a> Frame<'a> {
    pub(crate) fn braces(&mut self, id: Id) -> Evaluated {
        let (mut graph, open_labels) = (Graph::default(), self.open_labels.len());
        let start = self.vertex(id, None, &mut graph);
        self.open_labels.truncate(open_labels);
        Ok(match start? {
            Choice::Written(form) => form,
            Choice::Vertex(start) => start
                .as_short()
                .map_or_else(|| graph.builder.finish(start).into(), Value::from),
        })
    }

    /// The vertex of the braces `id`, which is a short game if all its options are.
    fn vertex(
        &mut self,
        id: Id,
        label: Option<&'a str>,
        graph: &mut Graph<'a>,
    ) -> Evaluated<Choice> {
        let node = self.program.node(id);
        let (options, left_count) = match &node.expr {
            Expr::Braces(options, left_count) => (options, *left_count as usize),
            Expr::Labelled(label, inner) => {
                return self.vertex(*inner, Some(self.program.text(*label)), graph);
            }
            _ => {
                return self.at(
                    node.span,
                    Err(Fault::new("a label needs a game, with a bar in its braces")),
                );
            }
        };
        let own = graph.builder.vertex();
        let shadowed = label.and_then(|label| {
            graph
                .labels
                .insert(label, own)
                .filter(|_| self.open_labels.contains(&label))
        });
        self.open_labels.extend(label);
        let mut sides = [Vec::new(), Vec::new()];
        for (place, &option) in options.iter().enumerate() {
            budget::deeper(|| {
                self.option(
                    option,
                    own,
                    graph,
                    &mut sides[usize::from(place >= left_count)],
                )
            })?;
        }
        self.working_on = node.span;
        let mut vertex = own;
        if sides
            .iter()
            .flatten()
            .all(|option| option.as_short().is_some())
        {
            let [left, right] =
                sides.map(|side| side.into_iter().filter_map(|option| option.as_short()));
            vertex = Game::new(left, right).into();
        } else if label.is_none()
            && sides
                .iter()
                .flatten()
                .all(|option| option.as_value().is_some())
        {
            return Ok(Choice::Written(Value::form(
                sides.map(|side| side.iter().filter_map(Choice::as_value).collect()),
            )));
        } else {
            for (player, option) in Player::BOTH
                .into_iter()
                .flat_map(|player| sides[player].iter().map(move |option| (player, option)))
            {
                let head = match option {
                    Choice::Vertex(head) => *head,
                    Choice::Written(value) => self.at(node.span, graph.include(value))?,
                };
                graph.builder.add_move(own, player, head);
            }
        }
        if let Some(label) = label {
            self.open_labels.pop();
            graph.labels.insert(label, shadowed.unwrap_or(vertex));
        }
        Ok(Choice::Vertex(vertex))
    }

    fn option(
        &mut self,
        id: Id,
        owner: Vertex,
        graph: &mut Graph<'a>,
        side: &mut Vec<Choice>,
    ) -> Evaluated<()> {
        let node = self.program.node(id);
        match node.expr {
            Expr::Pass => side.push(Choice::Vertex(owner)),
            Expr::Braces(..) | Expr::Labelled(..) => side.push(self.vertex(id, None, graph)?),
            Expr::Name(_) if graph.labels.contains_key(self.program.text(node.span)) => {
                side.push(Choice::Vertex(graph.labels[self.program.text(node.span)]));
            }
            _ => self.with(id, |value| {
                value.frozen().spliced().iter().try_for_each(|option| {
                    side.push(if option.is_position() {
                        Choice::Written(option.clone())
                    } else {
                        Choice::Vertex(graph.include(option)?)
                    });
                    Ok(())
                })
            })?,
        }
        Ok(())
    }
}
