//! The linear relaxation of the alignment problem.
//!
//! It chooses pairs x, one in each row and at most one in each column, and links y, each a match of two
//! edges, to save as much weight as it can. For each pair, and each edge at either of its vertices, a
//! *constraint* allows the links that use that edge there only as far as the pair is chosen: Σ y ≤ x.

use super::candidates::{Pair, propagate};
use crate::alignment::NONE;

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub saving: i64,
    /// At the tails, for each graph's edge, and then at the heads. Those that others imply are [`NONE`].
    pub constraints: [u32; 4],
}

impl Link {
    pub fn constraints(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        self.constraints
            .into_iter()
            .filter(|&constraint| constraint != NONE)
            .map(|constraint| constraint as usize)
    }
}

#[derive(Clone, Default)]
pub(super) struct Model {
    /// The undecided cost if nothing more is saved.
    pub base: i64,
    /// The vertices of the rows, and of the columns.
    pub vertices: [Vec<u32>; 2],
    /// The pairs of vertices that are decided, and so have no row.
    pub fixed: Vec<Pair>,
    /// Rows and columns, sorted.
    pub pairs: Vec<Pair>,
    /// What each pair saves on edges to and from decided pairs.
    pub pair_savings: Vec<i64>,
    pub links: Vec<Link>,
    /// The pair of each constraint.
    pub owners: Vec<u32>,
    /// Multipliers to start from: of the constraints, and of the rows and columns.
    pub shares: Vec<f64>,
    pub prices: [Vec<f64>; 2],
}

/// New numbers for the items that are kept, and [`NONE`] for the others.
fn renumber(kept: impl Iterator<Item = bool>) -> Vec<u32> {
    let mut next = 0;
    kept.map(|kept| {
        next += u32::from(kept);
        if kept { next - 1 } else { NONE }
    })
    .collect()
}

fn keep<T: Copy>(items: &[T], numbers: &[u32]) -> Vec<T> {
    let mut kept = Vec::with_capacity(items.len());
    kept.extend(
        items
            .iter()
            .zip(numbers)
            .filter(|&(_, &number)| number != NONE)
            .map(|(&item, _)| item),
    );
    kept
}

impl Model {
    pub fn shape(&self) -> [usize; 2] {
        [self.vertices[0].len(), self.vertices[1].len()]
    }

    /// About the bytes that it holds.
    pub fn bytes(&self) -> usize {
        24 * self.links.len()
            + 16 * self.pairs.len()
            + 12 * self.owners.len()
            + 8 * self.fixed.len()
            + 2048
    }

    pub fn vertex_pair(&self, place: usize) -> Pair {
        let (row, column) = self.pairs[place];
        (
            self.vertices[0][row as usize],
            self.vertices[1][column as usize],
        )
    }

    /// The fixed pairs and the open ones, as vertices, sorted.
    pub fn all_vertex_pairs(&self) -> Vec<Pair> {
        let mut pairs = self.fixed.clone();
        pairs.extend((0..self.pairs.len()).map(|place| self.vertex_pair(place)));
        pairs.sort_unstable();
        pairs
    }

    pub fn mean_saving(&self) -> f64 {
        self.links
            .iter()
            .map(|link| link.saving as f64)
            .sum::<f64>()
            / self.links.len().max(1) as f64
    }

