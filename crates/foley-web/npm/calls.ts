// `cargo xtask capi --write` makes this file from foley.h.

import type { Json, Layout, Library, Vector } from "./library.js";

/** Something that has to be closed. */
abstract class Closable {
  /** @internal */
  constructor(
    /** @internal */ protected readonly library: Library,
    /** @internal */ protected readonly handle: bigint,
  ) {}
}

/** A load that goes on in the background. */
export type Load = bigint & { readonly handleOf: "Load" };
/** Something that makes sounds by a profile: a character, a weapon, a menu. */
export type Rig = bigint & { readonly handleOf: "Rig" };
/** A line or a conversation that has been asked for. */
export type Speech = bigint & { readonly handleOf: "Speech" };
/** A moving point that sounds can follow. */
export type Anchor = bigint & { readonly handleOf: "Anchor" };
/** One play of an event, a pack or a sound. It is stale from the update after the one that tells of its end. */
export type Instance = bigint & { readonly handleOf: "Instance" };
/** A source that stands in the world. */
export type Emitter = bigint & { readonly handleOf: "Emitter" };
/** Rules from an entity's messages to sounds. */
export type Trigger = bigint & { readonly handleOf: "Trigger" };

const NOTICE_KIND = [
  /** One that this header has no kind for. Pass it over. */
  "other",
  /** The instance `subject` starts on `frame`. */
  "started",
  /** The instance is over from `frame`. `name` is `finished`, `stopped` or `stolen`. */
  "ended",
  /** The emitter `subject` has played to its end. */
  "emitterEnded",
  /** The emitter was stopped, faded out or stolen from. */
  "emitterSilent",
  /** The instance passed `beat` of `bar`, on `frame`. */
  "beat",
  /** The instance passed the marker or cue `name`, on `frame`. */
  "marker",
  /** The piece `name` of the instance's music came in, on `frame`. */
  "piece",
  /** A beat is about to come. */
  "beatAhead",
  /** A cue is about to come. */
  "markerAhead",
  /** A piece is about to come in. */
  "pieceAhead",
  /** `name` says `text`, from `frame` to `end`. The subject is its instance. */
  "caption",
  /** The speech `subject` is over. `name` is `finished`, `stopped`, `interrupted`, `dropped` or `refused`. */
  "said",
  /** The load `subject` is over. `text` has its problems, if it failed. */
  "loaded",
  /** The instance's stream was late, on `frame`. */
  "dropout",
  /** The output has found a device, or lost one, as `text` says. */
  "device",
  /** The files in `text`, one on each line, have been taken in. */
  "reloaded",
  /** Something that was loaded or named has the problem in `text`. */
  "problem",
  /** What `text` says has gone wrong, and the rest plays on. */
  "fault",
] as const;
/** What a notice tells of. Later versions may add kinds. */
export type NoticeKind = (typeof NOTICE_KIND)[number];

/** How a line or a conversation is said. All zeros leaves it as its table has it. */
export interface Say {
  /** In place of its lines' own. */
  priority?: number;
  /** Where those of its lines come from that no rig says. */
  position?: Vector;
  /** The rig that says it, or zero. */
  rig?: Rig;
  /** In place of its first line's own, or null. */
  channel?: string;
  /** The line that a conversation starts from, or null. */
  firstLine?: string;
  /** The seconds that it may wait, in place of its first line's own; or zero. */
  maxWait?: number;
}
/** @internal */
export const SAY: Layout = [
  { name: "hasPriority", kind: "bool", tellsOf: "priority" },
  { name: "priority", kind: "i32" },
  { name: "isPlaced", kind: "bool", tellsOf: "position" },
  { name: "position", kind: "vector" },
  { name: "rig", kind: "handle" },
  { name: "channel", kind: "text" },
  { name: "firstLine", kind: "text" },
  { name: "maxWait", kind: "f64" },
];

/** What an engine holds, and what has gone wrong since it started. */
export interface Stats {
  /** The rate that it mixes at, and counts frames in. */
  rate: number;
  /** The channels of its speakers. */
  channels: number;
  /** Instances that exist. */
  instances: number;
  /** Voices that exist. */
  voices: number;
  /** Those of them that are rendered. */
  realVoices: number;
  /** Emitters that exist. */
  emitters: number;
  /** The memory that sounds take. */
  soundBytes: number;
  /** Times that a stream was late. */
  dropouts: number;
  /** Commands that had no effect. */
  refusals: number;
}
/** @internal */
export const STATS: Layout = [
  { name: "rate", kind: "u32" },
  { name: "channels", kind: "u32" },
  { name: "instances", kind: "u64" },
  { name: "voices", kind: "u64" },
  { name: "realVoices", kind: "u64" },
  { name: "emitters", kind: "u64" },
  { name: "soundBytes", kind: "u64" },
  { name: "dropouts", kind: "u64" },
  { name: "refusals", kind: "u64" },
];

/** How something is played. */
export interface Play {
  /** A linear gain; usually 1. */
  volume?: number;
  /** A factor on its speed; usually 1. */
  pitch?: number;
  /** Where it is. */
  position?: Vector;
  /** The way that its cone faces; all zeros for none. */
  direction?: Vector;
  /** An anchor for it to follow, or zero. */
  parent?: Anchor;
  /** A bus in place of its own, or null. */
  bus?: string;
  /** The source that its `live` clips play in place of their own, or null. */
  live?: string;
  /** What `foley_save_music` gave, for its music to go on from; or null. */
  restore?: string;
  /** Values of its own for parameters, as a JSON object of numbers and labels; or null. */
  parameters?: Json;
  /** The seconds that it takes to reach its volume. */
  fadeIn?: number;
  /** The seconds into it at which it starts. */
  offset?: number;
  /** An instance whose next beat it waits for, or zero. */
  syncTo?: Instance;
  /** From 0 for clear, to 1 for behind a wall. */
  occlusion?: number;
  /** Whether it waits for a bar rather than a beat. */
  syncsToBar?: boolean;
  /** Whether it starts over until it is stopped. */
  loops?: boolean;
  /** Whether it plays on while its bus is paused. */
  ignoresPause?: boolean;
  /** Whether `foley_level` follows it. */
  isMetered?: boolean;
}
/** @internal */
export const PLAY: Layout = [
  { name: "volume", kind: "f32", usual: 1 },
  { name: "pitch", kind: "f32", usual: 1 },
  { name: "isPlaced", kind: "bool", tellsOf: "position" },
  { name: "position", kind: "vector" },
  { name: "direction", kind: "vector" },
  { name: "parent", kind: "handle" },
  { name: "bus", kind: "text" },
  { name: "live", kind: "text" },
  { name: "restore", kind: "text" },
  { name: "parameters", kind: "text" },
  { name: "fadeIn", kind: "f64" },
  { name: "offset", kind: "f64" },
  { name: "syncTo", kind: "handle" },
  { name: "occlusion", kind: "f32" },
  { name: "syncsToBar", kind: "bool" },
  { name: "loops", kind: "bool" },
  { name: "ignoresPause", kind: "bool" },
  { name: "isMetered", kind: "bool" },
];

