//! How what is known of the limit of a sequence is put into words, at a terminal and in a paper.

use std::fmt;

use super::Verdict;
use super::answer::{FarTerms, Limit, LimitGame};
use super::judgement::Basis;
use super::likeness::is_weighted;
use crate::tables::{Phrase, phrase};
use crate::text;

/// The game that the terms are also measured against, which a table calls T.
fn target() -> Phrase {
    Phrase::reworded("--to", Phrase::with_formulas("$T$"))
}

/// The second sequence, which a table calls H.
fn second_sequence() -> Phrase {
    Phrase::reworded("--with", Phrase::with_formulas("$H_n$"))
}

impl LimitGame {
    fn sentence(&self) -> Phrase {
        let mut sentence = phrase!["Limit: ", &self.graph];
        if self.value.to_string() != self.graph_text() {
            sentence = phrase![sentence, ", which equals ", &self.value];
        }
        let checked = self.checked_terms;
        sentence.then(match self.basis {
            Basis::Evidence => {
                format!(". It also fits {checked} later terms, which it was not folded from.")
            }
            Basis::Theorem => ".".into(),
        })
    }
}

impl Limit {
    /// All that is said after the terms, a line at a time.
    pub(super) fn sentences(&self) -> Vec<Phrase> {
        let verdict = format!("Verdict: {}", self.judgement).into();
        [
            vec![verdict],
            self.on_limit(),
            self.on_comparisons(),
            self.on_closed_forms(),
            self.on_bases(),
        ]
        .concat()
    }

    fn on_limit(&self) -> Vec<Phrase> {
        let is_converging = self.judgement.trend == Verdict::Vanishing;
        let mut lines = Vec::new();
        let Some(limit) = &self.limit else {
            if self.theorem.as_ref().is_some_and(|it| it.limit.is_some()) {
                lines
                    .push("Limit: the graph of the theorem, which is too large to measure.".into());
            } else if is_converging && is_weighted(self.metric) {
                lines.push(Phrase::from(
                    "Limit: folding these terms finds no finite graph, within the limits on size \
                     and time. If none exists, the sequence itself stands for its limit.",
                ));
            }
            return lines;
        };
        lines.push(limit.sentence());
        if !is_converging {
            lines.push(Phrase::from(
                "That is a separate claim: terms can tend to one graph and yet stay apart, each \
                 near another of its unfoldings.",
            ));
        }
        let start = format!("Distance from term {} to it: ", self.evidence_from_terms);
        lines.push(phrase![start, &limit.distance, "."]);
        lines
    }

    fn on_comparisons(&self) -> Vec<Phrase> {
        let mut lines = Vec::new();
        if let Some(to) = &self.to {
            lines.push(phrase!["Against ", target(), format!(": {to}")]);
            if to.recurring_lower_bound.is_some() && is_weighted(self.metric) {
                lines.push(Phrase::from(
                    "That bound is about unfoldings of its graph. The terms may approach another \
                     graph of the same value.",
                ));
            }
        }
        if let Some(with) = &self.with {
            lines.push(phrase!["Against ", second_sequence(), format!(": {with}")]);
        }
        lines
    }

    fn on_closed_forms(&self) -> Vec<Phrase> {
        let forms = [
            ("the next".into(), Some(&self.judgement.fitted)),
            ("the limit".into(), self.limit.as_ref().map(|it| &it.fitted)),
            (target(), self.to.as_ref().map(|it| &it.fitted)),
            (second_sequence(), self.with.as_ref().map(|it| &it.fitted)),
        ];
        let mut lines = Vec::new();
        for (other, form) in forms {
            if let Some(Some(form)) = form {
                let start = Phrase::with_formulas("Distance from term $n$ to ");
                lines.push(phrase![start, other, ": ", form.phrase(), "."]);
            }
        }
        lines
    }

    /// Says what is a theorem, what is evidence, and why there is no proof.
    fn on_bases(&self) -> Vec<Phrase> {
        let mut lines = Vec::new();
        let Some(theorem) = &self.theorem else {
            if let Some(reason) = &self.no_proof {
                lines.push(phrase!["No proof: ", Phrase::message(reason), "."]);
            }
            lines.push(phrase!["This is ", self.extent_of_evidence()]);
            return lines;
        };
        lines.push(theorem.sentence());
        let verdict_on = |other: Phrase| phrase!["the verdict on ", other];
        let claims = [
            ("the verdict".into(), Some(self.judgement.basis)),
            ("the limit".into(), self.limit.as_ref().map(|it| it.basis)),
            (verdict_on(target()), self.to.as_ref().map(|it| it.basis)),
            (
                verdict_on(second_sequence()),
                self.with.as_ref().map(|it| it.basis),
            ),
        ];
        let mut unproved = Vec::new();
        for (claim, basis) in claims {
            if basis == Some(Basis::Evidence) {
                unproved.push(claim);
            }
        }
        if !unproved.is_empty() {
            let claims = Phrase::joined(unproved, " and ");
            let evidence = self.extent_of_evidence();
            lines.push(phrase!["For ", claims, " there is only ", evidence]);
        }
        lines
    }

    /// The sentence that says how much evidence there is.
    fn extent_of_evidence(&self) -> Phrase {
        let measured = format!("the terms up to $n = {}$", self.evidence_from_terms);
        Phrase::with_formulas(&match self.far_terms {
            Some(FarTerms { count, furthest }) => format!(
                "evidence from {measured} and {count} more up to $n = {furthest}$, not proof."
            ),
            None => format!(
                "evidence from {measured}, not proof. No later term could be looked at, so a later \
                 change would not show."
            ),
        })
    }
}

impl fmt::Display for LimitGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.sentence())
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::joined(self.sentences(), "\n"))
    }
}
