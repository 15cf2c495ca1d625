//! Drawing any graph in layers.
//!
//! An edge has a slot of its own in each layer that it crosses, and bends only between layers. So no edge passes
//! through a vertex or a label.

use upstar_values::budget;

use crate::Picture;
use crate::layers::Layers;
use crate::picture::{BLACK, Colour, GREY, Label, Pen, Point, Segment, WHITE};

const NODE_HEIGHT: f64 = 16.0;
const LOOP_REACH: f64 = 14.0;

#[derive(Clone)]
pub(crate) struct Node {
    pub label: Label,
    /// Whether it has moves that are not drawn.
    pub is_cut: bool,
    pub fill: Colour,
}

impl Node {
    pub fn new(label: Label) -> Node {
        Node {
            label,
            is_cut: false,
            fill: WHITE,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Arc {
    pub ends: [usize; 2],
    pub pen: Pen,
    pub note: Option<Label>,
    pub edit: Option<usize>,
}

impl Arc {
    pub fn new(ends: [usize; 2], pen: Pen) -> Arc {
        Arc {
            ends,
            pen,
            note: None,
            edit: None,
        }
    }
}

/// Vertex 0 is at the top, or with `grows_up` at the foot.
#[derive(Clone, Default)]
pub(crate) struct Diagram {
    pub nodes: Vec<Node>,
    pub arcs: Vec<Arc>,
    pub has_arrows: bool,
    pub grows_up: bool,
}

impl Diagram {
    /// The longest way down to each vertex, once the edges that close a cycle are turned round.
    fn depths(&self) -> Vec<usize> {
        let mut heads = vec![Vec::new(); self.nodes.len()];
        self.arcs
            .iter()
            .for_each(|arc| heads[arc.ends[0]].push(arc.ends[1]));
        let (mut seen, mut finished) = (vec![false; heads.len()], Vec::new());
        let mut stack: Vec<(usize, bool)> =
            (0..heads.len()).rev().map(|node| (node, false)).collect();
        while let Some((node, is_done)) = stack.pop() {
            if is_done {
                finished.push(node);
            } else if !std::mem::replace(&mut seen[node], true) {
                stack.extend(
                    [(node, true)]
                        .into_iter()
                        .chain(heads[node].iter().rev().map(|&head| (head, false))),
                );
            }
        }
        self.arcs
            .iter()
            .for_each(|arc| heads[arc.ends[1]].push(arc.ends[0]));
        let mut depths = vec![None; heads.len()];
        for &node in finished.iter().rev() {
            depths[node] = Some(
                heads[node]
                    .iter()
                    .filter_map(|&other| depths[other])
                    .map(|depth: usize| depth + 1)
                    .max()
                    .unwrap_or(0),
            );
        }
        depths.into_iter().flatten().collect()
    }

    pub fn draw(self, title: impl Into<Label>) -> Picture {
        // Notes stand in layers of their own.
        let stretch = 1 + usize::from(self.arcs.iter().any(|arc| arc.note.is_some()));
        let mut levels: Vec<usize> = self
            .depths()
            .into_iter()
            .map(|depth| stretch * depth)
            .collect();
        let (mut layers, mut degrees, mut loops) = (
            Layers::default(),
            vec![[0; 2]; levels.len()],
            vec![0; levels.len()],
        );
        for &Arc {
            ends: [from, to], ..
        } in &self.arcs
        {
            let side = usize::from(levels[from] < levels[to]);
            (degrees[from][side], degrees[to][1 - side], loops[from]) = (
                degrees[from][side] + 1,
                degrees[to][1 - side] + 1,
                loops[from] + u32::from(from == to),
            );
        }
        let width = |(node, degree): (&Node, &[u32; 2])| {
            (node.label.width() + 10.0)
                .max(NODE_HEIGHT)
                .max(8.0 + 4.0 * f64::from(degree[0].max(degree[1]).min(16)))
        };
        let widths: Vec<f64> = self.nodes.iter().zip(&degrees).map(width).collect();
        (0..levels.len()).for_each(|node| {
            _ = layers.slot(
                levels[node],
                widths[node] + 2.0 * LOOP_REACH * f64::from(loops[node].div_ceil(2)),
            )
        });
        let mut route = |arc: &Arc| {
            let [upper, lower] = if levels[arc.ends[0]] <= levels[arc.ends[1]] {
                arc.ends
            } else {
                [arc.ends[1], arc.ends[0]]
            };
            let mut slots = vec![upper];
            for level in levels[upper] + 1..levels[lower] {
                budget::tick();
                slots.push(
                    layers.slot(
                        level,
                        arc.note
                            .as_ref()
                            .filter(|_| slots.len() == 1)
                            .map_or(0.0, |note| note.width() + 4.0),
                    ),
                );
                levels.push(level);
            }
            slots.extend((upper != lower).then_some(lower));
            slots.windows(2).for_each(|two| layers.join(two[0], two[1]));
            slots
        };
        let routes: Vec<Vec<usize>> = self.arcs.iter().map(&mut route).collect();
        let mut centres = layers.arrange();
        layers.straighten(
            &mut centres,
            &routes
                .iter()
                .filter_map(|slots| slots.get(1..slots.len() - 1))
                .collect::<Vec<_>>(),
        );
        // Where edges run far sideways the layers move apart, so that they do not run flat.
        let mut rises = vec![0.0f64; layers.rows.len() + 1];
        routes
            .iter()
            .flat_map(|slots| slots.windows(2))
            .for_each(|two| {
                rises[levels[two[1]]] =
                    rises[levels[two[1]]].max((centres[two[0]] - centres[two[1]]).abs())
            });
        let down = if self.grows_up { -1.0 } else { 1.0 };
        let mut heights = vec![0.0];
        rises[1..].iter().for_each(|rise| {
            heights.push(
                heights[heights.len() - 1]
                    + down * (NODE_HEIGHT + (rise / 4.0).clamp(22.0 / stretch as f64, 90.0)),
            )
        });
        let places: Vec<Point> = centres
            .iter()
            .zip(&levels)
            .map(|(&x, &level)| [x, heights[level]])
            .collect();
        let mut picture = Picture::default();
        self.draw_arcs(&mut picture, &routes, &places, &widths);
        for (node, (&place, &width)) in self.nodes.iter().zip(places.iter().zip(&widths)) {
            picture.tile(
                place,
                [width, NODE_HEIGHT],
                4.0,
                Some(Pen {
                    is_dashed: node.is_cut,
                    ..Pen::new(if node.is_cut { GREY } else { BLACK }, 0.7)
                }),
                node.fill,
            );
            picture.text(place, 0.5, node.label.clone(), BLACK);
        }
        Picture {
            diagrams: vec![self],
            ..picture
        }
        .finished(title)
    }

    /// For each route, how far from the centres of its upper and its lower vertex it ends. The edges of a vertex keep their order.
    fn ports(routes: &[Vec<usize>], places: &[Point], widths: &[f64]) -> Vec<[f64; 2]> {
        let (mut ports, mut fans) = (
            vec![[0.0; 2]; routes.len()],
            vec![[Vec::new(), Vec::new()]; widths.len()],
        );
        for (arc, slots) in routes
            .iter()
            .enumerate()
            .filter(|(_, slots)| slots.len() > 1)
        {
            fans[slots[0]][0].push((places[slots[1]][0], arc));
            fans[slots[slots.len() - 1]][1].push((places[slots[slots.len() - 2]][0], arc));
        }
        for (fans, width) in fans.into_iter().zip(widths) {
            for (end, mut fan) in fans.into_iter().enumerate() {
                fan.sort_by(|a, b| a.0.total_cmp(&b.0));
                let (spacing, middle) = (
                    ((width - 4.0) / fan.len() as f64).min(8.0),
                    (fan.len() as f64 - 1.0) / 2.0,
                );
                fan.iter().enumerate().for_each(|(place, &(_, arc))| {
                    ports[arc][end] = spacing * (place as f64 - middle)
                });
            }
        }
        ports
    }

    fn draw_arcs(
        &self,
        picture: &mut Picture,
        routes: &[Vec<usize>],
        places: &[Point],
        widths: &[f64],
    ) {
        let (half, mut loops) = (
            if self.grows_up {
                -NODE_HEIGHT
            } else {
                NODE_HEIGHT
            } / 2.0,
            vec![0u32; widths.len()],
        );
        for ((arc, slots), ports) in self
            .arcs
            .iter()
            .zip(routes)
            .zip(Diagram::ports(routes, places, widths))
        {
            let (first_mark, [x, y]) = (picture.marks.len(), places[slots[0]]);
            let (mut at, mut segments) = ([x + ports[0], y + half], Vec::new());
            let mut start = at;
            for (step, &slot) in slots.iter().enumerate().skip(1) {
                let is_last = step + 1 == slots.len();
                let to = [
                    places[slot][0] + if is_last { ports[1] } else { 0.0 },
                    places[slot][1] - half,
                ];
                let middle = at[1].midpoint(to[1]);
                segments.push(Segment::Curve([[at[0], middle], [to[0], middle], to]));
                at = if is_last {
                    to
                } else {
                    [to[0], to[1] + 2.0 * half]
                };
                segments.extend((!is_last).then_some(Segment::Line(at)));
            }
            let mut tip = if slots[0] == arc.ends[0] {
                [[at[0], at[1] - half], at]
            } else {
                [[start[0], start[1] + half], start]
            };
            if let [node] = slots[..] {
                let (side, reach) = (
                    if loops[node] % 2 == 0 { 1.0 } else { -1.0 },
                    LOOP_REACH * f64::from(loops[node] / 2 + 1),
                );
                let edge = x + side * widths[node] / 2.0;
                (start, tip, loops[node]) = (
                    [edge, y - 3.0],
                    [[edge + side * reach * 1.3, y + 10.0], [edge, y + 3.0]],
                    loops[node] + 1,
                );
                segments.push(Segment::Curve([[tip[0][0], y - 10.0], tip[0], tip[1]]));
            }
            picture.path(start, segments, Some(arc.pen), None);
            if self.has_arrows {
                picture.arrowhead(tip[0], tip[1], arc.pen.colour);
            }
            if let Some((note, &slot)) = arc.note.as_ref().zip(slots.get(1)) {
                picture.tile(places[slot], [note.width() + 2.0, 12.0], 0.0, None, WHITE);
                picture.text(places[slot], 0.5, note.clone(), BLACK);
            }
            picture.marks[first_mark..]
                .iter_mut()
                .for_each(|mark| mark.1 = arc.edit);
        }
    }
}