/** How an instance is doing. */
export interface Status {
  /** Whether it is paused. */
  isPaused: boolean;
  /** Whether it only keeps time, as it cannot be heard. */
  isVirtual: boolean;
  /** The seconds that it has played. */
  position: number;
}
/** @internal */
export const STATUS: Layout = [
  { name: "isPaused", kind: "bool" },
  { name: "isVirtual", kind: "bool" },
  { name: "position", kind: "f64" },
];

/** A bus's level of late, as linear gains. */
export interface Meter {
  /** Its highest sample. */
  peak: number;
  /** Its root mean square. */
  rms: number;
}
/** @internal */
export const METER: Layout = [
  { name: "peak", kind: "f32" },
  { name: "rms", kind: "f32" },
];

/** Loudness by EBU R 128, in LUFS. Silence is minus infinity. */
export interface Loudness {
  /** The highest peak so far, in decibels. */
  truePeak: number;
  /** Of the last 0.4 s. */
  momentary: number;
  /** Of the last 3 s. */
  shortTerm: number;
  /** Of all so far. */
  integrated: number;
  /** How widely it has varied, in decibels. */
  range: number;
}
/** @internal */
export const LOUDNESS: Layout = [
  { name: "truePeak", kind: "f32" },
  { name: "momentary", kind: "f64" },
  { name: "shortTerm", kind: "f64" },
  { name: "integrated", kind: "f64" },
  { name: "range", kind: "f32" },
];

/** Where an instance's music is. */
export interface Music {
  /** The bar of its segment, from 0. */
  bar: number;
  /** The beat within the bar, from 0. */
  beat: number;
  /** The tempo; zero if it has none now. */
  bpm: number;
  /** The metre. */
  beatsPerBar: number;
  /** Whether a bridge between two pieces leads. */
  isBridge: boolean;
  /** The piece's name. It lasts as any text that a call gives. */
  piece: string;
}
/** @internal */
export const MUSIC: Layout = [
  { name: "bar", kind: "u32" },
  { name: "beat", kind: "f64" },
  { name: "bpm", kind: "f64" },
  { name: "beatsPerBar", kind: "u32" },
  { name: "isBridge", kind: "bool" },
  { name: "piece", kind: "text" },
];

/** Something that has happened. What its kind does not name is zero or empty. Its texts last until the next update. */
export interface Notice {
  /** What it tells of. */
  kind: NoticeKind;
  /** The handle of an instance, an emitter, a speech or a load. */
  subject: bigint;
  /** When it happened, or will. */
  frame: number;
  /** When a caption ends. */
  end: number;
  /** The bar, from 0. */
  bar: number;
  /** The beat within the bar, from 0. */
  beat: number;
  /** Whether a caption has the next two. */
  isPlaced: boolean;
  /** Where it comes from, clockwise from ahead. */
  degrees: number;
  /** How many metres away it is. */
  distance: number;
  /** A name, as its kind says. */
  name: string;
  /** A text, likewise. */
  text: string;
}
/** @internal */
export const NOTICE: Layout = [
  { name: "kind", kind: { names: NOTICE_KIND } },
  { name: "subject", kind: "handle" },
  { name: "frame", kind: "u64" },
  { name: "end", kind: "u64" },
  { name: "bar", kind: "u64" },
  { name: "beat", kind: "u32" },
  { name: "isPlaced", kind: "bool" },
  { name: "degrees", kind: "f32" },
  { name: "distance", kind: "f32" },
  { name: "name", kind: "text" },
  { name: "text", kind: "text" },
];

/** How an engine starts. Zero or null leaves a field at its default. */
export interface Config {
  /** The rate that it mixes at; else the device's, or 48,000. */
  rate?: number;
  /** What every random choice follows from. */
  seed?: number;
  /** `device`, which is the default; `manual`, for a callback of your own; or `offline`, for tests and files, which waits for streams. The last two have a renderer to take. */
  output?: string;
  /** `stereo`, `quad`, `5.1`, `7.1`, `5.1.2` or `7.1.4`; else the project's. */
  speakers?: string;
  /** `speakers`, `headphones` or `mono`; else the project's. */
  listening?: string;
  /** The language to start in; else the project's. */
  language?: string;
  /** The id of a device; else the system's default. */
  device?: string;
  /** A file to record the session in, for `foley render` to replay. */
  recording?: string;
  /** The frames in each of the device's callbacks. */
  bufferFrames?: number;
  /** Whether what is saved in the project's folder is taken in while playing. */
  watches?: boolean;
  /** Whether to do without a real-time audio thread. */
  avoidsRealTime?: boolean;
}
/** @internal */
export const CONFIG: Layout = [
  { name: "rate", kind: "u32" },
  { name: "seed", kind: "u64" },
  { name: "output", kind: "text" },
  { name: "speakers", kind: "text" },
  { name: "listening", kind: "text" },
  { name: "language", kind: "text" },
  { name: "device", kind: "text" },
  { name: "recording", kind: "text" },
  { name: "bufferFrames", kind: "u32" },
  { name: "watches", kind: "bool" },
  { name: "avoidsRealTime", kind: "bool" },
];

