//! Game trees, as DOT gives their nodes and moves.

mod looks;
mod loopy;

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use upstar::rulesets::FAMILIES;
use upstar::study::{Dominated, TreeOptions};
use upstar::{Board, Format, Game, Picture, Player, Ruleset, Session, Solver, Value};

use crate::support::{assert_prints, assert_refused, game, run};

/// The colours of Left's moves, of Right's and of those that both have, unless they are pale.
const COLOURS: [&str; 3] = ["#123f9e", "#e5483a", "#202020"];

struct Move {
    from: usize,
    to: usize,
    is_rights: bool,
    is_dominated: bool,
}

struct Tree {
    labels: Vec<String>,
    moves: Vec<Move>,
    picture: Picture,
}

impl Tree {
    fn of(picture: Picture) -> Tree {
        let dot = String::from_utf8(picture.render(Format::Dot).unwrap()).unwrap();
        let number = |name: &str| name.rsplit('_').next().unwrap().parse().unwrap();
        let mut labels = Vec::new();
        let mut moves = Vec::new();
        for line in dot.lines().filter(|line| line.starts_with("  v")) {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [from, "->", to, ..] => moves.push(Move {
                    from: number(from),
                    to: number(to),
                    is_rights: line.contains("dashed"),
                    is_dominated: !COLOURS.iter().any(|colour| line.contains(colour)),
                }),
                _ => labels.push(line.split('"').nth(1).unwrap().replace("&amp;", "&")),
            }
        }
        Tree {
            labels,
            moves,
            picture,
        }
    }

    fn drawn(input: &str, change: impl FnOnce(&mut TreeOptions)) -> Tree {
        let mut options = TreeOptions::default();
        options.time = Duration::MAX;
        change(&mut options);
        Tree::of(value(input).draw_tree(&options).unwrap())
    }

    /// The short value that a node is marked with.
    fn value(&self, node: usize) -> Game {
        game(self.labels[node].rsplit(" : ").next().unwrap())
    }

    /// The values that a player's moves from `node` leave, unless they are dominated.
    fn options(&self, node: usize, player: Player) -> Vec<Game> {
        let is_kept = |made: &&Move| {
            made.from == node && made.is_rights == (player == Player::Right) && !made.is_dominated
        };
        let kept = self.moves.iter().filter(is_kept);
        kept.map(|made| self.value(made.to)).collect()
    }
}

fn value(input: &str) -> Value {
    Session::default().evaluate(input).unwrap().unwrap()
}

fn whole(options: &mut TreeOptions) {
    options.max_nodes = Some(TreeOptions::MOST_NODES);
}

#[test]
fn the_moves_that_stay_give_each_value_and_none_of_them_dominates_another() {
    let mut rng = Rng::with_seed(20);
    for round in 0..12 {
        let mut strip = |pieces: &[u8], length| -> String {
            let piece = |_| char::from(pieces[rng.usize(..pieces.len())]);
            (0..length).map(piece).collect()
        };
        let input = match round % 3 {
            0 => format!("Domineering(\"{}|...\")", strip(b"...#", 3)),
            1 => format!("Hackenbush(\"{}\") - Clobber(\"xo\")", strip(b"lr", 3)),
            _ => format!("ToadsAndFrogs(\"t{}f\")", strip(b"tf..", 3)),
        };
        let tree = Tree::drawn(&input, |options| {
            whole(options);
            options.dominated = Some(Dominated::Dim);
            options.share = round >= 6;
        });
        assert!(!tree.picture.cut().unwrap_or("").contains("Cut"), "{input}");
        assert_eq!(tree.value(0), game(&input), "{input}");
        let followed = tree.moves.iter().filter(|made| !made.is_dominated);
        for node in followed.map(|made| made.to).chain([0]) {
            let [left, right] = Player::BOTH.map(|player| tree.options(node, player));
            for side in [&left, &right] {
                for (place, g) in side.iter().enumerate() {
                    assert!(side[..place].iter().all(|h| g.partial_cmp(h).is_none()));
                }
            }
            assert_eq!(Game::new(left, right), tree.value(node), "{input}");
        }
    }
}

