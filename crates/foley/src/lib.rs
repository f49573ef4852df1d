#![doc = include_str!("../README.md")]

// Not promised, but Foley's own tools reach these through this crate.
#[doc(hidden)]
pub use foley_assets::internal::{FindError, Watcher, read_json, scan};
pub use foley_engine::{
    ActorId, Analyzer, AnchorId, AnimationEvent, AnimationReceiver, Attenuation, Backend, Bank,
    BankPlan, Block, BusChange, BusTap, ByPriority, Caption, Category, ChannelOrder, Clock,
    Counters, Cue, Decibels, DecodeError, Definitions, Dimension, Direction, Document, Effect,
    EffectKind, EffectSetting, Emit, EmitterId, EmitterMut, EmitterState, Ending, Engine,
    EngineBuilder, Error, Fallback, Fault, FileMarker, FileTempo, Frame, Gain, Generator, Grid,
    Hertz, Hierarchy, InstanceId, InstanceStatus, Json, JsonError, Launch, Length, Lifeline,
    Listener, Listening, Live, LiveWriter, LoadId, Loading, Loudness, Lufs, Meter, Metres,
    MusicPlace, MusicStatus, MusicTime, Name, NameHash, Neighbour, Notice, ObjectId, Occluder,
    Outline, OutputFormat, ParameterId, Parsed, Pitch, Play, PlayableId, PlayingCase, PlayingId,
    Position, Post, Priority, Problem, Problems, Progress, Project, QUANTUM, Refusal, Render,
    Renderer, Request, RigId, RigMut, Rolloff, Said, SampleRate, Samples, Say, Seconds, Seed,
    Severity, Signal, SimdLevel, Sound, SoundBytes, SoundError, SoundFile, SoundInfo, SoundStore,
    Speak, Speakers, SpeechEnd, SpeechId, State, Stats, Stream, StreamReader, StreamSource,
    Submitter, Tag, TagError, Tags, Tether, Ticket, TraceLine, TriggerId, TriggerMut, Unit,
    Upcoming, Utterance, ai, definition, device, dialogue, footsteps, legacy, limits, plan_banks,
    player, ui,
};
pub use foley_script::{
    Judgement, RuleJudgement, Script, ScriptPlayer, Verdict, check, explain, explain_transition,
    testing,
};