/** How the device's callback is doing. */
export interface OutputStats {
  /** The most frames that one callback has asked for of late. */
  bufferFrames: number;
  /** The time spent rendering, as a share of the time that it made. */
  load: number;
  /** The same for the slowest callback of late. */
  peakLoad: number;
  /** How many times a device has run out of samples. */
  underruns: number;
  /** The seconds from a frame being mixed to its being heard. */
  latency: number;
  /** Whether the callback's thread has real-time priority. */
  isRealTime: boolean;
}
/** @internal */
export const OUTPUT_STATS: Layout = [
  { name: "bufferFrames", kind: "u32" },
  { name: "load", kind: "f32" },
  { name: "peakLoad", kind: "f32" },
  { name: "underruns", kind: "u64" },
  { name: "latency", kind: "f64" },
  { name: "isRealTime", kind: "bool" },
];

/** More about something that has happened. */
export interface Request {
  /** A linear gain; usually 1. */
  volume?: number;
  /** A factor on its speed; usually 1. */
  pitch?: number;
  /** Where it is. */
  position?: Vector;
  /** An anchor for it to follow, or zero. */
  parent?: Anchor;
  /** What it happened on, or null. */
  surface?: string;
  /** Tags with commas between them, in place of the rig's own; or null. */
  state?: string;
  /** Whether broader ids are left untried. */
  isExact?: boolean;
  /** Whether it is never placed, and plays on while its bus is paused. */
  isInterface?: boolean;
}
/** @internal */
export const REQUEST: Layout = [
  { name: "volume", kind: "f32", usual: 1 },
  { name: "pitch", kind: "f32", usual: 1 },
  { name: "isPlaced", kind: "bool", tellsOf: "position" },
  { name: "position", kind: "vector" },
  { name: "parent", kind: "handle" },
  { name: "surface", kind: "text" },
  { name: "state", kind: "text" },
  { name: "isExact", kind: "bool" },
  { name: "isInterface", kind: "bool" },
];

/** Where a player hears from. */
export interface Listener {
  /** Where it is. */
  position?: Vector;
  /** The way that it faces; all zeros for -Z. */
  forward?: Vector;
  /** The way that the top of its head points; all zeros for +Y. */
  up?: Vector;
  /** Where its camera is. */
  camera?: Vector;
}
/** @internal */
export const LISTENER: Layout = [
  { name: "hasCamera", kind: "bool", tellsOf: "camera" },
  { name: "position", kind: "vector" },
  { name: "forward", kind: "vector" },
  { name: "up", kind: "vector" },
  { name: "camera", kind: "vector" },
];

/** More about a submitted post. */
export interface Cue {
  /** A linear gain; usually 1. Of impacts that merge, the loudest plays. */
  volume?: number;
  /** Where it is. */
  position?: Vector;
  /** `general`, `ambient`, `impact`, `footstep`, `weapon`, `voice`, `music` or `ui`; or null for the first. */
  category?: string;
  /** `critical`, `normal` or `spam`; or null for its object's. */
  priority?: string;
}
/** @internal */
export const CUE: Layout = [
  { name: "volume", kind: "f32", usual: 1 },
  { name: "isPlaced", kind: "bool", tellsOf: "position" },
  { name: "position", kind: "vector" },
  { name: "category", kind: "text" },
  { name: "priority", kind: "text" },
];

/** How an emitter starts. */
export interface Emit {
  /** A linear gain; usually 1. */
  volume?: number;
  /** Where it is. */
  position?: Vector;
  /** The way that its cone faces; all zeros for none. */
  direction?: Vector;
  /** What it fills, as JSON such as `{"sphere": 3}`; or null. */
  shape?: Json;
  /** How large it is for occlusion, in metres; zero for the usual size. */
  sourceRadius?: number;
  /** Whether it waits for `foley_play_emitter`. */
  isIdle?: boolean;
  /** Whether `foley_update_with` casts rays for it. */
  isAcoustic?: boolean;
}
/** @internal */
export const EMIT: Layout = [
  { name: "volume", kind: "f32", usual: 1 },
  { name: "position", kind: "vector" },
  { name: "direction", kind: "vector" },
  { name: "shape", kind: "text" },
  { name: "sourceRadius", kind: "f32" },
  { name: "isIdle", kind: "bool" },
  { name: "isAcoustic", kind: "bool" },
];

/** An engine that `foley_open` has given. */
export class Engine extends Closable {
  /** Loads an event, a pack or a sound before it returns, and gives its number, for a submitter. */
  load(name: string): number | undefined {
    return this.library.give("foley_load", [["handle", this.handle], ["text", name]], "u32");
  }

  /** Gives the content banks that the settings name, loaded or not, one on each line. Those of languages are not among them. */
  bankNames(): string | undefined {
    return this.library.give("foley_bank_names", [["handle", this.handle]], "text");
  }

  /** Loads its sounds in the background. A notice tells when that is over. */
  startLoading(name: string): Load | undefined {
    return this.library.give("foley_start_loading", [["handle", this.handle], ["text", name]], "handle");
  }

  /** Gives whether it could play at once. */
  isLoaded(name: string): boolean | undefined {
    return this.library.give("foley_is_loaded", [["handle", this.handle], ["text", name]], "bool");
  }

  /** Gives the longest that it can last, which may be infinity. */
  length(name: string): number | undefined {
    return this.library.give("foley_length", [["handle", this.handle], ["text", name]], "f64");
  }

  /** Loads a bank from its bytes, which are copied. */
  loadBankBytes(bytes: Uint8Array): boolean {
    return this.library.call("foley_load_bank_bytes", [["handle", this.handle], ["input", bytes]]);
  }

  /** The same from its bytes, which are copied first. */
  startLoadingBankBytes(bytes: Uint8Array): Load | undefined {
    return this.library.give("foley_start_loading_bank_bytes", [["handle", this.handle], ["input", bytes]], "handle");
  }

  /** Gives how much of a load is done, from 0 to 1. */
  loadProgress(load: Load): number | undefined {
    return this.library.give("foley_load_progress", [["handle", this.handle], ["handle", load]], "f32");
  }

