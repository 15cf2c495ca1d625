//! Asking the budget before a large allocation, which would otherwise pass the limit in one step.

use std::collections::{HashMap, HashSet};

use super::halt::Halt;
use super::run::{current, halt};

/// An allocation this small needs no check of its own.
const SMALL_ALLOCATION: usize = 1 << 19;

/// Halts unless the budget has room for `bytes` that are about to be allocated at once.
pub fn reserve(bytes: usize) {
    if bytes > SMALL_ALLOCATION && current().memory_left() < bytes {
        halt(Halt::Memory);
    }
}

/// Halts unless the budget has room for one more entry in `map`. A full map doubles at once.
#[inline]
pub fn reserve_entry<K, V, S>(map: &HashMap<K, V, S>) {
    if map.len() == map.capacity() {
        reserve(2 * map.len() * (size_of::<(K, V)>() + 1));
    }
}

/// Halts unless the budget has room for one more element in `set`.
#[inline]
pub fn reserve_element<T, S>(set: &HashSet<T, S>) {
    if set.len() == set.capacity() {
        reserve(2 * set.len() * (size_of::<T>() + 1));
    }
}
