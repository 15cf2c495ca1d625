//! The order in which sets and maps keep their elements, with the equality and the hash that go
//! with it.

use std::cell::Cell;
use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use upstar_values::budget;

use super::number::Number;
use super::object::Object;
use super::{Datum, Elements, Value, transfinite};

/// Orders two lists by their first difference. A list comes before any that extends it.
fn lexicographic(a: &[Value], b: &[Value]) -> Ordering {
    if std::ptr::eq(a, b) {
        return Ordering::Equal;
    }
    for (a, b) in a.iter().zip(b) {
        let order = budget::deeper(|| a.sort_order(b));
        if order.is_ne() {
            return order;
        }
    }
    a.len().cmp(&b.len())
}

/// Orders objects by their classes, the objects around them, and then their parameters.
fn of_objects(a: Option<&Arc<Object>>, b: Option<&Arc<Object>>) -> Ordering {
    match a.zip(b) {
        Some((a, b)) if Arc::ptr_eq(a, b) => Ordering::Equal,
        Some((a, b)) => (a.class.serial.cmp(&b.class.serial))
            .then_with(|| a.identity.cmp(&b.identity))
            .then_with(|| of_objects(a.outer.as_ref(), b.outer.as_ref()))
            .then_with(|| lexicographic(&a.parameters, &b.parameters)),
        None => a.is_some().cmp(&b.is_some()),
    }
}

impl Value {
    /// The plainer value that this one equals, if there is one.
    #[inline]
    pub(super) fn plainer(&self) -> Option<Value> {
        match &self.0 {
            Datum::Loopy(_) | Datum::Uptimal(_) => self.as_game().map(Value::from),
            Datum::Mutable(_) => Some(self.frozen().into_owned()),
            Datum::Figure(_, figure) => Some(Value::output(figure.text.clone())),
            Datum::Compound([added, subtracted]) if added.len() < 2 && subtracted.is_empty() => {
                Some(added.first().cloned().unwrap_or(0i64.into()))
            }
            _ => None,
        }
    }

    /// A total order in which equal values, and only they, tie. Positions are equal only if they
    /// look the same.
    pub(crate) fn sort_order(&self, other: &Value) -> Ordering {
        use Datum::*;
        budget::tick();
        let plain_self = self.plainer();
        let plain_other = other.plainer();
        let ours = plain_self.as_ref().unwrap_or(self);
        let theirs = plain_other.as_ref().unwrap_or(other);
        match (&ours.0, &theirs.0) {
            (Loopy(a), Loopy(b)) => a.to_listing().cmp(&b.to_listing()),
            (Boolean(a), Boolean(b)) => a.cmp(b),
            (Number(a), Number(b)) => a.cmp(b),
            (Surreal(_) | Number(_), Surreal(_) | Number(_)) => {
                transfinite::order_of_numbers(ours, theirs).expect("both are numbers")
            }
            (SurrealSum(a), SurrealSum(b)) => a.print_order(b),
            (TransfiniteNimber(a), TransfiniteNimber(b)) => a.nim_value().cmp(b.nim_value()),
            (Generator(a), Generator(b)) => a.serial.cmp(&b.serial),
            (Game(a), Game(b)) => a.print_order(*b),
            (Misere(a), Misere(b)) => a.print_order(*b),
            (Thermograph(a), Thermograph(b)) => a.cmp(b),
            (Picture(a), Picture(b)) => a.to_svg().cmp(&b.to_svg()),
            (Certificate(a), Certificate(b)) => a.to_json().cmp(&b.to_json()),
            (Player(a), Player(b)) => a.cmp(b),
            (Outcome(a), Outcome(b)) => a.cmp(b),
            (Text(a) | Output(a), Text(b) | Output(b)) => a.cmp(b),
            (Point(r, c), Point(s, d)) => (r, c).cmp(&(s, d)),
            (Grid(a), Grid(b)) | (Strip(a), Strip(b)) => a.cmp(b),
            (Graph(a), Graph(b)) => a.sort_order(b),
            (Vertex(a, i), Vertex(b, j)) => a.vertex_key(*i).sort_order(&b.vertex_key(*j)),
            (Edge(a), Edge(b)) => lexicographic(a, b),
            (List(a), List(b))
            | (Set(a), Set(b))
            | (Ordinal(a), Ordinal(b))
            | (Entry(a), Entry(b)) => lexicographic(a, b),
            (Combined(ours, a), Combined(theirs, b)) => {
                ours.cmp(theirs).then_with(|| lexicographic(a, b))
            }
            (Variant(ours, a), Variant(theirs, b))
            | (VariantRules(ours, a), VariantRules(theirs, b)) => {
                ours.cmp(theirs).then_with(|| lexicographic(a, b))
            }
            (Map(a), Map(b)) | (Form(a), Form(b)) | (Compound(a), Compound(b)) => {
                lexicographic(&a[0], &b[0]).then_with(|| lexicographic(&a[1], &b[1]))
            }
            (Record(ours, a), Record(theirs, b)) => {
                ours.name.cmp(theirs.name).then_with(|| lexicographic(a, b))
            }
            (Shape(a), Shape(b)) => a.name.cmp(b.name),
            (Function(a), Function(b)) if a.captures() || b.captures() => {
                (a.captures(), Arc::as_ptr(a)).cmp(&(b.captures(), Arc::as_ptr(b)))
            }
            (Function(a), Function(b)) => a.text().cmp(b.text()),
            (Builtin(a), Builtin(b)) => a.name.cmp(b.name),
            (Script(a), Script(b)) => a.source.file.cmp(&b.source.file),
            (Class(a, ours), Class(b, theirs)) => a
                .serial
                .cmp(&b.serial)
                .then_with(|| of_objects(ours.as_ref(), theirs.as_ref())),
            (Object(a), Object(b)) => of_objects(Some(a), Some(b)),
            (BuiltinClass(a), BuiltinClass(b)) => a.path.cmp(b.path),
            (Literal(a, i), Literal(b, j)) => (a.path, i).cmp(&(b.path, j)),
            (Package(a), Package(b)) => a.text().cmp(b.text()),
            (Family(a), Family(b)) => a.path.cmp(b.path),
            (Rules(a), Rules(b)) => a.cmp(b),
            (Callback(a), Callback(b)) => a.cmp(b),
            (Position(a), Position(b)) => a.cmp(b),
            (Nothing, Nothing) => Ordering::Equal,
            (a, b) => {
                debug_assert_ne!(a.rank(), b.rank(), "values of one rank are compared above");
                a.rank().cmp(&b.rank())
            }
        }
    }
}

