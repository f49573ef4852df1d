//! Running Cargo.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// With the examples, dependencies have the features that Clippy checked them with, and are not checked again.
pub const DOC: [&str; 5] = ["doc", "--workspace", "--no-deps", "--lib", "--examples"];

pub fn root() -> PathBuf {
    // Cargo sets this when it runs the task, so a moved checkout is still found.
    let own =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&own).parent().map(Path::to_owned).unwrap_or_default()
}

pub fn target_folder() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// A crate that is released.
pub struct Package {
    pub name: String,
    pub folder: PathBuf,
    pub features: Vec<String>,
}

pub fn metadata() -> Outcome<serde_json::Value> {
    Ok(serde_json::from_str(&output(&mut cargo([
        "metadata",
        "--format-version",
        "1",
        "--no-deps",
    ]))?)?)
}

pub fn published() -> Outcome<Vec<Package>> {
    let metadata = metadata()?;
    let all = metadata["packages"].as_array().ok_or("Cargo lists no packages")?;
    let read = |package: &serde_json::Value| {
        let features = package["features"].as_object()?.keys().filter(|name| *name != "default");
        Some(Package {
            name: package["name"].as_str()?.to_owned(),
            folder: Path::new(package["manifest_path"].as_str()?).parent()?.to_owned(),
            features: features.cloned().collect(),
        })
    };
    let released = all.iter().filter(|package| package["publish"].is_null());
    released
        .map(|package| read(package).ok_or("Cargo's metadata has changed shape".into()))
        .collect()
}

pub fn cargo<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root()).args(arguments);
    command
}

pub fn run(command: &mut Command) -> Outcome {
    let status = command
        .status()
        .map_err(|error| format!("{:?} did not start: {error}", command.get_program()))?;
    let words: Vec<_> = [command.get_program()]
        .into_iter()
        .chain(command.get_args())
        .map(|word| word.to_string_lossy())
        .collect();
    status.success().then_some(()).ok_or_else(|| format!("`{}` failed", words.join(" ")).into())
}

/// What `command` prints, if it succeeds.
pub fn output(command: &mut Command) -> Outcome<String> {
    let output = command.stderr(std::process::Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// The feature flags that this machine can build. Without ALSA's headers, says how to get them.
pub fn features() -> &'static [&'static str] {
    let pkg_config = std::env::var_os("PKG_CONFIG").unwrap_or_else(|| "pkg-config".into());
    let has_alsa = || {
        Command::new(pkg_config)
            .args(["--exists", "alsa"])
            .status()
            .is_ok_and(|status| status.success())
    };
    if !cfg!(target_os = "linux") || has_alsa() {
        return &[];
    }
    let installers = [
        ("dnf", "sudo dnf install alsa-lib-devel pkgconf"),
        ("pacman", "sudo pacman -S alsa-lib pkgconf"),
        ("zypper", "sudo zypper install alsa-devel pkgconf"),
        ("apk", "sudo apk add alsa-lib-dev pkgconf"),
    ];
    let installer = installers.into_iter().find(|(program, _)| is_installed(program));
    let line = installer.map_or("sudo apt-get install libasound2-dev pkg-config", |(_, line)| line);
    eprintln!(
        "ALSA's headers are missing, so this goes on without a sound device. To get them: {line}"
    );
    &["--no-default-features", "--features", "symphonia,opus,aac,caf,sofa,vorbis-encoder"]
}

pub fn is_installed(program: &str) -> bool {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join(program).is_file())
}
