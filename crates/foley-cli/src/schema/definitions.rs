//! The schemas of what a project's folders hold.

use foley::limits;
use serde_json::Value;

use super::shapes::*;

fn cut() -> Value {
    object([("start", size(), "Seconds into the file"), ("end", size(), "Seconds into the file")])
}

fn markers() -> Value {
    list(object([("name!", text(), "What the game is told"), ("at!", size(), "Seconds")]))
}

pub(super) fn clip(more: Vec<Key>) -> Value {
    let clips = || up_to(limits::CLIP_NODES, shared("clip"));
    let keys = vec![
        ("sound", text(), "Plays a sound, a playlist or a pool"),
        ("random", clips(), "Plays one of these"),
        ("sequence", clips(), "Plays each in turn, with no gap"),
        ("layers", clips(), "Plays all at once"),
        ("switch", text(), "Plays the case for this parameter's value"),
        ("blend", text(), "Cross-fades its children along this parameter"),
        ("repeat", shared("clip"), "Plays this again and again"),
        ("silence", span(size()), "Rests for these seconds"),
        ("gain", curved(span(gain())), "Linear: a number, a range or a curve"),
        ("pitch", curved(span(pitch())), "Like tape speed"),
        ("delay", span(size()), "Seconds before it starts"),
        ("lowPass", curved(span(size())), "A cut-off in hertz"),
        ("highPass", curved(span(size())), "A cut-off in hertz"),
        ("fadeIn", fade(), "When it starts"),
        ("fadeOut", fade(), "When it is stopped"),
        ("fadeOnRetrigger", flag(), "Whether it fades out when its rig plays the event again"),
        ("weight", size(), "Its odds within a random clip"),
        ("cut", cut(), "sound: the part that plays"),
        ("loop", flag(), "sound, sequence: whether it repeats until stopped"),
        ("loopStart", size(), "sound: seconds into the file"),
        ("loopEnd", size(), "sound: seconds into the file"),
        ("stream", flag(), "sound: whether it is read from disk as it plays"),
        ("markers", markers(), "sound: moments in the file that the game is told of"),
        ("avoidLast", count(), "random: how many of the latest picks cannot come again"),
        ("shuffle", flag(), "random: whether each plays once before any again"),
        ("step", flag(), "sequence: whether each play takes only the next child"),
        ("cases", list(shared("case")), "switch: its clips"),
        (
            "sync",
            names(&["now", "beat", "bar", "end", "never"]),
            "switch: when a change is followed",
        ),
        ("fade", size(), "switch: seconds of cross-fade"),
        ("curve", curve(), "switch, blend: the cross-fade's shape"),
        ("keepPosition", flag(), "switch: whether the new case starts where the old one was"),
        ("children", list(shared("part")), "blend: its clips"),
        ("wait", span(size()), "repeat: seconds between plays"),
        ("waitFrom", names(&["end", "start"]), "repeat: from which end of the last play it waits"),
        ("waitFirst", flag(), "repeat: whether the first play waits too"),
        ("count", count(), "repeat: how many plays; for ever unless given"),
    ];
    let kinds: Vec<_> = keys[..8].iter().map(|key| key.0).collect();
    one_of(object([keys, more].concat()), &kinds)
}

pub(super) fn case() -> Value {
    clip(vec![
        ("when", text(), "A label, or the number from which it applies"),
        ("stinger", shared("clip"), "Plays once as it comes in"),
    ])
}

pub(super) fn blended() -> Value {
    clip(vec![("at!", span(number()), "The value, or the range, at which it is alone")])
}

pub(super) fn event() -> Vec<Key> {
    let strength = || either([flag(), within(0.0, 10.0)]);
    let cone = object([
        ("inner", within(0.0, 360.0), "Degrees of full level"),
        ("outer", within(0.0, 360.0), "Degrees beyond which it has outerGain"),
        ("outerGain", within(0.0, 1.0), "The level behind it"),
    ]);
    let tempo = object([
        ("bpm!", size(), "Beats a minute"),
        ("beatsPerBar", count(), "4 unless given"),
        ("offset", number(), "Seconds before the first beat"),
    ]);
    vec![
        ("clip!", shared("clip"), "What plays"),
        ("bus", text(), "The master unless given"),
        ("sends", sends(), "Other buses that it feeds"),
        ("is3D", flag(), "Whether a position pans and attenuates it"),
        ("distanceMin", size(), "Metres of full level"),
        ("distanceMax", size(), "Metres from which it is silent"),
        ("rolloff", rolloff(), "How it falls between the two"),
        ("cone", cone, "Makes it directional"),
        ("doppler", strength(), "How much its speed bends its pitch"),
        ("airAbsorption", strength(), "How much distance dulls it"),
        ("maxInstances", count(), "How many play at once"),
        (
            "stealMode",
            names(&["oldest", "quietest", "farthest", "none"]),
            "Which makes way for one more",
        ),
        ("virtualThresholdDb", number(), "Under this gain it renders nothing"),
        ("priority", number(), "The lowest goes virtual first"),
        ("tempo", tempo, "Its beat"),
        ("markers", markers(), "Moments after its start that the game is told of"),
    ]
}