  /** Unloads the bank of this name. */
  unloadBank(name: string): boolean {
    return this.library.call("foley_unload_bank", [["handle", this.handle], ["text", name]]);
  }

  /** Decodes the bytes of a sound file, such as a player's own, to be played by `name`. */
  addSound(name: string, bytes: Uint8Array): boolean {
    return this.library.call("foley_add_sound", [["handle", this.handle], ["text", name], ["input", bytes]]);
  }

  /** Says a line, one of a group, or a conversation. */
  say(name: string, options?: Say): Speech | undefined {
    return this.library.give("foley_say", [["handle", this.handle], ["text", name], [SAY, options]], "handle");
  }

  /** Cuts its present line short. */
  skipLine(speech: Speech): boolean {
    return this.library.call("foley_skip_line", [["handle", this.handle], ["handle", speech]]);
  }

  /** Pauses it. */
  pauseSpeech(speech: Speech): boolean {
    return this.library.call("foley_pause_speech", [["handle", this.handle], ["handle", speech]]);
  }

  /** Has it go on. */
  resumeSpeech(speech: Speech): boolean {
    return this.library.call("foley_resume_speech", [["handle", this.handle], ["handle", speech]]);
  }

  /** Stops it. */
  stopSpeech(speech: Speech): boolean {
    return this.library.call("foley_stop_speech", [["handle", this.handle], ["handle", speech]]);
  }

  /** Stops all that is being said, or waits to be. */
  stopAllSpeech(): boolean {
    return this.library.call("foley_stop_all_speech", [["handle", this.handle]]);
  }

  /** Gives whether anything is being said, or waits to be. */
  isSpeaking(): boolean | undefined {
    return this.library.give("foley_is_speaking", [["handle", this.handle]], "bool");
  }

  /** Gives what has been said, for a saved game. */
  saveSaid(): string | undefined {
    return this.library.give("foley_save_said", [["handle", this.handle]], "text");
  }

  /** Goes back to that. */
  restoreSaid(saved: string): boolean {
    return this.library.call("foley_restore_said", [["handle", this.handle], ["text", saved]]);
  }

  /** Has later plays take their sounds from this language. */
  setLanguage(tag: string): boolean {
    return this.library.call("foley_set_language", [["handle", this.handle], ["text", tag]]);
  }

  /** Gives captions this language, or with null that of the sounds. */
  setCaptionLanguage(tag?: string | null): boolean {
    return this.library.call("foley_set_caption_language", [["handle", this.handle], ["text", tag]]);
  }

  /** Gives the project's languages, one on each line. */
  languages(): string | undefined {
    return this.library.give("foley_languages", [["handle", this.handle]], "text");
  }

  /** Fills `stats`. */
  stats(): Stats | undefined {
    return this.library.give("foley_stats", [["handle", this.handle]], STATS);
  }

  /** Gives the errors and warnings that were found when the project was loaded, one on each line. */
  problems(): string | undefined {
    return this.library.give("foley_problems", [["handle", this.handle]], "text");
  }

  /** Gives the earliest frame at which a command given now can take hold. */
  now(): number | undefined {
    return this.library.give("foley_now", [["handle", this.handle]], "u64");
  }

  /** Gives the frame that is at the speakers now. */
  heard(): number | undefined {
    return this.library.give("foley_heard", [["handle", this.handle]], "u64");
  }

  /** Has later commands wait for `frame`, until this is called with zero or the engine is updated. A sound starts on exactly that frame. */
  schedule(frame: number): boolean {
    return this.library.call("foley_schedule", [["handle", this.handle], ["u64", frame]]);
  }

  /** Turns the log of decisions on or off. */
  setTracing(isOn: boolean): boolean {
    return this.library.call("foley_set_tracing", [["handle", this.handle], ["bool", isOn]]);
  }

  /** Gives the decisions that were logged since the last call, each as a line of JSON. */
  takeTrace(): string | undefined {
    return this.library.give("foley_take_trace", [["handle", this.handle]], "text");
  }

  /** Plays an event, a pack or a sound. */
  play(name: string, options?: Play): Instance | undefined {
    return this.library.give("foley_play", [["handle", this.handle], ["text", name], [PLAY, options]], "handle");
  }

  /** Stops it, with its clips' own fades. */
  stop(instance: Instance): boolean {
    return this.library.call("foley_stop", [["handle", this.handle], ["handle", instance]]);
  }

  /** Fades it out, and stops it. */
  fadeOut(instance: Instance, seconds: number): boolean {
    return this.library.call("foley_fade_out", [["handle", this.handle], ["handle", instance], ["f64", seconds]]);
  }

  /** Lets it come to its own end: a loop completes its pass, and a repeat starts no more. */
  finish(instance: Instance): boolean {
    return this.library.call("foley_finish", [["handle", this.handle], ["handle", instance]]);
  }

  /** Pauses it, after a fade of so many seconds. */
  pause(instance: Instance, fade: number): boolean {
    return this.library.call("foley_pause", [["handle", this.handle], ["handle", instance], ["f64", fade]]);
  }

  /** Has it go on. */
  resume(instance: Instance, fade: number): boolean {
    return this.library.call("foley_resume", [["handle", this.handle], ["handle", instance], ["f64", fade]]);
  }

  /** Moves its playhead. */
  seek(instance: Instance, seconds: number): boolean {
    return this.library.call("foley_seek", [["handle", this.handle], ["handle", instance], ["f64", seconds]]);
  }

  /** Moves its volume to a linear gain, in so many seconds. */
  setVolume(instance: Instance, volume: number, fade: number): boolean {
    return this.library.call("foley_set_volume", [["handle", this.handle], ["handle", instance], ["f32", volume], ["f64", fade]]);
  }

  /** Moves its pitch to a factor on its speed. */
  setPitch(instance: Instance, pitch: number, fade: number): boolean {
    return this.library.call("foley_set_pitch", [["handle", this.handle], ["handle", instance], ["f32", pitch], ["f64", fade]]);
  }

  /** Moves it. */
  setPosition(instance: Instance, position: Vector): boolean {
    return this.library.call("foley_set_position", [["handle", this.handle], ["handle", instance], ["vector", position]]);
  }

