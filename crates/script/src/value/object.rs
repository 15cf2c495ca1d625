//! The classes that scripts define, and their objects.
//!
//! An object is plain data, but to print it or to list its options is to run one of its methods. So
//! each class holds the [`Interpreter`] that defined it.

use std::any::Any;
use std::cell::RefCell;
use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use upstar_rules::{Parameter as Answer, Rules};
use upstar_values::{Player, budget};

use super::cell::{self, Cell};
use super::classes::BuiltinClass;
use super::order::hash_and_whether_lasting;
use super::parameters::Role;
use super::{Computed, Value};
use crate::dialect::Dialect;
use crate::syntax::error::Fault;
use crate::syntax::symbol::{Symbol, symbol};
use crate::syntax::tree::{ClassDefinition, ClassKind, Definition, Id, Parameter, Program};

/// What values need of the evaluator.
pub(crate) trait Interpreter: Any + Send + Sync {
    /// Runs on `object` the one of `methods` that fits the argument, if there is one. A method
    /// without parameters does without it.
    fn run_method(
        &self,
        object: &Arc<Object>,
        methods: &[Method],
        argument: Option<Value>,
    ) -> Computed;

    /// Runs the statements of the object's class, and gives its `var`s their values.
    fn initialize(&self, object: &Arc<Object>) -> Result<(), Fault>;

    /// The value of a position of a script's game, by a solver that remembers it.
    fn solve(&self, position: &Value) -> Computed;

    /// What `function` gives for `argument`.
    fn apply(&self, function: &Value, argument: Value) -> Computed;

    fn dialect(&self) -> Dialect;

    /// This grows whenever something changes that has been read by rules.
    fn version(&self) -> u64;

    /// What `callee` gives a built-in ruleset, in this role.
    fn answer(&self, callee: &Value, role: Role, given: Vec<Value>) -> Result<Answer, Fault>;

    /// The built-in ruleset that plays for `object`, if its class extends a family.
    fn native_rules(&self, object: &Arc<Object>) -> Result<Option<Rules>, Fault>;

    /// The options that a position without `Options` has from the family of its ruleset, if any.
    fn family_options(&self, object: &Object, player: Player) -> Result<Option<Vec<Value>>, Fault>;
}

/// A method or some other code of a class, with the program that holds its text.
#[derive(Clone)]
pub(crate) struct Method {
    pub program: Arc<Program>,
    pub id: Id,
}

impl Method {
    /// Whether it has a parameter that cannot be left out.
    #[inline]
    pub fn needs_argument(&self) -> bool {
        let mut parameters = self.definition().parameters().iter();
        parameters.any(|it| it.default.is_none() && !it.takes_rest)
    }

    #[inline]
    pub fn definition(&self) -> &Definition {
        self.program.definition(self.id)
    }
}

impl PartialEq for Method {
    fn eq(&self, other: &Method) -> bool {
        self.id == other.id && Arc::ptr_eq(&self.program, &other.program)
    }
}

/// What a name means in the objects of a class.
#[derive(Clone)]
pub(crate) enum Member {
    /// One of its own parameters, by its place.
    Parameter(usize),
    /// A parameter of a parent that the class has not declared, which is `Nothing`.
    Unpassed,
    /// A `var`, by its place among the fields.
    Field(usize),
    /// The methods of this name, whose parameters differ.
    Methods(Vec<Method>),
    Class(Arc<Class>),
}

/// Code that runs when an object is made.
pub(crate) struct Initializer {
    pub code: Option<Method>,
    /// The name and the place of the field that gets its value. A statement has none.
    pub field: Option<(Symbol, usize)>,
}

/// A class that a script has defined.
pub(crate) struct Class {
    pub interpreter: Arc<dyn Interpreter>,
    pub program: Arc<Program>,
    pub id: Id,
    /// Its name after those of the classes around it, such as `Rules.Position`.
    pub nested_name: Symbol,
    /// That name after its package.
    pub path: Symbol,
    /// This number tells it from an earlier class of the same name.
    pub serial: u64,
    /// The scripts' classes that it descends from, each after its own parents.
    pub ancestors: Vec<Arc<Class>>,
    /// The built-in classes that it descends from.
    pub bases: Vec<&'static BuiltinClass>,
    pub is_game: bool,
    pub is_impartial: bool,
    pub is_scoring: bool,
    /// Its members, with those that it inherits.
    pub members: FxHashMap<Symbol, Member>,
    /// The name of its first parameter, which is looked for before any other member.
    pub first_parameter: Option<Symbol>,
    /// For each field, whether it is mutable.
    pub fields: Vec<bool>,
    /// Its ancestors' initializers, and then its own.
    pub initializers: Vec<Initializer>,
    /// The static members are those of a second class, which has one object.
    pub statics: Option<Arc<Class>>,
    /// Whether this is such a second class.
    pub is_static: bool,
}

