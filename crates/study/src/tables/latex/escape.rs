//! Text that stays text in LaTeX, with no package and in any of the usual font encodings.

/// LaTeX sets these letters only in the encoding T1, which needs no package either.
const ONLY_IN_T1: &str = "ÐðÞþĄąĐđĘęĮįŊŋŲų«»„‚";
/// LaTeX has no way to set these Latin letters.
const MISSING_LETTERS: &str = "ĦħĸĿŀŉŦŧſ";
/// LaTeX reads these as they are, as it does the other Latin letters.
const PLAIN: &str = "ȘșȚț¡¿–—‘’“”";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉";
/// These capitals of Greek look like Latin ones.
const LIKE_LATIN: &str = "ΑΒΕΖΗΙΚΜΝΟΡΤΧ";

/// The symbols that are set as mathematics.
#[rustfmt::skip]
const SYMBOLS: &[(char, &str)] = &[
    ('α', r"\alpha"), ('β', r"\beta"), ('γ', r"\gamma"), ('δ', r"\delta"),
    ('ε', r"\varepsilon"), ('ζ', r"\zeta"), ('η', r"\eta"), ('θ', r"\theta"), ('ι', r"\iota"),
    ('κ', r"\kappa"), ('λ', r"\lambda"), ('μ', r"\mu"), ('ν', r"\nu"), ('ξ', r"\xi"), ('ο', "o"),
    ('π', r"\pi"), ('ρ', r"\rho"), ('ς', r"\varsigma"), ('σ', r"\sigma"), ('τ', r"\tau"),
    ('υ', r"\upsilon"), ('φ', r"\varphi"), ('χ', r"\chi"), ('ψ', r"\psi"), ('ω', r"\omega"),
    ('Γ', r"\Gamma"), ('Δ', r"\Delta"), ('Θ', r"\Theta"), ('Λ', r"\Lambda"), ('Ξ', r"\Xi"),
    ('Π', r"\Pi"), ('Σ', r"\Sigma"), ('Υ', r"\Upsilon"), ('Φ', r"\Phi"), ('Ψ', r"\Psi"),
    ('Ω', r"\Omega"),
    ('↑', r"\uparrow"), ('↓', r"\downarrow"), ('⇑', r"\Uparrow"), ('⇓', r"\Downarrow"),
    ('→', r"\rightarrow"), ('←', r"\leftarrow"), ('∗', r"\ast"), ('‖', r"\|"), ('±', r"\pm"),
    ('−', "-"), ('×', r"\times"), ('÷', r"\div"), ('·', r"\cdot"), ('≈', r"\approx"),
    ('≤', r"\le"), ('≥', r"\ge"), ('≠', r"\ne"), ('∞', r"\infty"), ('′', "'"),
    ('°', r"^\circ"), ('⧾', "+"), ('⧿', "-"), ('…', r"\ldots"), ('µ', r"\mu"), ('•', r"\bullet"),
    ('½', r"\frac{1}{2}"), ('¼', r"\frac{1}{4}"), ('¾', r"\frac{3}{4}"), ('⅛', r"\frac{1}{8}"),
    ('§', r"\mathsection"), ('†', r"\dagger"), ('£', r"\mathsterling"), ('∈', r"\in"),
    ('⟨', r"\langle"), ('⟩', r"\rangle"),
];

/// `text` for LaTeX's text mode, in any font.
///
/// No character of it acts as a command, ends a line or joins its neighbour in a dash. One that
/// pdfLaTeX cannot set is written by its code, as in `[U+68CB]`, so different names stay different.
pub fn latex_text(text: &str) -> String {
    escaped(text, false)
}

/// As [`latex_text`], in the typewriter font.
pub fn latex_typed(text: &str) -> String {
    format!(r"\texttt{{{}}}", escaped(text, true))
}

/// The LaTeX of a value with its ampersand as a relation, so that a sign after that is not spaced
/// as a difference is.
pub fn latex_spaced(value: &str) -> String {
    value.replace(r"\;\&\;", r"\mathrel{\&}")
}

/// The text that [`latex_typed`] wrote at the start of `latex`, and what follows that.
#[doc(hidden)]
pub fn read_latex_typed(latex: &str) -> Option<(String, &str)> {
    let mut rest = latex.strip_prefix(r"\texttt{")?;
    let ascii = (b' '..=b'~').map(char::from);
    let others = SYMBOLS
        .iter()
        .map(|&(symbol, _)| symbol)
        .chain(ONLY_IN_T1.chars());
    let raised = RAISED
        .chars()
        .chain(LOWERED.chars())
        .chain(LIKE_LATIN.chars());
    let spelling = |symbol: char| (escaped(&symbol.to_string(), true), symbol);
    let spellings: Vec<(String, char)> = ascii.chain(others).chain(raised).map(spelling).collect();

    let mut text = String::new();
    loop {
        rest = rest.trim_start_matches("{}");
        if let Some(after) = rest.strip_prefix('}') {
            return Some((text, after));
        }
        let spelt = |(latex, symbol): &(String, char)| Some((*symbol, rest.strip_prefix(latex)?));
        let (symbol, after) = (spellings.iter().find_map(spelt)).or_else(|| read_letter(rest))?;
        text.push(symbol);
        rest = after;
    }
}

