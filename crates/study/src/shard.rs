//! One part of a job that many machines share.

use std::str::FromStr;

/// Part `index`, from 1, of `count`. The parts interleave, so they take about as long as each
/// other.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::Shard;
///
/// let shard: Shard = "3/8".parse()?;
/// assert_eq!(Some(shard), Shard::new(3, 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Shard {
    /// The whole job.
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };

    /// Part `index` of `count`, where 0 stands for the last. There is none if `index` is too large.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use upstar::study::Shard;
    ///
    /// assert_eq!(Shard::new(0, 8), Shard::new(8, 8));
    /// assert_eq!(Shard::new(9, 8), None);
    /// ```
    pub fn new(index: u32, count: u32) -> Option<Shard> {
        let index = if index == 0 { count } else { index };
        (1..=count)
            .contains(&index)
            .then_some(Shard { index, count })
    }

    /// Its number from 1, and the number of parts.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use upstar::study::Shard;
    ///
    /// assert_eq!(Shard::WHOLE.numbers(), [1, 1]);
    /// ```
    pub fn numbers(self) -> [u32; 2] {
        [self.index, self.count]
    }

    /// How many of a job's `total` items it has.
    pub(crate) fn share_of(self, total: u64) -> u64 {
        let from_first = total.saturating_sub(self.item(0));
        from_first.div_ceil(self.count.into())
    }

    /// The place in the whole job of the item at `place` in this part. Both count from 0.
    pub(crate) fn item(self, place: u64) -> u64 {
        u64::from(self.index - 1) + place * u64::from(self.count)
    }
}

/// It reads `3/8`.
impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, &'static str> {
        let read = || {
            let (index, count) = text.split_once('/')?;
            Shard::new(index.parse().ok()?, count.parse().ok()?)
        };
        read().ok_or("expected I/N, such as 3/8, with I from 1 to N or from 0 to N - 1")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shards_of_a_job_have_each_item_once() {
        for total in 0..12 {
            let mut items = Vec::new();
            for index in 1..=5 {
                let shard = Shard::new(index, 5).unwrap();
                items.extend((0..shard.share_of(total)).map(|place| shard.item(place)));
            }
            items.sort();
            assert!(items.into_iter().eq(0..total));
        }
    }

    #[test]
    fn text_that_is_no_shard_is_refused() {
        for text in ["0/0", "3/2", "-1/2", "1", "1/99999999999"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
