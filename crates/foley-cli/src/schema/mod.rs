//! `foley schema`: JSON Schemas, so that text editors complete and check every format.

mod definitions;
mod scripts;
mod settings;
mod shapes;

use std::path::{Path, PathBuf};

use foley::{Json, Problem, read_json};
use serde_json::{Value, json};

use crate::{
    generate::write_file,
    messages::{Failure, answer, label, note, tell},
};

/// A format's name, the files that are in it, its version and its keys.
type Format = (&'static str, &'static [&'static str], u32, fn() -> Vec<shapes::Key>);

const FORMATS: [Format; 10] = [
    ("foley", &["foley.json"], 1, settings::settings),
    ("event", &["events/**/*.json"], 1, definitions::event),
    ("pack", &["packs/**/*.json"], 2, definitions::pack),
    ("profile", &["profiles/**/*.json"], 1, definitions::profile),
    ("surface", &["surfaces/**/*.json"], 1, definitions::surface),
    ("playlist", &["*.playlist.json"], 1, definitions::playlist),
    ("pool", &["*.pool.json"], 1, definitions::pool),
    ("emitter", &["*.emitter.json"], 1, scripts::emitter),
    ("trigger", &["*.trigger.json"], 1, scripts::trigger),
    ("script", &["scripts/**/*.json"], 1, scripts::script),
];
const FOLDER: &str = "schemas";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Prints this format's schema, in place of writing them all
    #[arg(value_parser = FORMATS.map(|format| format.0), conflicts_with = "output")]
    format: Option<String>,
    /// The folder to write them to
    #[arg(short, long, value_name = "DIR", default_value = FOLDER)]
    output: PathBuf,
}

fn text((name, _, version, keys): Format) -> String {
    let version_key = (
        if name == "pack" { "format!" } else { "format" },
        json!({ "const": version }),
        "The version of this format",
    );
    let mut schema = shapes::object(
        [vec![("$schema", shapes::text(), "Its schema"), version_key], keys()].concat(),
    );
    (schema["$schema"], schema["title"]) =
        (json!("http://json-schema.org/draft-07/schema#"), json!(format!("Foley: {name}")));
    (schema["allowComments"], schema["allowTrailingCommas"]) = (json!(true), json!(true));
    if schema.to_string().contains("#/definitions/") {
        schema["definitions"] = json!({ "clip": definitions::clip(Vec::new()), "case": definitions::case(), "part": definitions::blended() });
    }
    format!("{:#}\n", Json::from(schema))
}

fn write_all(folder: &Path) -> Result<(), Failure> {
    FORMATS.into_iter().try_for_each(|format| {
        let (path, text) = (folder.join(format!("{}.schema.json", format.0)), text(format));
        if std::fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            Ok(())
        } else {
            write_file(&path, text.as_bytes())
        }
    })
}

pub(crate) fn run(Arguments { format, output }: &Arguments) -> Result<(), Failure> {
    match FORMATS.into_iter().find(|known| Some(known.0) == format.as_deref()) {
        Some(format) => {
            answer(text(format).trim_end());
            Ok(())
        }
        None => write_all(output)
            .map(|()| note(format_args!("{} schemas are in {}", FORMATS.len(), output.display()))),
    }
}

/// Writes the schemas into a project, and maps its files to them in the settings that VS Code reads. A
/// pack's format has no room for a `$schema` key.
pub(crate) fn hook_up(project: &Path) -> Result<(), Failure> {
    write_all(&project.join(FOLDER))?;
    let path = project.join(".vscode/settings.json");
    let old = if path.exists() { read_json(&path).value } else { Some(Json::Object(Vec::new())) };
    let Some(Json::Object(mut members)) = old else {
        tell(&[Problem::warning("", "cannot be read, so the schemas are not added to it")
            .in_file(&label(&path))]);
        return Ok(());
    };
    if members.iter().all(|(key, _)| key != "json.schemas") {
        members.push(("json.schemas".to_owned(), Json::List(Vec::new())));
    }
    let Some((_, Json::List(known))) = members.iter_mut().find(|(key, _)| key == "json.schemas")
    else {
        return Ok(());
    };
    let before = known.len();
    for (name, files, ..) in FORMATS {
        let url: Value = format!("./{FOLDER}/{name}.schema.json").into();
        if known.iter().all(|entry| entry.get("url") != Some(&url.clone().into())) {
            known.push(json!({ "fileMatch": files, "url": url }).into());
        }
    }
    if known.len() == before {
        return Ok(());
    }
    write_file(
        &path,
        Json::Object(members).rewrite(&std::fs::read(&path).unwrap_or_default()).as_bytes(),
    )
}
