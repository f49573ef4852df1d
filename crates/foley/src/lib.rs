//! A game audio engine. A game says what happened; JSON and sound files say how that sounds. The same
//! project, seed and commands give the same samples, bit for bit.
//!
//! ```no_run
//! use foley::{Engine, Request};
//!
//! let mut audio = Engine::open("assets/audio")?; // silent but alive without a device
//! let hero = audio.rig("player")?;
//! audio.post(hero, Request::new("player.footstep").surface("metal"))?;
//! audio.play("swamp")?;
//! audio.update(); // once a frame
//! # Ok::<(), foley::Error>(())
//! ```
//!
//! Tests and tools render the same engine into a buffer:
//!
//! ```
//! use foley::{Engine, Project, Render, SampleRate, Sound};
//!
//! let mut project = Project::default();
//! project.sounds.add("tick", Sound::new(SampleRate::default(), vec![vec![0.5]])?);
//! let (mut audio, mut renderer) = Engine::builder(project).offline()?;
//! audio.play("tick")?;
//! let mut stereo = [1.0; 4];
//! renderer.render(&mut stereo);
//! assert_eq!(stereo, [0.5, 0.5, 0.0, 0.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod testing;

mod builder;
mod catalog;
mod check;
mod engine;
mod error;
mod explain;
mod link;
mod notice;
mod play;
mod recording;
mod renderer;
mod script;
mod trace;

pub use builder::EngineBuilder;
pub use check::check;
pub use engine::{Emit, EmitterMut, Engine, RigId, RigMut, Stats};
pub use error::Error;
pub use explain::{Judgement, explain};
pub use notice::{Fault, Notice};
pub use play::Play;
pub use renderer::Renderer;
pub use script::{Script, ScriptPlayer};
pub use trace::TraceLine;

pub use foley_assets::{
    Bank, BankPlan, DecodeError, Definitions, Edits, FindError, Loading, Neighbour, Progress,
    Project, SoundFile, SoundInfo, SoundStore, Watcher, plan_banks, read_json, scan,
};
#[doc(hidden)]
pub use foley_core::json_object;
pub use foley_core::{
    AnchorId, Attenuation, Backend, Block, ChannelOrder, Clock, Decibels, Dimension, Effect,
    EffectKind, EffectSetting, Fallback, Frame, Gain, Hertz, InstanceId, Launch, Listener, Metres,
    Name, NameHash, Occluder, Outline, OutputFormat, ParameterId, Pitch, PlayableId, Position,
    Post, Problem, Problems, QUANTUM, Refusal, Render, Request, Rolloff, SampleRate, Samples,
    Seconds, Seed, Severity, Sound, SoundError, SoundSet, Speakers, State, Stream, StreamReader,
    StreamSource, Tag, TagError, Tags, Ticket, Unit, definition,
    json::{Document, Json, Parsed},
    limits,
};
pub use foley_core::{AnimationEvent, AnimationReceiver, Hierarchy, Lifeline};
pub use foley_dsp::SimdLevel;
pub use foley_mixer::{BusChange, Meter};
pub use foley_queue::{
    ByPriority, Category, Counters, Cue, JsonError, ObjectId, PlayingId, Priority, Submitter,
};
pub use foley_resolve::{Considered, Row, Table, Verdict};
pub use foley_scene::{EmitterId, EmitterState, TriggerId, legacy};
pub use foley_voice::{Ending, Grid, InstanceStatus};
pub use {foley_ai as ai, foley_footsteps as footsteps, foley_player as player, foley_ui as ui};

/// Sound devices: listing them, and playing a [`Render`] that is not an engine's.
pub mod device {
    pub use foley_device::{Device, DeviceChange, Output, Wanted, list};
}
