//! Which Host headers are answered.
//!
//! A stranger's page can point a name of its own at this machine and then read the replies (DNS
//! rebinding). So the only names accepted are `localhost` and the one that the user gave.

use std::net::IpAddr;

use axum::http::uri::Authority;

#[derive(Debug)]
pub(super) struct Hosts {
    given: String,
    bound: IpAddr,
}

impl Hosts {
    pub(super) fn new(given: &str, bound: IpAddr) -> Self {
        Self { given: given.to_owned(), bound }
    }

    /// The port is not compared, since a tunnel may change it.
    pub(super) fn allow(&self, header: &str) -> bool {
        let Ok(authority) = header.parse::<Authority>() else { return false };
        let host = authority.host();
        let is_allowed = match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || !self.bound.is_loopback(),
            Err(_) => ["localhost", &self.given].iter().any(|name| host.eq_ignore_ascii_case(name)),
        };
        is_allowed && !header.contains('@')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_private_server_answers_only_to_loopback() {
        let hosts = Hosts::new("127.0.0.1", [127, 0, 0, 1].into());
        for header in ["127.0.0.1:5464", "LOCALHOST:8000", "localhost", "[::1]:5464"] {
            assert!(hosts.allow(header), "{header}");
        }
        for header in ["", "a.test", "localhost.a.test", "a.test@localhost", "192.0.2.1:5464"] {
            assert!(!hosts.allow(header), "{header}");
        }
    }

    #[test]
    fn a_shared_server_answers_to_addresses_and_its_given_name() {
        let hosts = Hosts::new("desk.test", [192, 0, 2, 1].into());
        assert!(hosts.allow("192.0.2.1:5464"));
        assert!(hosts.allow("desk.test:5464"));
        assert!(!hosts.allow("other.test:5464"));
    }
}
