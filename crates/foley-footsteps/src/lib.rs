#![doc = include_str!("../README.md")]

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
    foley_core::internal::event_ids! {
        STEP = "player.footstep";
        LAND = "player.land";
        TAKEOFF = "player.jump";
        DIG = "player.dig";
    }
}
