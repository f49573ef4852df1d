//! Commands from many threads at once.

use foley_engine::{
    Category, Cue, ObjectId, ParameterId, PlayableId, PlayingId, Priority, Refusal, Submitter,
};

use crate::{
    boundary::{FoleyText, FoleyVector, Growing, own_unless, read},
    engine::{FoleyEngine, ask},
    result::{FoleyResult, answer, guard},
    table::Table,
};

/// Queues commands for the engine's next update.
pub type FoleySubmitter = u64;

static SUBMITTERS: Table<Submitter, 256> = Table::new(7);

const PRIORITIES: [(&str, Priority); 3] =
    [("critical", Priority::Critical), ("normal", Priority::Normal), ("spam", Priority::Spam)];
const CATEGORIES: [(&str, Category); 8] = [
    ("general", Category::General),
    ("ambient", Category::Ambient),
    ("impact", Category::Impact),
    ("footstep", Category::Footstep),
    ("weapon", Category::Weapon),
    ("voice", Category::Voice),
    ("music", Category::Music),
    ("ui", Category::Ui),
];

/// More about a submitted post. Start from `FOLEY_CUE_INIT`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FoleyCue {
    /// `sizeof` this struct.
    pub size: u32,
    /// A linear gain; usually 1. Of impacts that merge, the loudest plays.
    pub volume: f32,
    /// Whether it has a `position` in place of its object's.
    pub is_placed: bool,
    /// Where it is.
    pub position: FoleyVector,
    /// `general`, `ambient`, `impact`, `footstep`, `weapon`, `voice`, `music` or `ui`; or null for the first.
    pub category: FoleyText,
    /// `critical`, `normal` or `spam`; or null for its object's.
    pub priority: FoleyText,
}

impl Growing for FoleyCue {}

/// Gives a submitter, which all threads can share.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_open_submitter(
    engine: FoleyEngine,
    submitter: Option<&mut FoleySubmitter>,
) -> FoleyResult {
    ask(engine, submitter, |engine, _| SUBMITTERS.open(engine.submitter()))
}

/// Gives a parameter's number, for a submitter.
///
/// Threads: any, one call on the engine at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_parameter_id(
    engine: FoleyEngine,
    name: FoleyText,
    id: Option<&mut u16>,
) -> FoleyResult {
    ask(engine, id, |engine, _| Ok(engine.parameter_id(name.get()?).ok_or(Refusal::UnknownName)?.0))
}

/// Adds an object to post from, whose commands are `critical`, `spam`, or with null `normal`.
///
/// Threads: any number at once. It never waits.
#[unsafe(no_mangle)]
pub extern "C" fn foley_submitter_register(
    submitter: FoleySubmitter,
    priority: FoleyText,
    object: Option<&mut u64>,
) -> FoleyResult {
    answer(object, || {
        SUBMITTERS.shared(submitter, |own| {
            Ok(own.register(priority.word(&PRIORITIES)?.unwrap_or(Priority::Normal))?.0)
        })
    })
}

/// Removes it.
///
/// Threads: any number at once. It never waits.
#[unsafe(no_mangle)]
pub extern "C" fn foley_submitter_unregister(
    submitter: FoleySubmitter,
    object: u64,
) -> FoleyResult {
    guard(|| SUBMITTERS.shared(submitter, |own| Ok(own.unregister(ObjectId(object))?)))
}

/// Moves it.
///
/// Threads: any number at once. It never waits.
#[unsafe(no_mangle)]
pub extern "C" fn foley_submitter_set_position(
    submitter: FoleySubmitter,
    object: u64,
    position: FoleyVector,
) -> FoleyResult {
    guard(|| SUBMITTERS.shared(submitter, |own| Ok(own.set_position(ObjectId(object), position)?)))
}

/// Gives it a value of its own for a parameter.
///
/// Threads: any number at once. It never waits.
#[unsafe(no_mangle)]
pub extern "C" fn foley_submitter_set_parameter(
    submitter: FoleySubmitter,
    object: u64,
    id: u16,
    value: f32,
) -> FoleyResult {
    guard(|| {
        SUBMITTERS.shared(submitter, |own| {
            Ok(own.set_parameter(ObjectId(object), ParameterId(id), value)?)
        })
    })
}

/// Sets a parameter for everything that has no value of its own.
///
/// Threads: any number at once. It never waits.
#[unsafe(no_mangle)]
pub extern "C" fn foley_submitter_set_global_parameter(
    submitter: FoleySubmitter,
    id: u16,
    value: f32,
) -> FoleyResult {
    guard(|| {
        SUBMITTERS.shared(submitter, |own| Ok(own.set_global_parameter(ParameterId(id), value)?))
    })
}

/// Plays what `foley_load` has numbered. `options` and `playing` may be null.
///
/// Threads: any number at once. It never waits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foley_submitter_post(
    submitter: FoleySubmitter,
    object: u64,
    playable: u32,
    options: *const FoleyCue,
    playing: Option<&mut u64>,
) -> FoleyResult {
    answer(playing.or(Some(&mut 0)), || {
        let mut cue = Cue::new(PlayableId(playable));
        // SAFETY: The header has the game pass null, or as much memory as it says.
        if let Some(own) = unsafe { read(options) }? {
            cue = own
                .category
                .word(&CATEGORIES)?
                .into_iter()
                .fold(cue.strength(own.volume), Cue::category);
            cue = own.priority.word(&PRIORITIES)?.into_iter().fold(cue, Cue::priority);
            cue = if own.is_placed { cue.position(own.position) } else { cue };
        }
        SUBMITTERS.shared(submitter, |own| Ok(own.post(ObjectId(object), cue)?.0))
    })
}

/// Stops a post. With a negative `fade`, it has its clips' own.
///
/// Threads: any number at once. It never waits.
#[unsafe(no_mangle)]
pub extern "C" fn foley_submitter_stop(
    submitter: FoleySubmitter,
    playing: u64,
    fade: f64,
) -> FoleyResult {
    guard(|| {
        SUBMITTERS.shared(submitter, |own| Ok(own.stop(PlayingId(playing), own_unless(fade))?))
    })
}

/// Frees it, once no thread uses it.
///
/// Threads: any, one call on the object at a time.
#[unsafe(no_mangle)]
pub extern "C" fn foley_submitter_close(submitter: FoleySubmitter) -> FoleyResult {
    guard(|| SUBMITTERS.close(submitter))
}
