//! The calculator's values and sessions.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use upstar::{Dialect, Form, Format, IBig, Loopy, Player, Style, Subject, Value};

use crate::running::{Limits, failure, on_calling_thread, script_error};

/// Any value.
#[pyclass(frozen)]
#[derive(Clone)]
pub struct Handle(pub Value);

/// The options of each vertex, for Left and for Right.
type Moves = Vec<[Vec<u32>; 2]>;

fn values(handles: Vec<Handle>) -> Vec<Value> {
    handles.into_iter().map(|handle| handle.0).collect()
}

impl Handle {
    pub fn subject(&self) -> PyResult<Subject> {
        self.0
            .as_typed_loopy()
            .cloned()
            .map(Subject::from)
            .or_else(|| self.0.as_game().map(Subject::from))
            .ok_or_else(|| failure("this is not a game"))
    }
}

/// Integers cross as hexadecimal text, which has no limit on its length and takes linear time.
#[pymethods]
impl Handle {
    #[staticmethod]
    fn nothing() -> Handle {
        Handle(Value::default())
    }

    #[staticmethod]
    fn of_bool(truth: bool) -> Handle {
        Handle(truth.into())
    }

    #[staticmethod]
    fn of_integer(hexadecimal: &str) -> PyResult<Handle> {
        if hexadecimal.len() > upstar_values::limits::NUMBER_BITS / 4 {
            return Err(crate::running::halted(upstar::Limit::NumberBits.into()));
        }
        IBig::from_str_radix(hexadecimal, 16)
            .map(|integer| Handle(integer.into()))
            .map_err(failure)
    }

    #[staticmethod]
    fn of_text(text: &str) -> Handle {
        Handle(text.into())
    }

    #[staticmethod]
    fn of_player(is_left: bool) -> Handle {
        Handle(Player::BOTH[usize::from(!is_left)].into())
    }

    #[staticmethod]
    fn of_list(elements: Vec<Handle>) -> Handle {
        Handle(Value::list(values(elements)))
    }

    #[staticmethod]
    fn of_graph(py: Python, limits: &Limits, moves: Moves) -> PyResult<Handle> {
        if moves.is_empty()
            || moves
                .iter()
                .flatten()
                .flatten()
                .any(|&head| head as usize >= moves.len())
        {
            return Err(failure("a move leads to no vertex"));
        }
        limits.run_pure(py, || {
            Ok(Handle(
                Loopy::from(Form::build(
                    0,
                    |_| None,
                    |tail: u32, player| moves[tail as usize][player].clone(),
                ))
                .into(),
            ))
        })
    }

    fn graph(&self, py: Python, limits: &Limits) -> PyResult<(Vec<Handle>, Moves)> {
        limits.run_pure(py, || {
            let game = self
                .0
                .as_loopy()
                .ok_or_else(|| failure("this is not a game"))?;
            let form = game
                .form()
                .ok_or_else(|| failure(upstar::Undefined::NoGraph))?;
            let value = |vertex| {
                form.short_value(vertex)
                    .map_or_else(|| Loopy::from(form.follower(vertex)).into(), Value::from)
            };
            Ok((0..form.vertex_count() as u32)
                .map(|vertex| {
                    (
                        Handle(value(vertex)),
                        Player::each(|player| form.options(vertex, player).to_vec()),
                    )
                })
                .unzip())
        })
    }

    /// The graph of a loopy game as it was typed, on which its distances depend.
    fn loopy_moves(&self) -> Option<Moves> {
        let form = self.0.as_typed_loopy()?.form()?;
        Some(
            (0..form.vertex_count() as u32)
                .map(|vertex| Player::each(|player| form.options(vertex, player).to_vec()))
                .collect(),
        )
    }

