//! Certificates that have passed the checker. There is no other way to make one, so a result that
//! holds a [`Certificate`] may say "proved".

use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use serde::Serialize;
use upstar_check::{self as check, Meter, Proof, Refusal};
use upstar_values::{Form, Player, budget};

use crate::tables::{Column, Phrase, Table, Tabular};
use crate::{Effort, Unanswered, files};

/// Proofs that the checker has passed. Its text and its JSON say what they prove, in the checker's
/// words, and [`Certificate::to_json`] is the file itself.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::{Effort, Unanswered, check};
///
/// let refusal = check("{}", &Effort::default()).unwrap_err();
/// assert!(matches!(refusal, Unanswered::Refused(_)));
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Certificate {
    #[serde(skip)]
    file: Arc<check::Certificate>,
    /// For each proof, the sentences that say what it proves.
    theorems: Vec<Vec<String>>,
}

/// Checks the text of a certificate.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::{Effort, check};
///
/// let refusal = check("1/2", &Effort::default()).unwrap_err();
/// assert!(refusal.to_string().contains("not a certificate"));
/// ```
pub fn check(text: &str, effort: &Effort) -> Result<Certificate, Unanswered> {
    Ok(effort.run(|| Certificate::passing(check::Certificate::read(text)?))??)
}

impl Certificate {
    /// Checks what a search has found, under the budget that this thread runs under.
    pub(crate) fn checked(proofs: Vec<Proof>) -> Result<Certificate, Refusal> {
        Certificate::passing(check::Certificate::new(proofs))
    }

    fn passing(file: check::Certificate) -> Result<Certificate, Refusal> {
        Ok(Certificate {
            theorems: file.check(&Meter::new(budget::tick))?,
            file: Arc::new(file),
        })
    }

    /// One certificate with all the proofs of `certificates`, unless there are none.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// assert!(upstar::study::Certificate::joined([]).is_none());
    /// ```
    pub fn joined<'a>(
        certificates: impl IntoIterator<Item = &'a Certificate>,
    ) -> Option<Certificate> {
        let mut proofs = Vec::new();
        let mut theorems = Vec::new();
        for certificate in certificates {
            proofs.extend_from_slice(&certificate.file.proofs);
            theorems.extend_from_slice(&certificate.theorems);
        }
        (!proofs.is_empty()).then(|| Certificate {
            file: Arc::new(check::Certificate::new(proofs)),
            theorems,
        })
    }

    /// For each proof, the sentences that say what it proves.
    pub fn theorems(&self) -> &[Vec<String>] {
        &self.theorems
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&*self.file).expect("a certificate has only plain data")
    }

    /// Writes the file at `path`, which is replaced only by a whole one.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        files::replace(path, |out| writeln!(out, "{}", self.to_json()))
    }
}

/// A graph as a certificate lists it, with the same numbers for its vertices.
pub(crate) fn listed_graph(form: &Form) -> check::graph::Graph {
    let mut vertices = Vec::new();
    for vertex in 0..form.vertex_count() as u32 {
        let [left, right] = Player::each(|player| {
            let options = form.options(vertex, player).iter();
            options.map(|&option| option as usize).collect()
        });
        vertices.push(check::graph::Options { left, right });
    }
    check::graph::Graph(vertices)
}

impl fmt::Display for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let paragraphs: Vec<String> = self.theorems.iter().map(|lines| lines.join("\n")).collect();
        f.write_str(&paragraphs.join("\n\n"))
    }
}

/// The sentences are the checker's own, so their games are written as it writes them.
impl Tabular for Certificate {
    fn tables(&self) -> Vec<Table> {
        let mut rows = Vec::new();
        for (number, sentences) in (1_usize..).zip(&self.theorems) {
            let mut number = Phrase::from(number);
            for sentence in sentences {
                rows.push(vec![std::mem::take(&mut number), sentence.as_str().into()]);
            }
        }
        let columns = vec![Column::numbers("proof"), Column::text("what it proves")];
        vec![Table::new(columns, rows).noting(["The certificate has passed the checker."])]
    }
}
