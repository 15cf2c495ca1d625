//! `upstar serve`: the explorer's page, and its questions.
//!
//! Each question is answered by a process of its own. So its memory is capped and then freed, and it is killed
//! when the page gives up on it.

pub mod answer;
mod http;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use clap::Args;
use http::{Refusal, Request};

use super::Finished;
use super::flags::{bytes, seconds};

const FILES: [(&str, &str, &str); 3] = [
    ("/", "text/html; charset=utf-8", include_str!("page.html")),
    ("/page.js", "text/javascript; charset=utf-8", include_str!("page.js")),
    ("/page.css", "text/css; charset=utf-8", include_str!("page.css")),
];
const MOST_CONNECTIONS: usize = 64;
const MOST_QUESTIONS: usize = 8;
const ANSWER_BYTES: u64 = 64 << 20;
/// How long past its time limit a process may take to say so.
const GRACE: Duration = Duration::from_secs(3);

#[derive(Args)]
pub struct Limits {
    /// For one question
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "20")]
    time_limit: Duration,
    /// For one question, such as 512M or 16G
    #[arg(long, value_name = "SIZE", value_parser = bytes, default_value = "1G")]
    memory_limit: usize,
}

#[derive(Args)]
pub struct Arguments {
    /// The port on 127.0.0.1; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8314)]
    port: u16,
    #[command(flatten)]
    limits: Limits,
}

/// One of a limited number of places, which is given back when this is dropped.
struct Place<'a>(&'a AtomicUsize);

impl Place<'_> {
    fn take(taken: &AtomicUsize, most: usize) -> Option<Place<'_>> {
        Some(Place(taken)).filter(|_| taken.fetch_add(1, Ordering::Relaxed) < most)
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

struct Server<'a> {
    port: u16,
    limits: &'a Limits,
    /// The words that run this command again.
    itself: &'a [OsString],
    questions: AtomicUsize,
}

pub fn run(Arguments { port, limits }: &Arguments, itself: &[OsString]) -> Finished {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, *port))
        .map_err(|cause| io::Error::other(format!("port {port}: {cause}; choose another with --port")))?;
    let (server, connections) = (
        &Server { port: listener.local_addr()?.port(), limits, itself, questions: AtomicUsize::new(0) },
        AtomicUsize::new(0),
    );
    writeln!(io::stdout(), "Open http://127.0.0.1:{}/ in a browser. Ctrl-C stops the server.", server.port)?;
    std::thread::scope(|scope| {
        for mut stream in listener.incoming().flatten() {
            let Some(place) = Place::take(&connections, MOST_CONNECTIONS) else { continue };
            // A browser that has gone needs no reply.
            _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                let (_place, reply) =
                    (place, Request::read(&mut stream).and_then(|request| server.reply(&request, &stream)));
                _ = http::send(&mut stream, reply);
            });
        }
    });
    Ok(true)
}

impl Server<'_> {
    fn reply(&self, request: &Request, stream: &TcpStream) -> Result<(&'static str, Vec<u8>), Refusal> {
        // Another site's page can reach this port through the user's browser, by its own name or by ours.
        let is_ours = |host: &str| {
            ["127.0.0.1", "localhost"]
                .iter()
                .any(|name| host == format!("{name}:{}", self.port) || self.port == 80 && host == *name)
        };
        if !request.header("host").is_some_and(is_ours)
            || !request
                .header("origin")
                .is_none_or(|origin| origin.strip_prefix("http://").is_some_and(is_ours))
        {
            return Err((403, "only this server's own page may ask"));
        }
        match (&*request.method, request.path.split('?').next().unwrap_or_default()) {
            ("POST", "/ask")
                if request
                    .header("content-type")
                    .is_some_and(|kind| kind.starts_with("application/json")) =>
            {
                let _place = Place::take(&self.questions, MOST_QUESTIONS)
                    .ok_or((503, "too many questions are open"))?;
                let answer = self
                    .ask(&request.body, stream)
                    .map_err(|_| (500, "the question could not be started"))?;
                answer.map(|answer| ("application/json", answer))
            }
            ("POST", "/ask") => Err((415, "a question is JSON")),
            ("GET", path) => FILES
                .iter()
                .find(|file| file.0 == path)
                .map(|file| (file.1, file.2.into()))
                .ok_or((404, "there is no such page")),
            _ => Err((405, "there is no such request")),
        }
    }

    fn ask(&self, question: &[u8], stream: &TcpStream) -> io::Result<Result<Vec<u8>, Refusal>> {
        let Limits { time_limit, memory_limit } = self.limits;
        let mut command = Command::new(&self.itself[0]);
        command.args(&self.itself[1..]).args([
            "answer",
            "--time-limit",
            &time_limit.as_secs_f64().to_string(),
            "--memory-limit",
            &memory_limit.to_string(),
        ]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (mut input, output, start) = (
            child.stdin.take().expect("it is piped"),
            child.stdout.take().expect("it is piped"),
            Instant::now(),
        );
        _ = stream.set_read_timeout(Some(Duration::from_millis(5)));
        let (mut answer, mut is_late) = (Vec::new(), false);
        std::thread::scope(|scope| {
            let reader = scope.spawn(|| {
                input
                    .write_all(question)
                    .map(|()| drop(input))
                    .and_then(|()| output.take(ANSWER_BYTES).read_to_end(&mut answer))
            });
            while !reader.is_finished() && !is_late && !http::has_left(stream) {
                is_late = start.elapsed() > time_limit.saturating_add(GRACE);
            }
            _ = child.kill();
        });
        child.wait()?;
        Ok(if answer.ends_with(b"}\n") {
            Ok(answer)
        } else {
            Err((
                500,
                if is_late {
                    "the time limit was reached"
                } else {
                    "the answer was too large, or needed too much memory"
                },
            ))
        })
    }
}
