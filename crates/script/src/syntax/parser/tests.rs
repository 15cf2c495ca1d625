//! Tests of how text is grouped, and of where errors point.

use super::{Dialect, parse};
use crate::syntax::source::Source;
use crate::syntax::tree::{Expr, Id, Operator, Program};

fn program(text: &str, dialect: Dialect) -> Program {
    parse(Source::typed(text), dialect).unwrap()
}

/// The expression `id`, with each operation in parentheses and each game in its own braces.
fn grouped(program: &Program, id: Id) -> String {
    let all = |ids: &[Id]| {
        let parts: Vec<String> = ids.iter().map(|&id| grouped(program, id)).collect();
        parts.join(" ")
    };
    let node = program.node(id);
    match &node.expr {
        &Expr::Binary(_, a, b) | &Expr::And(a, b) | &Expr::Or(a, b) => {
            format!("({})", all(&[a, b]))
        }
        &Expr::Prefix(_, operand) => format!("({})", all(&[operand])),
        Expr::Braces(options, left_count) => {
            let (left, right) = options.split_at(*left_count as usize);
            format!("{{{}|{}}}", all(left), all(right))
        }
        _ => program.text(node.span).to_owned(),
    }
}

fn grouping(text: &str) -> String {
    let program = program(text, Dialect::Standard);
    grouped(&program, program.statements[0])
}

/// The text that the error in `text` points at.
fn blamed(text: &str) -> &str {
    let error = parse(Source::typed(text), Dialect::Standard).err().unwrap();
    &text[error.span()]
}

#[test]
fn operators_group_by_precedence() {
    assert_eq!(grouping("a + b * c"), "(a (b c))");
    assert_eq!(grouping("a - b - c"), "((a b) c)");
    assert_eq!(grouping("a ^ b ^ c"), "(a (b c))");
    assert_eq!(grouping("-a ^ b"), "((a b))");
    assert_eq!(grouping("a + b : c * d"), "(a (b (c d)))");
    assert_eq!(grouping("a or b and not c < d"), "(a (b ((c d))))");
}

#[test]
fn a_game_splits_at_its_longest_run_of_bars() {
    assert_eq!(grouping("{3|2||1}"), "{{3|2}|1}");
    assert_eq!(grouping("{4|||3||2|1,0}"), "{4|{3|{2|1 0}}}");
}

#[test]
fn a_number_with_a_suffix_takes_the_minus() {
    assert_eq!(grouping("-1^"), "((1) ^)");
    assert_eq!(grouping("1/2*"), "((1 2) *)");
}

#[test]
fn the_dialect_decides_what_a_star_between_digits_means() {
    for (dialect, expected) in [
        (Dialect::Standard, Operator::Multiply),
        (Dialect::CgsuiteOutput, Operator::Suffix),
    ] {
        let program = program("3*2", dialect);
        let expr = &program.node(program.statements[0]).expr;
        assert!(matches!(expr, Expr::Binary(operator, ..) if *operator == expected));
    }
}

#[test]
fn a_statement_needs_no_semicolon_after_end() {
    let program = program("if a then b end c;", Dialect::Standard);
    assert_eq!(program.statements.len(), 2);
    assert!(program.hidden);
}

#[test]
fn an_error_points_at_its_cause() {
    assert_eq!(blamed("1 + [2, 3"), "[");
    assert_eq!(blamed("{3||2||1}"), "||");
    assert_eq!(blamed("a = b"), "=");
    assert_eq!(blamed("while a do x -> begin break end end"), "break");
    assert_eq!(blamed("def F(n, n) := n"), "n");
}
