//! What a project's settings mean for each of its sounds.

use foley_codec::internal::{Portability, Surround};
use foley_core::{
    definition::{Ambisonic, ImportRule, Keep, Settings},
    internal::Behaviour,
};

use super::index::fold;

/// The settings that decide how sounds are loaded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Policy {
    rounds: bool,
    portability: Portability,
    keeps_speakers: bool,
    /// Their prefixes are folded.
    rules: Vec<ImportRule>,
    /// Whether sounds are only opened until something needs them.
    pub is_on_demand: bool,
}

/// The same for one sound.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Keeping {
    pub keep: Option<Keep>,
    pub loudness: Option<f32>,
    pub rounds: bool,
    pub portability: Portability,
    pub surround: Surround,
}

impl Policy {
    /// Rules for a platform are left out.
    pub fn of(settings: &Settings) -> Self {
        let portability =
            match (Behaviour::of(settings).has_portable_vorbis, settings.decoding.portable) {
                (true, _) => Portability::Wherever,
                (false, true) => Portability::Stereo,
                (false, false) => Portability::Off,
            };
        let folded = |rule: &ImportRule| {
            let mut rule = rule.clone();
            rule.prefix = fold(&rule.prefix.replace('\\', "/"));
            rule
        };
        Self {
            rounds: settings.decoding.round_to_16_bits,
            portability,
            keeps_speakers: Behaviour::of(settings).keeps_speakers,
            rules: settings
                .import
                .iter()
                .filter(|rule| rule.platform.is_none())
                .map(folded)
                .collect(),
            is_on_demand: settings.memory.budget_mib.is_some(),
        }
    }

    /// All that the rules say of the sound at `path`, as one rule.
    pub fn rule_for(&self, path: &str) -> ImportRule {
        let mut all = ImportRule::default();
        let path = super::translation(path).map_or(path, |(_, sound)| sound);
        let path = if self.rules.is_empty() { String::new() } else { fold(path) };
        for rule in self.rules.iter().filter(|rule| path.starts_with(&rule.prefix)) {
            all.keep = rule.keep.or(all.keep);
            all.loudness = rule.loudness.or(all.loudness);
            all.encode = rule.encode.or(all.encode);
            all.quality = rule.quality.or(all.quality);
            all.rate = rule.rate.or(all.rate);
            all.ambisonic = rule.ambisonic.or(all.ambisonic);
            all.mono = rule.mono.or(all.mono);
            // A rule that says how some sounds are kept takes it that they are played.
            let is_kept = (rule.keep.is_some() && !rule.prefix.is_empty()).then_some(true);
            all.pack_unused = rule.pack_unused.or(all.pack_unused).or(is_kept);
        }
        all
    }

    /// Whether the `prefix` of a rule fits the sound at `path`.
    pub fn fits(prefix: &str, path: &str) -> bool {
        fold(path).starts_with(&fold(&prefix.replace('\\', "/")))
    }

    /// Which decoder Ogg Vorbis has.
    pub fn portability(&self) -> Portability {
        self.portability
    }

    /// What becomes of a file that has more than two channels, under the `rule` for it.
    pub fn surround(&self, rule: &ImportRule) -> Surround {
        match rule.ambisonic {
            Some(Ambisonic::Fuma) => Surround::Fuma,
            Some(_) => Surround::Ambix,
            None if self.keeps_speakers => Surround::Speakers,
            None => Surround::Folded,
        }
    }

    pub(crate) fn keeping(&self, path: &str) -> Keeping {
        let rule = self.rule_for(path);
        let ImportRule { keep, loudness, .. } = rule;
        Keeping {
            keep,
            loudness,
            rounds: self.rounds,
            portability: self.portability,
            surround: self.surround(&rule),
        }
    }
}
