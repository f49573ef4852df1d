//! Rendering a script.

use std::num::NonZeroUsize;

use foley_core::{Frame, Problems, QUANTUM, Refusal, Seconds};
use foley_engine::{
    Engine, EngineBuilder, Error, Fault, Notice, Renderer,
    internal::{
        EngineBuilderExt, EngineExt, RendererExt,
        recording::{Remix, Step},
    },
};

use crate::{
    Script,
    bindings::Bindings,
    names,
    replay::Replay,
    script::Body,
    step::{Action, Family, MixerStep},
};

/// How often emitters, the queue, dialogue and feeds are advanced, besides after each step.
const TICKS_A_SECOND: u32 = 60;
/// With no length given, how long a script that never ends goes on after its last step.
const ENDLESS_RUN: Seconds = Seconds(10.0);
/// With no length given, this much is held back, since an end is only known a little after it.
const HELD_BACK: Seconds = Seconds(1.0);
/// Sound that outlasts the last instance by more frames than this is an effect's tail. Less is only
/// the resampler settling, which does not make a file longer.
const SHORTEST_TAIL: u64 = 1024;
/// A removed bus has faded and given up its place after this many frames.
const REMOVAL_FRAMES: usize = 4096;
/// −100 dBFS.
const SILENCE: f32 = 1e-5;

/// Renders a [`Script`] offline, with the engine's speakers interleaved.
///
/// Each step is given just before the quantum that holds its frame, so guards such as polyphony see
/// the same state whatever the callback size. With no length, it lasts until all is silent.
pub struct ScriptPlayer {
    engine: Engine,
    renderer: Renderer,
    script: Script,
    /// The frame and the index of each step that has yet to run, the last first.
    waiting: Vec<(u64, usize)>,
    bindings: Bindings,
    replay: Replay,
    /// Set for a remix, whose calls say when the engine is updated.
    remix: Option<Remix>,
    callback: usize,
    channels: usize,
    /// The frame of the next tick, once there is something to advance.
    next_tick: Option<u64>,
    pub(crate) length: Option<u64>,
    /// The frame at which a script with no length is asked whether it will ever end.
    endless_check: Option<u64>,
    /// The latest step or end of an instance, and the frame after the latest audible sample.
    pub(crate) busy_until: u64,
    loud_until: u64,
    rendered: u64,
    given: u64,
    /// The frames from the start of the chunk last given up to `rendered`.
    buffer: Vec<f32>,
    problems: Problems,
}

impl ScriptPlayer {
    /// Starts an engine for `script`. A name in it that fits nothing is an error.
    pub fn new(script: Script, engine: EngineBuilder) -> Result<Self, Error> {
        Self::start(script, engine, None)
    }

    /// Like [`new`](Self::new), but a recording is played from the game's own calls. So it sounds as that play would with
    /// the project as it is now, profiles and limits included. One from before calls were recorded is replayed, with a warning.
    pub fn remix(script: Script, engine: EngineBuilder) -> Result<Self, Error> {
        let Body::Recording(recording) = &script.body else { return Self::new(script, engine) };
        let has_calls = recording.header.seed.is_some();
        let mut player = Self::start(script, engine, has_calls.then(Remix::default))?;
        if !has_calls {
            player.problems.warn("", "this recording lacks the game's calls, so edits to profiles, limits and lines do not change it");
        }
        Ok(player)
    }

    fn start(script: Script, engine: EngineBuilder, remix: Option<Remix>) -> Result<Self, Error> {
        let (mut engine, renderer) = match &script.body {
            Body::Timeline(_) => engine.offline()?,
            Body::Recording(recording) => engine.like(&recording.header).offline()?,
        };
        let rate = engine.rate();
        let frames = script.body.times().into_iter().map(|time| rate.frames(time));
        let mut waiting: Vec<(u64, usize)> = frames.zip(0..).collect();
        waiting.sort_unstable();
        let last_step = waiting.last().map_or(0, |(frame, _)| *frame);
        let mut length = script.seconds.map(|seconds| rate.frames(seconds));
        let (mut bindings, mut replay, mut problems) = <(Bindings, Replay, Problems)>::default();
        match &script.body {
            Body::Timeline(timeline) => {
                problems =
                    names::check(timeline, waiting.iter().map(|(_, index)| *index), &mut engine);
                if problems.has_errors() {
                    return Err(problems.into());
                }
                for (name, rig) in &timeline.rigs {
                    rig.add(name, &mut engine, &mut bindings)?;
                }
            }
            Body::Recording(recording) => {
                waiting.retain(|(_, index)| match recording.lines[*index].0.step {
                    Step::Call(_) => remix.is_some(),
                    Step::Language(_) | Step::Samples(_) | Step::LeftOut(_) | Step::Lost(_) => true,
                    _ => remix.is_none(),
                });
                if remix.is_none() {
                    replay = Replay::new(recording, &mut engine);
                }
                length.get_or_insert(last_step.saturating_sub(renderer.latency_frames() as u64));
            }
        }
        waiting.reverse();
        Ok(Self {
            bindings,
            replay,
            remix,
            channels: engine.speakers().channels(),
            next_tick: None,
            engine,
            renderer,
            script,
            waiting,
            callback: 512,
            length,
            endless_check: length.is_none().then(|| last_step + rate.frames(ENDLESS_RUN)),
            busy_until: last_step,
            loud_until: 0,
            rendered: 0,
            given: 0,
            buffer: Vec::new(),
            problems,
        })
    }

