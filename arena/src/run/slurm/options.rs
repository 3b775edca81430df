//! What the user's own options for `sbatch` mean for the commands that are run here.

/// The clusters that the jobs may go to. None stands for the local one.
pub(super) fn clusters(arguments: &[String]) -> Vec<String> {
    let named = value(arguments, &["--clusters", "--cluster"], "-M")
        .or_else(|| variable("SBATCH_CLUSTERS"))
        .or_else(|| variable("SLURM_CLUSTERS"));
    named.iter().flat_map(|names| names.split(',')).map(str::to_owned).collect()
}

/// The limit on tasks at work, as it ends an array's indices: `%4`, or nothing.
pub(super) fn throttle(arguments: &[String]) -> String {
    let array = value(arguments, &["--array"], "-a").or_else(|| variable("SBATCH_ARRAY_INX"));
    array.and_then(|array| Some(array[array.find('%')?..].to_owned())).unwrap_or_default()
}

/// The last value of an option, written as `--long=V`, `--long V`, `-sV` or `-s V`.
fn value(arguments: &[String], long: &[&str], short: &str) -> Option<String> {
    let at = |index: usize| match arguments[index].as_str() {
        flag if flag == short || long.contains(&flag) => arguments.get(index + 1).map(|it| &**it),
        flag => match flag.split_once('=') {
            Some((name, value)) if long.contains(&name) => Some(value),
            _ => flag.strip_prefix(short),
        },
    };
    (0..arguments.len()).rev().find_map(at).map(|value| value.trim().to_owned())
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_is_found_in_each_spelling_and_the_last_counts() {
        for line in ["--clusters=a,b", "--clusters a,b", "-Ma,b", "-M c --time=5 -M a,b --mem=1"] {
            let arguments: Vec<_> = line.split(' ').map(str::to_owned).collect();
            assert_eq!(clusters(&arguments), ["a", "b"], "{line}");
        }
        assert_eq!(throttle(&["-a".to_owned(), "1-9%4".to_owned()]), "%4");
    }
}