impl Class {
    #[inline]
    pub fn definition(&self) -> &ClassDefinition {
        self.program.class_definition(self.id)
    }

    pub fn name(&self) -> &'static str {
        self.definition().name.text()
    }

    pub fn parameters(&self) -> &[Parameter] {
        let constructor = self.definition().constructor;
        self.program.definition(constructor).parameters()
    }

    pub fn is_singleton(&self) -> bool {
        self.definition().kind == ClassKind::Singleton
    }

    pub fn can_be_extended(&self) -> bool {
        matches!(
            self.definition().kind,
            ClassKind::Plain | ClassKind::Abstract
        )
    }

    /// Itself, and then its ancestors from the last.
    pub fn lineage(self: &Arc<Class>) -> impl Iterator<Item = &Arc<Class>> {
        std::iter::once(self).chain(self.ancestors.iter().rev())
    }

    /// Whether it is `other`, or descends from it. A class that is defined again keeps its objects.
    pub fn extends(self: &Arc<Class>, other: &Class) -> bool {
        self.lineage().any(|class| class.path == other.path)
    }

    /// Whether it descends from the built-in class of this name.
    pub fn has_base(&self, name: &str) -> bool {
        self.bases.iter().any(|base| base.name() == name)
    }

    #[inline]
    pub fn methods(&self, name: Symbol) -> Option<&[Method]> {
        match self.members.get(&name)? {
            Member::Methods(methods) => Some(methods),
            _ => None,
        }
    }
}

/// A class, and the object that it is nested in.
pub(crate) struct Nest {
    pub class: Arc<Class>,
    pub outer: Option<Arc<Object>>,
}

thread_local! {
    /// The nests in which this thread's rules have lately made objects.
    static RECENT_NESTS: RefCell<Vec<Arc<Nest>>> = const { RefCell::new(Vec::new()) };
}

impl Nest {
    /// The nest for a new object. In the rules each thread shares its own among its objects, so
    /// that threads do not wait on each other to count the references to a class.
    pub fn of(class: &Arc<Class>, outer: Option<&Arc<Object>>) -> Arc<Nest> {
        const KEPT: usize = 8;
        let new = || {
            Arc::new(Nest {
                class: class.clone(),
                outer: outer.cloned(),
            })
        };
        if !cell::is_in_rules() {
            return new();
        }
        RECENT_NESTS.with_borrow_mut(|recent| {
            if let Some(nest) = recent.iter().find(|nest| nest.is(class, outer)) {
                return nest.clone();
            }
            recent.truncate(KEPT - 1);
            recent.insert(0, new());
            recent[0].clone()
        })
    }

    /// Lets go of the nests that this thread has kept.
    pub fn forget_recent() {
        RECENT_NESTS.take();
    }

    /// Whether it holds this very class and this very object.
    #[inline]
    pub fn is(&self, class: &Arc<Class>, outer: Option<&Arc<Object>>) -> bool {
        Arc::ptr_eq(&self.class, class)
            && self.outer.as_ref().map(Arc::as_ptr) == outer.map(Arc::as_ptr)
    }
}

/// Where an object keeps the value of a `var`.
pub(crate) enum Field {
    /// The fields are set in turn, since each may read those before it.
    Fixed(OnceLock<Value>),
    Mutable(Cell<Value>),
}

/// An instance of a class. Two objects are equal if their classes, their parameters and the objects
/// around them are, but a mutable one equals only itself.
pub(crate) struct Object {
    pub nest: Arc<Nest>,
    /// An instance of an enum has its offset as its one parameter.
    pub parameters: SmallVec<[Value; 1]>,
    pub fields: Box<[Field]>,
    /// Each mutable object has a number of its own. Any other has 0.
    pub identity: u64,
    /// This is 0 until it is first needed.
    hash: AtomicU64,
}

impl std::ops::Deref for Object {
    type Target = Nest;

    fn deref(&self) -> &Nest {
        &self.nest
    }
}

impl Object {
    /// An object whose initializers have yet to run.
    #[inline]
    pub fn new(nest: Arc<Nest>, parameters: SmallVec<[Value; 1]>) -> Arc<Object> {
        static IDENTITIES: AtomicU64 = AtomicU64::new(1);
        let field = |&is_mutable: &bool| match is_mutable {
            true => Field::Mutable(Cell::new(Value::NOTHING)),
            false => Field::Fixed(OnceLock::new()),
        };
        let identity = match nest.class.definition().is_mutable {
            true => IDENTITIES.fetch_add(1, Ordering::Relaxed),
            false => 0,
        };
        let fields = match &nest.class.fields[..] {
            [] => Box::default(),
            fields => fields.iter().map(field).collect(),
        };
        Arc::new(Object {
            fields,
            nest,
            parameters,
            identity,
            hash: AtomicU64::new(0),
        })
    }

