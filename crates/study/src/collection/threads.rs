//! Threads that each take up many searches in turn.
//!
//! They are not rayon's own: one of those that waited for its search could take up another, and so overrun
//! the first one's time limit.

/// Runs `work` on as many threads as the current pool has, of which this is one.
pub(super) fn on_each(work: impl Fn() + Sync) {
    // A caller with a pool of its own may have no other, since a fork has none of the global pool's threads.
    let avoids_global_pool = rayon::current_thread_index().is_some();
    let help = || {
        if !avoids_global_pool {
            work();
        } else if let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(1).build() {
            pool.install(&work);
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..rayon::current_num_threads() {
            // If no thread can be had, the others do its share.
            _ = std::thread::Builder::new().spawn_scoped(scope, help);
        }
        work();
    });
}
