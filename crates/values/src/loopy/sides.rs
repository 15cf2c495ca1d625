//! Simplifying the onside of a loopy game. The offside is the negative of the onside of the negative.
//!
//! The order of the vertices is found once. Then options are bypassed and dropped as in a short game, with
//! one addition: a Right option that Left can reverse for ever is dropped, since endless play is hers.
//! The result is compared with the original before it is used.
//!
//! Two equal games with no dominated or reversible option have options of the same values. So if every vertex
//! is left with such options, any simplest stopper of the same value has that graph: it is the answer if it
//! is a stopper, and otherwise there is none.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::smallvec;

use super::form::{Form, Heads, Options};
use super::order::{self, Order};
use super::{Loopy, Sidling};
use crate::Player::{self, Left, Right};
use crate::budget;

/// Each round can expose new reversible options. More than a few are hardly ever needed.
const MOST_ROUNDS: usize = 64;

#[derive(Clone)]
pub(super) struct Side {
    /// Equal stoppers have identical forms.
    pub form: Arc<Form>,
    /// `None` if no stopper was found and none was ruled out.
    pub is_stopper: Option<bool>,
}

impl Side {
    pub fn of(form: &Form, player: Player) -> Side {
        let (form, is_stopper) = match player {
            _ if form.is_ender() => (form.clone(), Some(true)),
            Left => onside(form),
            Right => {
                let (negative, is_stopper) = onside(&form.negated());
                (negative.negated(), is_stopper)
            }
        };
        Side {
            form: Arc::new(in_standard_order(&form)),
            is_stopper,
        }
    }
}

fn onside(form: &Form) -> (Form, Option<bool>) {
    let (simpler, is_stopper) = simplify(form, false);
    if is_stopper.is_some() {
        return (simpler, is_stopper);
    }
    // An option of Left's that can be reversed for ever is often of no use either. The comparison will tell.
    let bold = Some(simplify(&simpler, true)).filter(|bold| bold.1 == Some(true));
    bold.or_else(|| sidled_onside(&simpler).map(|stopper| (stopper, Some(true))))
        .unwrap_or((simpler, None))
}

/// Sidling from on gives stoppers at or above the onside, and sometimes reaches it.
fn sidled_onside(form: &Form) -> Option<Form> {
    let terms = Sidling::new(form, &Loopy::on())
        .take(MOST_ROUNDS)
        .map_while(|term| term.as_stopper().cloned());
    terms
        .take_while(|term| term.vertex_count() <= MOST_ROUNDS + form.vertex_count())
        .find(|term| order::at_least(form, term, Left))
}

fn simplify(form: &Form, drops_endless: bool) -> (Form, Option<bool>) {
    let mut simplifier = Simplifier {
        order: Order::new(form, form, Some(Left)),
        options: form.all_options().to_vec(),
        drops_endless,
    };
    let vertices = 0..form.vertex_count() as u32;
    // Each vertex stands for its value: by the short game of that value, or else by the first such vertex.
    let mut by_preference: Vec<u32> = vertices.clone().collect();
    by_preference.sort_by_key(|&vertex| form.short_value(vertex).is_none());
    let is_equal =
        |a: u32, b: u32| simplifier.order.at_least(a, b) && simplifier.order.at_least(b, a);
    let first_equal = |vertex| {
        by_preference
            .iter()
            .copied()
            .find(|&other| is_equal(vertex, other))
            .unwrap_or(vertex)
    };
    let representatives: Vec<u32> = vertices
        .clone()
        .inspect(|_| budget::check())
        .map(first_equal)
        .collect();

    let (mut is_simplest, mut is_doubtful) = (false, false);
    for round in 0..MOST_ROUNDS {
        let mut changed = false;
        for player in [Right, Left] {
            let sides: Vec<_> = vertices
                .clone()
                .map(|vertex| simplifier.simplest_options(vertex, player))
                .collect();
            for (options, (side, is_endless)) in simplifier.options.iter_mut().zip(sides) {
                // An endless line in a graph that has been changed may not be one in the game.
                is_doubtful |= is_endless && player == Right && round > 0;
                changed |= options[player] != side;
                options[player] = side;
            }
        }
        if !changed {
            let is_reversible = |vertex| {
                simplifier.options[vertex as usize][Left]
                    .iter()
                    .any(|&option| simplifier.reply(vertex, Left, option).is_some())
            };
            is_simplest = !vertices.clone().any(is_reversible);
            break;
        }
    }
    let rebuilt = |stand_in: &dyn Fn(u32) -> u32| {
        let moves = |vertex: u32, player: Player| {
            simplifier.options[vertex as usize][player]
                .iter()
                .copied()
                .map(stand_in)
                .collect()
        };
        Form::build(stand_in(0), |vertex| form.short_value(vertex), moves)
    };
    let stand_ins: [&dyn Fn(u32) -> u32; 2] =
        [&|vertex| representatives[vertex as usize], &|vertex| vertex];
    let mut candidates = stand_ins.into_iter().map(rebuilt);
    match candidates.find(|candidate| {
        order::at_least(form, candidate, Left) && order::at_least(candidate, form, Left)
    }) {
        Some(simpler) if simpler == *form => {
            (simpler, Some(form.is_stopper()).filter(|_| is_simplest))
        }
        // Only a form that cannot be simplified again is known to be the simplest.
        Some(simpler)
            if size(&simpler) < size(form) || simpler.is_stopper() && !form.is_stopper() =>
        {
            onside(&simpler)
        }
        Some(simpler) => {
            let is_stopper = Some(simpler.is_stopper()).filter(|_| is_simplest);
            (simpler, is_stopper)
        }
        None => {
            let is_ruled_out = is_simplest && !is_doubtful && !rebuilt(stand_ins[1]).is_stopper();
            (form.clone(), is_ruled_out.then_some(false))
        }
    }
}