    /// The smaller model with only the pairs that are `alive` and the links that are `wanted`,
    /// or `None` if that leaves a row without a pair.
    pub fn restricted(
        &self,
        mut alive: Vec<bool>,
        wanted: impl Fn(usize) -> bool,
    ) -> Option<Model> {
        let left = propagate(&self.pairs, &mut alive, self.shape())?;
        let is_open = |place: usize| alive[place] && left[self.pairs[place].0 as usize] > 1;
        let places = renumber((0..self.pairs.len()).map(is_open));
        let mut model = Model {
            base: self.base,
            fixed: self.fixed.clone(),
            pairs: keep(&self.pairs, &places),
            pair_savings: keep(&self.pair_savings, &places),
            ..Model::default()
        };
        for place in (0..self.pairs.len()).filter(|&place| alive[place] && places[place] == NONE) {
            model.fixed.push(self.vertex_pair(place));
            model.base -= self.pair_savings[place];
        }
        let mut used = self.shape().map(|count| vec![false; count]);
        for &(row, column) in &model.pairs {
            (used[0][row as usize], used[1][column as usize]) = (true, true);
        }
        let numbers = used.map(|used| renumber(used.into_iter()));
        model
            .pairs
            .iter_mut()
            .for_each(|pair| *pair = (numbers[0][pair.0 as usize], numbers[1][pair.1 as usize]));
        model.vertices = [0, 1].map(|side| keep(&self.vertices[side], &numbers[side]));
        model.prices = [0, 1].map(|side| keep(&self.prices[side], &numbers[side]));

        const DEAD: u32 = NONE - 1;
        let owners: Vec<u32> = self
            .owners
            .iter()
            .map(|&owner| {
                if alive[owner as usize] {
                    places[owner as usize]
                } else {
                    DEAD
                }
            })
            .collect();
        model.links.reserve(self.links.len());
        for (number, link) in self.links.iter().enumerate() {
            let at = link
                .constraints
                .map(|constraint| owners.get(constraint as usize).copied().unwrap_or(NONE));
            if at.contains(&DEAD) || !wanted(number) {
                continue;
            }
            // A link that depends on one open pair, or on none, needs no variable.
            match at.into_iter().min().unwrap_or(NONE) {
                NONE => model.base -= link.saving,
                only if at.iter().all(|&owner| owner == only || owner == NONE) => {
                    model.pair_savings[only as usize] += link.saving;
                }
                _ => {
                    let constraints = std::array::from_fn(|slot| {
                        if at[slot] == NONE {
                            NONE
                        } else {
                            link.constraints[slot]
                        }
                    });
                    model.links.push(Link {
                        constraints,
                        ..*link
                    });
                }
            }
        }
        model.adopt_constraints(&owners, self.shares.clone());
        Some(model)
    }

    /// Keeps the constraints that the links still need, shortest first, since loops of one length run fastest.
    fn adopt_constraints(&mut self, owners: &[u32], mut shares: Vec<f64>) {
        let mut lengths = vec![0u32; owners.len()];
        self.links
            .iter()
            .flat_map(Link::constraints)
            .for_each(|constraint| lengths[constraint] += 1);
        let mut inherited = vec![0f64; owners.len()];
        // A constraint with one link is implied by the link's other constraint on the same pair.
        for end in self
            .links
            .iter_mut()
            .flat_map(|link| link.constraints.chunks_exact_mut(2))
        {
            let (a, b) = (end[0] as usize, end[1] as usize);
            if end[0] != NONE
                && end[1] != NONE
                && owners[a] == owners[b]
                && lengths[a].min(lengths[b]) == 1
            {
                let (dropped, heir) = if lengths[b] == 1 { (b, a) } else { (a, b) };
                lengths[dropped] = 0;
                inherited[heir] = inherited[heir].max(shares[dropped]);
                end.copy_from_slice(&[heir as u32, NONE]);
            }
        }
        shares
            .iter_mut()
            .zip(inherited)
            .for_each(|(share, inherited)| *share += inherited);
        const CLASSES: usize = 8;
        let needed = lengths.iter().zip(0..).filter(|&(&length, _)| length > 0);
        let (_, order) = crate::graph::grouped(
            CLASSES,
            needed.map(|(&length, old)| ((length as usize).min(CLASSES) - 1, old)),
        );
        let mut numbers = lengths;
        (0..)
            .zip(&order)
            .for_each(|(new, &old)| numbers[old as usize] = new);
        for link in &mut self.links {
            link.constraints = link
                .constraints
                .map(|old| numbers.get(old as usize).copied().unwrap_or(NONE));
        }
        self.owners = order.iter().map(|&old| owners[old as usize]).collect();
        self.shares = order.iter().map(|&old| shares[old as usize]).collect();
    }
}
