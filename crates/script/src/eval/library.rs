//! The names that need no assignment, and what to say of one that is unknown.

use std::sync::OnceLock;

use dashu_base::Sign;
use rustc_hash::FxHashMap;
use upstar_rules::{FAMILIES, Family};
use upstar_values::{Loopy, Surreal, clip};

use super::arguments::Arguments;
use super::world::World;
use crate::dialect::Difference;
use crate::syntax::error::Fault;
use crate::syntax::glyphs::OMEGA;
use crate::syntax::symbol::{Symbol, symbol};
use crate::value::builtin::{Builtin, PaperNames};
use crate::value::classes::BuiltinClass;
use crate::value::number::Number;
use crate::value::records::SHAPES;
use crate::value::text::Figure;
use crate::value::{Computed, Datum, Value};

/// The packages of CGSuite's library. Here each holds all its names.
pub(crate) const PACKAGES: [&str; 11] = [
    "cgsuite",
    "cgsuite.lang",
    "cgsuite.util",
    "cgsuite.util.output",
    "game",
    "game.graph",
    "game.grid",
    "game.heap",
    "game.misere",
    "game.strip",
    "game.variant",
];

/// The parts of CGSuite that are out of scope, each with Upstar's own way.
const OUT_OF_SCOPE: [(&[&str], &str); 3] = [
    (
        &["Explorer", "Worksheet", "ui"],
        "`upstar serve --path FOLDER` is the explorer",
    ),
    (
        &["Plot", "ScatterPlot", "IntensityPlot"],
        "`Draw` makes pictures of games, and Python can plot any numbers",
    ),
    (&["JavaClass"], "a ruleset can be written in Python or Rust"),
];

/// A static member of a built-in class.
enum Static {
    Instance(Value),
    /// One without parameters keeps its value, since rules ask for some at every move.
    Builtin(&'static Builtin, OnceLock<Value>),
}

/// Every name that the language provides. The built-ins are handed to it by their tables.
pub(crate) struct Library {
    builtins: FxHashMap<Symbol, &'static Builtin>,
    classes: FxHashMap<Symbol, &'static BuiltinClass>,
    /// The functions, classes, packages and other names whose values are ready made.
    constants: FxHashMap<Symbol, Value>,
    /// The static members of each class, by the names of both.
    statics: FxHashMap<(&'static str, Symbol), Static>,
    /// The packages in each package.
    packages: FxHashMap<Symbol, FxHashMap<Symbol, Symbol>>,
    /// The names of the paper. Users often choose the same ones, such as `A` or `chi`, so these are
    /// not members, and any variable hides them.
    pub paper: &'static PaperNames,
    /// The built-ins that may give another result each time, or that change a list in place.
    unrepeatable: Vec<&'static str>,
}

impl Library {
    pub fn new(
        builtins: impl Iterator<Item = &'static Builtin>,
        paper: &'static PaperNames,
        unrepeatable: Vec<&'static str>,
    ) -> Library {
        let mut library = Library {
            builtins: FxHashMap::default(),
            classes: FxHashMap::default(),
            constants: FxHashMap::default(),
            statics: FxHashMap::default(),
            packages: FxHashMap::default(),
            paper,
            unrepeatable,
        };
        for builtin in builtins {
            library.add_builtin(builtin);
        }
        for class in BuiltinClass::all() {
            library.add_class(class);
        }
        for path in PACKAGES {
            library.add_package(path);
        }
        library.add_other_names();
        library
    }

    fn add_builtin(&mut self, builtin: &'static Builtin) {
        let name = builtin.plain_name();
        if let Some((class, member)) = name.split_once('.') {
            let entry = Static::Builtin(builtin, OnceLock::new());
            self.statics.insert((class, Symbol::of(member)), entry);
            return;
        }
        self.builtins.entry(Symbol::of(name)).or_insert(builtin);
        // `Col` is a ruleset by itself, and a column as a member.
        if !builtin.is_only_member() && Family::named(name).is_none() {
            let value = Value(Datum::Builtin(builtin));
            self.constants.entry(Symbol::of(name)).or_insert(value);
        }
    }

    fn add_class(&mut self, class: &'static BuiltinClass) {
        let name = Symbol::of(class.name());
        self.classes.insert(name, class);
        if Family::named(class.name()).is_none() {
            self.constants
                .insert(name, Value(Datum::BuiltinClass(class)));
        }
        for instance in class.instances() {
            let (literal, _) = instance.as_enum_instance().expect("it is of an enum");
            let literal = Symbol::of(&literal);
            if matches!(class.name(), "Player" | "OutcomeClass" | "Side") {
                self.constants.insert(literal, instance.clone());
            }
            self.statics
                .insert((class.name(), literal), Static::Instance(instance));
        }
    }

