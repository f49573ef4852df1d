//! One quantum after another: commands, then voices, then the mixer.

use std::sync::atomic::Ordering::{Relaxed, Release};

use foley_assets::Streamer;
use foley_core::{Block, Frame, QUANTUM, SampleRate, definition::Settings};
use foley_dsp::Ramp;
use foley_mixer::BusGraph;
use foley_voice::{Report, Voices};

use super::{parameters::Parameters, schedule::Schedule};
use crate::link::{Action, AudioEnd, Command, Feedback, Timed};

/// How long the mix takes to fade when the engine is dropped: 21 ms at 48 kHz.
const FAREWELL_QUANTA: u32 = 8;

pub(crate) struct Quanta {
    link: AudioEnd,
    schedule: Schedule,
    parameters: Parameters,
    voices: Voices,
    streamer: Streamer,
    buses: BusGraph,
    /// The last of the mix, once the engine has been dropped, and the gain on it.
    farewell: Box<Block>,
    farewell_gain: Ramp,
}

impl Quanta {
    pub fn new(
        link: AudioEnd,
        voices: Voices,
        streamer: Streamer,
        buses: BusGraph,
        settings: &Settings,
        rate: SampleRate,
    ) -> Self {
        let parameters = Parameters::new(&settings.parameters, rate);
        let (farewell, farewell_gain) = (Box::new(Block::new(settings.speakers)), Ramp::at(1.0));
        Self {
            link,
            schedule: Schedule::new(),
            parameters,
            voices,
            streamer,
            buses,
            farewell,
            farewell_gain,
        }
    }

    pub fn latency_frames(&self) -> usize {
        self.buses.latency_frames()
    }

    pub fn is_sounding(&self) -> bool {
        self.buses.is_sounding()
    }

    pub fn is_orphaned(&self) -> bool {
        self.link.shared.is_orphaned.load(Relaxed)
    }

    pub fn next(&mut self) -> &Block {
        let end = Frame(self.voices.now().0 + QUANTUM as u64);
        self.take_commands(end);
        self.parameters.tick(|id| {
            self.voices.parameter_moved(id);
            self.buses.parameter_moved();
        });
        while let Some(bus) = self.buses.retire() {
            self.link.send(Feedback::Retired(bus));
        }

        let (link, states) = (&mut self.link, &self.parameters.states);
        let is_tracing = link.shared.is_tracing.load(Relaxed);
        self.voices.render(
            states,
            &mut self.streamer,
            &mut self.buses,
            &mut |instance, frame, report| {
                if let Report::Dropout = report {
                    link.shared.dropouts.fetch_add(1, Relaxed);
                }
                if is_tracing
                    || !matches!(report, Report::Sound(_) | Report::Virtual | Report::Real)
                {
                    link.send(Feedback::Instance(instance, frame, report));
                }
            },
        );
        self.streamer.end_quantum();

        let (shared, census) = (&self.link.shared, self.voices.census());
        shared.voices.store(census.voices as u64, Relaxed);
        shared.real_voices.store(census.real_voices as u64, Relaxed);
        shared.clips.store(census.clips as u64, Relaxed);
        shared.skipped_clips.store(census.skipped_clips, Relaxed);
        shared.now.store(end.0, Release);
        let mix = self.buses.render(&self.parameters.states);
        if !shared.is_orphaned.load(Relaxed) {
            return mix;
        } else if self.farewell_gain.target() > 0.0 {
            self.farewell_gain.go(0.0, FAREWELL_QUANTA);
        }
        let gain = self.farewell_gain.tick();
        self.farewell.copy_from(mix);
        self.farewell.planes_mut().iter_mut().for_each(|plane| gain.apply(plane));
        shared.has_faded.store(gain.is_silent(), Relaxed);
        &self.farewell
    }

    fn take_commands(&mut self, end: Frame) {
        while let Some(command) = self.schedule.pop_before(end) {
            self.apply(command);
        }
        // Only those that are there now, so that a busy game cannot keep this thread here.
        for _ in 0..self.link.commands.slots() {
            match self.link.commands.pop() {
                // The game hands out only free slots. Were one taken, a leak beats a free.
                Ok(Command::Start(start)) => std::mem::forget(self.voices.start(start)),
                Ok(Command::Timed(command)) if command.frame < end => self.apply(command),
                Ok(Command::Timed(command)) => {
                    if let Some(displaced) = self.schedule.push(command) {
                        self.link.shared.early_commands.fetch_add(1, Relaxed);
                        self.apply(displaced);
                    }
                }
                Err(_) => break,
            }
        }
    }

    fn apply(&mut self, Timed { frame, serial, action }: Timed) {
        match action {
            Action::Instance(id, change) => {
                self.voices.change(id, change, frame, &self.parameters.states)
            }
            Action::Listener(index, listener) => self.voices.set_listener(index, listener),
            Action::Parameter(id, value) => self.parameters.set(id, value),
            Action::StopBus(bus, fade) => {
                self.voices.stop_bus(bus, fade, &self.buses, frame, serial)
            }
            Action::Mixer(command) => {
                if command.concerns_voices() {
                    self.voices.buses_changed();
                }
                self.buses.apply(command);
            }
        }
        if self.link.shared.is_tracing.load(Relaxed) {
            self.link.send(Feedback::Applied(serial, self.voices.now()));
        }
    }
}
