"""Foley for Python. `cargo xtask capi --write` makes this file from foley.h, whose rules hold here too.

A mistake raises `Error`. A refusal does not: the call returns False or None, and `message()` says why.
"""

from __future__ import annotations

import ctypes as c
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import NewType

from . import _native as n
from ._native import Error as Error
from ._native import Vector as Vector
from ._native import message as message

Load = NewType("Load", int)
"""A load that goes on in the background."""
Rig = NewType("Rig", int)
"""Something that makes sounds by a profile: a character, a weapon, a menu."""
Speech = NewType("Speech", int)
"""A line or a conversation that has been asked for."""
Anchor = NewType("Anchor", int)
"""A moving point that sounds can follow."""
Instance = NewType("Instance", int)
"""One play of an event, a pack or a sound. It is stale from the update after the one that tells of its end."""
Emitter = NewType("Emitter", int)
"""A source that stands in the world."""
Trigger = NewType("Trigger", int)
"""Rules from an entity's messages to sounds."""


class Result(IntEnum):
    """Zero is success. A code above zero is a refusal: the call had no effect, as happens in any game. One below zero is a mistake. Later versions may add codes of both kinds."""

    OK = 0
    """It was done."""
    REFUSED = 1
    """For a reason that has no code of its own."""
    STALE = 2
    """What the handle stood for has ended or been removed, or it is not of that kind or that engine."""
    UNKNOWN_NAME = 3
    """Nothing has that name."""
    INVALID_NUMBER = 4
    """A number is NaN, or outside its range."""
    LIMITED = 5
    """A cooldown, a polyphony or a limit on instances stands in the way."""
    OUT_OF_RANGE = 6
    """It would be too far away to hear."""
    NOT_LOADED = 7
    """Its sounds are not loaded."""
    FULL = 8
    """A pool, a queue or a table is full."""
    ABSENT = 9
    """There is no such value at present."""
    NULL = -1
    """A pointer that is needed is null."""
    BAD_TEXT = -2
    """A text is not UTF-8."""
    BAD_HANDLE = -3
    """The handle of an engine, or of another object that has a `close`, is closed or was never one."""
    BAD_ARGUMENT = -4
    """A struct's `size` is too small, or a word or a count is not one that the call takes."""
    INVALID = -5
    """A project, a bank or some JSON has errors, or a file or a device cannot be opened."""
    BUSY = -6
    """The object is in another call, on this thread or another."""
    PANIC = -7
    """Foley has a bug. The object that met it can now only be closed."""


class NoticeKind(IntEnum):
    """What a notice tells of. Later versions may add kinds."""

    OTHER = 0
    """One that this header has no kind for. Pass it over."""
    STARTED = 1
    """The instance `subject` starts on `frame`."""
    ENDED = 2
    """The instance is over from `frame`. `name` is `finished`, `stopped` or `stolen`."""
    EMITTER_ENDED = 3
    """The emitter `subject` has played to its end."""
    EMITTER_SILENT = 4
    """The emitter was stopped, faded out or stolen from."""
    BEAT = 5
    """The instance passed `beat` of `bar`, on `frame`."""
    MARKER = 6
    """The instance passed the marker or cue `name`, on `frame`."""
    PIECE = 7
    """The piece `name` of the instance's music came in, on `frame`."""
    BEAT_AHEAD = 8
    """A beat is about to come."""
    MARKER_AHEAD = 9
    """A cue is about to come."""
    PIECE_AHEAD = 10
    """A piece is about to come in."""
    CAPTION = 11
    """`name` says `text`, from `frame` to `end`. The subject is its instance."""
    SAID = 12
    """The speech `subject` is over. `name` is `finished`, `stopped`, `interrupted`, `dropped` or `refused`."""
    LOADED = 13
    """The load `subject` is over. `text` has its problems, if it failed."""
    DROPOUT = 14
    """The instance's stream was late, on `frame`."""
    DEVICE = 15
    """The output has found a device, or lost one, as `text` says."""
    RELOADED = 16
    """The files in `text`, one on each line, have been taken in."""
    PROBLEM = 17
    """Something that was loaded or named has the problem in `text`."""
    FAULT = 18
    """What `text` says has gone wrong, and the rest plays on."""


@dataclass
class Say(n.Record):
    """How a line or a conversation is said. All zeros leaves it as its table has it."""

    has_priority: bool = False
    """Whether it has a `priority`."""
    priority: int = 0
    """In place of its lines' own."""
    is_placed: bool = False
    """Whether it has a `position`."""
    position: Vector = (0.0, 0.0, 0.0)
    """Where those of its lines come from that no rig says."""
    rig: Rig = Rig(0)
    """The rig that says it, or zero."""
    channel: str | None = None
    """In place of its first line's own, or null."""
    first_line: str | None = None
    """The line that a conversation starts from, or null."""
    max_wait: float = 0.0
    """The seconds that it may wait, in place of its first line's own; or zero."""

    RAW = n.layout(has_priority=c.c_bool, priority=c.c_int32, is_placed=c.c_bool, position=n.RawVector, rig=c.c_uint64, channel=c.c_char_p, first_line=c.c_char_p, max_wait=c.c_double)


@dataclass
class Stats(n.Record):
    """What an engine holds, and what has gone wrong since it started."""

    rate: int = 0
    """The rate that it mixes at, and counts frames in."""
    channels: int = 0
    """The channels of its speakers."""
    instances: int = 0
    """Instances that exist."""
    voices: int = 0
    """Voices that exist."""
    real_voices: int = 0
    """Those of them that are rendered."""
    emitters: int = 0
    """Emitters that exist."""
    sound_bytes: int = 0
    """The memory that sounds take."""
    dropouts: int = 0
    """Times that a stream was late."""
    refusals: int = 0
    """Commands that had no effect."""

    RAW = n.layout(rate=c.c_uint32, channels=c.c_uint32, instances=c.c_uint64, voices=c.c_uint64, real_voices=c.c_uint64, emitters=c.c_uint64, sound_bytes=c.c_uint64, dropouts=c.c_uint64, refusals=c.c_uint64)


@dataclass
class Play(n.Record):
    """How something is played."""

    volume: float = 1.0
    """A linear gain; usually 1."""
    pitch: float = 1.0
    """A factor on its speed; usually 1."""
    is_placed: bool = False
    """Whether it has a `position`."""
    position: Vector = (0.0, 0.0, 0.0)
    """Where it is."""
    direction: Vector = (0.0, 0.0, 0.0)
    """The way that its cone faces; all zeros for none."""
    parent: Anchor = Anchor(0)
    """An anchor for it to follow, or zero."""
    bus: str | None = None
    """A bus in place of its own, or null."""
    live: str | None = None
    """The source that its `live` clips play in place of their own, or null."""
    restore: str | None = None
    """What `foley_save_music` gave, for its music to go on from; or null."""
    parameters: str | None = None
    """Values of its own for parameters, as a JSON object of numbers and labels; or null."""
    fade_in: float = 0.0
    """The seconds that it takes to reach its volume."""
    offset: float = 0.0
    """The seconds into it at which it starts."""
    sync_to: Instance = Instance(0)
    """An instance whose next beat it waits for, or zero."""
    occlusion: float = 0.0
    """From 0 for clear, to 1 for behind a wall."""
    syncs_to_bar: bool = False
    """Whether it waits for a bar rather than a beat."""
    loops: bool = False
    """Whether it starts over until it is stopped."""
    ignores_pause: bool = False
    """Whether it plays on while its bus is paused."""
    is_metered: bool = False
    """Whether `foley_level` follows it."""

    RAW = n.layout(volume=c.c_float, pitch=c.c_float, is_placed=c.c_bool, position=n.RawVector, direction=n.RawVector, parent=c.c_uint64, bus=c.c_char_p, live=c.c_char_p, restore=c.c_char_p, parameters=c.c_char_p, fade_in=c.c_double, offset=c.c_double, sync_to=c.c_uint64, occlusion=c.c_float, syncs_to_bar=c.c_bool, loops=c.c_bool, ignores_pause=c.c_bool, is_metered=c.c_bool)