  /** Turns its cone. */
  setDirection(instance: Instance, direction: Vector): boolean {
    return this.library.call("foley_set_direction", [["handle", this.handle], ["handle", instance], ["vector", direction]]);
  }

  /** Puts it behind a wall, from 0 to 1. */
  setOcclusion(instance: Instance, amount: number, fade: number): boolean {
    return this.library.call("foley_set_occlusion", [["handle", this.handle], ["handle", instance], ["f32", amount], ["f64", fade]]);
  }

  /** Puts it behind a pillar, from 0 to 1. That leaves its sends alone. */
  setObstruction(instance: Instance, amount: number, fade: number): boolean {
    return this.library.call("foley_set_obstruction", [["handle", this.handle], ["handle", instance], ["f32", amount], ["f64", fade]]);
  }

  /** Gives it a value of its own for a parameter. */
  setInstanceParameter(instance: Instance, name: string, value: number): boolean {
    return this.library.call("foley_set_instance_parameter", [["handle", this.handle], ["handle", instance], ["text", name], ["f32", value]]);
  }

  /** The same, for a parameter that has labels. */
  setInstanceLabel(instance: Instance, name: string, label: string): boolean {
    return this.library.call("foley_set_instance_label", [["handle", this.handle], ["handle", instance], ["text", name], ["text", label]]);
  }

  /** Gives whether it has yet to end. A stale handle is simply not alive. */
  isAlive(instance: Instance): boolean | undefined {
    return this.library.give("foley_is_alive", [["handle", this.handle], ["handle", instance]], "bool");
  }

  /** Fills `status`. */
  status(instance: Instance): Status | undefined {
    return this.library.give("foley_status", [["handle", this.handle], ["handle", instance]], STATUS);
  }

  /** Gives the level of a line or of a metered play, for a mouth to follow. */
  level(instance: Instance): number | undefined {
    return this.library.give("foley_level", [["handle", this.handle], ["handle", instance]], "f32");
  }

  /** Gives the frame of its next beat or bar, for `foley_schedule`. */
  nextBeat(instance: Instance, isBar: boolean): number | undefined {
    return this.library.give("foley_next_beat", [["handle", this.handle], ["handle", instance], ["bool", isBar]], "u64");
  }

  /** Opens a source for `live` clips to play. A person's voice is left out of recordings. It keeps `latency` seconds in hand, or with zero the usual. */
  openLive(name: string, rate: number, channels: number, isVoice: boolean, latency: number): Writer {
    return new Writer(this.library, this.library.open("foley_open_live", [["handle", this.handle], ["text", name], ["u32", rate], ["u32", channels], ["bool", isVoice], ["f64", latency]]));
  }

  /** Closes that source at once. */
  closeLive(name: string): boolean {
    return this.library.call("foley_close_live", [["handle", this.handle], ["text", name]]);
  }

  /** Starts to copy what a bus gives, as for a video. */
  openTap(bus: string): Tap {
    return new Tap(this.library, this.library.open("foley_open_tap", [["handle", this.handle], ["text", bus]]));
  }

  /** Sets a parameter for everything that has no value of its own. */
  setParameter(name: string, value: number): boolean {
    return this.library.call("foley_set_parameter", [["handle", this.handle], ["text", name], ["f32", value]]);
  }

  /** The same, for a parameter that has labels. */
  setLabel(name: string, label: string): boolean {
    return this.library.call("foley_set_label", [["handle", this.handle], ["text", name], ["text", label]]);
  }

  /** Gives the value that was last set, by the game or by an action. */
  parameter(name: string): number | undefined {
    return this.library.give("foley_parameter", [["handle", this.handle], ["text", name]], "f32");
  }

  /** Moves a bus's fader to a linear gain, in so many seconds. */
  setBusVolume(bus: string, volume: number, fade: number): boolean {
    return this.library.call("foley_set_bus_volume", [["handle", this.handle], ["text", bus], ["f32", volume], ["f64", fade]]);
  }

  /** Sets the player's own volume for it, from an options menu. */
  setPlayerVolume(bus: string, volume: number): boolean {
    return this.library.call("foley_set_player_volume", [["handle", this.handle], ["text", bus], ["f32", volume]]);
  }

  /** Moves the pitch of all that plays under it. */
  setBusPitch(bus: string, pitch: number, fade: number): boolean {
    return this.library.call("foley_set_bus_pitch", [["handle", this.handle], ["text", bus], ["f32", pitch], ["f64", fade]]);
  }

  /** Moves the level of one of its sends. */
  setBusSend(bus: string, to: string, gain: number, fade: number): boolean {
    return this.library.call("foley_set_bus_send", [["handle", this.handle], ["text", bus], ["text", to], ["f32", gain], ["f64", fade]]);
  }

  /** Moves a setting of one of its effects. */
  setBusEffect(bus: string, effect: string, setting: string, value: number, fade: number): boolean {
    return this.library.call("foley_set_bus_effect", [["handle", this.handle], ["text", bus], ["text", effect], ["text", setting], ["f32", value], ["f64", fade]]);
  }

  /** Mutes it, or lets it be heard. */
  setBusMuted(bus: string, isMuted: boolean): boolean {
    return this.library.call("foley_set_bus_muted", [["handle", this.handle], ["text", bus], ["bool", isMuted]]);
  }

  /** Solos it, or stops that. */
  setBusSoloed(bus: string, isSoloed: boolean): boolean {
    return this.library.call("foley_set_bus_soloed", [["handle", this.handle], ["text", bus], ["bool", isSoloed]]);
  }

  /** Has its instances hold their place, or go on. */
  setBusPaused(bus: string, isPaused: boolean, fade: number): boolean {
    return this.library.call("foley_set_bus_paused", [["handle", this.handle], ["text", bus], ["bool", isPaused], ["f64", fade]]);
  }

  /** Stops every instance on it and under it. With a negative `fade`, they have their clips' own. */
  stopBus(bus: string, fade: number): boolean {
    return this.library.call("foley_stop_bus", [["handle", this.handle], ["text", bus], ["f64", fade]]);
  }