fn size(form: &Form) -> (usize, usize) {
    (form.vertex_count(), form.edge_count())
}

struct Simplifier {
    order: Order,
    options: Vec<Options>,
    /// Whether Left, too, loses the options that can be reversed for ever.
    drops_endless: bool,
}

impl Simplifier {
    fn no_better_for(&self, player: Player, a: u32, b: u32) -> bool {
        let [high, low] = player.orient(b, a);
        self.order.at_least(high, low)
    }

    /// The opponent's reply that reverses `player`'s move from `vertex` to `option`.
    fn reply(&self, vertex: u32, player: Player, option: u32) -> Option<u32> {
        self.options[option as usize][player.opponent()]
            .iter()
            .copied()
            .find(|&reply| self.no_better_for(player, reply, vertex))
    }

    /// `player`'s options at `vertex`, with reversible ones bypassed and dominated ones dropped;
    /// and whether any could be reversed for ever.
    fn simplest_options(&self, vertex: u32, player: Player) -> (Heads, bool) {
        let (mut kept, mut is_endless) = (Heads::new(), false);
        for &option in &self.options[vertex as usize][player] {
            let mut ends = Heads::new();
            let ended = self.bypass(vertex, player, option, &mut ends, &mut Walk::default());
            is_endless |= !ended;
            // Left may want the endless line itself, so her option stays unless every line ends.
            for option in if ended || player == Right || self.drops_endless {
                ends
            } else {
                smallvec![option]
            } {
                if !kept
                    .iter()
                    .any(|&rival| self.no_better_for(player, option, rival))
                {
                    kept.retain(|rival| !self.no_better_for(player, *rival, option));
                    kept.push(option);
                }
            }
        }
        kept.sort_unstable();
        (kept, is_endless)
    }

    /// Collects the irreversible options that `option` leads to. Gives `false` if reversals can go on for ever.
    fn bypass(
        &self,
        vertex: u32,
        player: Player,
        option: u32,
        ends: &mut Heads,
        walk: &mut Walk,
    ) -> bool {
        let Some(reply) = self.reply(vertex, player, option) else {
            ends.push(option);
            return true;
        };
        if !walk.entered.insert(reply) {
            return walk.left.contains(&reply);
        }
        let mut ended = true;
        for &next in &self.options[reply as usize][player] {
            ended &= budget::deeper(|| self.bypass(vertex, player, next, ends, walk));
        }
        walk.left.insert(reply);
        ended
    }
}

/// The replies that a depth-first walk has entered, and those that it has left again.
#[derive(Default)]
struct Walk {
    entered: FxHashSet<u32>,
    left: FxHashSet<u32>,
}

/// Numbers the vertices by structure alone, so that isomorphic graphs without twin vertices become identical.
fn in_standard_order(form: &Form) -> Form {
    let vertices = 0..form.vertex_count() as u32;
    let mut shorts: Vec<u32> = vertices
        .clone()
        .filter(|&vertex| form.short_value(vertex).is_some())
        .collect();
    shorts.sort_by(|&a, &b| {
        form.short_value(a)
            .zip(form.short_value(b))
            .map_or(a.cmp(&b), |(a, b)| a.print_order(b))
    });
    let mut ranks = vec![shorts.len(); form.vertex_count()];
    shorts
        .iter()
        .enumerate()
        .for_each(|(rank, &vertex)| ranks[vertex as usize] = rank);
    let ranked_options = |ranks: &[usize], vertex: u32, player| {
        let mut options = form.options(vertex, player).to_vec();
        options.sort_by_key(|&option| ranks[option as usize]);
        options
    };
    let mut classes = 0;
    loop {
        budget::check();
        let signature = |vertex: u32| {
            let side = |player| {
                ranked_options(&ranks, vertex, player)
                    .iter()
                    .map(|&option| ranks[option as usize])
                    .collect::<Vec<_>>()
            };
            (ranks[vertex as usize], Player::BOTH.map(side))
        };
        let signatures: Vec<_> = vertices.clone().map(signature).collect();
        let mut distinct: Vec<_> = signatures.iter().collect();
        distinct.sort_unstable();
        distinct.dedup();
        ranks = signatures
            .iter()
            .map(|signature| distinct.partition_point(|other| *other < signature))
            .collect();
        if std::mem::replace(&mut classes, distinct.len()) == distinct.len() {
            return Form::build(
                0,
                |vertex| form.short_value(vertex),
                |vertex, player| ranked_options(&ranks, vertex, player),
            );
        }
    }
}
