//! Mixing one quantum after another: commands, then voices, then the mixer.

use std::sync::{
    Arc,
    atomic::Ordering::{Relaxed, Release},
};

use foley_assets::Streamer;
use foley_core::{
    Block, BusId, Frame, Listening, QUANTUM, SampleRate, definition::Settings, limits,
};
use foley_dsp::Ramp;
use foley_mixer::{
    BusGraph,
    internal::{BusGraphExt, MixerCommandExt},
};
use foley_spatial::{Head, internal::SpatialPanner};
use foley_voice::{
    Change, Report, Voices,
    internal::{Deed, LiveSources, StartExt, VoicesExt},
};

use super::{HeardClock, Parameters, Tap, schedule::Schedule, sources::Sources};
use crate::link::{Action, AudioEnd, Event, Message, MixerReload, Timed};

/// How long the whole mix takes to fade: 21 ms at 48 kHz.
const FADE_QUANTA: u32 = 8;

pub(crate) struct Mix {
    pub link: AudioEnd,
    schedule: Schedule,
    parameters: Parameters,
    voices: Voices,
    panner: SpatialPanner,
    sources: Sources,
    buses: BusGraph,
    taps: Vec<Tap>,
    /// The mix under a fade, and that fade: for a dropped engine, or a mixer that is being rewired.
    faded: Box<Block>,
    output_gain: Ramp,
    /// After a dip, the quanta for which the join is still inside the limiter.
    stays_down_for: usize,
}

impl Mix {
    pub fn new(
        link: AudioEnd,
        (voices, panner): (Voices, SpatialPanner),
        streamer: Streamer,
        buses: BusGraph,
        settings: &Settings,
        rate: SampleRate,
    ) -> Self {
        let parameters = Parameters::new(&settings.parameters, rate);
        let (faded, output_gain) = (Box::new(Block::new(settings.speakers)), Ramp::at(1.0));
        Self {
            link,
            schedule: Schedule::new(),
            parameters,
            voices,
            panner,
            sources: Sources { streamer, live: LiveSources::new(rate) },
            buses,
            taps: Vec::with_capacity(limits::ANALYZERS),
            faded,
            output_gain,
            stays_down_for: 0,
        }
    }

    pub fn set_listening(&mut self, listening: Listening, head: Option<Arc<Head>>) {
        self.voices.set_listening(listening);
        self.panner.set_listening(listening);
        head.into_iter().for_each(|head| self.panner.set_head(head));
        self.buses.set_listening(listening);
    }

    pub fn latency_frames(&self) -> usize {
        self.buses.latency_frames()
    }

    /// The first frame of the next quantum.
    pub fn now(&self) -> Frame {
        self.voices.now()
    }

    pub fn heard_clock(&self) -> &HeardClock {
        &self.link.shared.heard
    }

    pub fn is_sounding(&self) -> bool {
        self.buses.is_sounding()
    }

    pub fn is_orphaned(&self) -> bool {
        self.link.shared.is_orphaned.load(Relaxed)
    }

    pub fn next(&mut self) -> &Block {
        let end = Frame(self.voices.now().0 + QUANTUM as u64);
        if self.stays_down_for > 0 {
            self.stays_down_for -= 1;
            if self.stays_down_for == 0 {
                self.output_gain.follow(1.0, FADE_QUANTA);
            }
        }
        self.take_commands(end);
        self.parameters.tick(|id, value| {
            self.link.shared.post_parameter(id, value);
            self.voices.parameter_moved(id);
            self.buses.parameter_moved();
        });
        while let Some(bus) = self.buses.retire() {
            self.link.send(Event::Retired(bus));
        }

        if self.buses.begin_quantum(&self.parameters.states) {
            self.voices.bus_pitches_changed(&self.buses);
        }
        self.sources
            .live
            .render(self.voices.now(), |source| self.link.send(Event::ClosedLive(source)));
        let (link, states) = (&mut self.link, &self.parameters.states);
        let is_tracing = link.shared.is_tracing.load(Relaxed);
        self.voices.render_with(
            states,
            &mut self.sources,
            &mut self.panner,
            &mut self.buses,
            &mut |instance, frame, report| {
                if let Report::Dropout = report {
                    link.shared.dropouts.fetch_add(1, Relaxed);
                }
                if is_tracing
                    || !matches!(report, Report::Sound(_) | Report::Virtual | Report::Real)
                {
                    link.send(Event::Instance(instance, frame, report.into()));
                }
            },
        );
        self.sources.streamer.end_quantum();

        let (shared, census) = (&self.link.shared, self.voices.census());
        shared.voices.store(census.voices as u64, Relaxed);
        shared.real_voices.store(census.real_voices as u64, Relaxed);
        shared.clips.store(census.clips as u64, Relaxed);
        shared.skipped_clips.store(census.skipped_clips, Relaxed);
        shared.stream_bytes.store(self.sources.streamer.bytes(), Relaxed);
        shared.now.store(end.0, Release);
        self.buses.render(&self.parameters.states);
        self.feed_taps(end);
        self.carry_out_deeds(end);
        let shared = &self.link.shared;
        let mix = self.buses.mix();
        if shared.is_orphaned.load(Relaxed) {
            self.output_gain.follow(0.0, FADE_QUANTA);
        } else if self.output_gain.value() == 1.0 && !self.output_gain.is_moving() {
            return mix;
        }
        let gain = self.output_gain.tick();
        self.faded.copy_from(mix);
        self.faded.planes_mut().iter_mut().for_each(|plane| gain.apply(plane));
        shared.has_faded.store(gain.is_silent(), Relaxed);
        &self.faded
    }

