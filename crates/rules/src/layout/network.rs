//! Graphs with a letter on each vertex and each edge.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use upstar_values::budget;

use crate::{Layout, Sign};

/// The label of a vertex that is the ground.
pub(crate) const GROUND: u8 = b'g';

/// An edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Link {
    /// Its vertices, from and to.
    pub ends: [u32; 2],
    /// `l`, `r` or `e` for Left's, Right's or either's, or `-`.
    pub colour: u8,
}

/// As in a list, such as `0l1`.
impl std::fmt::Display for Link {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{}{}{}",
            self.ends[0],
            char::from(self.colour),
            self.ends[1]
        )
    }
}

/// Loops and repeated edges are allowed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Network {
    /// The letter of each vertex.
    pub labels: Vec<u8>,
    /// The edges.
    pub links: Vec<Link>,
}

impl Network {
    /// The vertices at the other ends of the edges at `vertex`.
    pub(crate) fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        let ends = self
            .links
            .iter()
            .flat_map(|link| [link.ends, [link.ends[1], link.ends[0]]]);
        ends.filter(move |ends| ends[0] == vertex)
            .map(|ends| ends[1])
    }

    /// The graph on `vertices`, numbered in their order.
    pub(crate) fn on(&self, vertices: &[u32]) -> Network {
        budget::tick();
        let mut numbers = vec![None; self.labels.len()];
        (0..)
            .zip(vertices)
            .for_each(|(number, &vertex)| numbers[vertex as usize] = Some(number));
        let moved = |link: &Link| {
            Some(Link {
                ends: [
                    numbers[link.ends[0] as usize]?,
                    numbers[link.ends[1] as usize]?,
                ],
                ..*link
            })
        };
        Network {
            labels: vertices
                .iter()
                .map(|&vertex| self.labels[vertex as usize])
                .collect(),
            links: self.links.iter().filter_map(moved).collect(),
        }
    }

    pub(crate) fn keeping(&self, is_kept: impl Fn(u32) -> bool) -> Network {
        self.on(&(0..self.labels.len() as u32)
            .filter(|&vertex| is_kept(vertex))
            .collect::<Vec<_>>())
    }

    pub(crate) fn without_link(&self, place: usize) -> Network {
        let mut network = self.clone();
        network.links.remove(place);
        network
    }

    pub(crate) fn adjacency(&self) -> Vec<Vec<(u32, u8)>> {
        budget::tick();
        let mut lists = vec![Vec::new(); self.labels.len()];
        for &Link {
            ends: [a, b],
            colour,
        } in &self.links
        {
            lists[a as usize].push((b, colour));
            lists[b as usize].push((a, colour));
        }
        lists
    }

    /// For each vertex, whether a path joins it to `start`.
    pub(crate) fn joined_to(&self, start: usize) -> Vec<bool> {
        let lists = self.adjacency();
        let mut is_joined = vec![false; lists.len()];
        let mut stack = vec![start];
        while let Some(vertex) = stack.pop() {
            if !std::mem::replace(&mut is_joined[vertex], true) {
                stack.extend(lists[vertex].iter().map(|end| end.0 as usize));
            }
        }
        is_joined
    }

    /// The connected parts. The ground, which is vertex 0 if there is any, joins nothing: each part that touches it gets a copy.
    pub(crate) fn components(&self) -> Vec<Network> {
        let (lists, has_ground) = (self.adjacency(), self.labels.first() == Some(&GROUND));
        let on_ground = self
            .links
            .iter()
            .filter(|link| has_ground && link.ends == [0, 0]);
        let mut parts: Vec<Network> = on_ground
            .map(|&link| Network {
                labels: vec![GROUND],
                links: vec![link],
            })
            .collect();
        let mut seen = vec![false; lists.len()];
        for start in usize::from(has_ground)..lists.len() {
            if std::mem::replace(&mut seen[start], true) {
                continue;
            }
            let (mut vertices, mut next) = (vec![start as u32], 0);
            while let Some(&vertex) = vertices.get(next) {
                next += 1;
                if vertex > 0 || !has_ground {
                    vertices.extend(
                        lists[vertex as usize]
                            .iter()
                            .map(|end| end.0)
                            .filter(|&end| !std::mem::replace(&mut seen[end as usize], true)),
                    );
                }
            }
            seen[0] = !has_ground;
            vertices.sort_unstable();
            let mut part = self.on(&vertices);
            part.links
                .retain(|link| part.labels[0] != GROUND || link.ends != [0, 0]);
            parts.push(part);
        }
        parts
    }

    /// The same graph, numbered breadth first by what surrounds each vertex. Most isomorphic graphs come out the same.
    fn renumbered(&self) -> Network {
        let mut lists = self.adjacency();
        let mut marks: Vec<u64> = self.labels.iter().map(|&label| label.into()).collect();
        let mix = |key: (u64, u64)| {
            FxBuildHasher
                .hash_one(key)
                .wrapping_mul(0x9E37_79B9_7F4A_7C15)
                .rotate_left(29)
        };
        for _ in 0..lists.len().div_ceil(2).min(12) {
            budget::tick();
            let around = |list: &[(u32, u8)]| {
                list.iter().fold(1, |sum: u64, &(end, colour)| {
                    sum.wrapping_add(mix((marks[end as usize], colour.into())))
                })
            };
            marks = lists
                .iter()
                .zip(&marks)
                .map(|(list, &mark)| mix((mark, around(list))))
                .collect();
        }
        lists
            .iter_mut()
            .for_each(|list| list.sort_by_key(|&(end, colour)| (marks[end as usize], colour)));
        let mut starts: Vec<u32> = (0..lists.len() as u32).collect();
        starts.sort_by_key(|&vertex| {
            (
                self.labels[vertex as usize] != GROUND,
                lists[vertex as usize].len(),
                marks[vertex as usize],
            )
        });
        let (mut order, mut seen, mut next) = (Vec::new(), vec![false; lists.len()], 0);
        for start in starts {
            order.extend((!std::mem::replace(&mut seen[start as usize], true)).then_some(start));
            while let Some(&vertex) = order.get(next) {
                next += 1;
                order.extend(
                    lists[vertex as usize]
                        .iter()
                        .map(|end| end.0)
                        .filter(|&end| !std::mem::replace(&mut seen[end as usize], true)),
                );
            }
        }
        let mut network = self.on(&order);
        network
            .links
            .iter_mut()
            .for_each(|link| link.ends.sort_unstable());
        network.links.sort_unstable();
        network
    }

    /// A normal form of an undirected graph, in which exchanging the letters for Left and Right negates the value.
    pub(crate) fn normalized(&self) -> (Layout, Sign) {
        let swap = |letter: &mut u8| {
            *letter = b"LRlr"
                .iter()
                .position(|other| other == letter)
                .map_or(*letter, |place| b"RLrl"[place])
        };
        let mut negative = self.clone();
        negative
            .labels
            .iter_mut()
            .chain(negative.links.iter_mut().map(|link| &mut link.colour))
            .for_each(swap);
        if negative == *self {
            return (Layout::Network(self.renumbered()), Sign::Both);
        }
        let (ours, theirs) = (
            Layout::Network(self.renumbered()),
            Layout::Network(negative.renumbered()),
        );
        match ours.cmp(&theirs) {
            std::cmp::Ordering::Less => (ours, Sign::Plus),
            std::cmp::Ordering::Equal => (ours, Sign::Both),
            std::cmp::Ordering::Greater => (theirs, Sign::Minus),
        }
    }
}
