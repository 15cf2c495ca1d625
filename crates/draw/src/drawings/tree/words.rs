//! The title of a tree, its key, and the notices of what it lacks.

use upstar_study::{Continuation, GameTree, TreeOptions};
use upstar_values::Halt;

use super::figure::Figure;
use super::nodes::Legend;
use super::{Cut, Fitted, PAGE};
use crate::drawings::boards::SMALL;
use crate::picture::{BLACK, Label, MARGIN, Picture};

/// A line of this many small letters fits across a page.
const LINE_LETTERS: usize = 68;
const LINE_HEIGHT: f64 = 11.0;

/// An option as its user would type it.
fn option(options: &TreeOptions, flag: &str, argument: &str) -> String {
    match options.names_flags {
        true => format!("--{flag}"),
        false => format!("the argument {argument}"),
    }
}

/// What the tree lacks of what was asked, and how to get it.
fn notices<P>(fitted: &Fitted<P>, legend: &Legend, options: &TreeOptions) -> Vec<String> {
    let Fitted { tree, cut } = fitted;
    let more_time = option(options, "time-limit", "seconds");
    let more_room = match (options.max_nodes, options.depth) {
        (Some(TreeOptions::MOST_NODES..), _) => "no tree may have more nodes".to_owned(),
        (None, None) if *cut == Some(Cut::Levels) => {
            format!("{} shows more", option(options, "depth", "depth"))
        }
        _ => format!("{} shows more", option(options, "max-nodes", "nodes")),
    };
    let mut notices = Vec::new();
    match cut {
        Some(Cut::Levels) => notices.push(format!("Cut at depth {}; {more_room}.", tree.depth)),
        Some(Cut::Moves) => {
            let count = tree.nodes[0].edges.len();
            notices.push(format!("Cut at depth 1, to {count} moves; {more_room}."));
        }
        None => {}
    }
    for node in &tree.nodes {
        let notice = match node.continuation {
            Continuation::Unlisted(Halt::Time) => {
                format!("Cut where the moves were not listed in time; {more_time} allows longer.")
            }
            Continuation::Unlisted(limit) => format!("Cut where the moves are too many: {limit}."),
            _ => continue,
        };
        if !notices.contains(&notice) {
            notices.push(notice);
        }
    }
    if legend.is_out_of_time {
        notices.push(format!(
            "? is a value that was not found in time; {more_time} allows longer."
        ));
    }
    for reason in &legend.reasons {
        notices.push(format!("Not valued: {reason}."));
    }
    if tree.has_uncompared {
        notices.push("Not all the moves could be compared, so more may be dominated.".to_owned());
    }
    notices
}

fn key<P>(tree: &GameTree<P>, legend: &Legend, options: &TreeOptions) -> Vec<&'static str> {
    let goes_on = tree.has(Continuation::Pending) || tree.has(Continuation::Unfollowed);
    let sentences = [
        (
            tree.edges().any(|edge| edge.mover.is_some()) && !options.share,
            "Left's moves go down to the left, blue and solid, and Right's to the right, red and \
             dashed.",
        ),
        (
            tree.edges().any(|edge| edge.mover.is_some()) && options.share,
            "Moves go down. Left's are blue and solid, and Right's are red and dashed.",
        ),
        (
            tree.edges().any(|edge| edge.mover.is_none()),
            "A black line is a move that either player can make.",
        ),
        (
            options.share,
            "A position that several moves reach is drawn once.",
        ),
        (legend.has_values, "Each position is marked with its value."),
        (
            legend.has_scores,
            "In brackets are the points of whoever starts there, less the opponent's, under best \
             play. Of two numbers, the first is for Left starting.",
        ),
        (
            tree.edges()
                .any(|edge| edge.points != 0 || edge.moves_again),
            "A move is marked with the points that it earns, and with \"again\" if its player \
             moves again.",
        ),
        (
            tree.edges().any(|edge| edge.is_dominated),
            "A pale move is dominated, and is not followed: another is at least as good for its \
             player. Of equally good moves one stays.",
        ),
        (
            tree.has_omitted,
            "Dominated moves are left out. Of equally good moves one stays.",
        ),
        (goes_on, "Three dots stand for moves that are not drawn."),
        (
            tree.has(Continuation::Repeated),
            "A position that \"repeats\" has the moves that it had higher on that line of play.",
        ),
    ];
    let needed = sentences.into_iter().filter(|(is_needed, _)| *is_needed);
    needed.map(|(_, sentence)| sentence).collect()
}

/// The words of `text`, in lines that fit a page.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < LINE_LETTERS => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The picture of the tree, with its long values and its notices under it.
pub(super) fn finished<P>(figure: &Figure, fitted: &Fitted<P>, options: &TreeOptions) -> Picture {
    let mut picture = figure.draw().trimmed();
    let [width, height] = picture.size;
    let mut notices = notices(fitted, &figure.legend, options);
    let mut lines = figure.legend.lines.clone();
    lines.extend(notices.iter().flat_map(|it| wrapped(it)).map(Label::from));
    // This line may well stay in a paper, so it names no flag there.
    if fitted.tree.has_omitted && options.dominated.is_none() {
        lines.push("Dominated moves are left out.".into());
        let option = option(options, "dominated", "dominated");
        notices.push(format!(
            "Dominated moves are left out for room; {option} can dim them."
        ));
    }
    if figure.size()[0] > PAGE[0] {
        let [width, page] = [figure.size()[0], PAGE[0]].map(|it| (it + 2.0 * MARGIN).ceil());
        notices.push(format!(
            "The tree is {width} points wide, and a page has about {page}."
        ));
    }
    for (row, line) in (1..).zip(lines) {
        let place = [width / 2.0, height + 2.0 + LINE_HEIGHT * f64::from(row)];
        picture.text(place, 0.5, line.scaled(SMALL), BLACK);
        picture.role("caption");
    }
    let of_boards = std::mem::take(&mut picture.key);
    for sentence in key(&fitted.tree, &figure.legend, options) {
        picture = picture.explained(sentence);
    }
    picture = of_boards.into_iter().fold(picture, Picture::explained);
    picture.cut = (!notices.is_empty()).then(|| notices.join(" "));
    picture.finished(match &figure.name {
        Some(name) => format!("the game tree of {name}"),
        None => "a game tree".to_owned(),
    })
}