  /** Adds a bus, from JSON as `foley.json` has it. */
  addBus(json: Json): boolean {
    return this.library.call("foley_add_bus", [["handle", this.handle], ["text", json]]);
  }

  /** Removes it, and all under it. */
  removeBus(bus: string): boolean {
    return this.library.call("foley_remove_bus", [["handle", this.handle], ["text", bus]]);
  }

  /** Fades a snapshot in as far as `intensity`; zero releases it. With a negative `fade`, it has its own. */
  setSnapshot(name: string, intensity: number, fade: number): boolean {
    return this.library.call("foley_set_snapshot", [["handle", this.handle], ["text", name], ["f32", intensity], ["f64", fade]]);
  }

  /** Fills `meter`. */
  meter(bus: string): Meter | undefined {
    return this.library.give("foley_meter", [["handle", this.handle], ["text", bus]], METER);
  }

  /** Starts to measure a bus. Read it at least every four seconds. */
  openAnalyzer(bus: string): Analyzer {
    return new Analyzer(this.library, this.library.open("foley_open_analyzer", [["handle", this.handle], ["text", bus]]));
  }

  /** Fills `music`. */
  music(instance: Instance): Music | undefined {
    return this.library.give("foley_music", [["handle", this.handle], ["handle", instance]], MUSIC);
  }

  /** Plays one of its stingers. */
  stinger(instance: Instance, name: string): boolean {
    return this.library.call("foley_stinger", [["handle", this.handle], ["handle", instance], ["text", name]]);
  }

  /** Has its beats, cues and pieces also told so long before they come. */
  notifyAhead(instance: Instance, seconds: number): boolean {
    return this.library.call("foley_notify_ahead", [["handle", this.handle], ["handle", instance], ["f64", seconds]]);
  }

  /** Gives its place, for a saved game. */
  saveMusic(instance: Instance): string | undefined {
    return this.library.give("foley_save_music", [["handle", this.handle], ["handle", instance]], "text");
  }

  /** Fades out whatever is sounding, and frees the engine. On a device it waits for the fade. */
  close(): boolean {
    return this.library.call("foley_close", [["handle", this.handle]]);
  }

  /** Moves the sound to the device with this id, or with null to the default. */
  setDevice(id?: string | null): boolean {
    return this.library.call("foley_set_device", [["handle", this.handle], ["text", id]]);
  }

  /** Fades out, lets go of the device and stops time; or goes on from there. */
  setSuspended(isSuspended: boolean): boolean {
    return this.library.call("foley_set_suspended", [["handle", this.handle], ["bool", isSuspended]]);
  }

  /** Fills `stats`. They are absent for an engine that has a renderer. */
  outputStats(): OutputStats | undefined {
    return this.library.give("foley_output_stats", [["handle", this.handle]], OUTPUT_STATS);
  }

  /** Gives the engine's renderer, once. It has to be closed apart from its engine, and is silent after that has gone. */
  takeRenderer(): Renderer {
    return new Renderer(this.library, this.library.open("foley_take_renderer", [["handle", this.handle]]));
  }

  /** Adds a rig with this profile. With a `name`, which may be null, its random choices do not depend on what other rigs there are. */
  addRig(profile: string, name?: string | null): Rig | undefined {
    return this.library.give("foley_add_rig", [["handle", this.handle], ["text", profile], ["text", name]], "handle");
  }

  /** Removes it. Its loops stop, and its one-shots ring out. */
  removeRig(rig: Rig): boolean {
    return this.library.call("foley_remove_rig", [["handle", this.handle], ["handle", rig]]);
  }

  /** Says that something has happened, such as `player.footstep`. */
  post(rig: Rig, event: string, options?: Request): Instance | undefined {
    return this.library.give("foley_post", [["handle", this.handle], ["handle", rig], ["text", event], [REQUEST, options]], "handle");
  }

  /** Starts its loop for an id, likewise. */
  startLoop(rig: Rig, event: string, options?: Request): Instance | undefined {
    return this.library.give("foley_start_loop", [["handle", this.handle], ["handle", rig], ["text", event], [REQUEST, options]], "handle");
  }

  /** Stops that loop. It is absent if it is not running. */
  stopLoop(rig: Rig, event: string): boolean {
    return this.library.call("foley_stop_loop", [["handle", this.handle], ["handle", rig], ["text", event]]);
  }

  /** Lets that loop come to its own end. */
  finishLoop(rig: Rig, event: string): boolean {
    return this.library.call("foley_finish_loop", [["handle", this.handle], ["handle", rig], ["text", event]]);
  }

  /** Like `foley_play`, from the rig's place and with its parameters. */
  playOnRig(rig: Rig, name: string, options?: Play): Instance | undefined {
    return this.library.give("foley_play_on_rig", [["handle", this.handle], ["handle", rig], ["text", name], [PLAY, options]], "handle");
  }

  /** Moves it. */
  setRigPosition(rig: Rig, position: Vector): boolean {
    return this.library.call("foley_set_rig_position", [["handle", this.handle], ["handle", rig], ["vector", position]]);
  }

  /** Sets its tags, with commas between them. */
  setRigState(rig: Rig, tags: string): boolean {
    return this.library.call("foley_set_rig_state", [["handle", this.handle], ["handle", rig], ["text", tags]]);
  }

  /** Gives it another profile. */
  setRigProfile(rig: Rig, profile: string): boolean {
    return this.library.call("foley_set_rig_profile", [["handle", this.handle], ["handle", rig], ["text", profile]]);
  }

  /** Gives it a value of its own for a parameter. */
  setRigParameter(rig: Rig, name: string, value: number): boolean {
    return this.library.call("foley_set_rig_parameter", [["handle", this.handle], ["handle", rig], ["text", name], ["f32", value]]);
  }

  /** The same, for a parameter that has labels. */
  setRigLabel(rig: Rig, name: string, label: string): boolean {
    return this.library.call("foley_set_rig_label", [["handle", this.handle], ["handle", rig], ["text", name], ["text", label]]);
  }

  /** Sets whether it takes requests. */
  setRigEnabled(rig: Rig, isEnabled: boolean): boolean {
    return this.library.call("foley_set_rig_enabled", [["handle", this.handle], ["handle", rig], ["bool", isEnabled]]);
  }

