#![doc = include_str!("../README.md")]

// Not promised, but Foley's own tools reach these through this crate.
#[doc(hidden)]
pub use foley_assets::internal::{FindError, Watcher, read_json, scan};
pub use foley_engine::{
    Analyzer, AnchorId, AnimationEvent, AnimationReceiver, Attenuation, Backend, Bank, BankPlan,
    Block, BusChange, ByPriority, Category, ChannelOrder, Clock, Counters, Cue, Decibels,
    DecodeError, Definitions, Dimension, Document, Effect, EffectKind, EffectSetting, Emit,
    EmitterId, EmitterMut, EmitterState, Ending, Engine, EngineBuilder, Error, Fallback, Fault,
    FileMarker, FileTempo, Frame, Gain, Grid, Hertz, Hierarchy, InstanceId, InstanceStatus, Json,
    JsonError, Launch, Length, Lifeline, Listener, LoadId, Loading, Loudness, Lufs, Meter, Metres,
    MusicPlace, MusicStatus, MusicTime, Name, NameHash, Neighbour, Notice, ObjectId, Occluder,
    Outline, OutputFormat, ParameterId, Parsed, Pitch, Play, PlayableId, PlayingCase, PlayingId,
    Position, Post, Priority, Problem, Problems, Progress, Project, QUANTUM, Refusal, Render,
    Renderer, Request, RigId, RigMut, Rolloff, SampleRate, Samples, Seconds, Seed, Severity,
    SimdLevel, Sound, SoundBytes, SoundError, SoundFile, SoundInfo, SoundStore, Speakers, State,
    Stats, Stream, StreamReader, StreamSource, Submitter, Tag, TagError, Tags, Tether, Ticket,
    TraceLine, TriggerId, TriggerMut, Unit, Upcoming, ai, definition, device, footsteps, legacy,
    limits, plan_banks, player, ui,
};
pub use foley_script::{
    Judgement, RuleJudgement, Script, ScriptPlayer, Verdict, check, explain, explain_transition,
    testing,
};
