//! How sounds are kept in memory and packed in banks.

use foley_json::internal::{Form, Object};

/// Settings for the sounds whose ids start alike. A later rule overrides an earlier one, key by key.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(check = Self::check)]
#[non_exhaustive]
pub struct ImportRule {
    /// The start of their ids, in any letter case. `""` is every sound.
    #[form(key = "match", required)]
    pub prefix: String,
    /// The platform that it is for. It then holds only in the banks that are packed for that.
    pub platform: Option<String>,
    /// How they are kept once loaded; else decoded, or streamed if long.
    pub keep: Option<Keep>,
    /// The loudness, in LUFS, that each is brought to by a gain.
    #[form(min = -70, max = 0)]
    pub loudness: Option<f32>,
    /// What they are converted to in banks.
    pub encode: Option<Encoding>,
    /// The quality of Vorbis, as in `oggenc`; else 5.
    #[form(min = -1, max = 10)]
    pub quality: Option<f32>,
    /// The sample rate that those with a higher one are converted to.
    #[form(min = 8000, max = 192_000)]
    pub rate: Option<u32>,
    /// Whether they are converted to one channel.
    pub mono: Option<bool>,
    /// Whether those that no definition uses are packed, for the game to play by name.
    pub pack_unused: Option<bool>,
    /// Makes those of four channels or more first-order ambisonic beds, in this convention.
    pub ambisonic: Option<Ambisonic>,
}

/// The order and the scale of an ambisonic file's channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Form)]
#[non_exhaustive]
pub enum Ambisonic {
    /// W, Y, Z and X, as most recorders and tools give.
    Ambix,
    /// W, which is 3 dB lower, and then X, Y and Z.
    Fuma,
}

impl ImportRule {
    fn check(&self, object: &Object<'_>) {
        let is_plain = |name: &String| {
            !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || "-_".contains(it))
        };
        if !self.platform.iter().all(is_plain) {
            object
                .error("platform", "it names a folder, so it takes only letters, digits, - and _");
        }
    }
}

/// How a loaded sound is kept. All give the same samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Form)]
#[non_exhaustive]
pub enum Keep {
    /// As samples.
    #[default]
    Decoded,
    /// As its file, which is decoded while it plays.
    Compressed,
    /// On disk, but for its start.
    Streamed,
}

/// What a sound is stored as in a bank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Form)]
#[non_exhaustive]
pub enum Encoding {
    /// Its own file.
    #[default]
    Original,
    /// 16-bit PCM.
    Pcm,
    /// FLAC: 16 bits if the file has no more, else 24.
    Flac,
    /// Ogg Vorbis.
    Vorbis,
}

/// How much memory sounds may take.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[form(name = "memory")]
#[non_exhaustive]
pub struct MemorySettings {
    /// With a budget, sounds are loaded as they are needed, and past it the least recently used are unloaded.
    #[form(key = "budgetMiB", min = 0, max = 1_048_576)]
    pub budget_mib: Option<f64>,
}

/// What a play does whose sounds have yet to be loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Form)]
#[non_exhaustive]
#[cfg_attr(feature = "replica", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum WhileLoading {
    /// It starts from its top once they are.
    #[default]
    Wait,
    /// It starts as far in as it would have got.
    Late,
    /// It is refused, and they are loaded for the next.
    Refuse,
}
