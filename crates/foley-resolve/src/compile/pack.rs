//! A pack, restated as clips.

use foley_core::{
    Gain, Problems, Seconds,
    definition::{
        Clip, ClipKind, Cut, Fade, Layer, Pack, PackFade, Random, Repeat, SoundClip, Span,
        Variation, WaitFrom,
    },
};

use super::containers::SHORTEST_PERIOD;

/// The margin keeps `0.31 − 0.30` on the side of the rule that its author meant.
const LONGEST_IGNORED_CUT: f64 = 0.01 + 1e-9;
const DELAY_SPREAD: [f64; 2] = [0.8, 1.2];

/// The pack as one clip, and where in the pack each of its sounds is named.
pub(super) fn to_clip(pack: &Pack) -> (Clip, Vec<String>) {
    let mut clip = super::layers(pack.layers.iter().map(layer).collect());
    clip.gain = pack.master_volume.unwrap_or_default().into();
    let places = pack.layers.iter().enumerate().flat_map(|(index, layer)| {
        (0..layer.variations.len()).map(move |at| format!("layers[{index}].variations[{at}]"))
    });
    (clip, places.collect())
}

/// An error for each `every` that would fire without rest.
pub(super) fn brief_waits(pack: &Pack) -> Problems {
    let mut problems = Problems::default();
    for (index, layer) in pack.layers.iter().enumerate() {
        if layer.every.is_some_and(|every| every.max.0 < SHORTEST_PERIOD) {
            let cause = "a wait of zero length would fire without end; raise max";
            problems.error(format!("layers[{index}].every"), cause);
        }
    }
    problems
}

fn layer(layer: &Layer) -> Clip {
    let looping = layer.looping == Some(true);
    let mut random = Random::default();
    random.children = layer.variations.iter().map(|each| variation(each, looping)).collect();
    random.avoid_last = 1;

    let mut clip = Clip::new(ClipKind::Random(random));
    let [min, max] = DELAY_SPREAD.map(|scale| Seconds(layer.delay.unwrap_or_default().0 * scale));
    clip.delay = Span { min, max };
    clip.fade_in = layer.fade_in.and_then(fade);
    if let Some(every) = layer.every {
        let mut repeat = Repeat::default();
        *repeat.child = clip;
        repeat.wait = Span { min: every.min, max: every.max };
        (repeat.wait_from, repeat.wait_first) = (WaitFrom::Start, true);
        clip = Clip::new(ClipKind::Repeat(repeat));
    }
    clip.gain = layer.gain.unwrap_or_default().into();
    clip.fade_out = layer.fade_out.map(|out| fade(out).unwrap_or(Seconds(0.0).into()));
    clip.fade_on_retrigger = clip.fade_out.is_some();
    clip
}

fn variation(variation: &Variation, looping: bool) -> Clip {
    let is_ignored = |cut: &Cut| {
        cut.end.is_some_and(|end| end.0 - cut.start.unwrap_or_default().0 <= LONGEST_IGNORED_CUT)
    };
    let mut sound = SoundClip::new(&variation.id);
    sound.cut = variation.cut.filter(|cut| !is_ignored(cut));
    sound.looping = looping;
    let mut clip = Clip::new(ClipKind::Sound(sound));
    clip.gain = variation.gain.unwrap_or(Gain(1.0)).into();
    clip
}

fn fade(fade: PackFade) -> Option<Fade> {
    (fade.time.0 > 0.0).then(|| Fade::new(fade.time, fade.curve.unwrap_or_default()))
}
