//! Finding what a name means: a local, a member of `this`, a global, a file, or something built in.

use std::sync::{Arc, Mutex};

use super::{Evaluated, Frame, Object};
use crate::error::{Fault, Span};
use crate::operators::Computed;
use crate::symbol::{Symbol, symbol};
use crate::syntax::Id;
use crate::value::{Datum, Value};
use crate::{lock, names};

/// A local becomes shared when a function captures it.
#[derive(Clone)]
pub(super) enum Slot {
    Own(Value),
    /// With whether a position's value has been found with its help.
    Shared(Arc<Mutex<(Value, bool)>>),
}

impl Slot {
    pub fn share(&mut self) {
        if let Slot::Own(value) = self {
            *self = Slot::Shared(Arc::new(Mutex::new((value.clone(), false))));
        }
    }
}

impl<'a> Frame<'a> {
    #[inline]
    pub(super) fn local(&self, name: Symbol) -> Option<Value> {
        self.locals
            .iter()
            .rfind(|local| local.0 == name)
            .map(|local| match &local.1 {
                Slot::Own(value) => value.clone(),
                Slot::Shared(cell) => self.world.read(&mut lock(cell)),
            })
    }

    /// `this`, and the objects around it.
    pub(super) fn objects(&self) -> impl Iterator<Item = &'a Arc<Object>> + use<'a> {
        std::iter::successors(self.this, |object| object.outer.as_ref())
    }

    /// What `name` means outside the function and its object.
    pub(super) fn global(&self, name: Symbol) -> Option<Computed> {
        let this = self
            .this
            .filter(|_| name == symbol!("this"))
            .map(|this| Value(Datum::Object(this.clone())));
        this.or_else(|| self.world.global(name))
            .map(Ok)
            .or_else(|| self.world.load(name))
            .or_else(|| names::constant(name).map(Ok))
    }

    #[inline]
    pub(super) fn variable(&self, name: Symbol, span: Span) -> Evaluated {
        match self.local(name) {
            Some(value) if self.open_labels.is_empty() => Ok(value),
            local => self.at(span, self.distant(name, local)),
        }
    }

    fn distant(&self, name: Symbol, local: Option<Value>) -> Computed {
        if self.open_labels.contains(&name.text()) {
            return Err(Fault::new(
                "a label can only be an option, and not part of a sum or a call",
            ));
        }
        let found = local
            .map(Ok)
            .or_else(|| {
                self.objects()
                    .find_map(|object| object.member(name, &mut None))
            })
            .or_else(|| self.global(name));
        match (found, self.this) {
            // Inside a class, `CanonicalForm` means `this.CanonicalForm`.
            (Some(Ok(Value(Datum::Builtin(builtin)))), Some(this))
                if builtin.required() == 1 && builtin.is_of_games() =>
            {
                builtin.call(
                    self.world,
                    [Value(Datum::Object(this.clone()))].into_iter().collect(),
                )
            }
            (Some(found), _) => found,
            (None, _) => Err(self.unknown(
                if self.open_labels.is_empty() {
                    "name"
                } else {
                    "name or label"
                },
                name,
            )),
        }
    }

    pub(super) fn unknown(&self, role: &str, name: Symbol) -> Fault {
        let mut own = self.world.names();
        own.extend(
            self.locals
                .iter()
                .map(|local| local.0.text())
                .chain(self.objects().flat_map(|object| object.member_names())),
        );
        names::unknown(role, name.text(), &own)
    }

    pub(super) fn check_assignable(&self, name: Symbol) -> Result<(), Fault> {
        let is_field = self.this.is_some()
            && self.local(name).is_none()
            && self.objects().any(|object| object.field(name).is_some());
        if is_field {
            Err(
                Fault::new(format!("the field `{}` cannot change", name.text()))
                    .hint("a `MutableList` can"),
            )
        } else {
            Ok(())
        }
    }

    pub(super) fn assign(&mut self, name: Symbol, value: Value) -> Value {
        match self
            .locals
            .iter_mut()
            .rfind(|local| local.0 == name)
            .map(|local| &mut local.1)
        {
            Some(Slot::Own(old)) => *old = value.clone(),
            Some(Slot::Shared(cell)) => {
                let old = std::mem::replace(&mut *lock(cell), (value.clone(), false));
                self.world.outdate(old);
            }
            None => self.world.assign(name, value.clone()),
        }
        value
    }

    /// Makes `name` local, if this is a function and it is not its own already.
    pub(super) fn declare(&mut self, name: Symbol) {
        if self.is_function
            && !self.locals[self.captured..]
                .iter()
                .any(|local| local.0 == name)
        {
            self.locals.push((name, Slot::Own(Value::NOTHING)));
        }
    }

    pub(super) fn declaration(&mut self, name: Symbol, value: Option<Id>) -> Evaluated {
        // A lambda may call itself by the name, and anything else may read an outer variable of that name.
        if value
            .is_some_and(|id| matches!(self.program.node(id).expr, crate::syntax::Expr::Define(_)))
        {
            self.declare(name);
        }
        let value = value.map_or(Ok(Value::NOTHING), |id| self.evaluate(id))?;
        self.declare(name);
        Ok(self.assign(name, value))
    }
}
