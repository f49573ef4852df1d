//! The most that Foley accepts of each thing.

pub use foley_json::limits::{JSON_BYTES, JSON_DEPTH, JSON_VALUES};

/// Clips in one event.
pub const CLIP_NODES: usize = 4096;
/// Clips inside one another.
pub const CLIP_DEPTH: usize = 20;
/// Different parameters that one event reads.
pub const EVENT_PARAMETERS: usize = 16;
/// Sends from one event.
pub const EVENT_SENDS: usize = 4;
/// Different buses whose levels one event follows.
pub const EVENT_LEVELS: usize = 4;
/// Actions at one event's start, and at its end likewise.
pub const EVENT_ACTIONS: usize = 16;
/// Bytes that the effects of all instances take together.
pub const INSTANCE_EFFECT_BYTES: u64 = 256 << 20;
/// Groups of events in a project.
pub const GROUPS: usize = 1024;
/// Buses that are analysed or tapped at once.
pub const ANALYZERS: usize = 16;
/// Markers on one event or sound.
pub const MARKERS: usize = 256;
/// Pieces in one music clip, and stingers likewise.
pub const MUSIC_PIECES: usize = 256;
/// Segments in a piece's intro, and in its passes and its ending likewise.
pub const MUSIC_SEGMENTS: usize = 64;
/// Transition rules in one music clip.
pub const MUSIC_TRANSITIONS: usize = 1024;
/// Stems in one music clip.
pub const MUSIC_STEMS: usize = 16;
/// Different names of stingers in one event.
pub const STINGER_NAMES: usize = 32;
/// Music clips that play at once.
pub const PLAYING_MUSIC: usize = 64;
/// Layers in a pack.
pub const PACK_LAYERS: usize = 24;
/// Variations in one layer.
pub const LAYER_VARIATIONS: usize = 64;
/// Variations in a whole pack.
pub const PACK_VARIATIONS: usize = 128;
/// Sounds in a playlist or a found pool.
pub const SET_SOUNDS: usize = 256;
/// Bytes in a recording.
pub const RECORDING_BYTES: u64 = 1 << 30;
/// Profiles in one parent chain, the child included.
pub const PROFILE_DEPTH: usize = 16;
/// Bytes of decoded samples in one sound that is held in memory.
pub const DECODED_BYTES: u64 = 1 << 30;
/// Channels in a sound file.
pub const CHANNELS: usize = 32;
/// Numbers in the codebooks of one Ogg Vorbis file. An ordinary stream has under a hundred thousand.
pub const VORBIS_CODEBOOK_VALUES: u64 = 16 << 20;
/// Voices that render at once.
pub const VOICES: u32 = 8192;
/// Instances that exist at once, virtual ones included.
pub const INSTANCES: u32 = 65_536;
/// Buses, the master included.
pub const BUSES: usize = 256;
/// Effects on one bus.
pub const BUS_EFFECTS: usize = 16;
/// Bytes that all the effects of a mixer take together.
pub const MIXER_BYTES: u64 = 1 << 30;
/// Sends from one bus.
pub const BUS_SENDS: usize = 16;
/// Parameters in a project.
pub const PARAMETERS: usize = 1024;
/// Snapshots in a project, and ducking rules likewise.
pub const SNAPSHOTS: usize = 256;
/// Seconds in the impulse response of a convolution.
pub const IMPULSE_SECONDS: u32 = 30;
/// Bytes in a SOFA file.
pub const HEAD_BYTES: u64 = 256 << 20;
/// Directions that a head was measured from.
pub const HEAD_DIRECTIONS: usize = 20_000;
/// Points in an emitter's shape.
pub const SHAPE_POINTS: usize = 4096;
/// Boxes in one room.
pub const ROOM_BOXES: usize = 256;
/// Portals that a sound passes through on one path.
pub const PATH_PORTALS: usize = 6;
/// Listeners.
pub const LISTENERS: usize = 4;
/// Rules in one trigger.
pub const TRIGGER_RULES: usize = 1024;
/// Commands in one queue.
pub const QUEUED: u32 = 1 << 20;
/// Objects that are registered at once.
pub const OBJECTS: u32 = 1 << 20;
/// Rules in the `import` of `foley.json`.
pub const IMPORT_RULES: usize = 1024;
/// Bytes in one table of lines.
pub const TABLE_BYTES: u64 = 256 << 20;
/// Lines and conversations that are being said, or wait to be.
pub const SPEECHES: usize = 1024;
/// Live sources that are open at once.
pub const LIVE_SOURCES: usize = 256;