@dataclass
class Status(n.Record):
    """How an instance is doing."""

    is_paused: bool = False
    """Whether it is paused."""
    is_virtual: bool = False
    """Whether it only keeps time, as it cannot be heard."""
    position: float = 0.0
    """The seconds that it has played."""

    RAW = n.layout(is_paused=c.c_bool, is_virtual=c.c_bool, position=c.c_double)


@dataclass
class Meter(n.Record):
    """A bus's level of late, as linear gains."""

    peak: float = 0.0
    """Its highest sample."""
    rms: float = 0.0
    """Its root mean square."""

    RAW = n.layout(peak=c.c_float, rms=c.c_float)


@dataclass
class Loudness(n.Record):
    """Loudness by EBU R 128, in LUFS. Silence is minus infinity."""

    true_peak: float = 0.0
    """The highest peak so far, in decibels."""
    momentary: float = 0.0
    """Of the last 0.4 s."""
    short_term: float = 0.0
    """Of the last 3 s."""
    integrated: float = 0.0
    """Of all so far."""
    range: float = 0.0
    """How widely it has varied, in decibels."""

    RAW = n.layout(true_peak=c.c_float, momentary=c.c_double, short_term=c.c_double, integrated=c.c_double, range=c.c_float)


@dataclass
class Music(n.Record):
    """Where an instance's music is."""

    bar: int = 0
    """The bar of its segment, from 0."""
    beat: float = 0.0
    """The beat within the bar, from 0."""
    bpm: float = 0.0
    """The tempo; zero if it has none now."""
    beats_per_bar: int = 0
    """The metre."""
    is_bridge: bool = False
    """Whether a bridge between two pieces leads."""
    piece: str = ""
    """The piece's name. It lasts as any text that a call gives."""

    RAW = n.layout(bar=c.c_uint32, beat=c.c_double, bpm=c.c_double, beats_per_bar=c.c_uint32, is_bridge=c.c_bool, piece=c.c_char_p)


@dataclass
class Notice(n.Record):
    """Something that has happened. What its kind does not name is zero or empty. Its texts last until the next update."""

    kind: int = 0
    """What it tells of."""
    subject: int = 0
    """The handle of an instance, an emitter, a speech or a load."""
    frame: int = 0
    """When it happened, or will."""
    end: int = 0
    """When a caption ends."""
    bar: int = 0
    """The bar, from 0."""
    beat: int = 0
    """The beat within the bar, from 0."""
    is_placed: bool = False
    """Whether a caption has the next two."""
    degrees: float = 0.0
    """Where it comes from, clockwise from ahead."""
    distance: float = 0.0
    """How many metres away it is."""
    name: str = ""
    """A name, as its kind says."""
    text: str = ""
    """A text, likewise."""

    RAW = n.layout(kind=c.c_int, subject=c.c_uint64, frame=c.c_uint64, end=c.c_uint64, bar=c.c_uint64, beat=c.c_uint32, is_placed=c.c_bool, degrees=c.c_float, distance=c.c_float, name=c.c_char_p, text=c.c_char_p)


@dataclass
class Config(n.Record):
    """How an engine starts. Zero or null leaves a field at its default."""

    rate: int = 0
    """The rate that it mixes at; else the device's, or 48,000."""
    seed: int = 0
    """What every random choice follows from."""
    output: str | None = None
    """`device`, which is the default; `manual`, for a callback of your own; or `offline`, for tests and files, which waits for streams. The last two have a renderer to take."""
    speakers: str | None = None
    """`stereo`, `quad`, `5.1`, `7.1`, `5.1.2` or `7.1.4`; else the project's."""
    listening: str | None = None
    """`speakers`, `headphones` or `mono`; else the project's."""
    language: str | None = None
    """The language to start in; else the project's."""
    device: str | None = None
    """The id of a device; else the system's default."""
    recording: str | None = None
    """A file to record the session in, for `foley render` to replay."""
    buffer_frames: int = 0
    """The frames in each of the device's callbacks."""
    watches: bool = False
    """Whether what is saved in the project's folder is taken in while playing."""
    avoids_real_time: bool = False
    """Whether to do without a real-time audio thread."""

    RAW = n.layout(rate=c.c_uint32, seed=c.c_uint64, output=c.c_char_p, speakers=c.c_char_p, listening=c.c_char_p, language=c.c_char_p, device=c.c_char_p, recording=c.c_char_p, buffer_frames=c.c_uint32, watches=c.c_bool, avoids_real_time=c.c_bool)


@dataclass
class OutputStats(n.Record):
    """How the device's callback is doing."""

    buffer_frames: int = 0
    """The most frames that one callback has asked for of late."""
    load: float = 0.0
    """The time spent rendering, as a share of the time that it made."""
    peak_load: float = 0.0
    """The same for the slowest callback of late."""
    underruns: int = 0
    """How many times a device has run out of samples."""
    latency: float = 0.0
    """The seconds from a frame being mixed to its being heard."""
    is_real_time: bool = False
    """Whether the callback's thread has real-time priority."""

    RAW = n.layout(buffer_frames=c.c_uint32, load=c.c_float, peak_load=c.c_float, underruns=c.c_uint64, latency=c.c_double, is_real_time=c.c_bool)


@dataclass
class Request(n.Record):
    """More about something that has happened."""

    volume: float = 1.0
    """A linear gain; usually 1."""
    pitch: float = 1.0
    """A factor on its speed; usually 1."""
    is_placed: bool = False
    """Whether it has a `position`."""
    position: Vector = (0.0, 0.0, 0.0)
    """Where it is."""
    parent: Anchor = Anchor(0)
    """An anchor for it to follow, or zero."""
    surface: str | None = None
    """What it happened on, or null."""
    state: str | None = None
    """Tags with commas between them, in place of the rig's own; or null."""
    is_exact: bool = False
    """Whether broader ids are left untried."""
    is_interface: bool = False
    """Whether it is never placed, and plays on while its bus is paused."""

    RAW = n.layout(volume=c.c_float, pitch=c.c_float, is_placed=c.c_bool, position=n.RawVector, parent=c.c_uint64, surface=c.c_char_p, state=c.c_char_p, is_exact=c.c_bool, is_interface=c.c_bool)


@dataclass
class Listener(n.Record):
    """Where a player hears from."""

    has_camera: bool = False
    """Whether directions are taken from `camera`, as in a third-person game."""
    position: Vector = (0.0, 0.0, 0.0)
    """Where it is."""
    forward: Vector = (0.0, 0.0, 0.0)
    """The way that it faces; all zeros for -Z."""
    up: Vector = (0.0, 0.0, 0.0)
    """The way that the top of its head points; all zeros for +Y."""
    camera: Vector = (0.0, 0.0, 0.0)
    """Where its camera is."""

    RAW = n.layout(has_camera=c.c_bool, position=n.RawVector, forward=n.RawVector, up=n.RawVector, camera=n.RawVector)


