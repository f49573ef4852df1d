//! The schema of `foley.json`.

use foley::Dimension;
use serde_json::Value;

use super::shapes::*;

const EFFECTS: [&str; 11] = [
    "lowPass",
    "highPass",
    "bandPass",
    "lowShelf",
    "highShelf",
    "peaking",
    "compressor",
    "limiter",
    "delay",
    "reverb",
    "distortion",
];
const EFFECT_SETTINGS: [(&str, &str); 20] = [
    ("frequency", "Filters: hertz"),
    ("q", "Filters: sharpness"),
    ("gainDb", "Shelves and peaking"),
    ("thresholdDb", "compressor"),
    ("ratio", "compressor"),
    ("kneeDb", "compressor"),
    ("attack", "compressor: seconds"),
    ("release", "compressor, limiter: seconds"),
    ("makeupDb", "compressor"),
    ("ceilingDb", "limiter"),
    ("time", "delay: seconds"),
    ("feedback", "delay"),
    ("wet", "The effect's level"),
    ("dry", "The input's level"),
    ("decay", "reverb: seconds to fall 60 dB"),
    ("damping", "reverb"),
    ("highCut", "reverb: hertz"),
    ("size", "reverb"),
    ("preDelay", "reverb: seconds"),
    ("driveDb", "distortion"),
];

pub(super) fn bus() -> Value {
    let own = [
        ("type!", either([names(&EFFECTS), text()]), "A built-in effect, or one of the game's own"),
        ("name", text(), "Its type unless given"),
        ("sidechain", text(), "A bus that keys it"),
    ];
    let mut effect = object(
        own.into_iter()
            .chain(EFFECT_SETTINGS.map(|(key, meaning)| (key, curved(number()), meaning))),
    );
    effect["additionalProperties"] = curved(number());
    object([
        ("name!", text(), "master sets up the root"),
        ("parent", text(), "The master unless given"),
        ("volume", curved(gain()), "Linear"),
        ("mute", flag(), "Whether it starts muted"),
        ("solo", flag(), "Whether it starts soloed"),
        ("effects", list(effect), "In order, before the fader"),
        ("sends", sends(), "Other buses that it feeds"),
    ])
}

pub(super) fn bus_values() -> Vec<Key> {
    vec![
        ("volume", gain(), "Linear"),
        ("sends", by_name(gain()), "Levels, by target"),
        ("effects", by_name(by_name(number())), "Settings, by effect"),
    ]
}

pub(super) fn thresholds() -> Vec<Key> {
    vec![
        ("maxCommandsPerTick", count(), "Submitted commands that one update takes"),
        ("criticalMinPerTick", count(), "Of those, how many critical ones are owed"),
        ("normalMaxPerTick", count(), "The most normal ones"),
        ("spamMaxPerTick", count(), "The most spam"),
        ("spamDropPerTick", count(), "The most old spam that is dropped under overload"),
        ("maxPendingSpam", count(), "Past this, spam is refused"),
        ("impactCellSize", size(), "Impacts in a cell this large merge"),
        ("logEveryTicks", count(), "How often the counters are logged"),
    ]
}

pub(super) fn speakers() -> Value {
    either([names(&["stereo", "quad", "5.1", "7.1"]), serde_json::json!({ "enum": [5.1, 7.1] })])
}

pub(super) fn settings() -> Vec<Key> {
    let duck = object([
        ("when!", text(), "The bus that is listened to"),
        ("duck!", text(), "The bus that is lowered"),
        ("byDb", number(), "The depth"),
        ("attack", size(), "Seconds to reach it"),
        ("release", size(), "Seconds to recover"),
        ("hold", size(), "Seconds before recovering"),
        ("thresholdDb", number(), "The peak that counts as audible"),
    ]);
    let snapshot = object([
        ("name!", text(), "What the game starts"),
        ("fade", size(), "Seconds"),
        ("fadeOut", size(), "Seconds; its fade unless given"),
        ("priority", number(), "Higher ones lie over lower"),
        ("buses", by_name(object(bus_values())), "What it pulls each bus towards"),
    ]);
    let parameter = object([
        ("name!", text(), "What the game sets"),
        ("min", number(), "0 unless given"),
        ("max", number(), "1 unless given"),
        ("labels", list(text()), "Names for its values"),
        ("default", text(), "A number or a label"),
        ("smoothing", size(), "Seconds to reach a new value"),
    ]);
    let space = object([
        ("distanceScale", size(), "Metres in one of the game's units"),
        ("plane", names(&["xy", "xz"]), "For a 2D game"),
        ("speedOfSound", size(), "Metres a second"),
        ("occludedDb", number(), "The level of a fully occluded sound"),
        ("occludedLowPass", size(), "Its cut-off in hertz"),
    ]);
    let scene = object([
        ("budget", count(), "Looping 3D emitters that are live at once"),
        ("liveStickiness", within(0.0, 1.0), "Scales a live one's distance"),
        ("fadeInSeconds", size(), "On gaining a place"),
        ("fadeOutSeconds", size(), "On losing it"),
        ("raysPerFrame", count(), "For occlusion"),
        ("occlusionSeconds", size(), "How long a change in occlusion takes"),
    ]);
    let sizes = vec![
        ("capacity", count(), "Commands in each queue"),
        ("maxObjects", count(), "Objects that are registered at once"),
    ];
    let banks = object([
        ("path", text(), "The folder that they are written to"),
        ("init", text(), "The bank that holds this file"),
        ("default", text(), "The bank that holds whatever no other does"),
        ("content", by_name(list(text())), "More banks, each with its files and folders"),
    ]);
    let decoding = object([
        ("roundTo16Bits", flag(), "Halves the memory of deeper files"),
        ("portable", flag(), "Gives Vorbis the same bits on every platform"),
    ]);
    vec![
        ("buses", list(bus()), "The mixer"),
        ("ducking", list(duck), "Buses that make way for others"),
        ("snapshots", list(snapshot), "Mixes that the game can fade to"),
        ("limiter", flag(), "Whether the master ends in one"),
        ("parameters", list(parameter), "Values that the game sets"),
        (
            "tags",
            object(
                Dimension::ALL.map(|(name, _)| (name, list(text()), "More tags of this dimension")),
            ),
            "More state tags",
        ),
        ("space", space, "How positions are heard"),
        ("speakers", speakers(), "What is mixed for"),
        ("scene", scene, "Emitters"),
        ("queue", object([sizes, thresholds()].concat()), "Commands from any thread"),
        ("banks", banks, "How the project is packed"),
        ("decoding", decoding, "How files become samples"),
        ("maxVoices", count(), "Voices that render at once"),
        ("instancePool", count(), "Instances that exist at once"),
        ("commandRing", count(), "Commands in flight to the audio thread"),
    ]
}
