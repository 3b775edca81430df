//! Text, Markdown and HTML reports of kingrace's figures.
//!
//! Each [`Report`] builds one document, from which its three forms are all rendered.
//!
//! This crate serves the `kingrace` command. Its Rust items may change in any release.

mod balance;
mod calibration;
mod document;
mod explanation;
mod history;
mod ladder;
mod phrase;
mod reproduce;
mod shell;
mod summary;
mod tuning;
mod watch;

pub use {
    balance::BalanceReport,
    document::{Document, Report},
    explanation::Explained,
    reproduce::ladder_svg,
    shell::shell_path,
    summary::{revisions::SameEngine, too_many_forfeits},
    tuning::TuningReport,
    watch::watch_page,
};