@dataclass
class Cue(n.Record):
    """More about a submitted post."""

    volume: float = 1.0
    """A linear gain; usually 1. Of impacts that merge, the loudest plays."""
    is_placed: bool = False
    """Whether it has a `position` in place of its object's."""
    position: Vector = (0.0, 0.0, 0.0)
    """Where it is."""
    category: str | None = None
    """`general`, `ambient`, `impact`, `footstep`, `weapon`, `voice`, `music` or `ui`; or null for the first."""
    priority: str | None = None
    """`critical`, `normal` or `spam`; or null for its object's."""

    RAW = n.layout(volume=c.c_float, is_placed=c.c_bool, position=n.RawVector, category=c.c_char_p, priority=c.c_char_p)


@dataclass
class Emit(n.Record):
    """How an emitter starts."""

    volume: float = 1.0
    """A linear gain; usually 1."""
    position: Vector = (0.0, 0.0, 0.0)
    """Where it is."""
    direction: Vector = (0.0, 0.0, 0.0)
    """The way that its cone faces; all zeros for none."""
    shape: str | None = None
    """What it fills, as JSON such as `{"sphere": 3}`; or null."""
    source_radius: float = 0.0
    """How large it is for occlusion, in metres; zero for the usual size."""
    is_idle: bool = False
    """Whether it waits for `foley_play_emitter`."""
    is_acoustic: bool = False
    """Whether `foley_update_with` casts rays for it."""

    RAW = n.layout(volume=c.c_float, position=n.RawVector, direction=n.RawVector, shape=c.c_char_p, source_radius=c.c_float, is_idle=c.c_bool, is_acoustic=c.c_bool)


