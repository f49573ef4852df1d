//! Each legacy component, and what it becomes.

use foley_core::{
    Gain, Metres, Problems, Rolloff, Seconds,
    definition::{Clip, ClipKind, Cut, Emitter, Event, Random, Rule, SoundClip, Trigger},
    json::{Field, Form, Json},
    json_object,
};

/// What a component became.
#[derive(Clone, Debug)]
pub(super) struct Converted<T> {
    /// The new component.
    pub value: T,
    /// A warning for each thing that could not be carried over.
    pub losses: Problems,
}

/// A source that layers tracks.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SoundEmitter {
    pub is_positioned: bool,
    pub is_attenuated: bool,
    pub channel: Option<String>,
    pub volume: Gain,
    pub distance_min: Metres,
    pub distance_max: Metres,
    pub tracks: Vec<SoundTrack>,
}

impl Default for SoundEmitter {
    fn default() -> Self {
        Self {
            is_positioned: false,
            is_attenuated: true,
            channel: None,
            volume: Gain(1.0),
            distance_min: Metres(1.0),
            distance_max: Metres(10_000.0),
            tracks: Vec::new(),
        }
    }
}

json_object!(SoundEmitter {
    optional "isPositioned" => is_positioned,
    optional "isAttenuated" => is_attenuated,
    optional "channel" => channel,
    optional "volume" => volume,
    optional "distanceMin" => distance_min,
    optional "distanceMax" => distance_max,
    optional "tracks" => tracks,
});

/// One file of a [`SoundEmitter`].
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SoundTrack {
    pub url: String,
    pub looping: bool,
    pub time: Seconds,
    pub volume: Gain,
    pub playing: bool,
    pub start_when_ready: bool,
}

impl Default for SoundTrack {
    fn default() -> Self {
        Self {
            url: String::new(),
            looping: false,
            time: Seconds(0.0),
            volume: Gain(1.0),
            playing: false,
            start_when_ready: true,
        }
    }
}

json_object!(SoundTrack {
    optional "url" => url,
    optional "loop" => looping,
    optional "time" => time,
    optional "volume" => volume,
    optional "playing" => playing,
    optional "startWhenReady" => start_when_ready,
});

/// Rules that play tracks on an entity's messages. In JSON, their list, bare or under `rules`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct SoundController {
    /// In order.
    pub rules: Vec<ControllerRule>,
}

impl Form for SoundController {
    fn read(field: &Field<'_>) -> Option<Self> {
        let rules = match field.json() {
            Json::Object(_) => field.object(|object| object.optional("rules").unwrap_or_default()),
            _ => Form::read(field),
        };
        rules.map(|rules| Self { rules })
    }

    fn write(&self) -> Json {
        self.rules.write()
    }
}

/// One rule of a [`SoundController`].
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ControllerRule {
    pub tracks: Vec<String>,
    pub url: Option<String>,
    pub start_event: Option<String>,
    pub stop_event: Option<String>,
    pub looping: bool,
    pub volume: Gain,
    pub channel: Option<String>,
}

json_object!(ControllerRule {
    optional "tracks" => tracks,
    optional "url" => url,
    optional "startEvent" => start_event,
    optional "stopEvent" => stop_event,
    optional "loop" => looping,
    optional "volume" => volume,
    optional "channel" => channel,
});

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
