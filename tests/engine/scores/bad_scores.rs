//! A fault in a score is told with its place.

use serde_json::json;

use super::{bar, piece, studio};

#[test]
fn each_fault_names_its_place_and_its_cause() {
    let plain = || piece("explore", [bar("a", 0.0)]);
    let of_segment = |segment| json!({ "pieces": [piece("explore", [segment])] });
    let with = |key: &str, item| json!({ "pieces": [plain()], key: [item] });
    for (music, place, cause) in [
        (json!({ "pieces": [] }), "clip.pieces", "at least one"),
        (json!({ "pieces": [plain(), plain()] }), "pieces[1]", "the same \"when\""),
        (json!({ "pieces": [piece("figth", [bar("a", 0.0)])] }), "pieces[0].when", "fight"),
        (of_segment(json!({ "sound": "a" })), "segments[0]", "needs a \"bpm\""),
        (of_segment(json!({ "sound": "a", "bpm": 0 })), "segments[0].bpm", "1"),
        (of_segment(json!({ "sound": "hit", "bpm": 120 })), "segments[0]", "less than one bar"),
        (of_segment(json!({ "sound": "a", "loop": true, "bpm": 120 })), "segments[0]", "no end"),
        (of_segment(json!({ "sound": "a", "bpm": 120, "bars": 1e-9 })), "segments[0]", "10 ms"),
        (
            of_segment(json!({ "sound": "a", "bpm": 120, "stem": "drums" })),
            "segments[0].stem",
            "drums",
        ),
        (
            of_segment(json!({ "sound": "a", "bpm": 120, "cues": [{ "name": "x", "bar": 1 }] })),
            "cues[0]",
            "before the segment's exit",
        ),
        (
            of_segment(json!({ "sound": "a", "bpm": 120, "changes": [{ "bar": 0, "beat": 4 }] })),
            "changes[0].beat",
            "4 beats",
        ),
        (
            of_segment(
                json!({ "sound": "a", "bpm": 120, "changes": [{ "bar": 2 }, { "bar": 1 }] }),
            ),
            "changes",
            "after the one before",
        ),
        (
            of_segment(json!({ "music": "mood", "pieces": [plain()], "bpm": 120, "bars": 1 })),
            "segments[0]",
            "inside other music",
        ),
        (with("transitions", json!({ "to": "explor" })), "transitions[0].to", "explore"),
        (
            with("transitions", json!({ "sync": { "cue": "drop" } })),
            "transitions[0].sync",
            "no segment has the cue",
        ),
        (with("transitions", json!({ "sync": {} })), "transitions[0].sync", "either"),
        (
            with("stems", json!({ "name": "x", "parameter": "heat", "when": 1, "upTo": 0 })),
            "stems[0].upTo",
            "before",
        ),
        (
            json!({ "pieces": [plain()], "stems": [
                { "name": "x", "parameter": "heat", "when": 0 },
                { "name": "x", "parameter": "heat", "when": 1 },
            ] }),
            "stems[1].name",
            "declared twice",
        ),
        (
            with("stingers", json!({ "name": "x", "clip": { "sound": "a", "loop": true } })),
            "stingers[0].clip",
            "end by itself",
        ),
    ] {
        let mut clip = music.clone();
        clip["music"] = json!("mood");
        let mut project = studio(json!({ "pieces": [plain()] })).0;
        let problems = match project.events.insert_json("bad", json!({ "clip": clip }).to_string())
        {
            Err(problems) => problems,
            Ok(_) => foley::Engine::builder(project).offline().unwrap().0.load("bad").unwrap_err(),
        };
        let text = problems.to_string();
        assert!(
            problems.len() == 1 && text.contains(&format!("{place}: ")) && text.contains(cause),
            "{music}: {text}"
        );
    }
}