class Engine(n.Object):
    """An engine that `foley_open` has given."""

    def load(self, name: str | None) -> int | None:
        """Loads an event, a pack or a sound before it returns, and gives its number, for a submitter. Threads: any, one call on the engine at a time."""
        return n.given(int, c.c_uint32, "foley_load", c.c_uint64(self.handle), n.raw(c.c_char_p, name))

    def bank_names(self) -> str | None:
        """Gives the content banks that the settings name, loaded or not, one on each line. Those of languages are not among them. Threads: any, one call on the engine at a time."""
        return n.given(str, c.c_char_p, "foley_bank_names", c.c_uint64(self.handle))

    def start_loading(self, name: str | None) -> Load | None:
        """Loads its sounds in the background. A notice tells when that is over. `load` may be null. Threads: any, one call on the engine at a time."""
        return n.given(Load, c.c_uint64, "foley_start_loading", c.c_uint64(self.handle), n.raw(c.c_char_p, name))

    def is_loaded(self, name: str | None) -> bool | None:
        """Gives whether it could play at once. Threads: any, one call on the engine at a time."""
        return n.given(bool, c.c_bool, "foley_is_loaded", c.c_uint64(self.handle), n.raw(c.c_char_p, name))

    def length(self, name: str | None) -> float | None:
        """Gives the longest that it can last, which may be infinity. Threads: any, one call on the engine at a time."""
        return n.given(float, c.c_double, "foley_length", c.c_uint64(self.handle), n.raw(c.c_char_p, name))

    def load_bank(self, path: str | None) -> bool:
        """Loads a bank's file before it returns. Threads: any, one call on the engine at a time."""
        return n.call("foley_load_bank", c.c_uint64(self.handle), n.raw(c.c_char_p, path))

    def load_bank_bytes(self, bytes: bytes) -> bool:
        """Loads a bank from its bytes, which are copied. Threads: any, one call on the engine at a time."""
        return n.call("foley_load_bank_bytes", c.c_uint64(self.handle), bytes, c.c_uint64(len(bytes)))

    def start_loading_bank(self, path: str | None) -> Load | None:
        """Loads a bank's file in the background. A notice tells when that is over. `load` may be null. Threads: any, one call on the engine at a time."""
        return n.given(Load, c.c_uint64, "foley_start_loading_bank", c.c_uint64(self.handle), n.raw(c.c_char_p, path))

    def start_loading_bank_bytes(self, bytes: bytes) -> Load | None:
        """The same from its bytes, which are copied first. Threads: any, one call on the engine at a time."""
        return n.given(Load, c.c_uint64, "foley_start_loading_bank_bytes", c.c_uint64(self.handle), bytes, c.c_uint64(len(bytes)))

    def load_progress(self, load: Load) -> float | None:
        """Gives how much of a load is done, from 0 to 1. Threads: any, one call on the engine at a time."""
        return n.given(float, c.c_float, "foley_load_progress", c.c_uint64(self.handle), n.raw(c.c_uint64, load))

    def unload_bank(self, name: str | None) -> bool:
        """Unloads the bank of this name. Threads: any, one call on the engine at a time."""
        return n.call("foley_unload_bank", c.c_uint64(self.handle), n.raw(c.c_char_p, name))

    def add_sound(self, name: str | None, bytes: bytes) -> bool:
        """Decodes the bytes of a sound file, such as a player's own, to be played by `name`. Threads: any, one call on the engine at a time."""
        return n.call("foley_add_sound", c.c_uint64(self.handle), n.raw(c.c_char_p, name), bytes, c.c_uint64(len(bytes)))

    def say(self, name: str | None, options: Say | None = None) -> Speech | None:
        """Says a line, one of a group, or a conversation. `options` and `speech` may be null. Threads: any, one call on the engine at a time."""
        return n.given(Speech, c.c_uint64, "foley_say", c.c_uint64(self.handle), n.raw(c.c_char_p, name), n.options(options))

    def skip_line(self, speech: Speech) -> bool:
        """Cuts its present line short. Threads: any, one call on the engine at a time."""
        return n.call("foley_skip_line", c.c_uint64(self.handle), n.raw(c.c_uint64, speech))

    def pause_speech(self, speech: Speech) -> bool:
        """Pauses it. Threads: any, one call on the engine at a time."""
        return n.call("foley_pause_speech", c.c_uint64(self.handle), n.raw(c.c_uint64, speech))

    def resume_speech(self, speech: Speech) -> bool:
        """Has it go on. Threads: any, one call on the engine at a time."""
        return n.call("foley_resume_speech", c.c_uint64(self.handle), n.raw(c.c_uint64, speech))

    def stop_speech(self, speech: Speech) -> bool:
        """Stops it. Threads: any, one call on the engine at a time."""
        return n.call("foley_stop_speech", c.c_uint64(self.handle), n.raw(c.c_uint64, speech))

    def stop_all_speech(self) -> bool:
        """Stops all that is being said, or waits to be. Threads: any, one call on the engine at a time."""
        return n.call("foley_stop_all_speech", c.c_uint64(self.handle))

    def is_speaking(self) -> bool | None:
        """Gives whether anything is being said, or waits to be. Threads: any, one call on the engine at a time."""
        return n.given(bool, c.c_bool, "foley_is_speaking", c.c_uint64(self.handle))

    def save_said(self) -> str | None:
        """Gives what has been said, for a saved game. Threads: any, one call on the engine at a time."""
        return n.given(str, c.c_char_p, "foley_save_said", c.c_uint64(self.handle))

    def restore_said(self, saved: str | None) -> bool:
        """Goes back to that. Threads: any, one call on the engine at a time."""
        return n.call("foley_restore_said", c.c_uint64(self.handle), n.raw(c.c_char_p, saved))

    def set_language(self, tag: str | None) -> bool:
        """Has later plays take their sounds from this language. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_language", c.c_uint64(self.handle), n.raw(c.c_char_p, tag))

    def set_caption_language(self, tag: str | None) -> bool:
        """Gives captions this language, or with null that of the sounds. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_caption_language", c.c_uint64(self.handle), n.raw(c.c_char_p, tag))

    def languages(self) -> str | None:
        """Gives the project's languages, one on each line. Threads: any, one call on the engine at a time."""
        return n.given(str, c.c_char_p, "foley_languages", c.c_uint64(self.handle))

    def stats(self) -> Stats | None:
        """Fills `stats`. Threads: any, one call on the engine at a time."""
        return n.filled(Stats, "foley_stats", c.c_uint64(self.handle))

    def problems(self) -> str | None:
        """Gives the errors and warnings that were found when the project was loaded, one on each line. Threads: any, one call on the engine at a time."""
        return n.given(str, c.c_char_p, "foley_problems", c.c_uint64(self.handle))

    def now(self) -> int | None:
        """Gives the earliest frame at which a command given now can take hold. Threads: any, one call on the engine at a time."""
        return n.given(int, c.c_uint64, "foley_now", c.c_uint64(self.handle))

    def heard(self) -> int | None:
        """Gives the frame that is at the speakers now. Threads: any, one call on the engine at a time."""
        return n.given(int, c.c_uint64, "foley_heard", c.c_uint64(self.handle))

    def schedule(self, frame: int) -> bool:
        """Has later commands wait for `frame`, until this is called with zero or the engine is updated. A sound starts on exactly that frame. Threads: any, one call on the engine at a time."""
        return n.call("foley_schedule", c.c_uint64(self.handle), n.raw(c.c_uint64, frame))

    def set_tracing(self, is_on: bool) -> bool:
        """Turns the log of decisions on or off. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_tracing", c.c_uint64(self.handle), n.raw(c.c_bool, is_on))

    def take_trace(self) -> str | None:
        """Gives the decisions that were logged since the last call, each as a line of JSON. Threads: any, one call on the engine at a time."""
        return n.given(str, c.c_char_p, "foley_take_trace", c.c_uint64(self.handle))

    def play(self, name: str | None, options: Play | None = None) -> Instance | None:
        """Plays an event, a pack or a sound. `options` and `instance` may be null. Threads: any, one call on the engine at a time."""
        return n.given(Instance, c.c_uint64, "foley_play", c.c_uint64(self.handle), n.raw(c.c_char_p, name), n.options(options))

    def stop(self, instance: Instance) -> bool:
        """Stops it, with its clips' own fades. Threads: any, one call on the engine at a time."""
        return n.call("foley_stop", c.c_uint64(self.handle), n.raw(c.c_uint64, instance))

    def fade_out(self, instance: Instance, seconds: float) -> bool:
        """Fades it out, and stops it. Threads: any, one call on the engine at a time."""
        return n.call("foley_fade_out", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(c.c_double, seconds))

    def finish(self, instance: Instance) -> bool:
        """Lets it come to its own end: a loop completes its pass, and a repeat starts no more. Threads: any, one call on the engine at a time."""
        return n.call("foley_finish", c.c_uint64(self.handle), n.raw(c.c_uint64, instance))

    def pause(self, instance: Instance, fade: float) -> bool:
        """Pauses it, after a fade of so many seconds. Threads: any, one call on the engine at a time."""
        return n.call("foley_pause", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(c.c_double, fade))

    def resume(self, instance: Instance, fade: float) -> bool:
        """Has it go on. Threads: any, one call on the engine at a time."""
        return n.call("foley_resume", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(c.c_double, fade))

    def seek(self, instance: Instance, seconds: float) -> bool:
        """Moves its playhead. Threads: any, one call on the engine at a time."""
        return n.call("foley_seek", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(c.c_double, seconds))

    def set_volume(self, instance: Instance, volume: float, fade: float) -> bool:
        """Moves its volume to a linear gain, in so many seconds. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_volume", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(c.c_float, volume), n.raw(c.c_double, fade))

    def set_pitch(self, instance: Instance, pitch: float, fade: float) -> bool:
        """Moves its pitch to a factor on its speed. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_pitch", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(c.c_float, pitch), n.raw(c.c_double, fade))

    def set_position(self, instance: Instance, position: Vector) -> bool:
        """Moves it. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_position", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(n.RawVector, position))

    def set_direction(self, instance: Instance, direction: Vector) -> bool:
        """Turns its cone. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_direction", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(n.RawVector, direction))

    def set_occlusion(self, instance: Instance, amount: float, fade: float) -> bool:
        """Puts it behind a wall, from 0 to 1. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_occlusion", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(c.c_float, amount), n.raw(c.c_double, fade))

    def set_obstruction(self, instance: Instance, amount: float, fade: float) -> bool:
        """Puts it behind a pillar, from 0 to 1. That leaves its sends alone. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_obstruction", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(c.c_float, amount), n.raw(c.c_double, fade))

    def set_instance_parameter(self, instance: Instance, name: str | None, value: float) -> bool:
        """Gives it a value of its own for a parameter. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_instance_parameter", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(c.c_char_p, name), n.raw(c.c_float, value))

    def set_instance_label(self, instance: Instance, name: str | None, label: str | None) -> bool:
        """The same, for a parameter that has labels. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_instance_label", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(c.c_char_p, name), n.raw(c.c_char_p, label))

    def is_alive(self, instance: Instance) -> bool | None:
        """Gives whether it has yet to end. A stale handle is simply not alive. Threads: any, one call on the engine at a time."""
        return n.given(bool, c.c_bool, "foley_is_alive", c.c_uint64(self.handle), n.raw(c.c_uint64, instance))

    def status(self, instance: Instance) -> Status | None:
        """Fills `status`. Threads: any, one call on the engine at a time."""
        return n.filled(Status, "foley_status", c.c_uint64(self.handle), n.raw(c.c_uint64, instance))

    def level(self, instance: Instance) -> float | None:
        """Gives the level of a line or of a metered play, for a mouth to follow. Threads: any, one call on the engine at a time."""
        return n.given(float, c.c_float, "foley_level", c.c_uint64(self.handle), n.raw(c.c_uint64, instance))

    def next_beat(self, instance: Instance, is_bar: bool) -> int | None:
        """Gives the frame of its next beat or bar, for `foley_schedule`. Threads: any, one call on the engine at a time."""
        return n.given(int, c.c_uint64, "foley_next_beat", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(c.c_bool, is_bar))

    def open_live(self, name: str | None, rate: int, channels: int, is_voice: bool, latency: float) -> Writer:
        """Opens a source for `live` clips to play. A person's voice is left out of recordings. It keeps `latency` seconds in hand, or with zero the usual. Threads: any, one call on the engine at a time."""
        return Writer(n.opened("foley_open_live", c.c_uint64(self.handle), n.raw(c.c_char_p, name), n.raw(c.c_uint32, rate), n.raw(c.c_uint32, channels), n.raw(c.c_bool, is_voice), n.raw(c.c_double, latency)))

    def close_live(self, name: str | None) -> bool:
        """Closes that source at once. Threads: any, one call on the engine at a time."""
        return n.call("foley_close_live", c.c_uint64(self.handle), n.raw(c.c_char_p, name))

    def open_microphone(self, name: str | None, id: str | None) -> Microphone:
        """Makes the microphone with this id, or with null the default, a live source. Threads: any, one call on the engine at a time."""
        return Microphone(n.opened("foley_open_microphone", c.c_uint64(self.handle), n.raw(c.c_char_p, name), n.raw(c.c_char_p, id)))

    def open_tap(self, bus: str | None) -> Tap:
        """Starts to copy what a bus gives, as for a video. Threads: any, one call on the engine at a time."""
        return Tap(n.opened("foley_open_tap", c.c_uint64(self.handle), n.raw(c.c_char_p, bus)))

    def set_parameter(self, name: str | None, value: float) -> bool:
        """Sets a parameter for everything that has no value of its own. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_parameter", c.c_uint64(self.handle), n.raw(c.c_char_p, name), n.raw(c.c_float, value))

    def set_label(self, name: str | None, label: str | None) -> bool:
        """The same, for a parameter that has labels. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_label", c.c_uint64(self.handle), n.raw(c.c_char_p, name), n.raw(c.c_char_p, label))

    def parameter(self, name: str | None) -> float | None:
        """Gives the value that was last set, by the game or by an action. Threads: any, one call on the engine at a time."""
        return n.given(float, c.c_float, "foley_parameter", c.c_uint64(self.handle), n.raw(c.c_char_p, name))

    def set_bus_volume(self, bus: str | None, volume: float, fade: float) -> bool:
        """Moves a bus's fader to a linear gain, in so many seconds. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_bus_volume", c.c_uint64(self.handle), n.raw(c.c_char_p, bus), n.raw(c.c_float, volume), n.raw(c.c_double, fade))

    def set_player_volume(self, bus: str | None, volume: float) -> bool:
        """Sets the player's own volume for it, from an options menu. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_player_volume", c.c_uint64(self.handle), n.raw(c.c_char_p, bus), n.raw(c.c_float, volume))

    def set_bus_pitch(self, bus: str | None, pitch: float, fade: float) -> bool:
        """Moves the pitch of all that plays under it. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_bus_pitch", c.c_uint64(self.handle), n.raw(c.c_char_p, bus), n.raw(c.c_float, pitch), n.raw(c.c_double, fade))

    def set_bus_send(self, bus: str | None, to: str | None, gain: float, fade: float) -> bool:
        """Moves the level of one of its sends. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_bus_send", c.c_uint64(self.handle), n.raw(c.c_char_p, bus), n.raw(c.c_char_p, to), n.raw(c.c_float, gain), n.raw(c.c_double, fade))

    def set_bus_effect(self, bus: str | None, effect: str | None, setting: str | None, value: float, fade: float) -> bool:
        """Moves a setting of one of its effects. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_bus_effect", c.c_uint64(self.handle), n.raw(c.c_char_p, bus), n.raw(c.c_char_p, effect), n.raw(c.c_char_p, setting), n.raw(c.c_float, value), n.raw(c.c_double, fade))

    def set_bus_muted(self, bus: str | None, is_muted: bool) -> bool:
        """Mutes it, or lets it be heard. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_bus_muted", c.c_uint64(self.handle), n.raw(c.c_char_p, bus), n.raw(c.c_bool, is_muted))

    def set_bus_soloed(self, bus: str | None, is_soloed: bool) -> bool:
        """Solos it, or stops that. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_bus_soloed", c.c_uint64(self.handle), n.raw(c.c_char_p, bus), n.raw(c.c_bool, is_soloed))

    def set_bus_paused(self, bus: str | None, is_paused: bool, fade: float) -> bool:
        """Has its instances hold their place, or go on. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_bus_paused", c.c_uint64(self.handle), n.raw(c.c_char_p, bus), n.raw(c.c_bool, is_paused), n.raw(c.c_double, fade))

    def stop_bus(self, bus: str | None, fade: float) -> bool:
        """Stops every instance on it and under it. With a negative `fade`, they have their clips' own. Threads: any, one call on the engine at a time."""
        return n.call("foley_stop_bus", c.c_uint64(self.handle), n.raw(c.c_char_p, bus), n.raw(c.c_double, fade))

    def add_bus(self, json: str | None) -> bool:
        """Adds a bus, from JSON as `foley.json` has it. Threads: any, one call on the engine at a time."""
        return n.call("foley_add_bus", c.c_uint64(self.handle), n.raw(c.c_char_p, json))

    def remove_bus(self, bus: str | None) -> bool:
        """Removes it, and all under it. Threads: any, one call on the engine at a time."""
        return n.call("foley_remove_bus", c.c_uint64(self.handle), n.raw(c.c_char_p, bus))

    def set_snapshot(self, name: str | None, intensity: float, fade: float) -> bool:
        """Fades a snapshot in as far as `intensity`; zero releases it. With a negative `fade`, it has its own. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_snapshot", c.c_uint64(self.handle), n.raw(c.c_char_p, name), n.raw(c.c_float, intensity), n.raw(c.c_double, fade))

    def meter(self, bus: str | None) -> Meter | None:
        """Fills `meter`. Threads: any, one call on the engine at a time."""
        return n.filled(Meter, "foley_meter", c.c_uint64(self.handle), n.raw(c.c_char_p, bus))

    def open_analyzer(self, bus: str | None) -> Analyzer:
        """Starts to measure a bus. Read it at least every four seconds. Threads: any, one call on the engine at a time."""
        return Analyzer(n.opened("foley_open_analyzer", c.c_uint64(self.handle), n.raw(c.c_char_p, bus)))

    def music(self, instance: Instance) -> Music | None:
        """Fills `music`. Threads: any, one call on the engine at a time."""
        return n.filled(Music, "foley_music", c.c_uint64(self.handle), n.raw(c.c_uint64, instance))

    def stinger(self, instance: Instance, name: str | None) -> bool:
        """Plays one of its stingers. Threads: any, one call on the engine at a time."""
        return n.call("foley_stinger", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(c.c_char_p, name))

    def notify_ahead(self, instance: Instance, seconds: float) -> bool:
        """Has its beats, cues and pieces also told so long before they come. Threads: any, one call on the engine at a time."""
        return n.call("foley_notify_ahead", c.c_uint64(self.handle), n.raw(c.c_uint64, instance), n.raw(c.c_double, seconds))

    def save_music(self, instance: Instance) -> str | None:
        """Gives its place, for a saved game. Threads: any, one call on the engine at a time."""
        return n.given(str, c.c_char_p, "foley_save_music", c.c_uint64(self.handle), n.raw(c.c_uint64, instance))

    def update(self) -> int | None:
        """Call it once a frame. It gives how many notices there are, unless `notices` is null. Threads: any, one call on the engine at a time."""
        return n.given(int, c.c_uint32, "foley_update", c.c_uint64(self.handle))

    def update_with(self, occluder: Callable[[Vector, Vector], float]) -> int | None:
        """Like `foley_update`, and casts this frame's rays for acoustic emitters. `occluder` is called on this thread, with `user`. Threads: any, one call on the engine at a time."""
        return n.given(int, c.c_uint32, "foley_update_with", c.c_uint64(self.handle), n.occluder(occluder), None)

    def notice(self, index: int) -> Notice | None:
        """Fills `notice` with one of the latest update's. Threads: any, one call on the engine at a time."""
        return n.filled(Notice, "foley_notice", c.c_uint64(self.handle), n.raw(c.c_uint32, index))

    def close(self) -> bool:
        """Fades out whatever is sounding, and frees the engine. On a device it waits for the fade. Threads: any, one call on the engine at a time."""
        return n.call("foley_close", c.c_uint64(self.handle))

    def set_device(self, id: str | None) -> bool:
        """Moves the sound to the device with this id, or with null to the default. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_device", c.c_uint64(self.handle), n.raw(c.c_char_p, id))

    def set_buffer_frames(self, frames: int) -> bool:
        """Opens the device again with about so many frames in each callback, or with zero its usual number. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_buffer_frames", c.c_uint64(self.handle), n.raw(c.c_uint32, frames))

    def set_suspended(self, is_suspended: bool) -> bool:
        """Fades out, lets go of the device and stops time; or goes on from there. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_suspended", c.c_uint64(self.handle), n.raw(c.c_bool, is_suspended))

    def output_stats(self) -> OutputStats | None:
        """Fills `stats`. They are absent for an engine that has a renderer. Threads: any, one call on the engine at a time."""
        return n.filled(OutputStats, "foley_output_stats", c.c_uint64(self.handle))

    def take_renderer(self) -> Renderer:
        """Gives the engine's renderer, once. It has to be closed apart from its engine, and is silent after that has gone. Threads: any, one call on the engine at a time."""
        return Renderer(n.opened("foley_take_renderer", c.c_uint64(self.handle)))

    def add_rig(self, profile: str | None, name: str | None) -> Rig | None:
        """Adds a rig with this profile. With a `name`, which may be null, its random choices do not depend on what other rigs there are. Threads: any, one call on the engine at a time."""
        return n.given(Rig, c.c_uint64, "foley_add_rig", c.c_uint64(self.handle), n.raw(c.c_char_p, profile), n.raw(c.c_char_p, name))

    def remove_rig(self, rig: Rig) -> bool:
        """Removes it. Its loops stop, and its one-shots ring out. Threads: any, one call on the engine at a time."""
        return n.call("foley_remove_rig", c.c_uint64(self.handle), n.raw(c.c_uint64, rig))

    def post(self, rig: Rig, event: str | None, options: Request | None = None) -> Instance | None:
        """Says that something has happened, such as `player.footstep`. `options` and `instance` may be null. Threads: any, one call on the engine at a time."""
        return n.given(Instance, c.c_uint64, "foley_post", c.c_uint64(self.handle), n.raw(c.c_uint64, rig), n.raw(c.c_char_p, event), n.options(options))

    def start_loop(self, rig: Rig, event: str | None, options: Request | None = None) -> Instance | None:
        """Starts its loop for an id, likewise. Threads: any, one call on the engine at a time."""
        return n.given(Instance, c.c_uint64, "foley_start_loop", c.c_uint64(self.handle), n.raw(c.c_uint64, rig), n.raw(c.c_char_p, event), n.options(options))

    def stop_loop(self, rig: Rig, event: str | None) -> bool:
        """Stops that loop. It is absent if it is not running. Threads: any, one call on the engine at a time."""
        return n.call("foley_stop_loop", c.c_uint64(self.handle), n.raw(c.c_uint64, rig), n.raw(c.c_char_p, event))

    def finish_loop(self, rig: Rig, event: str | None) -> bool:
        """Lets that loop come to its own end. Threads: any, one call on the engine at a time."""
        return n.call("foley_finish_loop", c.c_uint64(self.handle), n.raw(c.c_uint64, rig), n.raw(c.c_char_p, event))

    def play_on_rig(self, rig: Rig, name: str | None, options: Play | None = None) -> Instance | None:
        """Like `foley_play`, from the rig's place and with its parameters. Threads: any, one call on the engine at a time."""
        return n.given(Instance, c.c_uint64, "foley_play_on_rig", c.c_uint64(self.handle), n.raw(c.c_uint64, rig), n.raw(c.c_char_p, name), n.options(options))

    def set_rig_position(self, rig: Rig, position: Vector) -> bool:
        """Moves it. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_rig_position", c.c_uint64(self.handle), n.raw(c.c_uint64, rig), n.raw(n.RawVector, position))

    def set_rig_state(self, rig: Rig, tags: str | None) -> bool:
        """Sets its tags, with commas between them. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_rig_state", c.c_uint64(self.handle), n.raw(c.c_uint64, rig), n.raw(c.c_char_p, tags))

    def set_rig_profile(self, rig: Rig, profile: str | None) -> bool:
        """Gives it another profile. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_rig_profile", c.c_uint64(self.handle), n.raw(c.c_uint64, rig), n.raw(c.c_char_p, profile))

    def set_rig_parameter(self, rig: Rig, name: str | None, value: float) -> bool:
        """Gives it a value of its own for a parameter. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_rig_parameter", c.c_uint64(self.handle), n.raw(c.c_uint64, rig), n.raw(c.c_char_p, name), n.raw(c.c_float, value))

    def set_rig_label(self, rig: Rig, name: str | None, label: str | None) -> bool:
        """The same, for a parameter that has labels. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_rig_label", c.c_uint64(self.handle), n.raw(c.c_uint64, rig), n.raw(c.c_char_p, name), n.raw(c.c_char_p, label))

    def set_rig_enabled(self, rig: Rig, is_enabled: bool) -> bool:
        """Sets whether it takes requests. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_rig_enabled", c.c_uint64(self.handle), n.raw(c.c_uint64, rig), n.raw(c.c_bool, is_enabled))

    def set_rig_socket(self, rig: Rig, anchor: Anchor) -> bool:
        """Has its sounds come from an anchor, or with zero from itself. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_rig_socket", c.c_uint64(self.handle), n.raw(c.c_uint64, rig), n.raw(c.c_uint64, anchor))

    def set_rig_speaker(self, rig: Rig, speaker: str | None) -> bool:
        """Sets the speaker whose lines it says, or with null none. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_rig_speaker", c.c_uint64(self.handle), n.raw(c.c_uint64, rig), n.raw(c.c_char_p, speaker))

    def set_listener(self, index: int, listener: Listener | None = None) -> bool:
        """Adds or moves one of four listeners. Null removes any but the first. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_listener", c.c_uint64(self.handle), n.raw(c.c_uint32, index), n.options(listener))

    def set_listening(self, listening: str | None) -> bool:
        """Sets what the player listens on: `speakers`, `headphones` or `mono`. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_listening", c.c_uint64(self.handle), n.raw(c.c_char_p, listening))

    def add_anchor(self, position: Vector) -> Anchor | None:
        """Adds a point for sounds to follow. Threads: any, one call on the engine at a time."""
        return n.given(Anchor, c.c_uint64, "foley_add_anchor", c.c_uint64(self.handle), n.raw(n.RawVector, position))

    def set_anchor_position(self, anchor: Anchor, position: Vector) -> bool:
        """Moves it, and at the next update all that follows it. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_anchor_position", c.c_uint64(self.handle), n.raw(c.c_uint64, anchor), n.raw(n.RawVector, position))

    def remove_anchor(self, anchor: Anchor) -> bool:
        """Removes it. Threads: any, one call on the engine at a time."""
        return n.call("foley_remove_anchor", c.c_uint64(self.handle), n.raw(c.c_uint64, anchor))

    def set_room(self, name: str | None, json: str | None) -> bool:
        """Adds or replaces a room, from the keys that a script's `room` step has. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_room", c.c_uint64(self.handle), n.raw(c.c_char_p, name), n.raw(c.c_char_p, json))

    def remove_room(self, name: str | None) -> bool:
        """Removes it. Threads: any, one call on the engine at a time."""
        return n.call("foley_remove_room", c.c_uint64(self.handle), n.raw(c.c_char_p, name))

    def room_at(self, position: Vector) -> str | None:
        """Gives the name of the room that holds a point. Threads: any, one call on the engine at a time."""
        return n.given(str, c.c_char_p, "foley_room_at", c.c_uint64(self.handle), n.raw(n.RawVector, position))

    def set_portal(self, name: str | None, json: str | None) -> bool:
        """Adds or replaces a portal, from the keys that a script's `portal` step has. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_portal", c.c_uint64(self.handle), n.raw(c.c_char_p, name), n.raw(c.c_char_p, json))

    def set_portal_open(self, name: str | None, open: float) -> bool:
        """Swings it, from 0 for shut to 1 for wide open. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_portal_open", c.c_uint64(self.handle), n.raw(c.c_char_p, name), n.raw(c.c_float, open))

    def remove_portal(self, name: str | None) -> bool:
        """Removes it, and leaves a wall. Threads: any, one call on the engine at a time."""
        return n.call("foley_remove_portal", c.c_uint64(self.handle), n.raw(c.c_char_p, name))

    def open_submitter(self) -> Submitter:
        """Gives a submitter, which all threads can share. Threads: any, one call on the engine at a time."""
        return Submitter(n.opened("foley_open_submitter", c.c_uint64(self.handle)))

    def parameter_id(self, name: str | None) -> int | None:
        """Gives a parameter's number, for a submitter. Threads: any, one call on the engine at a time."""
        return n.given(int, c.c_uint16, "foley_parameter_id", c.c_uint64(self.handle), n.raw(c.c_char_p, name))

    def add_emitter(self, name: str | None, options: Emit | None = None) -> Emitter | None:
        """Adds an emitter of an event, a pack or a sound. One that loops in 3D costs nothing while it is far away. Threads: any, one call on the engine at a time."""
        return n.given(Emitter, c.c_uint64, "foley_add_emitter", c.c_uint64(self.handle), n.raw(c.c_char_p, name), n.options(options))

    def add_saved_emitter(self, json: str | None, position: Vector) -> Emitter | None:
        """Adds one from the JSON that a scene keeps, which may have its event in place. Threads: any, one call on the engine at a time."""
        return n.given(Emitter, c.c_uint64, "foley_add_saved_emitter", c.c_uint64(self.handle), n.raw(c.c_char_p, json), n.raw(n.RawVector, position))

    def remove_emitter(self, emitter: Emitter) -> bool:
        """Removes it, and cuts its sound. Threads: any, one call on the engine at a time."""
        return n.call("foley_remove_emitter", c.c_uint64(self.handle), n.raw(c.c_uint64, emitter))

    def play_emitter(self, emitter: Emitter) -> bool:
        """Plays it. Threads: any, one call on the engine at a time."""
        return n.call("foley_play_emitter", c.c_uint64(self.handle), n.raw(c.c_uint64, emitter))

    def stop_emitter(self, emitter: Emitter) -> bool:
        """Stops it. Threads: any, one call on the engine at a time."""
        return n.call("foley_stop_emitter", c.c_uint64(self.handle), n.raw(c.c_uint64, emitter))

    def finish_emitter(self, emitter: Emitter) -> bool:
        """Lets it come to its own end. Threads: any, one call on the engine at a time."""
        return n.call("foley_finish_emitter", c.c_uint64(self.handle), n.raw(c.c_uint64, emitter))

    def fade_out_emitter(self, emitter: Emitter, seconds: float) -> bool:
        """Fades it out. Threads: any, one call on the engine at a time."""
        return n.call("foley_fade_out_emitter", c.c_uint64(self.handle), n.raw(c.c_uint64, emitter), n.raw(c.c_double, seconds))

    def set_emitter_position(self, emitter: Emitter, position: Vector) -> bool:
        """Moves it. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_emitter_position", c.c_uint64(self.handle), n.raw(c.c_uint64, emitter), n.raw(n.RawVector, position))

    def set_emitter_direction(self, emitter: Emitter, direction: Vector) -> bool:
        """Turns its cone. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_emitter_direction", c.c_uint64(self.handle), n.raw(c.c_uint64, emitter), n.raw(n.RawVector, direction))

    def set_emitter_volume(self, emitter: Emitter, volume: float, fade: float) -> bool:
        """Moves its volume to a linear gain, in so many seconds. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_emitter_volume", c.c_uint64(self.handle), n.raw(c.c_uint64, emitter), n.raw(c.c_float, volume), n.raw(c.c_double, fade))

    def set_emitter_shape(self, emitter: Emitter, json: str | None) -> bool:
        """Gives it a shape, or with null makes it a point. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_emitter_shape", c.c_uint64(self.handle), n.raw(c.c_uint64, emitter), n.raw(c.c_char_p, json))

    def set_emitter_parameter(self, emitter: Emitter, name: str | None, value: float) -> bool:
        """Gives it a value of its own for a parameter. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_emitter_parameter", c.c_uint64(self.handle), n.raw(c.c_uint64, emitter), n.raw(c.c_char_p, name), n.raw(c.c_float, value))

    def set_emitter_label(self, emitter: Emitter, name: str | None, label: str | None) -> bool:
        """The same, for a parameter that has labels. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_emitter_label", c.c_uint64(self.handle), n.raw(c.c_uint64, emitter), n.raw(c.c_char_p, name), n.raw(c.c_char_p, label))

    def is_emitter_sounding(self, emitter: Emitter) -> bool | None:
        """Gives whether it has an instance, rather than being idle or dormant. Threads: any, one call on the engine at a time."""
        return n.given(bool, c.c_bool, "foley_is_emitter_sounding", c.c_uint64(self.handle), n.raw(c.c_uint64, emitter))

    def add_trigger(self, json: str | None, position: Vector) -> Trigger | None:
        """Adds a trigger, from the JSON that has its `rules`. Threads: any, one call on the engine at a time."""
        return n.given(Trigger, c.c_uint64, "foley_add_trigger", c.c_uint64(self.handle), n.raw(c.c_char_p, json), n.raw(n.RawVector, position))

    def send(self, trigger: Trigger, message: str | None) -> bool:
        """Sends it a message. Threads: any, one call on the engine at a time."""
        return n.call("foley_send", c.c_uint64(self.handle), n.raw(c.c_uint64, trigger), n.raw(c.c_char_p, message))

    def set_trigger_position(self, trigger: Trigger, position: Vector) -> bool:
        """Moves it. Threads: any, one call on the engine at a time."""
        return n.call("foley_set_trigger_position", c.c_uint64(self.handle), n.raw(c.c_uint64, trigger), n.raw(n.RawVector, position))

    def remove_trigger(self, trigger: Trigger) -> bool:
        """Removes it, and cuts all that it started. Threads: any, one call on the engine at a time."""
        return n.call("foley_remove_trigger", c.c_uint64(self.handle), n.raw(c.c_uint64, trigger))


