//! Packs. The format belongs to an outside editor, so what was left out stays left out.

use super::{Cut, FadeCurve};
use crate::{
    Gain, Seconds,
    json::{Document, Object},
    json_object, limits, serde_document,
};

/// One named sound, made of layers that all play each time it fires.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pack {
    /// The name that its editor shows. It is played by its file's name.
    pub name: Option<String>,
    /// Scales every layer.
    pub master_volume: Option<Gain>,
    /// At most 24.
    pub layers: Vec<Layer>,
}

json_object!(Pack {
    optional "name" => name,
    optional "masterVolume" => master_volume,
    required "layers" => layers,
} check Pack::check);

impl Pack {
    /// Whether it plays until stopped.
    pub fn is_ambient(&self) -> bool {
        self.layers.iter().any(|layer| layer.looping == Some(true) || layer.every.is_some())
    }

    fn check(&self, object: &Object<'_>) {
        object.needs_items("layers");
        object.limit("layers", self.layers.len(), limits::PACK_LAYERS);
        let (count, limit) = (
            self.layers.iter().map(|layer| layer.variations.len()).sum::<usize>(),
            limits::PACK_VARIATIONS,
        );
        if count > limit {
            object.error(
                "layers",
                format!("{count} variations are more than a pack's limit of {limit}"),
            );
        }
    }
}

impl Document for Pack {
    const FORMAT: u32 = 2;
    const FORMAT_IS_REQUIRED: bool = true;
}

serde_document!(Pack);

/// One part of a pack. It plays one of its variations, never the same twice running.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// The name that its editor shows.
    pub name: Option<String>,
    /// Free text.
    pub role: Option<String>,
    /// Scales every variation.
    pub gain: Option<Gain>,
    /// A wait after each fire, scaled each time by 0.8 to 1.2.
    pub delay: Option<Seconds>,
    /// On fire.
    pub fade_in: Option<PackFade>,
    /// On stop, and when the same rig fires the pack again.
    pub fade_out: Option<PackFade>,
    /// Whether the variation repeats until stopped.
    pub looping: Option<bool>,
    /// Makes it fire again and again.
    pub every: Option<Every>,
    /// At least one, and at most 64.
    pub variations: Vec<Variation>,
}

json_object!(Layer {
    optional "name" => name,
    optional "role" => role,
    optional "gain" => gain,
    optional "delaySec" => delay,
    optional "fadeIn" => fade_in,
    optional "fadeOut" => fade_out,
    optional "loop" => looping,
    optional "every" => every,
    required "variations" => variations,
} check Layer::check);

impl Layer {
    /// A layer with a variation for each sound id.
    pub fn new<'a>(ids: impl IntoIterator<Item = &'a str>) -> Self {
        let variation = |id: &str| Variation { id: id.to_owned(), ..Variation::default() };
        Self { variations: ids.into_iter().map(variation).collect(), ..Self::default() }
    }

    fn check(&self, object: &Object<'_>) {
        object.needs_items("variations");
        object.limit("variations", self.variations.len(), limits::LAYER_VARIATIONS);
        if self.looping == Some(true) && self.every.is_some() {
            object.error("every", "a layer cannot have both \"loop\" and \"every\"; remove one");
        }
        if object.has("layers") {
            object.error("layers", "layers are flat; move these up into the pack's own list");
        }
    }
}

/// One sound that a layer can play.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Variation {
    /// The sound's id.
    pub id: String,
    /// Scales it.
    pub gain: Option<Gain>,
    /// The part that plays. A cut of 0.01 s or less is ignored.
    pub cut: Option<Cut>,
}

json_object!(Variation { required "id" => id, optional "gain" => gain, optional "cut" => cut });

/// A layer's fade.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PackFade {
    /// How long it takes.
    pub time: Seconds,
    /// `exp`, which is the default, or `linear`.
    pub curve: Option<FadeCurve>,
}

json_object!(PackFade {
    required "time" => time,
    optional "curve" => curve,
} check |fade: &PackFade, object: &Object<'_>| if fade.curve == Some(FadeCurve::EqualPower) {
    object.error("curve", "a pack's curve is \"exp\" or \"linear\"");
});

/// The range of waits between a layer's firings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Every {
    /// The shortest.
    pub min: Seconds,
    /// The longest.
    pub max: Seconds,
}

json_object!(Every {
    required "min" => min,
    required "max" => max,
} check |every: &Every, object: &Object<'_>| if object.is_sound() && every.min > every.max {
    object.error("", "min is above max");
});
