//! A table as its cells, for an editor. A change rewrites only the rows that it touches.

use std::ops::Range;

use csv::{StringRecord, WriterBuilder};
use foley_core::{Problem, json::Json};
use foley_json::internal::{Edit, PathStep};

use super::{
    cells::text_of,
    sheet::{header_of, records},
    write::as_cell,
};

/// The rows of a table, from its header on.
pub struct Grid {
    delimiter: u8,
    /// Each one's number in a spreadsheet, its bytes in the text, and its cells.
    rows: Vec<(u32, Range<usize>, StringRecord)>,
}

impl Grid {
    /// The text of a table's file. One that had a byte-order mark keeps one, which Excel needs.
    #[cfg(not(target_family = "wasm"))]
    pub fn text_of(bytes: &[u8]) -> Result<String, Problem> {
        let (text, _, is_broken) = encoding_rs::UTF_8.decode(bytes);
        let mark = if encoding_rs::Encoding::for_bom(bytes).is_some() { "\u{feff}" } else { "" };
        let cause = || "it is not UTF-8; save it as \"CSV UTF-8\"".to_owned().into();
        (!is_broken).then(|| format!("{mark}{text}")).ok_or_else(cause)
    }

    /// `None` if it has no header.
    pub fn read(text: &str) -> Option<Self> {
        let (header, delimiter) = header_of(text)?;
        let rows = records(text, delimiter).skip_while(|it| it.number < header.number);
        Some(Self { delimiter, rows: rows.map(|it| (it.number, it.range, it.cells)).collect() })
    }

    /// A list of rows, each a list of texts.
    pub fn to_tree(&self) -> Json {
        let row = |cells: &StringRecord| {
            cells.iter().map(|it| Json::Text(text_of(it).to_string())).collect()
        };
        Json::List(self.rows.iter().map(|(.., cells)| Json::List(row(cells))).collect())
    }

    /// The number that each row has in messages.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.rows.iter().map(|(number, ..)| *number)
    }

    fn write<'a>(&self, cells: impl IntoIterator<Item = &'a str>) -> String {
        let mut writer = WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::new());
        // Writing to memory has no way to fail.
        let _ = writer.write_record(cells);
        let bytes = writer.into_inner().unwrap_or_default();
        String::from_utf8_lossy(bytes.strip_suffix(b"\n").unwrap_or(&bytes)).into_owned()
    }

    /// `text` with a cell set, a row inserted or a row removed. A cell just past the header's last adds a column.
    pub fn apply(text: &str, edit: &Edit) -> Result<String, Problem> {
        use PathStep::Index;
        let misfit = || Problem::from("the table no longer has the row that was edited".to_owned());
        let grid = Self::read(text).ok_or_else(misfit)?;
        let row = |index: usize| grid.rows.get(index).ok_or_else(misfit);
        let cell =
            |value: &Json| if let Json::Text(text) = value { as_cell(text) } else { String::new() };
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let (path, value) = match edit {
            Edit::Set(path, value) | Edit::Insert(path, value) => (path, value),
            Edit::Remove(path) => (path, &Json::Null),
            Edit::Move(..) | Edit::Copy(..) | Edit::Wrap(..) | Edit::Rename(..) => {
                return Err(misfit());
            }
        };
        // Each is some of the text, and what takes its place, in order.
        let splices: Vec<(Range<usize>, String)> = match (edit, &path[..], value) {
            (Edit::Set(..), &[Index(0), Index(column)], _) if column == row(0)?.2.len() => {
                let mut name = Some(grid.write([&*cell(value)]));
                let added = |(_, range, _): &(_, Range<usize>, _)| {
                    (
                        range.end..range.end,
                        format!(
                            "{}{}",
                            char::from(grid.delimiter),
                            name.take().unwrap_or_default()
                        ),
                    )
                };
                grid.rows.iter().map(added).collect()
            }
            (Edit::Set(..), &[Index(index), Index(column)], _) if column < row(0)?.2.len() => {
                let ((_, range, old), new) = (row(index)?, cell(value));
                let cells = (0..old.len().max(row(0)?.2.len()))
                    .map(|at| if at == column { &*new } else { old.get(at).unwrap_or_default() });
                vec![(range.clone(), grid.write(cells))]
            }
            (Edit::Insert(..), &[Index(index @ 1..)], Json::List(cells)) => {
                let (end, cells) = (row(index - 1)?.1.end, Vec::from_iter(cells.iter().map(cell)));
                vec![(
                    end..end,
                    format!("{newline}{}", grid.write(cells.iter().map(String::as_str))),
                )]
            }
            (Edit::Remove(_), &[Index(index @ 1..)], _) => {
                vec![(row(index - 1)?.1.end..row(index)?.1.end, String::new())]
            }
            _ => return Err(misfit()),
        };
        let (mut edited, mut from) = (String::with_capacity(text.len()), 0);
        for (range, new) in splices {
            edited.extend([&text[from..range.start], &new]);
            from = range.end;
        }
        Ok(edited + &text[from..])
    }
}

#[test]
fn an_edit_keeps_the_title_the_delimiter_and_the_other_rows_and_text_stays_text() {
    let text = "\u{feff}Act one\r\n\"id\";en\r\n\r\n\"a\";\"One; two\"\r\nb;Three\r\n";
    let set = |row, column, text: &str| {
        Edit::Set(vec![PathStep::Index(row), PathStep::Index(column)], Json::Text(text.to_owned()))
    };
    let row = Json::List(["c", "", "Vier"].map(|it| Json::Text(it.to_owned())).into());
    let edits = [set(2, 1, "=1;2"), set(0, 2, "de"), Edit::Insert(vec![PathStep::Index(3)], row)];
    let edited = edits.iter().fold(text.to_owned(), |text, edit| Grid::apply(&text, edit).unwrap());
    assert_eq!(
        edited,
        "\u{feff}Act one\r\n\"id\";en;de\r\n\r\n\"a\";\"One; two\";\r\nb;\"'=1;2\";\r\nc;;Vier\r\n"
    );
    let removed = Grid::apply(&edited, &Edit::Remove(vec![PathStep::Index(1)])).unwrap();
    assert_eq!(
        Grid::read(&removed).unwrap().to_tree().to_string(),
        r#"[["id","en","de"],["b","=1;2",""],["c","","Vier"]]"#
    );
}
