//! A server of the binary's, and requests to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::sandbox::Sandbox;

pub(crate) const JSON: &str = "Content-Type: application/json";

/// A running `kingrace play` or `kingrace watch`.
pub(crate) struct Served {
    child: Child,
    pub(crate) url: String,
}

impl Served {
    pub(crate) fn start(sandbox: &Sandbox, options: &str) -> Self {
        Self::of(sandbox, &format!("play {options}"))
    }

    pub(crate) fn of(sandbox: &Sandbox, line: &str) -> Self {
        let mut command = sandbox.command(&format!("{line} --port 0 --no-open"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        Self { child, url: url.trim().to_owned() }
    }

    pub(crate) fn address(&self) -> &str {
        self.url.split('/').nth(2).expect("the server prints its URL")
    }

    /// The whole response to a request that is written out in full.
    pub(crate) fn send(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(self.address()).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut response = Vec::new();
        // A server that refuses a body unread may reset the connection after its response.
        let _ = stream.read_to_end(&mut response);
        String::from_utf8(response).unwrap()
    }

    pub(crate) fn request(&self, method_and_path: &str, headers: &[&str], body: &str) -> String {
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let start = format!("{method_and_path} HTTP/1.1\r\nHost: {}\r\n", self.address());
        self.send(&format!("{start}Connection: close\r\n{headers}\r\n{body}"))
    }

    pub(crate) fn post(&self, body: &str) -> String {
        self.post_to("/api", body)
    }

    fn post_to(&self, path: &str, body: &str) -> String {
        let length = format!("Content-Length: {}", body.len());
        self.request(&format!("POST {path}"), &[JSON, &length], body)
    }

    pub(crate) fn ask(&self, request: Value) -> Value {
        self.ask_at("/api", request)
    }

    pub(crate) fn ask_at(&self, path: &str, request: Value) -> Value {
        let response = self.post_to(path, &request.to_string());
        assert_response(&response, 200, "");
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
pub(crate) fn assert_response(response: &str, status: u16, words: &str) {
    assert!(response.starts_with(&format!("HTTP/1.1 {status} ")), "{response}");
    assert!(response.contains(words), "no {words:?} in {response}");
}
