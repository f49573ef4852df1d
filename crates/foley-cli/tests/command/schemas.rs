//! The schemas, held to the readers.

use std::path::Path;

use foley_tests::studio::demo_folder;
use serde_json::{Value, json};

use crate::Game;

fn accepts(game: &Game, format: &str, document: &Value) -> Result<(), String> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:it", game.json(&format!("schema {format}"))).unwrap();
    let schema = compiler.compile("urn:it", &mut schemas).unwrap();
    schemas.validate(document, schema).map_err(|error| format!("{error:#}"))
}

fn files(folder: &Path) -> Vec<String> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() { files(&path) } else { vec![std::fs::read_to_string(path).unwrap()] }
        })
        .collect()
}

#[test]
fn the_demo_passes_and_mistakes_do_not() {
    let game = Game::new();
    let single = |file| vec![std::fs::read_to_string(demo_folder().join(file)).unwrap()];
    let kinds = ["event", "pack", "profile", "surface"]
        .map(|kind| (kind, files(&demo_folder().join(format!("{kind}s")))));
    for (format, texts) in
        kinds.into_iter().chain([("foley", single("foley.json")), ("script", single("demo.json"))])
    {
        for text in texts {
            let mut document =
                serde_json::to_value(foley::Json::parse(text.as_bytes()).value).unwrap();
            assert_eq!(accepts(&game, format, &document), Ok(()));
            document["mistake"] = json!(1);
            assert!(accepts(&game, format, &document).is_err());
        }
    }
    for clip in [
        json!({}),
        json!({ "sound": "a", "layers": [{ "sound": "b" }] }),
        json!({ "repeat": { "sound": "a", "gain": -1 } }),
    ] {
        assert!(accepts(&game, "event", &json!({ "clip": clip })).is_err(), "{clip}");
    }
}

#[test]
fn init_maps_files_to_schemas_once_and_keeps_the_editors_other_settings() {
    let game = Game::new();
    game.write(".vscode/settings.json", "{\n  // Mine.\n  \"editor.tabSize\": 3\n}\n");
    let settings = || {
        assert_eq!(game.run("init").status, 0);
        std::fs::read_to_string(game.0.path().join(".vscode/settings.json")).unwrap()
    };
    let first = settings();
    assert!(
        first.contains("// Mine.")
            && first.contains("./schemas/pack.schema.json")
            && settings() == first
    );
    for text in files(&game.0.path().join("profiles")) {
        assert_eq!(accepts(&game, "profile", &serde_json::from_str(&text).unwrap()), Ok(()));
    }
}
