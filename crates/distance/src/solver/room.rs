//! How large a model a budget has room for. The *size* of a model counts its pairs and links.

use upstar_values::Budget;

use crate::graph::{Graph, are_huge};

/// A model of up to this size is searched at once.
pub(super) const QUICK_SIZE: usize = 200_000;
/// A larger one is worth making only with this much time and memory for it.
const SIZE_PER_SECOND: f64 = 250_000.0;
const BYTES_PER_SIZE: usize = 300;
/// A search takes no more bytes than this, whatever its budget.
pub(super) const MOST_MEMORY: usize = 700 << 20;
/// The part of a model that only follows the edges of the graphs is this many times cheaper.
const LINEAR_DISCOUNT: usize = 4;

/// The size of the largest model that is worth searching with `memory` bytes.
pub(super) fn largest_model(memory: usize, budget: &Budget) -> usize {
    (memory / BYTES_PER_SIZE).min(size_in_time(budget).max(QUICK_SIZE))
}

/// The greatest size for the part of a model that grows with the edges of the graphs.
pub(super) fn for_linear_part(graphs: [&Graph; 2], budget: &Budget) -> usize {
    if !are_huge(graphs) {
        return usize::MAX;
    }
    let by_memory = budget.memory_left() / BYTES_PER_SIZE;
    let size = by_memory.min(size_in_time(budget));
    size.saturating_mul(LINEAR_DISCOUNT)
}

fn size_in_time(budget: &Budget) -> usize {
    match budget.time_left() {
        Some(time) => (time.as_secs_f64() * SIZE_PER_SECOND) as usize,
        None => usize::MAX,
    }
}
