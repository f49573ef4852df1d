//! Names of files and folders that cannot be checked out on every system.

use std::collections::{HashMap, HashSet};

use foley_core::{Problem, Problems};

/// Why Windows forbids a file or a folder of this name.
fn forbidden(name: &str) -> Option<String> {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    let is_port =
        port.is_some_and(|rest| rest.chars().count() == 1 && "123456789¹²³".contains(rest));
    if let Some(letter) =
        name.chars().find(|letter| r#"<>:"\|?*"#.contains(*letter) || *letter < ' ')
    {
        Some(format!("it has {letter:?}"))
    } else if name.ends_with(['.', ' ']) {
        Some("it ends in a dot or a space".to_owned())
    } else {
        (is_port || ["CON", "PRN", "AUX", "NUL"].contains(&&*stem))
            .then(|| format!("{stem} is a device there"))
    }
}

/// A folder is named once, however many files it has.
pub(super) fn of_files(files: &[String]) -> Problems {
    let (mut seen, mut spellings, mut problems) =
        (HashSet::new(), HashMap::new(), Problems::default());
    for file in files {
        let ends = file.match_indices('/').map(|(end, _)| end).chain([file.len()]);
        for path in ends.map(|end| &file[..end]).filter(|path| seen.insert(*path)) {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            let mut warn = |cause: String| problems.push(Problem::warning("", cause).in_file(path));
            if let Some(cause) = forbidden(name) {
                warn(format!("Windows forbids this name: {cause}"));
            }
            if let Some(other) = spellings.insert((folder, name.to_lowercase()), name) {
                warn(format!(
                    "only letter case tells it from {other:?}, so Windows and macOS take them for one"
                ));
            }
        }
    }
    problems
}

#[test]
fn each_name_that_another_system_cannot_have_is_told_once() {
    let files = [
        "s/aux/a.wav",
        "s/aux/b.wav",
        "s/Com1.x.wav",
        "s/what?.wav",
        "s/end./a.wav",
        "s/Door.wav",
        "s/door.wav",
        "s/UI/a.wav",
        "s/ui/a.wav",
        "s/auxiliary.wav",
        "s/com.wav",
        "s/com10.wav",
        "s/a b.wav",
        "e/door.wav",
    ];
    let told = Vec::from_iter(of_files(&files.map(str::to_owned)).into_iter().map(|it| it.file));
    assert_eq!(told, ["s/aux", "s/Com1.x.wav", "s/what?.wav", "s/end.", "s/door.wav", "s/ui"]);
}