pub(super) fn pack() -> Vec<Key> {
    let fade = || {
        object([
            ("time!", size(), "Seconds"),
            ("curve", names(&["exp", "linear"]), "exp unless given"),
        ])
    };
    let variation = object([
        ("id!", text(), "A sound, a playlist or a pool"),
        ("gain", gain(), "Linear"),
        ("cut", cut(), "The part that plays"),
    ]);
    let layer = object([
        ("name", text(), "Shown in the editor"),
        ("role", text(), "Free text"),
        ("gain", gain(), "Linear"),
        ("delaySec", size(), "Scaled on each fire by 0.8 to 1.2"),
        ("fadeIn", fade(), "On fire"),
        ("fadeOut", fade(), "On stop, and when the same rig fires again"),
        ("loop", flag(), "Whether it repeats until stopped"),
        (
            "every",
            object([("min!", size(), "Seconds"), ("max!", size(), "Seconds")]),
            "Fires it again and again, after such waits",
        ),
        ("variations!", up_to(limits::LAYER_VARIATIONS, variation), "It plays one of these"),
    ]);
    vec![
        ("name", text(), "Shown in the editor"),
        ("masterVolume", gain(), "Scales every layer"),
        ("layers!", up_to(limits::PACK_LAYERS, layer), "All play on each fire"),
    ]
}

pub(super) fn profile() -> Vec<Key> {
    let variant = object([
        ("sound", text(), "A sound, a playlist or a pool"),
        ("pack", text(), "A pack"),
        ("event", text(), "An event"),
        ("weight", size(), "Its odds"),
        ("volume", gain(), "Linear"),
        ("pitch", span(size()), "A range, drawn from on each play"),
    ]);
    let entry = object([
        ("event!", text(), "The id that it answers"),
        ("when", list(text()), "Tags that must all be set"),
        ("surface", text(), "The surface that it is for"),
        ("variants!", list(one_of(variant, &["sound", "pack", "event"])), "It plays one of these"),
        ("bus", text(), "The master unless given"),
        ("spatial", flag(), "Whether it is panned and attenuated"),
        ("minDistance", size(), "Metres of full level"),
        ("maxDistance", size(), "Metres from which it is silent"),
        ("rolloff", rolloff(), "How it falls between the two"),
        ("cooldown", size(), "Seconds for which its rig is refused another"),
        ("polyphony", count(), "How many its rig plays at once"),
        ("loop", flag(), "Whether it plays until stopped"),
        ("fadeTime", size(), "A loop's fades, in seconds"),
        ("placeholder", flag(), "Lets it have no variants"),
    ]);
    vec![
        ("parent", text(), "A profile whose entries follow its own"),
        ("entries", list(entry), "What it answers"),
    ]
}

pub(super) fn surface() -> Vec<Key> {
    vec![
        ("tag", text(), "The surface that its requests carry; its name unless given"),
        ("step", text(), "The id for a step"),
        ("land", text(), "The id for a landing"),
        ("takeoff", text(), "The id for a jump"),
        ("pitch", pitch(), "Scales all three"),
        ("volume", gain(), "Scales all three"),
        ("stepDistance", within(0.1, 10.0), "Scales the distance between steps"),
    ]
}

pub(super) fn playlist() -> Vec<Key> {
    vec![
        ("sounds!", up_to(limits::SET_SOUNDS, text()), "Each play takes the next"),
        ("shuffle", flag(), "Whether their order is random"),
    ]
}

pub(super) fn pool() -> Vec<Key> {
    vec![
        ("like!", text(), "The sound to start from"),
        ("size", within(1.0, limits::SET_SOUNDS as f64), "How many sounds it has; 8 unless given"),
    ]
}
