//! When a foot falls, on what, and the request for it.
//!
//! A [`Detector`] follows one walker and knows nothing of audio. The [`Ground`] says what is underfoot,
//! and turns a [`Footfall`] into a request.
//!
//! ```
//! use foley_core::{Clock, Frame, Metres, Position, SampleRate, Seconds};
//! use foley_footsteps::{Detector, Ground, GroundProbe, Hit, Motion, player_surface};
//!
//! /// A floor at height 0, all of one collider that is made of metal.
//! struct Floor;
//! impl GroundProbe for Floor {
//!     fn cast_down(&mut self, Position([x, y, z]): Position, _: Metres, found: &mut dyn FnMut(Hit)) {
//!         found(Hit::new([x, 0.0, z], Metres(y as f32), 0));
//!     }
//!     fn surface(&self, _: &Hit) -> Option<&str> { Some("metal") }
//! }
//! # struct Still;
//! # impl Clock for Still {
//! #     fn now(&self) -> Frame { Frame(0) }
//! #     fn rate(&self) -> SampleRate { SampleRate::default() }
//! # }
//!
//! let (ground, mut feet) = (Ground::new([("metal", &player_surface())]), Detector::default());
//! let motion = Motion::new([1, 0, 0], Metres(1.0));
//! let step = feet.tick(Seconds(0.1), motion, &ground, &mut Floor, &Still).unwrap();
//! let request = ground.request(&step).unwrap();
//! assert_eq!((request.event.text(), request.surface.unwrap().text()), ("player.footstep", "metal"));
//! ```

mod detector;
mod digging;
mod ground;
mod probe;

pub use detector::{Detector, Footfall, FootfallKind, Motion, Tuning};
pub use digging::{DigRouter, Stamps};
pub use ground::{Ground, Resolver, SurfaceId, player_surface};
pub use probe::{GroundProbe, Hit};

/// The event ids that this crate posts by default.
pub mod ids {
    foley_core::event_ids! {
        STEP = "player.footstep";
        LAND = "player.land";
        TAKEOFF = "player.jump";
        DIG = "player.dig";
    }
}
