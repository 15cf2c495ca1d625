//! A nim sequence and a misère quotient as tables.

use super::{MisereQuotient, NimSequence};
use crate::tables::{Column, Phrase, Table, Tabular, phrase};

/// A row has this many heaps, unless it has a period of them.
const USUAL_ROW: usize = 10;
/// A period of one of these lengths gets a row, so that each column repeats one value.
const PERIODS_IN_A_ROW: std::ops::RangeInclusive<usize> = 6..=12;

/// What `cell` makes of the entry for each heap from 0, with `width` heaps in a row.
fn by_heap<T>(entries: &[T], width: usize, cell: impl Fn(&T) -> Phrase) -> Table {
    let mut columns = vec![Column::numbers("heap")];
    for offset in 0..width.min(entries.len()) {
        columns.push(Column::numbers(Phrase::with_formulas(&format!(
            "$+{offset}$"
        ))));
    }
    let rows = entries.chunks(width).enumerate().map(|(row, entries)| {
        let mut cells = vec![Phrase::from(row * width)];
        cells.extend(entries.iter().map(&cell));
        cells
    });
    Table::new(columns, rows)
}

impl Tabular for NimSequence {
    fn tables(&self) -> Vec<Table> {
        let period = self.period.or(self.arithmetic_period);
        let width = period.filter(|period| PERIODS_IN_A_ROW.contains(period));
        let value = |value: &u64| value.to_string().into();
        let table = by_heap(&self.values, width.unwrap_or(USUAL_ROW), value);
        vec![table.noting([self.on_period()])]
    }
}

/// An element of a quotient, whose word is as `ab^12(g27)`.
fn element(word: &str) -> Phrase {
    let mut latex = String::new();
    let mut rest = word;
    while let Some(place) = rest.find(['^', '(']) {
        let (before, script) = rest.split_at(place);
        let (sign, number) = match script.strip_prefix("(g") {
            Some(number) => ("g_", number),
            None => ("^", &script[1..]),
        };
        let (digits, after) =
            number.split_at(number.bytes().take_while(u8::is_ascii_digit).count());
        latex += &format!("{before}{sign}{{{digits}}}");
        rest = after.trim_start_matches(')');
    }
    Phrase::formula(word, latex + rest)
}

impl MisereQuotient {
    fn presentation_and_p_portion(&self) -> [Phrase; 2] {
        let math = |latex: &str| Phrase::formula(latex, latex);
        let generators = self.generators.iter().map(|(letter, _)| element(letter));
        let relations = self.relations.iter();
        let relations =
            relations.map(|(long, short)| phrase![element(long), math("="), element(short)]);
        let p_portion = self.p_portion.iter().map(|word| element(word));
        [
            phrase![
                math(r"\mathcal{Q} = \langle"),
                Phrase::joined(generators, ", "),
                math(r"\mid"),
                Phrase::joined(relations, ", "),
                math(r"\rangle"),
                format!(", of order {}.", self.order),
            ],
            phrase![
                math(r"\mathcal{P} = \{"),
                Phrase::joined(p_portion, ", "),
                math(r"\}"),
                ".",
            ],
        ]
    }
}

impl Tabular for MisereQuotient {
    fn tables(&self) -> Vec<Table> {
        // The empty heap is the identity.
        let mut words = vec!["1"];
        words.extend(self.heaps.iter().map(String::as_str));
        let heaps = by_heap(&words, USUAL_ROW, |word| element(word))
            .noting(self.presentation_and_p_portion())
            .noting([self.on_completeness()]);

        let headings = ["heap", "order", r"$\mathcal{P}$-elements"];
        let columns = headings.map(|it| Column::numbers(Phrase::with_formulas(it)));
        let row = |&(heap, order, p_order): &(usize, usize, usize)| {
            [heap, order, p_order].map(Phrase::from).into()
        };
        let growth = Table::new(columns.into(), self.growth.iter().map(row));
        vec![
            heaps,
            growth.titled("The heaps at which the quotient grows"),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_powers_and_late_generators_stay_whole() {
        let latex = Table::default()
            .noting([element("ab^12(g27)^3c")])
            .to_latex();
        assert!(latex.contains("$ab^{12}g_{27}^{3}c$"));
    }
}
