//! What is printed, and the exit status.

use std::{fmt::Display, io::Write, path::Path, process::ExitCode};

use foley::{Problem, Problems, Severity};
use foley_author::internal::Step;

pub(crate) enum Failure {
    /// Bad input, with whatever has not been printed yet.
    Input(Problems),
    Usage(String),
}

impl Failure {
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Input(Problem::error("", cause.to_string()).in_file(&label(path)).into())
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::Input(problems) => {
                tell(&problems);
                ExitCode::from(1)
            }
            Self::Usage(cause) => {
                tell(&[Problem::error("", cause)]);
                ExitCode::from(2)
            }
        }
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Input(problems)
    }
}

impl From<foley::Error> for Failure {
    fn from(error: foley::Error) -> Self {
        match error {
            foley::Error::Invalid(problems) => Self::Input(problems),
            foley::Error::Simd(_) => Self::Usage(error.to_string()),
            other => Self::Input(Problem::error("", other.to_string()).into()),
        }
    }
}

pub(crate) fn label(path: &Path) -> String {
    path.display().to_string()
}

pub(crate) fn severity(problem: &Problem) -> &'static str {
    if problem.severity == Severity::Warning { "warning" } else { "error" }
}

pub(crate) fn tell(problems: &[Problem]) {
    problems.iter().for_each(|problem| note(format_args!("{}: {problem}", severity(problem))));
}

/// The first few of the files that `problems` are in.
pub(crate) fn some_of(problems: &[Problem]) -> String {
    const SHOWN: usize = 5;
    let files: Vec<_> =
        problems.iter().take(SHOWN).map(|it| it.file.escape_debug().to_string()).collect();
    match problems.len().saturating_sub(SHOWN) {
        0 => files.join(", "),
        more => format!("{} and {more} more, which --json lists", files.join(", ")),
    }
}

pub(crate) fn tell_step(step: Step<'_>) {
    match step {
        Step::Warning(problem) => tell(std::slice::from_ref(problem)),
        Step::Copied { count, are_all_alike } => {
            let advice =
                if are_all_alike { "; the originals are no longer needed here" } else { "" };
            note(format_args!("copied {count} sounds into sounds/{advice}"));
        }
        Step::WroteEvents(count) => note(format_args!("wrote {count} files in events/")),
        Step::Wrote(file) => note(format_args!("wrote {}", file.escape_debug())),
    }
}

/// A line on stderr. Unlike `eprintln!`, it does not panic on a closed pipe.
pub(crate) fn note(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// A line on stdout, likewise.
pub(crate) fn answer(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// Names come from files, and must not drive the terminal.
pub(crate) fn printable(line: &str) -> String {
    Problem::error("", line).to_string()
}
