//! What each request does. The page's files are fetched; everything else is posted, as JSON.

mod audition;
mod documents;
mod packs;
pub(crate) mod plain;
mod profiles;

use serde::de::DeserializeOwned;
use serde_json::json;

use crate::{
    forms,
    http::{Refused, Reply},
    sound::traces::{self, Replaying},
    studio::Studio,
};

/// Each one's name, its type and its text.
const PAGE: [(&str, &str, &str); 3] = [
    ("index.html", "text/html; charset=utf-8", include_str!("../../page/index.html")),
    ("style.css", "text/css", include_str!("../../page/style.css")),
    ("main.js", "text/javascript", include_str!("../../page/main.js")),
];

pub(crate) fn most_bytes(route: &str) -> usize {
    if route.starts_with("dropped-") { 256 << 20 } else { 1 << 20 }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refused> {
    serde_json::from_slice(body).map_err(|error| Refused::new(422, error))
}

impl Studio {
    pub fn answer(&self, method: &str, route: &str, body: &[u8]) -> Result<Reply, Refused> {
        match method {
            "GET" | "HEAD" => {
                let wanted = if route.is_empty() { "index.html" } else { route };
                let (_, kind, text) = PAGE
                    .iter()
                    .find(|it| it.0 == wanted)
                    .ok_or_else(|| Refused::new(404, "no such file"))?;
                Ok(Reply::new(kind, *text))
            }
            "POST" => {
                let reply = self.post(route, body);
                self.edited.notify_all();
                reply
            }
            _ => Err(Refused::new(405, "only GET, HEAD and POST are answered")),
        }
    }

    fn post(&self, route: &str, body: &[u8]) -> Result<Reply, Refused> {
        let value = match route {
            "hear" => return self.hear(&parse(body)?),
            "remix" => return self.remix(&parse(body)?),
            "forms" => forms::describe(),
            "status" => self.status(parse(body)?),
            "files" => json!(self.workspace().files),
            "problems" => self.problems(),
            "names" => profiles::names(&self.workspace().project),
            "coverage" => profiles::coverage(&self.workspace().project, &parse::<String>(body)?)?,
            "open" => documents::open(&self.workspace(), &parse::<String>(body)?)?,
            "manage" => documents::manage(&mut self.workspace(), parse(body)?)?,
            "edit" => documents::edit(&mut self.workspace(), parse(body)?)?,
            "dropped-file" => documents::import(&mut self.workspace(), body)?,
            "dropped-sound" => self.import_sound(body)?.into(),
            "response" => self.response(&parse(body)?)?,
            "survey" => traces::summarise(
                self.script(&parse::<String>(body)?)?,
                self.whole_project().0,
                Replaying::Remix,
            )?,
            "game" => self.game.lock().describe(),
            "connect" => json!(self.game.lock().set_address(&parse::<String>(body)?)?),
            _ => return self.answer_plainly(route, body),
        };
        Ok(value.into())
    }
}
