//! Running one input after another with shared variables.

use std::path::Path;
use std::sync::Arc;

use upstar_distance::Subject;
use upstar_study::Explanation;
use upstar_values::{Game, Loopy, budget, limits};

use crate::error::{Error, Fault, Source, Span, clip};
use crate::eval::Frame;
use crate::lock;
use crate::parser::{self, Dialect};
use crate::symbol::Symbol;
use crate::syntax::{Expr, Program};
use crate::value::Value;
use crate::world::{self, World};

/// A calculator that remembers its variables, functions and classes.
///
/// Evaluation obeys the [`Budget`](upstar_values::Budget) that it is run under, and returns a spent
/// budget or a passed limit as an [`Error`].
#[derive(Default)]
pub struct Session {
    world: Arc<World>,
}

impl Clone for Session {
    fn clone(&self) -> Session {
        Session {
            world: Arc::new(self.world.copy()),
        }
    }
}

/// Classes refer to the session's variables, which may hold them.
impl Drop for Session {
    fn drop(&mut self) {
        self.world.clear();
    }
}

impl Session {
    /// A session without variables that reads `dialect`.
    pub fn new(dialect: Dialect) -> Session {
        let session = Session::default();
        lock(&session.world.settings).dialect = dialect;
        session
    }

    /// A session with the folders of `world`, and without its variables or its use of files.
    pub(crate) fn for_data(world: &World) -> Session {
        let session = Session::default();
        *lock(&session.world.settings) = world::Settings {
            may_use_files: false,
            ..lock(&world.settings).clone()
        };
        session
    }

    /// Gives the variable `name` a value.
    pub fn assign(&mut self, name: &str, value: impl Into<Value>) {
        self.world.assign(Symbol::of(name), value.into());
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
                lock(&self.world.settings)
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
        lock(&self.world.settings).may_use_files = true;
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
        lock(&self.world.settings).printer = Some(Arc::new(printer));
    }

    /// Every name that has a meaning here, in order.
    pub fn names(&self) -> Vec<&'static str> {
        crate::names::all(&self.world)
    }

    /// Runs statements separated by `;` and gives the last one's value.
    /// There is none if the input is blank, ends in `;`, or ends in a definition.
    pub fn evaluate(&mut self, input: &str) -> Result<Option<Value>, Error> {
        self.run(&self.parse(input)?, false)
    }

    /// Runs a script, as [`Session::evaluate`] does. Its errors name the file.
    pub fn run_file(&mut self, path: &Path) -> Result<Option<Value>, Error> {
        let read = budget::current().run(|| world::read_source(path));
        let source = read
            .unwrap_or_else(|halt| Err(halt.into()))
            .map_err(|fault| fault.at(&Source::typed(&path.to_string_lossy()), Span::default()))?;
        self.run(&self.parse_source(source)?, false)
    }

    /// Calls the built-in, ruleset or function `name`. `Nothing` stands for an optional argument that is left out.
    pub fn call(&self, name: &str, arguments: Vec<Value>) -> Result<Value, Error> {
        let symbol = Symbol::of(name);
        let callee = self
            .world
            .global(symbol)
            .filter(Value::is_callable)
            .or_else(|| crate::names::constant(symbol));
        let callee = callee.ok_or_else(|| crate::names::unknown("function", name, &[]));
        let called = budget::current()
            .run(|| crate::eval::call(&self.world, &callee?, arguments.into_iter().collect()));
        called
            .unwrap_or_else(|halt| Err(halt.into()))
            .map_err(|fault| fault.about(name))
    }

    /// Whether `input` stops where more lines could complete it. Nothing is run.
    pub fn is_unfinished(&self, input: &str) -> bool {
        self.parse(input).is_err_and(|error| error.is_unfinished())
    }

    fn parse(&self, input: &str) -> Result<Arc<Program>, Error> {
        if input.len() > limits::INPUT_BYTES {
            return Err(too_long().at(&Source::typed(&clip(input)), Span::default()));
        }
        self.parse_source(Source::typed(input))
    }

    fn parse_source(&self, source: Arc<Source>) -> Result<Arc<Program>, Error> {
        let dialect = lock(&self.world.settings).dialect;
        let parsed = budget::current().run(|| parser::parse(source.clone(), dialect));
        parsed
            .map_err(|halt| Fault::from(halt).at(&source, whole(&source)))?
            .map(Arc::new)
    }

    fn run(&self, program: &Arc<Program>, is_literal: bool) -> Result<Option<Value>, Error> {
        let mut frame = Frame::new(&self.world, program);
        let last = budget::current().run(|| frame.run(is_literal));
        let last =
            last.map_err(|halt| Fault::from(halt).at(&program.source, frame.working_on))??;
        let defines = program
            .statements
            .last()
            .is_some_and(|&id| match &program.node(id).expr {
                Expr::Define(definition) => definition.name.is_some(),
                other => matches!(other, Expr::Class(_)),
            });
        Ok(Some(last).filter(|_| !program.hidden && !defines))
    }

    /// Evaluates `input`, which must give a short game.
    pub fn game(&mut self, input: &str) -> Result<Game, Error> {
        self.converted(input, false, Value::game)
    }

    /// Evaluates `input`, which must give a game, short or loopy.
    pub fn loopy(&mut self, input: &str) -> Result<Loopy, Error> {
        self.converted(input, false, Value::loopy)
    }

    /// Evaluates `input`, which must give a game, and leaves a short one without a graph.
    #[doc(hidden)]
    pub fn any_game(&mut self, input: &str) -> Result<Value, Error> {
        self.converted(input, false, Value::any_game)
    }

    /// Evaluates `input`, which must give a game, so that it can be measured.
    pub fn subject(&mut self, input: &str) -> Result<Subject, Error> {
        self.converted(input, false, Value::subject)
    }

    /// How the game that `input` gives simplifies, with its braces and sums taken as they are typed.
    pub fn explain(&mut self, input: &str) -> Result<Explanation, Error> {
        self.converted(input, true, upstar_study::explain)
    }

    fn converted<T>(
        &mut self,
        input: &str,
        is_literal: bool,
        convert: fn(&Value) -> Result<T, Fault>,
    ) -> Result<T, Error> {
        let program = self.parse(input)?;
        let value = self
            .run(&program, is_literal)?
            .ok_or_else(|| Fault::new("expected a game, found no value"));
        let converted = budget::current()
            .run(|| convert(&value?))
            .unwrap_or_else(|halt| Err(halt.into()));
        converted.map_err(|fault| fault.at(&program.source, whole(input)))
    }
}

/// Whether `text` gives a game, or takes too long to tell.
pub fn could_be_game(text: &str) -> bool {
    let mut session = Session::default();
    session.on_print(|_| {});
    let budget = budget::current().at_most(std::time::Duration::from_millis(50));
    match budget.run(|| session.evaluate(text)) {
        Ok(Ok(value)) => value.is_some_and(|value| value.check_game().is_ok()),
        Ok(Err(error)) => error.halt().is_some(),
        Err(_) => true,
    }
}

pub(crate) fn too_long() -> Fault {
    Fault::new(format!(
        "the input passes the limit of {} MiB",
        limits::INPUT_BYTES >> 20
    ))
}

pub(crate) fn whole(input: &str) -> Span {
    Span {
        start: 0,
        end: input.len() as u32,
    }
}
