//! What the statements of a session share: its variables, its output, and the files that it may use.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;
use upstar_rules::Solver;

use crate::error::{Fault, Source};
use crate::operators::Computed;
use crate::parser::{self, Dialect};
use crate::scripted::Scripted;
use crate::symbol::Symbol;
use crate::syntax::Expr;
use crate::value::{Datum, Value};
use crate::{files, lock};

pub(crate) type Printer = Arc<dyn Fn(&str) -> io::Result<()> + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub dialect: Dialect,
    /// `None` is standard output.
    pub printer: Option<Printer>,
    pub may_use_files: bool,
    /// The scripts and classes in the session's folders.
    pub files: FxHashMap<Symbol, PathBuf>,
    pub seed: u64,
}

#[derive(Default)]
pub(crate) struct World {
    pub settings: Mutex<Settings>,
    /// Each value, and whether a position's value has been found with its help.
    globals: Mutex<FxHashMap<Symbol, (Value, bool)>>,
    /// `None` while a file is being loaded.
    loaded: Mutex<FxHashMap<Symbol, Option<Value>>>,
    solver: OnceLock<Solver<Scripted>>,
    solving: AtomicUsize,
}

impl World {
    pub fn copy(&self) -> World {
        World {
            settings: lock(&self.settings).clone().into(),
            globals: lock(&self.globals).clone().into(),
            ..World::default()
        }
    }

    pub fn global(&self, name: Symbol) -> Option<Value> {
        lock(&self.globals)
            .get_mut(&name)
            .map(|variable| self.read(variable))
    }

    pub fn read(&self, (value, is_watched): &mut (Value, bool)) -> Value {
        *is_watched |= self.solving.load(Ordering::Relaxed) > 0;
        value.clone()
    }

    /// Changing a variable that some rules have read forgets the values that they gave.
    pub fn outdate(&self, (_, is_watched): (Value, bool)) {
        if is_watched && self.solving.load(Ordering::Relaxed) == 0 {
            self.solver.get().into_iter().for_each(Solver::forget);
        }
    }

    pub fn assign(&self, name: Symbol, value: Value) {
        let old = lock(&self.globals).insert(name, (value, false));
        old.into_iter().for_each(|old| self.outdate(old));
    }

    pub fn names(&self) -> Vec<&'static str> {
        let globals: Vec<Symbol> = lock(&self.globals).keys().copied().collect();
        globals
            .iter()
            .chain(lock(&self.settings).files.keys())
            .map(|name| name.text())
            .collect()
    }

    pub fn clear(&self) {
        let _dropped_outside_the_locks = (
            std::mem::take(&mut *lock(&self.globals)),
            std::mem::take(&mut *lock(&self.loaded)),
        );
        self.solver.get().into_iter().for_each(Solver::forget);
    }

    pub fn solve<T>(&self, work: impl FnOnce(&Solver<Scripted>) -> T) -> T {
        self.solving.fetch_add(1, Ordering::Relaxed);
        let _ends = scopeguard::guard((), |()| _ = self.solving.fetch_sub(1, Ordering::Relaxed));
        work(self.solver.get_or_init(|| Solver::new(Scripted)))
    }

    pub fn print(&self, text: &str) -> Result<(), Fault> {
        let printer = lock(&self.settings).printer.clone();
        let printed = match printer {
            Some(print) => print(text),
            None => writeln!(io::stdout(), "{text}"),
        };
        printed.map_err(|cause| Fault::new(format!("the line could not be printed: {cause}")))
    }

    pub fn check_files(&self) -> Result<(), Fault> {
        if lock(&self.settings).may_use_files {
            Ok(())
        } else {
            Err(Fault::new("scripts have no files here"))
        }
    }

    /// The class or the script in the file of this name, if a folder has one.
    pub fn load(self: &Arc<World>, name: Symbol) -> Option<Computed> {
        let path = lock(&self.settings).files.get(&name).cloned()?;
        if let Some(known) = lock(&self.loaded).get(&name) {
            return Some(known.clone().ok_or_else(|| {
                Fault::new(format!(
                    "the class `{}` needs itself to be defined",
                    name.text()
                ))
            }));
        }
        lock(&self.loaded).insert(name, None);
        let unfinished = scopeguard::guard((), |()| _ = lock(&self.loaded).remove(&name));
        let value = read_source(&path).and_then(|source| {
            let program = Arc::new(parser::parse(source, Dialect::Standard)?);
            match program.statements[..] {
                [only] if matches!(&program.node(only).expr, Expr::Class(class) if class.name == name) => {
                    crate::eval::define_class(self, &program, only)
                }
                _ => Ok(Value(Datum::Script(program))),
            }
        });
        drop(unfinished);
        Some(value.inspect(|value| _ = lock(&self.loaded).insert(name, Some(value.clone()))))
    }
}

pub(crate) fn read_source(path: &Path) -> Result<Arc<Source>, Fault> {
    let text = files::read_lines(path)
        .map_err(|cause| Fault::new(cause.to_string()))?
        .join("\n");
    if text.len() > upstar_values::limits::INPUT_BYTES {
        return Err(crate::session::too_long());
    }
    Ok(Arc::new(Source {
        text: text.into(),
        file: Some(path.display().to_string()),
    }))
}
