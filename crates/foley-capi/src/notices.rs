//! Updating an engine, and what it then tells.

use std::ffi::{CString, c_char, c_void};

use foley_engine::{Ending, Engine, Frame, InstanceId, Notice, Position, SpeechEnd, Upcoming};

use crate::{
    boundary::{FoleyVector, Growing, c_text, write},
    engine::{ENGINES, FoleyEngine, Host},
    result::{ABSENT, FoleyResult, NULL, answer, guard},
    things::Things,
};

/// What a notice tells of. Later versions may add kinds.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum FoleyNoticeKind {
    /// One that this header has no kind for. Pass it over.
    #[default]
    Other = 0,
    /// The instance `subject` starts on `frame`.
    Started = 1,
    /// The instance is over from `frame`. `name` is `finished`, `stopped` or `stolen`.
    Ended = 2,
    /// The emitter `subject` has played to its end.
    EmitterEnded = 3,
    /// The emitter was stopped, faded out or stolen from.
    EmitterSilent = 4,
    /// The instance passed `beat` of `bar`, on `frame`.
    Beat = 5,
    /// The instance passed the marker or cue `name`, on `frame`.
    Marker = 6,
    /// The piece `name` of the instance's music came in, on `frame`.
    Piece = 7,
    /// A beat is about to come.
    BeatAhead = 8,
    /// A cue is about to come.
    MarkerAhead = 9,
    /// A piece is about to come in.
    PieceAhead = 10,
    /// `name` says `text`, from `frame` to `end`. The subject is its instance.
    Caption = 11,
    /// The speech `subject` is over. `name` is `finished`, `stopped`, `interrupted`, `dropped` or `refused`.
    Said = 12,
    /// The load `subject` is over. `text` has its problems, if it failed.
    Loaded = 13,
    /// The instance's stream was late, on `frame`.
    Dropout = 14,
    /// The output has found a device, or lost one, as `text` says.
    Device = 15,
    /// The files in `text`, one on each line, have been taken in.
    Reloaded = 16,
    /// Something that was loaded or named has the problem in `text`.
    Problem = 17,
    /// What `text` says has gone wrong, and the rest plays on.
    Fault = 18,
}

/// Something that has happened. What its kind does not name is zero or empty. Its texts last until the next update.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoleyNotice {
    /// `sizeof` this struct.
    pub size: u32,
    /// What it tells of.
    pub kind: FoleyNoticeKind,
    /// The handle of an instance, an emitter, a speech or a load.
    pub subject: u64,
    /// When it happened, or will.
    pub frame: u64,
    /// When a caption ends.
    pub end: u64,
    /// The bar, from 0.
    pub bar: u64,
    /// The beat within the bar, from 0.
    pub beat: u32,
    /// Whether a caption has the next two.
    pub is_placed: bool,
    /// Where it comes from, clockwise from ahead.
    pub degrees: f32,
    /// How many metres away it is.
    pub distance: f32,
    /// A name, as its kind says.
    pub name: *const c_char,
    /// A text, likewise.
    pub text: *const c_char,
}

impl Growing for FoleyNotice {}

/// Says how much of the sound is blocked on the straight way between two points, from 0 to 1. It must not throw, and
/// finds the engine busy.
pub type FoleyOccluder =
    Option<extern "C" fn(listener: FoleyVector, source: FoleyVector, user: *mut c_void) -> f32>;

/// A notice, with the texts that C's will point to.
#[derive(Default)]
pub(crate) struct Kept {
    kind: FoleyNoticeKind,
    subject: u64,
    frames: [Frame; 2],
    beat: (u64, u32),
    direction: Option<foley_engine::Direction>,
    name: CString,
    text: CString,
}

impl Kept {
    fn new(kind: FoleyNoticeKind, subject: u64, frame: Frame) -> Self {
        Self { kind, subject, frames: [frame, Frame(0)], ..Self::default() }
    }

    fn named(self, name: &str) -> Self {
        Self { name: c_text(name), ..self }
    }

    fn telling(kind: FoleyNoticeKind, subject: u64, text: impl ToString) -> Self {
        Self { kind, subject, text: c_text(&text.to_string()), ..Self::default() }
    }

