//! The named styles of a picture.

/// A name for some options.
struct Style {
    /// The name that was asked for.
    role: String,
    /// This is the role, with a number after it if an earlier style has the same role.
    name: String,
    options: Vec<String>,
}

/// The styles that have been used, in the order of their first use.
#[derive(Default)]
pub(super) struct Styles {
    styles: Vec<Style>,
    /// The definitions of those that take an argument.
    tools: Vec<&'static str>,
}

fn key(option: &str) -> &str {
    option.split_once('=').map_or(option, |(key, _)| key)
}

impl Style {
    /// Whether this is a kind of `base`, as a `cut vertex` is of a `vertex`, and sets all that it
    /// sets.
    fn refines(&self, base: &Style) -> bool {
        let is_set = |theirs: &String| self.options.iter().any(|ours| key(ours) == key(theirs));
        let is_kind = self.role.ends_with(&format!(" {}", base.name))
            || (self.role == base.name && self.name != base.name);
        is_kind && base.options.iter().all(is_set)
    }
}

impl Styles {
    /// The name of the style that has these `options` for this `role`.
    pub fn name(&mut self, role: &str, options: Vec<String>) -> String {
        let mut namesakes = 0;
        for style in self.styles.iter().filter(|style| style.role == role) {
            if style.options == options {
                return style.name.clone();
            }
            namesakes += 1;
        }
        let name = match namesakes {
            0 => role.to_owned(),
            _ => format!("{role} {}", namesakes + 1),
        };
        self.styles.push(Style {
            role: role.to_owned(),
            name: name.clone(),
            options,
        });
        name
    }

    /// Has `definition` written at the top, once.
    pub fn require(&mut self, definition: &'static str) {
        if !self.tools.contains(&definition) {
            self.tools.push(definition);
        }
    }

    /// A style that refines another is defined by it, so that a change to the other reaches both.
    pub fn definitions(&self) -> Vec<String> {
        let mut definitions = Vec::new();
        for style in &self.styles {
            let mut options = style.options.clone();
            let bases = self.styles.iter().filter(|base| style.refines(base));
            if let Some(base) = bases.max_by_key(|base| base.name.len()) {
                options.retain(|option| !base.options.contains(option));
                options.insert(0, base.name.clone());
            }
            definitions.push(format!("{}/.style={{{}}}", style.name, options.join(", ")));
        }
        definitions.extend(self.tools.iter().map(|&tool| tool.to_owned()));
        definitions
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn styles_are_defined_once_and_by_those_that_they_refine() {
        let mut styles = Styles::default();
        let mut name = |role, options: &str| {
            styles.name(role, options.split(", ").map(String::from).collect())
        };
        assert_eq!(name("cut box", "draw=a, fill=c, dashed"), "cut box");
        assert_eq!(name("box", "draw=b, fill=c"), "box");
        assert_eq!(name("box", "draw=b"), "box 2");
        assert_eq!(name("box", "draw=b, fill=c"), "box");
        let definitions = [
            "cut box/.style={box, draw=a, dashed}",
            "box/.style={draw=b, fill=c}",
            "box 2/.style={draw=b}",
        ];
        assert_eq!(styles.definitions(), definitions);
    }
}
