//! What only Foley's own crates use. None of it is promised.

use std::sync::Arc;

use easy_ext::ext;
use foley_core::{
    BusId, Buses, Frame, InstanceId, Listening, NameHash, ParameterId, ParameterState, Sounds,
    definition::Tempo, graph::ClipGraph, internal::Panner,
};

pub use crate::voice::{ListedVoice, VoiceState};
use crate::{Board, Change, Ending, Grid, MusicReport, Remains, Report, Start, Voices};
pub use crate::{
    effects::InstanceEffects,
    instance::{RoomRoute, Surrounding},
    live::{LiveQuantum, LiveSource, LiveSources, jitter_buffer},
    music::{Cursor, Leading, MusicEvent, Outlook, Part, Place, Spot, Timing},
    pool::Deed,
};

#[ext(StartExt)]
pub impl Start {
    /// Finds the bus for each of its graph's sends.
    fn route_sends(&mut self, bus_named: impl Fn(NameHash) -> Option<BusId>) {
        self.sends = std::array::from_fn(|index| bus_named(self.graph.sends.get(index)?.bus));
    }

    /// Has it start with a width, an obstruction or a way through rooms.
    #[inline]
    fn surround(&mut self, change: Surrounding) {
        self.take_value(Change::Surrounding(change));
    }

    /// How wide its source looks.
    fn width(&self) -> f32 {
        self.width
    }

    /// How obstructed it is.
    fn obstruction(&self) -> f32 {
        self.obstruction
    }

    /// Its way through rooms.
    fn route(&self) -> Option<RoomRoute> {
        self.route
    }

    /// Gives it a value of its own for a parameter, if its graph reads that one.
    #[inline]
    fn set_parameter(&mut self, id: ParameterId, value: f32) {
        for ((read, _), own) in self.graph.parameters.iter().zip(&mut self.parameters) {
            if *read == id {
                *own = Some(value);
            }
        }
    }

    /// The parameters for which it has a value of its own.
    fn own_parameters(&self) -> impl Iterator<Item = (ParameterId, f32)> {
        let slots = self.graph.parameters.iter().enumerate();
        slots.filter_map(|(index, (id, _))| Some((*id, self.own_value(index)?)))
    }

    /// Its own value, if any, for each parameter that its graph reads.
    fn own_values(&self) -> [Option<f32>; foley_core::limits::EVENT_PARAMETERS] {
        std::array::from_fn(|index| self.own_value(index))
    }

    /// Has it make its first choices by its own values as they are now, and by these global ones,
    /// whatever is set before it sounds.
    fn hold_first_values(&mut self, globals: impl Iterator<Item = (ParameterId, f32)> + Clone) {
        self.first_values = Some(0);
        self.fill_first_values(|id| {
            globals.clone().find(|(known, _)| *known == id).map(|(_, value)| value)
        });
    }

    /// If it holds its first values, takes those that it lacks from `global`.
    #[inline]
    fn fill_first_values(&mut self, global: impl Fn(ParameterId) -> Option<f32>) {
        let Some(borrowed) = &mut self.first_values else { return };
        for (index, ((id, _), value)) in
            self.graph.parameters.iter().zip(&mut self.parameters).enumerate()
        {
            if value.is_none() {
                *value = global(*id);
                *borrowed |= 1 << index;
            }
        }
    }

    /// The global values that it makes its first choices by, if it holds its first values.
    fn first_globals(&self) -> Option<impl Iterator<Item = (ParameterId, f32)>> {
        let slots = self
            .graph
            .parameters
            .iter()
            .enumerate()
            .filter(|(index, _)| self.own_value(*index).is_none());
        self.first_values
            .map(|_| slots.filter_map(|(index, (id, _))| Some((*id, self.parameters[index]?))))
    }

    /// Undoes [`hold_first_values`](Self::hold_first_values).
    fn forget_first_values(&mut self) {
        self.parameters = self.own_values();
        self.first_values = None;
    }

    /// Has it take over with an edited graph, and keeps its values for the parameters that both read. It allocates.
    fn set_graph(&mut self, graph: Arc<ClipGraph>) {
        let own: Vec<_> = self.own_parameters().collect();
        (self.graph, self.is_swap) = (graph, true);
        self.parameters.fill(None);
        own.into_iter().for_each(|(id, value)| self.set_parameter(id, value));
    }

    /// Has it wait until it is [released](VoicesExt::release).
    fn hold(&mut self) {
        self.is_held = true;
    }

    /// Whether it does.
    fn is_held(&self) -> bool {
        self.is_held
    }

    /// Has its music start at a place, which must be in its graph.
    fn set_place(&mut self, place: Option<Place>) {
        self.place = place.map(Arc::new);
    }

    /// Where its music starts.
    fn place(&self) -> Option<&Place> {
        self.place.as_deref()
    }

    /// Keeps it up to date with a change to the instance that it started.
    fn follow(&mut self, change: Change) {
        self.take_value(change);
    }
}

