//! Each question is answered by a process of its own. So its memory is capped and then freed, and
//! it is killed when the page gives up on it.
//!
//! The process writes one JSON object a line. The last is the answer, and any before it tell of
//! progress.

use std::ffi::OsString;
use std::io;
use std::process::Stdio;
use std::time::{Duration, Instant};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{Child, ChildStderr, ChildStdout, Command};
use tokio::sync::OwnedSemaphorePermit;
use tokio::task::JoinHandle;

use super::QuestionFlags;

const LINE_BYTES: u64 = 64 << 20;
const COMPLAINT_BYTES: u64 = 2 << 10;
/// How long past its time limit a process may take to say so.
const GRACE: Duration = Duration::from_secs(3);

/// A process that is working on a question. Dropping this kills it.
pub struct Process {
    child: Child,
    lines: BufReader<ChildStdout>,
    /// The start of what it writes to standard error.
    complaint: JoinHandle<io::Result<Vec<u8>>>,
    started: Instant,
    time_allowed: Duration,
    /// It holds one of the places for open questions.
    _place: OwnedSemaphorePermit,
}

/// One line of JSON, with its end.
pub enum Line {
    Progress(Vec<u8>),
    Answer(Vec<u8>),
}

impl Process {
    /// Starts on `question`. `itself` is the words that run the command.
    pub fn start(
        itself: &[OsString],
        flags: &QuestionFlags,
        question: Vec<u8>,
        place: OwnedSemaphorePermit,
    ) -> Result<Process, String> {
        let mut child = Command::new(&itself[0])
            .args(&itself[1..])
            .arg("answer")
            .args(["--time-limit", &flags.time_limit.as_secs_f64().to_string()])
            .args(["--memory-limit", &flags.memory_limit.to_string()])
            .args(flags.reading.words())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .map_err(|cause| format!("the question could not be started: {cause}"))?;
        let mut input = child.stdin.take().expect("it is piped");
        // A process that does not read its question has ended, and its status says why.
        tokio::spawn(async move { input.write_all(&question).await });
        Ok(Process {
            lines: BufReader::new(child.stdout.take().expect("it is piped")),
            complaint: tokio::spawn(complaint(child.stderr.take().expect("it is piped"))),
            child,
            started: Instant::now(),
            time_allowed: flags.time_limit.saturating_add(GRACE),
            _place: place,
        })
    }

    /// The next line, or why there is none. Nothing follows an answer or an error.
    pub async fn next(&mut self) -> Result<Line, String> {
        let time_left = self.time_allowed.saturating_sub(self.started.elapsed());
        match tokio::time::timeout(time_left, self.read()).await {
            Ok(line) => line.map_err(|cause| cause.to_string()),
            Err(_) => Err("the time limit was reached".into()),
        }
    }

    /// The answer, whatever progress comes before it.
    pub async fn answer(mut self) -> Result<Vec<u8>, String> {
        loop {
            if let Line::Answer(answer) = self.next().await? {
                return Ok(answer);
            }
        }
    }

    async fn read(&mut self) -> io::Result<Line> {
        let mut line = Vec::new();
        let mut limited = (&mut self.lines).take(LINE_BYTES);
        limited.read_until(b'\n', &mut line).await?;
        if line.len() as u64 == LINE_BYTES {
            let cause = format!("the answer passes the limit of {} MiB", LINE_BYTES >> 20);
            return Err(io::Error::other(cause));
        }
        if line.ends_with(b"}\n") {
            return Ok(match line.starts_with(br#"{"progress":"#) {
                true => Line::Progress(line),
                false => Line::Answer(line),
            });
        }
        let status = self.child.wait().await?;
        let complaint = (&mut self.complaint).await??;
        let cause = format!(
            "the process for this question ended with {status}. {}",
            String::from_utf8_lossy(&complaint)
        );
        Err(io::Error::other(cause.trim_end()))
    }
}

async fn complaint(pipe: ChildStderr) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.take(COMPLAINT_BYTES).read_to_end(&mut bytes).await?;
    Ok(bytes)
}
