//! Suggestions for a mistyped name.

/// `; did you mean "x"?` for the known name nearest to `typed`, or nothing if none is near.
pub fn did_you_mean<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> String {
    const LONGEST_COMPARED: usize = 256;
    if typed.len() > LONGEST_COMPARED {
        return String::new();
    }
    let typed = typed.to_lowercase();
    let allowed = typed.chars().count() / 3 + 1;
    let scored =
        known.into_iter().filter(|name| name.as_ref().len() <= LONGEST_COMPARED).map(|name| {
            let lower = name.as_ref().to_lowercase();
            // A forgotten folder or suffix counts as a near miss.
            let last_part = lower.rsplit('/').next().unwrap_or(&lower);
            let unfinished = typed.len() >= 4 && lower.starts_with(&typed);
            let distance = strsim::osa_distance(&typed, &lower)
                .min(strsim::osa_distance(&typed, last_part) + 1)
                .min(if unfinished { allowed } else { usize::MAX });
            (distance, name)
        });
    match scored.min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref()))) {
        Some((distance, name)) if distance <= allowed => {
            format!("; did you mean {:?}?", name.as_ref())
        }
        _ => String::new(),
    }
}