impl Datum {
    /// The place of its kind, by which values of different kinds are ordered.
    fn rank(&self) -> u8 {
        use Datum::*;
        match self {
            Nothing => 0,
            Boolean(_) => 1,
            Number(_) | Surreal(_) => 2,
            Game(_) | Uptimal(_) => 3,
            Loopy(_) => 4,
            Player(_) => 5,
            Outcome(_) => 6,
            List(_) | Mutable(_) => 7,
            Set(_) => 8,
            Function(_) => 9,
            Misere(_) => 10,
            Thermograph(_) => 11,
            Text(_) | Output(_) | Figure(..) => 12,
            Point(..) => 13,
            Grid(_) => 14,
            Strip(_) => 15,
            Map(_) => 16,
            Record(..) => 17,
            Shape(_) => 18,
            Builtin(_) => 19,
            Script(_) => 20,
            Class(..) => 21,
            Object(_) => 22,
            Package(_) => 23,
            Family(_) => 24,
            Rules(_) => 25,
            Position(_) => 26,
            Form(_) => 27,
            Compound(_) => 28,
            Variant(..) => 29,
            Picture(_) => 30,
            Ordinal(_) => 31,
            Certificate(_) => 32,
            BuiltinClass(_) => 33,
            Literal(..) => 34,
            Entry(_) => 35,
            Combined(..) => 36,
            VariantRules(..) => 37,
            Graph(_) => 38,
            Callback(_) => 39,
            SurrealSum(_) => 50,
            TransfiniteNimber(_) => 40,
            Vertex(..) => 41,
            Generator(_) => 42,
            Edge(_) => 43,
        }
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Value) -> bool {
        match (&self.0, &other.0) {
            (Datum::Number(a), Datum::Number(b)) => a == b,
            (Datum::Loopy(a), Datum::Loopy(b)) => a == b,
            _ => self.sort_order(other).is_eq(),
        }
    }
}

impl Eq for Value {}

thread_local! {
    /// How many times this thread has hashed a mutable collection.
    static MUTABLES_HASHED: Cell<u64> = const { Cell::new(0) };
}

/// The hash that `find` gives, and whether it will last. It may not if a mutable collection has
/// gone into it.
#[inline]
pub(super) fn hash_and_whether_lasting(find: impl FnOnce() -> u64) -> (u64, bool) {
    let before = MUTABLES_HASHED.get();
    let hash = find();
    (hash, MUTABLES_HASHED.get() == before)
}

