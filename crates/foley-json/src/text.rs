//! From a file's bytes to a tree.

use std::{borrow::Cow, collections::HashSet};

use jsonc_parser::{CollectOptions, ParseOptions, ast, errors::ParseErrorKind, parse_to_ast};

use crate::{
    Json, Parsed, Problem, Problems,
    internal::{MOST_PROBLEMS, member_path},
    limits,
};

/// Comments and trailing commas, but nothing that could hide a typing mistake.
pub(crate) const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: true,
    allow_bare_decimal_point_numbers: true,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

impl Json {
    /// Parses UTF-8 or UTF-16, with or without a byte-order mark, comments and trailing commas.
    ///
    /// A repeated key is an error, but the tree is still given, so that its other faults are found.
    pub fn parse(bytes: &[u8]) -> Parsed<Self> {
        let mut problems = Problems::default();
        let value = parse(bytes, &mut problems).map_err(|problem| problems.push(problem)).ok();
        Parsed { value, problems }
    }
}

fn parse(bytes: &[u8], problems: &mut Problems) -> Result<Json, Problem> {
    if bytes.len() > limits::JSON_BYTES {
        let limit = limits::JSON_BYTES >> 20;
        return Err(Problem::error("", format!("larger than the JSON size limit of {limit} MiB")));
    }
    let mut text = decode(bytes)?;
    // A value takes a hundred times the memory of its shortest text.
    if text.bytes().filter(|byte| b",[{".contains(byte)).count() > limits::JSON_VALUES {
        return Err(Problem::error(
            "",
            format!("past the JSON limit of {} values", limits::JSON_VALUES),
        ));
    }
    if text.contains('\r') && !text.contains('\n') {
        text = text.replace('\r', "\n").into();
    }
    // Some tools leave a byte-order mark twice, or pad the end with NULs or an end-of-file mark.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    let parsed = parse_to_ast(text, &CollectOptions::default(), &DIALECT).map_err(|error| {
        let place = format!("line {}, column {}", error.line_display(), error.column_display());
        let rest = text.get(error.range().start..).unwrap_or_default();
        let word: String =
            rest.chars().take_while(|it| !it.is_whitespace() && *it != ',').take(20).collect();
        let message = match (error.kind(), rest.chars().next()) {
            (ParseErrorKind::NestingDepthExceeded, _) => too_deep(),
            (_, Some(quote @ ('“' | '”' | '‘' | '’'))) => {
                format!("a curly quote ({quote}) where JSON needs a straight one (\")")
            }
            (ParseErrorKind::UnexpectedToken | ParseErrorKind::UnexpectedWord, _) => {
                format!("not valid JSON: found {word:?}")
            }
            (kind, _) => format!("not valid JSON: {kind}"),
        };
        Problem::error(place, message)
    })?;
    let root = parsed.value.ok_or_else(|| Problem::error("", "the file is empty"))?;
    convert(root, &mut String::new(), 1, problems)
}

/// `+1`, `.5` and `2.` in the spelling that all JSON readers take.
fn strict(number: &str) -> String {
    let mut digits = number.trim_start_matches('+').to_owned();
    if let Some(point) = digits.find('.') {
        if !digits[point + 1..].starts_with(|it: char| it.is_ascii_digit()) {
            digits.insert(point + 1, '0');
        }
        if !digits[..point].ends_with(|it: char| it.is_ascii_digit()) {
            digits.insert(point, '0');
        }
    }
    digits
}

fn too_deep() -> String {
    format!("nested deeper than the JSON depth limit of {}", limits::JSON_DEPTH)
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Problem> {
    // JSON starts with an ASCII character, so its zero byte gives away UTF-16 with no mark.
    let unit = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] | [_, 0, 0, 0, ..] => {
            return Err(Problem::error("", "not UTF-8 or UTF-16 text; save it as UTF-8"));
        }
        [0xff, 0xfe, ..] | [_, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, ..] => u16::from_be_bytes,
        _ => {
            return std::str::from_utf8(bytes).map(Cow::from).map_err(|error| {
                let line = 1 + bytes[..error.valid_up_to()].iter().filter(|b| **b == b'\n').count();
                let byte = bytes[error.valid_up_to()];
                let message = format!("the byte {byte:#04x} is not UTF-8; save the file as UTF-8");
                Problem::error(format!("line {line}"), message)
            });
        }
    };
    let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
    let broken = |_| Problem::error("", "broken UTF-16 text; save it as UTF-8");
    String::from_utf16(&units).map(Cow::from).map_err(broken)
}

fn convert(
    value: ast::Value<'_>,
    path: &mut String,
    depth: usize,
    problems: &mut Problems,
) -> Result<Json, Problem> {
    let path_length = path.len();
    Ok(match value {
        ast::Value::NullKeyword(_) => Json::Null,
        ast::Value::BooleanLit(flag) => Json::Bool(flag.value),
        ast::Value::NumberLit(number) => Json::Number(strict(number.value)),
        ast::Value::StringLit(text) => Json::Text(text.value.into_owned()),
        _ if depth > limits::JSON_DEPTH => return Err(Problem::error(&*path, too_deep())),
        ast::Value::Array(array) => {
            let mut items = Vec::with_capacity(array.elements.len());
            for (index, item) in array.elements.into_iter().enumerate() {
                path.push_str(&format!("[{index}]"));
                items.push(convert(item, path, depth + 1, problems)?);
                path.truncate(path_length);
            }
            Json::List(items)
        }
        ast::Value::Object(object) => {
            let mut seen = HashSet::new();
            let mut members = Vec::with_capacity(object.properties.len());
            for member in object.properties {
                let key = member.name.into_string();
                let mut path = member_path(path, &key);
                if seen.insert(key.clone()) {
                    members.push((key, convert(member.value, &mut path, depth + 1, problems)?));
                } else if problems.len() < MOST_PROBLEMS {
                    problems.error(path, "this key is repeated; keep one");
                }
            }
            Json::Object(members)
        }
    })
}
