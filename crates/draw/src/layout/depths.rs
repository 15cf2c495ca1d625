//! Giving each vertex a layer: the length of the longest path down to it.
//!
//! A cycle has no longest path, so the edges that close one in a depth-first search are turned
//! round.

use crate::picture::Diagram;

enum Visit {
    Enter(usize),
    Leave(usize),
}

/// The vertices in the order in which a depth-first search leaves them.
fn postorder(heads: &[Vec<usize>]) -> Vec<usize> {
    let mut seen = vec![false; heads.len()];
    let mut order = Vec::new();
    let mut stack: Vec<Visit> = (0..heads.len()).rev().map(Visit::Enter).collect();
    while let Some(visit) = stack.pop() {
        match visit {
            Visit::Enter(node) if seen[node] => {}
            Visit::Enter(node) => {
                seen[node] = true;
                stack.push(Visit::Leave(node));
                stack.extend(heads[node].iter().rev().copied().map(Visit::Enter));
            }
            Visit::Leave(node) => order.push(node),
        }
    }
    order
}

pub(super) fn depths(diagram: &Diagram) -> Vec<usize> {
    let mut neighbours = vec![Vec::new(); diagram.nodes.len()];
    for arc in &diagram.arcs {
        let [tail, head] = arc.ends;
        neighbours[tail].push(head);
    }
    let order = postorder(&neighbours);
    for arc in &diagram.arcs {
        let [tail, head] = arc.ends;
        neighbours[head].push(tail);
    }
    // Each vertex goes below all its neighbours that the search left later.
    let mut depths: Vec<Option<usize>> = vec![None; neighbours.len()];
    for &node in order.iter().rev() {
        let deepest = neighbours[node]
            .iter()
            .filter_map(|&other| depths[other])
            .max();
        depths[node] = Some(deepest.map_or(0, |depth| depth + 1));
    }
    depths.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vertex_is_as_deep_as_its_longest_path_that_closes_no_cycle() {
        let edges = [[0, 3], [0, 1], [1, 2], [2, 3], [2, 0], [3, 3], [0, 4]];
        let diagram = Diagram::of_edges(5, &edges);
        assert_eq!(depths(&diagram), [0, 1, 2, 3, 1]);
    }
}
