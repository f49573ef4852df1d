//! The cells that give a line its rules.

use foley_core::{
    Seconds, Unit,
    definition::{Condition, LineRules},
    internal::typed_number,
};

use super::write::FORMULA_SIGNS;
use crate::definitions::key;

/// What a cell says, without the apostrophe that keeps a spreadsheet from taking it for a formula.
pub(super) fn text_of(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_SIGNS)).unwrap_or(cell)
}

/// A column that sets one of [`LineRules`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rule {
    Priority,
    Cooldown,
    Once,
    MaxWait,
    Channel,
    Group,
    Conversation,
    Gap,
    Conditions,
}

impl Rule {
    pub const ALL: [Self; 9] = [
        Self::Priority,
        Self::Cooldown,
        Self::Once,
        Self::MaxWait,
        Self::Channel,
        Self::Group,
        Self::Conversation,
        Self::Gap,
        Self::Conditions,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Priority => "priority",
            Self::Cooldown => "cooldown",
            Self::Once => "once",
            Self::MaxWait => "maxWait",
            Self::Channel => "channel",
            Self::Group => "group",
            Self::Conversation => "conversation",
            Self::Gap => "gap",
            Self::Conditions => "conditions",
        }
    }

    /// The one under a heading in lower case, however its words are joined.
    pub fn named(heading: &str) -> Option<Self> {
        match &*heading.replace([' ', '_', '-'], "") {
            "condition" => Some(Self::Conditions),
            "onceonly" => Some(Self::Once),
            name => Self::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(name)),
        }
    }

    /// Sets its rule from a cell that is not empty.
    pub fn read(self, cell: &str, rules: &mut LineRules) -> Result<(), String> {
        let is_not = |what: &str| format!("{cell:?} is not {what}");
        let seconds = |can_be_negative: bool| {
            let number = typed_number(cell.strip_suffix('s').unwrap_or(cell));
            number
                .filter(|it| Seconds(if can_be_negative { it.abs() } else { *it }).is_valid())
                .map(Seconds)
                .ok_or_else(|| is_not("a number of seconds; write it like 2 or 0.5"))
        };
        match self {
            Self::Priority => {
                let whole = typed_number(cell).filter(|it| f64::from(*it as i32) == *it);
                rules.priority =
                    whole.ok_or_else(|| is_not("a whole number; write it like 2"))? as i32;
            }
            Self::Cooldown => rules.cooldown = seconds(false)?,
            Self::Once => {
                rules.once = match &*cell.to_lowercase() {
                    "yes" | "y" | "true" | "x" | "1" => true,
                    "no" | "n" | "false" | "0" => false,
                    _ => return Err(is_not("yes or no; write one of those")),
                }
            }
            Self::MaxWait => rules.max_wait = Some(seconds(false)?),
            Self::Channel => rules.channel = cell.into(),
            Self::Group => rules.group = Some(key(cell).into()),
            Self::Conversation => rules.conversation = Some(key(cell).into()),
            Self::Gap => rules.gap = seconds(true)?,
            Self::Conditions => {
                let each = cell.split(['&', ';', '\n']).flat_map(|part| part.split(" and "));
                let parsed = each.filter(|it| !it.trim().is_empty()).map(str::parse::<Condition>);
                rules.conditions = parsed.collect::<Result<_, _>>().map_err(|it| it.message)?;
            }
        }
        Ok(())
    }

    /// The cell that [`read`](Self::read) takes; empty at the default.
    pub fn write(self, rules: &LineRules) -> String {
        let number = |number: f64| if number == 0.0 { String::new() } else { number.to_string() };
        match self {
            Self::Priority => number(rules.priority.into()),
            Self::Cooldown => number(rules.cooldown.0),
            Self::Once => if rules.once { "yes" } else { "" }.to_owned(),
            Self::MaxWait => rules.max_wait.map(|time| time.0.to_string()).unwrap_or_default(),
            Self::Channel => rules.channel.to_string(),
            Self::Group => rules.group.as_deref().unwrap_or_default().to_owned(),
            Self::Conversation => rules.conversation.as_deref().unwrap_or_default().to_owned(),
            Self::Gap => number(rules.gap.0),
            Self::Conditions => {
                Vec::from_iter(rules.conditions.iter().map(ToString::to_string)).join(" & ")
            }
        }
    }
}
