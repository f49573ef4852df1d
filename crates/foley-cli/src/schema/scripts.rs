//! The schemas of scripts, and of what a scene saves.

use serde_json::{Value, json};

use super::{definitions, settings, shapes::*};

fn event() -> Value {
    either([text(), object([definitions::event(), vec![("format", count(), "1")]].concat())])
}

fn rules() -> Value {
    list(object([
        ("start!", text(), "The message that plays it"),
        ("event!", event(), "A name, or an event"),
        ("stop", text(), "The message that stops it"),
    ]))
}

pub(super) fn emitter() -> Vec<Key> {
    vec![
        ("event!", event(), "A name, or an event"),
        ("autoplay", flag(), "Whether it plays once it is added"),
        ("volume", gain(), "Linear"),
        ("sourceRadius", size(), "Metres; a larger one is occluded more gradually"),
        ("acoustic", flag(), "Whether rays occlude it"),
    ]
}

pub(super) fn trigger() -> Vec<Key> {
    vec![("rules!", rules(), "What each message plays")]
}

fn step() -> Value {
    let listener = object([
        ("index", within(0.0, 3.0), "Which listener"),
        ("remove", flag(), "Takes it away"),
        ("position", point(), "Where it is"),
        ("forward", point(), "The way that it faces"),
        ("up", point(), "The top of its head"),
    ]);
    let named = [
        ("play", "Plays an event, a pack or a sound"),
        ("start", "Plays an emitter"),
        ("trigger", "Adds a trigger"),
        ("message", "Sends a message to a trigger"),
        ("unlink", "Removes an emitter or a trigger"),
        ("submit", "Posts through the queue"),
        ("loadBank", "Loads a bank"),
        ("unloadBank", "Unloads a bank"),
        ("post", "Posts an id to a rig"),
        ("startLoop", "Starts a rig's loop"),
        ("stopLoop", "Stops a rig's loop"),
        ("stop", "Stops an instance"),
        ("pause", "Pauses an instance"),
        ("resume", "Resumes an instance"),
        ("seek", "Moves an instance's playhead"),
        ("set", "Changes an instance"),
        ("anchor", "Makes or moves an anchor"),
        ("parameter", "Sets a parameter"),
        ("snapshot", "Starts a snapshot"),
        ("release", "Releases a snapshot"),
        ("removeBus", "Removes a bus"),
        ("stopAll", "Stops all on a bus"),
        ("object", "An object of the queue"),
        ("bus", "A bus"),
        ("rig", "A rig"),
        ("as", "A name for later steps"),
        ("parent", "An anchor to follow"),
        ("surface", "The request's surface"),
        ("to", "A trigger, or seconds"),
        ("value", "A number or a label"),
        ("instance", "The instance that has the value"),
        ("profile", "A rig's profile"),
        ("socket", "A rig's anchor"),
    ];
    let flags = [
        ("loop", "Starts it over until stopped"),
        ("ignorePause", "Plays on while its bus is paused"),
        ("fallback", "Whether broader ids are tried"),
        ("interface", "Never placed, and never paused"),
        ("remove", "Takes it away"),
        ("mute", "For a bus"),
        ("solo", "For a bus"),
        ("paused", "For a bus"),
        ("enabled", "For a rig"),
    ];
    let others = vec![
        ("at", size(), "Seconds from the start"),
        ("emitter", event(), "Adds an emitter"),
        ("pump", object(settings::thresholds()), "Changes the pump's thresholds"),
        ("listener", listener, "Moves a listener"),
        ("addBus", settings::bus(), "Adds a bus"),
        ("pitch", pitch(), "Like tape speed"),
        ("position", point(), "Where it is"),
        ("direction", point(), "The way that its cone faces"),
        ("occlusion", within(0.0, 1.0), "How hidden it is"),
        ("fadeIn", size(), "Seconds"),
        ("fade", fade(), "Seconds"),
        ("offset", size(), "Seconds in at which it starts"),
        (
            "sync",
            object([
                ("to!", text(), "An instance with a tempo"),
                ("on", names(&["beat", "bar"]), "What to wait for"),
            ]),
            "Waits for a beat",
        ),
        ("parameters", by_name(text()), "Its own values"),
        ("state", list(text()), "Tags"),
        ("intensity", within(0.0, 1.0), "For a snapshot"),
        ("playerVolume", gain(), "For a bus"),
        ("rules", rules(), "For a trigger"),
        ("priority", names(&["critical", "normal", "spam"]), "Which queue"),
        (
            "category",
            names(&["general", "ambient", "impact", "footstep", "weapon", "voice", "music", "ui"]),
            "Impacts merge",
        ),
        ("strength", gain(), "Its volume; the strongest impact plays"),
    ];
    let simple = named
        .map(|(key, meaning)| (key, text(), meaning))
        .into_iter()
        .chain(flags.map(|(key, meaning)| (key, flag(), meaning)));
    object(simple.chain(others).chain(settings::bus_values()).chain(emitter().into_iter().skip(1)))
}

pub(super) fn script() -> Vec<Key> {
    let rig = object([
        ("profile", text(), "Its profile"),
        ("position", point(), "Where it is"),
        ("state", list(text()), "Its tags"),
    ]);
    let kinds = [
        "define",
        "launch",
        "change",
        "listen",
        "setParameter",
        "changeBus",
        "stopBus",
        "makeBus",
        "dropBus",
        "setSnapshot",
        "refitted",
        "edited",
        "note",
        "running",
    ];
    vec![
        ("project", text(), "Its project's folder, from its own"),
        ("seconds", size(), "How long it lasts"),
        ("rigs", by_name(rig), "By name"),
        ("recording", json!({ "type": "object" }), "Written by the recorder"),
        (
            "timeline!",
            list(either([step(), one_of(json!({ "type": "object" }), &kinds)])),
            "Its steps",
        ),
    ]
}
