//! The files of the page, which are built into the command.

/// A file's path on the server, and its contents.
pub struct File {
    pub path: &'static str,
    pub contents: &'static str,
}

/// The file at this path in the folder `page`.
macro_rules! page {
    ($path:literal) => {
        File {
            path: concat!("/", $path),
            contents: include_str!(concat!("page/", $path)),
        }
    };
}

pub const FILES: &[File] = &[
    File {
        path: "/",
        contents: include_str!("page/index.html"),
    },
    page!("address.js"),
    page!("answers.css"),
    page!("dom.js"),
    page!("download.js"),
    page!("editors.css"),
    page!("editors/controls.js"),
    page!("editors/dots.js"),
    page!("editors/editor.js"),
    page!("editors/expression.js"),
    page!("editors/focus.js"),
    page!("editors/graph.js"),
    page!("editors/graph_drawing.js"),
    page!("editors/graph_edits.js"),
    page!("editors/graph_input.js"),
    page!("editors/graph_layout.js"),
    page!("editors/grid.js"),
    page!("editors/numbers.js"),
    page!("editors/part.js"),
    page!("figure.js"),
    page!("figures.css"),
    page!("form.js"),
    page!("page.css"),
    page!("page.js"),
    page!("panel.js"),
    page!("server.js"),
    page!("stepping.js"),
    page!("viewer.js"),
    page!("views/check.js"),
    page!("views/compare.js"),
    page!("views/deeper.js"),
    page!("views/editing.js"),
    page!("views/game.js"),
    page!("views/moves.js"),
    page!("views/opponent.js"),
    page!("views/play.js"),
    page!("views/sequence.js"),
    page!("views/sides.js"),
];

impl File {
    pub fn content_type(&self) -> &'static str {
        match self.path.rsplit_once('.') {
            Some((_, "js")) => "text/javascript; charset=utf-8",
            Some((_, "css")) => "text/css; charset=utf-8",
            _ => "text/html; charset=utf-8",
        }
    }
}
