//! A function that a script has defined, with the variables that it has captured.

use std::sync::{Arc, Mutex};

use upstar_values::budget;

use super::object::Object;
use super::{Datum, Value};
use crate::syntax::symbol::Symbol;
use crate::syntax::tree::{Id, Program};

/// A `def`, a method or a lambda, with the variables and the object that it was made in.
pub(crate) struct Function {
    pub program: Arc<Program>,
    pub definition: Id,
    pub captured: Vec<Local>,
    pub this: Option<Arc<Object>>,
}

impl Drop for Function {
    fn drop(&mut self) {
        budget::with_stack(|| self.captured.clear());
    }
}

impl Function {
    /// The method `definition`, bound to the object `this`.
    pub fn method(program: &Arc<Program>, definition: Id, this: &Arc<Object>) -> Value {
        Value(Datum::Function(Arc::new(Function {
            program: program.clone(),
            definition,
            captured: Vec::new(),
            this: Some(this.clone()),
        })))
    }

    /// The text of its definition.
    pub fn text(&self) -> &str {
        self.program.text(self.program.node(self.definition).span)
    }

    /// Whether it depends on anything but its text.
    pub fn captures(&self) -> bool {
        !self.captured.is_empty() || self.this.is_some()
    }
}

/// A parameter or a variable of a function.
#[derive(Clone)]
pub(crate) struct Local {
    pub name: Symbol,
    pub slot: Slot,
}

/// Where a local keeps its value. It becomes shared when a function captures it.
#[derive(Clone)]
pub(crate) enum Slot {
    Own(Value),
    Shared(Arc<Mutex<Variable>>),
}

impl Local {
    pub fn new(name: Symbol, value: Value) -> Local {
        Local {
            name,
            slot: Slot::Own(value),
        }
    }

    /// Lets every copy of this local see each later assignment to it.
    pub fn share(&mut self) {
        if let Slot::Own(value) = &self.slot {
            let variable = Variable::new(value.clone());
            self.slot = Slot::Shared(Arc::new(Mutex::new(variable)));
        }
    }
}

/// A global or a captured local, either of which the rules of a script's game may read.
#[derive(Clone)]
pub(crate) struct Variable {
    pub value: Value,
    /// Whether a position's value has been found with its help.
    pub is_watched: bool,
}

impl Variable {
    pub fn new(value: Value) -> Variable {
        Variable {
            value,
            is_watched: false,
        }
    }
}
