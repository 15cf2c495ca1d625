//! As much of HTTP/1.1 as one page needs: one small request on each connection.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

/// A browser sends the cookies of every other server on this host too.
const HEAD_BYTES: usize = 64 << 10;
const BODY_BYTES: usize = 256 << 10;
const PATIENCE: Duration = Duration::from_secs(10);
const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

/// A status and its cause.
pub type Refusal = (u16, &'static str);

pub struct Request {
    pub method: String,
    pub path: String,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.0.eq_ignore_ascii_case(name)).map(|header| &*header.1)
    }

    pub fn read(stream: &mut TcpStream) -> Result<Request, Refusal> {
        let (start, mut received) = (Instant::now(), Vec::new());
        loop {
            let mut chunk = [0; 4096];
            let count = stream
                .set_read_timeout(Some(PATIENCE.saturating_sub(start.elapsed())))
                .and_then(|()| stream.read(&mut chunk));
            received.extend_from_slice(
                &chunk[..count.ok().filter(|&count| count > 0).ok_or((408, "the request did not arrive"))?],
            );
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut head = httparse::Request::new(&mut headers);
            let httparse::Status::Complete(length) =
                head.parse(&received).map_err(|_| (400, "this is not HTTP"))?
            else {
                (received.len() <= HEAD_BYTES).then_some(()).ok_or((431, "the headers are too long"))?;
                continue;
            };
            let headers = head
                .headers
                .iter()
                .map(|header| (header.name.into(), String::from_utf8_lossy(header.value).into()))
                .collect();
            let mut request = Request {
                method: head.method.unwrap_or_default().into(),
                path: head.path.unwrap_or_default().into(),
                headers,
                body: Vec::new(),
            };
            let size = request
                .header("content-length")
                .map_or(Some(0), |size| size.parse().ok())
                .filter(|&size| size <= BODY_BYTES);
            if let Some(body) =
                received.get(length..length + size.ok_or((413, "a question may have at most 256 KiB"))?)
            {
                request.body = body.into();
                return Ok(request);
            }
        }
    }
}

/// Waits for the stream's read timeout, unless the browser has closed it or goes on sending.
pub fn has_left(stream: &TcpStream) -> bool {
    !stream.peek(&mut [0]).is_err_and(|error| {
        matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
    })
}

pub fn send(stream: &mut TcpStream, reply: Result<(&'static str, Vec<u8>), Refusal>) -> io::Result<()> {
    let (status, (kind, body)) = match reply {
        Ok(content) => (200, content),
        Err((status, cause)) => {
            (status, ("application/json", serde_json::json!({"error": cause}).to_string().into()))
        }
    };
    stream.set_write_timeout(Some(PATIENCE))?;
    let head = format!(
        "HTTP/1.1 {status} \r\nContent-Type: {kind}\r\nContent-Length: {}\r\nContent-Security-Policy: {POLICY}\r\n\
        X-Content-Type-Options: nosniff\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n",
        body.len()
    );
    stream.write_all(&[head.as_bytes(), &body].concat())?;
    // Closing with part of a refused request unread would lose the reply.
    stream
        .shutdown(Shutdown::Write)
        .and_then(|()| stream.set_read_timeout(Some(Duration::from_millis(200))))?;
    io::copy(&mut stream.take(16 * BODY_BYTES as u64), &mut io::sink()).map(drop)
}
