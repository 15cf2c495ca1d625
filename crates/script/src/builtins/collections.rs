//! Built-ins on lists, sets and maps.

use std::sync::{Arc, Mutex};

use upstar_values::budget;

use super::numbers::first_and_rest;
use super::{Topic, table};
use crate::lock::lock;
use crate::syntax::error::Fault;
use crate::syntax::tree::{Operator, Prefix};
use crate::value::builtin::Call;
use crate::value::collections::{offset, offsets, place_of, size};
use crate::value::text::joined;
use crate::value::{Computed, Datum, Elements, Value, operators};

pub(super) static COLLECTIONS: Topic = Topic {
    title: "Collections",
    builtins: table! {
        Changeable "Add" ("list", "x") "`Nothing`, after putting x at the end of a `MutableList`", "m := MutableList(); m.Add(1); m.Size" => "1", add;
        Anything "Adjoin" ("c", "x") "c with one more element", "[4,5] Adjoin 6" => "[4,5,6]", |a| extended(&a[0], &a[1..]);
        Anything "Apply" ("c", "f") "the list or set of what f makes of each element", "(1..3).Apply(k -> *k)" => "[*,*2,*3]",
            |a| Ok(like(&a[0], a[0].elements()?.iter().map(|element| a.apply(1, element)).collect::<Result<_, _>>()?));
        Anything "Concat" ("c", "d") "the elements of both, or two strings joined", "[1] Concat [2,3]" => "[1,2,3]",
            |a| if a[0].as_text().is_some() { joined(&a[0], &a[1]) } else { extended(&a[0], a[1].elements()?) };
        Anything "Contains" ("c", "x") "whether x is an element, or a part of a string", "[3,1] Contains 1" => "true", contains;
        Anything "ContainsKey" ("map", "key") "whether the map has the key", "{1 => 10}.ContainsKey(2)" => "false", |a| Ok(place_of(&entries(&a[0])?[0], &a[1]).is_ok().into());
        Anything "Count" ("c", "f") "how many elements pass the test f", "(1..9).Count(k -> k % 2 == 0)" => "4", |a| Ok(passing(a)?.len().into());
        Anything "Exists" ("c", "f") "whether some element passes the test f", "[0,*].Exists(g -> g > 0)" => "false", |a| gives(a, true).map(Value::from);
        Anything "Filter" ("c", "f") "the elements that pass the test f", "[1,2,3].Filter(k -> k > 1)" => "[2,3]", |a| Ok(like(&a[0], passing(a)?));
        Anything "ForAll" ("c", "f") "whether every element passes the test f", "[^,1].ForAll(g -> g > 0)" => "true", |a| Ok((!gives(a, false)?).into());
        Anything "Head" ("c") "the first element", "[6,7].Head" => "6", |a| Ok(first_and_rest(a[0].elements()?)?.0.clone());
        Anything "Intersection" ("c", "d") "the elements of c that are in d", "{1,2} Intersection {2,5}" => "{2}", intersection;
        Anything "IsEmpty" ("c") "whether there is no element", "(4..3).IsEmpty" => "true", |a| Ok((size(&a[0])? == 0).into());
        Anything "Keys" ("map") "the set of keys", "{1 => 10}.Keys" => "{1}", |a| Ok(Value(Datum::Set(entries(&a[0])?[0].clone())));
        Anything "Length" ("c") "the number of elements, characters or cells", r#""abc".Length"# => "3", |a| size(&a[0]).map(Value::from);
        Anything "MutableList" ("c?") "a list that `Add` changes in place", "MutableList([1,2]).ToList" => "[1,2]",
            |a| Ok(Value(Datum::Mutable(Arc::new(Mutex::new(Elements::new(a.or(0, Vec::new(), |c| c.elements().map(<[_]>::to_vec))?))))));
        Anything "Size" ("c") "the number of elements or entries", "{0, {-1|1}}.Size" => "1", |a| size(&a[0]).map(Value::from);
        Anything "Sorted" ("c") "the list of the elements in order; lists go by their first difference", "[5/3,-1,3/2].Sorted" => "[-1,3/2,5/3]", sorted;
        Anything "Sublist" ("list", "i", "j") "the elements from i to j", "[6,7,8,9].Sublist(2,3)" => "[7,8]", |a| Ok(Value::list(a[0].elements()?[offsets(&a[1], &a[2], size(&a[0])?)?].to_vec()));
        Anything "Sum" ("c") "the sum of the elements", "Sum(+-k for k from 1 to 2)" => "+-{3|1}", sum;
        Anything "Tail" ("c") "all but the first element", "[6,7,8].Tail" => "[7,8]", |a| Ok(like(&a[0], first_and_rest(a[0].elements()?)?.1.to_vec()));
        Anything "ToList" ("c") "the elements as a list", "(1..3).ToList" => "[1,2,3]", |a| Ok(Value::list(a[0].elements()?.to_vec()));
        Anything "ToSet" ("c") "the elements as a set", "[2,2,1].ToSet" => "{1,2}", |a| Ok(Value::set(a[0].elements()?.to_vec()));
        Anything "Union" ("c", "d") "the set of the elements of both", "{1,2} Union {2,5}" => "{1,2,5}", |a| Ok(Value::set([a[0].elements()?, a[1].elements()?].concat()));
        Anything "Updated" ("c", "key", "x?") "a copy of a list, a map or a grid with x at the key; or a grid with all the entries of a map", "[7,8,9].Updated(2, 0)" => "[7,0,9]", updated;
        Anything "Values" ("map") "the set of values", "{1 => 10, 2 => 10}.Values" => "{10}", |a| Ok(Value::set(entries(&a[0])?[1].to_vec()));
    },
};

