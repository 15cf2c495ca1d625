//! A quotient by its generators and relations.
//!
//! Each element is written as its earliest position, which is its *normal* word. The generators are
//! the heaps that are normal words, and there is a relation for each word that is not normal
//! although it becomes so when any letter is dropped.

use std::fmt;

use super::Quotient;
use super::guess::Heaps;

/// A quotient in words. Elements are words such as `ab^2`, and the identity is `1`.
///
/// ```
/// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
/// use upstar::{Budget, rulesets::{HeapRules, Presentation, Quotient}};
///
/// let nim = HeapRules::parse("0.[3]").unwrap();
/// let presentation: Presentation = Quotient::new(&nim, 2, &Budget::default()).presentation();
/// assert_eq!(presentation.to_string(), "<a,b | a^2=1, b^3=b>");
/// ```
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

/// A position as a word, in which the heaps of `generators` are `a`, `b` and so on.
fn word(generators: &[u32], heaps: &[u32]) -> String {
    if heaps.is_empty() {
        return "1".into();
    }
    let mut word = String::new();
    for run in heaps.chunk_by(|a, b| a == b).rev() {
        match generators.partition_point(|&other| other < run[0]) {
            place @ 0..26 => word.push(char::from(b'a' + place as u8)),
            place => word += &format!("(g{})", place + 1),
        }
        if run.len() > 1 {
            word += &format!("^{}", run.len());
        }
    }
    word
}

impl Quotient {
    /// Its generators, relations and P-portion, and the element of each heap.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::{Budget, rulesets::{HeapRules, Quotient}};
    ///
    /// let nim = HeapRules::parse("0.[3]").unwrap();
    /// let presentation = Quotient::new(&nim, 3, &Budget::default()).presentation();
    /// assert_eq!(presentation.heaps, ["a", "b", "ab"]);
    /// assert_eq!(presentation.p_elements, ["a", "b^2"]);
    /// ```
    pub fn presentation(&self) -> Presentation {
        let guess = &self.guess;
        let earliest = guess.earliest();
        let mut normal = vec![Heaps::new(); guess.order()];
        let mut generators = Heaps::new();
        for (element, heaps) in &earliest {
            normal[*element as usize] = heaps.clone();
            if let [heap] = heaps[..] {
                generators.push(heap);
            }
        }
        let word = |heaps: &[u32]| word(&generators, heaps);
        let normal_form = |heaps: &[u32]| &normal[guess.of(heaps) as usize];
        let is_normal = |heaps: &[u32]| normal_form(heaps) == heaps;

        let mut relations = Vec::new();
        for &generator in &generators {
            for (_, rest) in &earliest {
                if rest.first().is_some_and(|&largest| largest > generator) {
                    continue;
                }
                let heaps = [&[generator], &rest[..]].concat();
                let without = |place: usize| [&heaps[..place], &heaps[place + 1..]].concat();
                if !is_normal(&heaps) && (0..heaps.len()).all(|place| is_normal(&without(place))) {
                    relations.push((word(&heaps), word(normal_form(&heaps))));
                }
            }
        }
        let shown = match self.period {
            Some(period) => period.preperiod.max(1) + period.period,
            None => guess.heaps.len(),
        };
        Presentation {
            generators: generators
                .iter()
                .map(|&heap| (word(&[heap]), heap as usize))
                .collect(),
            relations,
            p_elements: earliest
                .iter()
                .filter(|(element, _)| guess.is_p[*element as usize])
                .map(|(_, heaps)| word(heaps))
                .collect(),
            heaps: guess.heaps[1..shown]
                .iter()
                .map(|&element| word(&normal[element as usize]))
                .collect(),
        }
    }
}

/// A presentation is written as in `<a,b | a^2=1, b^3=b>`.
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
