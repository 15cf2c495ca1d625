//! Writing the built-in rulesets and their positions.

use upstar_rules::{Layout, Pieces, Position, Rules};
use upstar_values::TooLong;

use super::Page;
use crate::dialect::Difference;
use crate::syntax::lexer;
use crate::value::Value;
use crate::value::graphs::Graph;
use crate::value::parameters::{own_board_text, owner};

impl Page {
    /// Writes a ruleset. CGSuite knows a named one only as a case of its general family.
    pub(super) fn rules(&mut self, rules: &Rules) -> Result<(), TooLong> {
        let general = rules.family().general();
        if general.parameters.is_empty() || !self.dialect.follows(Difference::PrintedRulesets) {
            return self.put(rules);
        }
        self.put(general.name())?;
        let parameters = rules.general_parameters().iter().enumerate();
        let arguments = parameters.map(|(place, parameter)| {
            let name = general
                .default_of(place)
                .map(|_| general.parameters[place].0);
            (name, Value::from_parameter(parameter))
        });
        self.each(["(", ", ", ")"], arguments, |page, (name, value)| {
            if let Some(name) = name {
                page.put(format_args!("{name} => "))?;
            }
            page.write(&value)
        })
    }

    pub(super) fn position(&mut self, position: &Position) -> Result<(), TooLong> {
        let rules = position.rules();
        let text = own_board_text(position).map(|text| lexer::quoted(&text));
        if !self.dialect.follows(Difference::PrintedRulesets) {
            let has_own_labels = owner(rules).is_some_and(|owner| owner.has_own_labels());
            // Then the usual text of a graph would not be read.
            if (has_own_labels || self.reader.takes_only_paths())
                && let Some(graph) = Graph::of_position(position)
            {
                self.put(format_args!("{rules}.Position("))?;
                self.graph(&graph)?;
                return self.put(")");
            }
            return match text {
                Some(text) => self.put(format_args!("{rules}.Position({text})")),
                None => self.put(position),
            };
        }
        let general = rules.family().general();
        let class = owner(rules).map_or(general.name(), |owner| owner.class.nested_name.text());
        let arguments = match (position.layout(), rules.pieces()) {
            (Layout::Numbers(numbers), Pieces::Numbers(group)) if !general.fields.is_empty() => {
                numbers.chunks(group).map(part_text).collect()
            }
            (Layout::Grid(_) | Layout::Network(_), _) => {
                vec![text.unwrap_or_else(|| lexer::quoted(&position.cgsuite_text()))]
            }
            _ => vec![position.arguments_text()],
        };
        if arguments.is_empty() {
            return self.put(0);
        }
        let terms = arguments.iter().map(|it| format!("{class}.Position({it})"));
        self.each(["", " + ", ""], terms, |page, term| page.put(term))
    }
}

/// One heap, or one pair of coordinates.
fn part_text(part: &[u64]) -> String {
    match part {
        [row, column] => format!("({row},{column})"),
        _ => part[0].to_string(),
    }
}
