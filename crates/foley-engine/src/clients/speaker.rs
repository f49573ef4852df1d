//! The engine as its dialogue sees it: a [`Speak`] whose lines become plays.

use foley_core::{
    ActorId, Clock, Frame, InstanceId, NameHash, PlayableId, Refusal, SampleRate, Seconds, Speak,
    Utterance,
    definition::{Clip, ClipKind, Condition, Event, Line, Marker, WhileLoading},
};
use foley_dialogue::{caption_parts, reading_time};
use foley_voice::internal::BoardExt;

use super::{RigState, Rigs};
use crate::{
    Play, RigId,
    catalog::Depth,
    command::{FromReply, InstanceChange, PlayCommand, StartCommand},
    state::Core,
};

/// The bus of a line whose event names none.
const VOICE_BUS: &str = "voice";

pub(crate) struct Speaker<'a> {
    pub core: &'a mut Core,
    pub rigs: &'a Rigs,
    /// It stands still for one command, though the audio thread goes on.
    pub now: Frame,
}

impl Speaker<'_> {
    fn rig(&self, actor: Option<ActorId>) -> Result<Option<&RigState>, Refusal> {
        actor.map(|actor| self.rigs.get(RigId::of_actor(actor))).transpose()
    }

    /// What plays for `line`; `None` if it has no recording that can.
    fn recording(&mut self, line: &Line) -> Option<PlayableId> {
        let catalog = &self.core.catalog;
        let is_on_demand = catalog.depth() == Depth::Outline;
        catalog.has_name(&line.id).then_some(())?;
        let id = self.core.find((*line.id).into(), is_on_demand).ok()?;
        self.core.catalog.graph(id).is_ok().then_some(id)
    }

    /// A rest for as long as `line` takes to read, with a marker at each part. So it pauses and stops as any line does.
    fn stand_in(&mut self, line: &Line) -> Result<PlayableId, Refusal> {
        let (mut markers, mut length) = (Vec::new(), 0.0);
        for part in caption_parts(&line.text).take(foley_core::limits::MARKERS) {
            if length > 0.0 {
                let mut marker = Marker::default();
                (marker.name, marker.at) = ("caption".to_owned(), Seconds(length));
                markers.push(marker);
            }
            length += reading_time(part).0;
        }
        let length = Seconds(length.max(reading_time("").0));
        let mut event = Event::new(Clip::new(ClipKind::Silence(length.into())));
        (event.markers, event.is_3d) = (markers, true);
        self.core.catalog.inline(&event).map_err(|_| Refusal::BadDefinition)
    }
}

impl Speak for Speaker<'_> {
    fn speak(&mut self, utterance: &Utterance) -> Result<InstanceId, Refusal> {
        let Utterance { line, frame, speech, .. } = utterance;
        let mut trace = self.core.trace.begin(*frame);
        let recording = self.recording(line);
        let playable = recording.map_or_else(|| self.stand_in(line), Ok)?;
        let mut play =
            Play::from(playable).start_at(*frame).metered(true).while_loading(WhileLoading::Wait);
        let has_voice_bus = self.core.mixer.bus(NameHash::of(VOICE_BUS)).is_some();
        if has_voice_bus && self.core.catalog.graph(playable)?.bus.is_none() {
            play = play.bus(VOICE_BUS);
        }
        let rig = utterance.actor.map(|actor| self.rigs.get(RigId::of_actor(actor))).transpose()?;
        let reply = match rig {
            Some(rig) => rig.play(&play, recording.is_none(), self.core, &mut trace),
            None => {
                play.launch.position = utterance.position;
                self.core.execute(StartCommand::Play(PlayCommand::new(&play)).into(), None)
            }
        };
        let outcome = reply.and_then(InstanceId::from_reply).map_err(Refusal::from);
        trace.keep_in_recording();
        trace.describe_first("line", || {
            let instance = outcome.and_then(|id| self.core.instances.get(id)).ok();
            serde_json::json!({
                "line": *line.id, "speech": speech.0, "recorded": recording.is_some(),
                "instance": instance.map(|it| it.serial),
            })
        });
        self.core.trace.finish(trace, outcome.err());
        outcome.inspect(|instance| self.core.begin_line(*instance, *speech, line))
    }

    fn cut(&mut self, instance: InstanceId, fade: Seconds) {
        if self.core.instances.get(instance).is_ok() {
            let _ = self
                .core
                .execute(InstanceChange::Stop(Some(fade.into())).of(instance).into(), None);
        }
    }

    fn expected_end(&self, instance: InstanceId) -> Option<Frame> {
        let record = self.core.instances.get(instance).ok().filter(|it| it.stops_at.is_none())?;
        let length =
            Some(record.graph.length()).filter(|it| it.min == it.max && it.max.0.is_finite());
        Some(self.core.board.frame_at(instance, length?.max)?.0)
    }

    fn holds(&self, condition: &Condition, actor: Option<ActorId>) -> bool {
        let settings = &self.core.catalog.project.settings;
        let Some((id, _)) = settings.parameter(condition.parameter()) else { return false };
        let mut own = self.rig(actor).ok().flatten().into_iter().flat_map(|rig| &rig.parameters);
        let value = own.find(|(known, _)| *known == id).map(|(_, value)| *value);
        value.or(self.core.global_value(id)).is_some_and(|value| condition.holds(value, settings))
    }

    fn prepare(&mut self, line: &Line) {
        if self.core.catalog.depth() == Depth::Outline
            && let Some(id) = self.recording(line)
            && !self.core.catalog.touch(id)
        {
            self.core.request(id, false);
        }
    }
}

impl Clock for Speaker<'_> {
    fn now(&self) -> Frame {
        self.now
    }

    fn rate(&self) -> SampleRate {
        self.core.rate
    }
}
