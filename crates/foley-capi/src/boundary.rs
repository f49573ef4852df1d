//! What crosses from C and back: texts, vectors, arrays and structs that carry their size.

use std::{
    cell::RefCell,
    ffi::{CStr, CString, c_char},
};

use foley_engine::{Document, Json, Position, Seconds};

use crate::result::{Failure, FoleyResult, NULL, Outcome};

/// A text in UTF-8 that ends in a zero. It is not kept after the call.
#[repr(transparent)]
#[derive(Clone, Copy, Default)]
pub struct FoleyText(*const c_char);

impl FoleyText {
    pub(crate) fn optional(&self) -> Outcome<Option<&str>> {
        // SAFETY: Only C can make one that is not null, and the header has it end in a zero and outlast the call.
        let text = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_str());
        text.transpose().map_err(|_| Failure::Plain(FoleyResult::BadText, "a text is not UTF-8"))
    }

    pub(crate) fn get(&self) -> Outcome<&str> {
        self.optional()?.ok_or(NULL)
    }

    /// The value whose name it is; `None` if it is null.
    pub(crate) fn word<T: Copy>(&self, choices: &[(&str, T)]) -> Outcome<Option<T>> {
        let find = |word| {
            let names = || Vec::from_iter(choices.iter().map(|(name, _)| name));
            let found = choices.iter().find(|(name, _)| *name == word).map(|(_, value)| *value);
            found.ok_or_else(|| Failure::Word(format!("{word:?} is not one of {:?}", names())))
        };
        self.optional()?.map(find).transpose()
    }

    pub(crate) fn document<T: Document>(&self) -> Outcome<T> {
        Ok(T::from_json(self.get()?.as_bytes()).into_result()?)
    }

    /// Reads JSON that is no document by itself, as a part of the one that `around` makes.
    pub(crate) fn within<T: Document>(
        &self,
        around: impl FnOnce(Json) -> serde_json::Value,
    ) -> Outcome<T> {
        let part = Json::parse(self.get()?.as_bytes()).into_result()?;
        Ok(T::from_tree(&around(part).into()).into_result()?)
    }
}

/// A position or a direction. Space is right-handed, and a listener at rest faces -Z with +X to its right.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq)]
pub struct FoleyVector {
    /// To the right.
    pub x: f64,
    /// Up.
    pub y: f64,
    /// Backwards.
    pub z: f64,
}

impl From<FoleyVector> for Position {
    fn from(FoleyVector { x, y, z }: FoleyVector) -> Self {
        Self([x, y, z])
    }
}

impl FoleyVector {
    /// As a direction, for which all zeros is none.
    pub(crate) fn direction(self) -> Option<Self> {
        Some(self).filter(|it| *it != Self::default())
    }
}

/// A negative time stands for the definition's own.
pub(crate) fn own_unless(seconds: f64) -> Option<Seconds> {
    if seconds < 0.0 { None } else { Some(Seconds(seconds)) }
}

/// C's texts end at a zero, so any within this one are left out.
pub(crate) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}

/// A text for C to read, until this thread is given the next.
pub(crate) fn lend(text: impl AsRef<str>) -> *const c_char {
    thread_local!(static LENT: RefCell<CString> = RefCell::default());
    LENT.with_borrow_mut(|lent| {
        *lent = c_text(text.as_ref());
        lent.as_ptr()
    })
}

/// # Safety
/// `start` is null, or points to `length` values that outlast the borrow.
pub(crate) unsafe fn array<'a, T>(start: *const T, length: u64) -> Outcome<&'a [T]> {
    let Some(length) = checked_length::<T>(start.is_null(), length)? else { return Ok(&[]) };
    // SAFETY: It is not null, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts(start, length) })
}

/// # Safety
/// As for [`array()`], and nothing else uses them meanwhile.
pub(crate) unsafe fn array_mut<'a, T>(start: *mut T, length: u64) -> Outcome<&'a mut [T]> {
    let Some(length) = checked_length::<T>(start.is_null(), length)? else { return Ok(&mut []) };
    // SAFETY: It is not null, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts_mut(start, length) })
}

/// `None` for an empty array, which may be null.
fn checked_length<T>(is_null: bool, length: u64) -> Outcome<Option<usize>> {
    match length {
        0 => Ok(None),
        _ if is_null => Err(NULL),
        _ if length > (isize::MAX as usize / size_of::<T>()) as u64 => {
            Err(Failure::Plain(FoleyResult::BadArgument, "no array can have that length"))
        }
        _ => Ok(Some(length as usize)),
    }
}

/// A struct whose first field is its size as the game was built with it, in a `u32`. Its other fields are as the header
/// says, or zero. A field that is added goes past the size that it had, so never into
/// padding, and means with zero what the struct meant before.
pub(crate) trait Growing: Copy + Default {
    /// Its size in the first version that had it.
    const LEAST: usize = size_of::<Self>();
}

/// The bytes that the game's struct and ours have in common.
///
/// # Safety
/// `theirs` is null, or points to a struct that is as large as its `size` says.
unsafe fn shared_bytes<T: Growing>(theirs: *const T) -> Outcome<usize> {
    // SAFETY: The caller vouches for it, and each such struct starts with its size.
    let size = *unsafe { theirs.cast::<u32>().as_ref() }.ok_or(NULL)? as usize;
    let too_small = Failure::Plain(
        FoleyResult::BadArgument,
        "a struct's size is too small; set it with sizeof",
    );
    (size >= T::LEAST).then(|| size.min(size_of::<T>())).ok_or(too_small)
}

/// The game's struct, or `None` for null.
///
/// # Safety
/// As for [`shared_bytes`].
pub(crate) unsafe fn read<T: Growing>(theirs: *const T) -> Outcome<Option<T>> {
    if theirs.is_null() {
        return Ok(None);
    }
    let mut own = T::default();
    // SAFETY: Both structs have at least so many bytes, and they have the same fields there.
    unsafe {
        theirs.cast::<u8>().copy_to_nonoverlapping((&raw mut own).cast(), shared_bytes(theirs)?)
    };
    Ok(Some(own))
}

/// Fills all of the game's struct that this version knows, but for its size.
///
/// # Safety
/// As for [`shared_bytes`], and it can be written to.
pub(crate) unsafe fn write<T: Growing>(theirs: *mut T, own: T) -> Outcome {
    const SIZE: usize = size_of::<u32>();
    // SAFETY: Both structs have at least so many bytes.
    unsafe {
        let rest = shared_bytes(theirs)? - SIZE;
        theirs
            .cast::<u8>()
            .add(SIZE)
            .copy_from_nonoverlapping((&raw const own).cast::<u8>().add(SIZE), rest);
    }
    Ok(())
}