impl Elements {
    /// The hash of the elements, which is found once unless they can change.
    fn digest(&self) -> u64 {
        if let Some(&digest) = self.hash.get() {
            return digest;
        }
        // It is computed outside the cell, since a list may hold itself.
        let find = || budget::deeper(|| FxBuildHasher.hash_one(&self.items));
        let (digest, is_lasting) = hash_and_whether_lasting(find);
        if is_lasting {
            _ = self.hash.set(digest);
        }
        digest
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        if let Datum::Mutable(_) = self.0 {
            budget::tick();
            MUTABLES_HASHED.set(MUTABLES_HASHED.get() + 1);
        }
        let plainer = self.plainer();
        match &plainer.as_ref().unwrap_or(self).0 {
            Datum::Boolean(truth) => truth.hash(state),
            Datum::Number(Number::Dyadic(number)) => number.hash(state),
            Datum::Number(fraction @ Number::Fraction(_)) => fraction.parts().hash(state),
            Datum::Surreal(number) => number.hash(state),
            Datum::SurrealSum(sum) => (sum.residue(), sum.short_part()).hash(state),
            Datum::TransfiniteNimber(nimber) => nimber.hash(state),
            Datum::Game(game) => game.hash(state),
            Datum::Misere(game) => game.hash(state),
            Datum::Player(player) => player.hash(state),
            Datum::Text(text) | Datum::Output(text) => text.hash(state),
            Datum::Point(row, column) => (row, column).hash(state),
            Datum::Grid(grid) | Datum::Strip(grid) => grid.hash(state),
            Datum::Graph(graph) => graph.digest().hash(state),
            Datum::Vertex(graph, vertex) => graph.vertex_key(*vertex).hash(state),
            Datum::Edge(parts) => parts.digest().hash(state),
            Datum::List(items)
            | Datum::Set(items)
            | Datum::Ordinal(items)
            | Datum::Entry(items)
            | Datum::Combined(_, items)
            | Datum::Variant(_, items)
            | Datum::Record(_, items) => items.digest().hash(state),
            Datum::Map([a, b]) | Datum::Form([a, b]) | Datum::Compound([a, b]) => {
                (a.digest(), b.digest()).hash(state)
            }
            Datum::Object(object) => object.digest().hash(state),
            Datum::Literal(_, offset) => offset.hash(state),
            Datum::Position(position) => position.hash(state),
            other => other.rank().hash(state),
        }
    }
}

#[cfg(test)]
mod tests {
    use upstar_values::{Game, Player};

    use super::*;

    fn list(integers: &[i64]) -> Value {
        integers.iter().copied().collect()
    }

    #[test]
    fn values_are_ordered_by_kind_and_then_by_content() {
        let ascending = [
            Value::NOTHING,
            Value::from(false),
            Value::from(true),
            Value::from(-1i64),
            Value::from(Number::ratio(1.into(), 3.into())),
            Value::from(Game::UP),
            Value::from(Player::Left),
            list(&[]),
            list(&[1]),
            list(&[1, 5]),
            list(&[2]),
            Value::from("a"),
            Value::from("b"),
            Value::coordinates(1, 2),
            Value::coordinates(2, 1),
        ];
        for (i, a) in ascending.iter().enumerate() {
            for (j, b) in ascending.iter().enumerate() {
                assert_eq!(a.sort_order(b), i.cmp(&j), "{a} and {b}");
            }
        }
    }

    #[test]
    fn equal_values_of_different_kinds_have_one_hash() {
        let up = Value::from(Game::UP);
        let mutable = crate::value::mutable::Mutable::holding(&list(&[1]));
        let pairs = [
            (Value::from("up"), Value::output("up")),
            (up.clone(), Value::compound(vec![up], Vec::new())),
            (Value::from(0i64), Value::compound(Vec::new(), Vec::new())),
            (list(&[1]), mutable.into()),
        ];
        for (a, b) in pairs {
            assert_eq!(a, b);
            assert_eq!(FxBuildHasher.hash_one(&a), FxBuildHasher.hash_one(&b));
        }
    }

    #[test]
    fn a_form_differs_from_its_value() {
        let form = Value::form([vec![0i64.into()], Vec::new()]);
        assert_ne!(form, Value::from(1i64));
        assert_eq!(form.any_game().unwrap(), Value::from(1i64));
    }
}
