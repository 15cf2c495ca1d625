//! Graphs in the language: what they print reads back, and scripts' rulesets play on them.

use std::hash::BuildHasher;

use fastrand::Rng;
use rustc_hash::FxBuildHasher;
use upstar_values::Style;

use crate::{Dialect, Session, Value};

fn value(session: &mut Session, input: &str) -> Value {
    let value = session.evaluate(input);
    value.unwrap_or_else(|error| panic!("{error}")).unwrap()
}

fn assert_prints(session: &mut Session, dialect: Dialect, rows: &[(&str, &str)]) {
    for (input, output) in rows {
        let text = value(session, input).to_text_in(Style::Text, dialect);
        assert_eq!(text.unwrap(), *output, "{input}");
    }
}

fn random_graph(rng: &mut Rng) -> String {
    let labels = [
        "Nothing",
        "Nothing",
        "1",
        "\"1\"",
        "-15",
        "\"\"",
        "\"}\"",
        "\"-\"",
        "\".\"",
        "{1|0}",
        "game.graph.Color.Red",
        "Graph.Cycle(3)",
    ];
    let [a, b, c] = [(); 3].map(|()| rng.choice(labels).unwrap());
    let kind = rng.choice(["Path", "Cycle", "Clique", "Star"]).unwrap();
    let count = rng.usize(2..5);
    let [i, j] = [(); 2].map(|()| rng.usize(1..=count));
    let directed = rng.choice(["", ".ToDirectedGraph"]).unwrap();
    format!(
        "Graph.{kind}({count}, {a}, {b}){directed}\
         .UpdatedVertexLabels({{{i} => {c}}}).DeleteEdgeByIndex({j}, 1)"
    )
}

#[test]
fn graphs_vertices_and_edges_read_back_with_one_hash() {
    let mut rng = Rng::with_seed(1);
    let mut session = Session::default();
    for _ in 0..200 {
        let graph = random_graph(&mut rng);
        let input = format!("g := {graph}; [g, g[1], g.Edges, g.RetainVertices([])]");
        let parts = value(&mut session, &input);
        let read = value(&mut session, &parts.to_string());
        assert_eq!(read, parts, "{input}");
        assert_eq!(FxBuildHasher.hash_one(read), FxBuildHasher.hash_one(parts));
    }
}

#[test]
fn the_order_of_graphs_does_not_depend_on_labels_that_they_have_lost() {
    let mut rng = Rng::with_seed(2);
    let mut session = Session::default();
    for _ in 0..100 {
        let [g, h] = [(); 2].map(|()| {
            let input = format!("{}.RetainVertices([1])", random_graph(&mut rng));
            value(&mut session, &input)
        });
        let [fresh_g, fresh_h] = [&g, &h].map(|it| value(&mut session, &it.to_string()));
        assert_eq!(g.sort_order(&h), fresh_g.sort_order(&fresh_h));
        assert_eq!(g == h, g.to_string() == h.to_string());
    }
}

const OWN_SNORT: &str = r#"
    singleton class Own extends game.graph.GraphRuleset
      class Position(graph as Graph) extends GraphGame
        def Play(i, player) begin
          var near := graph[i].OutVertices;
          var lost := near.Filter(j -> graph[j].Label == player.Opponent);
          var tinted := graph.UpdatedVertexLabels({j => player for j in near});
          Position(tinted.DeleteVertices(lost.Adjoin(i)))
        end
        override def Options(player as Player) :=
          [Play(i, player) for i from 1 to graph.VertexCount
            where graph[i].Label != player.Opponent];
        override def Decomposition := graph.ConnectedComponents.Apply(part -> Position(part));
      end
      override def VertexLabels := super.VertexLabels.Updated("L", Left).Updated("R", Right);
    end
"#;

#[test]
fn a_scripts_ruleset_is_played_printed_drawn_and_searched() {
    let mut session = Session::default();
    session.evaluate(OWN_SNORT).unwrap();
    assert_prints(
        &mut session,
        Dialect::Standard,
        &[
            (r#"g := ":A--R(--:A;--L;-)"; Own(g) == Snort(g)"#, "true"),
            (
                r#"Own.Position("-L").RightOptions"#,
                "[Own.Position(Graph.Empty)]",
            ),
            (
                "Own(Graph.Cycle(3))",
                "Own.Position(Graph.FromAdjacencyList([[3,2],[1,3],[2,1]]))",
            ),
            (r#"Own("-L-").LeftOptions[2]"#, r#"Own.Position("L;L")"#),
            ("Own.VertexToString[Left]", r#""L""#),
            (r#"Draw(Own("-R"))"#, "<picture of a position of Own>"),
            ("Search(Own, 3)[1].Value", "+-2"),
        ],
    );
}

#[test]
fn a_class_that_extends_a_family_has_its_labels() {
    let mut session = Session::default();
    let class = "class Own(leftPermitted, rightPermitted) extends game.graph.GenCol end";
    session.evaluate(class).unwrap();
    let input = "Own([Left], [Right]).VertexLabels == Col.VertexLabels";
    assert_eq!(value(&mut session, input), true.into());
}

#[test]
fn a_class_that_extends_a_family_reads_text_by_its_own_labels() {
    let class = r#"singleton class Turned extends game.graph.GenHackenbush
      override def EdgeLabels := {"l" => Color.Red, "b" => Color.Blue};
    end"#;
    let mut session = Session::default();
    session.evaluate(class).unwrap();
    assert_prints(
        &mut session,
        Dialect::Standard,
        &[(r#"Turned("lb").CanonicalForm"#, "-1/2")],
    );
    let position = value(&mut session, r#"Turned("lb")"#);
    assert_eq!(value(&mut session, &position.to_string()), position);
}

#[test]
fn labels_are_written_by_maps_and_functions() {
    let mut session = Session::default();
    session.evaluate("g := Graph.Path(3, 10, Left);").unwrap();
    assert_prints(
        &mut session,
        Dialect::Standard,
        &[
            (r#"g.ToString({10 => ""}, {Left => "a"})"#, r#""aa""#),
            (
                r#"g.ToString(edgeLabels => x -> "", vertexLabels => x -> x / 2)"#,
                r#""5-5-5""#,
            ),
            ("g.ToString({=>})", r#""{10}{Left}{10}{Left}{10}""#),
            (r#"DirectedGraph("><").ToString()"#, r#"">:A;>:A""#),
            (r#"Graph("--").Decomposition(Nothing)"#, "[]"),
        ],
    );
}

#[test]
fn bad_graphs_are_refused_with_the_cause() {
    for (input, cause) in [
        ("Graph.Path(4).DeleteVertices([5])", "no vertex `5`"),
        ("Graph.Path(4)[1][2]", "no edge `2`"),
        ("Graph.Path(2).DeleteEdge(Edge(1, 1, 2))", "no edge like"),
        ("Graph.FromAdjacencyList([[2],[]])", "both of its ends"),
        ("Graph.FromAdjacencyList([[3],[]])", "does not exist"),
        ("Graph.Clique(10^9)", "limit"),
        (r#"DirectedGraph(">").IsConnected"#, "`Graph`"),
        (r#"Col(DirectedGraph(">"))"#, "not directed"),
        ("Col(Graph.Path(2, 5))", "found 5"),
        ("Hackenbush(Graph.Path(2))", "found Nothing"),
        ("WeightedArcKayles(Graph.Path(2))", "an integer"),
    ] {
        let error = Session::default().evaluate(input).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}
