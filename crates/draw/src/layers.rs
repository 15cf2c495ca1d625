//! Sugiyama's method, for a graph whose edges each join one layer to the next: few crossings, and then straight lines.

use upstar_values::budget;

const GAP: f64 = 7.0;
/// The sweeps stop once they have visited about this many edges.
const EFFORT: usize = 1_500_000;

#[derive(Default)]
pub(crate) struct Layers {
    pub rows: Vec<Vec<usize>>,
    pub widths: Vec<f64>,
    /// Each slot's neighbours in the layer above and in the layer below.
    links: Vec<[Vec<usize>; 2]>,
}

impl Layers {
    pub fn slot(&mut self, layer: usize, width: f64) -> usize {
        self.rows.resize(self.rows.len().max(layer + 1), Vec::new());
        self.rows[layer].push(self.widths.len());
        self.widths.push(width);
        self.links.push(Default::default());
        self.widths.len() - 1
    }

    pub fn join(&mut self, upper: usize, lower: usize) {
        self.links[upper][1].push(lower);
        self.links[lower][0].push(upper);
    }

    fn sweeps(&self, most: usize) -> usize {
        (EFFORT / self.widths.len().max(1)).clamp(2, most)
    }

    /// The layers in the order of a sweep, and the side of the neighbours that it has passed.
    fn sweep(&self, round: usize) -> (Vec<usize>, usize) {
        let count = self.rows.len();
        (
            (0..count)
                .map(|layer| {
                    if round.is_multiple_of(2) {
                        layer
                    } else {
                        count - 1 - layer
                    }
                })
                .collect(),
            round % 2,
        )
    }

    /// Inversions between each layer and the next, counted in a Fenwick tree.
    fn crossings(&self, places: &[f64]) -> usize {
        let between = |rows: &[Vec<usize>]| {
            let (mut tree, mut count) = (vec![0; rows[1].len() + 1], 0);
            for &slot in &rows[0] {
                let heads = || {
                    self.links[slot][1]
                        .iter()
                        .map(|&head| rows[1].len() - places[head] as usize)
                };
                for head in heads() {
                    count +=
                        std::iter::successors(Some(head - 1), |&at| Some(at & at.wrapping_sub(1)))
                            .take_while(|&at| at > 0)
                            .map(|at| tree[at])
                            .sum::<usize>();
                }
                heads()
                    .flat_map(|head| {
                        std::iter::successors(Some(head), |&at| Some(at + (at & at.wrapping_neg())))
                            .take_while(|&at| at <= rows[1].len())
                    })
                    .for_each(|at| tree[at] += 1);
            }
            count
        };
        self.rows.windows(2).map(between).sum()
    }

    fn mean(slots: &[usize], places: &[f64]) -> Option<f64> {
        (!slots.is_empty())
            .then(|| slots.iter().map(|&slot| places[slot]).sum::<f64>() / slots.len() as f64)
    }

    /// Exchanges neighbours in a layer wherever that uncrosses edges.
    fn transpose(&mut self, layer: usize, places: &mut [f64]) {
        for place in 1..self.rows[layer].len() {
            let [a, b] = [self.rows[layer][place - 1], self.rows[layer][place]];
            let pairs = (0..2).flat_map(|side| {
                self.links[a][side]
                    .iter()
                    .flat_map(|&ours| {
                        self.links[b][side]
                            .iter()
                            .map(move |&theirs| (ours, theirs))
                    })
                    .collect::<Vec<_>>()
            });
            if pairs
                .map(|(ours, theirs)| places[ours].total_cmp(&places[theirs]) as i64)
                .sum::<i64>()
                > 0
            {
                self.rows[layer].swap(place - 1, place);
                places.swap(a, b);
            }
        }
    }

