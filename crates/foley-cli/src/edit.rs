//! `foley edit`.

use std::{
    path::PathBuf,
    process::{Command, Stdio},
};

use foley_editor::Editor;

use crate::messages::{Failure, answer, note};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A project folder
    #[arg(default_value = ".")]
    project: PathBuf,
    /// The port to listen on, at 127.0.0.1 [default: any that is free]
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// Prints the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

pub(crate) fn run(Arguments { project, port, no_open }: &Arguments) -> Result<(), Failure> {
    let editor = Editor::bind(project, *port)?;
    answer(editor.url());
    note("the studio is at that address until you press Ctrl+C");
    if !no_open {
        let opener = if cfg!(windows) {
            "explorer"
        } else if cfg!(target_os = "macos") {
            "open"
        } else {
            "xdg-open"
        };
        // The address has been printed, so nothing is lost if there is no browser.
        let _ = Command::new(opener)
            .arg(editor.url())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
    }
    editor.serve()
}