class Writer(n.Object):
    """Takes the samples of a live source."""

    def push(self, samples: n.Floats) -> int | None:
        """Pushes `length` interleaved samples, and gives how many frames there was room for. `taken` may be null. Threads: any, one call on the object at a time. It never waits."""
        return n.given(int, c.c_uint64, "foley_writer_push", c.c_uint64(self.handle), *n.floats(samples))

    def buffered(self) -> float | None:
        """Gives how much waits to be played. Threads: any, one call on the object at a time. It never waits."""
        return n.given(float, c.c_double, "foley_writer_buffered", c.c_uint64(self.handle))

    def close(self) -> bool:
        """Frees it. Threads: any, one call on the object at a time."""
        return n.call("foley_writer_close", c.c_uint64(self.handle))


class Microphone(n.Object):
    """A microphone that is listening."""

    def has_failed(self) -> bool | None:
        """Gives whether the device has gone. Threads: any number at once. It never waits."""
        return n.given(bool, c.c_bool, "foley_microphone_has_failed", c.c_uint64(self.handle))

    def close(self) -> bool:
        """Lets go of the device. Threads: any, one call on the object at a time."""
        return n.call("foley_microphone_close", c.c_uint64(self.handle))


class Tap(n.Object):
    """Gives the samples of a bus."""

    def read(self, samples: n.Floats) -> int | None:
        """Fills up to `length` interleaved samples, and gives how many frames that was. Threads: any, one call on the object at a time. It never waits."""
        return n.given(int, c.c_uint64, "foley_tap_read", c.c_uint64(self.handle), *n.floats(samples))

    def close(self) -> bool:
        """Stops it, and frees it. Threads: any, one call on the object at a time."""
        return n.call("foley_tap_close", c.c_uint64(self.handle))


