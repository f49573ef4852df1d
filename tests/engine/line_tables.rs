//! Tables of lines, as spreadsheets save them.

use foley::{Project, Seconds, definition::Line};
use proptest::prelude::*;

const CLEAN: &str = "id,speaker,en,de,cooldown,once,notes\nvo/hi,Guard,\"Halt, you\",Tür zu,1.5,yes,loud\nvo/no,Ann,\"No; \"\"never\"\"\",\"Nie,\nnie\",,,\n";

/// Its lines in German, and its problems.
fn read(bytes: impl AsRef<[u8]>) -> (Vec<Line>, String) {
    let mut project = Project::default();
    let problems = project.add_lines("t", bytes.as_ref());
    project.set_language("de");
    (project.lines().iter().map(|line| (**line).clone()).collect(), problems.to_string())
}

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let (lines, problems) = read(CLEAN);
    assert_eq!(
        (&*lines[0].id, &*lines[0].speaker, &*lines[0].text, &*problems),
        ("vo/hi", "Guard", "Tür zu", "")
    );
    assert_eq!(
        (lines[0].rules.cooldown, lines[0].rules.once, &*lines[1].text),
        (Seconds(1.5), true, "Nie,\nnie")
    );

    let semicolons = "ID;Speaker;EN;DE;Cooldown;Once;Notes\r\nvo\\hi;Guard;Halt, you;Tür zu;1,5;TRUE;loud\r\nvo/no;Ann;\"No; \"\"never\"\"\";\"Nie,\r\nnie\";;;\r\n";
    let tabs = format!("\u{feff}{}", semicolons.replace(';', "\t"));
    let saved: [Vec<u8>; 12] = [
        CLEAN.replace('ü', "u\u{308}").into(),
        semicolons.into(),
        format!("sep=;\n{semicolons}").into(),
        tabs.clone().into(),
        utf_16(&tabs, u16::to_le_bytes),
        utf_16(&tabs, u16::to_be_bytes),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.trim_end().into(),
        format!("Act 1; the gate\n,,,,,,\n\n{CLEAN}\n\n,,,,,,\n").into(),
        CLEAN.replace("\nvo/no", "\n\n,,,,,,A new scene\n vo/no ").into(),
        CLEAN.replace("notes\n", "notes,,\n").replace("loud\n", "loud,,,,\n").into(),
        format!("{CLEAN}{}", CLEAN.lines().next().unwrap()).into(),
    ];
    for bytes in saved {
        assert_eq!(
            read(&bytes),
            (lines.clone(), String::new()),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_fault_names_the_file_the_row_and_the_cure() {
    let more = |row: &str| format!("Title\n\n{CLEAN}\n{row}\n").into_bytes();
    let faults = [
        (
            b"id,en\n\na,A\nb,T\xfcr\n".to_vec(),
            "row 4: this is not UTF-8, nor UTF-16 with a byte-order mark; save it as \"CSV UTF-8\"",
        ),
        (utf_16("id,en\na,A\n", u16::to_le_bytes), "row 1: this is not UTF-8"),
        (b"name,en\na,A\n".to_vec(), "row 1: no header; the first row should name the columns"),
        (Vec::new(), "row 1: no header"),
        (b"id,en,EN\n".to_vec(), "row 1: two columns are named \"EN\"; rename or delete one"),
        (b"id,English\na,A\n".to_vec(), "no column is named \"en\""),
        (more("vo/hi,,,,,,"), "row 7: the id \"vo/hi\" is in row 4 too; rename or delete one"),
        (
            more("x,Ann,Well, well,Na,,,a"),
            "row 7: the header has 7 cells, and this row 8; put quotes around",
        ),
        (more("x,Ann"), "row 7: the header has 7 cells, and this row 2; add the empty cells"),
        (more("x,,,,,,\"open\ny,,,,,,"), "row 7: a quote is never closed"),
        (more(",Ann,Hi,,,,"), "row 7: this line has no id"),
        (
            more("x,,,,\"1,000\",,"),
            "row 7, cooldown: \"1,000\" is not a number of seconds; write it like 2 or 0.5",
        ),
        (more("x,,,,,WAHR,"), "row 7, once: \"WAHR\" is not yes or no"),
        (
            b"id,en,conditions\na,A,hurt\n".to_vec(),
            "row 2, conditions: \"hurt\" is not a condition",
        ),
    ];
    for (bytes, expected) in faults {
        let (lines, problems) = read(&bytes);
        assert!(
            problems.starts_with(&format!("lines/t.csv: {expected}")) && !problems.contains('\n'),
            "{problems}"
        );
        assert!(!expected.starts_with("row 7") || lines.len() == 2, "the other rows are kept");
    }
}

#[test]
fn an_id_in_two_tables_is_a_fault_and_the_first_counts() {
    let mut project = Project::default();
    project.add_lines("a", CLEAN.as_bytes());
    let problems = project.add_lines("b", "id,en\nvo/no,Other\n".as_bytes());
    assert_eq!(
        problems.to_string(),
        "lines/b.csv: row 2: the id \"vo/no\" is in row 3 of lines/a.csv too; rename or delete one"
    );
    assert_eq!(&*project.lines().get("vo/no").unwrap().speaker, "Ann");
}

proptest! {
    #![proptest_config(crate::property_config(500))]

    #[test]
    fn a_damaged_table_keeps_lines_or_says_why_not(edits in prop::collection::vec((0..CLEAN.len(), prop::sample::select(&b",;\t\"\n\r\0\xff a"[..])), 1..6)) {
        let mut bytes = CLEAN.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        let (lines, problems) = read(&bytes);
        prop_assert!(!lines.is_empty() || problems.contains("lines/t.csv: row "), "{:?}", String::from_utf8_lossy(&bytes));
    }
}
