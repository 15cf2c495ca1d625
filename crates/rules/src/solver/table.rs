//! The transposition table that threads share.

use std::hash::{BuildHasher, Hash};
use std::sync::Mutex;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::lock::lock;

const SHARDS: usize = 64;

/// A part of the table, on a cache line of its own. An entry without a result is one that some
/// thread has begun.
#[repr(align(64))]
struct Shard<K, V>(Mutex<HashTable<(K, Option<V>)>>);

/// A map from whole positions to results, in shards that are locked apart.
pub(super) struct Table<K, V>(Box<[Shard<K, V>; SHARDS]>);

/// What the table knows of a position.
pub(super) enum Found<V> {
    Done(V),
    /// Some thread is working on it.
    Begun,
    Nothing,
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Table(Box::new(std::array::from_fn(|_| Shard(Mutex::default()))))
    }
}

/// Boards differ in a few bits anywhere, so the quick hash is mixed once more.
#[inline]
pub(super) fn hash_of(key: &impl Hash) -> u64 {
    let product = u128::from(FxBuildHasher.hash_one(key)) * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}

impl<K: Eq + Hash, V: Copy> Table<K, V> {
    #[inline]
    fn shard(&self, hash: u64) -> &Mutex<HashTable<(K, Option<V>)>> {
        &self.0[(hash >> 40) as usize % SHARDS].0
    }

    #[inline]
    pub fn find(&self, hash: u64, key: &K) -> Found<V> {
        match lock(self.shard(hash)).find(hash, |entry| entry.0 == *key) {
            Some(&(_, Some(value))) => Found::Done(value),
            Some(_) => Found::Begun,
            None => Found::Nothing,
        }
    }

    /// Records a result, or that work on one has begun. A shard that holds `room` entries is
    /// emptied first.
    #[inline]
    pub fn insert(&self, hash: u64, key: K, value: Option<V>, room: usize) {
        let mut shard = lock(self.shard(hash));
        if shard.len() >= room / SHARDS {
            shard.clear();
        }
        let entry = shard
            .entry(hash, |entry| entry.0 == key, |entry| hash_of(&entry.0))
            .or_insert((key, None))
            .into_mut();
        entry.1 = value.or(entry.1);
    }

    pub fn clear(&self) {
        for shard in self.0.iter() {
            *lock(&shard.0) = HashTable::new();
        }
    }
}
