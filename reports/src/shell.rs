//! Commands that a reader can paste into a shell, whatever the names in them.

use std::path::Path;

/// A path as a word of a command, where it cannot be taken for a flag.
pub fn shell_path(path: &Path) -> String {
    let text = path.to_string_lossy();
    if text.starts_with('-') { format!("./{text}") } else { text.into_owned() }
}

/// `kingrace` with these words, each quoted unless it means nothing to a POSIX shell.
pub(crate) fn kingrace(words: impl IntoIterator<Item = String>) -> String {
    let quoted = |word: String| {
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "-_./:,=+@%".contains(it);
        match word.starts_with('=') || word.is_empty() || !word.chars().all(is_plain) {
            true => format!(" '{}'", word.replace('\'', r"'\''")),
            false => format!(" {word}"),
        }
    };
    "kingrace".to_owned() + &String::from_iter(words.into_iter().map(quoted))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_shell_gets_each_word_as_it_was() {
        let words = ["a:b=1,c", "it's", "$HOME `id`", "{a,b}", "~", "#game=1&ply=2", "*", ""];
        let line = kingrace(words.map(str::to_owned));
        let script = format!("kingrace() {{ printf '%s\\n' \"$@\"; }}; {line}");
        let said = std::process::Command::new("sh").args(["-c", &script]).output().unwrap().stdout;
        assert_eq!(Vec::from_iter(String::from_utf8(said).unwrap().lines()), words);
        assert_eq!(shell_path(Path::new("-x.csv")), "./-x.csv");
    }
}