  /** Has its sounds come from an anchor, or with zero from itself. */
  setRigSocket(rig: Rig, anchor: Anchor): boolean {
    return this.library.call("foley_set_rig_socket", [["handle", this.handle], ["handle", rig], ["handle", anchor]]);
  }

  /** Sets the speaker whose lines it says, or with null none. */
  setRigSpeaker(rig: Rig, speaker?: string | null): boolean {
    return this.library.call("foley_set_rig_speaker", [["handle", this.handle], ["handle", rig], ["text", speaker]]);
  }

  /** Adds or moves one of four listeners. Null removes any but the first. */
  setListener(index: number, listener: Listener | null): boolean {
    return this.library.call("foley_set_listener", [["handle", this.handle], ["u32", index], [LISTENER, listener]]);
  }

  /** Sets what the player listens on: `speakers`, `headphones` or `mono`. */
  setListening(listening: string): boolean {
    return this.library.call("foley_set_listening", [["handle", this.handle], ["text", listening]]);
  }

  /** Adds a point for sounds to follow. */
  addAnchor(position: Vector): Anchor | undefined {
    return this.library.give("foley_add_anchor", [["handle", this.handle], ["vector", position]], "handle");
  }

  /** Moves it, and at the next update all that follows it. */
  setAnchorPosition(anchor: Anchor, position: Vector): boolean {
    return this.library.call("foley_set_anchor_position", [["handle", this.handle], ["handle", anchor], ["vector", position]]);
  }

  /** Removes it. */
  removeAnchor(anchor: Anchor): boolean {
    return this.library.call("foley_remove_anchor", [["handle", this.handle], ["handle", anchor]]);
  }

  /** Adds or replaces a room, from the keys that a script's `room` step has. */
  setRoom(name: string, json: Json): boolean {
    return this.library.call("foley_set_room", [["handle", this.handle], ["text", name], ["text", json]]);
  }

  /** Removes it. */
  removeRoom(name: string): boolean {
    return this.library.call("foley_remove_room", [["handle", this.handle], ["text", name]]);
  }

  /** Gives the name of the room that holds a point. */
  roomAt(position: Vector): string | undefined {
    return this.library.give("foley_room_at", [["handle", this.handle], ["vector", position]], "text");
  }

  /** Adds or replaces a portal, from the keys that a script's `portal` step has. */
  setPortal(name: string, json: Json): boolean {
    return this.library.call("foley_set_portal", [["handle", this.handle], ["text", name], ["text", json]]);
  }

  /** Swings it, from 0 for shut to 1 for wide open. */
  setPortalOpen(name: string, open: number): boolean {
    return this.library.call("foley_set_portal_open", [["handle", this.handle], ["text", name], ["f32", open]]);
  }

  /** Removes it, and leaves a wall. */
  removePortal(name: string): boolean {
    return this.library.call("foley_remove_portal", [["handle", this.handle], ["text", name]]);
  }

  /** Gives a submitter, which all threads can share. */
  openSubmitter(): Submitter {
    return new Submitter(this.library, this.library.open("foley_open_submitter", [["handle", this.handle]]));
  }

  /** Gives a parameter's number, for a submitter. */
  parameterId(name: string): number | undefined {
    return this.library.give("foley_parameter_id", [["handle", this.handle], ["text", name]], "u16");
  }

  /** Adds an emitter of an event, a pack or a sound. One that loops in 3D costs nothing while it is far away. */
  addEmitter(name: string, options?: Emit): Emitter | undefined {
    return this.library.give("foley_add_emitter", [["handle", this.handle], ["text", name], [EMIT, options]], "handle");
  }

  /** Adds one from the JSON that a scene keeps, which may have its event in place. */
  addSavedEmitter(json: Json, position: Vector): Emitter | undefined {
    return this.library.give("foley_add_saved_emitter", [["handle", this.handle], ["text", json], ["vector", position]], "handle");
  }

  /** Removes it, and cuts its sound. */
  removeEmitter(emitter: Emitter): boolean {
    return this.library.call("foley_remove_emitter", [["handle", this.handle], ["handle", emitter]]);
  }

  /** Plays it. */
  playEmitter(emitter: Emitter): boolean {
    return this.library.call("foley_play_emitter", [["handle", this.handle], ["handle", emitter]]);
  }

  /** Stops it. */
  stopEmitter(emitter: Emitter): boolean {
    return this.library.call("foley_stop_emitter", [["handle", this.handle], ["handle", emitter]]);
  }

  /** Lets it come to its own end. */
  finishEmitter(emitter: Emitter): boolean {
    return this.library.call("foley_finish_emitter", [["handle", this.handle], ["handle", emitter]]);
  }

  /** Fades it out. */
  fadeOutEmitter(emitter: Emitter, seconds: number): boolean {
    return this.library.call("foley_fade_out_emitter", [["handle", this.handle], ["handle", emitter], ["f64", seconds]]);
  }

  /** Moves it. */
  setEmitterPosition(emitter: Emitter, position: Vector): boolean {
    return this.library.call("foley_set_emitter_position", [["handle", this.handle], ["handle", emitter], ["vector", position]]);
  }

  /** Turns its cone. */
  setEmitterDirection(emitter: Emitter, direction: Vector): boolean {
    return this.library.call("foley_set_emitter_direction", [["handle", this.handle], ["handle", emitter], ["vector", direction]]);
  }

  /** Moves its volume to a linear gain, in so many seconds. */
  setEmitterVolume(emitter: Emitter, volume: number, fade: number): boolean {
    return this.library.call("foley_set_emitter_volume", [["handle", this.handle], ["handle", emitter], ["f32", volume], ["f64", fade]]);
  }

  /** Gives it a shape, or with null makes it a point. */
  setEmitterShape(emitter: Emitter, json?: Json | null): boolean {
    return this.library.call("foley_set_emitter_shape", [["handle", this.handle], ["handle", emitter], ["text", json]]);
  }

