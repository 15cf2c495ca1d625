//! Names, kept once each so that they compare as pointers.

use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, Mutex};

use rustc_hash::FxHashMap;

use crate::lock::lock;

/// A name. Two symbols with the same text are the same symbol.
#[derive(Clone, Copy)]
pub(crate) struct Symbol(&'static Entry);

/// The one copy of a name. It is never freed, so its address stands for the name.
struct Entry {
    text: &'static str,
}

static SYMBOLS: LazyLock<Mutex<FxHashMap<&str, Symbol>>> = LazyLock::new(Mutex::default);

impl Symbol {
    pub fn of(text: &str) -> Symbol {
        let mut symbols = lock(&SYMBOLS);
        if let Some(&symbol) = symbols.get(text) {
            return symbol;
        }
        let text = &*text.to_owned().leak();
        let symbol = Symbol(Box::leak(Box::new(Entry { text })));
        symbols.insert(text, symbol);
        symbol
    }

    pub fn text(self) -> &'static str {
        self.0.text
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
        use $crate::syntax::symbol::Symbol;
        static SYMBOL: std::sync::OnceLock<Symbol> = std::sync::OnceLock::new();
        *SYMBOL.get_or_init(|| Symbol::of($text))
    }};
}

pub(crate) use symbol;
