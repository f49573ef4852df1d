//! Asking an engine about what plays. None of this changes what is heard.

use foley_core::{Frame, Gain, InstanceId, Problems, Seconds};
use foley_voice::{Grid, internal::BoardExt};

use crate::Engine;

/// How long something plays for at pitch 1, apart from any effects' tails.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Length {
    /// Whatever is drawn, it lasts at least this long; `None` if it always plays until stopped.
    pub shortest: Option<Seconds>,
    /// It lasts at most this long; `None` if it can play until stopped.
    pub longest: Option<Seconds>,
}

/// The case that a switch plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayingCase<'a> {
    /// Its place in the switch's `cases`, from 0.
    pub index: usize,
    /// Its `when`, if that is a label.
    pub label: Option<&'a str>,
}

impl Engine {
    /// The length of the event, pack or sound called `name`. It is loaded if need be.
    pub fn length(&mut self, name: &str) -> Result<Length, Problems> {
        let id = self.core.catalog.load(name).map_err(|(_, causes)| causes)?;
        let bounds = self.core.catalog.graph(id).map(|graph| graph.length()).unwrap_or_default();
        let [shortest, longest] =
            [bounds.min, bounds.max].map(|time| Some(time).filter(|it| it.0.is_finite()));
        Ok(Length { shortest, longest })
    }

    /// The RMS level of a line, or of a [metered](crate::Play::metered) instance, for a mouth to follow. It is before
    /// the instance's volume, effects and place, and runs on while it is virtual. For any other it is zero.
    pub fn level(&self, instance: InstanceId) -> Gain {
        if self.is_alive(instance) { self.core.board.level(instance) } else { Gain(0.0) }
    }

    /// The value that a parameter was last given for all instances, by the game or by an action. A label is
    /// its number, from 0.
    pub fn parameter(&self, name: &str) -> Option<f32> {
        self.core.global_value(self.parameter_id(name)?)
    }

    /// How far that parameter's smoothing has got towards that value.
    pub fn smoothed_parameter(&self, name: &str) -> Option<f32> {
        let (id, parameter) = self.core.catalog.project.settings.parameter(name)?;
        Some(self.core.link.shared.parameter(id).unwrap_or(parameter.initial()))
    }

    /// The value that an instance goes by: its own, or else the global one. `None` once it has ended.
    pub fn instance_parameter(&self, instance: InstanceId, name: &str) -> Option<f32> {
        let id = self.parameter_id(name).filter(|_| self.is_alive(instance))?;
        self.core.own_value(instance, id).or(self.core.global_value(id))
    }

    /// The case or the piece that an instance's switch or music on `parameter` plays, which can lag the parameter until a beat or
    /// an end. Of several such switches it is the outermost. `None` if none is playing.
    pub fn playing_case(&self, instance: InstanceId, parameter: &str) -> Option<PlayingCase<'_>> {
        let graph = &self.core.instances.get(instance).ok()?.graph;
        let switch = graph.switches.iter().position(|name| name == parameter)?;
        let (index, label) = graph.cases.get(self.core.board.case(instance, switch)?)?;
        Some(PlayingCase { index: *index, label: label.as_deref() })
    }

    /// The frame of an instance's next beat or bar that has yet to be mixed, at its present pitch. `None` if it
    /// has no tempo, has yet to start, or is paused.
    pub fn next_on(&self, instance: InstanceId, grid: Grid) -> Option<Frame> {
        if let Some(music) = self.core.music(instance) {
            return music.outlook.next_on(music.timing, music.graph, grid, self.core.rendered());
        }
        let tempo = self.core.instances.get(instance).ok()?.graph.tempo?;
        self.core.board.next_on(instance, self.core.rendered(), tempo, grid)
    }
}
