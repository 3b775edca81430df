//! From an HTTP request to its response, past the guards.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::hosts::Hosts;
use super::site::{Site, Target};
use crate::Answer;

/// Room for the longest game, twice over.
const MAX_REQUEST_BYTES: usize = 32 << 10;
const BODY_DEADLINE: Duration = Duration::from_secs(10);
const JSON: &str = "application/json";

const HTML: &str = "text/html; charset=utf-8";

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
/// A report carries its own styles. It may still run no script but the embedded ones.
const REPORT_POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const COMMON_HEADERS: [(HeaderName, &str); 2] = [
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // A new release on the same port must not meet the scripts of the old one.
    (header::CACHE_CONTROL, "no-cache"),
];

pub(super) fn router(site: Site, hosts: Hosts) -> Router {
    Router::new().fallback(guarded).with_state((Arc::new(site), Arc::new(hosts)))
}

async fn guarded(
    State((site, hosts)): State<(Arc<Site>, Arc<Hosts>)>,
    request: Request,
) -> Response {
    let mut response = if hosts.allow(header_text(&request, header::HOST)) {
        respond(site, request).await
    } else {
        let reason = "this server does not go by that name; use the address that it printed";
        refusal(StatusCode::FORBIDDEN, reason)
    };
    let policy = response.headers_mut().entry(header::CONTENT_SECURITY_POLICY);
    policy.or_insert(HeaderValue::from_static(POLICY));
    (COMMON_HEADERS, response).into_response()
}

async fn respond(site: Arc<Site>, request: Request) -> Response {
    match (request.method(), site.find(request.uri().path())) {
        (&Method::POST, Some(Target::Api(run))) => ask_handler(site, run, request).await,
        (_, Some(Target::Api(_))) => wrong_method("POST"),
        (&Method::GET | &Method::HEAD, Some(Target::File(media_type, text))) => {
            ([(header::CONTENT_TYPE, media_type)], text).into_response()
        }
        (&Method::GET | &Method::HEAD, Some(Target::Report(run))) => report(site, run).await,
        (_, Some(_)) => wrong_method("GET, HEAD"),
        (_, None) => refusal(StatusCode::NOT_FOUND, site.no_such_page()),
    }
}

async fn report(site: Arc<Site>, run: Option<String>) -> Response {
    let missing = site.no_such_page();
    match tokio::task::spawn_blocking(move || site.report(run.as_deref())).await {
        Ok(Some(page)) => {
            let policy = (header::CONTENT_SECURITY_POLICY, REPORT_POLICY);
            ([(header::CONTENT_TYPE, HTML), policy], page).into_response()
        }
        Ok(None) => refusal(StatusCode::NOT_FOUND, missing),
        Err(_) => refusal(StatusCode::INTERNAL_SERVER_ERROR, "the report could not be made"),
    }
}

async fn ask_handler(site: Arc<Site>, run: String, request: Request) -> Response {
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
    match tokio::task::spawn_blocking(move || site.answer(&run, &bytes)).await {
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
