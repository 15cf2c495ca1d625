//! Names, kept once each so that they compare as pointers.

use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, Mutex};

use rustc_hash::FxHashMap;

use crate::builtins::Builtin;

#[derive(Clone, Copy)]
pub(crate) struct Symbol(&'static Entry);

struct Entry {
    text: &'static str,
    builtin: Option<&'static Builtin>,
}

static SYMBOLS: LazyLock<Mutex<FxHashMap<&str, Symbol>>> = LazyLock::new(Mutex::default);

impl Symbol {
    pub fn of(text: &str) -> Symbol {
        let mut symbols = crate::lock(&SYMBOLS);
        symbols.get(text).copied().unwrap_or_else(|| {
            let text = &*text.to_owned().leak();
            *symbols
                .entry(text)
                .or_insert(Symbol(Box::leak(Box::new(Entry {
                    text,
                    builtin: Builtin::named(text),
                }))))
        })
    }

    pub fn text(self) -> &'static str {
        self.0.text
    }

    pub fn builtin(self) -> Option<&'static Builtin> {
        self.0.builtin
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Symbol) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Symbol {}

impl Hash for Symbol {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

/// The symbol for a literal, looked up once.
macro_rules! symbol {
    ($text:literal) => {{
        static SYMBOL: std::sync::OnceLock<$crate::symbol::Symbol> = std::sync::OnceLock::new();
        *SYMBOL.get_or_init(|| $crate::symbol::Symbol::of($text))
    }};
}

pub(crate) use symbol;
