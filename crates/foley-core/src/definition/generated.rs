//! Clips whose samples come from no file.

use foley_json::internal::Form;

use crate::{Hertz, Seconds};

/// Whatever a live source gives now. Pitch, seeks and offsets do nothing to it.
#[derive(Clone, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct LiveClip {
    /// Plays the live source that the game opens under this name. Until then it is silent.
    #[form(key = "live", required)]
    pub source: String,
    /// Whether it plays two channels; else their mean.
    pub stereo: bool,
}

impl LiveClip {
    /// The source called `source`, in one channel.
    pub fn new(source: &str) -> Self {
        Self { source: source.to_owned(), stereo: false }
    }
}

/// A steady tone at full scale.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Tone {
    /// Plays a tone of this frequency, at full scale.
    #[form(key = "tone", required, default = Hertz(440.0))]
    pub frequency: Hertz,
    /// Its shape.
    pub wave: Waveform,
    /// How long it lasts; else until it is stopped or finished.
    pub length: Option<Seconds>,
}

impl Tone {
    /// An endless tone.
    pub fn new(frequency: Hertz, wave: Waveform) -> Self {
        Self { frequency, wave, length: None }
    }
}

/// The shape of a tone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Form)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Waveform {
    /// No harmonics.
    #[default]
    Sine,
    /// Weak odd harmonics.
    Triangle,
    /// Strong odd harmonics.
    Square,
    /// Every harmonic.
    Saw,
}

/// Noise at −12 dBFS RMS, which is different for each play.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[non_exhaustive]
pub struct Noise {
    /// Plays noise of this colour, at −12 dBFS RMS.
    #[form(key = "noise", required)]
    pub colour: NoiseColour,
    /// How long it lasts; else until it is stopped or finished.
    pub length: Option<Seconds>,
}

impl Noise {
    /// Endless noise.
    pub fn new(colour: NoiseColour) -> Self {
        Self { colour, length: None }
    }
}

/// How a noise's power is spread.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Form)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum NoiseColour {
    /// Evenly.
    #[default]
    White,
    /// Falling by 3 dB an octave.
    Pink,
    /// Falling by 6 dB an octave.
    Brown,
}
