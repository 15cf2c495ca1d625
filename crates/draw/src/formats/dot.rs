//! DOT, for Graphviz to lay out.

use std::fmt::Write;

use super::svg::hex;
use crate::picture::Diagram;

/// The text as a string of DOT. Graphviz reads entities and backslash codes even in a plain label.
fn quoted(text: &str) -> String {
    let escaped = text
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;");
    format!("\"{escaped}\"")
}

pub(super) fn write<'a>(diagrams: impl Iterator<Item = &'a Diagram>) -> String {
    let mut dot = String::from("digraph {\n  node [shape=box, style=rounded];\n");
    for (part, diagram) in diagrams.enumerate() {
        for (place, node) in diagram.nodes.iter().enumerate() {
            _ = write!(dot, "  v{part}_{place} [label={}", quoted(&node.label.text));
            if node.is_cut {
                dot += ", style=\"rounded,dashed\"";
            }
            dot += "];\n";
        }
        let direction = if diagram.has_arrows {
            "forward"
        } else {
            "none"
        };
        for arc in &diagram.arcs {
            let [from, to] = arc.ends;
            let colour = hex(arc.pen.colour);
            let width = arc.pen.width;
            let style = if arc.pen.is_dashed { "dashed" } else { "solid" };
            _ = write!(dot, "  v{part}_{from} -> v{part}_{to} [color=\"{colour}\"");
            _ = write!(dot, ", penwidth={width}, style={style}, dir={direction}");
            if let Some(note) = &arc.note {
                _ = write!(dot, ", label={}", quoted(&note.text));
            }
            dot += "];\n";
        }
    }
    dot + "}\n"
}
