//! DOT, for Graphviz to lay out.

use std::fmt::Write;

use crate::diagram::Diagram;
use crate::svg::hex;

/// Graphviz reads entities and backslash codes even in a plain label.
fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;")
    )
}

pub(crate) fn write(diagrams: &[Diagram]) -> String {
    let mut dot = String::from("digraph {\n  node [shape=box, style=rounded];\n");
    for (part, diagram) in diagrams.iter().enumerate() {
        for (place, node) in diagram.nodes.iter().enumerate() {
            _ = writeln!(
                dot,
                "  v{part}_{place} [label={}{}];",
                quoted(&node.label.text),
                if node.is_cut {
                    ", style=\"rounded,dashed\""
                } else {
                    ""
                }
            );
        }
        for arc in &diagram.arcs {
            let note = arc
                .note
                .as_ref()
                .map(|note| format!(", label={}", quoted(&note.text)))
                .unwrap_or_default();
            let (style, direction) = (
                if arc.pen.is_dashed { "dashed" } else { "solid" },
                if diagram.has_arrows {
                    "forward"
                } else {
                    "none"
                },
            );
            let [from, to] = arc.ends;
            _ = writeln!(
                dot,
                "  v{part}_{from} -> v{part}_{to} [color=\"{}\", penwidth={}, style={style}, dir={direction}{note}];",
                hex(arc.pen.colour),
                arc.pen.width
            );
        }
    }
    dot + "}\n"
}
