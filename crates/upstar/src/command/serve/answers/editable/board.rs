//! What stands on a board, a graph or some heaps. Numbers are texts, since the page's own numbers
//! have only 53 bits.

use serde::Serialize;
use upstar_rules::{LabelledGraph, Layout, Network, Position};

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Board {
    Cells {
        /// The letters of each row, from the top.
        rows: Vec<Vec<char>>,
        extras: Vec<String>,
    },
    Numbers {
        parts: Vec<Vec<String>>,
        extras: Vec<String>,
    },
    Graph {
        vertices: Vec<Vertex>,
        edges: Vec<Edge>,
    },
    Text {
        text: String,
    },
}

#[derive(Serialize)]
pub(super) struct Vertex {
    /// Its letter, or its weight.
    pub label: String,
}

#[derive(Serialize)]
pub(super) struct Edge {
    pub from: usize,
    pub to: usize,
    pub letter: String,
}

impl Board {
    pub fn of(position: &Position) -> Board {
        match position.layout() {
            Layout::Grid(_) => Board::of_rows(&position.board_text()),
            Layout::Scored(_, lead) => Board::Cells {
                rows: rows(&position.board_text()),
                extras: vec![lead.to_string()],
            },
            Layout::Network(network) => Board::of_network(network),
            Layout::Numbers(numbers) => {
                let legend = position.rules().legend();
                let mut texts: Vec<String> = numbers.iter().map(u64::to_string).collect();
                let extras = texts.split_off(texts.len().saturating_sub(legend.extras.len()));
                let parts = texts.chunks(legend.numbers.len()).map(<[String]>::to_vec);
                Board::Numbers {
                    parts: parts.collect(),
                    extras,
                }
            }
        }
    }

    /// The board whose rows are between the bars of `text`.
    pub fn of_rows(text: &str) -> Board {
        Board::Cells {
            rows: rows(text),
            extras: Vec::new(),
        }
    }

    fn of_network(network: &Network) -> Board {
        let vertices = (0..network.labels.len()).map(|vertex| Vertex {
            label: network.letter_text(vertex).replace(['{', '}'], ""),
        });
        let edges = network.links.iter().map(|link| Edge {
            from: link.ends[0] as usize,
            to: link.ends[1] as usize,
            letter: char::from(link.colour).into(),
        });
        Board::Graph {
            vertices: vertices.collect(),
            edges: edges.collect(),
        }
    }

    /// A script's graph, whose labels are their texts.
    pub fn of_graph(graph: &LabelledGraph<String>) -> Board {
        let vertices = graph.labels().iter().cloned().map(|label| Vertex { label });
        let edges = graph.edges().map(|edge| Edge {
            from: edge.from,
            to: edge.to,
            letter: edge.label,
        });
        Board::Graph {
            vertices: vertices.collect(),
            edges: edges.collect(),
        }
    }
}

fn rows(text: &str) -> Vec<Vec<char>> {
    let rows = text.split_terminator('|');
    rows.map(|row| row.chars().collect()).collect()
}
