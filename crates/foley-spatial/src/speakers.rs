//! Sharing a sound that has a width and a height among speakers.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, SQRT_2};

use foley_core::{
    Speakers,
    internal::{MOST_CHANNELS, Placement, SpeakersExt},
};

/// A number for each channel.
pub(crate) type PerSpeaker = [f32; MOST_CHANNELS];

/// The unit vector to a channel's speaker: to the right, up and ahead. Those overhead are 45° up.
pub(crate) fn direction(speakers: Speakers, channel: usize) -> Option<[f32; 3]> {
    let [side, front] = speakers.direction(channel)?;
    let is_overhead = channel >= speakers.ear_level().channels();
    Some(if is_overhead {
        [side, 1.0, front].map(|part| part * FRAC_1_SQRT_2)
    } else {
        [side, 0.0, front]
    })
}

/// Adds `weight` times each speaker's share of a point's power.
fn add_point(
    shares: &mut PerSpeaker,
    speakers: Speakers,
    [side, up, front]: [f32; 3],
    weight: f32,
) {
    let lifted = speakers.overhead().map_or(0.0, |_| (up * SQRT_2).clamp(0.0, 1.0));
    let (low, high) = shares.split_at_mut(speakers.ear_level().channels());
    let add = |sums: &mut [f32], ring: Speakers, scale: f32, weight: f32| {
        let own = ring.shares(Placement {
            side: side * scale,
            front: front * scale,
            ..Placement::default()
        });
        sums.iter_mut().zip(own).for_each(|(sum, share)| *sum += share * weight);
    };
    add(low, speakers, 1.0, weight * (1.0 - lifted));
    if let Some(ring) = speakers.overhead() {
        add(high, ring, SQRT_2, weight * lifted);
    }
}

/// Each speaker's gain for a sound. Their squares add up to one.
///
/// It opens into an arc around its direction, and from there to all the speakers alike.
#[inline]
pub(crate) fn gains(speakers: Speakers, [side, up, front]: [f32; 3], width: f32) -> PerSpeaker {
    let mut shares = PerSpeaker::default();
    if speakers == Speakers::Stereo {
        let right = (0.5 + 0.5 * side * (1.0 - width)).clamp(0.0, 1.0);
        (shares[0], shares[1]) = ((1.0 - right).sqrt(), right.sqrt());
        return shares;
    }
    let even = width * width;
    let steps: &[f32] = if width > 0.0 { &[-0.8, -0.4, 0.0, 0.4, 0.8] } else { &[0.0] };
    for step in steps {
        let (sine, cosine) = libm::sincosf(step * width * FRAC_PI_2);
        let turned = [side * cosine + front * sine, up, front * cosine - side * sine];
        add_point(&mut shares, speakers, turned, (1.0 - even) / steps.len() as f32);
    }
    let used = (0..speakers.channels()).filter(|channel| speakers.subwoofer() != Some(*channel));
    let each = even / used.clone().count() as f32;
    used.for_each(|channel| shares[channel] += each);
    shares.map(f32::sqrt)
}

/// The gains that take one channel of a bed to the speakers that there are.
pub(crate) fn of_bed(bed: Speakers, channel: usize, speakers: Speakers) -> PerSpeaker {
    // In stereo the surrounds are 3 dB down, as in the usual downmix.
    let is_surround = channel >= 2 && bed.direction(channel).is_some_and(|[side, _]| side != 0.0);
    let level = if is_surround && speakers == Speakers::Stereo { FRAC_1_SQRT_2 } else { 1.0 };
    bed.remap(channel, speakers.ear_level()).map(|gain| gain * level)
}
