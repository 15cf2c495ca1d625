//! Folding the part of a term that no longer changes into a finite graph.

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_values::{Form, Game};

use upstar_distance::{Agreement, TreeClasses, shortest_paths};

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
        let late = &terms[2 * terms.len().checked_sub(3)? / 3..];
        let fixed = fixed_followers(late);
        let agreement = |g: &Form, h: &Form| Agreement::marking(g, h, &fixed);
        let steps: Vec<Agreement> = late
            .windows(2)
            .map(|two| agreement(&two[0], &two[1]))
            .collect();
        // The moves of each term that no later term changes.
        let stable = |place: usize| steps[place..].iter().copied().min();
        (0..steps.len() - 1).find_map(|place| {
            let form = match stable(place)? {
                Agreement::Complete => late[place].clone(),
                // A later term must bear the graph out further than the term that it was made from.
                Agreement::Moves(moves) if stable(steps.len() - 1) > stable(place) => {
                    fold(&late[place], moves, &fixed)?
                }
                Agreement::Moves(_) => return None,
            };
            let fits = (place + 1..steps.len())
                .all(|later| Some(agreement(&form, &late[later])) >= stable(later));
            fits.then(|| Fit {
                form,
                checked: steps.len() - place,
            })
        })
    }
}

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
    let placed = |term: &Form| -> FxHashSet<(Game, u32)> {
        (0..)
            .zip(depths(term))
            .filter_map(|(vertex, depth)| Some((term.short_value(vertex)?, depth)))
            .collect()
    };
    let common = terms.iter().map(placed).reduce(|a, b| &a & &b);
    common.into_iter().flatten().map(|(game, _)| game).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Folded {
    Fixed(Game),
    /// A class, and which of several options in that class this is, since their edges must not merge.
    Class(u32, u32),
}

/// The simplest graph found whose tree agrees with `term`'s for its first `stable` moves.
///
/// Vertices that look alike for j moves are made one, for the least j that works. A vertex counts only if
/// its next j + 1 moves lie in the stable part, and each class takes its options from its shallowest member.
fn fold(term: &Form, stable: u32, fixed: &FxHashSet<Game>) -> Option<Form> {
    let (depths, forms) = (depths(term), [term]);
    let mut trees = TreeClasses::marking(&forms, fixed);
    (1..stable).find_map(|moves| {
        trees.refine();
        let classes = &trees.classes[0];
        let mut members = FxHashMap::default();
        for vertex in (0..classes.len()).filter(|&vertex| depths[vertex] + moves < stable) {
            members.entry(classes[vertex]).or_insert(vertex as u32);
        }
        let mut is_closed = true;
        let known = |folded| {
            if let Folded::Fixed(game) = folded {
                Some(game)
            } else {
                None
            }
        };
        let folded = Form::build(Folded::Class(classes[0], 0), known, |folded, player| {
            let member = if let Folded::Class(class, _) = folded {
                members.get(&class)
            } else {
                None
            };
            is_closed &= member.is_some();
            let mut seen = FxHashMap::<u32, u32>::default();
            let image = |&option: &u32| match (term.short_value(option), classes[option as usize]) {
                (Some(game), _) if fixed.contains(&game) => Folded::Fixed(game),
                (_, class) => Folded::Class(
                    class,
                    *seen
                        .entry(class)
                        .and_modify(|count| *count += 1)
                        .or_default(),
                ),
            };
            member
                .map_or(&[][..], |&member| term.options(member, player))
                .iter()
                .map(image)
                .collect()
        });
        (is_closed && Agreement::marking(&folded, term, fixed) >= Agreement::Moves(stable))
            .then_some(folded)
    })
}
