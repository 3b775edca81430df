//! The HTTP server: the embedded page, with the handler at `/api` or with some watched runs.

mod files;
mod hosts;
mod routes;
mod site;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use crate::Handler;
use hosts::Hosts;
pub use site::Runs;
use site::Site;

/// Requests beyond this many wait their turn, so that a flood cannot take every core.
const ANSWERS_AT_ONCE: usize = 2;

/// A bound port, ready to serve.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    hosts: Hosts,
}

/// Why the server cannot run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// Another program has the port.
    #[error(
        "port {0} is busy, perhaps with another `kingrace play` or `watch`; stop that, or choose \
         another with --port (the browser keeps a separate record for each port)"
    )]
    PortBusy(u16),
    /// The address is not this machine's, or the port is not allowed.
    #[error("cannot listen on {host:?}, port {port}: {source}; check --host and --port")]
    Address {
        /// The name or address asked for.
        host: String,
        /// The port asked for.
        port: u16,
        /// What the system said.
        source: io::Error,
    },
    /// The system failed the server.
    #[error("the server stopped: {0}")]
    Stopped(#[from] io::Error),
}

impl Server {
    /// Listens on a name or address of this machine. Port 0 is any free one.
    ///
    /// # Errors
    /// If the port is busy, or the address cannot be used.
    pub fn bind(host: &str, port: u16) -> Result<Self, ServeError> {
        let listener = TcpListener::bind((host, port)).map_err(|source| match source.kind() {
            ErrorKind::AddrInUse => ServeError::PortBusy(port),
            _ => ServeError::Address { host: host.to_owned(), port, source },
        })?;
        let address = listener.local_addr()?;
        Ok(Self { listener, address, hosts: Hosts::new(host, address.ip()) })
    }

    /// Where a browser on this machine finds the game. It ends in a slash.
    pub fn url(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() && address.is_ipv4() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        } else if address.ip().is_unspecified() {
            address.set_ip(Ipv6Addr::LOCALHOST.into());
        }
        format!("http://{address}/")
    }

    /// Whether only this machine can reach it.
    pub fn is_private(&self) -> bool {
        self.address.ip().is_loopback()
    }

    /// Serves until the process ends.
    ///
    /// # Errors
    /// If the system cannot provide what the server needs.
    pub fn serve(self, handler: Handler) -> Result<(), ServeError> {
        self.run(Site::Game(handler))
    }

    /// Serves the reports and the replays of `runs` instead.
    ///
    /// # Errors
    /// As for [`Self::serve`].
    pub fn serve_runs(self, runs: impl Runs + 'static) -> Result<(), ServeError> {
        self.run(Site::Runs(Box::new(runs)))
    }

    fn run(self, site: Site) -> Result<(), ServeError> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(ANSWERS_AT_ONCE)
            .enable_all()
            .build()?;
        self.listener.set_nonblocking(true)?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            Ok(axum::serve(listener, routes::router(site, self.hosts)).await?)
        })
    }
}
