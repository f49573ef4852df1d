//! Reading a recording's file: a script with one step on each line, so that it can be read up to any cut.

use std::{
    fs::File,
    io,
    io::{BufRead, BufReader, Read},
    path::Path,
};

use foley_core::{
    Problem, Problems, Seconds, Unit,
    json::{Json, Parsed},
    limits,
};
use foley_engine::internal::recording::{CLOSING, Header, OPENING, RecordedLine, TIMELINE};
use foley_json::internal::{Field, Form, Shape};

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct Recording {
    /// How it was mixed, and from what. The recorder writes it.
    #[form(key = "recording", required)]
    pub header: Header,
    /// What reached the audio thread, and when.
    #[form(key = "timeline", required)]
    pub lines: Vec<RecordedStep>,
}

/// No person writes these, and there can be millions, so serde reads them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RecordedStep(pub RecordedLine);

/// Spells `2.0` as `2`, as a tool that has saved the file may not have.
fn make_whole(tree: &mut Json) {
    match tree {
        Json::Number(digits) if !digits.starts_with('-') => {
            digits.truncate(digits.strip_suffix(".0").unwrap_or(digits).len())
        }
        Json::List(items) => items.iter_mut().for_each(make_whole),
        Json::Object(members) => members.iter_mut().for_each(|(_, member)| make_whole(member)),
        _ => {}
    }
}

fn parse_line(text: &[u8]) -> Result<RecordedLine, String> {
    let leniently = |error| {
        let mut tree = Json::parse(text).value.ok_or(error)?;
        make_whole(&mut tree);
        serde_json::from_str(&tree.to_string())
    };
    let line: RecordedLine = serde_json::from_slice(text).or_else(leniently).map_err(|error| {
        // The place is within this one step, and would mislead.
        format!(
            "not a recorded step: {}",
            error.to_string().split(" at line ").next().unwrap_or_default()
        )
    })?;
    Seconds(line.at).is_valid().then_some(line).ok_or_else(|| "its time is out of range".to_owned())
}

impl Form for RecordedStep {
    fn read(field: &Field<'_>) -> Option<Self> {
        parse_line(field.json().to_string().as_bytes())
            .map(Self)
            .map_err(|cause| field.error(cause))
            .ok()
    }

    fn shape() -> Shape {
        Shape::Map(Box::new(Shape::Any))
    }

    fn write(&self) -> Json {
        serde_json::to_value(&self.0).map_or(Json::Null, Json::from)
    }
}

impl Recording {
    pub fn is_at(path: &Path) -> bool {
        let mut start = [0; OPENING.len()];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == OPENING.as_bytes()
    }

    /// The script with no steps, and the steps; `None` if the file is not laid out as a recorder leaves it.
    pub fn read_lines(path: &Path) -> Option<Parsed<(Json, Vec<RecordedLine>)>> {
        let length = path.metadata().ok().filter(|_| Self::is_at(path))?.len();
        let mut reader = BufReader::new(File::open(path).ok()?);
        let mut next = |text: &mut Vec<u8>| -> io::Result<bool> {
            text.clear();
            Ok(reader.by_ref().take(limits::JSON_BYTES as u64).read_until(b'\n', text)? > 0)
        };
        let mut text = Vec::new();
        next(&mut text).ok()?;
        let head = text.trim_ascii_end();
        head.ends_with(TIMELINE.as_bytes()).then_some(())?;
        let head = Json::parse(&[head, CLOSING.as_bytes()].concat());
        Some(head.and_then(|head| {
            let refuse = |place: String, cause: String| {
                Parsed::new(None, Problem::error(place, cause).into())
            };
            if length > limits::RECORDING_BYTES {
                return refuse(
                    String::new(),
                    format!("past a recording's limit of {} MiB", limits::RECORDING_BYTES >> 20),
                );
            }
            let mut lines = Vec::<RecordedLine>::new();
            loop {
                let place = format!("line {}", lines.len() + 2);
                if let Err(error) = next(&mut text) {
                    return refuse(place, format!("cannot be read: {error}"));
                } else if text.trim_ascii() == CLOSING.as_bytes() {
                    return Parsed::new(Some((head, lines)), Problems::default());
                }
                let step = text.trim_ascii();
                match parse_line(step.strip_suffix(b",").unwrap_or(step)) {
                    Ok(line) => lines.push(line),
                    Err(cause) if text.ends_with(b"\n") => return refuse(place, cause),
                    Err(_) => {
                        let cause = format!(
                            "the recording is cut off after {:.2} s, and plays up to there",
                            lines.last().map_or(0.0, |it| it.at)
                        );
                        return Parsed::new(
                            Some((head, lines)),
                            Problem::warning(place, cause).into(),
                        );
                    }
                }
            }
        }))
    }
}
