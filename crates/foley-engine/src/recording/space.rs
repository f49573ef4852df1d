//! How a recording has paths and placed buses. It holds no rooms, only what they did to each instance and bus.

use foley_core::{Hertz, Metres, NameHash, SoundPath, definition::Fraction, limits::LISTENERS};
use foley_mixer::{MixerControl, internal::BusPlace};
use foley_voice::internal::RoomRoute;
use serde::{Deserialize, Serialize};

use super::step::is_default;

/// A path with nothing in it is the straight way to the first listener.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RecordedRoute {
    /// Its gain, detour, width and dullness, and then its bend.
    #[serde(skip_serializing_if = "is_default")]
    path: Option<[f32; 7]>,
    #[serde(skip_serializing_if = "is_default")]
    listeners: Option<[bool; LISTENERS]>,
    /// The name of the bus, and the level of the send.
    #[serde(skip_serializing_if = "is_default")]
    reverb: Option<(String, f32)>,
}

const FIRST_LISTENER: [bool; LISTENERS] = [true, false, false, false];

fn numbers(path: SoundPath) -> [f32; 7] {
    let [x, y, z] = path.bend;
    [path.gain.0, path.detour.0, path.width.0, path.dullness.0, x, y, z]
}

impl RecordedRoute {
    pub(super) fn of(RoomRoute { path, reverb }: RoomRoute, mixer: &MixerControl) -> Self {
        Self {
            path: Some(numbers(path)).filter(|own| *own != numbers(SoundPath::DIRECT)),
            listeners: Some(path.listeners).filter(|own| *own != FIRST_LISTENER),
            reverb: reverb.and_then(|(bus, level)| Some((mixer.bus_name(bus)?.to_owned(), level))),
        }
    }

    pub(super) fn route(&self, mixer: &MixerControl) -> RoomRoute {
        let mut path = SoundPath::DIRECT;
        if let Some([gain, detour, width, dullness, bend @ ..]) = self.path {
            path.gain = Fraction(gain);
            path.detour = Metres(detour);
            path.width = Fraction(width);
            path.dullness = Fraction(dullness);
            path.bend = bend;
        }
        path.listeners = self.listeners.unwrap_or(FIRST_LISTENER);
        let reverb = self
            .reverb
            .as_ref()
            .and_then(|(bus, level)| Some((mixer.bus(NameHash::of(bus))?, *level)));
        RoomRoute { path, reverb }
    }
}

/// Its gain, its width, its direction and its cut-off.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordedPlace(f32, f32, [f32; 2], f32);

impl From<BusPlace> for RecordedPlace {
    fn from(place: BusPlace) -> Self {
        Self(place.gain, place.width, place.direction, place.low_pass.0)
    }
}

impl From<RecordedPlace> for BusPlace {
    fn from(RecordedPlace(gain, width, direction, low_pass): RecordedPlace) -> Self {
        Self { gain, width, direction, low_pass: Hertz(low_pass) }
    }
}
