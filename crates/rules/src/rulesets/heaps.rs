//! The impartial heap games as rulesets.

use std::sync::{Arc, Mutex};

use upstar_values::{Game, Misere, Player};

use super::plain;
use crate::family::Kind;
use crate::logic::Logic;
use crate::{
    Argument, Family, GameValue, HeapRules, Layout, MisereHeaps, Misread, NimSequence, Period,
    Pieces, lock,
};

pub static NIM: Family = Family {
    path: "heap.Nim",
    parameters: &[],
    rules: "A move takes any number from one heap.",
    syntax: "The size of each heap.",
    example: ["Nim(3,5,7)", "*"],
    build: |_| HeapGame::kind(HeapRules::parse("0.[3]")),
};

pub static KAYLES: Family = Family {
    path: "heap.Kayles",
    rules: "A move takes one pin from a row, or two that stand together. Its code is 0.77.",
    example: ["Kayles(11)", "*6"],
    build: |_| HeapGame::kind(HeapRules::parse("0.77")),
    ..NIM
};

pub static GRUNDYS_GAME: Family = Family {
    path: "heap.GrundysGame",
    rules: "A move splits a heap into two of different sizes. Its code is 4!.0.",
    example: ["GrundysGame(13)", "*3"],
    build: |_| HeapGame::kind(HeapRules::parse("4!.0")),
    ..NIM
};

pub static TAKE_AND_BREAK: Family = Family {
    path: "heap.TakeAndBreak",
    parameters: &[("code", None)],
    rules: "An octal or hexadecimal game. The bits 1, 2, 4 and 8 of digit k allow taking k from a heap and leaving 0, 1, 2 and 3 heaps. \
        After a digit, `!` makes those heaps unequal. Digits in `[ ]` at the end repeat for ever.",
    example: [r#"TakeAndBreak("0.137")(13)"#, "*4"],
    build: |given| match &given[0] {
        Argument::Text(code) => HeapGame::kind(HeapRules::parse(code)),
        _ => Err(Misread::new("the code must be in quotes, as in \"0.137\"")),
    },
    ..NIM
};

pub static SUBTRACTION: Family = Family {
    path: "heap.Subtraction",
    parameters: &[
        ("amounts", None),
        ("allbut", Some(Argument::Boolean(false))),
    ],
    rules: "A move takes one of the amounts from a heap, or with `allbut => true` any other amount.",
    example: ["Subtraction([2,5,7])(9)", "*2"],
    build: |given| {
        HeapGame::kind(HeapRules::subtraction(
            &given[0].sizes()?,
            given[1].choice()?,
        ))
    },
    ..NIM
};

/// A heap game, with the values that have been found in normal and in misère play.
#[derive(Clone)]
pub struct HeapGame {
    rules: Arc<HeapRules>,
    normal: Arc<Mutex<NimSequence>>,
    misere: Arc<Mutex<MisereHeaps>>,
}

impl HeapGame {
    fn kind(rules: Result<HeapRules, Misread>) -> Result<Box<dyn Kind>, Misread> {
        let normal = Arc::new(Mutex::new(NimSequence::new(rules.clone()?)));
        Ok(Box::new(HeapGame {
            rules: Arc::new(rules?),
            normal,
            misere: Arc::default(),
        }))
    }

    /// Its moves.
    pub fn rules(&self) -> &HeapRules {
        &self.rules
    }

    /// The Grundy value of one heap.
    pub fn nim_value(&self, heap: u64) -> u64 {
        lock(&self.normal).value(heap)
    }

    /// The least period, if the heaps up to `largest` prove it.
    pub fn period(&self, largest: u64) -> Option<Period> {
        lock(&self.normal).period(largest)
    }

    /// For Nim alone, whether the second player wins in misère play: as in normal play, unless no heap has more than 1.
    pub fn misere_nim_is_p(&self, heaps: &[u64]) -> Option<bool> {
        self.rules.is_nim().then(|| {
            heaps.iter().fold(0, |sum, heap| sum ^ heap)
                == u64::from(heaps.iter().all(|&heap| heap <= 1))
        })
    }

    /// The misère canonical form of a sum of heaps.
    pub fn misere_value(&self, heaps: &[u64]) -> Misere {
        lock(&self.misere).value(&self.rules, heaps)
    }
}

impl Logic for HeapGame {
    fn options(&self, layout: &Layout, _: Player) -> Vec<Layout> {
        let (heaps, mut options) = (layout.numbers(), Vec::new());
        for (place, &heap) in heaps.iter().enumerate() {
            self.rules.moves(heap, |left| {
                let next = [&heaps[..place], left, &heaps[place + 1..]].concat();
                options.push(Layout::Numbers(if next.is_empty() {
                    vec![0]
                } else {
                    next
                }));
            });
        }
        options
    }

    fn parts(&self, layout: &Layout) -> Vec<Layout> {
        layout
            .numbers()
            .iter()
            .map(|&heap| Layout::Numbers(vec![heap]))
            .collect()
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        Ok(GameValue::Short(Game::nimber(
            layout
                .numbers()
                .iter()
                .fold(0, |sum, &heap| sum ^ self.nim_value(heap)),
        )))
    }

    fn forget(&self) {
        *lock(&self.normal) = NimSequence::new((*self.rules).clone());
        *lock(&self.misere) = MisereHeaps::default();
    }
}

impl Kind for HeapGame {
    fn pieces(&self) -> Pieces {
        Pieces::Numbers(1)
    }

    fn read(&self, arguments: &[Argument]) -> Option<Result<Layout, Misread>> {
        plain::read(self.pieces(), arguments)
    }

    fn logic(&self, _: &[&Layout]) -> Arc<dyn Logic> {
        Arc::new(self.clone())
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn as_heap_game(&self) -> Option<&HeapGame> {
        Some(self)
    }
}