    /// Sets the most frames that the engine is asked for at a time. It changes no sample.
    pub fn set_callback_frames(&mut self, frames: NonZeroUsize) {
        self.callback = frames.get();
    }

    /// Its engine, for the project's problems, meters and the trace.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// The faults met since the last call. Those that name no file are placed in the script.
    pub fn take_problems(&mut self) -> Problems {
        self.problems.extend(std::mem::take(&mut self.replay.problems));
        self.problems.extend(self.remix.iter_mut().flat_map(|it| std::mem::take(&mut it.problems)));
        std::mem::take(&mut self.problems)
    }

    /// The next samples; `None` at the end.
    pub fn next_chunk(&mut self) -> Option<&[f32]> {
        self.render_chunk(Renderer::render)
    }

    pub(crate) fn render_chunk(
        &mut self,
        mut callback: impl FnMut(&mut Renderer, &mut [f32]),
    ) -> Option<&[f32]> {
        self.buffer
            .drain(..self.buffer.len() - (self.rendered - self.given) as usize * self.channels);
        let (start, wanted) = (self.given, self.given + self.callback.max(4096) as u64);
        while self.length.is_none_or(|length| self.rendered < length) && self.settled() < wanted {
            self.render_callback(&mut callback);
        }
        self.given = self.settled().max(start);
        (self.given > start).then(|| &self.buffer[..(self.given - start) as usize * self.channels])
    }

    /// How many frames are rendered and certain to be within its length.
    fn settled(&self) -> u64 {
        let open_end = || {
            let is_busy = self.engine.stats().instances > 0;
            let playing = if is_busy {
                self.rendered.saturating_sub(self.engine.rate().frames(HELD_BACK))
            } else {
                0
            };
            playing.max(self.natural_end())
        };
        self.length.unwrap_or_else(open_end).min(self.rendered)
    }

    fn natural_end(&self) -> u64 {
        let has_tail =
            self.loud_until > self.busy_until + SHORTEST_TAIL && self.engine.stats().instances == 0;
        if has_tail { self.loud_until } else { self.busy_until }
    }

    /// The most frames that can be output before the quantum that holds `frame` is mixed.
    fn last_chance(&self, frame: u64) -> u64 {
        (frame - frame % QUANTUM as u64).saturating_sub(self.renderer.latency_frames() as u64)
    }

    fn next_step_frame(&self) -> Option<u64> {
        self.waiting.last().map(|(frame, _)| *frame)
    }

    fn next_moment(&self) -> Option<u64> {
        self.next_step_frame().into_iter().chain(self.next_tick).min()
    }

    /// The world is advanced at frames that follow from the script alone, never at each callback.
    fn run_moment(&mut self, frame: u64) {
        while self.next_step_frame() == Some(frame) {
            self.run_next_step(Frame(frame));
        }
        if self.remix.is_some() {
            return;
        }
        self.bindings.feeds.retain_mut(|feed| feed.push(Frame(frame)));
        if self.next_tick.is_some()
            || !self.bindings.feeds.is_empty()
            || self.engine.is_speaking()
            || self.engine.has_rooms()
            || self.engine.stats().emitters > 0
            || !self.bindings.objects.is_empty()
            || self.has_queued()
        {
            self.engine.at(Frame(frame), Engine::update_world);
            let period = u64::from(self.engine.rate().hertz() / TICKS_A_SECOND);
            self.next_tick = Some((frame / period + 1) * period);
        }
    }

    fn has_queued(&self) -> bool {
        self.engine.queue_counters().pending.total() > 0
    }

