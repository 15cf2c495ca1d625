//! Results with several named parts, such as `Periodicity(Period => 3, Preperiod => 0, Saltus => 0)`.

use super::{Datum, Elements, Value};

pub(crate) struct Shape {
    pub name: &'static str,
    pub fields: &'static [&'static str],
}

macro_rules! shapes {
    ($($constant:ident $name:ident($($field:ident)*);)*) => {
        pub(crate) mod shapes {
            $(pub(crate) static $constant: super::Shape = super::Shape { name: stringify!($name), fields: &[$(stringify!($field)),*] };)*
        }
        pub(crate) static SHAPES: &[&Shape] = &[$(&shapes::$constant),*];
    };
}

shapes! {
    PERIODICITY Periodicity(Period Preperiod Saltus);
    QUOTIENT Quotient(IsComplete LargestHeap Order Presentation PPortion Heaps Period Preperiod);
    SMALLNESS Smallness(Verdict Copies Reason);
    MOVE Move(Component Option Result);
    BOUNDS Bounds(Lower Upper IsExact);
    EDIT Edit(Kind Player From To Cost);
    NEIGHBOUR Neighbour(Index Game Distance);
    EVIDENCE Evidence(Verdict Limit Terms Distances);
    SURVEYED_GRAPH SurveyedGraph(Game IsPlumtree IsStopper IsStopperSided Verdict);
    PAPER_CLAIM PaperClaim(Section Statement Computed Verdict);
    WORKING Working(Value Outcome Reasons LeftWins RightWins);
    PLAY_ADVICE PlayAdvice(Hottest Thermostrat Ambient Best);
    HEAP_VALUES HeapValues(Values Period Preperiod CheckedTo);
    FIND Find(Position Value Score IsProvedBest);
}

impl Shape {
    pub fn of<const N: usize>(&'static self, values: [Value; N]) -> Value {
        debug_assert_eq!(N, self.fields.len());
        Value(Datum::Record(self, Elements::new(values.into())))
    }
}

impl Value {
    /// The names and the values of the parts of a result such as a period, or the entries of a map.
    pub fn as_entries(&self) -> Option<Vec<(Value, Value)>> {
        match &self.0 {
            Datum::Record(shape, values) => Some(
                shape
                    .fields
                    .iter()
                    .map(|&field| field.into())
                    .zip(values.iter().cloned())
                    .collect(),
            ),
            Datum::Map([keys, values]) => {
                Some(keys.iter().cloned().zip(values.iter().cloned()).collect())
            }
            _ => None,
        }
    }
}
