//! Lists the files of the page, so that the server embeds each one.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs, io};

/// Files of any other kind, such as an editor's backups, are left out.
const MEDIA_TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=page");
    let mut list = String::new();
    list_folder("", &mut list)?;
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("files.rs"), format!("&[{list}]"))
}

/// Adds `(path, media type, text)` for each file under a folder of the page.
fn list_folder(folder: &str, list: &mut String) -> io::Result<()> {
    let entries = fs::read_dir(format!("page{folder}"))?;
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            list_folder(&path, list)?;
        } else if let Some((_, media_type)) =
            MEDIA_TYPES.iter().find(|(end, _)| path.ends_with(end))
        {
            let source = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/page", {path:?})"#);
            writeln!(list, "({path:?}, {media_type:?}, include_str!({source})),")
                .map_err(io::Error::other)?;
        }
    }
    Ok(())
}
