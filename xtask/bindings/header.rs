//! What `foley.h` declares, as a wrapper needs it.

/// A constant of an enum, a field, a parameter or a handle. For a constant, `kind` is its value.
#[derive(Clone)]
pub struct Member {
    pub doc: String,
    pub kind: String,
    pub name: String,
}

/// An enum, a struct or a function.
pub struct Item {
    pub doc: String,
    pub name: String,
    pub members: Vec<Member>,
}

#[derive(Default)]
pub struct Header {
    pub enums: Vec<Item>,
    /// Those that carry their size, less that field.
    pub structs: Vec<Item>,
    pub handles: Vec<Member>,
    pub functions: Vec<Item>,
}

/// How one or two of a function's parameters look in a wrapper.
pub enum Argument<'a> {
    Value(&'a Member),
    /// A pointer to a struct of this name, which may be null.
    Options(&'a Member, &'a str),
    /// A pointer to values of this type, with the length that follows it.
    Array(&'a Member, &'a str),
    /// With the pointer that follows it.
    Occluder,
}

/// A function as a method.
pub struct Method<'a> {
    pub function: &'a Item,
    /// The handle that it is called on, if any.
    pub owner: Option<&'a str>,
    pub name: &'a str,
    pub arguments: Vec<Argument<'a>>,
    /// The type of what it gives through its last parameter.
    pub gives: Option<&'a str>,
}

/// Fields whose usual value is one. All others are zero.
pub const UNIT_FIELDS: [&str; 2] = ["volume", "pitch"];

fn member(doc: String, declaration: &str) -> Member {
    let (kind, name) = declaration.split_at(declaration.rfind([' ', '*']).map_or(0, |at| at + 1));
    Member { doc, kind: kind.trim().to_owned(), name: name.to_owned() }
}

impl Header {
    /// Fails if a function does not say which threads may call it.
    pub fn read(text: &str) -> Result<Self, String> {
        let (mut header, mut comment) = (Self::default(), Vec::new());
        let mut open: Option<(bool, Item)> = None;
        for line in text.lines().map(str::trim) {
            if let Some(words) = line.strip_prefix("//") {
                comment.extend(words.split_whitespace());
                continue;
            }
            let (doc, line) =
                (std::mem::take(&mut comment).join(" "), line.trim_end_matches([';', ',']));
            if let Some(name) = line.strip_prefix("} ").filter(|_| open.is_some()) {
                let Some((is_enum, item)) = open.take() else { continue };
                let mut item = Item { name: name.to_owned(), ..item };
                if is_enum {
                    header.enums.push(item);
                } else if item.members.remove(0).name == "size" {
                    header.structs.push(item);
                }
            } else if let Some((_, item)) = &mut open {
                item.members.push(match line.split_once(" = ") {
                    Some((name, value)) => {
                        Member { doc, kind: value.to_owned(), name: name.to_owned() }
                    }
                    None => member(doc, line),
                });
            } else if line.starts_with("typedef") && line.ends_with('{') {
                open = Some((
                    line.contains("enum"),
                    Item { doc, name: String::new(), members: Vec::new() },
                ));
            } else if let Some(declaration) =
                line.strip_prefix("typedef ").filter(|it| it.starts_with("uint64_t"))
            {
                header.handles.push(member(doc, declaration));
            } else if let Some((name, parameters)) =
                line.strip_prefix("FoleyResult ").and_then(|it| it.split_once('('))
            {
                if !doc.contains("Threads: ") {
                    return Err(format!("{name} states no rule for threads"));
                }
                let members = parameters
                    .trim_end_matches(')')
                    .split(", ")
                    .map(|it| member(String::new(), it));
                header.functions.push(Item {
                    doc,
                    name: name.to_owned(),
                    members: members.collect(),
                });
            }
        }
        Ok(header)
    }

    /// Whether `kind` is a handle that has to be closed, and so is a class.
    pub fn is_object(&self, kind: &str) -> bool {
        self.functions.iter().any(|it| it.name.ends_with("_close") && it.members[0].kind == kind)
    }

    pub fn is_handle(&self, kind: &str) -> bool {
        self.handles.iter().any(|handle| handle.name == kind)
    }

    pub fn is_struct(&self, kind: &str) -> bool {
        self.structs.iter().any(|item| item.name == kind)
    }

    /// Whether a struct is one that the library fills, rather than reads.
    pub fn is_given(&self, item: &Item) -> bool {
        self.methods().any(|method| method.gives == Some(&item.name))
    }

    pub fn methods(&self) -> impl Iterator<Item = Method<'_>> {
        self.functions.iter().map(|function| self.method(function))
    }

    fn method<'a>(&'a self, function: &'a Item) -> Method<'a> {
        let mut rest = &function.members[..];
        let owner = Some(&*rest[0].kind).filter(|kind| self.is_object(kind));
        rest = &rest[usize::from(owner.is_some())..];
        let written =
            rest.last().filter(|it| it.kind.ends_with("**") || !it.kind.starts_with("const"));
        let gives = written.and_then(|it| it.kind.strip_suffix('*')).map(str::trim);
        rest = &rest[..rest.len() - usize::from(gives.is_some())];

        let mut arguments = Vec::new();
        while let [own, later @ ..] = rest {
            let pointee = own.kind.strip_suffix(" *").map(|it| it.trim_start_matches("const "));
            let (argument, others) = match pointee {
                _ if own.kind == "FoleyOccluder" => (Argument::Occluder, 1),
                Some(kind) if self.is_struct(kind) => (Argument::Options(own, kind), 0),
                Some(kind) => (Argument::Array(own, kind), 1),
                None => (Argument::Value(own), 0),
            };
            arguments.push(argument);
            rest = &later[others..];
        }
        let name = function.name.trim_start_matches("foley_");
        let prefix =
            format!("{}_", owner.unwrap_or_default().trim_start_matches("Foley").to_lowercase());
        Method {
            function,
            owner,
            name: name.strip_prefix(&prefix).unwrap_or(name),
            arguments,
            gives,
        }
    }
}

#[test]
fn a_function_has_to_state_its_rule_for_threads() {
    assert!(Header::read("// Threads: any.\nFoleyResult foley_go(bool now);").is_ok());
    assert!(Header::read("// Goes.\nFoleyResult foley_go(bool now);").is_err());
}
