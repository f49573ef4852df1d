//! Numbers as people type them into a spreadsheet.

/// A finite number with a decimal point or a decimal comma. `1,000` could be either of two, and is `None`.
pub fn typed_number(text: &str) -> Option<f64> {
    let text = text.trim().replace('−', "-");
    let could_be_thousands = text.split_once(',').is_some_and(|(whole, rest)| {
        rest.len() == 3 && whole.parse::<i64>().is_ok_and(|whole| whole != 0)
    });
    let number = text.replace(',', ".").parse::<f64>().ok()?;
    (number.is_finite() && !could_be_thousands).then_some(number)
}
