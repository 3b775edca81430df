//! What every command owes its user: help, a version, completions.

use crate::sandbox::Sandbox;

#[test]
fn the_version_is_the_packages() {
    let printed = Sandbox::new().ok("--version");
    assert_eq!(printed.trim(), concat!("kingrace ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn completions_name_the_commands() {
    assert!(Sandbox::new().ok("completions bash").contains("completions"));
}