#[ext(VoicesExt)]
pub impl Voices {
    /// Fills `list` with as many voices as it has room for, so that it never allocates.
    fn list_voices(&self, list: &mut Vec<ListedVoice>) {
        list.clear();
        list.extend(self.each_voice().take(list.capacity()));
    }

    /// Like [`Voices::start`], for a graph that has effects. It hands those back too, and dropping
    /// them may free memory.
    #[inline]
    fn start_with(
        &mut self,
        start: Start,
        effects: Option<Box<InstanceEffects>>,
    ) -> Option<(Start, Option<Box<InstanceEffects>>)> {
        let slot = start.id.slot();
        if let Some(refused) = self.start(start) {
            return Some((refused, effects));
        }
        self.effects.insert(slot, effects?);
        None
    }

    /// Says what the player listens on. From then on it has to be rendered by [`render_with`](Self::render_with).
    fn set_listening(&mut self, listening: Listening) {
        self.listen_on(listening);
    }

    /// Like [`Voices::render`], with a panner for all that plain gains cannot place.
    fn render_with(
        &mut self,
        parameters: &[ParameterState],
        sounds: &mut impl Sounds,
        panner: &mut dyn Panner,
        buses: &mut impl Buses,
        report: &mut dyn FnMut(InstanceId, Frame, Report),
    ) {
        self.render_quantum(parameters, sounds, panner, buses, report);
    }

    /// Lets an instance that is held start, with `graph`. If it `is_late`, it starts as far in as it would have got.
    /// Something else must hold its old graph, which has to be of the same shape.
    fn release(&mut self, id: InstanceId, graph: &Arc<ClipGraph>, is_late: bool) {
        self.release_held(id, graph, is_late);
    }

    /// Says that the stop which an instance is about to get is only for a hot reload, and is not its end.
    fn begin_swap(&mut self, id: InstanceId) {
        if let Some(instance) = self.instance(id) {
            instance.is_swapped = true;
        }
    }

    /// Says that [`Buses::pitch`] may have a new answer.
    fn bus_pitches_changed(&mut self, buses: &impl Buses) {
        self.follow_bus_pitches(buses);
    }

    /// What actions have asked of the parameters and the mixer since the last call.
    fn take_deeds(&mut self) -> impl Iterator<Item = Deed> {
        self.actions.take_deeds()
    }
}

#[ext(BoardExt)]
pub impl Board {
    /// The index in its graph's cases of the one that the switch at this index plays.
    fn case(&self, id: InstanceId, switch: usize) -> Option<usize> {
        self.read_case(id, switch)
    }

    /// What an instance's leading music plays and is about to.
    fn outlook(&self, id: InstanceId, graph: &ClipGraph) -> Option<Outlook> {
        self.read_music(id, graph)
    }

    /// The frame at which an instance's position is `time`, if it goes on as it is; and its speed.
    fn frame_at(&self, id: InstanceId, time: foley_core::Seconds) -> Option<(Frame, f64)> {
        self.reach(id, time)
    }

    /// The frame of an instance's first beat or bar from `now`, if it goes on as it is.
    fn next_on(&self, id: InstanceId, now: Frame, tempo: Tempo, grid: Grid) -> Option<Frame> {
        self.predict(id, now, tempo, grid)
    }
}

#[ext(RemainsExt)]
pub impl Remains {
    /// The instance's effects, to be used again.
    fn take_effects(&mut self) -> Option<Box<InstanceEffects>> {
        self.effects.take()
    }
}

#[ext(EndingExt)]
pub impl Ending {
    /// Its name in a trace.
    fn name(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Stopped => "stopped",
            Self::Stolen => "stolen",
        }
    }
}

/// A [`Report`] that another crate can match without a wildcard arm, so that a new kind of report fails
/// to compile wherever it is not handled.
#[expect(missing_docs, reason = "each is the `Report` of the same name")]
pub enum InstanceEvent {
    Started,
    Ended(Ending, Remains),
    Sound(usize),
    Beat(u64),
    Marker(usize),
    Virtual,
    Real,
    Dropout,
    Tail,
    Stopping,
    Audible,
    /// With the index of its score.
    Music(usize, MusicEvent),
}

impl From<Report> for InstanceEvent {
    #[inline]
    fn from(report: Report) -> Self {
        match report {
            Report::Started => Self::Started,
            Report::Ended(why, remains) => Self::Ended(why, remains),
            Report::Sound(node) => Self::Sound(node),
            Report::Beat(count) => Self::Beat(count),
            Report::Marker(index) => Self::Marker(index),
            Report::Virtual => Self::Virtual,
            Report::Real => Self::Real,
            Report::Dropout => Self::Dropout,
            Report::Tail => Self::Tail,
            Report::Stopping => Self::Stopping,
            Report::Audible => Self::Audible,
            Report::Music(MusicReport(score, event)) => Self::Music(score, event),
        }
    }
}
