//! Running one input after another with shared variables.

use std::path::Path;
use std::sync::Arc;

use upstar_distance::Subject;
use upstar_study::Explanation;
use upstar_values::{Game, Loopy};

use crate::builtins::LIBRARY;
use crate::eval::Reading;
use crate::eval::arguments::Arguments;
use crate::eval::calls::call;
use crate::eval::runner::{Runner, within_budget};
use crate::eval::world::read_source;
use crate::lock::lock;
use crate::syntax::error::{Error, Fault};
use crate::syntax::parser::Dialect;
use crate::syntax::source::{Source, Span};
use crate::syntax::symbol::Symbol;
use crate::value::Value;

/// A calculator that remembers its variables, functions and classes.
///
/// Evaluation obeys the [`Budget`](upstar_values::Budget) that it is run under, and returns a spent
/// budget or a passed limit as an [`Error`].
pub struct Session {
    runner: Runner,
}

impl Default for Session {
    fn default() -> Session {
        Session {
            runner: Runner::new(&LIBRARY),
        }
    }
}

impl Clone for Session {
    fn clone(&self) -> Session {
        let world = self.runner.world.copy();
        Session {
            runner: Runner { world },
        }
    }
}

impl Session {
    /// A session without variables that reads `dialect`.
    pub fn new(dialect: Dialect) -> Session {
        let session = Session::default();
        lock(&session.runner.world.settings).dialect = dialect;
        session
    }

    /// Gives the variable `name` a value.
    pub fn assign(&mut self, name: &str, value: impl Into<Value>) {
        self.runner.world.assign(Symbol::of(name), value.into());
    }

    /// Makes each `Name.cgs` in `folder` known as `Name`, unless an earlier folder has one.
    pub fn add_folder(&mut self, folder: &Path) -> std::io::Result<()> {
        for entry in std::fs::read_dir(folder)? {
            let path = entry?.path();
            if let Some(name) = path
                .file_name()
                .and_then(|name| name.to_str()?.strip_suffix(".cgs"))
            {
                let name = Symbol::of(name);
                lock(&self.runner.world.settings)
                    .files
                    .entry(name)
                    .or_insert_with(|| path.strip_prefix(".").unwrap_or(&path).into());
            }
        }
        Ok(())
    }

    /// Defines the games of *Mind the Gap*: the sequences `A(n)`, `B(n)`, `Sigma(n)`, `Zeta(n)`,
    /// `Chi(n)`, `Psi(n)`, `Delta(n)`, `H1(n)`, `H2(n)` and `S(n)`, and `semistar`, `chi` and `psi`.
    pub fn add_paper_games(&mut self) {
        for (name, value) in crate::builtins::paper::definitions() {
            self.assign(name, value);
        }
    }

    /// Lets `ReadGames`, `WriteGames` and `Save` use files, which a new session refuses.
    pub fn allow_files(&mut self) {
        lock(&self.runner.world.settings).may_use_files = true;
    }

    /// Sends each line of `System.Print` to `printer`, and not to standard output.
    pub fn on_print(&mut self, printer: impl Fn(&str) + Send + Sync + 'static) {
        self.try_on_print(move |line| {
            printer(line);
            Ok(())
        });
    }

    /// As [`Session::on_print`], for a printer that may fail. Its error ends the script.
    pub fn try_on_print(
        &mut self,
        printer: impl Fn(&str) -> std::io::Result<()> + Send + Sync + 'static,
    ) {
        lock(&self.runner.world.settings).printer = Some(Arc::new(printer));
    }

    /// Every name that has a meaning here, in order.
    pub fn names(&self) -> Vec<&'static str> {
        let mut names = self.runner.world.names();
        names.extend(LIBRARY.names());
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Runs statements separated by `;` and gives the last one's value.
    /// There is none if the input is blank, ends in `;`, or ends in a definition.
    pub fn evaluate(&mut self, input: &str) -> Result<Option<Value>, Error> {
        self.runner.evaluate(input)
    }

    /// Runs a script, as [`Session::evaluate`] does. Its errors name the file.
    pub fn run_file(&mut self, path: &Path) -> Result<Option<Value>, Error> {
        let source = within_budget(|| read_source(path))
            .map_err(|fault| fault.at(&Source::typed(&path.to_string_lossy()), Span::default()))?;
        let program = self.runner.parse_source(source)?;
        self.runner.run(&program, Reading::Simplified)
    }

    /// Calls the built-in, ruleset or function `name`. `Nothing` stands for an optional argument that is left out.
    pub fn call(&self, name: &str, arguments: Vec<Value>) -> Result<Value, Error> {
        let world = &self.runner.world;
        let symbol = Symbol::of(name);
        let callee = world
            .global(symbol)
            .filter(Value::is_callable)
            .or_else(|| LIBRARY.constant(symbol))
            .ok_or_else(|| LIBRARY.unknown("function", name, &[]));
        let result = within_budget(|| call(world, &callee?, Arguments::from_iter(arguments)));
        result.map_err(|fault| fault.about(name))
    }

    /// Whether `input` stops where more lines could complete it. Nothing is run.
    pub fn is_unfinished(&self, input: &str) -> bool {
        self.runner
            .parse(input)
            .is_err_and(|error| error.is_unfinished())
    }

    /// Evaluates `input`, which must give a short game.
    pub fn game(&mut self, input: &str) -> Result<Game, Error> {
        self.converted(input, Reading::Simplified, Value::game)
    }

    /// Evaluates `input`, which must give a game, short or loopy.
    pub fn loopy(&mut self, input: &str) -> Result<Loopy, Error> {
        self.converted(input, Reading::Simplified, Value::loopy)
    }

    /// Evaluates `input`, which must give a game, and leaves a short one without a graph.
    #[doc(hidden)]
    pub fn any_game(&mut self, input: &str) -> Result<Value, Error> {
        self.converted(input, Reading::Simplified, Value::any_game)
    }

    /// Evaluates `input`, which must give a game, so that it can be measured.
    pub fn subject(&mut self, input: &str) -> Result<Subject, Error> {
        self.converted(input, Reading::Simplified, Value::subject)
    }

    /// How the game that `input` gives simplifies, with its braces and sums taken as they are typed.
    pub fn explain(&mut self, input: &str) -> Result<Explanation, Error> {
        self.converted(input, Reading::AsTyped, upstar_study::explain)
    }

    /// What `convert` makes of the value of `input`. If it fails, the whole input is blamed.
    fn converted<T>(
        &mut self,
        input: &str,
        reading: Reading,
        convert: fn(&Value) -> Result<T, Fault>,
    ) -> Result<T, Error> {
        let program = self.runner.parse(input)?;
        let value = self.runner.run(&program, reading)?;
        let converted = within_budget(|| match value {
            Some(value) => convert(&value),
            None => Err(Fault::new("expected a game, found no value")),
        });
        converted.map_err(|fault| fault.at(&program.source, Span::whole(input)))
    }
}

/// Whether `text` gives a game, or takes too long to tell.
pub fn could_be_game(text: &str) -> bool {
    Runner::could_be_game(&LIBRARY, text)
}
