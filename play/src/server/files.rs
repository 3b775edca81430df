//! The page's files. They are embedded in the program, so no request ever reaches the disk.

/// Path, media type and text, as `build.rs` lists them.
const FILES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The media type and text of the file at exactly this path.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "/index.html" } else { path };
    FILES.iter().find(|(path, ..)| *path == wanted).map(|&(_, media_type, text)| (media_type, text))
}
