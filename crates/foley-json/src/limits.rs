//! The most JSON that is read.

/// Bytes in one JSON file.
pub const JSON_BYTES: usize = 64 << 20;
/// Levels of nesting in one JSON file.
pub const JSON_DEPTH: usize = 64;
/// Values in one JSON file, counted by its commas and brackets.
pub const JSON_VALUES: usize = 4 << 20;
