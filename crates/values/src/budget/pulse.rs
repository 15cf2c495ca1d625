//! A clock that costs one load to read, so that the smallest steps of work can afford it.
//!
//! A thread of its own beats every few milliseconds while any work has a budget, and then ends.

use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64};
use std::time::{Duration, Instant};

use super::memory;

const BEAT: Duration = Duration::from_millis(2);
/// The thread ends after this many beats that nobody has asked for.
const IDLE_BEATS: u32 = 50;
/// After this long without a beat the thread is taken to be gone, as it is in a fork.
const SILENCE_MILLISECONDS: u64 = 100;

static BEATS: AtomicU32 = AtomicU32::new(0);
/// Whether any work has asked for a beat since the last one.
static IS_WANTED: AtomicBool = AtomicBool::new(false);
/// Until this time, in milliseconds from `EPOCH`, a thread counts as beating.
static ALIVE_UNTIL: AtomicU64 = AtomicU64::new(0);
/// Only the latest thread goes on beating.
static LATEST_THREAD: AtomicU32 = AtomicU32::new(0);
static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

fn now() -> u64 {
    EPOCH.elapsed().as_millis() as u64
}

/// The number of beats so far.
#[inline]
pub(super) fn beats() -> u32 {
    BEATS.load(Relaxed)
}

/// Makes sure that at least one more beat will come.
pub(super) fn keep_beating() {
    if !IS_WANTED.load(Relaxed) {
        IS_WANTED.store(true, Relaxed);
    }
    if now() >= ALIVE_UNTIL.load(Relaxed) {
        start();
    }
}

/// Starts a new thread, in place of any other. A fork calls this, since it has none of its
/// parent's threads.
#[cold]
pub fn start() {
    ALIVE_UNTIL.store(now() + SILENCE_MILLISECONDS, Relaxed);
    memory::measure();
    let thread = LATEST_THREAD.fetch_add(1, Relaxed).wrapping_add(1);
    // If no thread can be had, the budget is still checked once in so many steps.
    _ = std::thread::Builder::new()
        .stack_size(64 << 10)
        .spawn(move || beat(thread));
}

fn beat(thread: u32) {
    let mut idle_beats = 0;
    while idle_beats < IDLE_BEATS {
        std::thread::sleep(BEAT);
        if LATEST_THREAD.load(Relaxed) != thread {
            return;
        }
        memory::measure();
        ALIVE_UNTIL.store(now() + SILENCE_MILLISECONDS, Relaxed);
        BEATS.fetch_add(1, Relaxed);
        if IS_WANTED.swap(false, Relaxed) {
            idle_beats = 0;
        } else {
            idle_beats += 1;
        }
    }
    // Work that is in the middle of one long step sees this last beat, and starts another thread.
    ALIVE_UNTIL.store(0, Relaxed);
    BEATS.fetch_add(1, Relaxed);
}