    fn add_package(&mut self, path: &'static str) {
        let package = Symbol::of(path);
        self.packages.insert(package, FxHashMap::default());
        match path.rsplit_once('.') {
            Some((outer, name)) => {
                let siblings = self.packages.entry(Symbol::of(outer)).or_default();
                siblings.insert(Symbol::of(name), package);
            }
            None => drop(
                self.constants
                    .insert(package, Value(Datum::Package(package))),
            ),
        }
    }

    fn add_other_names(&mut self) {
        let infinity = Number::Infinite(Sign::Positive).into();
        self.constants.insert(symbol!("Nothing"), Value::NOTHING);
        self.constants.insert(symbol!("Zero"), 0i64.into());
        self.constants.insert(symbol!("inf"), infinity);
        for name in OMEGA {
            self.constants
                .insert(Symbol::of(name), Surreal::omega().into());
        }
        let blank = Figure::Empty.of_text("");
        self.constants.insert(symbol!("EmptyOutput"), blank);
        for (alias, name) in [("error", "Error"), ("Procedure", "Function")] {
            let [alias, name] = [alias, name].map(Symbol::of);
            self.constants
                .extend(self.constant(name).map(|it| (alias, it)));
            self.classes.extend(self.class(name).map(|it| (alias, it)));
        }
    }

    /// Whether the result of the built-in `name` depends on its arguments alone.
    pub fn is_repeatable(&self, name: &str) -> bool {
        !self.unrepeatable.contains(&name)
    }

    #[inline]
    pub fn builtin(&self, name: Symbol) -> Option<&'static Builtin> {
        self.builtins.get(&name).copied()
    }

    #[inline]
    pub fn class(&self, name: Symbol) -> Option<&'static BuiltinClass> {
        self.classes.get(&name).copied()
    }

    /// Whether this is the name of a class that CGSuite knows without its package.
    pub fn is_unprefixed_class(&self, name: Symbol) -> bool {
        let package = self.class(name).and_then(|it| it.path.rsplit_once('.'));
        matches!(package, Some(("game" | "cgsuite.lang" | "cgsuite.util", _)))
    }

    /// What `name` means if nothing has been assigned to it.
    pub fn constant(&self, name: Symbol) -> Option<Value> {
        let ready = self.constants.get(&name).cloned();
        ready.or_else(|| listed(name.text()).or_else(|| self.paper.value(name.text())))
    }

    /// The constant `name`, if it is ready made and is no function, which a class might call.
    #[inline]
    pub fn plain_constant(&self, name: Symbol) -> Option<&Value> {
        let is_plain = |value: &&Value| match value.0 {
            Datum::Builtin(_) => false,
            Datum::BuiltinClass(_) => self.builtin(name).is_none(),
            _ => true,
        };
        self.constants.get(&name).filter(is_plain)
    }

    /// The static member `name` of a built-in class, if its value has been kept.
    #[inline]
    pub fn kept_static(&self, class: &BuiltinClass, name: Symbol) -> Option<&Value> {
        match self.statics.get(&(class.name(), name))? {
            Static::Instance(instance) => Some(instance),
            Static::Builtin(_, kept) => kept.get(),
        }
    }

    /// Whether `name` is one of its own, perhaps only as a member.
    pub fn has(&self, name: Symbol) -> bool {
        let text = name.text();
        self.builtins.contains_key(&name)
            || self.constants.contains_key(&name)
            || self.paper.names().any(|known| known == text)
            || Family::named(text).is_some()
            || SHAPES.iter().any(|shape| shape.name == text)
            || Loopy::named(text).is_some()
    }

    /// The member of one of its packages, as in `game.grid` or `game.grid.Clobber`.
    pub fn in_package(&self, package: Symbol, name: Symbol) -> Option<Value> {
        match self.packages.get(&package)?.get(&name) {
            Some(&inner) => Some(Value(Datum::Package(inner))),
            // The members of a package are those of its class `constants`.
            None if name == symbol!("constants") => Some(Value(Datum::Package(package))),
            None => self.constant(name),
        }
    }

