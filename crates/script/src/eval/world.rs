//! What the statements of a session share: its variables, its output, and the files that it may
//! use.

use std::any::Any;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, Weak};

use rustc_hash::FxHashMap;
use upstar_rules::{Parameter, Rules};
use upstar_study::tables::Table;
use upstar_values::Player;

use super::arguments::Arguments;
use super::families::Native;
use super::folders::Folders;
use super::library::Library;
use super::loading::Loader;
use super::seal::Seal;
use super::solving::Remembered;
use crate::dialect::Dialect;
use crate::lock::lock;
use crate::syntax::error::Fault;
use crate::syntax::symbol::{Symbol, symbol};
use crate::syntax::tree::Import;
use crate::value::cell::{self, Cell, Watcher};
use crate::value::object::{Interpreter, Method, Object};
use crate::value::parameters::Role;
use crate::value::{Computed, Value};

/// Where `Print` sends each line.
pub(crate) type Printer = Arc<dyn Fn(&str) -> io::Result<()> + Send + Sync>;

/// What `Print` makes of a table, in place of its plain text.
pub(crate) type TableWriter = Arc<dyn Fn(&Table) -> String + Send + Sync>;

/// How a session is set up.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub dialect: Dialect,
    /// Without a printer, lines go to standard output.
    pub printer: Option<Printer>,
    pub table_writer: Option<TableWriter>,
    pub may_use_files: bool,
    pub folders: Folders,
    /// What the inputs that come from no file have imported.
    pub imports: Vec<Import>,
    /// The packages whose `constants.cgs` cannot be read.
    pub broken_constants: Vec<Symbol>,
    pub seed: u64,
}

/// The state of one session.
pub(crate) struct World {
    pub library: &'static Library,
    pub settings: Mutex<Settings>,
    /// This is that of the settings, which never changes, and is read at every step.
    dialect: Dialect,
    /// Only a world in which a formula's fixed parts are evaluated has a seal.
    pub(super) seal: Option<Mutex<Seal>>,
    globals: Mutex<FxHashMap<Symbol, Arc<Cell<Value>>>>,
    pub(super) loader: Loader,
    pub(super) watcher: Arc<Watcher>,
    pub(super) solver: Mutex<Option<Remembered>>,
    /// The built-in rulesets that have lately played for objects.
    pub(super) natives: Mutex<Vec<Native>>,
    this: Weak<World>,
}

impl World {
    pub fn new(library: &'static Library, settings: Settings) -> Arc<World> {
        World::with_seal(library, settings, None)
    }

    pub(super) fn sealed(library: &'static Library, settings: Settings) -> Arc<World> {
        World::with_seal(library, settings, Some(Seal::default()))
    }

    fn with_seal(library: &'static Library, settings: Settings, seal: Option<Seal>) -> Arc<World> {
        Arc::new_cyclic(|this| World {
            seal: seal.map(Mutex::new),
            library,
            dialect: settings.dialect,
            settings: Mutex::new(settings),
            globals: Mutex::default(),
            loader: Loader::default(),
            watcher: Arc::default(),
            solver: Mutex::default(),
            natives: Mutex::default(),
            this: this.clone(),
        })
    }

    /// The world that a class or a call holds as its `interpreter`.
    #[inline]
    pub fn behind(interpreter: &dyn Interpreter) -> &World {
        let any: &dyn Any = interpreter;
        any.downcast_ref().expect("every interpreter is a world")
    }

    /// A handle that keeps this world alive, for a class to hold.
    pub fn shared(&self) -> Arc<World> {
        self.this.upgrade().expect("a world in use has an owner")
    }

    #[inline]
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// A world with the same settings and variables, and nothing loaded or solved.
    pub fn copy(&self) -> Arc<World> {
        let copy = World::new(self.library, lock(&self.settings).clone());
        for (name, value) in self.variables() {
            copy.assign(name, value);
        }
        copy
    }

    pub fn global(&self, name: Symbol) -> Option<Value> {
        lock(&self.globals).get(&name).map(|cell| cell.get())
    }

