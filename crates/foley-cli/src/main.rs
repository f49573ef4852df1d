//! The `foley` command.

mod analyze;
mod bank;
mod check;
mod convert;
mod devices;
mod diff;
mod edit;
mod explain;
mod flags;
mod info;
mod init;
mod input;
mod lines;
mod loading;
mod memory;
mod messages;
mod parameters;
mod play;
mod render;
mod scan;
mod schema;
mod session;
mod setup;
mod similar;
mod upgrade;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use messages::Failure;

/// Renders, plays, inspects and checks game audio.
///
/// Exit status: 0 done, 1 bad input, 2 bad usage.
#[derive(Parser)]
#[command(name = "foley", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Renders a sound file, a pack, an event or a script to a WAV file
    Render(render::Arguments),
    /// Plays a sound file, a pack, an event or a script on the sound device
    Play(play::Arguments),
    /// Lists the sound devices
    Devices(devices::Arguments),
    /// Shows a sound file's rate, channels, exact length and loop points
    Info(info::Arguments),
    /// Measures loudness, peaks, clipping and loops, and fails if a limit is passed
    Analyze(analyze::Arguments),
    /// Validates a project, or one file
    Check(check::Arguments),
    /// Shows which entry a request takes, or which rule a change in music does, and why
    Explain(explain::Arguments),
    /// Makes a project, or adds to one: profiles for the binders and events, from the sounds that it finds
    Init(init::Arguments),
    /// Moves a project to the latest format of foley.json, and says what will sound different
    Upgrade(upgrade::Arguments),
    /// Reads the surface, activity and variant of each clip in a footstep library
    Scan(scan::Arguments),
    /// Opens the studio in a browser, to design, mix and profile a project
    Edit(edit::Arguments),
    /// Writes JSON Schemas, for text editors
    Schema(schema::Arguments),
    /// Says where and by how much two renders differ, and fails if they do
    Diff(diff::Arguments),
    /// Lists the sounds that sound most like one
    Similar(similar::Arguments),
    /// Shows which lines and recordings each language lacks, and exports a recording script
    Lines(lines::Arguments),
    /// Packs a project into banks, for shipping
    Bank(bank::Arguments),
    /// Converts the sound components of an older scene, and says what it could not carry over
    Convert(convert::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Render(arguments) => render::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Devices(arguments) => {
            devices::run(&arguments);
            Ok(())
        }
        Command::Info(arguments) => info::run(&arguments),
        Command::Analyze(arguments) => analyze::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Init(arguments) => init::run(&arguments),
        Command::Upgrade(arguments) => upgrade::run(&arguments),
        Command::Scan(arguments) => scan::run(&arguments),
        Command::Edit(arguments) => edit::run(&arguments),
        Command::Schema(arguments) => schema::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Similar(arguments) => similar::run(&arguments),
        Command::Lines(arguments) => lines::run(&arguments),
        Command::Bank(arguments) => bank::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
