//! Indexing lists, sets, maps, strings and grids. Indices count from 1, and offsets from 0.

use std::ops::Range;
use std::sync::Arc;

use upstar_values::budget;

use super::mutable::Mutable;
use super::{Computed, Datum, Elements, Value};
use crate::syntax::error::Fault;

/// Where `wanted` is in a set's elements or a map's keys, or else where it would go.
pub(crate) fn place_of(sorted: &[Value], wanted: &Value) -> Result<usize, usize> {
    sorted.binary_search_by(|element| element.sort_order(wanted))
}

/// The number of elements, entries, characters or cells.
pub(crate) fn size(value: &Value) -> Result<usize, Fault> {
    Ok(match &value.0 {
        Datum::Map([keys, _]) => keys.len(),
        Datum::Text(text) | Datum::Output(text) => text.chars().count(),
        Datum::Figure(_, figure) => figure.text.chars().count(),
        Datum::Mutable(mutable) => match &**mutable {
            Mutable::Set(table) | Mutable::Map(table) => table.len(),
            _ => size(&mutable.contents())?,
        },
        Datum::Strip(strip) => strip.cells().len(),
        _ => value.elements()?.len(),
    })
}

/// The offset of an index, which counts from 1.
pub(crate) fn offset(index: &Value, length: usize) -> Result<usize, Fault> {
    match usize::try_from(index.integer()? - 1u8) {
        Ok(offset) if offset < length => Ok(offset),
        _ if length == 0 => Err(Fault::new("there is no element to index")),
        _ => Err(Fault::new(format!("the index must be from 1 to {length}"))),
    }
}

/// The offsets from index `first` to index `last`. There are none if `last` is just before `first`.
pub(crate) fn offsets(first: &Value, last: &Value, length: usize) -> Result<Range<usize>, Fault> {
    let first = first.count()?;
    let last = last.count()?;
    if first == 0 || first - 1 > last || last > length {
        let message = format!("the indices must be in order, from 1 to {length}");
        return Err(Fault::new(message));
    }
    Ok(first - 1..last)
}

/// `collection[key]`. A cell off the edge of a grid is `Nothing`.
pub(crate) fn index(collection: &Value, key: &Value) -> Computed {
    match &collection.0 {
        Datum::Grid(grid) | Datum::Strip(grid) => match collection.cell(key)? {
            Some(place) => Ok(i64::from(grid.cells()[place]).into()),
            None => Ok(Value::NOTHING),
        },
        Datum::Graph(graph) => Ok(Value(Datum::Vertex(graph.clone(), graph.vertex(key)?))),
        Datum::Vertex(graph, vertex) => graph.edge_at(*vertex, key),
        Datum::Map([keys, values]) => match place_of(keys, key) {
            Ok(place) => Ok(values[place].clone()),
            Err(_) => Err(missing(key)),
        },
        Datum::Text(text) => {
            let place = offset(key, size(collection)?)?;
            let character: String = text.chars().skip(place).take(1).collect();
            Ok(character.as_str().into())
        }
        _ => {
            if let Some(Mutable::Map(table)) = collection.as_mutable() {
                return table.get(key).ok_or_else(|| missing(key));
            }
            let collection = collection.frozen();
            let elements = collection.elements()?;
            Ok(elements[offset(key, elements.len())?].clone())
        }
    }
}

fn missing(key: &Value) -> Fault {
    Fault::new(format!("the map has no key {}", key.quoted()))
}

impl Value {
    /// Whether it is a list, a set or a map, perhaps a mutable one.
    pub(crate) fn is_collection(&self) -> bool {
        matches!(self.0, Datum::List(_) | Datum::Set(_) | Datum::Map(_))
            || matches!(self.0, Datum::Mutable(_)) && self.is_mutable()
    }

    /// The list or the set of what a collection holds now. A map holds its entries.
    pub(crate) fn members(&self) -> Computed {
        let collection = self.frozen();
        if let Datum::Map([keys, values]) = &collection.0 {
            budget::reserve(keys.len() * (size_of::<Elements>() + 3 * size_of::<Value>()));
            let pairs = keys.iter().zip(values.iter());
            let entries = pairs.map(|(key, value)| Value::map_entry(key, value));
            return Ok(Value(Datum::Set(Elements::new(entries.collect()))));
        }
        collection.elements()?;
        Ok(collection.into_owned())
    }

    /// A set or a map if this is one, and otherwise a list, with these members.
    pub(crate) fn with_members(&self, members: Vec<Value>) -> Computed {
        Ok(match self.0 {
            Datum::Set(_) => Value::set(members),
            Datum::Map(_) => {
                let mut entries = Vec::with_capacity(members.len());
                for member in &members {
                    let (key, value) = member.entry()?;
                    entries.push((key.clone(), value.clone()));
                }
                Value::map(entries)
            }
            _ => Value::list(members),
        })
    }

    /// The keys of a map, and their values.
    pub(crate) fn keys_and_values(&self) -> Result<&[Arc<Elements>; 2], Fault> {
        match &self.0 {
            Datum::Map(entries) => Ok(entries),
            _ => Err(self.mismatch("a map")),
        }
    }

    pub(crate) fn map_entry(key: &Value, value: &Value) -> Value {
        Value(Datum::Entry(Elements::new(vec![
            key.clone(),
            value.clone(),
        ])))
    }

    /// The key and the value of an entry.
    pub(crate) fn entry(&self) -> Result<(&Value, &Value), Fault> {
        match &self.0 {
            Datum::Entry(pair) => Ok((&pair[0], &pair[1])),
            _ => Err(self.mismatch("an entry of a map")),
        }
    }
}
