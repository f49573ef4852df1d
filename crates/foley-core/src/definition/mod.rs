//! What sound designers write: immutable, shared and serialisable.
//!
//! Each type mirrors its JSON. To build one in code, start from its constructor or `Default` and
//! set fields; it is checked by the same rules as a file when it is loaded.

mod action;
mod amount;
mod clip;
mod container;
mod emitter;
mod event;
mod fade;
mod generated;
mod import;
mod line;
mod mixer;
mod modulator;
mod music;
mod pack;
mod parameter;
mod place;
mod profile;
mod room;
mod set;
mod settings;
mod shape;
mod space;
mod surface;
mod transition;
mod world;

pub use crate::units::{Fraction, Pan, Rate, Semitones};
pub use action::{Action, ActionKind, NewValue, StopOptions};
pub use amount::{Amount, Curve, Span};
pub use clip::{Clip, ClipKind, Cut, Marker, Scatter, SoundClip};
pub use container::{
    Blend, BlendChild, Case, Random, Repeat, Sequence, Switch, SwitchSync, WaitFrom,
};
pub use emitter::{Emitter, EventRef, Rule, Trigger};
pub use event::{Event, LimitGroup, StealMode, Tempo};
pub use fade::{Fade, FadeCurve};
pub use generated::{LiveClip, Noise, NoiseColour, Tone, Waveform};
pub use import::{Ambisonic, Encoding, ImportRule, Keep, MemorySettings, WhileLoading};
pub use line::{Condition, Line, LineRules, Lines};
pub use mixer::{Bus, BusEffect, BusOverride, BusSend, Duck, Mixer, Snapshot};
pub use modulator::{Envelope, Level, Lfo, LfoShape, Modulator, ModulatorKind};
pub use music::{Cue, Music, Piece, Segment, SegmentOrder, TempoChange};
pub use pack::{Every, Layer, Pack, PackFade, Variation};
pub use parameter::{DISTANCE, Parameter, ParameterValue};
pub use place::{Frames, Offset};
pub use profile::{Entry, Profile, Source, Variant};
pub use room::{Portal, Room};
pub use set::{Playlist, Pool};
pub use settings::{Decoding, Settings};
pub use shape::{Cuboid, EmitterShape, Turn};
pub use space::{Cone, FlatPlane, Space, Strength};
pub use surface::Surface;
pub use transition::{LateChange, MusicSync, PieceStart, Stem, Stinger, Transition};
pub use world::{BankSettings, QueueSettings, QueueSizes, SceneSettings, Thresholds};
