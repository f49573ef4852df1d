//! System programs that some tests need.

use std::{ffi::OsStr, io::Write, process::Command};

/// Whether the running test has to be skipped for want of one of `programs`.
pub fn lacks(programs: &[&str]) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let missing = programs
        .iter()
        .find(|program| !std::env::split_paths(&path).any(|folder| folder.join(program).is_file()));
    missing.inspect(|program| skip(&format!("{program} is not installed"))).is_some()
}

/// Says by name that the running test is skipped.
///
/// # Panics
/// If `FOLEY_NO_SKIPS` is set, as it is in CI.
pub fn skip(reason: &str) {
    assert!(
        !foley_script::internal::is_switched_on("FOLEY_NO_SKIPS"),
        "no test may be skipped here, but {reason}"
    );
    // Written directly, because the test harness hides what a passing test prints.
    let _ = writeln!(
        std::io::stderr(),
        "SKIPPED {}: {reason}",
        std::thread::current().name().unwrap_or("a test")
    );
}

/// Runs a program that must succeed, and returns its output.
pub fn output(program: &str, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Vec<u8> {
    let output = Command::new(program).args(arguments).output().unwrap();
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Raw little-endian 32-bit floats.
pub fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|sample| f32::from_le_bytes(*sample)).collect()
}