    fn render_callback(&mut self, callback: impl FnOnce(&mut Renderer, &mut [f32])) {
        while let Some(frame) =
            self.next_moment().filter(|frame| self.last_chance(*frame) <= self.rendered)
        {
            self.run_moment(frame);
        }
        // Commands that did not fit the ring go in at the next quantum, not at the next callback.
        let next_quantum = (self.engine.stats().waiting_commands > 0)
            .then(|| self.engine.now().0 + QUANTUM as u64);
        let pauses = [self.next_moment(), next_quantum]
            .into_iter()
            .flatten()
            .map(|frame| self.last_chance(frame));
        let stops = pauses
            .chain(self.length)
            .chain(self.endless_check)
            .filter(|stop| *stop > self.rendered);
        let frames =
            stops.map(|stop| stop - self.rendered).fold(self.callback as u64, u64::min) as usize;

        let start = self.buffer.len();
        self.buffer.resize(start + frames * self.channels, 0.0);
        callback(&mut self.renderer, &mut self.buffer[start..]);
        if self.length.is_none()
            && let Some(last) =
                self.buffer[start..].iter().rposition(|sample| sample.abs() > SILENCE)
        {
            self.loud_until = self.rendered + (last / self.channels) as u64 + 1;
        }
        self.rendered += frames as u64;
        if self.remix.is_some() {
            return;
        }
        for notice in self.engine.update_without_world() {
            match notice {
                Notice::Ended { frame, .. } => self.busy_until = self.busy_until.max(frame.0),
                Notice::Problem(problem) => self.problems.push(problem.clone()),
                Notice::Fault(fault @ (Fault::Effect { .. } | Fault::EventEffect { .. })) => {
                    self.problems.warn("", fault.to_string())
                }
                _ => {}
            }
        }
        if self.length.is_none() {
            self.look_for_end();
        }
    }

    fn look_for_end(&mut self) {
        let is_idle = self.waiting.is_empty()
            && !self.has_queued()
            && !self.engine.is_speaking()
            && self.engine.stats().instances == 0
            && !self.renderer.is_sounding();
        if is_idle && self.rendered > self.loud_until + self.renderer.latency_frames() as u64 {
            self.length = Some(self.natural_end());
        } else if self.endless_check.take_if(|check| *check == self.rendered).is_some() {
            if !self.engine.is_endless() {
                // A line that still waits may be the one that never ends.
                let later = self.rendered + self.engine.rate().frames(ENDLESS_RUN);
                self.endless_check = self.engine.is_speaking().then_some(later);
                return;
            }
            self.length = Some(self.rendered);
            self.problems.warn(
                "",
                format!(
                    "it never ends, so it is cut {} s after its last step; give it a length",
                    ENDLESS_RUN.0
                ),
            );
        }
    }

    /// The faults of steps that the engine's limits decide. Those that add and remove buses are carried
    /// out for that, so it can no longer be rendered.
    pub(crate) fn rehearse(mut self) -> Problems {
        let Body::Timeline(timeline) = &self.script.body else { return Problems::default() };
        let (mut problems, mut silence) =
            (Problems::default(), vec![0.0; REMOVAL_FRAMES * self.channels]);
        for (_, index) in self.waiting.iter().rev() {
            let action = &timeline.steps[*index].action;
            if let Action::World(step) = action {
                self.bindings.problems.extend(step.validate());
            } else if let Action::Mixer(MixerStep::AddBus(_) | MixerStep::RemoveBus(_)) = action {
                let _ = action.run(&mut self.engine, &mut self.bindings);
                self.renderer.render(&mut silence);
                self.engine.update();
            }
            problems.extend(self.bindings.take_problems(*index));
        }
        problems
    }

    fn run_next_step(&mut self, frame: Frame) {
        let Some((_, index)) = self.waiting.pop() else { return };
        let action = match &self.script.body {
            Body::Timeline(timeline) => &timeline.steps[index].action,
            Body::Recording(recording) => {
                while self.engine.now() < frame && self.renderer.skip_quantum() {}
                let line = &recording.lines[index].0;
                return match (&line.step, &mut self.remix) {
                    (Step::Call(call), Some(remix)) => {
                        remix.run(&mut self.engine, call, line.frame)
                    }
                    _ => self.replay.run(&mut self.engine, line),
                };
            }
        };
        let outcome = self.engine.at(frame, |engine| action.run(engine, &mut self.bindings));
        self.problems.extend(self.bindings.take_problems(index));
        // Guards that do their job are no fault; the trace shows them.
        use Refusal::{
            AlreadyRunning, Cooldown, Disabled, InstanceLimit, NoLine, OutOfRange, Polyphony, Stale,
        };
        match outcome {
            Ok(())
            | Err(
                AlreadyRunning | Cooldown | Disabled | InstanceLimit | NoLine | OutOfRange
                | Polyphony | Stale,
            ) => {}
            Err(refusal) => {
                let is_unknown = refusal == Refusal::UnknownName;
                let cause = self
                    .bindings
                    .misuse
                    .take()
                    .or_else(|| self.engine.take_unknown_name().filter(|_| is_unknown));
                let cause = cause.unwrap_or_else(|| refusal.to_string());
                self.problems.warn(format!("timeline[{index}]"), format!("refused: {cause}"))
            }
        }
    }
}
