//! The lines of text beneath a picture, which are broken to fit a page.

use crate::picture::{Label, MARGIN, Picture};

/// The width of the text in a usual article, in points.
pub(crate) const TEXT_WIDTH: f64 = 345.0;

/// The size of their letters, as a part of that of a label's.
const SCALE: f64 = 0.85;
/// They stand this much closer together than other captions do.
const CLOSER: f64 = 2.0;

/// The parts with a gap between each two. If any is mathematics, the others must be plain words.
pub(crate) fn joined(parts: &[Label], gap: &str, latex_gap: &str) -> Label {
    let texts: Vec<&str> = parts.iter().map(|part| part.text.as_str()).collect();
    if parts.iter().all(|part| part.latex.is_none()) {
        return texts.join(gap).into();
    }
    // Words that follow each other share a box.
    let mut formulas = Vec::new();
    for run in parts.chunk_by(|a, b| a.latex.is_none() && b.latex.is_none()) {
        formulas.push(match &run[0].latex {
            Some(latex) => latex.clone(),
            None => format!("\\mbox{{{}}}", joined(run, gap, latex_gap).text),
        });
    }
    Label::formula(texts.join(gap), formulas.join(latex_gap))
}

/// The words of a text, between which a line may be broken.
pub(crate) fn words(text: &str) -> Vec<Label> {
    text.split(' ').map(Label::from).collect()
}

impl Picture {
    /// How wide a line may be, before its letters are made smaller.
    fn room_for_a_line(&self) -> f64 {
        (self.size[0].max(TEXT_WIDTH) - 2.0 * MARGIN) / SCALE
    }

    fn with_line(mut self, line: Label) -> Picture {
        let last_role = self.marks.last().and_then(|mark| mark.role.as_deref());
        if last_role == Some("caption") {
            self.size[1] -= CLOSER;
        }
        self.captioned(line.scaled(SCALE))
    }

    /// The picture with the parts beneath it, in as few lines as fit its width or a page's.
    pub(crate) fn flowed(mut self, parts: Vec<Label>, gap: &str, latex_gap: &str) -> Picture {
        let room = self.room_for_a_line();
        let gap_width = Label::from(gap).width();
        let mut line: Vec<Label> = Vec::new();
        let mut width = 0.0;
        for part in parts {
            if !line.is_empty() && width + part.width() > room {
                self = self.with_line(joined(&line, gap, latex_gap));
                line.clear();
                width = 0.0;
            }
            width += part.width() + gap_width;
            line.push(part);
        }
        match line.is_empty() {
            true => self,
            false => self.with_line(joined(&line, gap, latex_gap)),
        }
    }

    /// The picture with a paragraph beneath it.
    pub(crate) fn with_paragraph(self, words: Vec<Label>) -> Picture {
        self.flowed(words, " ", "\\ ")
    }

    /// The picture with sentences beneath it, of which only those too long for a line are broken.
    pub(crate) fn with_sentences(self, sentences: Vec<Vec<Label>>) -> Picture {
        let mut parts = Vec::new();
        for words in sentences {
            let sentence = joined(&words, " ", "\\ ");
            if sentence.width() <= self.room_for_a_line() {
                parts.push(sentence);
            } else {
                parts.extend(words);
            }
        }
        self.with_paragraph(parts)
    }

    /// The picture with a sentence beneath it, which is in its key too.
    pub(crate) fn remarked(self, sentence: &str) -> Picture {
        self.with_paragraph(words(sentence)).explained(sentence)
    }

    /// The picture with each sentence in its key that comes with `true`.
    pub(crate) fn keyed<'a>(self, key: impl IntoIterator<Item = (bool, &'a str)>) -> Picture {
        let sentences = key.into_iter().filter(|&(applies, _)| applies);
        sentences.fold(self, |picture, (_, sentence)| picture.explained(sentence))
    }

    /// The picture with a notice beneath it of what was left out, which `cut` then gives.
    pub(crate) fn with_notice(mut self, notice: String) -> Picture {
        let sentences = notice.split_inclusive(". ").map(str::trim_end);
        self = self.with_sentences(sentences.map(words).collect());
        self.cut = Some(notice);
        self
    }
}

/// A count with its noun, such as `1 edit` or `2 vertices`.
pub(crate) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
