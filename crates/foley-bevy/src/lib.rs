#![doc = include_str!("../README.md")]

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
mod manual {}

mod asset_file;
mod assets;
mod components;
mod engine;
mod events;
mod loading;
mod plugin;
mod speech;
mod tick;

pub use assets::{BankAsset, ProjectAsset};
pub use components::{
    AudioBank, AudioCamera, AudioEmitter, AudioListener, AudioPortal, AudioRig, AudioRoom,
    AudioTrigger, DespawnOnEnd,
};
pub use engine::{AudioEngine, AudioRenderer};
pub use events::{
    AudioAppExt, AudioNotice, EmitterEnded, EmitterSilent, EndLoop, FinishEmitter, RigRequest,
    TriggerMessage,
};
pub use foley;
pub use loading::AudioStatus;
pub use plugin::{AudioOutput, AudioSystems, FoleyPlugin};
pub use speech::{AudioCaption, SayLine, SpeechEnded};
pub use tick::AudioTick;
