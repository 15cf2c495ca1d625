//! The input that gives a loopy graph itself, and not only its value.
//!
//! The usual text of a graph writes a vertex again wherever play reaches it by another way, so it
//! reads back as a larger graph. Here each such vertex is written once, with a label.

use upstar_values::{Form, Player, TooLong, budget};

use super::Page;
use crate::value::Value;

/// How a loopy vertex is written.
#[derive(Clone, Copy, PartialEq)]
enum Standing {
    Unmet,
    /// Its graph has this name.
    Named(&'static str),
    /// Its braces are being written, so a move to it closes a cycle.
    Open,
    Closed,
}

/// Whether play reaches some loopy vertex without a name by two ways, other than round a cycle.
fn has_shared_vertex(form: &Form, vertex: u32, standings: &mut [Standing]) -> bool {
    if form.short_value(vertex).is_some() || standings[vertex as usize] != Standing::Unmet {
        return standings[vertex as usize] == Standing::Closed;
    }
    standings[vertex as usize] = Standing::Open;
    let mut options = (Player::BOTH.into_iter()).flat_map(|player| form.options(vertex, player));
    let found = options.any(|&to| budget::deeper(|| has_shared_vertex(form, to, standings)));
    standings[vertex as usize] = Standing::Closed;
    found
}

impl Page {
    pub(super) fn loopy_graph(&mut self, form: &Form) -> Result<(), TooLong> {
        let standing = |vertex: u32| {
            budget::tick();
            let is_loopy = form.short_value(vertex).is_none();
            let name = is_loopy.then(|| form.follower(vertex).name()).flatten();
            name.map_or(Standing::Unmet, Standing::Named)
        };
        let mut standings: Vec<_> = (0..form.vertex_count() as u32).map(standing).collect();
        if standings[0] == Standing::Unmet && !has_shared_vertex(form, 0, &mut standings.clone()) {
            return self.put(form.to_text(self.style)?);
        }
        self.labelled_vertex(form, 0, &mut standings)
    }

    fn labelled_vertex(
        &mut self,
        form: &Form,
        vertex: u32,
        standings: &mut [Standing],
    ) -> Result<(), TooLong> {
        if let Some(game) = form.short_value(vertex) {
            return self.write(&Value::from(game));
        }
        match standings[vertex as usize] {
            Standing::Named(name) => return self.put(name),
            Standing::Open | Standing::Closed => return self.put(format_args!("g{vertex}")),
            Standing::Unmet => standings[vertex as usize] = Standing::Open,
        }
        self.put(format_args!("g{vertex}{{"))?;
        for (player, end) in Player::BOTH.into_iter().zip(["|", "}"]) {
            for (place, &to) in form.options(vertex, player).iter().enumerate() {
                self.put(if place == 0 { "" } else { "," })?;
                budget::deeper(|| self.labelled_vertex(form, to, standings))?;
            }
            self.put(end)?;
        }
        Ok(())
    }
}