/// A set if `model` is one, and otherwise a list.
fn like(model: &Value, elements: Vec<Value>) -> Value {
    if matches!(model.0, Datum::Set(_)) {
        Value::set(elements)
    } else {
        Value::list(elements)
    }
}

fn extended(collection: &Value, more: &[Value]) -> Computed {
    let elements = collection.elements()?;
    budget::reserve(size_of_val(elements) + size_of_val(more));
    budget::tick_by(elements.len() as u32 / 8);
    Ok(like(collection, [elements, more].concat()))
}

fn entries(map: &Value) -> Result<&[Arc<Elements>; 2], Fault> {
    if let Datum::Map(entries) = &map.0 {
        Ok(entries)
    } else {
        Err(map.mismatch("a map"))
    }
}

fn add(arguments: &Call) -> Computed {
    let Datum::Mutable(list) = &arguments[0].0 else {
        return Err(arguments[0]
            .mismatch("a `MutableList`")
            .hint("`Adjoin` gives a longer copy of a list"));
    };
    Arc::make_mut(&mut lock(list)).push(arguments[1].clone());
    Ok(Value::NOTHING)
}

fn contains(arguments: &Call) -> Computed {
    Ok(match &arguments[0].0 {
        Datum::Set(elements) => place_of(elements, &arguments[1]).is_ok(),
        Datum::Text(text) => text.contains(arguments[1].text()?),
        _ => arguments[0].elements()?.contains(&arguments[1]),
    }
    .into())
}

fn passing(arguments: &Call) -> Result<Vec<Value>, Fault> {
    let tested = arguments[0].elements()?.iter().map(|element| {
        Ok(arguments
            .apply(1, element)?
            .boolean()?
            .then(|| element.clone()))
    });
    tested.filter_map(Result::transpose).collect()
}

fn gives(arguments: &Call, wanted: bool) -> Result<bool, Fault> {
    for element in arguments[0].elements()? {
        if arguments.apply(1, element)?.boolean()? == wanted {
            return Ok(true);
        }
    }
    Ok(false)
}

fn intersection(arguments: &Call) -> Computed {
    let others = Value::set(arguments[1].elements()?.to_vec());
    Ok(like(
        &arguments[0],
        arguments[0]
            .elements()?
            .iter()
            .filter(|element| place_of(others.spliced(), element).is_ok())
            .cloned()
            .collect(),
    ))
}

fn sorted(arguments: &Call) -> Computed {
    let mut elements = arguments[0].elements()?.to_vec();
    elements.sort_by(Value::sort_order);
    Ok(Value::list(elements))
}

fn sum(arguments: &Call) -> Computed {
    let (first, rest) = first_and_rest(arguments[0].elements()?)?;
    let first = if first.as_text().is_some() {
        first.clone()
    } else {
        operators::prefix(Prefix::Plus, first)?
    };
    rest.iter()
        .inspect(|_| budget::tick())
        .try_fold(first, |total, term| {
            operators::binary(Operator::Add, &total, term)
        })
}

fn updated(arguments: &Call) -> Computed {
    match (&arguments[0].0, &arguments[1..]) {
        (Datum::Grid(_) | Datum::Strip(_), [Value(Datum::Map([cells, pieces]))]) => {
            arguments[0].with_pieces(cells.iter().zip(pieces.iter()))
        }
        (Datum::Grid(_) | Datum::Strip(_), [cell, piece]) => {
            arguments[0].with_pieces([(cell, piece)])
        }
        (Datum::Map([keys, values]), [key, value]) => {
            let (range, mut copies) = (
                place_of(keys, key).map_or_else(|place| place..place, |place| place..place + 1),
                [keys.to_vec(), values.to_vec()],
            );
            budget::tick_by(keys.len() as u32 / 4);
            copies
                .iter_mut()
                .zip([&*key.frozen(), value])
                .for_each(|(copy, new)| drop(copy.splice(range.clone(), [new.clone()])));
            Ok(Value(Datum::Map(copies.map(Elements::new))))
        }
        (Datum::List(elements), [index, value]) => {
            let mut copy = elements.to_vec();
            budget::tick_by(copy.len() as u32 / 8);
            copy[offset(index, elements.len())?] = value.clone();
            Ok(Value::list(copy))
        }
        (_, [_]) => Err(Fault::new(
            "`Updated` needs a key and a value, or for a grid a map",
        )),
        _ => Err(arguments[0].mismatch("a list, a map or a grid")),
    }
}
