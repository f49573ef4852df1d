//! What the npm package needs besides the header's calls: memory for their arguments, and JavaScript's own objects.

use std::{cell::RefCell, collections::BTreeMap, ffi::c_void, io};

use foley_engine::{Engine, EngineBuilder, Error};
use js_sys::{Float64Array, Function, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::{boundary::FoleyVector, notices::foley_update_with};

thread_local! {
    /// By address. Words, so that any struct is aligned.
    static BLOCKS: RefCell<BTreeMap<usize, Vec<u64>>> = RefCell::default();
    /// Where the next engine that is opened plays to, and what takes its recording.
    static NEXT: RefCell<(JsValue, Option<Function>)> = const { RefCell::new((JsValue::UNDEFINED, None)) };
    /// What takes each recording. A writer has to be `Send`, so it holds only an index.
    static RECORDERS: RefCell<Vec<Option<Function>>> = RefCell::default();
    /// Those of the updates that are under way, the innermost last.
    static OCCLUDERS: RefCell<Vec<Function>> = RefCell::default();
}

/// Gives so many bytes of zeros, until `foley_web_free`.
#[unsafe(no_mangle)]
extern "C" fn foley_web_allocate(bytes: usize) -> *mut u64 {
    let mut block = vec![0; bytes / 8 + 1];
    let start = block.as_mut_ptr();
    BLOCKS.with_borrow_mut(|blocks| blocks.insert(start.addr(), block));
    start
}

#[unsafe(no_mangle)]
extern "C" fn foley_web_free(address: usize) {
    BLOCKS.with_borrow_mut(|blocks| blocks.remove(&address));
}

/// Sets what the next engine plays into, and the function that is given its recording, a piece at a time.
#[wasm_bindgen(js_name = prepareOpen)]
pub fn prepare_open(node: JsValue, recorder: Option<Function>) {
    NEXT.set((node, recorder));
}

struct Recorder(usize);

impl io::Write for Recorder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let take =
            RECORDERS.with_borrow(|all| all[self.0].clone()).ok_or(io::ErrorKind::NotFound)?;
        let taken = take.call1(&JsValue::NULL, &Uint8Array::from(bytes));
        taken.map(|_| bytes.len()).map_err(|_| io::Error::other("its function threw"))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        RECORDERS.with_borrow_mut(|all| all[self.0] = None);
    }
}

/// The builder with what was prepared, and the way to start it.
pub(crate) fn configure(
    mut builder: EngineBuilder,
) -> (EngineBuilder, impl FnOnce(EngineBuilder) -> Result<Engine, Error>) {
    let (node, recorder) = NEXT.replace((JsValue::UNDEFINED, None));
    if recorder.is_some() {
        builder = builder.record_to(RECORDERS.with_borrow_mut(|all| {
            all.push(recorder);
            Recorder(all.len() - 1)
        }));
    }
    (builder, move |builder| foley_web::start_into(builder, &node))
}

extern "C" fn occlude(from: FoleyVector, to: FoleyVector, _: *mut c_void) -> f32 {
    let ends = Float64Array::from(&[from.x, from.y, from.z, to.x, to.y, to.z][..]);
    let occluder = OCCLUDERS.with_borrow(|all| all.last().cloned());
    occluder.and_then(|it| it.call1(&JsValue::NULL, &ends).ok()?.as_f64()).unwrap_or(0.0) as f32
}

/// `foley_update_with`, for a function that takes both ends of a ray. Returns the number of notices, or a failure's code.
#[wasm_bindgen(js_name = updateWith)]
pub fn update_with(engine: u64, occluder: Function) -> i32 {
    OCCLUDERS.with_borrow_mut(|all| all.push(occluder));
    let mut notices = 0;
    let code = foley_update_with(engine, Some(occlude), std::ptr::null_mut(), Some(&mut notices));
    OCCLUDERS.with_borrow_mut(Vec::pop);
    if (code as i32) < 0 { code as i32 } else { notices as i32 }
}
