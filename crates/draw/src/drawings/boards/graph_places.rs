//! Where the vertices of a small picture of a graph go. Neighbours are about one unit apart.

use upstar_values::budget;

use crate::drawings::embedding::embed;
use crate::picture::Point;

/// The room between two components.
const GAP: f64 = 0.9;

/// The vertices that are joined to each vertex, whichever way the edges point.
pub(super) struct Neighbours(Vec<Vec<usize>>);

/// What a breadth-first search finds.
struct Search {
    /// The vertices that it reaches, nearest first.
    reached: Vec<usize>,
    distances: Vec<Option<usize>>,
    /// The vertices that it first reaches from each.
    children: Vec<Vec<usize>>,
}

impl Neighbours {
    pub fn new(count: usize, edges: impl Iterator<Item = [usize; 2]>) -> Neighbours {
        let mut lists = vec![Vec::new(); count];
        for [from, to] in edges {
            if from != to && !lists[from].contains(&to) {
                lists[from].push(to);
                lists[to].push(from);
            }
        }
        Neighbours(lists)
    }

    fn search(&self, starts: &[usize]) -> Search {
        let mut search = Search {
            reached: starts.to_vec(),
            distances: vec![None; self.0.len()],
            children: vec![Vec::new(); self.0.len()],
        };
        for &start in starts {
            search.distances[start] = Some(0);
        }
        let mut next = 0;
        while let Some(&vertex) = search.reached.get(next) {
            budget::tick();
            for &neighbour in &self.0[vertex] {
                if search.distances[neighbour].is_none() {
                    search.distances[neighbour] = search.distances[vertex].map(|steps| steps + 1);
                    search.children[vertex].push(neighbour);
                    search.reached.push(neighbour);
                }
            }
            next += 1;
        }
        search
    }

    /// The components side by side, above the line at height 0. One that has vertices on the
    /// ground stands on that line.
    pub fn places(&self, is_on_ground: &[bool]) -> Vec<Point> {
        let mut places = vec![None; self.0.len()];
        let mut left = 0.0;
        let lift = if is_on_ground.contains(&true) {
            1.0
        } else {
            0.0
        };
        for first in 0..self.0.len() {
            if places[first].is_some() {
                continue;
            }
            let mut component = self.search(&[first]).reached;
            component.sort_unstable();
            let mut feet = component.clone();
            feet.retain(|&vertex| is_on_ground[vertex]);
            let (points, foot) = match feet.is_empty() {
                true => (self.spread(&component), -lift),
                false => (self.standing(&component, &feet), 0.0),
            };
            let [least_x, most_x] = range(&points, 0);
            let [_, lowest] = range(&points, 1);
            for (&vertex, [x, y]) in component.iter().zip(points) {
                places[vertex] = Some([left + x - least_x, foot + y - lowest]);
            }
            left += most_x - least_x + GAP;
        }
        places.into_iter().flatten().collect()
    }

    /// A component that grows up from its `feet`. Each vertex is as high as it is far from them,
    /// and is under the middle of the vertices that it bears.
    fn standing(&self, component: &[usize], feet: &[usize]) -> Vec<Point> {
        let search = self.search(feet);
        let mut across = vec![0.0; self.0.len()];
        let mut tips = 0.0;
        let mut waiting: Vec<usize> = feet.iter().rev().copied().collect();
        while let Some(vertex) = waiting.pop() {
            if search.children[vertex].is_empty() {
                across[vertex] = tips;
                tips += 1.0;
            }
            waiting.extend(search.children[vertex].iter().rev());
        }
        for &vertex in search.reached.iter().rev() {
            let children = &search.children[vertex];
            if let (Some(&first), Some(&last)) = (children.first(), children.last()) {
                across[vertex] = f64::midpoint(across[first], across[last]);
            }
        }
        let height = |vertex: usize| search.distances[vertex].unwrap_or(0) as f64;
        let place = |&vertex: &usize| [across[vertex], -height(vertex)];
        component.iter().map(place).collect()
    }

    /// A component with its vertices as far apart as they are in the graph, where that can be.
    fn spread(&self, component: &[usize]) -> Vec<Point> {
        let distances_from = |start: usize| -> Vec<f64> {
            let distances = self.search(&[start]).distances;
            let steps = |&vertex: &usize| distances[vertex].unwrap_or(0) as f64;
            component.iter().map(steps).collect()
        };
        let degree = |vertex: usize| self.0[vertex].len();
        let end = component.iter().find(|&&vertex| degree(vertex) < 2);
        if let Some(&end) = end
            && component.iter().all(|&vertex| degree(vertex) <= 2)
        {
            // A path is a straight line.
            return distances_from(end).into_iter().map(|x| [x, 0.0]).collect();
        }
        let bounds = |&start: &usize| distances_from(start).iter().map(|&it| [it; 2]).collect();
        let distances: Vec<Vec<[f64; 2]>> = component.iter().map(bounds).collect();
        let points = embed(&distances).points;

        // It is turned so that one of its edges is level, and it is as low as that allows.
        let mut best = points.clone();
        let mut least_height = f64::MAX;
        for (from, &vertex) in component.iter().enumerate() {
            for neighbour in &self.0[vertex] {
                let to = component.partition_point(|other| other < neighbour);
                let turned = levelled(&points, points[from], points[to]);
                let [top, bottom] = range(&turned, 1);
                if bottom - top < least_height - 0.1 {
                    least_height = bottom - top;
                    best = turned;
                }
            }
        }
        best
    }
}

/// The points turned so that `to` is straight to the right of `from`.
fn levelled(points: &[Point], from: Point, to: Point) -> Vec<Point> {
    let (sine, cosine) = (to[1] - from[1]).atan2(to[0] - from[0]).sin_cos();
    let turned = |&[x, y]: &Point| [x * cosine + y * sine, y * cosine - x * sine];
    points.iter().map(turned).collect()
}

/// The least and the greatest coordinate along one axis.
pub(super) fn range(points: &[Point], axis: usize) -> [f64; 2] {
    let coordinates = || points.iter().map(|point| point[axis]);
    [
        coordinates().fold(f64::MAX, f64::min),
        coordinates().fold(f64::MIN, f64::max),
    ]
}
