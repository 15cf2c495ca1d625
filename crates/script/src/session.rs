//! Running one input after another with shared variables.

use std::path::Path;
use std::sync::Arc;

use upstar_distance::Subject;
use upstar_study::tables::Table;
use upstar_study::{Explanation, Formula};
use upstar_values::{Game, Halt, Loopy};

use crate::builtins::LIBRARY;
use crate::dialect::Dialect;
use crate::eval::Reading;
use crate::eval::arguments::Arguments;
use crate::eval::calls::call;
use crate::eval::folders::read_source;
use crate::eval::runner::{Runner, within_budget};
use crate::eval::world::World;
use crate::formula::{self, NoFormula};
use crate::lock::lock;
use crate::syntax::error::{Error, Fault};
use crate::syntax::source::{Source, Span};
use crate::syntax::symbol::Symbol;
use crate::syntax::tree::{Expr, Node};
use crate::value::Value;
use crate::value::builtin::Builtin;
use crate::value::positions::Terms;

/// A longer sum, such as `1000 * ^`, is played on its value.
const MOST_TERMS_PLAYED: usize = 32;

/// A calculator that remembers its variables, functions and classes.
///
/// Evaluation obeys the [`Budget`](upstar_values::Budget) that it is run under, and returns a spent
/// budget or a passed limit as an [`Error`].
///
/// ```
/// use upstar_script::Session;
/// let mut session = Session::default();
/// session.evaluate("def Switch(n) := {n|-n}; g := Switch(2);")?;
/// assert_eq!(session.game("g + 1")?.to_string(), "{3|-1}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Session {
    runner: Runner,
}

impl Default for Session {
    fn default() -> Session {
        Session::new(Dialect::default())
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
    ///
    /// ```
    /// use upstar_script::{Dialect, Session};
    /// let mut session = Session::new(Dialect::CgsuiteOutput);
    /// assert_eq!(session.game("1^3")?, session.game("1 + ^ + ^ + ^")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(dialect: Dialect) -> Session {
        Session {
            runner: Runner::new(&LIBRARY, dialect),
        }
    }

    pub(crate) fn world(&self) -> &World {
        &self.runner.world
    }

    /// Its dialect.
    pub fn dialect(&self) -> Dialect {
        self.runner.world.dialect()
    }

