//! `help NAME`, and the reference page, both from the tables of built-ins and rulesets.

use std::fmt::Write;

use upstar_rules::{FAMILIES, Family};
use upstar_values::clip;

use crate::builtins::{LIBRARY, TOPICS};
use crate::value::builtin::Builtin;

fn heading(family: &Family) -> String {
    let parameter = |(name, default): &(&str, Option<_>)| {
        default
            .as_ref()
            .map_or(name.to_string(), |default| format!("{name} ? {default}"))
    };
    let parameters: Vec<String> = family.parameters.iter().map(parameter).collect();
    if parameters.is_empty() {
        family.name().into()
    } else {
        format!("{}({})", family.name(), parameters.join(", "))
    }
}

/// Lines of at most 100 characters, where the words allow.
fn wrapped(text: &str, indent: &str) -> String {
    let mut lines = Vec::<String>::new();
    for word in text.split(' ') {
        match lines
            .last_mut()
            .filter(|line| line.len() + word.len() < 100)
        {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n")
}

fn example([input, output]: [&str; 2]) -> String {
    format!("Example:\n  > {input}\n  {}", output.replace('\n', "\n  "))
}

/// What a built-in or a ruleset does, with an example. Without a name, all the names by topic.
pub fn help(name: &str) -> Result<String, String> {
    let plain = name
        .trim()
        .trim_end_matches("()")
        .trim_start_matches("System.");
    let is_family = |family: &&&Family| {
        plain
            .rsplit('.')
            .next()
            .is_some_and(|last| family.name().eq_ignore_ascii_case(last))
    };
    if plain.is_empty() {
        let topics = TOPICS.iter().map(|topic| {
            (
                topic.title,
                topic
                    .builtins
                    .iter()
                    .map(|builtin| builtin.name)
                    .collect::<Vec<_>>(),
            )
        });
        let topics = topics.chain([(
            "Rulesets",
            FAMILIES.iter().map(|family| family.name()).collect(),
        )]);
        Ok(topics
            .map(|(title, names)| format!("{title}\n{}", wrapped(&names.join(" "), "  ")))
            .collect::<Vec<_>>()
            .join("\n"))
    } else if let Some(builtin) = Builtin::all().find(|builtin| {
        builtin.name.eq_ignore_ascii_case(plain) && Family::named(builtin.name).is_none()
    }) {
        Ok(format!(
            "{}\n{}\n{}",
            builtin.signature(),
            wrapped(&format!("Gives {}.", builtin.about), "  "),
            example(builtin.example)
        ))
    } else if let Some(family) = FAMILIES.iter().find(is_family) {
        let [rules, syntax] = [family.rules, &format!("Positions: {}", family.syntax)]
            .map(|text| wrapped(text, "  "));
        Ok(format!(
            "{}, or game.{}\n{rules}\n{syntax}\n{}",
            heading(family),
            family.path,
            example(family.example)
        ))
    } else {
        let guess = LIBRARY
            .likeliest(plain, &[])
            .map(|known| format!("; did you mean `{known}`?"))
            .unwrap_or_default();
        Err(format!("there is no help for `{}`{guess}", clip(plain)))
    }
}

/// docs/reference/built-ins.md.
pub fn reference() -> String {
    let mut page = String::from(
        "# Reference\n\nThis page is the output of `upstar help --reference`. `upstar help NAME` gives one entry.\n\n\
        A built-in is both a function and a member of its first argument: `Birthday(G)` or `G.Birthday`. An argument marked `?` may\n\
        be left out, and any may be given by name, as in `Distance(g, h, metric => \"ed\")`.\n",
    );
    let row = |cells: &[&str]| {
        format!(
            "| {} |\n",
            cells
                .iter()
                .map(|cell| cell.replace('|', "\\|").replace('\n', "` / `"))
                .collect::<Vec<_>>()
                .join(" | ")
        )
    };
    let shown = |[input, output]: [&str; 2]| format!("`{input}` → `{output}`");
    for topic in TOPICS {
        _ = write!(
            page,
            "\n## {}\n\n| Call | Gives | Example |\n|---|---|---|\n",
            topic.title
        );
        page.extend(topic.builtins.iter().map(|builtin| {
            row(&[
                &format!("`{}`", builtin.signature()),
                builtin.about,
                &shown(builtin.example),
            ])
        }));
    }
    page += "\n## Rulesets\n\n| Ruleset | Package | Rules | Positions | Example and its value |\n|---|---|---|---|---|\n";
    for family in FAMILIES {
        let package = format!(
            "`game.{}`",
            family.path.split('.').next().unwrap_or_default()
        );
        page += &row(&[
            &format!("`{}`", heading(family)),
            &package,
            family.rules,
            family.syntax,
            &shown(family.example),
        ]);
    }
    page
}