/// The character that is written by its code or as itself at the start of `latex`, and the rest.
fn read_letter(latex: &str) -> Option<(char, &str)> {
    if let Some(coded) = latex.strip_prefix("{[}U+") {
        let (code, rest) = coded.split_once(']')?;
        return Some((char::from_u32(u32::from_str_radix(code, 16).ok()?)?, rest));
    }
    let letter = latex.chars().next().filter(|letter| !letter.is_ascii())?;
    Some((letter, &latex[letter.len_utf8()..]))
}

/// As [`latex_text`]. If the text `is_typed`, the typewriter font is in force.
pub(super) fn escaped(text: &str, is_typed: bool) -> String {
    let mut latex = String::new();
    let mut before = None;
    for symbol in text.chars() {
        if before.is_some_and(|before| is_ligature(before, symbol)) {
            latex += "{}";
        }
        let code = u32::from(symbol);
        latex += &match symbol {
            // That font has these itself, and their usual commands would borrow from another.
            '<' | '>' | '|' if is_typed => format!("{{{symbol}}}"),
            '\\' | '{' | '}' | '"' | '$' if is_typed => format!(r"\symbol{{{code}}}"),
            _ => written(symbol).unwrap_or_else(|| format!("{{[}}U+{code:04X}]")),
        };
        before = Some(symbol);
    }
    latex
}

/// Whether `symbol` is set as itself, and not by its code.
#[doc(hidden)]
pub fn can_be_set(symbol: char) -> bool {
    written(symbol).is_some()
}

/// Whether a font may set the two as one sign.
fn is_ligature(first: char, second: char) -> bool {
    matches!(
        (first, second),
        ('-' | '–', '-')
            | ('\'' | '’', '\'' | '’')
            | ('!' | '?' | '`' | '‘', '`' | '‘')
            | (',', ',')
    )
}

fn written(symbol: char) -> Option<String> {
    Some(match symbol {
        '%' | '_' | '#' | '$' | '&' | '{' | '}' => format!("\\{symbol}"),
        '\\' => r"\textbackslash{}".into(),
        '~' => r"\textasciitilde{}".into(),
        '^' => r"\textasciicircum{}".into(),
        '<' => r"\textless{}".into(),
        '>' => r"\textgreater{}".into(),
        '|' => r"\textbar{}".into(),
        // Only the typewriter font has a straight quote, and babel may act on a bare one.
        '"' => r"\texttt{\char34}".into(),
        _ if symbol.is_whitespace() || symbol.is_control() => " ".into(),
        _ if symbol.is_ascii() || PLAIN.contains(symbol) => symbol.into(),
        _ if ONLY_IN_T1.contains(symbol) => format!(r"{{\fontencoding{{T1}}\selectfont {symbol}}}"),
        _ if MISSING_LETTERS.contains(symbol) => return None,
        'À'..='ž' if symbol.is_alphabetic() => symbol.into(),
        _ => format!(r"\ensuremath{{{}}}", as_mathematics(symbol)?),
    })
}

fn as_mathematics(symbol: char) -> Option<String> {
    let place_in = |symbols: &str| symbols.chars().position(|other| other == symbol);
    if let Some(digit) = place_in(RAISED) {
        return Some(format!("{{}}^{digit}"));
    }
    if let Some(digit) = place_in(LOWERED) {
        return Some(format!("{{}}_{digit}"));
    }
    if let Some(place) = place_in(LIKE_LATIN) {
        return Some(format!(r"\mathrm{{{}}}", &"ABEZHIKMNOPTX"[place..=place]));
    }
    let (_, latex) = SYMBOLS.iter().find(|(other, _)| *other == symbol)?;
    Some(format!("{{{latex}}}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_character_is_left_to_act_as_a_command() {
        assert_eq!(latex_text("5% a_b #1 $2 & {}"), r"5\% a\_b \#1 \$2 \& \{\}");
        assert_eq!(latex_text("\\x^"), r"\textbackslash{}x\textasciicircum{}");
        assert_eq!(latex_text("a--b\n\nc"), "a-{}-b  c");
    }

    #[test]
    fn typed_text_reads_back() {
        let ascii: String = (b' '..=b'~').map(char::from).collect();
        for text in [&ascii, "", "a--b {} ''", "Erdős Þ δ₂ Α 棋 ↑"] {
            let latex = latex_typed(text) + "}, 1";
            assert_eq!(read_latex_typed(&latex), Some((text.to_owned(), "}, 1")));
        }
        assert_eq!(read_latex_typed(r"\texttt{a\relax}"), None);
    }

    #[test]
    fn a_letter_is_set_if_it_can_be_and_otherwise_goes_by_its_code() {
        assert_eq!(latex_text("Erdős"), "Erdős");
        assert_eq!(latex_text("δ₂"), r"\ensuremath{{\delta}}\ensuremath{{}_2}");
        assert_eq!(latex_text("棋"), "{[}U+68CB]");
    }
}
