//! The slots of a cache, which threads read and write without a lock.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::Game;

/// A result, with the key of the question that it answers.
pub(crate) struct Entry<V> {
    pub key: u64,
    pub value: V,
}

/// A place for one result. Keys have 62 bits and are never 0, so a zeroed slot is empty.
pub(crate) trait Slot: Default {
    type Value: Copy;
    /// Gives `None` while another thread is writing.
    fn read(&self) -> Option<Entry<Self::Value>>;
    /// Does nothing while another thread is writing.
    fn write(&self, key: u64, value: Self::Value);
}

/// One word holds the key, and the answer in its lowest bit.
#[derive(Default)]
pub(crate) struct BoolSlot(AtomicU64);

impl Slot for BoolSlot {
    type Value = bool;

    #[inline]
    fn read(&self) -> Option<Entry<bool>> {
        let word = self.0.load(Relaxed);
        Some(Entry {
            key: word >> 1,
            value: word & 1 == 1,
        })
    }

    #[inline]
    fn write(&self, key: u64, value: bool) {
        self.0.store(key << 1 | u64::from(value), Relaxed);
    }
}

/// A sequence lock guards the two words of this slot.
#[derive(Default)]
pub(crate) struct GameSlot {
    key: AtomicU64,
    /// The low half is the game. The high half counts writes, and is odd during one.
    stamped: AtomicU64,
}

/// The lowest bit of the count of writes.
const STAMP: u64 = 1 << 32;

impl Slot for GameSlot {
    type Value = Game;

    #[inline]
    fn read(&self) -> Option<Entry<Game>> {
        let stamped = self.stamped.load(Acquire);
        let key = self.key.load(Relaxed);
        fence(Acquire);
        if stamped & STAMP != 0 || self.stamped.load(Relaxed) != stamped {
            return None;
        }
        let value = Game(stamped as u32);
        Some(Entry { key, value })
    }

    #[inline]
    fn write(&self, key: u64, value: Game) {
        let unlocked = self.stamped.load(Relaxed) & !STAMP;
        let locking = self
            .stamped
            .compare_exchange(unlocked, unlocked | STAMP, Acquire, Relaxed);
        if locking.is_err() {
            return;
        }
        fence(Release);
        self.key.store(key, Relaxed);
        let count = (unlocked & !(STAMP - 1)).wrapping_add(2 * STAMP);
        self.stamped.store(count | u64::from(value.0), Release);
    }
}
