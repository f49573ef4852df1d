//! What is wrong with a file, and where.

use std::fmt;

/// How bad a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// It works, but probably not as meant.
    Warning,
    /// It is disabled.
    Error,
}

/// One fault.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Problem {
    /// How bad it is.
    pub severity: Severity,
    /// The file, if known. Relative to the project where there is one.
    pub file: String,
    /// A JSON path or a line and column; empty for the whole file.
    pub place: String,
    /// The cause.
    pub message: String,
}

impl Problem {
    /// A fault that disables the thing.
    pub fn error(place: impl Into<String>, message: impl Into<String>) -> Self {
        let (place, message) = (place.into(), message.into());
        Self { severity: Severity::Error, file: String::new(), place, message }
    }

    /// A fault that the thing survives.
    pub fn warning(place: impl Into<String>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(place, message) }
    }

    /// Names the file, unless one is named already.
    pub fn in_file(mut self, file: &str) -> Self {
        if self.file.is_empty() {
            file.clone_into(&mut self.file);
        }
        self
    }
}

impl fmt::Display for Problem {
    /// One line. Control characters from the file are escaped, so they cannot drive a terminal.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [&self.file, &self.place, &self.message];
        for (index, part) in parts.iter().filter(|part| !part.is_empty()).enumerate() {
            out.write_str(if index == 0 { "" } else { ": " })?;
            for letter in part.chars() {
                if letter.is_control() {
                    write!(out, "{}", letter.escape_default())?;
                } else {
                    write!(out, "{letter}")?;
                }
            }
        }
        Ok(())
    }
}

impl std::error::Error for Problem {}

impl From<String> for Problem {
    /// An error with this cause, whose file and place the caller knows.
    fn from(message: String) -> Self {
        Self::error("", message)
    }
}

/// Faults in the order found. Displays as one line each.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// Adds one.
    pub fn push(&mut self, problem: Problem) {
        self.0.push(problem);
    }

    /// Adds an error.
    pub fn error(&mut self, place: impl Into<String>, message: impl Into<String>) {
        self.push(Problem::error(place, message));
    }

    /// Adds a warning.
    pub fn warn(&mut self, place: impl Into<String>, message: impl Into<String>) {
        self.push(Problem::warning(place, message));
    }

    /// Whether any is an error.
    pub fn has_errors(&self) -> bool {
        self.iter().any(|problem| problem.severity == Severity::Error)
    }

    /// Names the file in those that name none.
    pub fn in_file(self, file: &str) -> Self {
        Self(self.into_iter().map(|problem| problem.in_file(file)).collect())
    }
}

impl std::ops::Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl IntoIterator for Problems {
    type Item = Problem;
    type IntoIter = std::vec::IntoIter<Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl FromIterator<Problem> for Problems {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Self {
        Self(problems.into_iter().collect())
    }
}

impl Extend<Problem> for Problems {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, more: I) {
        self.0.extend(more);
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.iter().map(Problem::to_string).collect();
        out.write_str(&lines.join("\n"))
    }
}

/// As readable as `Display`, because this is what `unwrap` and `main` print.
impl fmt::Debug for Problems {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Problems {}