#[test]
fn dominated_moves_are_shown_dimmed_or_left_out() {
    let counts = [Dominated::Show, Dominated::Dim, Dominated::Omit].map(|dominated| {
        let tree = Tree::drawn("Domineering(2,3)", |options| {
            options.depth = Some(1);
            options.dominated = Some(dominated);
        });
        let pale = tree.moves.iter().filter(|made| made.is_dominated);
        (tree.moves.len(), pale.count())
    });
    assert_eq!(counts, [(7, 0), (7, 5), (2, 0)]);
}

#[test]
fn shared_positions_are_drawn_once_and_impartial_moves_once_for_both() {
    let nodes_and_moves = |share| {
        let tree = Tree::drawn("Nim(4)", |options| options.share = share);
        (tree.labels.len(), tree.moves.len())
    };
    assert_eq!(nodes_and_moves(false), (16, 15));
    assert_eq!(nodes_and_moves(true), (5, 10));
    assert_eq!(Tree::drawn("*", |_| {}).moves.len(), 2);
}

#[test]
fn a_loopy_game_is_unfolded_to_a_depth_and_otherwise_stops_where_it_repeats() {
    assert_eq!(Tree::drawn("over", |_| {}).labels, ["over", "0", "over"]);
    assert_eq!(Tree::drawn("on", |it| it.depth = Some(3)).labels, ["on"; 4]);
    // Left's move to 0 is as good as her other, but a graph without it would be worth 1 & 0.
    let tree = Tree::drawn("a{{|a},0|}", |options| {
        options.share = true;
        options.dominated = Some(Dominated::Omit);
    });
    assert_eq!(tree.labels, ["1", "0"]);
}

#[test]
fn the_example_of_every_ruleset_has_a_tree() {
    for family in FAMILIES {
        let input = family.example[0];
        let tree = Tree::drawn(input, |options| {
            options.dominated = Some(Dominated::Show);
            options.values = false;
            options.depth = Some(1);
            options.max_nodes = Some(4);
        });
        let root = value(input);
        let has_moves = Player::BOTH.map(|player| !root.options(player).unwrap().is_empty());
        assert_eq!(!tree.moves.is_empty(), has_moves.contains(&true), "{input}");
        assert!(!tree.picture.to_svg().contains("NaN"), "{input}");
    }
}

#[test]
fn a_scoring_game_has_its_scores_and_only_a_best_move_stays() {
    let input = r#"DotsAndBoxes("+#+#+|.o.o#|+.+#+")"#;
    let tree = Tree::drawn(input, |options| options.depth = Some(1));
    let score = value(input).score(Player::Left).unwrap();
    assert!(tree.labels[0].ends_with(&format!("[{score}]")));
    let kept: Vec<_> = tree.moves.iter().filter(|it| !it.is_dominated).collect();
    let best = &value(input).best_moves(Player::Left).unwrap()[0];
    assert_eq!(kept.len(), 1);
    assert!(tree.labels[kept[0].to].starts_with(&best.position.caption()));
}

