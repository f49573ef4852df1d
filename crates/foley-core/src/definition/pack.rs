//! Packs. The format belongs to an outside editor, so what was left out stays left out.

use foley_json::internal::{Form, Object, Shape};

use super::{Cut, FadeCurve};
use crate::{Gain, Seconds, limits};

/// One named sound, made of layers that all play each time it fires.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(format = 2, needs_format, check = Self::check)]
#[non_exhaustive]
pub struct Pack {
    /// The name that its editor shows. It is played by its file's name.
    pub name: Option<String>,
    /// Scales every layer; else 1.
    pub master_volume: Option<Gain>,
    /// All of them play on each fire.
    #[form(required, needs_items, most = limits::PACK_LAYERS)]
    pub layers: Vec<Layer>,
}

impl Pack {
    /// Whether it plays until stopped.
    pub fn is_ambient(&self) -> bool {
        self.layers.iter().any(|layer| layer.looping == Some(true) || layer.every.is_some())
    }

    fn check(&self, object: &Object<'_>) {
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

/// One part of a pack. It plays one of its variations, never the same twice running.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(check = Self::check)]
#[non_exhaustive]
pub struct Layer {
    /// The name that its editor shows.
    pub name: Option<String>,
    /// Free text, which is kept and not used.
    pub role: Option<String>,
    /// Scales every variation; else 1.
    pub gain: Option<Gain>,
    /// A wait, times a new factor from 0.8 to 1.2 on each fire.
    #[form(key = "delaySec")]
    pub delay: Option<Seconds>,
    /// Its fade on each fire.
    pub fade_in: Option<PackFade>,
    /// Its fade on a stop, and when the same rig fires the pack again. With none it rings on through a new fire.
    pub fade_out: Option<PackFade>,
    /// Whether the variation, or its cut, repeats with no gap. With no cut, a file's loop points are used.
    #[form(key = "loop")]
    pub looping: Option<bool>,
    /// Fires it after each such wait, the first time too. Waits run from one firing to the next.
    pub every: Option<Every>,
    /// It plays one of these at random, and not the last one again if there is another.
    #[form(required, needs_items, most = limits::LAYER_VARIATIONS)]
    pub variations: Vec<Variation>,
}

impl Layer {
    /// A layer with a variation for each sound id.
    pub fn new<'a>(ids: impl IntoIterator<Item = &'a str>) -> Self {
        let variation = |id: &str| Variation { id: id.to_owned(), ..Variation::default() };
        Self { variations: ids.into_iter().map(variation).collect(), ..Self::default() }
    }

    fn check(&self, object: &Object<'_>) {
        if self.looping == Some(true) && self.every.is_some() {
            object.error("every", "a layer cannot have both \"loop\" and \"every\"; remove one");
        }
        if object.has("layers") {
            object.error("layers", "layers are flat; move these up into the pack's own list");
        }
    }
}

/// One sound that a layer can play.
#[derive(Clone, Debug, PartialEq, Form)]
#[form(check = Self::check)]
#[non_exhaustive]
pub struct Variation {
    /// A sound, a playlist or a pool.
    #[form(required)]
    pub id: String,
    /// Scales it; else 1.
    pub gain: Option<Gain>,
    /// The part that plays, held to the file. A cut of 0.01 s or less is ignored.
    pub cut: Option<Cut>,
}

impl Variation {
    fn check(&self, object: &Object<'_>) {
        if self.cut.is_some_and(|cut| cut.start_frame.or(cut.end_frame).is_some()) {
            object.error("cut", "a pack's cut is in seconds, not frames");
        }
    }
}

/// A layer's fade.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[form(check = Self::check)]
#[non_exhaustive]
pub struct PackFade {
    /// How long it takes.
    #[form(required)]
    pub time: Seconds,
    /// Its shape; else `exp`.
    #[form(shape = Self::curve_shape)]
    pub curve: Option<FadeCurve>,
}

impl PackFade {
    /// The pack format has no others.
    const CURVES: [FadeCurve; 2] = [FadeCurve::Exp, FadeCurve::Linear];

    fn curve_shape() -> Shape {
        FadeCurve::shape().only(&Self::CURVES)
    }

    fn check(&self, object: &Object<'_>) {
        if self.curve.is_some_and(|curve| !Self::CURVES.contains(&curve)) {
            object.error("curve", "a pack's curve is \"exp\" or \"linear\"");
        }
    }
}

/// The range of waits between a layer's firings.
#[derive(Clone, Copy, Debug, PartialEq, Form)]
#[form(name = "wait", check = Self::check)]
#[non_exhaustive]
pub struct Every {
    /// The shortest wait.
    #[form(required)]
    pub min: Seconds,
    /// The longest wait.
    #[form(required)]
    pub max: Seconds,
}

impl Every {
    fn check(&self, object: &Object<'_>) {
        if object.is_valid() && self.min > self.max {
            object.error("", "min is above max");
        }
    }
}
