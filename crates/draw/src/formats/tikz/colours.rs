//! The named colours of a picture.

use std::fmt::Write;

use crate::picture::{
    BLACK, COLOURS, Colour, FOLDED, GREEN, GREY, Mix, PALE, PERCENT_WHEN_PALE, RED, REPEATING,
    SHADES, WHITE, pale,
};

const NAMED: [(Colour, &str); 13] = [
    (BLACK, "Ink"),
    (COLOURS[0], "LeftBlue"),
    (COLOURS[1], "RightRed"),
    (GREEN, "NeutralGreen"),
    (GREY, "MidGrey"),
    (PALE, "PaleGrey"),
    (FOLDED, "FoldedBlue"),
    (REPEATING, "RepeatingYellow"),
    (RED, "XiangqiRed"),
    (SHADES[0], "HeatNearest"),
    (SHADES[1], "HeatNear"),
    (SHADES[2], "HeatFar"),
    (SHADES[3], "HeatFarthest"),
];

/// The colours that have been used, with their names.
#[derive(Default)]
pub(super) struct Colours(Vec<(Colour, String)>);

impl Colours {
    /// What xcolor is to call `colour`.
    pub fn name(&mut self, colour: Colour) -> String {
        if colour == WHITE {
            return "white".to_owned();
        }
        if let Some((_, name)) = self.0.iter().find(|(used, _)| *used == colour) {
            return name.clone();
        }
        let name = if let Some((_, name)) = NAMED.iter().find(|(named, _)| *named == colour) {
            (*name).to_owned()
        } else if let Some(Mix { darker, percent }) = Mix::of(colour) {
            let [dark, light] = [darker, darker + 1].map(|place| self.name(SHADES[place]));
            return format!("{light}!{percent}!{dark}");
        } else if let Some(&(full, _)) = NAMED.iter().find(|(full, _)| pale(*full) == colour) {
            return format!("{}!{PERCENT_WHEN_PALE}", self.name(full));
        } else {
            format!("Colour{}", self.0.len() + 1)
        };
        self.0.push((colour, name.clone()));
        name
    }

    /// A colour that the document has defined already is left as it is.
    pub fn definitions(&self) -> String {
        let mut lines = String::new();
        for ([red, green, blue], name) in &self.0 {
            _ = writeln!(
                lines,
                r"\providecolor{{{name}}}{{RGB}}{{{red},{green},{blue}}}"
            );
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::shade;

    #[test]
    fn a_shade_is_a_mix_of_two_named_colours() {
        let mut colours = Colours::default();
        assert_eq!(colours.name(shade(0.5)), "HeatFar!50!HeatNear");
        assert_eq!(colours.name(shade(1.0)), "HeatFarthest");
        assert_eq!(colours.name([1, 2, 3]), "Colour4");
        assert_eq!(colours.definitions().lines().count(), 4);
    }
}