#[test]
fn a_value_that_cannot_be_had_is_not_guessed() {
    let hurried = Tree::drawn("Domineering(2,2)", |it| it.time = Duration::ZERO);
    assert!(hurried.labels.iter().all(|label| label.ends_with('?')));
    assert!(hurried.moves.iter().all(|made| !made.is_dominated));
    assert!(hurried.picture.cut().unwrap().contains("not found in time"));

    let ko = Tree::drawn(r#"Go("XXOO|Xo.O|XXOO")"#, |it| it.depth = Some(1));
    assert!(ko.labels[0].ends_with("not valued"));
    assert!(ko.picture.cut().unwrap().contains("may depend on a ko"));
}

#[test]
fn a_long_value_is_named_and_written_out_under_the_tree() {
    let input = "{{1000|500}|{-501|-1002}}";
    let tree = Tree::drawn(input, |options| options.depth = Some(1));
    assert_eq!(tree.labels[0], "G1");
    assert!(tree.picture.to_svg().contains("G1 = {1000|500‖−501|−1002}"));
}

#[test]
fn a_large_tree_is_cut_and_names_the_flag_that_shows_more() {
    let nodes = |flags: &[&str], flag: &str| {
        let words = [&["draw", "Nim(30,9)", "--tree"], flags].concat();
        let drawn = run(&words, "");
        let notice = format!("{flag} shows more");
        assert!(
            drawn.err.contains(&notice) && drawn.out.contains(&notice),
            "{}",
            drawn.err
        );
        let dot = run(&[&words[..], &["--format", "dot"]].concat(), "").out;
        dot.matches("->").count()
    };
    assert!(nodes(&[], "--max-nodes") < nodes(&["--max-nodes", "30"], "--max-nodes"));
    let deep = run(&["draw", "1000", "--tree"], "");
    assert!(deep.err.contains("--depth shows more") && deep.status == 0);
    let vast = run(&["draw", "*(2^40)", "--tree"], "");
    assert!(vast.err.contains("the moves are too many") && vast.status == 0);
}

#[test]
fn flags_without_effect_are_refused_or_remarked_on() {
    for (words, status, message) in [
        (&["1", "--share"][..], 2, "--tree"),
        (&["1", "--tree", "--graph"], 2, "cannot be used with"),
        (&["1", "--tree", "--max-nodes", "1"], 2, "from 3 to 2000"),
        (&["1", "2", "--tree"], 1, "--tree takes one game"),
        (&["--term", "n", "--tree"], 2, "cannot be used with"),
        (&["1", "--graph", "--share"], 0, "--share has no effect"),
        (&["1", "--count", "2"], 0, "--count has no effect"),
        (&["1", "--boards"], 1, "expected a position"),
        (&["Nim(2)", "--depth", "2"], 0, "--depth has no effect"),
        (
            &["1", "--tree", "--metric", "wd"],
            0,
            "--metric has no effect",
        ),
        (&["1", "--time-limit", "1"], 0, "--time-limit has no effect"),
    ] {
        let drawn = run(&[&["draw"], words].concat(), "");
        assert_eq!(drawn.status, status, "{words:?}");
        assert!(drawn.err.contains(message), "{words:?}: {}", drawn.err);
    }
    assert_eq!(
        run(&["draw", "Nim(2)", "--graph", "--depth", "2"], "").err,
        ""
    );
}

#[test]
fn the_language_draws_forms_as_typed_and_reports_mistakes_in_rules() {
    let typed = value("DrawTree({1,0|3}, 1)");
    let tree = Tree::of(typed.as_picture().unwrap().clone());
    assert_eq!(tree.labels, ["2", "1", "0", "3"]);
    assert_prints(&[("Nim(2).DrawTree", "<picture of the game tree of Nim(2)>")]);
    assert_refused("DrawTree(1/3)", "infinitely many followers");
    assert_refused(r#"DrawTree(1, dominated => "hide")"#, "show, dim and omit");
    assert_refused("DrawTree(DotsAndBoxes(1,1) + 1)", "only a single position");
    let faulty = r#"HeapRuleset(n -> if n == 1 then error("low") else [[n - 1]] end)"#;
    assert_refused(&format!("DrawTree({faulty}(9), 1)"), "low");
}

#[test]
fn a_sum_is_drawn_as_boards_without_its_value() {
    let boards = value("Domineering(9,9) - Nim(2) + *").boards_picture();
    let svg = boards.unwrap().unwrap().to_svg();
    assert!(svg.contains(">+<") && svg.contains(">−<"));
    assert!(value("'1 + *'").boards_picture().unwrap().is_none());
}

/// Left takes one from a heap, and Right takes two.
struct Take;

impl Ruleset for Take {
    type Position = u32;

    fn options(&self, heap: &u32, player: Player, visit: &mut impl FnMut(u32)) {
        if let Some(rest) = heap.checked_sub([1, 2][player]) {
            visit(rest);
        }
    }
}

#[test]
fn rules_written_in_rust_have_trees() {
    let mut options = TreeOptions::default();
    options.share = true;
    let board = |heap: &u32| Ok(Some(Board::Text(heap.to_string())));
    let Ok(picture) = Picture::of_tree(&Solver::new(Take), 2, board, &options);
    let labels: HashSet<String> = Tree::of(picture).labels.into_iter().collect();
    let expected = ["2 : {1|0}", "1 : 1", "0 : 0"].map(String::from);
    assert_eq!(labels, expected.into());
}