    fn kind(&self) -> &'static str {
        self.0.kind()
    }

    fn truth(&self) -> bool {
        self.0.as_bool() == Some(true)
    }

    fn ratio(&self) -> Option<(String, String)> {
        self.0
            .as_ratio()
            .map(|(numerator, denominator)| (format!("{numerator:x}"), format!("{denominator:x}")))
    }

    fn elements(&self) -> Vec<Handle> {
        self.0
            .as_elements()
            .unwrap_or_default()
            .iter()
            .cloned()
            .map(Handle)
            .collect()
    }

    fn entries(&self) -> Vec<(Handle, Handle)> {
        self.0
            .as_entries()
            .unwrap_or_default()
            .into_iter()
            .map(|(key, value)| (Handle(key), Handle(value)))
            .collect()
    }

    /// The short game that it equals, if any.
    fn short(&self, py: Python, limits: &Limits) -> PyResult<Option<Handle>> {
        limits.run_pure(py, || Ok(self.0.as_game().map(|game| Handle(game.into()))))
    }

    /// The same for values that a set takes for one.
    fn digest(&self, py: Python, limits: &Limits) -> PyResult<u64> {
        limits.run_pure(py, || {
            Ok(BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.0))
        })
    }

    fn is_same(&self, py: Python, limits: &Limits, other: &Handle) -> PyResult<bool> {
        limits.run_pure(py, || Ok(self.0 == other.0))
    }

    /// `None` if it is too long to print.
    fn text(&self, py: Python, limits: &Limits, style: &str) -> PyResult<Option<String>> {
        let styles = [
            ("explicit", Style::Explicit),
            ("unicode", Style::Unicode),
            ("latex", Style::Latex),
            ("text", Style::Text),
        ];
        limits.run_pure(py, || {
            match (style, styles.iter().find(|known| known.0 == style)) {
                ("listing", _) => Ok(self
                    .0
                    .as_typed_loopy()
                    .map(Loopy::to_listing)
                    .or_else(|| self.0.as_game().map(|game| game.to_listing()))),
                ("summary", _) => Ok(Some(
                    self.0
                        .as_text()
                        .map_or_else(|| self.0.to_string(), String::from),
                )),
                (_, Some(known)) => Ok(self.0.to_text(known.1).ok()),
                _ => Err(failure(
                    "the styles are text, explicit, unicode, latex and listing",
                )),
            }
        })
    }

    fn render<'py>(
        &self,
        py: Python<'py>,
        limits: &Limits,
        format: &str,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (picture, format) = (
            self.0
                .as_picture()
                .ok_or_else(|| failure("this is not a picture"))?,
            Format::named(format).map_err(failure)?,
        );
        if let Some(warning) = picture.warning(format) {
            py.import("warnings")?
                .call_method1("warn", (warning, py.None(), 2))?;
        }
        limits
            .run(py, |_| picture.render(format).map_err(failure))
            .map(|bytes| PyBytes::new(py, &bytes))
    }
}

/// Variables, functions and classes.
#[pyclass(frozen)]
pub struct Session {
    /// Calls need no lock, so that threads can share the package's own session.
    calls: upstar::Session,
    statements: Mutex<upstar::Session>,
}

#[pymethods]
impl Session {
    #[new]
    fn new(
        definitions: &str,
        folders: Vec<PathBuf>,
        may_use_files: bool,
        reads_cgsuite_output: bool,
    ) -> PyResult<Session> {
        let mut session = upstar::Session::new(if reads_cgsuite_output {
            Dialect::CgsuiteOutput
        } else {
            Dialect::Standard
        });
        folders
            .iter()
            .try_for_each(|folder| session.add_folder(folder))?;
        session.on_print(|line| {
            let line = line.to_owned();
            on_calling_thread(move |py| {
                py.import("builtins")?
                    .call_method1("print", (line,))
                    .map(drop)
            });
        });
        session
            .evaluate(definitions)
            .map_err(|error| script_error(&error, true))?;
        if may_use_files {
            session.allow_files();
        }
        Ok(Session {
            calls: session.clone(),
            statements: session.into(),
        })
    }

    fn evaluate(
        &self,
        py: Python,
        limits: &Limits,
        input: &str,
        variables: Vec<(String, Handle)>,
        is_file: bool,
    ) -> PyResult<Option<Handle>> {
        limits.run(py, |_| {
            let mut session = self
                .statements
                .lock()
                .unwrap_or_else(PoisonError::into_inner);
            variables
                .into_iter()
                .for_each(|(name, value)| session.assign(&name, value.0));
            let value = if is_file {
                session.run_file(input.as_ref())
            } else {
                session.evaluate(input)
            };
            value
                .map(|value| value.map(Handle))
                .map_err(|error| script_error(&error, true))
        })
    }

    /// The game or the position in `input`, which sees no variable. Text with a call may print or search, and so runs just once.
    #[staticmethod]
    fn parse(py: Python, limits: &Limits, input: &str) -> PyResult<Handle> {
        let read = || {
            let value = upstar::Session::default()
                .evaluate(input)
                .map_err(|error| script_error(&error, true))?;
            value
                .map(Handle)
                .ok_or_else(|| failure("expected a game, found no value"))
        };
        if input.contains(char::is_uppercase) {
            limits.run(py, |_| read())
        } else {
            limits.run_pure(py, read)
        }
    }

    fn call(
        &self,
        py: Python,
        limits: &Limits,
        name: &str,
        arguments: Vec<Handle>,
        is_pure: bool,
    ) -> PyResult<Handle> {
        let arguments = values(arguments);
        let call = || {
            self.calls
                .call(name, arguments.clone())
                .map(Handle)
                .map_err(|error| script_error(&error, false))
        };
        if is_pure {
            limits.run_pure(py, call)
        } else {
            limits.run(py, |_| call())
        }
    }
}
