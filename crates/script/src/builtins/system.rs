//! Built-ins that print, fail, keep time or use files.

use std::io::Write;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Instant;

use upstar_study::files;
use upstar_values::{Dyadic, Style, budget};

use super::text::printed;
use super::{Topic, table};
use crate::dialect::Dialect;
use crate::eval::runner::Runner;
use crate::lock::lock;
use crate::syntax::error::Fault;
use crate::value::builtin::Call;
use crate::value::{Computed, Value};

pub(super) static SYSTEM: Topic = Topic {
    title: "Running scripts",
    builtins: table! {
        Anything "Assert" ("condition", "message?")
            "`Nothing`, or an error if the condition is false",
            "Assert(^ > 0)" => "Nothing",
            assert;
        Anything "ClearAll" ()
            "`Nothing`, after forgetting every variable; also `System.ClearAll`",
            "System.ClearAll()" => "Nothing",
            clear_all;
        Anything "Clock" ()
            "the seconds since it was first called, to a millionth",
            "t := Clock(); Clock() >= t" => "true",
            clock;
        Anything "Error" ("message")
            "an error with this message; also `System.Error`",
            r#"if 1 > 2 then System.Error("no") else 0 end"# => "0",
            error;
        Anything "Print" ("x")
            "`Nothing`, after printing x on a line; also `System.Print`",
            "System.Print(2 + 2); 9" => "4\n9",
            print;
        Anything "ReadGames" ("file")
            "the list of games in a file, which is read as `upstar matrix` reads one",
            r#"WriteGames("g.txt", [^,1/2]); ReadGames("g.txt")"# => "[^,1/2]",
            read_games;
        Anything "WriteGames" ("file", "games")
            "`Nothing`, after writing one game a line. The file is replaced only by a whole one",
            r#"WriteGames("g.txt", BornBy(1))"# => "Nothing",
            write_games;
    },
};

fn clear_all(arguments: &Call) -> Computed {
    arguments.world().clear();
    Ok(Value::NOTHING)
}

fn error(arguments: &Call) -> Computed {
    Err(Fault::new(message(&arguments[0])))
}

fn print(arguments: &Call) -> Computed {
    let world = arguments.world();
    let value = &arguments[0];
    let table = value.as_table().and_then(|table| world.table_text(table));
    world.print(&table.unwrap_or_else(|| value.shown(arguments.dialect())))?;
    Ok(Value::NOTHING)
}

/// Tells the user something on standard error. If that fails there is nobody left to tell.
pub(super) fn remark(line: &str) {
    _ = writeln!(std::io::stderr(), "{line}");
}

/// A string without its quotes, or anything else as it prints.
pub(super) fn message(value: &Value) -> String {
    match value.as_text() {
        Some(text) => text.to_owned(),
        None => value.to_string(),
    }
}

fn assert(arguments: &Call) -> Computed {
    if arguments[0].boolean()? {
        return Ok(Value::NOTHING);
    }
    Err(match arguments.optional(1) {
        Some(cause) => Fault::new(format!("the assertion fails: {}", message(cause))),
        None => Fault::new("the assertion fails"),
    })
}

/// The seconds since the first call, in units of 2^-20.
fn clock(_: &Call) -> Computed {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    let units = (START.elapsed().as_nanos() << 20) / 1_000_000_000;
    Ok(Dyadic::new(units, 20).into())
}

fn read_games(arguments: &Call) -> Computed {
    let world = arguments.world();
    world.check_files()?;
    let path = Path::new(arguments[0].text()?);
    let could_be_game = |text: &str| Runner::could_be_game(&super::LIBRARY, text);
    let table = files::read_games(path, None, could_be_game)
        .map_err(|cause| Fault::new(cause.to_string()))?;
    if let Some(note) = table.note() {
        remark(&note);
    }
    // A row is data: it sees the classes of the session's folders, and no variable or file.
    let runner = Runner::for_data(world);
    let mut games = Vec::new();
    for row in table.rows {
        budget::tick();
        let blame =
            |cause: String| Fault::new(format!("{}, line {}: {cause}", path.display(), row.line));
        let [text] = row.cells.map_err(blame)?;
        match runner.evaluate(&text) {
            Ok(Some(game)) if game.check_game().is_ok() => games.push(game),
            Ok(_) => return Err(blame("this is not a game".into())),
            Err(error) => match error.halt() {
                Some(halt) => budget::halt(halt),
                None => return Err(blame(error.to_string())),
            },
        }
    }
    Ok(Value::list(games))
}

/// Replaces the file at `path`, if scripts may use files and it is not one of the session's
/// scripts.
pub(super) fn write_file(arguments: &Call, path: &Path, bytes: &[u8]) -> Computed {
    arguments.world().check_files()?;
    let scripts = lock(&arguments.world().settings).folders.files();
    files::check_is_no_input(path, scripts)
        .and_then(|()| files::replace(path, |file| file.write_all(bytes)))
        .map(|()| Value::NOTHING)
        .map_err(|cause| Fault::new(cause.to_string()))
}

fn write_games(arguments: &Call) -> Computed {
    let path = Path::new(arguments[0].text()?);
    let mut text = String::new();
    for game in arguments[1].elements()? {
        game.check_game()?;
        // A game that is too long to print is written as a listing.
        text += &printed(game, Style::Text, Dialect::Standard)
            .or_else(|fault| game.to_listing().ok_or(fault))?;
        text.push('\n');
    }
    write_file(arguments, path, text.as_bytes())
}
