//! Writing tables.

use std::io;

use super::{Sheet, cells::Rule};

/// A spreadsheet takes a cell that starts with one of these for a formula.
pub(super) const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// `text` as a cell that stays text in a spreadsheet. Reading a table undoes this.
pub(super) fn as_cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(FORMULA_SIGNS) { "'" } else { "" };
    format!("{guard}{}", text.trim_start())
}

/// Rows of equal length as a file that any spreadsheet opens as text, with the right letters.
pub fn to_spreadsheet(rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<Vec<u8>> {
    // Without a byte-order mark, Excel takes UTF-8 for the system's own encoding.
    let marked = "\u{feff}".as_bytes().to_vec();
    // Every cell is quoted, so that none is split where the separator is a semicolon or a tab.
    let mut writer =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(marked);
    for row in rows {
        writer.write_record(row.iter().map(|cell| as_cell(cell)))?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

impl Sheet {
    /// It with no notes, for a bank. However it was saved, the same lines give the same bytes.
    pub(crate) fn to_csv(&self) -> io::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let names = ["id", "speaker"].into_iter().chain(Rule::ALL.map(Rule::name));
        writer.write_record(names.chain(self.languages.iter().map(String::as_str)))?;
        for row in &self.rows {
            let rules = Rule::ALL.map(|rule| rule.write(&row.line.rules));
            let rest = rules.iter().chain(&row.texts).map(String::as_str);
            writer.write_record([&*row.line.id, &row.line.speaker].into_iter().chain(rest))?;
        }
        writer.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}
