//! Each kind of picture that `upstar draw` makes, from the flags that bear on it.

use upstar_draw::{Detail, DrawnDistance};
use upstar_study::{Effort, NamedGames};

use super::Arguments;
use crate::command::flags::evaluate;
use crate::command::report::Failure;
use crate::command::say;
use crate::{Measure, Picture, Session, Value};

pub fn one_game(
    arguments: &Arguments,
    session: &mut Session,
    input: &str,
) -> Result<Picture, Failure> {
    if arguments.edits.is_some() {
        return Err(Failure::new("--edits takes two games"));
    }
    let game = evaluate(session, input, "GAME")?;
    let typed = &arguments.typed;
    if arguments.whole {
        typed.remark_unless(&["graph"], "the whole graph of a value");
        return Ok(game.draw_whole()?);
    }
    if arguments.thermograph {
        typed.remark_unless(&["thermograph"], "a thermograph");
        return Ok(Picture::of_thermograph(&*game.thermograph()?));
    }
    if arguments.boards {
        typed.remark_unless(&[], "boards");
        return Ok(game.draw_boards()?);
    }
    if arguments.graph && game.is_position() {
        typed.remark_unless(&["graph", "depth"], "the graph of a value");
        return Ok(game.any_game()?.draw(arguments.depth)?);
    }
    if game.is_drawn_as_value() {
        typed.remark_unless(&["depth"], "the graph of a value");
    } else if game.is_position() {
        typed.remark_unless(&["depth"], "a board");
        if typed.has("depth") {
            say("note: --depth has no effect on a board; add --tree, or --graph for its value");
        }
    } else if game.as_picture().is_some() {
        typed.remark_unless(&["depth"], "this picture");
        if typed.has("depth") {
            say(
                "note: this picture is drawn already, so its depth goes in `Draw(g, N)`; \
                 --depth applies when the game is given without `Draw`",
            );
        }
    } else {
        typed.remark_unless(&[], "this picture");
    }
    match arguments.graph && !game.has_surreal_part() {
        true => Ok(game.any_game()?.draw(arguments.depth)?),
        false => Ok(game.draw(arguments.depth)?),
    }
}

pub fn game_tree(
    arguments: &Arguments,
    session: &mut Session,
    input: &str,
) -> Result<Picture, Failure> {
    let game = session
        .game_to_play(input)
        .map_err(Failure::in_argument("GAME"))?
        .ok_or_else(|| Failure::new("GAME: expected a game, found no value"))?;
    arguments
        .typed
        .remark_unless(&super::tree::HEEDED, "a tree");
    let options = arguments
        .tree
        .options(arguments.depth, arguments.time_limit());
    Ok(game.draw_tree(&options)?)
}

pub fn alignment(
    arguments: &Arguments,
    session: &mut Session,
    [g, h]: [&str; 2],
) -> Result<Picture, Failure> {
    let for_one_game = [
        ("thermograph", arguments.thermograph),
        ("tree", arguments.tree.tree),
        ("boards", arguments.boards),
    ];
    if let Some((flag, _)) = for_one_game.iter().find(|(_, is_given)| *is_given) {
        return Err(Failure::new(format_args!("--{flag} takes one game")));
    }
    arguments
        .typed
        .remark_unless(&["metric", "time_limit"], "two games aligned");
    let detail = match arguments.edits {
        Some(count) => Detail::Edits(count),
        None if arguments.whole => Detail::Whole,
        None => Detail::Readable,
    };
    let g = evaluate(session, g, "G")?.subject()?;
    let h = evaluate(session, h, "H")?.subject()?;
    let flags = &arguments.flags;
    let drawn = DrawnDistance::in_detail(&g, &h, flags.metric, detail, &flags.effort())?;
    drawn.picture.map_err(Failure::new)
}

pub fn sequence(
    arguments: &Arguments,
    session: &mut Session,
    term: &str,
) -> Result<Picture, Failure> {
    let usual_count = if arguments.distances { 12 } else { 4 };
    let mut terms = Vec::new();
    for n in 1..=arguments.count.unwrap_or(usual_count) {
        session.assign("n", usize::from(n));
        terms.push(evaluate(session, term, "--term")?);
    }
    if !arguments.distances {
        match terms.iter().any(Value::is_drawn_as_value) {
            true => arguments
                .typed
                .remark_unless(&["count", "depth"], "terms side by side"),
            false => arguments
                .typed
                .remark_unless(&["count"], "boards side by side"),
        }
        let pictures = terms.iter().map(|term| term.draw(arguments.depth));
        return Ok(Picture::of_sequence(pictures.collect::<Result<_, _>>()?));
    }
    arguments.typed.remark_unless(
        &["count", "distances", "to", "time_limit"],
        "a plot of wd-l1",
    );
    let terms = terms
        .iter()
        .map(|term| term.loopy())
        .collect::<Result<Vec<_>, _>>()?;
    let to = match &arguments.to {
        Some(game) => Some(evaluate(session, game, "--to")?.loopy()?),
        None => None,
    };
    Ok(Picture::of_steps(
        &terms,
        to.as_ref(),
        &Effort::new(arguments.time_limit().unwrap_or(Effort::TIME_FOR_STEP)),
    )?)
}

pub fn collection(
    arguments: &Arguments,
    NamedGames { games, names, .. }: &NamedGames,
) -> Result<Picture, Failure> {
    arguments.typed.remark_unless(
        &["metric", "time_limit", "column", "map"],
        "a list of games",
    );
    if arguments.map && arguments.typed.has("metric") && arguments.flags.metric == Measure::Wd {
        say("note: wd is not a metric, so the map is by wd-l1");
    }
    let effort = arguments.flags.effort();
    let picture = match arguments.flags.metric {
        Measure::Wd if arguments.map => Picture::map(games, names, Measure::WdL1, &effort),
        metric if arguments.map => Picture::map(games, names, metric, &effort),
        measure => Picture::heat_map(games, names, measure, &effort),
    };
    Ok(picture.map_err(upstar_script::Fault::from)?)
}
