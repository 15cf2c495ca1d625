//! Arc Kayles.

use upstar_values::Player;

use super::plain::{GRAPH_SYNTAX, Single, owns};
use crate::logic::Plain;
use crate::{Family, Layout, Pieces, Ruleset, Sign, Solver};

pub static IMPARTIAL: Family = Family {
    path: "graph.ArcKayles",
    parameters: &[],
    rules: "A move picks an edge, and removes its two vertices with all their edges. A vertex is `.` and an edge is `-`.",
    syntax: GRAPH_SYNTAX,
    example: [r#"ArcKayles(".... 0-1,1-2,2-3")"#, "*2"],
    build: |_| {
        Single::new(
            Solver::new(ArcKayles { is_impartial: true }),
            Pieces::Network(".", "-", false),
        )
        .impartial()
        .kind()
    },
};

pub static PARTIZAN: Family = Family {
    path: "graph.PartizanArcKayles",
    rules: "Arc Kayles in which Left picks an edge `l` or `e`, and Right an edge `r` or `e`.",
    example: [r#"PartizanArcKayles(".... 0l1,1r2,2l3")"#, "{1|0}"],
    build: |_| {
        Single::new(
            Solver::new(ArcKayles {
                is_impartial: false,
            }),
            Pieces::Network(".", "lre", false),
        )
        .kind()
    },
    ..IMPARTIAL
};

struct ArcKayles {
    is_impartial: bool,
}

impl Plain for ArcKayles {}

impl Ruleset for ArcKayles {
    type Position = Layout;

    fn options(&self, layout: &Layout, player: Player, visit: &mut impl FnMut(Layout)) {
        let graph = layout.network();
        for link in graph.links.iter().filter(|link| owns(player, link.colour)) {
            visit(Layout::Network(
                graph.keeping(|vertex| !link.ends.contains(&vertex)),
            ));
        }
    }

    fn split(&self, layout: Layout, visit: &mut impl FnMut(Layout)) {
        layout
            .network()
            .components()
            .into_iter()
            .filter(|part| !part.links.is_empty())
            .map(Layout::Network)
            .for_each(visit);
    }

    fn normalize(&self, layout: Layout) -> (Layout, Sign) {
        layout.network().normalized()
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }
}
