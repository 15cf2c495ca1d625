//! Parsing and running whole inputs. A spent budget is caught here, and becomes an error.

use std::sync::Arc;
use std::time::Duration;

use upstar_values::{budget, clip, limits};

use super::library::Library;
use super::world::{Settings, World};
use super::{Frame, Reading};
use crate::dialect::Dialect;
use crate::lock::lock;
use crate::syntax::error::{Error, Fault, too_long};
use crate::syntax::glyphs;
use crate::syntax::parser;
use crate::syntax::source::{Source, Span};
use crate::syntax::tree::{Expr, Program};
use crate::value::{Value, cell};

/// How long `could_be_game` lets an input run.
const TIME_TO_TELL: Duration = Duration::from_millis(50);

/// The owner of a world.
pub(crate) struct Runner {
    pub world: Arc<World>,
}

/// Classes refer to the world's variables, which may hold them, so that cycle is broken here.
impl Drop for Runner {
    fn drop(&mut self) {
        cell::outside_rules(|| self.world.clear());
    }
}

impl Runner {
    pub fn new(library: &'static Library, dialect: Dialect) -> Runner {
        let settings = Settings {
            dialect,
            ..Settings::default()
        };
        Runner {
            world: World::new(library, settings),
        }
    }

    /// A runner with the folders of `world`, and without its variables or its use of files.
    pub fn for_data(world: &World) -> Runner {
        let settings = Settings {
            may_use_files: false,
            ..lock(&world.settings).clone()
        };
        Runner {
            world: World::new(world.library, settings),
        }
    }

    /// Parses and runs `input`.
    pub fn evaluate(&self, input: &str) -> Result<Option<Value>, Error> {
        self.run(&self.parse(input)?, Reading::Simplified)
    }

    pub fn parse(&self, input: &str) -> Result<Arc<Program>, Error> {
        if input.len() > limits::INPUT_BYTES {
            return Err(too_long().at(&Source::typed(&clip(input)), Span::default()));
        }
        self.parse_source(Source::typed(&glyphs::without_typed_boxes(input)))
    }

    pub fn parse_source(&self, source: Arc<Source>) -> Result<Arc<Program>, Error> {
        let dialect = self.world.dialect();
        match budget::current().run(|| parser::parse(source.clone(), dialect)) {
            Ok(parsed) => Ok(Arc::new(parsed?)),
            Err(halt) => Err(Fault::from(halt).at(&source, Span::whole(&source))),
        }
    }

    /// The value of the last statement, unless that is hidden by a `;` or is a definition.
    pub fn run(&self, program: &Arc<Program>, reading: Reading) -> Result<Option<Value>, Error> {
        let mut frame = Frame::new(&self.world, program);
        let last = match budget::current().run(|| frame.run(reading)) {
            Ok(result) => result?,
            Err(halt) => return Err(Fault::from(halt).at(&program.source, frame.working_on)),
        };
        if program.hidden || ends_in_definition(program) {
            Ok(None)
        } else {
            Ok(Some(last))
        }
    }

    /// Whether `text` gives a game in a new world, or takes too long to tell.
    pub fn could_be_game(library: &'static Library, text: &str) -> bool {
        // A word such as `chi` is likelier to be the heading of a column than a game in it.
        if library.paper.game(text.trim()).is_some() {
            return false;
        }
        let runner = Runner::new(library, Dialect::Standard);
        lock(&runner.world.settings).printer = Some(Arc::new(|_| Ok(())));
        let budget = budget::current().at_most(TIME_TO_TELL);
        match budget.run(|| runner.evaluate(text)) {
            Ok(Ok(value)) => value.is_some_and(|value| value.check_game().is_ok()),
            Ok(Err(error)) => error.halt().is_some(),
            Err(_) => true,
        }
    }
}

fn ends_in_definition(program: &Program) -> bool {
    let Some(&last) = program.statements.last() else {
        return false;
    };
    match &program.node(last).expr {
        Expr::Define(definition) => definition.name.is_some(),
        Expr::Class(_) => true,
        _ => false,
    }
}

/// Runs `work` under the current budget, and gives a halt as a fault.
pub(crate) fn within_budget<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    budget::current().run(work)?
}