    /// Gives the variable `name` a value.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// session.assign("n", 3_i64);
    /// assert_eq!(session.game("*n")?.to_string(), "*3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn assign(&mut self, name: &str, value: impl Into<Value>) {
        self.runner.world.assign(Symbol::of(name), value.into());
    }

    /// Makes each `Name.cgs` in `folder` known as `Name`, unless an earlier folder has one. Each
    /// folder in it is a package.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let folder = std::env::temp_dir().join(format!("scripts-{}", std::process::id()));
    /// std::fs::create_dir(&folder)?;
    /// std::fs::write(folder.join("Half.cgs"), "{0|1}")?;
    /// session.add_folder(&folder)?;
    /// assert_eq!(session.game("Half()")?.to_string(), "1/2");
    /// # std::fs::remove_dir_all(folder)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_folder(&mut self, folder: &Path) -> std::io::Result<()> {
        lock(&self.runner.world.settings).folders.add(folder)
    }

    /// Gives the names of *Mind the Gap*, such as `Chi(n)` and `chi`, their meanings again. Every
    /// session knows them until a variable or a file hides them.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// session.evaluate("A := 5")?;
    /// session.add_paper_games();
    /// assert_eq!(session.game("A(3)")?.to_string(), "1/8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_paper_games(&mut self) {
        for name in LIBRARY.paper.names() {
            self.assign(name, Value::optional(LIBRARY.paper.value(name)));
        }
    }

    /// Lets `ReadGames`, `WriteGames` and `Save` use files, which a new session refuses.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let file = std::env::temp_dir().join(format!("games-{}.txt", std::process::id()));
    /// session.assign("file", file.to_str().unwrap());
    /// assert!(session.evaluate("WriteGames(file, [^, 1/2])").is_err());
    /// session.allow_files();
    /// session.evaluate("WriteGames(file, [^, 1/2])")?;
    /// assert_eq!(std::fs::read_to_string(&file)?, "^\n1/2\n");
    /// # std::fs::remove_file(file)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn allow_files(&mut self) {
        lock(&self.runner.world.settings).may_use_files = true;
    }

    /// Sends each line of `System.Print` to `printer`, and not to standard output.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let (sender, lines) = std::sync::mpsc::channel();
    /// session.on_print(move |line| sender.send(line.to_owned()).unwrap());
    /// session.evaluate("Print(* + *2)")?;
    /// assert_eq!(lines.try_recv()?, "*3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn on_print(&mut self, printer: impl Fn(&str) + Send + Sync + 'static) {
        self.try_on_print(move |line| {
            printer(line);
            Ok(())
        });
    }

    /// As [`Session::on_print`], for a printer that may fail. Its error ends the script.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// session.try_on_print(|_| Err(std::io::Error::other("no paper")));
    /// let error = session.evaluate("Print(1)").unwrap_err();
    /// assert_eq!(error.message(), "the line could not be printed: no paper");
    /// ```
    pub fn try_on_print(
        &mut self,
        printer: impl Fn(&str) -> std::io::Result<()> + Send + Sync + 'static,
    ) {
        lock(&self.runner.world.settings).printer = Some(Arc::new(printer));
    }

    /// Has `Print` print what `write` makes of a table, and not its plain text.
    #[doc(hidden)]
    pub fn on_table(&mut self, write: impl Fn(&Table) -> String + Send + Sync + 'static) {
        lock(&self.runner.world.settings).table_writer = Some(Arc::new(write));
    }

    /// Every name that has a meaning here, in order.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// session.assign("mine", true);
    /// assert!(session.names().contains(&"mine"));
    /// assert!(session.names().contains(&"Birthday"));
    /// ```
    pub fn names(&self) -> Vec<&'static str> {
        let mut names = self.runner.world.names();
        names.extend(LIBRARY.names());
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Runs statements separated by `;` and gives the last one's value.
    /// There is none if the input is blank, ends in `;`, or ends in a definition.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let value = session.evaluate("g := ^; g + g + *")?;
    /// assert_eq!(value.unwrap().to_string(), "^^*");
    /// assert_eq!(session.evaluate("g;")?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate(&mut self, input: &str) -> Result<Option<Value>, Error> {
        self.runner.evaluate(input)
    }

    /// As [`Session::evaluate`], but braces and sums keep the moves that they are typed with, so
    /// that Right can move in `{1|3}`.
    #[doc(hidden)]
    pub fn game_to_play(&mut self, input: &str) -> Result<Option<Value>, Error> {
        let program = self.runner.parse(input)?;
        // Braces with labels are read as one graph, which has its moves as they are typed.
        let is_label = |node: &Node| matches!(node.expr, Expr::Labelled(..));
        if !program.nodes.iter().any(is_label) {
            // A sum of misère games is a misère game, where a sum as it is typed is of normal play.
            let is_playable = |game: &Value| {
                let is_normal = |term: &Value| term.as_typed_misere().is_none();
                Terms::of(game).count() <= MOST_TERMS_PLAYED && Terms::of(game).all().all(is_normal)
            };
            match self.runner.run(&program, Reading::AsTyped) {
                Ok(None) => return Ok(None),
                Ok(Some(game)) if is_playable(&game) => {
                    let plain = within_budget(|| Ok(game.with_canonical_parts_as_values()));
                    let blame = |fault: Fault| fault.at(&program.source, Span::whole(input));
                    return plain.map(Some).map_err(blame);
                }
                Err(error) if error.halt() == Some(Halt::Time) => return Err(error),
                // Only short games can stand in braces as they are typed.
                _ => {}
            }
        }
        self.runner.run(&program, Reading::Simplified)
    }

    /// Runs a script, as [`Session::evaluate`] does. Its errors name the file.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let script = std::env::temp_dir().join(format!("mean-{}.cgs", std::process::id()));
    /// std::fs::write(&script, "g := {2|0};\ng.Mean")?;
    /// let value = session.run_file(&script)?;
    /// assert_eq!(value.unwrap().to_string(), "1");
    /// # std::fs::remove_file(script)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_file(&mut self, path: &Path) -> Result<Option<Value>, Error> {
        let source = within_budget(|| read_source(path))
            .map_err(|fault| fault.at(&Source::typed(&path.to_string_lossy()), Span::default()))?;
        let program = self.runner.parse_source(source)?;
        self.runner.run(&program, Reading::Simplified)
    }

    /// Calls the built-in, ruleset or function `name`. `Nothing` stands for an optional argument
    /// that is left out.
    ///
    /// ```
    /// use upstar_script::{Session, Value};
    /// let mut session = Session::default();
    /// let g = Value::from(session.game("{2|0}")?);
    /// assert_eq!(session.call("Temperature", vec![g])?.to_string(), "1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn call(&self, name: &str, arguments: Vec<Value>) -> Result<Value, Error> {
        let world = &self.runner.world;
        let symbol = Symbol::of(name);
        let callee = world
            .global(symbol)
            .filter(Value::is_callable)
            .or_else(|| LIBRARY.constant(symbol))
            .or_else(|| Builtin::all().find(|it| it.name == name).map(Value::from))
            .ok_or_else(|| LIBRARY.unknown("function", name, &[]));
        let result = within_budget(|| call(world, &callee?, Arguments::from_iter(arguments)));
        result.map_err(|fault| fault.about(name))
    }

    /// Whether `input` stops where more lines could complete it. Nothing is run.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let session = Session::default();
    /// assert!(session.is_unfinished("for k in 1..3 do"));
    /// assert!(!session.is_unfinished("for k in 1..3 do Print(k) end"));
    /// ```
    pub fn is_unfinished(&self, input: &str) -> bool {
        self.runner
            .parse(input)
            .is_err_and(|error| error.is_unfinished())
    }

    /// Evaluates `input`, which must give a short game.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// assert_eq!(session.game("Domineering(2,2)")?.to_string(), "+-1");
    /// assert!(session.game("on").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn game(&mut self, input: &str) -> Result<Game, Error> {
        self.converted(input, Reading::Simplified, Value::game)
    }

    /// Evaluates `input`, which must give a game, short or loopy.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// assert_eq!(session.loopy("{0|pass}")?, session.loopy("over")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn loopy(&mut self, input: &str) -> Result<Loopy, Error> {
        self.converted(input, Reading::Simplified, Value::loopy)
    }

    /// Evaluates `input`, which must give a game, and leaves a short one without a graph.
    #[doc(hidden)]
    pub fn any_game(&mut self, input: &str) -> Result<Value, Error> {
        self.converted(input, Reading::Simplified, Value::any_game)
    }

    /// As [`Session::any_game`], but a value with a surreal part is taken too.
    #[doc(hidden)]
    pub fn any_game_or_number(&mut self, input: &str) -> Result<Value, Error> {
        let convert = |value: &Value| match value.has_surreal_part() {
            true => Ok(value.clone()),
            false => value.any_game(),
        };
        self.converted(input, Reading::Simplified, convert)
    }

    /// Evaluates `input`, which must give a game, so that it can be measured.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// assert!(session.subject("over").is_ok());
    /// assert!(session.subject("1/3").is_err());
    /// ```
    pub fn subject(&mut self, input: &str) -> Result<Subject, Error> {
        self.converted(input, Reading::Simplified, Value::subject)
    }

    /// How the game that `input` gives simplifies, with its braces and sums taken as they are
    /// typed.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let explanation = session.explain("{0,1|}")?;
    /// let step = &explanation.forms[0].steps[0];
    /// assert_eq!(step.reason, "Left's 0 is dominated, since 1 >= 0. Remove it.");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&mut self, input: &str) -> Result<Explanation, Error> {
        self.converted(input, Reading::AsTyped, upstar_study::explain)
    }

    /// A formula for the sequence whose term n is the value of `term`, when the variable `n` is n.
    /// The session is not changed, and nothing is printed.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let formula = Session::default().formula("{n+1|n}")?;
    /// assert_eq!(formula.term(100).unwrap().to_string(), "{101|100}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn formula(&self, term: &str) -> Result<Formula, NoFormula> {
        formula::of_term(&self.runner.world, &self.runner.parse(term)?)
    }

    /// As [`Session::formula`], for the sequence whose term 1 is `first`. `next` gives term n + 1
    /// from the variables `n` and `g`, which is term n.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let formula = Session::default().recurrence_formula("1", "{0|g}")?;
    /// assert_eq!(formula.term(4).unwrap().to_string(), "1/8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn recurrence_formula(&self, first: &str, next: &str) -> Result<Formula, NoFormula> {
        let first = self.runner.parse(first)?;
        let next = self.runner.parse(next)?;
        formula::of_recurrence(&self.runner.world, &first, &next)
    }

    /// As [`Session::formula`], for the sequence whose term n is `function(n)`.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let function = session.evaluate("k -> 1/2^k")?.unwrap();
    /// let formula = session.function_formula(&function)?;
    /// assert_eq!(formula.term(3).unwrap().to_string(), "1/8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn function_formula(&self, function: &Value) -> Result<Formula, NoFormula> {
        formula::of_function(&self.runner.world, function)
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
