//! Folding the part of a term that no longer changes into a finite graph.
//!
//! If a sequence tends to a loopy game, then the trees of play of its terms agree with that game's
//! for ever more moves (*Mind the Gap*, section 3). So the graph can be guessed from one late term,
//! by making one vertex of those that look alike, and the guess can be tested on the later terms.

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_distance::{Agreement, TreeClasses, shortest_paths};
use upstar_values::{Form, Game, Player};

/// A graph that was folded from one term and also fits the later ones.
pub(super) struct Fit {
    /// The graph.
    pub form: Form,
    /// How many of the last terms it was checked against without having been made from them.
    pub checked: usize,
}

impl Fit {
    /// The finite graph that the later `terms` settle into, if one is found.
    pub fn of(terms: &[Form]) -> Option<Fit> {
        if terms.len() < 3 {
            return None;
        }
        // These are about the last third of the terms, and at least three.
        let late = &terms[2 * (terms.len() - 3) / 3..];
        let last = late.len() - 1;
        let fixed = fixed_followers(late);
        let agreement = |g: &Form, h: &Form| Agreement::marking(g, h, &fixed);

        // No later term changes the first `stable[place]` moves of the term at `place`.
        let mut stable = vec![Agreement::Complete; late.len()];
        for place in (0..last).rev() {
            stable[place] = agreement(&late[place], &late[place + 1]).min(stable[place + 1]);
        }

        for place in 0..last - 1 {
            let guess = match stable[place] {
                Agreement::Complete => Some(late[place].clone()),
                // A later term must bear the graph out further than the one that it was made from.
                Agreement::Moves(moves) if stable[last - 1] > stable[place] => {
                    fold(&late[place], moves, &fixed)
                }
                Agreement::Moves(_) => None,
            };
            let Some(form) = guess else {
                continue;
            };
            if (place + 1..last).all(|later| agreement(&form, &late[later]) >= stable[later]) {
                return Some(Fit {
                    form,
                    checked: last - place,
                });
            }
        }
        None
    }
}

/// The least number of moves from the start to each vertex.
fn depths(form: &Form) -> Vec<u32> {
    let mut depths: Vec<u32> = shortest_paths(form, 0)
        .into_iter()
        .map(|depth| depth.unwrap_or(0))
        .collect();
    depths[0] = 0;
    depths
}

/// The short followers that have one depth in all of `terms`. They belong to the limit as they are,
/// although for its first moves a large integer, say, looks just like on.
fn fixed_followers(terms: &[Form]) -> FxHashSet<Game> {
    let mut common = placed_followers(&terms[0]);
    for term in &terms[1..] {
        let placed = placed_followers(term);
        common.retain(|follower| placed.contains(follower));
    }
    common.into_iter().map(|(game, _)| game).collect()
}

/// Each short follower of `term`, with its depth.
fn placed_followers(term: &Form) -> FxHashSet<(Game, u32)> {
    let mut placed = FxHashSet::default();
    for (vertex, depth) in (0..).zip(depths(term)) {
        if let Some(game) = term.short_value(vertex) {
            placed.insert((game, depth));
        }
    }
    placed
}

/// A vertex of a folded graph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Folded {
    /// It is a short follower that stays as it is.
    Fixed(Game),
    /// It is a class of vertices that look alike. Several options of one vertex may be in one
    /// class, and each gets a copy of its own, since their edges must not merge.
    Class { class: u32, copy: u32 },
}

impl Folded {
    fn short_value(self) -> Option<Game> {
        match self {
            Folded::Fixed(game) => Some(game),
            Folded::Class { .. } => None,
        }
    }
}

/// The simplest graph found whose tree agrees with `term`'s for its first `stable` moves.
///
/// Vertices that look alike for j moves are made one, for the least j that works. A vertex counts
/// only if its next j + 1 moves lie in the stable part, and each class takes its options from its
/// shallowest member.
fn fold(term: &Form, stable: u32, fixed: &FxHashSet<Game>) -> Option<Form> {
    let depths = depths(term);
    let forms = [term];
    let mut trees = TreeClasses::marking(&forms, fixed);
    for moves in 1..stable {
        trees.refine();
        let classes = &trees.classes[0];
        let mut members = FxHashMap::default();
        for (vertex, &class) in classes.iter().enumerate() {
            if depths[vertex] + moves < stable {
                members.entry(class).or_insert(vertex as u32);
            }
        }
        if let Some(folded) = quotient(term, classes, &members, fixed)
            && Agreement::marking(&folded, term, fixed) >= Agreement::Moves(stable)
        {
            return Some(folded);
        }
    }
    None
}

/// The graph on the `classes` of the vertices of `term`, in which a class has the options of its
/// entry in `members`. There is none if play reaches a class that has no such entry.
fn quotient(
    term: &Form,
    classes: &[u32],
    members: &FxHashMap<u32, u32>,
    fixed: &FxHashSet<Game>,
) -> Option<Form> {
    let mut is_closed = true;
    let options = |folded: Folded, player: Player| {
        let member = match folded {
            Folded::Class { class, .. } => members.get(&class),
            Folded::Fixed(_) => None,
        };
        let Some(&member) = member else {
            is_closed = false;
            return Vec::new();
        };
        let mut copies = FxHashMap::<u32, u32>::default();
        let mut images = Vec::new();
        for &option in term.options(member, player) {
            if let Some(game) = term.short_value(option)
                && fixed.contains(&game)
            {
                images.push(Folded::Fixed(game));
            } else {
                let class = classes[option as usize];
                let copy = copies.entry(class).or_default();
                images.push(Folded::Class { class, copy: *copy });
                *copy += 1;
            }
        }
        images
    };
    let start = Folded::Class {
        class: classes[0],
        copy: 0,
    };
    let folded = Form::build(start, Folded::short_value, options);
    is_closed.then_some(folded)
}

#[cfg(test)]
mod tests {
    use upstar_values::Loopy;

    use super::*;

    #[test]
    fn terms_fold_into_the_graph_that_they_approach() {
        let halves = |n| Form::from(Game::from(upstar_values::Dyadic::new(1, n)));
        let terms: Vec<Form> = (1..=9).map(halves).collect();
        let fit = Fit::of(&terms).unwrap();
        assert_eq!(Loopy::from(fit.form), Loopy::named("over").unwrap());
        assert!(Fit::of(&terms[..2]).is_none());
    }

    #[test]
    fn terms_that_alternate_have_no_graph() {
        let terms = [Game::STAR, Game::UP].repeat(5).into_iter().map(Form::from);
        assert!(Fit::of(&terms.collect::<Vec<_>>()).is_none());
    }
}
