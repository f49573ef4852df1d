//! Playing something by name.

use std::collections::BTreeMap;

use foley_core::{AnchorId, Gain, Pitch, Position, Refusal, Seconds, definition::ParameterValue};
use foley_engine::{Engine, Grid, Play};
use foley_json::internal::Form;

use super::Family;
use crate::{
    bindings::{Bindings, Handle},
    names::NameCheck,
};

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) enum PlayStep {
    /// Plays this event, pack or sound.
    Play(String, PlayOptions),
}

/// The keys that a play and a request share.
#[derive(Clone, Debug, PartialEq, Form)]
pub(super) struct StartOptions {
    /// A name for the instance, for later steps.
    #[form(key = "as")]
    pub handle: Option<String>,
    /// Scales its volume.
    pub volume: Gain,
    /// Scales its pitch.
    pub pitch: Pitch,
    /// Where it is.
    pub position: Option<Position>,
    /// An anchor for it to follow, if it has no position.
    pub parent: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Form)]
pub(crate) struct PlayOptions {
    /// The rig that plays it.
    rig: Option<String>,
    #[form(flat)]
    start: StartOptions,
    /// The way that its cone faces.
    direction: Option<Position>,
    /// How occluded it is, from 0 for clear to 1 for behind a wall.
    occlusion: Option<f32>,
    /// Whether it starts over until stopped.
    #[form(key = "loop")]
    looping: bool,
    /// Whether it plays on while its bus is paused.
    ignore_pause: bool,
    /// How long it takes to reach its volume.
    fade_in: Seconds,
    /// How far in it starts.
    offset: Seconds,
    /// A place that an earlier `saveMusic` has named, for its music to go on from.
    restore: Option<String>,
    /// A bus in place of its own.
    bus: Option<String>,
    /// The source that its `live` clips play, in place of their own.
    live: Option<String>,
    /// Has it wait for a beat or a bar of another instance.
    sync: Option<SyncTo>,
    /// Values of its own for parameters.
    parameters: BTreeMap<String, ParameterValue<'static>>,
}

#[derive(Clone, Debug, PartialEq, Form)]
#[form(name = "sync")]
struct SyncTo {
    /// An instance whose event has a tempo, or music.
    #[form(required)]
    to: String,
    /// What it waits for.
    on: SyncUnit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Form)]
enum SyncUnit {
    /// The next beat.
    #[default]
    Beat,
    /// The first beat of the next bar.
    Bar,
}

impl StartOptions {
    pub fn check(&self, names: &mut NameCheck<'_>) {
        if let Some(parent) = &self.parent {
            names.anchor("parent", parent);
        }
        names.handles.extend(self.handle.clone());
        self.handle.iter().for_each(|handle| _ = names.played.remove(handle));
    }

    pub fn parent(&self, bindings: &Bindings) -> Result<Option<AnchorId>, Refusal> {
        self.parent.as_ref().map(|parent| bindings.anchors.get(parent)).transpose()
    }
}

impl PlayOptions {
    pub(super) fn of(pitch: Pitch, looping: bool) -> Self {
        Self {
            start: StartOptions { pitch, ..StartOptions::default() },
            looping,
            ..Self::default()
        }
    }

    fn apply<'a>(
        &'a self,
        play: Play<'a>,
        engine: &Engine,
        bindings: &'a Bindings,
    ) -> Result<Play<'a>, Refusal> {
        let mut play = play
            .volume(self.start.volume)
            .pitch(self.start.pitch)
            .looping(self.looping)
            .ignore_pause(self.ignore_pause)
            .fade_in(self.fade_in)
            .offset(self.offset);
        play = self.start.position.map_or(play, |position| play.position(position));
        play = self.start.parent(bindings)?.map_or(play, |parent| play.parent(parent));
        play = self.direction.map_or(play, |direction| play.direction(direction));
        play = self.occlusion.map_or(play, |amount| play.occlusion(amount));
        play = self.bus.as_ref().map_or(play, |bus| play.bus(bus));
        play = self.live.as_ref().map_or(play, |source| play.live(source));
        if let Some(name) = &self.restore {
            play = play.restore(bindings.places.get(name).ok_or(Refusal::Stale)?);
        }
        if let Some(SyncTo { to, on }) = &self.sync {
            let grid = match on {
                SyncUnit::Beat => Grid::Beat,
                SyncUnit::Bar => Grid::Bar,
            };
            play = play.sync_to(bindings.instance(engine, to)?, grid);
        }
        Ok(play)
    }
}

impl Family for PlayStep {
    fn check(&self, names: &mut NameCheck<'_>) {
        let Self::Play(name, options) = self;
        names.playable("play", name);
        if let Some(rig) = &options.rig {
            names.rig(rig);
        }
        if let Some(bus) = &options.bus {
            names.bus("bus", bus);
        }
        if let Some(sync) = &options.sync {
            names.handle("sync.to", &sync.to);
        }
        for (name, value) in &options.parameters {
            names.parameter("parameters", name, value);
        }
        if let Some(place) = &options.restore {
            names.music_place(place);
        }
        options.start.check(names);
        names.played.extend(options.start.handle.clone().map(|handle| (handle, name.clone())));
    }

    fn run(&self, engine: &mut Engine, bindings: &mut Bindings) -> Result<(), Refusal> {
        let Self::Play(name, options) = self;
        let parameters: Vec<_> =
            options.parameters.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
        let play = options.apply(Play::new(name).parameters(&parameters), engine, bindings)?;
        let instance = match &options.rig {
            Some(rig) => engine.rig_mut(bindings.rigs.get(rig)?)?.play(play)?,
            None => engine.play(play)?,
        };
        bindings.name(options.start.handle.as_deref(), Handle::Instance(instance));
        Ok(())
    }
}
