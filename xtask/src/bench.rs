//! Finding OpenAL Soft, and starting the benchmark.

use std::{path::PathBuf, process::Command};

use crate::cargo::{Outcome, cargo, is_installed, run, target_folder};

pub const MANIFEST: &str = "xtask/bench/Cargo.toml";

pub fn measure(parts: &[String]) -> Outcome {
    let mut command = cargo(["run", "--release", "--manifest-path", MANIFEST, "--"]);
    let needs_peers = parts.is_empty()
        || parts.iter().any(|part| ["peers", "fast", "frame"].contains(&part.as_str()));
    if needs_peers
        && std::env::var_os("OPENAL_LIBRARY").is_none()
        && let Some(library) = fetch_openal()?
    {
        command.env("OPENAL_LIBRARY", library);
    }
    run(command.args(parts).env("FOLEY_CHART", target_folder().join("cost-against-quality.svg")))
}

/// A current OpenAL Soft, if there is a way to get one. Distributions ship versions so old that
/// their default resampler is a cheaper one.
fn fetch_openal() -> Outcome<Option<PathBuf>> {
    let prefix = target_folder().join("openal");
    let library = prefix.join(if cfg!(target_os = "macos") {
        "lib/libopenal.dylib"
    } else {
        "lib/libopenal.so"
    });
    if !library.exists() && is_installed("micromamba") {
        run(Command::new("micromamba")
            .args(["create", "-yq", "-c", "conda-forge", "openal-soft", "-p"])
            .arg(&prefix))?;
    }
    Ok(library.exists().then_some(library))
}