    pub fn assign(&self, name: Symbol, value: Value) {
        cell::before_effect();
        if let Some(seal) = &self.seal {
            lock(seal).note_assignment(name);
        }
        let mut globals = lock(&self.globals);
        if let Some(cell) = globals.get(&name) {
            // It is named so that it is dropped outside the lock.
            let _old = cell.replace(value);
            drop(globals);
            return;
        }
        let may_be_in_folders = name.may_be_bound();
        name.mark_bound();
        globals.insert(name, Arc::new(Cell::lasting(value)));
        drop(globals);
        // Rules may have used the built-in, the file or the constant that it now hides.
        if self.library.has(name) || may_be_in_folders && self.has_loaded_files() {
            self.watcher.outdate();
        }
    }

    /// The globals with their values, in no particular order.
    pub fn variables(&self) -> Vec<(Symbol, Value)> {
        let globals = lock(&self.globals);
        let entries = globals.iter().map(|(name, cell)| (*name, cell.get()));
        entries.collect()
    }

    /// The names of the variables, and of the files in the session's top folders.
    pub fn names(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = lock(&self.globals).keys().map(|name| name.text()).collect();
        let top = lock(&self.settings).folders.listing(symbol!(""));
        names.extend(top.files.keys().map(|name| name.text()));
        names
    }

    /// Forgets every variable, every loaded file and every solved position.
    pub fn clear(&self) {
        cell::before_effect();
        // The values are named so that they are dropped outside the locks.
        let _globals = std::mem::take(&mut *lock(&self.globals));
        let _loaded = std::mem::take(&mut *lock(&self.loader.loaded));
        let _solver = lock(&self.solver).take();
        let _natives = std::mem::take(&mut *lock(&self.natives));
        self.watcher.outdate();
    }

    /// What to print for `table`, if that is not its plain text.
    pub fn table_text(&self, table: &Table) -> Option<String> {
        cell::before_effect();
        let writer = lock(&self.settings).table_writer.clone();
        writer.map(|write| write(table))
    }

    pub fn print(&self, text: &str) -> Result<(), Fault> {
        cell::before_effect();
        let printer = lock(&self.settings).printer.clone();
        let printed = match printer {
            Some(print) => print(text),
            None => writeln!(io::stdout(), "{text}"),
        };
        printed.map_err(|cause| Fault::new(format!("the line could not be printed: {cause}")))
    }

    /// Refuses to go on unless scripts may use files.
    pub fn check_files(&self) -> Result<(), Fault> {
        cell::before_effect();
        if lock(&self.settings).may_use_files {
            Ok(())
        } else {
            Err(Fault::new("scripts have no files here"))
        }
    }
}

impl Interpreter for World {
    fn run_method(
        &self,
        object: &Arc<Object>,
        methods: &[Method],
        argument: Option<Value>,
    ) -> Computed {
        let takes_none = |method: &&Method| method.definition().parameters().is_empty();
        let plain = methods.iter().find(takes_none);
        match (plain, argument) {
            (Some(plain), None) => object.invoke(plain, Arguments::default()),
            (Some(plain), _) if methods.len() == 1 => object.invoke(plain, Arguments::default()),
            (_, argument) => {
                let name = methods[0].definition().name.expect("a method has a name");
                let arguments = Arguments::from_iter(argument);
                object.call_methods(name.symbol, methods, arguments)
            }
        }
    }

    fn initialize(&self, object: &Arc<Object>) -> Result<(), Fault> {
        object.initialize()
    }

    fn version(&self) -> u64 {
        self.watcher.version()
    }

    fn answer(&self, callee: &Value, role: Role, given: Vec<Value>) -> Result<Parameter, Fault> {
        self.answer_rules(callee, role, given)
    }

    fn native_rules(&self, object: &Arc<Object>) -> Result<Option<Rules>, Fault> {
        self.rules_of(object)
    }

    fn family_options(&self, object: &Object, player: Player) -> Result<Option<Vec<Value>>, Fault> {
        object.family_options(player)
    }

    fn solve(&self, position: &Value) -> Computed {
        self.solve_position(position)
    }

    fn apply(&self, function: &Value, argument: Value) -> Computed {
        super::calls::call(self, function, Arguments::from_iter([argument]))
    }

    fn dialect(&self) -> Dialect {
        self.dialect
    }
}
