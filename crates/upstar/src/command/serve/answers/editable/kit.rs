//! Which editor a ruleset has, and the pieces that it offers.

use serde::Serialize;
use upstar_rules::{Look, Meaning, Parameter, Pieces, Rules, Surface};
use upstar_script::{BoardRuleset, Dialect, GraphRuleset};

/// No more characters than this fit on a vertex.
const LONGEST_MARK: usize = 2;

/// What the positions of a ruleset are made of. `extras` names the numbers that follow the rest.
#[derive(PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Kit {
    Grid {
        pieces: Vec<Piece>,
        strip: bool,
        /// This is `squares`, `chequered`, `go` or `xiangqi`.
        surface: &'static str,
        extras: &'static [&'static str],
    },
    Dots,
    Numbers {
        part: &'static str,
        numbers: &'static [&'static str],
        extras: &'static [&'static str],
    },
    Graph {
        /// There are none if the vertices have weights.
        vertices: Vec<Piece>,
        edges: Vec<Piece>,
        weighted: bool,
        directed: bool,
        /// Whether the first vertex is always the ground.
        grounded: bool,
        /// Whether it is written as CGSuite's paths, which is all that some rulesets read.
        paths: bool,
        /// The maps that read those paths, if the ruleset's own would not.
        maps: Option<[String; 2]>,
    },
    Text,
}

/// What a cell, a vertex or an edge can be.
#[derive(PartialEq, Serialize)]
pub(super) struct Piece {
    /// In a script's graph this may be any text, or none.
    pub letter: String,
    /// What stands for it in CGSuite's paths.
    key: String,
    /// What is written on it.
    mark: String,
    pub name: String,
    look: &'static str,
    owner: Option<&'static str>,
}

impl From<Meaning> for Piece {
    fn from(meaning: Meaning) -> Piece {
        Piece {
            letter: meaning.letter.into(),
            key: String::new(),
            mark: meaning.letter.into(),
            name: match meaning.name {
                "" => meaning.letter.into(),
                name => name.into(),
            },
            look: match meaning.look {
                Look::Plain => "plain",
                Look::Blocked => "blocked",
                Look::Coloured => "coloured",
                Look::Lettered => "lettered",
                Look::Ground => "ground",
                Look::Token => "token",
            },
            owner: meaning.owner.map(|player| ["left", "right"][player]),
        }
    }
}

impl Piece {
    /// The vertex or the edge of a script's graph that has this key. `kind` says which it is.
    fn of_key(key: &str, kind: &str) -> Piece {
        let (name, look) = match key {
            "" => (format!("plain {kind}"), "plain"),
            _ => (format!("{kind} {key}"), "lettered"),
        };
        let owner = key.parse().ok().map(Meaning::guessed).map(Piece::from);
        Piece {
            letter: key.into(),
            key: key.into(),
            mark: key.into(),
            name,
            look,
            owner: owner.and_then(|guessed| guessed.owner),
        }
    }
}

/// The vertices or the edges of a script's graph. If a key is too long to stand on one, all of them
/// are numbered.
fn pieces_of_keys(keys: &[String], kind: &str) -> Vec<Piece> {
    let mut pieces = Vec::from_iter(keys.iter().map(|key| Piece::of_key(key, kind)));
    if keys.iter().any(|key| key.chars().count() > LONGEST_MARK) {
        let marked = pieces.iter_mut().filter(|piece| !piece.key.is_empty());
        for (number, piece) in (1..).zip(marked) {
            piece.mark = format!("#{number}");
        }
    }
    pieces
}

/// The vertices or the edges of a built-in graph. A letter that is none of the `keys` has no label.
fn keyed_pieces(meanings: Vec<Meaning>, keys: &[(String, Parameter)]) -> Vec<Piece> {
    let mut pieces = pieces(meanings);
    for piece in &mut pieces {
        if keys.iter().any(|(key, _)| *key == piece.letter) {
            piece.key = piece.letter.clone();
        }
    }
    pieces
}

fn pieces(meanings: impl IntoIterator<Item = Meaning>) -> Vec<Piece> {
    meanings.into_iter().map(Piece::from).collect()
}

impl Kit {
    pub fn of(rules: &Rules, dialect: Dialect) -> Kit {
        let legend = rules.legend();
        let grid = |surface| Kit::Grid {
            pieces: pieces(rules.piece_meanings()),
            strip: matches!(rules.pieces(), Pieces::Strip(_)),
            surface,
            extras: legend.extras,
        };
        match rules.pieces() {
            Pieces::Grid(_) | Pieces::Strip(_) => match legend.surface {
                Surface::Squares => grid("squares"),
                Surface::Chequered => grid("chequered"),
                Surface::Go => grid("go"),
                Surface::Xiangqi => grid("xiangqi"),
                Surface::DotsAndLines => Kit::Dots,
            },
            Pieces::Numbers(_) => Kit::Numbers {
                part: legend.part,
                numbers: legend.numbers,
                extras: legend.extras,
            },
            Pieces::Network(_, _, directed) => {
                let keys = rules.graph_keys().filter(|_| dialect.takes_only_paths());
                let paths = keys.is_some();
                let [vertex_keys, edge_keys] = keys.unwrap_or_default();
                let vertices = rules.piece_meanings();
                // In paths the ground is the first vertex.
                let has_ground = vertices.iter().any(|vertex| vertex.look == Look::Ground);
                Kit::Graph {
                    vertices: keyed_pieces(vertices, &vertex_keys),
                    edges: keyed_pieces(rules.edge_meanings(), &edge_keys),
                    weighted: rules.has_weights(),
                    directed,
                    grounded: legend.starts_at_ground || paths && has_ground,
                    paths,
                    maps: None,
                }
            }
        }
    }

    pub fn of_own(ruleset: &BoardRuleset) -> Kit {
        Kit::Grid {
            pieces: pieces(ruleset.pieces.chars().map(Meaning::guessed)),
            strip: ruleset.is_strip,
            surface: "squares",
            extras: &[],
        }
    }

    pub fn of_own_graphs(ruleset: &GraphRuleset) -> Kit {
        Kit::Graph {
            vertices: pieces_of_keys(&ruleset.keys[0], "vertex"),
            edges: pieces_of_keys(&ruleset.keys[1], "edge"),
            weighted: false,
            directed: false,
            grounded: false,
            paths: true,
            maps: ruleset.maps.clone(),
        }
    }

    /// The heading under which a built-in ruleset with this kit is listed.
    pub fn group(&self) -> &'static str {
        match self {
            Kit::Grid { strip: true, .. } => "On a strip",
            Kit::Grid { .. } | Kit::Dots => "On a grid",
            Kit::Numbers { numbers: [_], .. } => "On heaps",
            Kit::Numbers { .. } => "On pairs of numbers",
            Kit::Graph { .. } => "On a graph",
            Kit::Text => "Without a board",
        }
    }
}
