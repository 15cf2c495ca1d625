//! What an editor needs of a script's ruleset on graphs: a key for each label that it can offer.

use std::collections::BTreeMap;
use std::sync::Arc;

use upstar_rules::LabelledGraph;

use crate::eval::arguments::Arguments;
use crate::value::graph_text::Labelling;
use crate::value::object::Object;
use crate::value::parameters::owner;
use crate::value::{Datum, Value};

/// A ruleset of a script's own, on graphs.
#[doc(hidden)]
pub struct GraphRuleset {
    /// The input that gives it.
    pub name: String,
    /// The texts that stand for the labels of vertices, and then for those of edges.
    pub keys: [Vec<String>; 2],
    /// The inputs for the two maps from keys to labels, unless it reads all the keys itself.
    pub maps: Option<[String; 2]>,
}

/// The keys for the labels of vertices, or of edges.
struct Legend<'a> {
    reading: &'a Labelling<'a>,
    /// The map or the function by which the ruleset reads them.
    mapping: &'a Value,
    labels: BTreeMap<String, Value>,
}

/// A key is written between braces.
fn can_be_written(key: &str) -> bool {
    !key.contains('}')
}

impl<'a> Legend<'a> {
    /// The keys of the ruleset's two maps. Of a function, only the empty key is tried.
    fn both(reading: &'a Labelling<'a>) -> [Legend<'a>; 2] {
        [&reading.vertices, &reading.edges].map(|mapping| {
            let keys = match &mapping.frozen().0 {
                Datum::Map([keys, _]) => keys.to_vec(),
                _ => vec!["".into()],
            };
            let entry = |key: Value| {
                let text = key.as_text().filter(|key| can_be_written(key))?.to_owned();
                Some((text, reading.image(mapping, key).ok()??))
            };
            Legend {
                reading,
                mapping,
                labels: keys.into_iter().filter_map(entry).collect(),
            }
        })
    }

    /// The key of `label`. If it has none yet, it gets the first that is free of the one `written`
    /// for it, its own text, and the numbers.
    fn key_for(&mut self, label: &Value, written: &str) -> String {
        let has_label = |key: &&str| self.labels.get(*key) == Some(label);
        let mut known = std::iter::once(written).chain(self.labels.keys().map(String::as_str));
        if let Some(key) = known.find(has_label) {
            return key.to_owned();
        }
        let numbers = (1_usize..).map(|number| number.to_string());
        let plain = [Some(written.to_owned()), label.to_input()];
        let mut keys = plain.into_iter().flatten().chain(numbers);
        let is_free = |key: &String| can_be_written(key) && !self.labels.contains_key(key);
        let key = keys.find(is_free).expect("the numbers never run out");
        self.labels.insert(key.clone(), label.clone());
        key
    }

    /// Whether the ruleset reads each key as its label.
    fn is_read(&self) -> bool {
        self.labels.iter().all(|(key, label)| {
            let read = self.reading.image(self.mapping, key.as_str().into());
            read.is_ok_and(|read| read.as_ref() == Some(label))
        })
    }

    fn map_input(&self) -> Option<String> {
        let entry = |(key, label): (&String, &Value)| (key.as_str().into(), label.clone());
        Value::map(self.labels.iter().map(entry).collect()).to_input()
    }
}

impl GraphRuleset {
    fn new(ruleset: &Arc<Object>, legends: &[Legend; 2]) -> Option<GraphRuleset> {
        let mut maps = None;
        if !legends.iter().all(Legend::is_read) {
            maps = Some([legends[0].map_input()?, legends[1].map_input()?]);
        }
        Some(GraphRuleset {
            name: Value(Datum::Object(ruleset.clone())).to_input()?,
            keys: (legends.each_ref()).map(|legend| legend.labels.keys().cloned().collect()),
            maps,
        })
    }
}

impl Value {
    /// The script's ruleset on graphs that this is, if it is one.
    #[doc(hidden)]
    pub fn as_graph_ruleset(&self) -> Option<GraphRuleset> {
        match &self.0 {
            Datum::Object(object) if object.class.has_base("GraphRuleset") => {
                GraphRuleset::new(object, &Legend::both(&object.graph_reading().ok()?))
            }
            _ => None,
        }
    }

    /// Its ruleset, and its graph with the key of each label, if it is a position with a script's
    /// own labels and those are all there is to it.
    #[doc(hidden)]
    pub fn on_graph(&self) -> Option<(GraphRuleset, LabelledGraph<String>)> {
        let (ruleset, given) = match &self.0 {
            Datum::Object(position) => {
                let graph = Value(Datum::Graph(position.graph()?.clone()));
                (position.graph_ruleset()?, graph)
            }
            Datum::Position(position) => {
                let ruleset = owner(position.rules()).filter(|it| it.has_own_labels())?;
                (ruleset, Value::graph_of(position)?)
            }
            _ => return None,
        };
        let graph = given.undirected_graph().ok()?;
        if ruleset.eval(Arguments::from_iter([given.clone()])).ok()? != *self {
            return None;
        }
        let reading = ruleset.graph_reading().ok()?;
        let mut legends = Legend::both(&reading);
        let mut keys = ruleset.graph_writing().ok()?.keys(graph).ok()?;
        for (legend, keys) in legends
            .iter_mut()
            .zip([&mut keys.vertices, &mut keys.edges])
        {
            for (&place, key) in keys {
                *key = legend.key_for(graph.label(place), key);
            }
        }
        Some((GraphRuleset::new(ruleset, &legends)?, keys.written(graph)))
    }
}