    /// Sorts each layer by the mean place of its neighbours, down and up again, and keeps the best order.
    fn untangle(&mut self) {
        let mut places = vec![0.0; self.widths.len()];
        self.rows.iter().for_each(|row| {
            row.iter()
                .enumerate()
                .for_each(|(place, &slot)| places[slot] = place as f64)
        });
        let mut best = (self.crossings(&places), self.rows.clone());
        let sweeps = self.sweeps(24);
        for round in 0..sweeps {
            if best.0 == 0 {
                break;
            }
            let (layers, side) = self.sweep(round);
            for &layer in &layers {
                budget::tick_by(self.rows[layer].len() as u32);
                let key = |slot: usize| {
                    Layers::mean(&self.links[slot][side], &places).unwrap_or(places[slot])
                };
                let mut keyed: Vec<(f64, usize)> = self.rows[layer]
                    .iter()
                    .map(|&slot| (key(slot), slot))
                    .collect();
                keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
                self.rows[layer] = keyed.into_iter().map(|(_, slot)| slot).collect();
                self.rows[layer]
                    .iter()
                    .enumerate()
                    .for_each(|(place, &slot)| places[slot] = place as f64);
            }
            layers
                .into_iter()
                .filter(|_| sweeps > 8)
                .for_each(|layer| self.transpose(layer, &mut places));
            let crossings = self.crossings(&places);
            if crossings < best.0 {
                best = (crossings, self.rows.clone());
            }
        }
        self.rows = best.1;
    }

    /// Moves the slots of each long edge into as few straight runs as their neighbours leave room for.
    pub fn straighten(&self, centres: &mut [f64], chains: &[&[usize]]) {
        let mut beside = vec![[None; 2]; centres.len()];
        self.rows
            .iter()
            .flat_map(|row| row.windows(2))
            .for_each(|two| (beside[two[0]][1], beside[two[1]][0]) = (Some(two[1]), Some(two[0])));
        for mut chain in chains
            .iter()
            .cycle()
            .take(chains.len() * self.sweeps(8))
            .copied()
        {
            budget::tick_by(chain.len() as u32);
            while !chain.is_empty() {
                let (mut least, mut most, mut length) = (f64::MIN, f64::MAX, 0);
                for &slot in chain {
                    let reach =
                        |other: usize| self.widths[slot].midpoint(self.widths[other]) + GAP - 0.01;
                    let low = beside[slot][0]
                        .map_or(least, |left| least.max(centres[left] + reach(left)));
                    let high = beside[slot][1]
                        .map_or(most, |right| most.min(centres[right] - reach(right)));
                    if low > high && length > 0 {
                        break;
                    }
                    (least, most, length) = (low, high, length + 1);
                }
                let (run, rest) = chain.split_at(length);
                let centre = Layers::mean(run, centres)
                    .unwrap_or_default()
                    .max(least)
                    .min(most);
                run.iter().for_each(|&slot| centres[slot] = centre);
                chain = rest;
            }
        }
    }

    /// The centre of each slot. A layer is placed as near its neighbours as its order allows, by pooling those that collide.
    pub fn arrange(&mut self) -> Vec<f64> {
        self.untangle();
        let mut centres = vec![0.0; self.widths.len()];
        for round in 0..self.sweeps(40) {
            for layer in self.sweep(round).0 {
                budget::tick_by(self.rows[layer].len() as u32);
                let (mut pools, mut offsets, mut edge) =
                    (Vec::<(f64, f64, usize)>::new(), Vec::new(), 0.0);
                for &slot in &self.rows[layer] {
                    let [above, below] = self.links[slot]
                        .each_ref()
                        .map(|side| Layers::mean(side, &centres));
                    let wanted = above
                        .zip(below)
                        .filter(|_| round > 0)
                        .map(|(above, below)| above.midpoint(below))
                        .or(above)
                        .or(below)
                        .unwrap_or(centres[slot]);
                    offsets.push(edge + self.widths[slot] / 2.0);
                    edge += self.widths[slot] + GAP;
                    let mut pool = (wanted - offsets[offsets.len() - 1], 1.0, 1);
                    while let Some(last) = pools.pop_if(|last| last.0 / last.1 > pool.0 / pool.1) {
                        pool = (pool.0 + last.0, pool.1 + last.1, pool.2 + last.2);
                    }
                    pools.push(pool);
                }
                let shifts = pools
                    .into_iter()
                    .flat_map(|(total, weight, count)| std::iter::repeat_n(total / weight, count));
                self.rows[layer]
                    .iter()
                    .zip(offsets)
                    .zip(shifts)
                    .for_each(|((&slot, offset), shift)| centres[slot] = offset + shift);
            }
        }
        centres
    }
}
