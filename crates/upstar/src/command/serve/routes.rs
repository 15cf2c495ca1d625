//! What the server does with each request.

use std::convert::Infallible;
use std::ffi::OsString;
use std::sync::Arc;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use tokio::sync::Semaphore;

use super::QuestionFlags;
use super::files::FILES;
use super::process::{Line, Process};

const HEADERS: [(HeaderName, &str); 3] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; \
         base-uri 'none'; form-action 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];
const JSON: &str = "application/json";
const JSON_LINES: &str = "application/x-ndjson";
const MOST_QUESTIONS: usize = 8;
const QUESTION_BYTES: usize = 256 << 10;
const PICTURE_BYTES: usize = 64 << 20;

struct Server {
    flags: QuestionFlags,
    /// The words that run this command again.
    itself: Vec<OsString>,
    open_questions: Arc<Semaphore>,
}

/// Why a request gets no answer.
struct Refusal(StatusCode, String);

/// The body of a request, or why it did not arrive.
type Posted = Result<Bytes, BytesRejection>;

pub fn routes(flags: &QuestionFlags, itself: &[OsString]) -> Router {
    let server = Server {
        flags: flags.clone(),
        itself: itself.into(),
        open_questions: Arc::new(Semaphore::new(MOST_QUESTIONS)),
    };
    // A picture comes back to be saved, and may be much larger than any question.
    let saving = post(ask).layer(DefaultBodyLimit::max(PICTURE_BYTES));
    let mut router = Router::new()
        .route("/ask", post(ask))
        .route("/follow", post(follow))
        .route("/save", saving);
    for file in FILES {
        let kind = [(header::CONTENT_TYPE, file.content_type())];
        router = router.route(file.path, get((kind, file.contents)));
    }
    router
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such page"))
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "there is no such request")
        })
        .layer(DefaultBodyLimit::max(QUESTION_BYTES))
        .layer(middleware::from_fn(guard))
        .with_state(Arc::new(server))
}

impl Refusal {
    fn new(status: StatusCode, cause: &str) -> Refusal {
        Refusal(status, cause.into())
    }

    fn of_process(cause: String) -> Refusal {
        Refusal(StatusCode::INTERNAL_SERVER_ERROR, cause)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let Refusal(status, cause) = self;
        (status, [(header::CONTENT_TYPE, JSON)], error(&cause)).into_response()
    }
}

fn error(cause: &str) -> String {
    serde_json::json!({"error": cause}).to_string()
}

/// Another site's page can reach this port through the user's browser, by its own name or by ours.
/// The port that the browser names does not matter, since `ssh -L` may forward any, but the page
/// must have come from that same port.
fn is_from_own_page(headers: &HeaderMap) -> bool {
    let Some(host) = headers
        .get(header::HOST)
        .and_then(|host| host.to_str().ok())
    else {
        return false;
    };
    let is_loopback = host.parse::<Authority>().is_ok_and(|authority| {
        ["127.0.0.1", "localhost", "[::1]"]
            .iter()
            .any(|name| authority.host().eq_ignore_ascii_case(name))
    });
    is_loopback
        && headers
            .get(header::ORIGIN)
            .is_none_or(|origin| *origin == format!("http://{host}"))
}

async fn guard(request: Request, next: Next) -> Response {
    let mut response = if is_from_own_page(request.headers()) {
        next.run(request).await
    } else {
        Refusal::new(StatusCode::FORBIDDEN, "only this server's own page may ask").into_response()
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

impl Server {
    fn start(&self, headers: &HeaderMap, body: Posted) -> Result<Process, Refusal> {
        let is_json = headers
            .get(header::CONTENT_TYPE)
            .is_some_and(|kind| kind.as_bytes().starts_with(JSON.as_bytes()));
        if !is_json {
            let status = StatusCode::UNSUPPORTED_MEDIA_TYPE;
            return Err(Refusal::new(status, "a question is JSON"));
        }
        let question = body.map_err(|rejection| {
            let cause = match rejection.status() {
                StatusCode::PAYLOAD_TOO_LARGE => "a question may have at most 256 KiB",
                _ => "the question did not arrive whole",
            };
            Refusal::new(rejection.status(), cause)
        })?;
        let Ok(place) = self.open_questions.clone().try_acquire_owned() else {
            let status = StatusCode::SERVICE_UNAVAILABLE;
            return Err(Refusal::new(status, "too many questions are open"));
        };
        Process::start(&self.itself, &self.flags, question.into(), place)
            .map_err(Refusal::of_process)
    }
}

/// Responds with the answer alone.
async fn ask(
    State(server): State<Arc<Server>>,
    headers: HeaderMap,
    body: Posted,
) -> Result<Response, Refusal> {
    let answer = server.start(&headers, body)?.answer().await;
    let answer = answer.map_err(Refusal::of_process)?;
    Ok(([(header::CONTENT_TYPE, JSON)], answer).into_response())
}

/// Responds with each line of progress as it comes, and then with the answer.
async fn follow(
    State(server): State<Arc<Server>>,
    headers: HeaderMap,
    body: Posted,
) -> Result<Response, Refusal> {
    let next = |process: Option<Process>| async {
        let mut process = process?;
        let (line, going_on) = match process.next().await {
            Ok(Line::Progress(line)) => (line, Some(process)),
            Ok(Line::Answer(line)) => (line, None),
            Err(cause) => (error(&cause).into_bytes(), None),
        };
        Some((Ok::<_, Infallible>(line), going_on))
    };
    let lines = futures_util::stream::unfold(Some(server.start(&headers, body)?), next);
    let kind = [(header::CONTENT_TYPE, JSON_LINES)];
    Ok((kind, Body::from_stream(lines)).into_response())
}
