//! Tones, noises and live sources. They are leaves as sounds are, so all that works on a voice works on them.

use std::sync::Arc;

use foley_core::{
    NameHash, SampleRate, Seconds, Seed, Signal, Sound,
    definition::{LiveClip, Noise, Tone},
    internal::{
        SoundExt,
        graph::{Generated, Leaf, NodeKind},
    },
};

use super::builder::Builder;

/// An endless one loops this many frames, so that it can be finished at once. As many follow, for its fade.
const LAP: u64 = 256;

impl Builder<'_, '_> {
    pub(super) fn live(&mut self, clip: &LiveClip) -> NodeKind {
        let source = Generated::Live(NameHash::of(&clip.source));
        self.generated(&clip.source, source, 1 + usize::from(clip.stereo), None)
    }

    pub(super) fn tone(&mut self, tone: &Tone) -> NodeKind {
        let signal = Signal::tone(tone.frequency, tone.wave);
        self.generated("tone", Generated::Signal(signal), 1, tone.length)
    }

    pub(super) fn noise(&mut self, noise: &Noise) -> NodeKind {
        let signal = Signal::noise(noise.colour, Seed::default());
        self.generated("noise", Generated::Signal(signal), 1, noise.length)
    }

    fn generated(
        &mut self,
        id: &str,
        source: Generated,
        channels: usize,
        length: Option<Seconds>,
    ) -> NodeKind {
        let rate = SampleRate::default();
        self.note_read_rate(rate);
        let frames = length.map_or(2 * LAP, |length| rate.frames(length));
        let sound = Arc::new(Sound::without_samples(rate, channels, frames));
        let mut leaf = Leaf::new(sound, 0..frames);
        leaf.id = id.to_owned();
        leaf.generated = Some(source);
        if length.is_none() {
            leaf.frames.end = LAP;
            leaf.loop_start = Some(0);
        }
        NodeKind::Sound(leaf)
    }
}