    /// The hash of what its equality depends on.
    pub fn digest(&self) -> u64 {
        let known = self.hash.load(Ordering::Relaxed);
        if known != 0 {
            return known;
        }
        let (hash, is_lasting) = hash_and_whether_lasting(|| {
            let outer = self.outer.as_ref().map(|outer| outer.digest());
            let parameters = match self.identity {
                0 => &self.parameters[..],
                _ => &[],
            };
            let parts = (self.class.serial, self.identity, outer, parameters);
            budget::with_stack(|| FxBuildHasher.hash_one(parts))
        });
        if is_lasting {
            self.hash.store(hash, Ordering::Relaxed);
        }
        hash
    }

    /// The name of the ruleset that it is a position of.
    pub fn ruleset_name(self: &Arc<Object>) -> &'static str {
        self.outer.as_ref().unwrap_or(self).class.name()
    }

    /// Itself, and the objects around it.
    #[inline]
    pub fn outwards(self: &Arc<Object>) -> impl Iterator<Item = &Arc<Object>> {
        std::iter::successors(Some(self), |object| object.outer.as_ref())
    }

    /// The value of its parameter or its `var` of this name, unless that is mutable.
    #[inline]
    pub fn field(&self, name: Symbol) -> Option<&Value> {
        self.fixed(self.class.members.get(&name)?)
    }

    /// The value of a member of its class, if that is a field that cannot change.
    #[inline]
    pub fn fixed(&self, member: &Member) -> Option<&Value> {
        static NOTHING: Value = Value::NOTHING;
        match *member {
            Member::Parameter(place) => Some(&self.parameters[place]),
            Member::Unpassed => Some(&NOTHING),
            Member::Field(place) => match &self.fields[place] {
                Field::Fixed(value) => value.get(),
                Field::Mutable(_) => None,
            },
            Member::Methods(_) | Member::Class(_) => None,
        }
    }

    /// Whether it equals objects that may behave otherwise, since it is not mutable itself and has a
    /// field that holds something which is.
    pub fn may_differ_from_equals(&self) -> bool {
        let can_change = |field: &Field| match field {
            Field::Fixed(value) => value.get().is_some_and(|value| {
                let (_, is_lasting) = hash_and_whether_lasting(|| FxBuildHasher.hash_one(value));
                value.is_mutable() || !is_lasting
            }),
            Field::Mutable(_) => true,
        };
        let is_only_one = self.identity != 0 || self.class.is_singleton() && self.outer.is_none();
        !is_only_one && self.fields.iter().any(can_change)
    }

    /// Its field `grid`, or else its field `strip`.
    pub fn board(&self) -> Option<&Value> {
        self.field(symbol!("grid"))
            .or_else(|| self.field(symbol!("strip")))
    }

    /// Its offset among the instances of its class, if that is an enum.
    pub fn enum_offset(&self) -> Option<usize> {
        let is_enum = self.class.definition().kind == ClassKind::Enum;
        self.parameters.first().filter(|_| is_enum)?.count().ok()
    }

    pub fn member_names(&self) -> impl Iterator<Item = &'static str> {
        self.class.members.keys().map(|name| name.text())
    }

    /// What its method `name` gives, with `argument` if the method has parameters.
    #[inline]
    pub fn ask(self: &Arc<Object>, name: Symbol, argument: Option<Value>) -> Option<Computed> {
        let methods = self.class.methods(name)?;
        Some(self.class.interpreter.run_method(self, methods, argument))
    }

    /// What its method `name` gives, if it has one that needs no argument. One that needs some is
    /// only an overload, which leaves the built-in of that name as it is.
    #[inline]
    pub fn ask_without_arguments(self: &Arc<Object>, name: Symbol) -> Option<Computed> {
        let methods = self.class.methods(name)?;
        let is_callable = !methods.iter().all(Method::needs_argument);
        is_callable.then(|| self.class.interpreter.run_method(self, methods, None))
    }

    /// The characters for the cells of its boards, which the nearest ruleset around it gives.
    pub fn char_map(self: &Arc<Object>) -> Result<Arc<str>, Fault> {
        for object in self.outwards() {
            if let Some(map) = object.ask(symbol!("CharMap"), None) {
                return Ok(map?.text()?.into());
            }
            if let Some(rules) = object.class.interpreter.native_rules(object)? {
                return Ok(rules.pieces().letters().into());
            }
        }
        Err(Fault::new("the ruleset needs `override def CharMap`"))
    }
}

impl Drop for Object {
    #[inline]
    fn drop(&mut self) {
        // A position on a board holds no other object, and the rules drop millions of those.
        if !self.fields.is_empty() || !matches!(&self.parameters[..], [only] if only.is_board()) {
            budget::with_stack(|| {
                self.parameters.clear();
                self.fields = Box::default();
            });
        }
    }
}
