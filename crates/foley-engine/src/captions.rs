//! Captions: of lines as they are said, and of events as they become audible.

use std::{collections::HashMap, sync::Arc};

use foley_core::{
    Frame, InstanceId, Metres, Seconds, SpeechId,
    definition::Line,
    graph::ClipGraph,
    internal::{SpaceExt, graph::NodeKind},
};
use foley_dialogue::{SpeechEnd, caption_parts, reading_time};
use foley_voice::internal::BoardExt;
use serde_json::json;

use crate::{
    Notice,
    state::{Core, Record},
    trace::short,
};

/// Text to show. A line's can be hidden early, when its instance [ends](Notice::Ended).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Caption {
    /// What makes the sound. A line's has a [level](crate::Engine::level).
    pub instance: InstanceId,
    /// What the line is a part of; `None` for an event's caption.
    pub speech: Option<SpeechId>,
    /// Who says it; empty if nobody is named.
    pub speaker: Arc<str>,
    /// What to show.
    pub text: Arc<str>,
    /// When it starts.
    pub start: Frame,
    /// When it ends, if it plays on as it is. Of several takes, the longest counts.
    pub end: Frame,
    /// Where it comes from, if it is placed.
    pub direction: Option<Direction>,
}

/// Where a sound is for the listener that is nearest to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Direction {
    /// Seen from above: 0 is ahead, 90 to the right, −90 to the left and 180 behind.
    pub degrees: f32,
    /// How far away.
    pub distance: Metres,
}

/// A line that is playing.
struct Spoken {
    speech: SpeechId,
    line: Arc<Line>,
    /// How many parts of its text have been shown.
    shown: usize,
}

#[derive(Default)]
pub(crate) struct Captions {
    spoken: HashMap<InstanceId, Spoken>,
    /// The ends of speeches, for the next update to give.
    pub notices: Vec<Notice>,
}

/// The time from a line's start, or from its marker `after`, to the next marker of the same sound. The outer `None`
/// is for a marker at the very start, which splits nothing.
fn time_to_split(graph: &ClipGraph, after: Option<usize>) -> Option<Option<f64>> {
    let of_sounds = graph.nodes.iter().filter_map(|node| match &node.kind {
        NodeKind::Sound(leaf) => {
            let [start, end] =
                [leaf.frames.start, leaf.frames.end].map(|it| leaf.sound.rate().seconds(it).0);
            Some((&leaf.markers, start, end))
        }
        _ => None,
    });
    for (markers, start, end) in of_sounds.chain([(&graph.markers, 0.0, f64::INFINITY)]) {
        let times = || markers.iter().map(|(_, time)| time.0);
        let next = |from| {
            times().filter(|it| *it > from && *it < end).map(|it| it - from).reduce(f64::min)
        };
        match markers.iter().find(|(index, _)| Some(*index) == after) {
            Some((_, time)) => return (time.0 > start).then(|| next(time.0)),
            None if after.is_none() && next(start).is_some() => return Some(next(start)),
            None => {}
        }
    }
    Some(None)
}

impl Core {
    pub(crate) fn begin_line(&mut self, instance: InstanceId, speech: SpeechId, line: &Arc<Line>) {
        self.captions.spoken.insert(instance, Spoken { speech, line: line.clone(), shown: 0 });
        if let Some(record) = self.instances.get_mut(instance) {
            record.captioned_until = Record::NEVER_CAPTIONED;
        }
    }

    /// Forgets an instance that has ended, and returns whether it was a line.
    pub(crate) fn end_line(&mut self, instance: InstanceId) -> bool {
        !self.captions.spoken.is_empty() && self.captions.spoken.remove(&instance).is_some()
    }

    pub(crate) fn end_speech(&mut self, speech: SpeechId, why: SpeechEnd) {
        let mut line = self.trace.begin(self.now());
        let (name, refusal) = match why {
            SpeechEnd::Finished => ("finished", None),
            SpeechEnd::Interrupted => ("interrupted", None),
            SpeechEnd::Dropped => ("dropped", None),
            SpeechEnd::Refused(refusal) => ("refused", Some(refusal)),
            _ => ("stopped", None),
        };
        line.keep_in_recording();
        line.describe("said", || json!({ "speech": speech.0, "why": name }));
        self.trace.finish(line, refusal);
        self.captions.notices.push(Notice::Said { speech, why });
    }

