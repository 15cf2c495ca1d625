//! The sequences of *Mind the Gap*. A session knows them only once it is asked to.

use std::time::Duration;

use upstar_study::Effort;
use upstar_study::paper::{self, Sequence};

use super::table;
use crate::value::builtin::{Builtin, Call};
use crate::value::{Computed, Datum, Value};

static SEQUENCES: &[Builtin] = table! {
    Values "A" ("n")
        "1/2^n",
        "A(3)" => "1/8",
        |a| term(a, Sequence::A);
    Values "B" ("n")
        "star and n copies of up-star",
        "B(1)" => "^",
        |a| term(a, Sequence::B);
    Values "Sigma" ("n")
        "{n+1|n}",
        "Sigma(1)" => "{2|1}",
        |a| term(a, Sequence::Sigma);
    Values "Zeta" ("n")
        "{B(n)|-B(n)}",
        "Zeta(0)" => "0",
        |a| term(a, Sequence::Zeta);
    Values "Chi" ("n")
        "term n of chi",
        "Chi(1)" => "+-1",
        |a| term(a, Sequence::Chi);
    Values "Psi" ("n")
        "term n of psi",
        "Psi(1)" => "v*",
        |a| term(a, Sequence::Psi);
    Values "PsiStep" ("p")
        "the term of psi after p",
        "PsiStep(Psi(1)) == Psi(2)" => "true",
        psi_step;
    Values "Delta" ("n")
        "term n of delta, as drawn",
        "Delta(1)" => "{3|2||1|0}",
        |a| term(a, Sequence::Delta);
    Values "DeltaByRule" ("n")
        "term n of delta, as defined",
        "DeltaByRule(1)" => "{3|2||1|0}",
        |a| term(a, Sequence::DeltaByRule);
    Values "DeltaStep" ("d", "shift")
        "{d + shift | d}",
        "DeltaStep(0, 1)" => "{1|0}",
        delta_step;
    Values "H1" ("n")
        "term n of H1",
        "H1(1)" => "*",
        |a| term(a, Sequence::H1);
    Values "H2" ("n")
        "term n of H2",
        "H2(1)" => "*",
        |a| term(a, Sequence::H2);
    Values "S" ("n")
        "+-(n +- k), for 0 < k < n",
        "S(1)" => "0",
        |a| term(a, Sequence::S);
};

fn psi_step(arguments: &Call) -> Computed {
    Ok(paper::psi_step(arguments[0].game()?).into())
}

fn delta_step(arguments: &Call) -> Computed {
    Ok(paper::delta_step(arguments[0].game()?, arguments[1].game()?).into())
}

fn term(arguments: &Call, sequence: Sequence) -> Computed {
    let first = sequence.first();
    // A term has no time limit of its own, beyond the budget that it is run under.
    let effort = Effort::new(Duration::MAX);
    match arguments[0].small()? {
        n if n >= first => Ok(sequence.term(n, &effort)?.into()),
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
