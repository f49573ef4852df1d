//! The game's side of a replica.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use easy_ext::ext;
use foley_assets::Waiting;
use foley_core::{EffectKind, Frame, Problem, Problems, QUANTUM, SampleRate, Seconds, Speakers};

use super::{feed::Feed, item::Item};
use crate::{
    Engine, EngineBuilder, Error,
    recording::Relay,
    renderer::{Epoch, Mix, Timestamps},
};

/// It looks for freed sounds once in this many quanta.
const SWEEP_QUANTA: u64 = 256;

/// Gives the packets for a [`Replica`](super::Replica), and keeps the game's own renderer in step with that.
pub struct Follower {
    mix: Box<Mix>,
    feed: Arc<Feed>,
    rate: SampleRate,
    timestamps: Timestamps,
}

impl Follower {
    /// What the replica has yet to be given, in order.
    pub fn take_packets(&mut self) -> Vec<Vec<u8>> {
        self.feed.take_packets()
    }

    /// For when the replica had mixed up to `frame`, and then took so many `commands`.
    pub fn follow(&mut self, frame: Frame, commands: usize) {
        while self.mix.now() < frame {
            self.mix.next();
            if self.mix.now().0.is_multiple_of(SWEEP_QUANTA * QUANTUM as u64) {
                self.feed.sweep();
            }
        }
        *self.mix.link.allowance.get_or_insert(0) += commands;
        self.mix.heard_clock().given.store(self.given(), Relaxed);
        self.feed.drain_captures();
    }

    fn given(&self) -> u64 {
        self.mix.now().0.saturating_sub(self.mix.latency_frames() as u64)
    }

    /// For when there is no replica after all: mixes about so many more `frames`, with every command so far.
    pub fn run_alone(&mut self, frames: u64) {
        self.mix.link.allowance = None;
        self.follow(Frame(self.mix.now().0 + frames), 0);
        self.take_packets();
    }

    /// Says that what the replica gives next is heard after `wait`, and that the output has this `latency`. `clock` gives
    /// the time in seconds.
    pub fn set_heard(&mut self, clock: fn() -> f64, wait: Seconds, latency: Seconds) {
        let position = self.rate.seconds(self.given());
        let ahead = self.rate.seconds(self.mix.latency_frames() as u64);
        let heard = self.mix.heard_clock();
        self.timestamps.add(heard, Epoch::Own(clock), position.0, wait.0, latency.0 + ahead.0);
    }
}

/// Setting up an engine that is heard through a [`Replica`](super::Replica).
#[ext(ReplicaBuilderExt)]
pub impl EngineBuilder {
    /// The rate, the speakers and the buffer size that it has been asked for.
    fn wishes(&self) -> (Option<SampleRate>, Speakers, Option<u32>) {
        (self.rate, self.project.settings.speakers, self.wanted.buffer_frames)
    }

    /// The functions that make the game's own effects, which the replica has to be given.
    fn effect_makers(&self) -> &[fn() -> EffectKind] {
        &self.effect_makers
    }

    /// `wake` is called when there are packets to take. It must not take them itself.
    fn replicated(mut self, wake: fn()) -> Result<(Engine, Follower), Error> {
        if self.effects.len() > self.effect_makers.len() {
            let cause = "in a browser, the game's own effects are registered with `effect_from`";
            return Err(Problems::from(Problem::from(cause.to_owned())).into());
        }
        let rate = self.rate.unwrap_or_default();
        let feed = Arc::new(Feed::new(rate, wake));
        self.relay = Some(feed.clone());
        // Neither side may drop out or start late on its own, so both wait for all that they read.
        let (mut engine, mut renderer) = self.build(Waiting::Always)?;
        let core = &mut engine.core;
        if let Some(head) = core.heads.for_listening(core.heads.listening, rate) {
            feed.push(&Item::of_head(&head));
        }
        feed.set_up_mixer(&core.mixer, Some(&core.catalog.project.settings));
        feed.push(&Item::Open(rate.hertz()));
        renderer.mix.link.allowance = Some(0);
        Ok((engine, Follower { mix: renderer.mix, feed, rate, timestamps: Timestamps::default() }))
    }
}
