//! Pictures for the page, and their files.

use serde::Serialize;
use upstar_draw::Packed;

use super::{Question, Refusal};
use crate::{Format, Picture};

/// A picture for the page.
#[derive(Serialize)]
pub struct Figure {
    /// What kind of picture it is. No two of one answer have the same.
    key: String,
    title: String,
    /// What stands above it, which may say more than its title does.
    heading: String,
    /// What was left out so that it can be read.
    cut: Option<String>,
    /// What its marks mean.
    legend: Vec<String>,
    svg: String,
    /// The extensions of the formats that it can be saved in.
    formats: Vec<&'static str>,
    /// The page sends this back to save just what it shows, with nothing computed again.
    packed: Packed,
    /// The bytes of its file, if the question asks for them.
    file: Option<Vec<u8>>,
}

/// The file of a picture that the page has sent back.
#[derive(Serialize)]
pub struct File {
    file: Vec<u8>,
    warning: Option<String>,
}

pub(super) fn file(question: &Question) -> Result<File, Refusal> {
    let packed = question.picture.clone();
    let packed = packed.ok_or_else(|| Refusal::new("there is no picture to save"))?;
    let picture = packed.picture().map_err(Refusal::new)?;
    let name = question.format.as_deref().unwrap_or_default();
    let format = Format::named(name).map_err(Refusal::new)?;
    Ok(File {
        file: picture.render(format).map_err(Refusal::new)?,
        warning: picture.warning(format).map(Into::into),
    })
}

impl Question {
    pub(super) fn figure(&self, key: &str, picture: &Picture) -> Result<Figure, Refusal> {
        let mut file = None;
        if let Some(name) = &self.format
            && self.save.as_deref() == Some(key)
        {
            let format = Format::named(name).map_err(Refusal::new)?;
            file = Some(picture.render(format).map_err(Refusal::new)?);
        }
        let formats = picture.formats().into_iter();
        Ok(Figure {
            key: key.into(),
            title: picture.title().into(),
            heading: picture.heading().into(),
            cut: picture.cut().map(Into::into),
            legend: picture.key().to_vec(),
            svg: picture.to_svg(),
            formats: formats.map(Format::extension).collect(),
            packed: picture.into(),
            file,
        })
    }
}
