//! Built-ins that print, fail, keep time, draw lots or use files.

use std::io::Write;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Instant;

use upstar_study::files;
use upstar_values::{Dyadic, Style, budget};

use super::text::printed;
use super::{LIBRARY, Topic, table};
use crate::eval::runner::Runner;
use crate::lock::lock;
use crate::syntax::error::Fault;
use crate::value::builtin::Call;
use crate::value::{Computed, Value};

pub(super) static SYSTEM: Topic = Topic {
    title: "Running scripts",
    builtins: table! {
        Anything "Assert" ("condition", "message?") "`Nothing`, or an error if the condition is false", "Assert(^ > 0)" => "Nothing", assert;
        Anything "ClearAll" () "`Nothing`, after forgetting every variable; also `System.ClearAll`", "System.ClearAll()" => "Nothing", |a| {
            a.world().clear();
            Ok(Value::NOTHING)
        };
        Anything "Clock" () "the seconds since it was first called, to a millionth", "t := Clock(); Clock() >= t" => "true", |_| Ok(clock().into());
        Anything "Error" ("message") "an error with this message; also `System.Error`", r#"if 1 > 2 then System.Error("no") else 0 end"# => "0", |a| Err(Fault::new(message(&a[0])));
        Anything "Print" ("x") "`Nothing`, after printing x on a line; also `System.Print`", "System.Print(2 + 2); 9" => "4\n9", |a| {
            a.world().print(&a[0].to_string())?;
            Ok(Value::NOTHING)
        };
        Anything "Random" ("n") "an integer from 1 to n, or an element of a collection. The same seed, at first 0, gives the same draws", "Random(6) <= 6" => "true", random;
        Anything "ReadGames" ("file") "the list of games in a file, which is read as `upstar matrix` reads one", r#"WriteGames("g.txt", [^,1/2]); ReadGames("g.txt")"# => "[^,1/2]", read_games;
        Anything "SetSeed" ("n") "`Nothing`, after starting the random numbers afresh", "SetSeed(7); a := Random(10^9); SetSeed(7); a == Random(10^9)" => "true", |a| {
            lock(&a.world().settings).seed = a[0].small()? as u64;
            Ok(Value::NOTHING)
        };
        Anything "WriteGames" ("file", "games") "`Nothing`, after writing one game a line. The file is replaced only by a whole one", r#"WriteGames("g.txt", BornBy(1))"# => "Nothing", write_games;
    },
};

/// Tells the user something on standard error. If that fails there is nobody left to tell.
pub(super) fn remark(line: &str) {
    _ = writeln!(std::io::stderr(), "{line}");
}

/// A string without its quotes, or anything else as it prints.
pub(super) fn message(value: &Value) -> String {
    value
        .as_text()
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn assert(arguments: &Call) -> Computed {
    let cause = || {
        arguments
            .optional(1)
            .map(|text| format!(": {}", message(text)))
            .unwrap_or_default()
    };
    if arguments[0].boolean()? {
        Ok(Value::NOTHING)
    } else {
        Err(Fault::new(format!("the assertion fails{}", cause())))
    }
}

fn clock() -> Dyadic {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    Dyadic::new((START.elapsed().as_nanos() << 20) / 1_000_000_000, 20)
}

fn random(arguments: &Call) -> Computed {
    let elements = arguments[0].as_elements();
    let count = elements.map_or_else(|| arguments[0].count(), |elements| Ok(elements.len()))?;
    if count == 0 {
        return Err(Fault::new("there is nothing to draw from"));
    }
    let seed = &mut lock(&arguments.world().settings).seed;
    let mut lots = fastrand::Rng::with_seed(*seed);
    let place = lots.u64(..count as u64) as usize;
    *seed = lots.get_seed();
    Ok(elements.map_or_else(|| (place + 1).into(), |elements| elements[place].clone()))
}

fn read_games(arguments: &Call) -> Computed {
    arguments.world().check_files()?;
    let path = Path::new(arguments[0].text()?);
    let table = files::read_games(path, None, |text| Runner::could_be_game(&LIBRARY, text))
        .map_err(|cause| Fault::new(cause.to_string()))?;
    if let Some(note) = table.note() {
        remark(&note);
    }
    // A row is data: it sees the classes of the session's folders, and no variable or file.
    let session = Runner::for_data(arguments.world());
    let read = |row: files::Row<1>| {
        let blame =
            |cause: String| Fault::new(format!("{}, line {}: {cause}", path.display(), row.line));
        let value = session
            .evaluate(&row.cells.map_err(blame)?[0])
            .map_err(|error| {
                error
                    .halt()
                    .map_or_else(|| blame(error.to_string()), |halt| budget::halt(halt))
            })?;
        value
            .filter(|value| value.check_game().is_ok())
            .ok_or_else(|| blame("this is not a game".into()))
    };
    table.rows.into_iter().map(read).collect()
}

pub(super) fn write_file(arguments: &Call, path: &Path, bytes: &[u8]) -> Computed {
    arguments.world().check_files()?;
    let scripts: Vec<_> = lock(&arguments.world().settings)
        .files
        .values()
        .cloned()
        .collect();
    files::check_is_no_input(path, scripts)
        .and_then(|()| files::replace(path, |file| file.write_all(bytes)))
        .map(|()| Value::NOTHING)
        .map_err(|cause| Fault::new(cause.to_string()))
}

fn write_games(arguments: &Call) -> Computed {
    let line = |game: &Value| {
        game.check_game()?;
        Ok(printed(game, Style::Text).or_else(|fault| game.to_listing().ok_or(fault))? + "\n")
    };
    write_file(
        arguments,
        Path::new(arguments[0].text()?),
        arguments[1]
            .elements()?
            .iter()
            .map(line)
            .collect::<Result<String, Fault>>()?
            .as_bytes(),
    )
}
