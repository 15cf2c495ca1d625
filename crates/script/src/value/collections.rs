//! Indexing lists, sets, maps, strings and grids. Indices count from 1, and offsets from 0.

use super::{Computed, Datum, Value};
use crate::syntax::error::Fault;

pub(crate) fn place_of(sorted: &[Value], wanted: &Value) -> Result<usize, usize> {
    sorted.binary_search_by(|element| element.sort_order(wanted))
}

pub(crate) fn size(value: &Value) -> Result<usize, Fault> {
    Ok(match &value.0 {
        Datum::Map([keys, _]) => keys.len(),
        Datum::Text(text) | Datum::Output(text) => text.chars().count(),
        Datum::Strip(strip) => strip.cells().len(),
        _ => value.elements()?.len(),
    })
}

/// The offset of an index, which counts from 1.
pub(crate) fn offset(index: &Value, length: usize) -> Result<usize, Fault> {
    let offset = usize::try_from(index.integer()? - 1u8)
        .ok()
        .filter(|&offset| offset < length);
    offset.ok_or_else(|| {
        Fault::new(if length == 0 {
            "there is no element to index".into()
        } else {
            format!("the index must be from 1 to {length}")
        })
    })
}

/// The offsets from index `first` to index `last`. There are none if `last` is just before `first`.
pub(crate) fn span(
    first: &Value,
    last: &Value,
    length: usize,
) -> Result<std::ops::Range<usize>, Fault> {
    let range = first
        .count()?
        .checked_sub(1)
        .zip(Some(last.count()?))
        .filter(|&(start, end)| start <= end && end <= length);
    range
        .map(|(start, end)| start..end)
        .ok_or_else(|| Fault::new(format!("the indices must be in order, from 1 to {length}")))
}

pub(crate) fn index(collection: &Value, key: &Value) -> Computed {
    match &collection.0 {
        Datum::Grid(grid) | Datum::Strip(grid) => {
            Ok(collection.cell(key)?.map_or(Value::NOTHING, |place| {
                i64::from(grid.cells()[place]).into()
            }))
        }
        Datum::Map([keys, values]) => place_of(keys, key)
            .map(|place| values[place].clone())
            .map_err(|_| Fault::new(format!("the map has no key {}", key.quoted()))),
        Datum::Text(text) => Ok(text
            .chars()
            .skip(offset(key, size(collection)?)?)
            .take(1)
            .collect::<String>()
            .as_str()
            .into()),
        _ => collection
            .frozen()
            .elements()
            .and_then(|elements| Ok(elements[offset(key, elements.len())?].clone())),
    }
}