    fn feed_taps(&mut self, end: Frame) {
        for tap in &mut self.taps {
            let lag = if tap.bus == BusId::MASTER { self.buses.latency_frames() } else { 0 };
            tap.copy(self.buses.heard(tap.bus), end.0 as i64 - (QUANTUM + lag) as i64);
        }
        for tap in self.taps.extract_if(.., |tap| tap.samples.is_abandoned()) {
            self.link.send(Event::Untapped(tap));
        }
    }

    /// They take hold in the quantum that starts at `frame`.
    fn carry_out_deeds(&mut self, frame: Frame) {
        for deed in self.voices.take_deeds() {
            match deed {
                Deed::Parameter(id, value) => self.parameters.set(id, value),
                Deed::Hold(_, 0) => continue,
                Deed::Hold(name, more) => self.buses.hold_snapshot(name, more),
            }
            self.link.send(Event::Deed(deed, frame));
        }
    }

    fn take_commands(&mut self, end: Frame) {
        while let Some(command) = self.schedule.pop_before(end) {
            self.apply(command);
        }
        // Only those that are there now, so that a busy game cannot keep this thread here.
        let there = self.link.commands.slots().min(self.link.allowance.unwrap_or(usize::MAX));
        let mut taken = 0;
        while taken < there && !self.waits_for_dip() {
            taken += 1;
            match self.link.commands.pop() {
                Ok(Message::Reload(reload)) => self.reload(reload),
                Ok(Message::Release(it)) => self.voices.release(it.id, &it.graph, it.is_late),
                // The game sends no more than there is room for.
                Ok(Message::Tap(tap)) => self.taps.push(tap),
                Ok(Message::OpenLive(source)) => self.sources.live.open(source),
                Ok(Message::ListVoices(mut list)) => {
                    self.voices.list_voices(&mut list);
                    self.link.send(Event::ListedVoices(list));
                }
                Ok(Message::CloseLive(name)) => self.sources.live.close(name),
                Ok(Message::Start(mut start, effects)) => {
                    start.fill_first_values(|id| self.parameters.target(id));
                    // The game hands out only free slots. Were one taken, a leak beats a free.
                    std::mem::forget(self.voices.start_with(start, effects));
                }
                Ok(Message::Timed(command)) if command.frame < end => self.apply(command),
                Ok(Message::Timed(command)) => {
                    if let Some(displaced) = self.schedule.push(command) {
                        self.link.shared.early_commands.fetch_add(1, Relaxed);
                        self.apply(displaced);
                    }
                }
                Err(_) => break,
            }
        }
        if let Some(allowance) = &mut self.link.allowance {
            *allowance -= taken;
        }
        if let Some(receipts) = self.link.receipts.as_mut().filter(|_| taken > 0) {
            let _ = receipts.push((taken, self.voices.now()));
        }
    }

    /// Fades the output while the next command would make it click. Those behind it wait too.
    fn waits_for_dip(&mut self) -> bool {
        let would_click =
            matches!(self.link.commands.peek(), Ok(Message::Reload(reload)) if reload.is_rewired);
        let has_to = would_click && self.buses.is_sounding() && self.output_gain.value() > 0.0;
        if has_to {
            self.output_gain.follow(0.0, FADE_QUANTA);
        }
        has_to
    }

    fn reload(&mut self, mut reload: Box<MixerReload>) {
        reload.buses.inherit(&mut self.buses);
        reload.parameters.inherit(&self.parameters);
        std::mem::swap(&mut self.buses, &mut reload.buses);
        std::mem::swap(&mut self.parameters, &mut reload.parameters);
        self.voices.set_space(reload.space);
        if let Some(head) = &reload.head {
            self.panner.set_head(head.clone());
        }
        self.stays_down_for = self.latency_frames().div_ceil(QUANTUM) + 2;
        self.link.send(Event::Reloaded(reload));
    }

    fn apply(&mut self, Timed { frame, serial, action }: Timed) {
        match action {
            Action::Instance(id, change) => {
                self.voices.change(id, change, frame, &self.parameters.states)
            }
            Action::StopForSwap(id, fade) => {
                self.voices.begin_swap(id);
                self.voices.change(id, Change::Stop(fade), frame, &self.parameters.states);
            }
            Action::Listener(index, listener) => self.voices.set_listener(index, listener),
            Action::Listening(listening, head) => self.set_listening(listening, head),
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
            self.link.send(Event::Applied(serial, self.voices.now()));
        }
    }
}
