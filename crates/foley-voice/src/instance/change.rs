//! Changes to an instance that has been started.

use foley_core::{
    Gain, NameHash, ParameterId, ParameterState, Pitch, Position, QUANTUM, Seconds,
    definition::Fade, internal::SampleRateExt,
};
use foley_dsp::Ramp;

use super::{Instance, Surrounding, World};
use crate::{
    Ending, Start,
    envelope::Segment,
    internal::StartExt,
    playhead::ONE,
    tree::{ClipTrees, PITCH_DECLICKS, Release},
};

/// A change to an instance. Each time is a ramp, and is stretched if it would click.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// Ends it over this fade, or with its clips' own.
    Stop(Option<Fade>),
    /// Fades it out and holds its playhead.
    Pause(Seconds),
    /// Fades it back in.
    Resume(Seconds),
    /// Moves its playhead to this time since its start.
    Seek(Seconds),
    /// Sets its volume.
    Volume(Gain, Seconds),
    /// Sets its pitch.
    Pitch(Pitch, Seconds),
    /// Moves it.
    Position(Position),
    /// Turns its cone.
    Direction(Position),
    /// Sets its occlusion, from 0 to 1.
    Occlusion(f32, Seconds),
    /// Gives it a value of its own for a parameter.
    Parameter(ParameterId, f32),
    /// Has its loops and repeats come to their end, and what follows them play.
    Finish,
    /// Has its music play the stinger of this name.
    Stinger(NameHash),
    #[doc(hidden)]
    Surrounding(Surrounding),
}

impl Instance {
    pub fn change(
        &mut self,
        change: Change,
        frame: u64,
        world: &World,
        globals: &[ParameterState],
        trees: &mut ClipTrees,
    ) {
        if !matches!(change, Change::Position(_) | Change::Direction(_) | Change::Surrounding(_))
            || self.start.position.is_none()
        {
            self.steady.until = 0;
        }
        // Before anything is heard, a change with no ramp of its own needs none.
        let has_sounded = self.has_sounded;
        let ticks = |ramp: Seconds| {
            if has_sounded || ramp.0 > 0.0 { world.rate.ramp_quanta(ramp) } else { 0 }
        };
        match change {
            Change::Stop(fade) => {
                let clock = self.clock(world.now) as f64;
                let start = if frame > world.now { clock + QUANTUM as f64 } else { clock };
                self.ending.get_or_insert(Ending::Stopped);
                match fade {
                    Some(_) => self.envelope.fade_out(clock, Segment::new(start, fade, world.rate)),
                    None if self.envelope.end().is_finite() => {}
                    None => {
                        self.stopped_at.get_or_insert(self.timeline.seconds(start as i64, 0.0));
                        let envelope_speed =
                            Some(self.timeline.playhead.step() as f64 / ONE as f64);
                        let release = Release {
                            graph: &self.start.graph,
                            rate: world.rate,
                            clock,
                            start,
                            envelope_speed,
                        };
                        trees.release(self.roots, &release);
                    }
                }
            }
            Change::Pause(ramp) | Change::Resume(ramp) => {
                self.is_paused = matches!(change, Change::Pause(_));
                self.pause_ramp = ramp;
            }
            Change::Finish => {
                let at = if self.is_scheduled() {
                    0
                } else {
                    self.clock(world.now)
                        + frame.saturating_sub(world.now).min(QUANTUM as u64) as i64
                };
                self.finish_at.get_or_insert(at as f64);
            }
            Change::Seek(_) if self.is_ending() || self.is_finishing() || self.is_over => {}
            Change::Seek(time) => {
                (self.seek, self.seeks) = (Some(time), self.seeks.wrapping_add(1));
                self.requests.is_placed = false;
            }
            Change::Stinger(name) => {
                let index =
                    self.start.graph.stingers.iter().position(|known| NameHash::of(known) == name);
                self.requests.stingers |= index.map_or(0, |index| 1 << index);
            }
            Change::Volume(volume, ramp) => self.volume.go(volume.0, ticks(ramp)),
            Change::Pitch(pitch, ramp) => {
                let shortest = if has_sounded { PITCH_DECLICKS * ticks(Seconds(0.0)) } else { 0 };
                self.pitch.go(pitch.0, ticks(ramp).max(shortest));
            }
            Change::Position(position) => self.start.position = Some(position),
            Change::Direction(direction) => self.start.direction = Some(direction),
            Change::Occlusion(amount, ramp) => {
                self.occlusion.get_or_insert_default().go(amount, ticks(ramp))
            }
            Change::Surrounding(change) => self.surroundings.change(change, has_sounded, world),
            Change::Parameter(id, value) => {
                let read = self.start.graph.parameters.iter().zip(&mut self.overrides);
                for ((_, smoothing), own) in read.filter(|((read, _), _)| *read == id) {
                    let global =
                        globals.get(usize::from(id.0)).map_or(value, |global| global.value);
                    let glides = has_sounded || self.start.first_values.is_some();
                    let own = own.get_or_insert(Ramp::at(global));
                    own.go(
                        value,
                        smoothing.between(own.value(), value).filter(|_| glides).map_or(0, ticks),
                    );
                }
            }
        }
        if !has_sounded && let Some(time) = self.seek {
            self.set_time(self.opens_at, time);
        }
    }
}

impl Start {
    /// Takes the value that `change` leads to, so that starting it again would go on from there.
    pub(crate) fn take_value(&mut self, change: Change) {
        match change {
            Change::Volume(volume, _) => self.volume = volume,
            Change::Pitch(pitch, _) => self.pitch = pitch,
            Change::Position(position) => self.position = Some(position),
            Change::Direction(direction) => self.direction = Some(direction),
            Change::Occlusion(amount, _) => self.occlusion = Some(amount),
            Change::Surrounding(Surrounding::Width(width)) => self.width = width,
            Change::Surrounding(Surrounding::Obstruction(amount, _)) => self.obstruction = amount,
            Change::Surrounding(Surrounding::Route(route)) => self.route = Some(route),
            Change::Parameter(id, value) => self.set_parameter(id, value),
            Change::Stop(_)
            | Change::Pause(_)
            | Change::Resume(_)
            | Change::Seek(_)
            | Change::Stinger(_)
            | Change::Finish => {}
        }
    }
}
