//! A user's folder, away from the checkout and its settings.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::cargo::{Outcome, cargo, root};

/// It is deleted when dropped.
pub struct Outside(pub PathBuf);

impl Outside {
    pub fn new() -> Outcome<Self> {
        let folder = std::env::temp_dir().join(format!("foley-outside-{}", std::process::id()));
        fs::create_dir(&folder).map_err(|error| format!("{folder:?}: {error}"))?;
        Ok(Self(folder))
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Outcome {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
        Ok(fs::write(path, bytes)?)
    }

    /// Copies in a file of the checkout.
    pub fn copy(&self, from: &str, to: &str) -> Outcome {
        self.write(to, fs::read(root().join(from)).map_err(|error| format!("{from}: {error}"))?)
    }

    /// Makes a program with one dependency, at the versions in `lock`.
    pub fn program(&self, name: &str, dependency: &str, main: &str, lock: &str) -> Outcome {
        let own = name.replace('/', "-");
        let package = format!("[package]\nname = \"{own}\"\nedition = \"2024\"\n");
        self.write(
            &format!("{name}/Cargo.toml"),
            format!("{package}[dependencies]\n{dependency}"),
        )?;
        self.write(&format!("{name}/src/main.rs"), main)?;
        self.copy(lock, &format!("{name}/Cargo.lock"))
    }

    pub fn cargo<'a>(
        &self,
        within: &str,
        target: &Path,
        arguments: impl IntoIterator<Item = &'a str>,
    ) -> Command {
        let mut command = cargo(arguments);
        command.current_dir(self.0.join(within)).env("CARGO_TARGET_DIR", target);
        command
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// A path as a TOML string.
pub fn quoted(path: &Path) -> String {
    serde_json::Value::from(path.to_string_lossy()).to_string()
}