    /// The names of the static members of a built-in class, in order.
    pub fn static_names(&self, class: &str) -> Vec<&'static str> {
        let own = self.statics.keys().filter(|(owner, _)| *owner == class);
        let mut names: Vec<_> = own.map(|(_, name)| name.text()).collect();
        names.sort_unstable();
        names
    }

    /// The names that are offered for completion and for slips, in no particular order.
    pub fn names(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = Loopy::names().collect();
        let known = self.constants.keys().chain(self.builtins.keys());
        names.extend(known.map(|name| name.text()).filter(|name| name.len() > 1));
        names.extend(self.statics.values().filter_map(|member| match member {
            Static::Builtin(builtin, _) => Some(builtin.name),
            Static::Instance(_) => None,
        }));
        names.extend(FAMILIES.iter().map(|family| family.name()));
        names.extend(self.paper.names());
        names
    }

    /// The name, among `own` and the library's, that `name` is most likely a slip for.
    pub fn likeliest<'a>(&self, name: &str, own: &[&'a str]) -> Option<&'a str> {
        let lower = clip(name).to_lowercase();
        let most_slips = (lower.len() / 4).min(2);
        let mut candidates: Vec<&str> = self.names();
        // An unknown `a` is far likelier to be a variable or a label than a slip for `A(n)`.
        candidates.retain(|known| known.len() > 2 || self.paper.function(known).is_none());
        candidates.extend(own);
        candidates
            .into_iter()
            .map(|known| (strsim::osa_distance(&lower, &known.to_lowercase()), known))
            .filter(|&(slips, known)| slips <= most_slips && known != name)
            .min()
            .map(|(_, known)| known)
    }

    /// The fault for an unknown `name`, where a `role` such as "function" was wanted.
    pub fn unknown(&self, role: &str, name: &str, own: &[&str]) -> Fault {
        if let Some((_, way)) = OUT_OF_SCOPE.iter().find(|(names, _)| names.contains(&name)) {
            return Fault::new(format!("CGSuite's `{name}` is out of Upstar's scope")).hint(*way);
        }
        let fault = Fault::new(format!("unknown {role} `{}`", clip(name)));
        let Some(known) = self.likeliest(name, own) else {
            return fault;
        };
        let builtin = self.builtin(Symbol::of(known));
        let suggestion = match builtin.or_else(|| self.paper.function(known)) {
            Some(builtin) => builtin.signature(),
            None => known.to_owned(),
        };
        fault.hint(format!("did you mean `{suggestion}`?"))
    }
}

impl World {
    /// What the name of the built-in `value` stands for in this dialect.
    #[inline]
    pub(super) fn in_dialect(&self, value: Value) -> Value {
        if let Datum::Rules(rules) = &value.0
            && rules.family().path == "grid.FoxAndGeese"
            && self.dialect().follows(Difference::EndlessBoard)
            && let Some(Ok(endless)) = Family::named("GenFoxAndGeese").map(|it| it.with(vec![]))
        {
            return Value(Datum::Rules(endless));
        }
        value
    }

    /// The static member `name` of a built-in class. One without parameters is run, and takes any
    /// empty `arguments`.
    pub(crate) fn static_member(
        &self,
        class: &'static str,
        name: Symbol,
        arguments: &mut Option<Arguments>,
    ) -> Option<Computed> {
        Some(match self.library.statics.get(&(class, name)) {
            Some(Static::Instance(instance)) => Ok(instance.clone()),
            Some(Static::Builtin(builtin, kept)) if builtin.parameters.is_empty() => {
                arguments.take_if(|it| it.given.is_empty() && it.named.is_empty());
                match kept.get() {
                    Some(value) => Ok(value.clone()),
                    None => builtin
                        .call(self, Arguments::default())
                        .map(|value| kept.get_or_init(|| value).clone()),
                }
            }
            Some(Static::Builtin(builtin, _)) => Ok(Value(Datum::Builtin(builtin))),
            // Icons are not drawn, so one that CGSuite lacks does no harm.
            None if class == "Icon" && self.library.builtin(name).is_none() => {
                Ok(Value::output(format!("Icon.{}", name.text())))
            }
            None if matches!(class, "System" | "Player") => Ok(self.library.constant(name)?),
            None => return None,
        })
    }
}

/// The ruleset, kind of record or loopy game that has this name.
fn listed(name: &str) -> Option<Value> {
    if let Some(family) = Family::named(name) {
        // A family that has no parameters stands for its one ruleset.
        let only = family
            .parameters
            .is_empty()
            .then(|| family.with(Vec::new()));
        return Some(Value(match only.and_then(Result::ok) {
            Some(rules) => Datum::Rules(rules),
            None => Datum::Family(family),
        }));
    }
    if let Some(shape) = SHAPES.iter().find(|shape| shape.name == name) {
        return Some(Value(Datum::Shape(shape)));
    }
    Loopy::named(name).map(Value::from)
}
