//! JSON as people save it, and what is said when it is wrong.

use foley_core::{
    Severity,
    definition::{Event, Pack, Profile, Settings},
    json::Document,
};

const CLEAN: &str = r#"{ "format": 2, "name": "Café",
  "layers": [ { "gain": 1, "variations": [ { "id": "123456789012345678901234" } ] } ] }"#;

fn problems<T: Document>(text: impl AsRef<[u8]>) -> String {
    T::from_json(text.as_ref()).problems.to_string()
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{CLEAN}");
    let texts = [
        marked.clone(),
        CLEAN.replace('\n', "\r\n"),
        format!("// a note\n{CLEAN}").replace('\n', "\r"),
        format!("/* a note */ {CLEAN} // another"),
        CLEAN.replace(" ]", ", ]").replace(" }", ", }"),
        CLEAN.replace(": 2", ": 2.0").replace(": 1,", ": 1e0,"),
        CLEAN.replace("\"123456789012345678901234\"", "123456789012345678901234"),
        CLEAN.replace("\"gain\"", "\"role\": null, \"gain\""),
    ];
    let wide = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
    ];
    let expected = Pack::from_json(CLEAN.as_bytes()).value.unwrap();
    for bytes in texts.map(String::into_bytes).into_iter().chain(wide) {
        let parsed = Pack::from_json(&bytes);
        assert_eq!(
            (parsed.value.as_ref(), parsed.problems.to_string()),
            (Some(&expected), String::new())
        );
    }
}

#[test]
fn all_problems_of_a_file_are_reported_at_once() {
    let parsed = Pack::from_json(
        br#"{ "format": 2, "name": "a", "name": "b", "mastervolume": 1, "layers": [
        { "gain": "loud", "variations": [] },
        { "loop": true, "every": { "min": 1, "max": 2 }, "variations": [ { "gain": -1 } ] } ] }"#,
    );
    let expected = [
        "name: this key is repeated; keep one",
        r#"layers[0].gain: expected a number, found the text "loud""#,
        "layers[0].variations: this list is empty; it needs at least one item",
        "layers[1].variations[0].id: this is required, but missing",
        "layers[1].variations[0].gain: expected a number from 0 to 1000, found -1",
        r#"layers[1].every: a layer cannot have both "loop" and "every"; remove one"#,
        r#"mastervolume: unknown key; did you mean "masterVolume"?"#,
    ];
    assert_eq!(parsed.problems.to_string(), expected.join("\n"));
    assert!(parsed.value.is_none() && parsed.problems[6].severity == Severity::Warning);
}

#[test]
fn another_format_is_refused_and_a_pack_must_state_its_own() {
    assert_eq!(
        problems::<Pack>(r#"{ "layers": 7 }"#),
        "format: this version of Foley reads format 2, but it is missing"
    );
    assert_eq!(
        problems::<Profile>(r#"{ "format": 2, "novel": 1 }"#),
        "format: this version of Foley reads format 1, but found 2"
    );
}

#[test]
fn text_that_cannot_be_read_names_the_cause() {
    for (bytes, expected) in [
        (&b""[..], "the file is empty"),
        (b"{\n\"name\": \"Caf\xe9\" }", "line 2: the byte 0xe9 is not UTF-8"),
        ("{ “format”: 1 }".as_bytes(), "line 1, column 3: a curly quote"),
        (b"{ \"maxVoices\": NaN, }", "line 1, column 16: not valid JSON: found \"NaN\""),
        (b"[]", "expected an object, found a list of 0"),
        (b"{ \"maxVoices\": 2.5 }", "maxVoices: expected a whole number"),
        (b"{ \"\\u001b[2J\": 1 }", "\\u{1b}[2J: unknown key"),
    ] {
        assert!(
            problems::<Settings>(bytes).starts_with(expected),
            "{}",
            problems::<Settings>(bytes)
        );
    }
}

#[test]
fn each_limit_is_refused_by_name_and_the_limit_itself_is_not() {
    let pack = |layers: usize, variations: usize| {
        let layer = format!(r#"{{ "variations": [{}] }},"#, r#"{ "id": "a" },"#.repeat(variations));
        problems::<Pack>(format!(r#"{{ "format": 2, "layers": [{}] }}"#, layer.repeat(layers)))
    };
    assert_eq!([pack(24, 1), pack(2, 64)], ["", ""]);
    let tags: Vec<_> = (0..65).map(|number| number.to_string()).collect();
    for (found, expected) in [
        (pack(25, 1), "limit of 24"),
        (pack(1, 65), "limit of 64"),
        (pack(3, 43), "limit of 128"),
        (problems::<Event>("[".repeat(65) + &"]".repeat(65)), "JSON depth limit of 64"),
        (problems::<Event>("[".repeat(1_000_000)), "JSON depth limit of 64"),
        (problems::<Event>(vec![b' '; (64 << 20) + 1]), "JSON size limit of 64 MiB"),
        (problems::<Settings>(r#"{ "maxVoices": 8193 }"#), "limit of 8192"),
        (
            problems::<Settings>(format!(r#"{{ "tags": {{ "custom": [{}] }} }}"#, tags.join(","))),
            "limit is 64 tags",
        ),
        (
            problems::<Settings>(r#"{ "tags": { "custom": ["calm"] } }"#),
            "already belongs to the Mood dimension",
        ),
    ] {
        assert!(found.contains(expected), "{found}");
    }
}
