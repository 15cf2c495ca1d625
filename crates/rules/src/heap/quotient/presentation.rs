//! A quotient by its generators and relations. Each element is written as its earliest position.

use std::fmt;

use super::{Heaps, Quotient};

/// Elements are words such as `ab^2`, and the identity is `1`.
#[derive(Clone, Debug)]
pub struct Presentation {
    /// Each generator, with the heap that it stands for.
    pub generators: Vec<(String, usize)>,
    /// Each least word that is not an element's own, with the word that it equals.
    pub relations: Vec<(String, String)>,
    /// The elements whose positions the second player wins.
    pub p_elements: Vec<String>,
    /// The element of each heap from 1 on: up to the end of the first period, if there is one.
    pub heaps: Vec<String>,
}

impl Quotient {
    /// Its generators, relations and P-portion, and the element of each heap.
    pub fn presentation(&self) -> Presentation {
        let (guess, earliest) = (&self.guess, self.guess.earliest());
        let mut own = vec![Heaps::new(); guess.order()];
        earliest
            .iter()
            .for_each(|(element, heaps)| own[*element as usize] = heaps.clone());
        let generators: Heaps = earliest
            .iter()
            .filter(|(_, heaps)| heaps.len() == 1)
            .map(|(_, heaps)| heaps[0])
            .collect();
        let letter = |heap: u32| match generators.partition_point(|&other| other < heap) {
            place @ 0..26 => char::from(b'a' + place as u8).to_string(),
            place => format!("(g{})", place + 1),
        };
        let word = |heaps: &[u32]| -> String {
            let power = |run: &[u32]| {
                letter(run[0])
                    + &if run.len() > 1 {
                        format!("^{}", run.len())
                    } else {
                        String::new()
                    }
            };
            if heaps.is_empty() {
                "1".into()
            } else {
                heaps.chunk_by(|a, b| a == b).rev().map(power).collect()
            }
        };
        let is_own = |heaps: &[u32]| own[guess.of(heaps) as usize] == heaps;
        let longer = generators.iter().flat_map(|&heap| {
            let smaller = earliest
                .iter()
                .filter(move |(_, heaps)| heaps.first().is_none_or(|&top| top <= heap));
            smaller.map(move |(_, heaps)| [&[heap], &heaps[..]].concat())
        });
        let is_least = |heaps: &Heaps| {
            !is_own(heaps)
                && (0..heaps.len())
                    .all(|gone| is_own(&[&heaps[..gone], &heaps[gone + 1..]].concat()))
        };
        let shown = self.period.map_or(guess.heaps.len(), |period| {
            period.preperiod.max(1) + period.period
        });
        Presentation {
            generators: generators
                .iter()
                .map(|&heap| (letter(heap), heap as usize))
                .collect(),
            relations: longer
                .filter(is_least)
                .map(|heaps| (word(&heaps), word(&own[guess.of(&heaps) as usize])))
                .collect(),
            p_elements: earliest
                .iter()
                .filter(|(element, _)| guess.is_p[*element as usize])
                .map(|(_, heaps)| word(heaps))
                .collect(),
            heaps: guess.heaps[1..shown]
                .iter()
                .map(|&element| word(&own[element as usize]))
                .collect(),
        }
    }
}

/// `<a,b | a^2=1, b^3=b>`.
impl fmt::Display for Presentation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generators: Vec<&str> = self
            .generators
            .iter()
            .map(|(letter, _)| &**letter)
            .collect();
        let relations: Vec<String> = self
            .relations
            .iter()
            .map(|(long, short)| format!("{long}={short}"))
            .collect();
        write!(f, "<{} | {}>", generators.join(","), relations.join(", "))
    }
}
