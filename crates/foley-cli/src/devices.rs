//! `foley devices`, and finding the one that a flag names.

use foley::{Problem, device};
use serde_json::json;

use crate::messages::{Failure, answer, note};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(Arguments { json }: &Arguments) {
    let devices = device::list();
    if *json {
        let row =
            |it: &device::Device| json!({ "id": it.id, "name": it.name, "default": it.is_default });
        return answer(json!(devices.iter().map(row).collect::<Vec<_>>()));
    } else if devices.is_empty() {
        note("there is no sound device");
    }
    for device in devices {
        let mark = if device.is_default { '*' } else { ' ' };
        answer(format_args!(
            "{mark} {:24} {}",
            device.id.escape_debug().to_string(),
            device.name.escape_debug()
        ));
    }
}

/// The id of the device that has this id or name.
pub(crate) fn find(wanted: &str) -> Result<String, Failure> {
    let mut devices = device::list();
    devices.sort_by_key(|device| device.id != wanted);
    let found =
        devices.into_iter().find(|it| it.id == wanted || it.name.eq_ignore_ascii_case(wanted));
    let cause = || format!("no sound device {wanted:?}; `foley devices` lists them");
    found.map(|device| device.id).ok_or_else(|| Failure::Input(Problem::error("", cause()).into()))
}
