//! A recording or a script, summed up for a chart.

use std::collections::{BTreeMap, HashMap};

use foley::{Engine, Project, Script, ScriptPlayer, Seconds};
use foley_script::internal::ScriptPlayerExt;
use serde_json::{Value, json};

use crate::http::Refused;

/// Of voices, and of refusals. A page draws no more in good time.
const MOST_SHOWN: usize = 100_000;
const MOST_LEVELS: usize = 4096;
const LONGEST: Seconds = Seconds(4.0 * 3600.0);

#[derive(Default)]
struct Summary {
    /// By instance number: every line about it, merged.
    voices: BTreeMap<u64, Value>,
    refusals: Vec<Value>,
    left_out: usize,
}

impl Summary {
    fn take(&mut self, mut line: Value, hertz: f64) {
        let at = json!(line["frame"].as_f64().unwrap_or(0.0) / hertz);
        let number = line["instance"].as_u64();
        if line.get("refused").is_some() {
            line["at"] = at;
            self.left_out += usize::from(self.refusals.len() == MOST_SHOWN);
            return self.refusals.extend((self.refusals.len() < MOST_SHOWN).then_some(line));
        }
        let Some(number) =
            number.filter(|it| self.voices.len() < MOST_SHOWN || self.voices.contains_key(it))
        else {
            return self.left_out += usize::from(line["type"] == "started");
        };
        let voice = self
            .voices
            .entry(number)
            .or_insert_with(|| json!({ "start": at, "sounds": [], "virtual": [] }));
        let mut push = |key: &str, item: &Value| {
            voice[key].as_array_mut().filter(|it| it.len() < 64).map(|it| it.push(item.clone()))
        };
        match line["type"].as_str().unwrap_or_default() {
            "sound" => drop(push("sounds", &line["sound"])),
            "virtual" | "real" => drop(push("virtual", &at)),
            "started" => voice["start"] = at,
            "ended" => (voice["end"], voice["why"]) = (at, line["why"].clone()),
            "play" | "post" | "startLoop" => {
                let keys = [
                    "name", "bus", "by", "rig", "event", "state", "surface", "profile", "entry",
                    "position",
                ];
                keys.into_iter()
                    .filter_map(|key| line.get(key).map(|it| (key, it)))
                    .for_each(|(key, it)| voice[key] = it.clone());
            }
            _ => {}
        }
    }
}

/// How a recording is played.
pub(crate) enum Replaying {
    /// From what reached the audio thread.
    Exact,
    /// From the game's own calls.
    Remix,
}

pub(crate) fn summarise(
    script: foley::Parsed<Script>,
    project: Project,
    replaying: Replaying,
) -> Result<Value, Refused> {
    let mut problems = script.problems;
    let script = script.value.ok_or_else(|| problems.clone())?;
    let mut player = match replaying {
        Replaying::Exact => ScriptPlayer::new(script, Engine::builder(project))?,
        Replaying::Remix => ScriptPlayer::remix(script, Engine::builder(project))?,
    };
    player.engine().set_tracing(true);
    let (rate, channels) = (player.engine().rate(), player.engine().speakers().channels());
    if player.least_frames() > rate.frames(LONGEST) {
        return Err(Refused::new(422, "past the studio's limit of four hours"));
    }
    let (mut summary, mut frames, mut order) = (Summary::default(), 0, Vec::new());
    let mut levels: HashMap<String, Vec<(f64, f32)>> = HashMap::new();
    while let Some(chunk) = player.next_chunk().filter(|_| frames < rate.frames(LONGEST)) {
        frames += (chunk.len() / channels) as u64;
        let engine = player.engine();
        engine.take_trace().iter().for_each(|line| summary.take(json!(line), rate.hertz().into()));
        for bus in engine.buses() {
            let curve = levels.entry(bus.to_owned()).or_insert_with(|| {
                order.push(bus.to_owned());
                Vec::new()
            });
            curve.push((
                rate.seconds(frames).0,
                engine.meter(bus).map_or(0.0, |meter| meter.peak.0),
            ));
        }
    }
    problems.extend(player.take_problems());
    let thinned = |name: &String| {
        let curve = &levels[name];
        let loudest =
            |part: &[(f64, f32)]| (part[0].0, part.iter().fold(0f32, |peak, it| peak.max(it.1)));
        json!({ "name": name, "levels": Vec::from_iter(curve.chunks(curve.len().div_ceil(MOST_LEVELS)).map(loudest)) })
    };
    let mut notes: Vec<_> = problems.iter().map(ToString::to_string).collect();
    notes.extend(
        (summary.left_out > 0)
            .then(|| format!("{} later voices and refusals are not shown", summary.left_out)),
    );
    Ok(json!({
        "seconds": rate.seconds(frames).0,
        "voices": Vec::from_iter(summary.voices.into_values().filter(|voice| voice.get("name").is_some() || voice.get("end").is_some())),
        "refusals": summary.refusals,
        "buses": Vec::from_iter(order.iter().map(thinned)),
        "notes": notes,
    }))
}