    fn of(notice: &Notice, things: &mut Things) -> Self {
        use FoleyNoticeKind as Kind;
        let mut timed = |kind, instance: &InstanceId, frame: &Frame| {
            Self::new(kind, things.instances.of(*instance), *frame)
        };
        match notice {
            Notice::Started { instance, frame, .. } => timed(Kind::Started, instance, frame),
            Notice::Dropout { instance, frame, .. } => timed(Kind::Dropout, instance, frame),
            Notice::Beat { instance, frame, bar, beat, .. } => {
                Self { beat: (*bar, *beat), ..timed(Kind::Beat, instance, frame) }
            }
            Notice::Marker { instance, frame, name, .. } => {
                timed(Kind::Marker, instance, frame).named(name)
            }
            Notice::Piece { instance, frame, piece, .. } => {
                timed(Kind::Piece, instance, frame).named(piece.as_deref().unwrap_or_default())
            }
            Notice::Ahead { instance, frame, what, .. } => match what {
                Upcoming::Beat { bar, beat, .. } => {
                    Self { beat: (*bar, *beat), ..timed(Kind::BeatAhead, instance, frame) }
                }
                Upcoming::Cue(name) => timed(Kind::MarkerAhead, instance, frame).named(name),
                Upcoming::Piece(piece) => timed(Kind::PieceAhead, instance, frame)
                    .named(piece.as_deref().unwrap_or_default()),
                _ => Self::default(),
            },
            Notice::Caption(caption) => Self {
                frames: [caption.start, caption.end],
                direction: caption.direction,
                ..Self::telling(
                    Kind::Caption,
                    things.instances.known(caption.instance),
                    &caption.text,
                )
                .named(&caption.speaker)
            },
            Notice::Ended { instance, frame, why, .. } => {
                Self::new(Kind::Ended, things.instances.ending(*instance), *frame).named(
                    match why {
                        Ending::Finished => "finished",
                        Ending::Stolen => "stolen",
                        _ => "stopped",
                    },
                )
            }
            Notice::Said { speech, why, .. } => {
                Self::new(Kind::Said, things.speeches.ending(*speech), Frame(0)).named(match why {
                    SpeechEnd::Finished => "finished",
                    SpeechEnd::Interrupted => "interrupted",
                    SpeechEnd::Dropped => "dropped",
                    SpeechEnd::Refused(_) => "refused",
                    _ => "stopped",
                })
            }
            Notice::EmitterEnded { emitter, .. } => {
                Self::telling(Kind::EmitterEnded, things.emitters.known(*emitter), "")
            }
            Notice::EmitterSilent { emitter, .. } => {
                Self::telling(Kind::EmitterSilent, things.emitters.known(*emitter), "")
            }
            Notice::Loaded { load, problems, .. } => {
                Self::telling(Kind::Loaded, things.loads.ending(*load), problems)
            }
            Notice::Device(change) => Self::telling(Kind::Device, 0, change),
            Notice::Reloaded { files, .. } => Self::telling(Kind::Reloaded, 0, files.join("\n")),
            Notice::Problem(problem) => Self::telling(Kind::Problem, 0, problem),
            Notice::Fault(fault) => Self::telling(Kind::Fault, 0, fault),
            _ => Self::default(),
        }
    }
}

fn update(
    engine: FoleyEngine,
    notices: Option<&mut u32>,
    run: impl FnOnce(&mut Engine) -> &[Notice],
) -> FoleyResult {
    answer(notices.or(Some(&mut 0)), || {
        ENGINES.alone(engine, |Host { engine, things, notices, scheduled, .. }| {
            *scheduled = 0;
            things.forget_ended();
            notices.clear();
            notices.extend(run(engine).iter().map(|notice| Kept::of(notice, things)));
            Ok(notices.len() as u32)
        })
    })
}

/// Call it once a frame. It gives how many notices there are, unless `notices` is null.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_update(engine: FoleyEngine, notices: Option<&mut u32>) -> FoleyResult {
    update(engine, notices, Engine::update)
}

/// Like `foley_update`, and casts this frame's rays for acoustic emitters. `occluder` is called on this thread, with
/// `user`.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_update_with(
    engine: FoleyEngine,
    occluder: FoleyOccluder,
    user: *mut c_void,
    notices: Option<&mut u32>,
) -> FoleyResult {
    let Some(occluder) = occluder else { return answer(notices, || Err(NULL)) };
    let vector = |Position([x, y, z])| FoleyVector { x, y, z };
    update(engine, notices, |engine| {
        engine.update_with(&mut |from, to| occluder(vector(from), vector(to), user))
    })
}

/// Fills `notice` with one of the latest update's.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_notice(
    engine: FoleyEngine,
    index: u32,
    notice: *mut FoleyNotice,
) -> FoleyResult {
    guard(|| {
        ENGINES.alone(engine, |host| {
            let kept = host.notices.get(index as usize).ok_or(ABSENT)?;
            let (degrees, distance) =
                kept.direction.map(|it| (it.degrees, it.distance.0)).unwrap_or_default();
            let own = FoleyNotice {
                size: 0,
                kind: kept.kind,
                subject: kept.subject,
                frame: kept.frames[0].0,
                end: kept.frames[1].0,
                bar: kept.beat.0,
                beat: kept.beat.1,
                is_placed: kept.direction.is_some(),
                degrees,
                distance,
                name: kept.name.as_ptr(),
                text: kept.text.as_ptr(),
            };
            // SAFETY: The header has the game pass null, or as much memory as it says.
            unsafe { write(notice, own) }
        })
    })
}
