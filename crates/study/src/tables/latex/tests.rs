//! What the writer makes of each kind of cell, and of tables that do not fit a page.

use upstar_distance::Interval;
use upstar_values::{Dyadic, Game, IBig};

use crate::tables::{Column, Phrase, Table, Tabular};

fn one_column(cells: impl IntoIterator<Item: Into<Phrase>>) -> String {
    let rows: Vec<_> = cells.into_iter().map(|cell| vec![cell.into()]).collect();
    Table::new(vec![Column::text("x")], rows).to_latex()
}

fn distance(text: &str) -> Interval {
    text.parse().unwrap()
}

#[test]
fn only_bounds_that_are_apart_are_marked() {
    let exact = one_column([distance("3/16")]);
    assert!(exact.contains(r"$\frac{3}{16}$ \\") && !exact.contains("bounds"));
    let bounded = one_column([distance("1/3 to 2")]);
    assert!(bounded.contains(r"$[\frac{1}{3}, 2]$ \\") && bounded.contains("proved bounds"));
}

#[test]
fn a_number_is_exact_unless_it_is_said_to_be_rounded() {
    let small = one_column([&Dyadic::new(-3, 1000)]);
    assert!(small.contains(r"$-\frac{3}{2^{1000}}$") && !small.contains("rounded"));
    let long = one_column([&Dyadic::new((IBig::ONE << 100) + IBig::ONE, 100)]);
    assert!(long.contains(r"${\approx}1$") && long.contains("rounded"));
}

#[test]
fn a_row_cannot_be_taken_for_an_argument() {
    let latex = one_column(["[a]", " *"]);
    assert!(latex.contains("\n{}[a] \\\\\n{} * \\\\\n"));
}

#[test]
fn a_long_game_is_said_to_be_cut_short() {
    let deep = (0..400).fold(Game::STAR, |game, n| Game::new([Game::integer(n)], [game]));
    let latex = one_column([deep]);
    assert!(latex.contains(r"{\dots}$") && latex.contains("cut short"));
}

#[test]
fn a_long_table_repeats_its_headings_and_keeps_every_row() {
    let latex = one_column(0..100_usize);
    assert_eq!(latex.matches("x \\\\\n\\midrule").count(), 4);
    assert!((0..100).all(|n| latex.contains(&format!("\n{n} \\\\\n"))));
}

#[test]
fn rows_past_the_limit_are_counted() {
    let rows = (0..usize::MAX).map(|_| Vec::new());
    let table = Table::new(vec![Column::text("x"); 1000], rows);
    assert_eq!(
        (table.rows.len(), table.rows_left_out),
        (50, usize::MAX - 50)
    );
}

#[test]
fn a_cell_of_many_short_pieces_is_cut_short_as_a_whole() {
    let options = || (0..500).map(|n| Game::integer(n).into()).collect();
    let words = Phrase::joined(["a b"; 500], " ");
    for cell in [Phrase::braces([options(), options()]), words] {
        let latex = one_column([cell]);
        assert_eq!(latex.matches(r"\dots").count(), 2, "{latex}");
        assert!(latex.contains("cut short") && latex.len() < 3000, "{latex}");
    }
}

#[test]
fn no_line_ends_within_a_number_without_a_mark() {
    let beside_words = |power: usize| {
        let number = Game::from(Dyadic::new(IBig::from(10).pow(power), 0));
        let row = vec![number.into(), "word ".repeat(30).into()];
        Table::new(vec![Column::numbers("x"), Column::text("y")], [row]).to_latex()
    };
    assert!(beside_words(30).contains(&format!("$1{}$", "0".repeat(30))));
    for latex in [beside_words(100), one_column(["7".repeat(100)])] {
        assert!(latex.contains(r"\discretionary") && latex.contains("goes on in the next line"));
        assert!(!latex.contains(r"\allowbreak"));
    }
}
