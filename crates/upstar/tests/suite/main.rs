//! Upstar's tests, through its public library and its command. They are one program, so they link once.

mod bad_input;
mod collections;
mod command;
mod distances;
mod heaps;
mod introductions;
mod language;
mod laws;
mod limits;
mod live;
mod loopy;
mod loopy_distances;
mod manual;
mod measures;
mod misere;
mod notation;
mod prompt;
mod rulesets;
mod search;
mod sequences;
mod solver;
mod support;
mod tables;
mod theory;
mod values;