class Analyzer(n.Object):
    """Measures a bus's loudness and spectrum."""

    def loudness(self) -> Loudness | None:
        """Fills `loudness`. Threads: any, one call on the object at a time."""
        return n.filled(Loudness, "foley_analyzer_loudness", c.c_uint64(self.handle))

    def spectrum(self, bands: n.Floats) -> bool:
        """Fills `length` bands of equal width in octaves, in decibels. Threads: any, one call on the object at a time."""
        return n.call("foley_analyzer_spectrum", c.c_uint64(self.handle), *n.floats(bands))

    def close(self) -> bool:
        """Stops it, and frees it. Threads: any, one call on the object at a time."""
        return n.call("foley_analyzer_close", c.c_uint64(self.handle))


class Renderer(n.Object):
    """The audio thread's half of an engine whose output is `manual` or `offline`."""

    def prepare(self, rate: int, channels: int) -> bool:
        """Has it convert to another rate or number of channels than its engine's. This allocates. Threads: any, one call on the object at a time."""
        return n.call("foley_renderer_prepare", c.c_uint64(self.handle), n.raw(c.c_uint32, rate), n.raw(c.c_uint32, channels))

    def render(self, samples: n.Floats) -> bool:
        """Fills `length` samples, interleaved. If it fails, they are silent. Threads: any, one call on the renderer at a time. It never waits, allocates or frees."""
        return n.call("foley_renderer_render", c.c_uint64(self.handle), *n.floats(samples))

    def set_latency(self, seconds: float) -> bool:
        """Says how long it is until the next sample is heard. Call it before each render, for `foley_heard`. Threads: any, one call on the renderer at a time. It never waits, allocates or frees."""
        return n.call("foley_renderer_set_latency", c.c_uint64(self.handle), n.raw(c.c_double, seconds))

    def close(self) -> bool:
        """Frees it. Stop your callback first. Threads: any, one call on the object at a time."""
        return n.call("foley_renderer_close", c.c_uint64(self.handle))


