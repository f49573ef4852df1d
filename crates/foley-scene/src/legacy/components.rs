//! Each legacy component, and what it becomes.

use foley_core::{
    Gain, Metres, Problems, Rolloff, Seconds,
    definition::{Clip, ClipKind, Cut, Emitter, Event, Random, Rule, SoundClip, Trigger},
    json::Json,
};
use foley_json::internal::{Field, Form, Shape};

/// What a component became.
#[derive(Clone, Debug)]
pub(super) struct Converted<T> {
    /// The new component.
    pub value: T,
    /// A warning for each thing that could not be carried over.
    pub losses: Problems,
}

/// A source that layers tracks.
#[derive(Clone, Debug, PartialEq, Form)]
pub(super) struct SoundEmitter {
    /// Whether it is panned.
    pub is_positioned: bool,
    /// Whether distance makes it quieter.
    #[form(default = true)]
    pub is_attenuated: bool,
    /// Its bus.
    pub channel: Option<String>,
    /// Scales all its tracks.
    pub volume: Gain,
    /// It has its full level up to here.
    #[form(default = Metres(1.0))]
    pub distance_min: Metres,
    /// It is silent from here.
    #[form(default = Metres(10_000.0))]
    pub distance_max: Metres,
    /// What it plays, all at once.
    pub tracks: Vec<SoundTrack>,
}

/// One file of a [`SoundEmitter`].
#[derive(Clone, Debug, PartialEq, Form)]
pub(super) struct SoundTrack {
    /// Its file.
    pub url: String,
    /// Whether it repeats.
    #[form(key = "loop")]
    pub looping: bool,
    /// How far in it starts.
    pub time: Seconds,
    /// Its volume.
    pub volume: Gain,
    /// Whether it was playing when the scene was saved.
    pub playing: bool,
    /// Whether it plays once it has loaded.
    #[form(default = true)]
    pub start_when_ready: bool,
}

/// Rules that play tracks on an entity's messages. In JSON, their list, bare or under `rules`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct SoundController {
    /// In order.
    pub rules: Vec<ControllerRule>,
}

/// A [`SoundController`] that is written as an object.
#[derive(Form)]
struct NamedRules {
    /// In order.
    rules: Vec<ControllerRule>,
}

impl Form for SoundController {
    fn read(field: &Field<'_>) -> Option<Self> {
        let rules = match field.json() {
            Json::Object(_) => NamedRules::read(field).map(|named| named.rules),
            _ => Form::read(field),
        };
        rules.map(|rules| Self { rules })
    }

    fn write(&self) -> Json {
        self.rules.write()
    }

    fn shape() -> Shape {
        Shape::Either(vec![Vec::<ControllerRule>::shape(), NamedRules::shape()])
    }
}

/// One rule of a [`SoundController`].
#[derive(Clone, Debug, PartialEq, Form)]
pub(super) struct ControllerRule {
    /// The files, of which each play picks one.
    pub tracks: Vec<String>,
    /// A single file.
    pub url: Option<String>,
    /// The message that starts it.
    pub start_event: Option<String>,
    /// The message that stops it.
    pub stop_event: Option<String>,
    /// Whether it repeats.
    #[form(key = "loop")]
    pub looping: bool,
    /// Its volume.
    pub volume: Gain,
    /// Its bus.
    pub channel: Option<String>,
}

fn given(text: &Option<String>) -> Option<String> {
    text.clone().filter(|text| !text.is_empty())
}

/// An id is a path under `sounds/`, so a url loses whatever comes before that folder.
fn sound_id(url: &str, place: &str, losses: &mut Problems) -> String {
    let (path, is_remote) = match url.split_once("://") {
        Some((_, rest)) => (
            rest.split(['?', '#']).next().and_then(|it| it.split_once('/')).map_or("", |it| it.1),
            true,
        ),
        None => (url, false),
    };
    let parts: Vec<_> = path.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    let start = parts
        .iter()
        .rposition(|part| *part == "..")
        .or_else(|| parts.iter().position(|part| *part == "sounds"));
    let id = parts[start.map_or(0, |at| at + 1)..].join("/");
    let id = id.strip_prefix("sounds/").unwrap_or(&id);
    if is_remote || parts.contains(&"..") {
        losses.warn(place, format!("{url:?} is outside the project; put the file at sounds/{id}"));
    }
    id.to_owned()
}

fn only_or(mut clips: Vec<Clip>, container: impl FnOnce(Vec<Clip>) -> ClipKind) -> Clip {
    if clips.len() > 1 { Clip::new(container(clips)) } else { clips.pop().unwrap_or_default() }
}

