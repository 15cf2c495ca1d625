//! The statements for paths, text and tiles. A mark with no role has a style named for its look.

use super::labels::{Setting, type_size};
use super::{Writer, decimal, node_name};
use crate::picture::{BLACK, Colour, FOLDED, Mix, Path, Pen, REPEATING, Text, Tile, WHITE};

/// The room on either side of the label of a node, and of its outermost edges.
const PADDING: f64 = 4.0;

/// How much room text that stands free has, besides its own width.
fn slack(role: Option<&str>) -> f64 {
    match role {
        // These run outwards from a heat map.
        Some("row name" | "column name") => f64::INFINITY,
        Some("x tick") => 5.0,
        _ => 2.0,
    }
}

fn is_circle(tile: &Tile) -> bool {
    tile.size == [2.0 * tile.radius; 2]
}

fn usual_role(tile: &Tile) -> String {
    let is_cut = tile.pen.is_some_and(|pen| pen.is_dashed);
    let cut = if is_cut { "cut " } else { "" };
    let kind = match (tile.name, tile.pen, tile.fill) {
        (None, ..) if is_circle(tile) => "dot",
        (None, ..) => "box",
        (_, None, _) => "frame",
        (.., None | Some(WHITE)) => "vertex",
        (.., Some(FOLDED)) => "folded vertex",
        (.., Some(REPEATING)) => "repeating vertex",
        _ => "shaded vertex",
    };
    format!("{cut}{kind}")
}

impl Writer<'_> {
    pub(super) fn stroke(&mut self, pen: Option<Pen>) -> Vec<String> {
        let mut options = Vec::new();
        if let Some(pen) = pen {
            options.push(format!("draw={}", self.colours.name(pen.colour)));
            options.push(format!("line width={}", self.length(pen.width)));
            if let Some(dashes) = pen.dashes() {
                let [on, off] = dashes.map(|length| self.length(length.max(0.1 / self.scale)));
                options.push(format!("dash pattern=on {on} off {off}"));
            }
        }
        options
    }

    fn fill(&mut self, colour: Option<Colour>) -> Option<String> {
        colour.map(|colour| format!("fill={}", self.colours.name(colour)))
    }

    /// Black text is left in the colour of the document's own.
    pub(super) fn ink(&mut self, colour: Colour) -> Option<String> {
        (colour != BLACK).then(|| format!("text={}", self.colours.name(colour)))
    }

    pub(super) fn path(&mut self, path: &Path, role: Option<&str>) -> String {
        let mut options = self.stroke(path.pen);
        options.extend(self.fill(path.fill));
        let (command, usual, close) = match path.fill {
            Some(_) => ("path", "area", " -- cycle"),
            None if path.pen.is_none() => ("path", "line", ""),
            None => ("draw", "line", ""),
        };
        let style = self.styles.name(role.unwrap_or(usual), options);
        let mut statement = format!("\\{command}[{style}] {}", self.at(path.start));
        let mut from = path.start;
        for &segment in &path.segments {
            let link = self.link(from, segment);
            from = segment.end();
            statement += &format!(" {link} {}", self.at(from));
        }
        statement + close
    }

    pub(super) fn text(&mut self, text: &Text, role: Option<&str>) -> String {
        let mut options = Vec::from_iter(self.ink(text.colour));
        options.extend(type_size(&text.label));
        let [x, y] = text.centre;
        let half = text.label.width() / 2.0;
        let mut ahead = 0.0;
        if text.along == 0.0 {
            options.push("anchor=west".into());
            ahead = -half;
        } else if text.along == 1.0 {
            options.push("anchor=east".into());
            ahead = half;
        }
        let mut place = [x + ahead, y];
        if text.is_upright {
            options.push("rotate=90".into());
            place = [x, y - ahead];
        }
        let mut used = vec![self.styles.name(role.unwrap_or("annotation"), options)];
        let setting = match role {
            Some("caption") => Setting::Prose,
            _ => Setting::Literal,
        };
        used.extend(self.fitting(&text.label, text.label.width() + slack(role)));
        let words = setting.latex(&text.label);
        format!(
            "\\node[{}] at {} {{{words}}}",
            used.join(", "),
            self.at(place)
        )
    }

    pub(super) fn tile(&mut self, tile: &Tile, role: Option<&str>) -> String {
        let role = role.map_or_else(|| usual_role(tile), String::from);
        let mut options = self.stroke(tile.pen);
        // Each cell of a heat map has a shade of its own, which is no part of its style.
        let mut own = Vec::new();
        match tile.fill.and_then(Mix::of) {
            Some(_) => own.extend(self.fill(tile.fill)),
            None => options.extend(self.fill(tile.fill)),
        }
        if tile.radius > 0.0 && !is_circle(tile) {
            options.push(format!("rounded corners={}", self.length(tile.radius)));
        }
        let (command, rest) = if tile.name.is_some() || tile.label.is_some() {
            ("node", self.tile_as_node(tile, &mut options, &mut own))
        } else {
            ("path", self.tile_as_path(tile, &mut options))
        };
        own.insert(0, self.styles.name(&role, options));
        format!("\\{command}[{}] {rest}", own.join(", "))
    }

    fn tile_as_path(&self, tile: &Tile, options: &mut Vec<String>) -> String {
        if is_circle(tile) {
            options.push(format!("radius={}", self.length(tile.radius)));
            return format!("{} circle", self.at(tile.centre));
        }
        let [x, y] = tile.centre;
        let [a, b] = tile.size.map(|side| side / 2.0);
        let [low, high] = [[x - a, y + b], [x + a, y - b]];
        format!("{} rectangle +{}", self.at(low), self.step(low, high))
    }

    /// What follows the options of a node. It adds to the `options` of its style, and to its `own`.
    fn tile_as_node(
        &mut self,
        tile: &Tile,
        options: &mut Vec<String>,
        own: &mut Vec<String>,
    ) -> String {
        // A node is scaled as a whole, so its sizes are not.
        let size = |key: &str, length: f64| format!("minimum {key}={}pt", decimal(length, 1));
        let [width, height] = tile.size;
        let mut room = width;
        options.extend(self.ink(tile.ink));
        match (tile.name, &tile.label) {
            _ if is_circle(tile) => options.extend(["circle".to_owned(), size("size", width)]),
            (None, _) => options.extend([size("width", width), size("height", height)]),
            (Some(_), None) => own.extend([size("width", width), size("height", height)]),
            // The box of a vertex is as wide as its label is in the document, or as its edges need.
            (Some(name), Some(_)) => {
                options.extend([size("size", height), format!("inner xsep={PADDING}pt")]);
                let spread = self.spreads.get(&name).copied().unwrap_or_default();
                let for_edges = (2.0 * (spread + PADDING)).min(width);
                if for_edges > height + 0.05 {
                    own.push(size("width", for_edges));
                }
                room -= PADDING;
            }
        }
        let mut words = String::new();
        if let Some(label) = &tile.label {
            options.extend(type_size(label));
            own.extend(self.fitting(label, room));
            words = Setting::Literal.latex(label);
        }
        let name = tile.name.map(|name| format!("({}) ", node_name(name)));
        let name = name.unwrap_or_default();
        format!("{name}at {} {{{words}}}", self.at(tile.centre))
    }
}
