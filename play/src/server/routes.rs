//! From an HTTP request to its response, past the guards.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderName, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::files;
use super::hosts::Hosts;
use crate::{Answer, Handler};

/// Room for the longest game, twice over.
const MAX_REQUEST_BYTES: usize = 32 << 10;
const BODY_DEADLINE: Duration = Duration::from_secs(10);
const JSON: &str = "application/json";

const COMMON_HEADERS: [(HeaderName, &str); 3] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // A new release on the same port must not meet the scripts of the old one.
    (header::CACHE_CONTROL, "no-cache"),
];

struct Site {
    handler: Handler,
    hosts: Hosts,
}

pub(super) fn router(handler: Handler, hosts: Hosts) -> Router {
    Router::new()
        .fallback(async |State(site), request| (COMMON_HEADERS, respond(site, request).await))
        .with_state(Arc::new(Site { handler, hosts }))
}

async fn respond(site: Arc<Site>, request: Request) -> Response {
    if !site.hosts.allow(header_text(&request, header::HOST)) {
        let reason = "this server does not go by that name; use the address that it printed";
        return refusal(StatusCode::FORBIDDEN, reason);
    }
    let path = request.uri().path();
    match (request.method(), files::find(path)) {
        (&Method::POST, _) if path == "/api" => ask_handler(site, request).await,
        (_, None) if path == "/api" => wrong_method("POST"),
        (&Method::GET | &Method::HEAD, Some((media_type, text))) => {
            ([(header::CONTENT_TYPE, media_type)], text).into_response()
        }
        (_, Some(_)) => wrong_method("GET, HEAD"),
        (_, None) => refusal(StatusCode::NOT_FOUND, "there is no such page; the game is at /"),
    }
}

async fn ask_handler(site: Arc<Site>, request: Request) -> Response {
    // A page of another origin cannot send this type without a permission that is never given.
    let media_type = header_text(&request, header::CONTENT_TYPE).split(';').next();
    if !media_type.is_some_and(|name| name.trim().eq_ignore_ascii_case(JSON)) {
        return refusal(StatusCode::UNSUPPORTED_MEDIA_TYPE, "send the request as application/json");
    }
    let too_large = || {
        let reason = format!("send the request whole, in at most {MAX_REQUEST_BYTES} bytes");
        refusal(StatusCode::PAYLOAD_TOO_LARGE, &reason)
    };
    let body = request.into_body();
    if body.size_hint().lower() > MAX_REQUEST_BYTES as u64 {
        return too_large();
    }
    let bytes = match tokio::time::timeout(BODY_DEADLINE, to_bytes(body, MAX_REQUEST_BYTES)).await {
        Ok(Ok(bytes)) => bytes,
        Ok(Err(_)) => return too_large(),
        Err(_) => return refusal(StatusCode::REQUEST_TIMEOUT, "the request's body never arrived"),
    };
    match tokio::task::spawn_blocking(move || site.handler.answer(&bytes)).await {
        Ok(answer) => response(answer),
        Err(_) => refusal(StatusCode::INTERNAL_SERVER_ERROR, "the engine failed on this request"),
    }
}

/// Empty if the header is missing, or is not text.
fn header_text(request: &Request, name: HeaderName) -> &str {
    request.headers().get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn wrong_method(allowed: &'static str) -> Response {
    let refused = refusal(StatusCode::METHOD_NOT_ALLOWED, &format!("this path takes {allowed}"));
    ([(header::ALLOW, allowed)], refused).into_response()
}

fn refusal(status: StatusCode, reason: &str) -> Response {
    response(Answer::refusal(status.as_u16(), reason))
}

fn response(answer: Answer) -> Response {
    let status = StatusCode::from_u16(answer.status).expect("an answer has an HTTP status");
    (status, [(header::CONTENT_TYPE, JSON)], answer.body).into_response()
}
