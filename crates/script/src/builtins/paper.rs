//! The sequences of *Mind the Gap*. A session knows them only once it is asked to.

use upstar_study::paper;
use upstar_values::Game;

use super::table;
use crate::value::builtin::{Builtin, Call};
use crate::value::{Computed, Datum, Value};

static SEQUENCES: &[Builtin] = table! {
    Values "A" ("n")
        "1/2^n",
        "A(3)" => "1/8",
        |a| term(a, 0, paper::a);
    Values "B" ("n")
        "star and n copies of up-star",
        "B(1)" => "^",
        |a| term(a, 0, paper::b);
    Values "Sigma" ("n")
        "{n+1|n}",
        "Sigma(1)" => "{2|1}",
        |a| term(a, 0, paper::sigma);
    Values "Zeta" ("n")
        "{B(n)|-B(n)}",
        "Zeta(0)" => "0",
        |a| term(a, 0, paper::zeta);
    Values "Chi" ("n")
        "term n of chi",
        "Chi(1)" => "+-1",
        |a| term(a, 1, paper::chi);
    Values "Psi" ("n")
        "term n of psi",
        "Psi(1)" => "v*",
        |a| term(a, 1, paper::psi);
    Values "PsiStep" ("p")
        "the term of psi after p",
        "PsiStep(Psi(1)) == Psi(2)" => "true",
        psi_step;
    Values "Delta" ("n")
        "term n of delta, as drawn",
        "Delta(1)" => "{3|2||1|0}",
        |a| term(a, 1, paper::delta);
    Values "DeltaByRule" ("n")
        "term n of delta, as defined",
        "DeltaByRule(1)" => "{3|2||1|0}",
        |a| term(a, 1, paper::delta_by_rule);
    Values "DeltaStep" ("d", "shift")
        "{d + shift | d}",
        "DeltaStep(0, 1)" => "{1|0}",
        delta_step;
    Values "H1" ("n")
        "term n of H1",
        "H1(1)" => "*",
        |a| term(a, 1, paper::h1);
    Values "H2" ("n")
        "term n of H2",
        "H2(1)" => "*",
        |a| term(a, 1, paper::h2);
    Values "S" ("n")
        "+-(n +- k), for 0 < k < n",
        "S(1)" => "0",
        |a| term(a, 0, paper::s);
};

fn psi_step(arguments: &Call) -> Computed {
    Ok(paper::psi_step(arguments[0].game()?).into())
}

fn delta_step(arguments: &Call) -> Computed {
    Ok(paper::delta_step(arguments[0].game()?, arguments[1].game()?).into())
}

/// The term of a `sequence` whose terms are numbered from `first`.
fn term(arguments: &Call, first: i64, sequence: fn(i64) -> Game) -> Computed {
    match arguments[0].small()? {
        n if n >= first => Ok(sequence(n).into()),
        _ => Err(arguments[0].mismatch(&format!("an integer that is {first} or more"))),
    }
}

/// Each name of the paper's, with its value.
pub(crate) fn definitions() -> Vec<(&'static str, Value)> {
    let mut definitions = vec![
        ("semistar", paper::semistar().into()),
        ("chi", paper::chi_limit().into()),
        ("psi", paper::psi_limit().into()),
    ];
    for sequence in SEQUENCES {
        definitions.push((sequence.name, Value(Datum::Builtin(sequence))));
    }
    definitions
}

#[cfg(test)]
mod tests {
    use super::SEQUENCES;
    use crate::Session;

    #[test]
    fn each_sequence_gives_its_example() {
        let mut session = Session::default();
        session.add_paper_games();
        for sequence in SEQUENCES {
            let [input, output] = sequence.example;
            let value = session.evaluate(input).unwrap().unwrap();
            assert_eq!(value.to_string(), output, "{input}");
        }
    }
}
