//! The shades of a heat map, each of which is a mix of two out of four colours.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Colour;

/// The shades at 0, 1/3, 2/3 and 1. Each is lighter than the one before, so that they print in
/// grey.
pub(crate) const SHADES: [Colour; 4] = [
    [0x1d, 0x1a, 0x4f],
    [0x24, 0x72, 0x8e],
    [0x6c, 0xc2, 0x7a],
    [0xfb, 0xf3, 0xb4],
];
/// There are a hundred steps from each of those to the next.
const STEPS: usize = 100 * (SHADES.len() - 1);

/// One of `SHADES`, by its place, with some of the next one in it.
#[derive(Clone, Copy)]
pub(crate) struct Mix {
    pub darker: usize,
    pub percent: usize,
}

impl Mix {
    fn at(step: usize) -> Mix {
        let darker = step.min(STEPS - 1) / 100;
        let percent = step - 100 * darker;
        Mix { darker, percent }
    }

    /// The mix that gives `colour`, if it is a shade.
    pub fn of(colour: Colour) -> Option<Mix> {
        static MIXES: LazyLock<FxHashMap<Colour, Mix>> = LazyLock::new(|| {
            let mixes = (0..=STEPS).map(Mix::at);
            mixes.map(|mix| (mix.colour(), mix)).collect()
        });
        MIXES.get(&colour).copied()
    }

    fn colour(self) -> Colour {
        let dark = SHADES[self.darker].map(usize::from);
        let light = SHADES[self.darker + 1].map(usize::from);
        let mixed = |channel: usize| {
            (dark[channel] * (100 - self.percent) + light[channel] * self.percent + 50) / 100
        };
        [0, 1, 2].map(|channel| mixed(channel) as u8)
    }
}

/// The shade at `part` of the way from the darkest to the lightest.
pub(crate) fn shade(part: f64) -> Colour {
    Mix::at((part.clamp(0.0, 1.0) * STEPS as f64).round() as usize).colour()
}
