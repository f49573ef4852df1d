//! How a call ends: a code, and a message that the thread can ask for.

use std::{
    cell::RefCell,
    ffi::c_char,
    io::Write,
    panic::{AssertUnwindSafe, catch_unwind},
};

use foley_engine::{Error, Problems, Refusal, TagError};

/// Zero is success. A code above zero is a refusal: the call had no effect, as happens in any game. One below zero is a
/// mistake. Later versions may add codes of both kinds.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoleyResult {
    /// It was done.
    Ok = 0,
    /// For a reason that has no code of its own.
    Refused = 1,
    /// What the handle stood for has ended or been removed, or it is not of that kind or that engine.
    Stale = 2,
    /// Nothing has that name.
    UnknownName = 3,
    /// A number is NaN, or outside its range.
    InvalidNumber = 4,
    /// A cooldown, a polyphony or a limit on instances stands in the way.
    Limited = 5,
    /// It would be too far away to hear.
    OutOfRange = 6,
    /// Its sounds are not loaded.
    NotLoaded = 7,
    /// A pool, a queue or a table is full.
    Full = 8,
    /// There is no such value at present.
    Absent = 9,
    /// A pointer that is needed is null.
    Null = -1,
    /// A text is not UTF-8.
    BadText = -2,
    /// The handle of an engine, or of another object that has a `close`, is closed or was never one.
    BadHandle = -3,
    /// A struct's `size` is too small, or a word or a count is not one that the call takes.
    BadArgument = -4,
    /// A project, a bank or some JSON has errors, or a file or a device cannot be opened.
    Invalid = -5,
    /// The object is in another call, on this thread or another.
    Busy = -6,
    /// Foley has a bug. The object that met it can now only be closed.
    Panic = -7,
}

/// Only the last two allocate, so the audio thread can fail without doing so.
#[derive(Debug)]
pub(crate) enum Failure {
    Refused(Refusal),
    Plain(FoleyResult, &'static str),
    Word(String),
    Invalid(String),
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

pub(crate) const NULL: Failure =
    Failure::Plain(FoleyResult::Null, "a pointer that is needed is null");
pub(crate) const ABSENT: Failure =
    Failure::Plain(FoleyResult::Absent, "there is no such value at present");

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Invalid(problems.to_string())
    }
}

impl From<TagError> for Failure {
    fn from(error: TagError) -> Self {
        Self::Word(error.to_string())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused(refusal) => Self::Refused(refusal),
            other => Self::Invalid(other.to_string()),
        }
    }
}

fn code_of(refusal: Refusal) -> FoleyResult {
    match refusal {
        Refusal::Stale => FoleyResult::Stale,
        Refusal::UnknownName => FoleyResult::UnknownName,
        Refusal::InvalidNumber => FoleyResult::InvalidNumber,
        Refusal::Cooldown | Refusal::Polyphony | Refusal::InstanceLimit => FoleyResult::Limited,
        Refusal::OutOfRange => FoleyResult::OutOfRange,
        Refusal::NotLoaded => FoleyResult::NotLoaded,
        Refusal::Full => FoleyResult::Full,
        _ => FoleyResult::Refused,
    }
}

const MESSAGE_BYTES: usize = 2048;

thread_local! {
    static MESSAGE: RefCell<[u8; MESSAGE_BYTES]> = const { RefCell::new([0; MESSAGE_BYTES]) };
}

/// One that is too long is cut between letters.
fn tell(code: FoleyResult, message: impl std::fmt::Display) -> FoleyResult {
    MESSAGE.with_borrow_mut(|bytes| {
        let mut room = &mut bytes[..MESSAGE_BYTES - 1];
        let _ = write!(room, "{message}");
        let written = MESSAGE_BYTES - 1 - room.len();
        let end = bytes[..written].utf8_chunks().next().map_or(0, |chunk| chunk.valid().len());
        bytes[end] = 0;
    });
    code
}

/// Every call goes through this, so that no panic unwinds into C.
pub(crate) fn guard(work: impl FnOnce() -> Outcome) -> FoleyResult {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => FoleyResult::Ok,
        Ok(Err(Failure::Refused(refusal))) => tell(code_of(refusal), refusal),
        Ok(Err(Failure::Plain(code, message))) => tell(code, message),
        Ok(Err(Failure::Word(message))) => tell(FoleyResult::BadArgument, message),
        Ok(Err(Failure::Invalid(message))) => tell(FoleyResult::Invalid, message),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
            tell(FoleyResult::Panic, format_args!("Foley has panicked: {text}"))
        }
    }
}

/// Like [`guard`], for a call that gives a value. That is zero if it fails.
pub(crate) fn answer<T: Default>(
    out: Option<&mut T>,
    work: impl FnOnce() -> Outcome<T>,
) -> FoleyResult {
    guard(|| {
        let out = out.ok_or(NULL)?;
        *out = T::default();
        work().map(|value| *out = value)
    })
}

/// Why this thread's latest call that did not succeed ended so. It lasts until the thread's next such call.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn foley_message() -> *const c_char {
    MESSAGE.with(|bytes| bytes.as_ptr().cast_const().cast())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Table;

    fn message() -> String {
        let bytes = MESSAGE.with_borrow(|bytes| *bytes);
        std::ffi::CStr::from_bytes_until_nul(&bytes).unwrap().to_str().unwrap().to_owned()
    }

    #[test]
    fn a_panic_is_a_code_and_a_message_and_leaves_its_object_fit_only_to_close() {
        static TABLE: Table<u8, 1> = Table::new(1);
        let handle = TABLE.open(0).unwrap();
        assert_eq!(guard(|| TABLE.alone(handle, |it| panic!("at {it}"))), FoleyResult::Panic);
        assert_eq!(message(), "Foley has panicked: at 0");
        assert_eq!(guard(|| TABLE.alone(handle, |_| Ok(()))), FoleyResult::Panic);
        assert_eq!(guard(|| TABLE.close(handle)), FoleyResult::Ok);
        assert_eq!(guard(|| TABLE.alone(TABLE.open(1)?, |_| Ok(()))), FoleyResult::Ok);
        assert_eq!(guard(|| TABLE.alone(handle, |_| Ok(()))), FoleyResult::BadHandle);
    }

    #[test]
    fn a_long_message_is_cut_between_letters() {
        assert_eq!(
            guard(|| Err(Failure::Invalid("é".repeat(MESSAGE_BYTES)))),
            FoleyResult::Invalid
        );
        assert_eq!(message(), "é".repeat(MESSAGE_BYTES / 2 - 1));
    }
}