class Submitter(n.Object):
    """Queues commands for the engine's next update."""

    def register(self, priority: str | None) -> int | None:
        """Adds an object to post from, whose commands are `critical`, `spam`, or with null `normal`. Threads: any number at once. It never waits."""
        return n.given(int, c.c_uint64, "foley_submitter_register", c.c_uint64(self.handle), n.raw(c.c_char_p, priority))

    def unregister(self, object: int) -> bool:
        """Removes it. Threads: any number at once. It never waits."""
        return n.call("foley_submitter_unregister", c.c_uint64(self.handle), n.raw(c.c_uint64, object))

    def set_position(self, object: int, position: Vector) -> bool:
        """Moves it. Threads: any number at once. It never waits."""
        return n.call("foley_submitter_set_position", c.c_uint64(self.handle), n.raw(c.c_uint64, object), n.raw(n.RawVector, position))

    def set_parameter(self, object: int, id: int, value: float) -> bool:
        """Gives it a value of its own for a parameter. Threads: any number at once. It never waits."""
        return n.call("foley_submitter_set_parameter", c.c_uint64(self.handle), n.raw(c.c_uint64, object), n.raw(c.c_uint16, id), n.raw(c.c_float, value))

    def set_global_parameter(self, id: int, value: float) -> bool:
        """Sets a parameter for everything that has no value of its own. Threads: any number at once. It never waits."""
        return n.call("foley_submitter_set_global_parameter", c.c_uint64(self.handle), n.raw(c.c_uint16, id), n.raw(c.c_float, value))

    def post(self, object: int, playable: int, options: Cue | None = None) -> int | None:
        """Plays what `foley_load` has numbered. `options` and `playing` may be null. Threads: any number at once. It never waits."""
        return n.given(int, c.c_uint64, "foley_submitter_post", c.c_uint64(self.handle), n.raw(c.c_uint64, object), n.raw(c.c_uint32, playable), n.options(options))

    def stop(self, playing: int, fade: float) -> bool:
        """Stops a post. With a negative `fade`, it has its clips' own. Threads: any number at once. It never waits."""
        return n.call("foley_submitter_stop", c.c_uint64(self.handle), n.raw(c.c_uint64, playing), n.raw(c.c_double, fade))

    def close(self) -> bool:
        """Frees it, once no thread uses it. Threads: any, one call on the object at a time."""
        return n.call("foley_submitter_close", c.c_uint64(self.handle))


def version() -> str | None:
    """Gives the library's version, such as `0.1.0`. Threads: any."""
    return n.given(str, c.c_char_p, "foley_version")


def open(folder: str | None, config: Config | None = None) -> Engine:
    """Opens a project's folder, or a folder of its banks. `config` may be null. Up to 64 engines can be open. Threads: any."""
    return Engine(n.opened("foley_open", n.raw(c.c_char_p, folder), n.options(config)))


def open_init_bank(bytes: bytes, config: Config | None = None) -> Engine:
    """Opens an engine from the bytes of an init bank, which are copied. Load the other banks after it. Threads: any."""
    return Engine(n.opened("foley_open_init_bank", bytes, c.c_uint64(len(bytes)), n.options(config)))


def list_devices() -> str | None:
    """Gives the devices that can play, as a JSON list of objects with `id`, `name` and `isDefault`. It can take a moment. Threads: any."""
    return n.given(str, c.c_char_p, "foley_list_devices")


def list_microphones() -> str | None:
    """Gives those that can record, likewise. Threads: any."""
    return n.given(str, c.c_char_p, "foley_list_microphones")
