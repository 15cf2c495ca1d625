//! The class of certificates.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use upstar::study::{self, Effort, Tabular, files};

use super::Value;
use crate::failure::{Failure, Fallible};
use crate::plain::Plain;
use crate::running::run;

/// Proofs that the checker has passed. `print` shows what they prove, in the checker's words.
#[pyclass(frozen, extends = Value, module = "upstar")]
pub struct Certificate;

fn held(object: &Bound<Certificate>) -> Fallible<study::Certificate> {
    let value = object.as_super().get().value();
    let certificate = value.as_certificate().cloned();
    certificate.ok_or_else(|| Failure::new("this is not a certificate"))
}

fn checked(text: &str) -> Fallible<Plain> {
    Ok(study::check(text, &Effort::default())?.into())
}

#[pymethods]
impl Certificate {
    /// Read a file and check it. If it is refused, the `UpstarError` names the step that fails.
    #[staticmethod]
    fn load(py: Python, path: PathBuf) -> Fallible<Plain> {
        run(py, || {
            checked(&files::read_text(&path).map_err(Failure::new)?)
        })
    }

    /// As `load`, for the text of a file.
    #[staticmethod]
    fn from_json(py: Python, text: &str) -> Fallible<Plain> {
        run(py, || checked(text))
    }

    /// What each of its proofs proves.
    #[getter]
    fn theorems(slf: &Bound<Self>) -> Fallible<Vec<String>> {
        let certificate = held(slf)?;
        let theorems = certificate.theorems().iter();
        Ok(theorems.map(|sentences| sentences.join("\n")).collect())
    }

    /// The text of its file.
    fn to_json(slf: &Bound<Self>) -> Fallible<String> {
        let certificate = held(slf)?;
        run(slf.py(), || Ok(certificate.to_json()))
    }

    /// What it proves, as the table of `upstar check --format latex`.
    fn to_latex(slf: &Bound<Self>) -> Fallible<String> {
        let certificate = held(slf)?;
        run(slf.py(), || Ok(certificate.to_latex()))
    }

    /// Write the file that `upstar check` reads.
    fn save(slf: &Bound<Self>, path: PathBuf) -> Fallible<()> {
        let certificate = held(slf)?;
        run(slf.py(), || {
            let inputs: [&Path; 0] = [];
            files::check_is_no_input(&path, inputs).map_err(Failure::new)?;
            certificate.save(&path).map_err(Failure::new)
        })
    }

    fn __str__(slf: &Bound<Self>) -> Fallible<String> {
        Ok(held(slf)?.to_string())
    }

    /// This is short, since the results that hold a certificate show it among their fields.
    fn __repr__(slf: &Bound<Self>) -> String {
        slf.as_super().get().value().to_string()
    }
}