  /** Gives it a value of its own for a parameter. */
  setEmitterParameter(emitter: Emitter, name: string, value: number): boolean {
    return this.library.call("foley_set_emitter_parameter", [["handle", this.handle], ["handle", emitter], ["text", name], ["f32", value]]);
  }

  /** The same, for a parameter that has labels. */
  setEmitterLabel(emitter: Emitter, name: string, label: string): boolean {
    return this.library.call("foley_set_emitter_label", [["handle", this.handle], ["handle", emitter], ["text", name], ["text", label]]);
  }

  /** Gives whether it has an instance, rather than being idle or dormant. */
  isEmitterSounding(emitter: Emitter): boolean | undefined {
    return this.library.give("foley_is_emitter_sounding", [["handle", this.handle], ["handle", emitter]], "bool");
  }

  /** Adds a trigger, from the JSON that has its `rules`. */
  addTrigger(json: Json, position: Vector): Trigger | undefined {
    return this.library.give("foley_add_trigger", [["handle", this.handle], ["text", json], ["vector", position]], "handle");
  }

  /** Sends it a message. */
  send(trigger: Trigger, message: string): boolean {
    return this.library.call("foley_send", [["handle", this.handle], ["handle", trigger], ["text", message]]);
  }

  /** Moves it. */
  setTriggerPosition(trigger: Trigger, position: Vector): boolean {
    return this.library.call("foley_set_trigger_position", [["handle", this.handle], ["handle", trigger], ["vector", position]]);
  }

  /** Removes it, and cuts all that it started. */
  removeTrigger(trigger: Trigger): boolean {
    return this.library.call("foley_remove_trigger", [["handle", this.handle], ["handle", trigger]]);
  }
}

/** Takes the samples of a live source. */
export class Writer extends Closable {
  /** Pushes `length` interleaved samples, and gives how many frames there was room for. */
  push(samples: Float32Array): number | undefined {
    return this.library.give("foley_writer_push", [["handle", this.handle], ["input", samples]], "u64");
  }

  /** Gives how much waits to be played. */
  buffered(): number | undefined {
    return this.library.give("foley_writer_buffered", [["handle", this.handle]], "f64");
  }

  /** Frees it. */
  close(): boolean {
    return this.library.call("foley_writer_close", [["handle", this.handle]]);
  }
}

/** Gives the samples of a bus. */
export class Tap extends Closable {
  /** Fills up to `length` interleaved samples, and gives how many frames that was. */
  read(samples: Float32Array): number | undefined {
    return this.library.give("foley_tap_read", [["handle", this.handle], ["output", samples]], "u64");
  }

  /** Stops it, and frees it. */
  close(): boolean {
    return this.library.call("foley_tap_close", [["handle", this.handle]]);
  }
}

/** Measures a bus's loudness and spectrum. */
export class Analyzer extends Closable {
  /** Fills `loudness`. */
  loudness(): Loudness | undefined {
    return this.library.give("foley_analyzer_loudness", [["handle", this.handle]], LOUDNESS);
  }

  /** Fills `length` bands of equal width in octaves, in decibels. */
  spectrum(bands: Float32Array): boolean {
    return this.library.call("foley_analyzer_spectrum", [["handle", this.handle], ["output", bands]]);
  }

  /** Stops it, and frees it. */
  close(): boolean {
    return this.library.call("foley_analyzer_close", [["handle", this.handle]]);
  }
}

/** The audio thread's half of an engine whose output is `manual` or `offline`. */
export class Renderer extends Closable {
  /** Has it convert to another rate or number of channels than its engine's. This allocates. */
  prepare(rate: number, channels: number): boolean {
    return this.library.call("foley_renderer_prepare", [["handle", this.handle], ["u32", rate], ["u32", channels]]);
  }

  /** Fills `length` samples, interleaved. If it fails, they are silent. */
  render(samples: Float32Array): boolean {
    return this.library.call("foley_renderer_render", [["handle", this.handle], ["output", samples]]);
  }

  /** Says how long it is until the next sample is heard. Call it before each render, for `foley_heard`. */
  setLatency(seconds: number): boolean {
    return this.library.call("foley_renderer_set_latency", [["handle", this.handle], ["f64", seconds]]);
  }

  /** Frees it. Stop your callback first. */
  close(): boolean {
    return this.library.call("foley_renderer_close", [["handle", this.handle]]);
  }
}

/** Queues commands for the engine's next update. */
export class Submitter extends Closable {
  /** Adds an object to post from, whose commands are `critical`, `spam`, or with null `normal`. */
  register(priority?: string | null): bigint | undefined {
    return this.library.give("foley_submitter_register", [["handle", this.handle], ["text", priority]], "handle");
  }

  /** Removes it. */
  unregister(object: bigint): boolean {
    return this.library.call("foley_submitter_unregister", [["handle", this.handle], ["handle", object]]);
  }

  /** Moves it. */
  setPosition(object: bigint, position: Vector): boolean {
    return this.library.call("foley_submitter_set_position", [["handle", this.handle], ["handle", object], ["vector", position]]);
  }

  /** Gives it a value of its own for a parameter. */
  setParameter(object: bigint, id: number, value: number): boolean {
    return this.library.call("foley_submitter_set_parameter", [["handle", this.handle], ["handle", object], ["u16", id], ["f32", value]]);
  }

  /** Sets a parameter for everything that has no value of its own. */
  setGlobalParameter(id: number, value: number): boolean {
    return this.library.call("foley_submitter_set_global_parameter", [["handle", this.handle], ["u16", id], ["f32", value]]);
  }

  /** Plays what `foley_load` has numbered. */
  post(object: bigint, playable: number, options?: Cue): bigint | undefined {
    return this.library.give("foley_submitter_post", [["handle", this.handle], ["handle", object], ["u32", playable], [CUE, options]], "handle");
  }

  /** Stops a post. With a negative `fade`, it has its clips' own. */
  stop(playing: bigint, fade: number): boolean {
    return this.library.call("foley_submitter_stop", [["handle", this.handle], ["handle", playing], ["f64", fade]]);
  }

  /** Frees it, once no thread uses it. */
  close(): boolean {
    return this.library.call("foley_submitter_close", [["handle", this.handle]]);
  }
}
