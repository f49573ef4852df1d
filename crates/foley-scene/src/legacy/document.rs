//! Converting the components in a scene file, whatever else the file holds.

use foley_core::{
    Problems,
    definition::Event,
    json::{Document, Json, Parsed},
};
use foley_json::internal::{Field, Form};

use super::components::{Converted, SoundController, SoundEmitter, SoundTrack};

/// Each old name, and the new one.
const NAMES: [(&str, &str); 3] =
    [("SoundEmitter", "Emitter"), ("SoundController", "Trigger"), ("SoundTrack", "Event")];

/// Replaces each legacy component in `scene`, and keeps everything else as it is.
///
/// A component is the value of a key with its name; or an object whose `type` is its name, with its
/// fields beside that or under `data`. A file that is one bare component is told by its keys. The
/// warnings say what was not carried over, and it is an error to find no component.
pub fn convert(scene: &Json) -> Parsed<Json> {
    let mut walk = Walk { problems: Problems::default(), found: 0 };
    let mut converted = walk.visit(scene, "");
    if walk.found == 0 {
        match bare_kind(scene) {
            Some(kind) => converted = walk.component(kind, scene, ""),
            None => {
                walk.problems.error("", "it holds no SoundEmitter, SoundTrack or SoundController")
            }
        }
    }
    Parsed::new(Some(converted), walk.problems)
}

fn bare_kind(json: &Json) -> Option<&'static str> {
    let rules = json.get("rules").unwrap_or(json);
    if matches!(rules, Json::List(rules) if rules.iter().any(|rule| rule.get("startEvent").is_some()))
    {
        return Some("SoundController");
    }
    let by_key =
        [("tracks", "SoundEmitter"), ("isPositioned", "SoundEmitter"), ("url", "SoundTrack")];
    by_key.into_iter().find(|(key, _)| json.get(key).is_some()).map(|(_, kind)| kind)
}

fn join(path: &str, below: &str) -> String {
    let dot = if path.is_empty() || below.is_empty() || below.starts_with('[') { "" } else { "." };
    format!("{path}{dot}{below}")
}

struct Walk {
    problems: Problems,
    found: usize,
}

impl Walk {
    fn visit(&mut self, json: &Json, path: &str) -> Json {
        match json {
            Json::List(items) => {
                let items = items.iter().enumerate();
                Json::List(
                    items
                        .map(|(index, item)| self.visit(item, &format!("{path}[{index}]")))
                        .collect(),
                )
            }
            Json::Object(members) => {
                let typed = NAMES.into_iter().find(
                    |(old, _)| matches!(json.get("type"), Some(Json::Text(name)) if name == old),
                );
                Json::Object(match typed {
                    Some(names) => self.typed(names, members, path),
                    None => members.iter().map(|member| self.member(json, member, path)).collect(),
                })
            }
            other => other.clone(),
        }
    }

    fn member(
        &mut self,
        object: &Json,
        (key, value): &(String, Json),
        path: &str,
    ) -> (String, Json) {
        let place = join(path, key);
        match NAMES
            .into_iter()
            .find(|(old, _)| old == key && matches!(value, Json::Object(_) | Json::List(_)))
        {
            Some((old, new)) => {
                if object.get(new).is_some() {
                    self.problems.error(
                        &place,
                        format!("it would become {new:?}, a key that is there already"),
                    );
                }
                (new.to_owned(), self.component(old, value, &place))
            }
            None => (key.clone(), self.visit(value, &place)),
        }
    }

    fn typed(
        &mut self,
        (old, new): (&str, &str),
        members: &[(String, Json)],
        path: &str,
    ) -> Vec<(String, Json)> {
        let mut kept = vec![("type".to_owned(), Json::Text(new.to_owned()))];
        let fields = members.iter().filter(|(key, _)| key != "type").cloned();
        if members.iter().any(|(key, _)| key == "data") {
            kept.extend(fields.map(|(key, value)| match key == "data" {
                true => (key, self.component(old, &value, &join(path, "data"))),
                false => (key, value),
            }));
        } else if let Json::Object(converted) =
            self.component(old, &Json::Object(fields.collect()), path)
        {
            kept.extend(converted);
        }
        kept
    }

    fn component(&mut self, kind: &str, json: &Json, path: &str) -> Json {
        self.found += 1;
        match kind {
            "SoundEmitter" => self.carry(json, path, SoundEmitter::convert),
            "SoundController" => self.carry(json, path, SoundController::convert),
            _ => self.carry(json, path, |track: &SoundTrack| {
                let Converted { value, losses } = track.convert();
                Converted { value: Event::new(value), losses }
            }),
        }
    }

    fn carry<Old: Form, New: Document>(
        &mut self,
        json: &Json,
        path: &str,
        convert: impl Fn(&Old) -> Converted<New>,
    ) -> Json {
        let Parsed { value, mut problems, .. } =
            Field::read_root(json, Old::read).and_then(|old| {
                let Converted { value, mut losses } = convert(&old);
                losses.extend(value.validate());
                Parsed::new(Some(value.to_tree()), losses)
            });
        self.problems.extend(std::mem::take(&mut problems).into_iter().map(|mut problem| {
            let in_bare_list =
                problem.place.strip_prefix("rules").filter(|_| matches!(json, Json::List(_)));
            problem.place = join(path, in_bare_list.unwrap_or(&problem.place));
            problem.message = problem.message.replacen("unknown key", "left out: unknown key", 1);
            problem
        }));
        value.unwrap_or(Json::Null)
    }
}
