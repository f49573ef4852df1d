//! Effects on a bus, built-in and users' alike.

use std::{fmt, ops::RangeInclusive, sync::Arc};

use crate::{Block, OutputFormat, Seconds, Sound};

/// Processes a bus. Runs on the audio thread: it may not allocate, free, lock, block or panic.
pub trait Effect: Send {
    /// Changes `block` in place.
    ///
    /// `settings` holds this quantum's value for each of the kind's [`EffectSetting`]s. They move by
    /// small steps, which the effect should interpolate. `side_chain` is the output of the bus that
    /// the definition names as `sidechain`.
    fn process(&mut self, block: &mut Block, settings: &[f32], side_chain: Option<&Block>);

    /// The longest that its output can be silent while it still holds sound, such as a delay's time.
    /// Once a bus has been silent for longer, it is [`reset`](Self::reset) and no longer processed.
    fn longest_silence(&self, _settings: &[f32]) -> Seconds {
        Seconds(0.0)
    }

    /// The frames by which it delays the signal. On the master, the engine makes up for them.
    fn latency_frames(&self) -> usize {
        0
    }

    /// Forgets the signal.
    fn reset(&mut self) {}
}

/// One number that an effect is told.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EffectSetting {
    /// Its key in JSON.
    pub name: String,
    /// Its value when the definition gives none.
    pub default: f32,
    /// The values that it may take.
    pub range: RangeInclusive<f32>,
    /// Whether it moves by ratios, as a frequency should. The range must then be above zero.
    pub geometric: bool,
    /// Whether it is read only when the effect is made.
    pub fixed: bool,
    pub(crate) unit: &'static str,
    pub(crate) sentence: &'static str,
}

impl EffectSetting {
    /// A setting that can change while playing, and moves in straight lines.
    pub fn new(name: &str, default: f32, range: RangeInclusive<f32>) -> Self {
        Self {
            name: name.to_owned(),
            default,
            range,
            geometric: false,
            fixed: false,
            unit: "",
            sentence: "",
        }
    }

    /// Makes it move by ratios.
    pub fn geometric(self) -> Self {
        Self { geometric: true, ..self }
    }

    /// Makes it unchangeable once the effect is made.
    pub fn fixed(self) -> Self {
        Self { fixed: true, ..self }
    }
}

type Make = dyn Fn(OutputFormat, &[f32]) -> Box<dyn Effect> + Send + Sync;

pub(crate) type Bind = fn(&Arc<Sound>) -> Result<EffectKind, String>;

/// A `type` that bus definitions can name.
#[derive(Clone)]
pub struct EffectKind {
    name: String,
    settings: Vec<EffectSetting>,
    make: Arc<Make>,
    pub(crate) bytes: fn(OutputFormat, &[f32]) -> u64,
    pub(crate) sentence: &'static str,
    /// For a kind that needs an impulse response: gives the kind that has one.
    pub(crate) bind: Option<Bind>,
    pub(crate) impulse: Option<Arc<Sound>>,
}

impl EffectKind {
    /// `make` runs on the game thread, with the mix's format and the settings' first values.
    pub fn new<E: Effect + 'static>(
        name: &str,
        settings: impl IntoIterator<Item = EffectSetting>,
        make: impl Fn(OutputFormat, &[f32]) -> E + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            settings: settings.into_iter().collect(),
            make: Arc::new(move |format, values| Box::new(make(format, values))),
            bytes: |_, _| 0,
            sentence: "",
            bind: None,
            impulse: None,
        }
    }

    /// Says about how many bytes one takes, given what `make` would be, so that it counts towards
    /// [the mixer's limit](crate::limits::MIXER_BYTES).
    pub fn memory(self, bytes: fn(OutputFormat, &[f32]) -> u64) -> Self {
        Self { bytes, ..self }
    }

    /// The value of `type` that selects it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its settings, in the order in which the effect gets their values.
    pub fn settings(&self) -> &[EffectSetting] {
        &self.settings
    }

    /// Makes one.
    pub fn make(&self, format: OutputFormat, values: &[f32]) -> Box<dyn Effect> {
        (self.make)(format, values)
    }
}

impl fmt::Debug for EffectKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("EffectKind").field(&self.name).finish()
    }
}
