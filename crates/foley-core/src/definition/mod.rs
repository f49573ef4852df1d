//! What sound designers write: immutable, shared and serialisable.
//!
//! Each type mirrors its JSON. To build one in code, start from its constructor or `Default` and
//! set fields; it is checked by the same rules as a file when it is loaded.

mod amount;
mod clip;
mod container;
mod emitter;
mod event;
mod fade;
mod mixer;
mod pack;
mod parameter;
mod profile;
mod set;
mod settings;
mod space;
mod surface;
mod world;

pub use amount::{Amount, Curve, Span};
pub use clip::{Clip, ClipKind, Cut, Marker, SoundClip};
pub use container::{
    Blend, BlendChild, Case, Random, Repeat, Sequence, Switch, SwitchSync, WaitFrom,
};
pub use emitter::{Emitter, EventRef, Rule, Trigger};
pub use event::{Event, StealMode, Tempo};
pub use fade::{Fade, FadeCurve};
pub use mixer::{Bus, BusEffect, BusOverride, BusSend, Duck, Mixer, Snapshot};
pub use pack::{Every, Layer, Pack, PackFade, Variation};
pub use parameter::{DISTANCE, Parameter, ParameterValue};
pub use profile::{Entry, Profile, Source, Variant};
pub use set::{Playlist, Pool};
pub use settings::{Decoding, Settings};
pub use space::{Cone, FlatPlane, Placement, Space, Strength};
pub use surface::Surface;
pub use world::{BankSettings, QueueSettings, QueueSizes, SceneSettings, Thresholds};
