//! Writes `foley.h` and the wrappers for C#, Python and TypeScript. Its test fails while they are out of date.

mod csharp;
mod header;
mod python;
mod typescript;

use std::path::{Path, PathBuf};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Each file, and what it should hold.
fn fresh_files() -> Outcome<[(PathBuf, String); 4]> {
    let library = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates/foley-capi");
    let config = cbindgen::Config::from_file(library.join("cbindgen.toml"))?;
    let mut text = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(library.join("src/lib.rs"))
        .generate()?
        .write(&mut text);
    let text = String::from_utf8(text)?;
    let header = header::Header::read(&text)?;
    Ok([
        (library.join("bindings/csharp/Foley.cs"), csharp::wrapper(&header)),
        (library.join("bindings/python/foley/__init__.py"), python::wrapper(&header)),
        (library.join("../foley-web/npm/calls.ts"), typescript::wrapper(&header)),
        (library.join("include/foley.h"), text),
    ])
}

fn main() -> Outcome<()> {
    Ok(fresh_files()?.into_iter().try_for_each(|(path, text)| std::fs::write(path, text))?)
}

#[test]
fn the_header_and_the_wrappers_are_those_of_the_source() {
    for (path, text) in fresh_files().unwrap() {
        assert!(
            std::fs::read_to_string(&path).unwrap() == text,
            "{path:?} is out of date; run `cargo xtask capi --write`"
        );
    }
}
