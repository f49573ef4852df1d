//! A signal that the panner places, rather than plain gains: on headphones, or if it is wide, a bed, or in a room.

use foley_core::{
    Buses,
    internal::{Bearing, FLAT_CHANNELS, Layout, Panner, PannerFeed, PannerKey},
};
use foley_dsp::{Plane, Slope};

use super::{Feed, Feeds, Pan};

/// Which of a signal's feeds are meant. Its sends are taken before the filter that dulls its direct sound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outlets {
    All,
    Sends,
    Direct,
}

impl Feeds {
    /// Those that are meant, each with whether it is the signal's own bus.
    #[inline]
    pub fn of(&self, outlets: Outlets) -> impl Iterator<Item = (&Feed, bool)> {
        let is_meant =
            move |is_direct| outlets != if is_direct { Outlets::Sends } else { Outlets::Direct };
        self.iter()
            .enumerate()
            .map(|(index, feed)| (feed, index == 0))
            .filter(move |it| is_meant(it.1))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Panned {
    bearing: Bearing,
    key: PannerKey,
    /// The gains that it was sounding with, until the panner has taken over from them.
    before: Option<[f32; FLAT_CHANNELS]>,
}

impl Panned {
    /// Gives `own` a bearing. `plain` is how the signal was panned in the last quantum, if it sounded then.
    #[inline]
    pub fn follow(own: &mut Option<Self>, bearing: Bearing, plain: Option<&Pan>) {
        let before = || plain.map(|pan| pan.gains.map(|gain| gain.to));
        own.get_or_insert_with(|| Self { bearing, key: PannerKey::default(), before: before() })
            .bearing = bearing;
    }

    /// Once in each quantum that it sounds in, before it is added.
    #[inline]
    pub fn aim(&mut self, layout: Layout, panner: &mut dyn Panner) {
        panner.aim(&mut self.key, layout, &self.bearing, self.before.take());
    }

    /// Adds `planes`, at the gain `own`, to some of its feeds.
    #[inline]
    pub fn add(
        &self,
        planes: &[Plane],
        (feeds, outlets): (&Feeds, Outlets),
        own: Slope,
        panner: &mut dyn Panner,
        buses: &mut impl Buses,
    ) {
        for (feed, is_direct) in feeds.of(outlets) {
            let gain = feed.gain * own;
            if !gain.is_silent() {
                let feed = PannerFeed { bus: feed.bus, gain: [gain.from, gain.to], is_direct };
                panner.add(self.key, planes, feed, buses);
            }
        }
    }
}
