//! From a bearing to the gains of each of a signal's channels.

use std::f32::consts::FRAC_1_SQRT_2;

use foley_core::{
    Speakers,
    internal::{Bearing, Layout},
};

use crate::{
    Head,
    ambisonics::{self, VIRTUAL_SPEAKERS},
    head::Ears,
    speakers::{self, PerSpeaker},
};

/// Where one channel goes. Both channels of stereo share one, since each keeps to its own side.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gains {
    /// For its sends.
    pub speakers: PerSpeaker,
    /// How much of those its own bus gets. The head has the rest.
    pub on_speakers: f32,
    pub subwoofer: f32,
    pub ears: Ears,
}

impl Gains {
    /// Goes `share` of the way to `target`.
    #[inline]
    pub fn approach(&mut self, target: &Self, share: f32) {
        let step = |own: &mut f32, target: &f32| *own += (target - *own) * share;
        self.speakers.iter_mut().zip(&target.speakers).for_each(|(own, target)| step(own, target));
        let weights = self.ears.weights.as_flattened_mut().iter_mut();
        weights.zip(target.ears.weights.as_flattened()).for_each(|(own, target)| step(own, target));
        step(&mut self.on_speakers, &target.on_speakers);
        step(&mut self.subwoofer, &target.subwoofer);
        step(&mut self.ears.delay, &target.ears.delay);
    }
}

/// What the player hears through.
#[derive(Clone, Copy)]
pub(crate) struct Output<'a> {
    pub speakers: Speakers,
    /// Set on headphones.
    pub head: Option<&'a Head>,
    pub is_mono: bool,
}

/// How many [`Gains`] a signal of this layout has.
pub(crate) fn count(layout: Layout) -> usize {
    match layout {
        Layout::Plain => 1,
        Layout::Bed(bed) => bed.channels(),
        Layout::Ambisonic => VIRTUAL_SPEAKERS.len(),
    }
}

impl Output<'_> {
    /// The gains of a mono or a stereo signal.
    #[inline]
    pub fn plain(self, bearing: &Bearing) -> Gains {
        let mut gains =
            Gains { on_speakers: 1.0, subwoofer: bearing.subwoofer, ..Gains::default() };
        match bearing.direction {
            None => gains.speakers[..2].copy_from_slice(&bearing.front),
            // In the middle it loses nothing when the two sides are averaged.
            Some(_) if self.is_mono => gains.speakers[..2].fill(FRAC_1_SQRT_2),
            Some(direction) => {
                gains.speakers = speakers::gains(self.speakers, direction, bearing.width);
                if let Some(head) = self.head {
                    (gains.on_speakers, gains.ears) = (0.0, head.ears(direction, bearing.width));
                }
            }
        }
        gains
    }

    /// The gains of one channel of a bed. One that has a place is a point, until its width opens it out to its own
    /// speakers.
    pub fn bed(self, layout: Layout, channel: usize, bearing: &Bearing) -> Gains {
        let (direction, speakers, in_point) = if let Layout::Bed(bed) = layout {
            let [left, right, ..] = speakers::of_bed(bed, channel, Speakers::Stereo);
            (
                speakers::direction(bed, channel),
                speakers::of_bed(bed, channel, self.speakers),
                0.5 * (left + right),
            )
        } else {
            let direction = VIRTUAL_SPEAKERS[channel];
            (Some(direction), ambisonics::to_speakers(direction, self.speakers), 1.0)
        };
        let mut own = Gains {
            speakers,
            on_speakers: 1.0,
            subwoofer: in_point * bearing.subwoofer,
            ears: Ears::default(),
        };
        if let Some(head) = self.head {
            own.on_speakers = 0.0;
            own.ears = direction.map(|direction| head.ears(direction, 0.0)).unwrap_or_default();
        }
        if bearing.direction.is_none() {
            return own;
        }
        let mut point = self.plain(bearing);
        let gains = point.speakers.iter_mut().chain(point.ears.weights.as_flattened_mut());
        gains.chain([&mut point.subwoofer]).for_each(|gain| *gain *= in_point);
        point.approach(&own, bearing.width);
        point
    }
}
