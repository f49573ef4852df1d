//! What a C header promises.

/// One line for each function, type, macro and constant, and for each field with its place in its struct. So a field can
/// be added at the end, and nowhere else.
pub fn declarations(header: &str) -> String {
    let (mut listing, mut members) = (String::new(), None::<Vec<&str>>);
    for line in header.lines().map(str::trim).filter(|line| !line.starts_with("//")) {
        match (&mut members, line.strip_prefix("} ")) {
            (Some(own), Some(name)) => {
                for (index, member) in own.iter().enumerate() {
                    let place =
                        if member.contains('=') { String::new() } else { format!("[{index}]") };
                    listing += &format!("{}{place}: {member}\n", name.trim_end_matches(';'));
                }
                members = None;
            }
            (Some(own), None) => own.push(line),
            (None, _) if line.starts_with("typedef") && line.ends_with('{') => {
                members = Some(Vec::new())
            }
            (None, _) if line.ends_with(';') || line.starts_with("#define") => {
                listing += &format!("{line}\n")
            }
            (None, _) => {}
        }
    }
    listing
}

#[test]
fn a_field_may_be_added_only_at_the_end() {
    let listing = |fields: &str| {
        declarations(&format!("// A.\ntypedef struct {{\n{fields}}} A;\nint go(A *a);\n"))
    };
    let before = listing("int size;\nint x;\n");
    assert_eq!(before, "A[0]: int size;\nA[1]: int x;\nint go(A *a);\n");
    let keeps = |after: String| before.lines().all(|line| after.lines().any(|it| it == line));
    assert!(
        keeps(listing("int size;\nint x;\nint y;\n"))
            && !keeps(listing("int size;\nint y;\nint x;\n"))
    );
}