impl SoundTrack {
    /// A `sound` clip. A loop starts at `time` only on its first pass.
    pub(super) fn convert(&self) -> Converted<Clip> {
        let mut losses = Problems::default();
        let mut sound = SoundClip::new(&sound_id(&self.url, "url", &mut losses));
        sound.looping = self.looping;
        if self.time.0 > 0.0 {
            let mut cut = Cut::default();
            cut.start = Some(self.time);
            (sound.cut, sound.loop_start) = (Some(cut), self.looping.then_some(Seconds(0.0)));
        }
        let mut clip = Clip::new(ClipKind::Sound(sound));
        clip.gain = self.volume.into();
        Converted { value: clip, losses }
    }

    fn starts(&self) -> bool {
        self.playing || self.start_when_ready
    }
}

impl SoundEmitter {
    /// An emitter whose event layers the tracks.
    pub(super) fn convert(&self) -> Converted<Emitter> {
        let (mut losses, mut clips) = (Problems::default(), Vec::new());
        let autoplay = self.tracks.iter().any(|track| track.starts() && !track.url.is_empty());
        for (index, track) in self.tracks.iter().enumerate() {
            let place = format!("tracks[{index}]");
            if track.url.is_empty() {
                losses.warn(place, "left out: it has no url");
            } else if autoplay && !track.starts() {
                losses.warn(place, format!("{:?} is left out: it waits to be started, and an emitter's layers start together", track.url));
            } else {
                let converted = track.convert();
                converted
                    .losses
                    .into_iter()
                    .for_each(|loss| losses.warn(format!("{place}.url"), loss.message));
                clips.push(converted.value);
            }
        }
        if clips.is_empty() {
            losses.warn("tracks", "it has no track, so the emitter plays silence");
        }
        let mut event = Event::new(only_or(clips, ClipKind::Layers));
        (event.bus, event.is_3d) = (given(&self.channel), self.is_positioned);
        if self.is_positioned {
            event.rolloff = Rolloff::Linear;
            (event.distance_min, event.distance_max) = self.distances(&mut losses);
        }
        let mut emitter = Emitter::new(event);
        (emitter.autoplay, emitter.volume) = (autoplay, self.volume);
        Converted { value: emitter, losses }
    }

    fn distances(&self, losses: &mut Problems) -> (Metres, Metres) {
        if !self.is_attenuated {
            // Panned, and at full level anywhere in the world.
            return (Metres(9e8), Metres(1e9));
        } else if self.distance_min < self.distance_max {
            return (self.distance_min, self.distance_max);
        }
        let max = self.distance_max.0.max(0.01);
        losses.warn(
            "distanceMin",
            format!("it was not below distanceMax, so the level falls just before {max} m"),
        );
        (Metres(max * 0.99), Metres(max))
    }
}

impl SoundController {
    /// A trigger whose rules each pick one of their tracks at random.
    pub(super) fn convert(&self) -> Converted<Trigger> {
        let mut losses = Problems::default();
        let rules = self.rules.iter().enumerate();
        let rules: Vec<_> = rules
            .filter_map(|(index, rule)| rule.convert(&format!("rules[{index}]"), &mut losses))
            .collect();
        Converted { value: Trigger::new(rules), losses }
    }
}

impl ControllerRule {
    fn convert(&self, place: &str, losses: &mut Problems) -> Option<Rule> {
        let mut urls: Vec<_> = self.tracks.iter().filter(|url| !url.is_empty()).cloned().collect();
        match given(&self.url) {
            Some(url) if urls.is_empty() => urls.push(url),
            Some(url) if !urls.contains(&url) => losses.warn(
                format!("{place}.url"),
                format!("{url:?} is left out, as the rule has tracks"),
            ),
            _ => {}
        }
        let Some(start) = given(&self.start_event).filter(|_| !urls.is_empty()) else {
            losses.warn(
                place,
                format!(
                    "left out: it has no {}",
                    if urls.is_empty() { "track" } else { "startEvent" }
                ),
            );
            return None;
        };
        let clip = |url: &String| {
            let id = sound_id(url, place, losses);
            if self.looping { Clip::looped(&id) } else { Clip::sound(&id) }
        };
        let mut clip = only_or(urls.iter().map(clip).collect(), |children| {
            let mut random = Random::default();
            random.children = children;
            ClipKind::Random(random)
        });
        clip.gain = self.volume.into();
        let mut event = Event::new(clip);
        event.bus = given(&self.channel);
        let mut rule = Rule::new(&start, event);
        rule.stop = given(&self.stop_event);
        Some(rule)
    }
}