    /// The caption for a line that has started at `frame`, or has passed a `marker` there.
    pub(crate) fn line_caption(
        &mut self,
        instance: InstanceId,
        frame: Frame,
        marker: Option<usize>,
    ) -> Option<Notice> {
        self.captions.spoken.iter().next()?;
        let (spoken, record) =
            (self.captions.spoken.get_mut(&instance)?, self.instances.get(instance).ok()?);
        let parts = Vec::from_iter(caption_parts(&spoken.line.text).skip(spoken.shown));
        let split = time_to_split(&record.graph, marker)?.filter(|_| parts.len() > 1);
        // With no marker to come, all that is left is shown at once.
        let count = if split.is_some() { 1 } else { parts.len() };
        let text: Arc<str> = parts.get(..count).filter(|it| !it.is_empty())?.join(" ").into();
        spoken.shown += count;

        let length = record.graph.length().max;
        let expected = self.board.frame_at(instance, length);
        let after = |time: f64| {
            let speed = expected.map_or(1.0, |(_, speed)| speed);
            Frame(frame.0.saturating_add(self.rate.frames(Seconds(time / speed))))
        };
        let end = match (split, expected) {
            (Some(time), _) => after(time),
            _ if length.0.is_infinite() => after(reading_time(&text).0),
            (None, Some((end, _))) => end.max(frame),
            (None, None) => after(length.0),
        };
        let (speech, line) = (Some(spoken.speech), spoken.line.clone());
        let (speaker, direction) = (line.speaker.clone(), self.direction_of(record));
        let reach = record.graph.reach();
        if direction.zip(reach).is_some_and(|(direction, reach)| direction.distance >= reach) {
            return None;
        }
        let caption = Caption { instance, speech, speaker, text, start: frame, end, direction };
        Some(self.traced(caption, Some(&line.id)))
    }

    /// The caption for an event that has become audible at `frame`, unless its last one still shows.
    pub(crate) fn event_caption(&mut self, instance: InstanceId, frame: Frame) -> Option<Notice> {
        let record = self.instances.get(instance).ok().filter(|it| it.captioned_until <= frame)?;
        let line = self
            .catalog
            .name_of(record.playable)
            .and_then(|it| self.catalog.project.lines().get(it));
        let line = line.filter(|line| !line.text.is_empty());
        let text = line.map(|line| &line.text).or(record.graph.caption.as_ref())?.clone();
        let speaker = line.map(|line| line.speaker.clone()).unwrap_or_default();
        let end = Frame(frame.0 + self.rate.frames(reading_time(&text)));
        let direction = self.direction_of(record);
        self.instances.get_mut(instance)?.captioned_until = end;
        let caption =
            Caption { instance, speech: None, speaker, text, start: frame, end, direction };
        (!caption.text.is_empty()).then(|| self.traced(caption, None))
    }

    fn direction_of(&self, record: &Record) -> Option<Direction> {
        let position = record.position.filter(|_| record.graph.attenuation.is_some())?;
        let space = &self.catalog.project.settings.space;
        let places = self.listeners.iter().map(|listener| space.place(listener, position));
        let nearest = places.min_by(|a, b| a.distance.0.total_cmp(&b.distance.0))?;
        // Adding zero turns a negative zero, which would read as behind, into a plain one.
        let degrees = libm::atan2f(nearest.side + 0.0, nearest.front + 0.0).to_degrees();
        Some(Direction { degrees, distance: nearest.distance })
    }

    fn traced(&mut self, caption: Caption, id: Option<&str>) -> Notice {
        let Caption { speaker, text, start, end, direction, .. } = &caption;
        let mut line = self.trace.begin(*start);
        line.keep_in_recording();
        line.describe("caption", || {
            json!({
                "text": **text, "speaker": Some(&**speaker).filter(|it| !it.is_empty()), "line": id,
                "start": start.0, "end": end.0, "degrees": direction.map(|it| short(it.degrees)),
                "distance": direction.map(|it| short(it.distance.0)),
                "instance": self.instances.get(caption.instance).ok().map(|it| it.serial),
            })
        });
        self.trace.finish(line, None);
        Notice::Caption(caption)
    }
}
