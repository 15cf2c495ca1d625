//! Moving vertices down out of layers that are too wide.
//!
//! This is list scheduling. The layers are filled in turn, each from the vertices whose upper
//! neighbours all have their layers, and those with the longest way below them go first.

use std::cmp::Reverse;

use upstar_values::budget;

use super::upper_and_lower;
use crate::picture::Diagram;

/// New `depths`, in which no layer's vertices are wider than `room`, unless it has only one.
pub(super) fn narrowed(
    diagram: &Diagram,
    depths: &[usize],
    widths: &[f64],
    room: f64,
) -> Vec<usize> {
    let count = depths.len();
    let mut below = vec![Vec::new(); count];
    let mut waiting_for = vec![0; count];
    for arc in &diagram.arcs {
        let [upper, lower] = upper_and_lower(arc, depths);
        if upper != lower {
            below[upper].push(lower);
            waiting_for[lower] += 1;
        }
    }
    let mut from_the_foot: Vec<usize> = (0..count).collect();
    from_the_foot.sort_by_key(|&vertex| Reverse(depths[vertex]));
    let mut heights = vec![0; count];
    for vertex in from_the_foot {
        let lower = below[vertex].iter().map(|&lower| heights[lower] + 1);
        heights[vertex] = lower.max().unwrap_or(0);
    }

    let mut narrowed = vec![0; count];
    let mut ready: Vec<usize> = (0..count).filter(|&it| waiting_for[it] == 0).collect();
    let mut layer = 0;
    while !ready.is_empty() {
        ready.sort_by_key(|&vertex| (Reverse(heights[vertex]), vertex));
        let mut width = 0.0;
        for vertex in std::mem::take(&mut ready) {
            budget::tick();
            if width > 0.0 && width + widths[vertex] > room {
                ready.push(vertex);
                continue;
            }
            width += widths[vertex];
            narrowed[vertex] = layer;
            for &lower in &below[vertex] {
                waiting_for[lower] -= 1;
                if waiting_for[lower] == 0 {
                    ready.push(lower);
                }
            }
        }
        layer += 1;
    }
    narrowed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_layer_keeps_the_vertices_that_have_others_below_them() {
        let edges = [[0, 1], [0, 2], [0, 3], [3, 4]];
        let diagram = Diagram::of_edges(5, &edges);
        let within = |room| narrowed(&diagram, &[0, 1, 1, 1, 2], &[1.0; 5], room);
        assert_eq!(within(3.0), [0, 1, 1, 1, 2]);
        assert_eq!(within(2.0), [0, 1, 2, 1, 2]);
    }
}
