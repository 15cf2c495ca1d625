//! A built-in ruleset with its parameters chosen.

use std::fmt;
use std::sync::{Arc, Mutex};

use super::argument::between_commas;
use super::{Argument, Definition, Family};
use crate::heap::HeapGame;
use crate::layout::Pieces;
use crate::lock::lock;
use crate::misread::Misread;

/// Rulesets are kept, so that what one position taught helps with the next.
static BUILT: Mutex<Vec<Rules>> = Mutex::new(Vec::new());
/// The oldest is dropped past this many, as when a script tries thousands of octal codes.
const MOST_KEPT: usize = 64;

/// A built-in ruleset. Its clones share the values that have been found.
///
/// ```
/// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
/// use upstar::rulesets::{Argument, Family, Rules};
///
/// let code = Argument::Text("0.07".into());
/// let rules: Rules = Family::named("TakeAndBreak").unwrap().with(vec![code]).unwrap();
/// assert_eq!(rules.to_string(), r#"TakeAndBreak("0.07")"#);
/// assert!(rules.is_impartial());
/// ```
#[derive(Clone)]
pub struct Rules(Arc<Shared>);

struct Shared {
    family: &'static Family,
    arguments: Vec<Argument>,
    definition: Box<dyn Definition>,
}

impl Family {
    /// The ruleset with these parameters. Each must be given, even if it has a default.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::rulesets::{Argument, Family};
    ///
    /// let family = Family::named("Subtraction").unwrap();
    /// let amounts = Argument::List(vec![Argument::Integer(1), Argument::Integer(4)]);
    /// assert!(family.with(vec![amounts, Argument::Boolean(false)]).is_ok());
    /// assert!(family.with(vec![]).is_err());
    /// ```
    pub fn with(&'static self, arguments: Vec<Argument>) -> Result<Rules, Misread> {
        let count = self.parameters.len();
        if arguments.len() != count {
            return Err(Misread::new(format!(
                "{} has {count} parameter(s)",
                self.name()
            )));
        }
        let is_wanted = |rules: &&Rules| rules.key() == (self.path, &arguments);
        if let Some(rules) = lock(&BUILT).iter().find(is_wanted) {
            return Ok(rules.clone());
        }
        let definition = (self.build)(&arguments)?;
        let rules = Rules(Arc::new(Shared {
            family: self,
            arguments,
            definition,
        }));
        let mut built = lock(&BUILT);
        built.truncate(MOST_KEPT);
        built.insert(0, rules.clone());
        Ok(rules)
    }
}

impl Rules {
    /// What tells it from others: its family's path and its parameters.
    pub fn key(&self) -> (&'static str, &[Argument]) {
        (self.0.family.path, &self.0.arguments)
    }

    pub(crate) fn definition(&self) -> &dyn Definition {
        &*self.0.definition
    }

    /// Its family.
    pub fn family(&self) -> &'static Family {
        self.0.family
    }

    /// What its positions are made of.
    pub fn pieces(&self) -> Pieces {
        self.definition().pieces()
    }

    /// Whether both players always have the same moves.
    pub fn is_impartial(&self) -> bool {
        self.definition().is_impartial()
    }

    /// The heap game that it is, if it is an impartial one.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::rulesets::Family;
    ///
    /// let kayles = Family::named("Kayles").unwrap().with(vec![]).unwrap();
    /// assert_eq!(kayles.as_heap_game().unwrap().nim_value(11), 6);
    /// ```
    pub fn as_heap_game(&self) -> Option<&HeapGame> {
        self.definition().as_heap_game()
    }

    /// Frees what all rulesets have found.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::rulesets::{Family, Rules};
    ///
    /// let kayles = Family::named("Kayles").unwrap().with(vec![]).unwrap();
    /// let value = kayles.as_heap_game().unwrap().nim_value(70);
    /// Rules::forget_all();
    /// assert_eq!(kayles.as_heap_game().unwrap().nim_value(70), value);
    /// ```
    pub fn forget_all() {
        let built = lock(&BUILT).clone();
        for rules in built {
            rules.definition().forget();
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.family().name())?;
        if !self.0.arguments.is_empty() {
            write!(f, "({})", between_commas(&self.0.arguments))?;
        }
        Ok(())
    }
}
