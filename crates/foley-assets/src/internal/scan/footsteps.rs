//! From a clip's path to its surface, activity, modifier and variant.

use super::words::{humps, parts};

const FEET: &[&str] = &[
    "footsteps",
    "footstep",
    "footfalls",
    "footfall",
    "steps",
    "step",
    "foot",
    "feet",
    "fs",
    "ftstp",
];
/// Each activity's name, then its other spellings.
const ACTIVITIES: &[&[&str]] = &[
    &["walk", "walks", "walking"],
    &["run", "runs", "running"],
    &["sprint", "sprinting"],
    &["jog", "jogging"],
    &["crouch", "crouched", "crouching"],
    &["sneak", "sneaking"],
    &["jump", "jumps", "jumping"],
    &["land", "lands", "landing"],
    &["slide", "sliding"],
    &["scuff", "scuffs"],
];
const SURFACES: &[&str] = &[
    "asphalt",
    "brick",
    "carpet",
    "cobblestone",
    "concrete",
    "dirt",
    "earth",
    "forest",
    "glass",
    "grass",
    "grate",
    "gravel",
    "ice",
    "leaves",
    "marble",
    "metal",
    "mud",
    "pavement",
    "puddle",
    "rock",
    "sand",
    "snow",
    "stone",
    "swamp",
    "tile",
    "tiles",
    "water",
    "wood",
];
const MODIFIERS: &[&str] = &[
    "start", "end", "stop", "hard", "soft", "heavy", "light", "medium", "fast", "slow", "wet",
    "dry", "deep", "shallow", "left", "right", "l", "r", "heel", "toe", "barefoot", "boot",
    "boots", "shoe", "shoes", "sneakers", "single",
];
/// Words that say nothing of the clip.
const FILLER: &[&str] = &[
    "mono",
    "stereo",
    "sfx",
    "fx",
    "snd",
    "sound",
    "sounds",
    "audio",
    "foley",
    "wav",
    "ogg",
    "mp3",
    "flac",
    "clip",
    "clips",
    "pack",
    "library",
    "assets",
    "essentials",
    "player",
    "on",
    "in",
    "the",
    "take",
    "var",
    "v",
    "k",
    "khz",
    "hz",
    "bit",
    "copy",
];

/// What a footstep clip's path says of it. All text is in lower case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FootstepClip {
    /// What it is on, if anything says.
    pub surface: Option<String>,
    /// `walk`, `run`, `jump` and so on; `walk` if nothing says.
    pub activity: String,
    /// Whatever else its name says, such as `land` or `hard`.
    pub modifier: Option<String>,
    /// Its number; 1 if it has none.
    pub variant: u32,
    /// Whether its path has a word for feet or a surface that is known, and not merely an activity.
    pub is_certain: bool,
}

/// Nothing in a path says that it is a footstep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("neither its name nor its folders mention footsteps or an activity such as walk")]
#[non_exhaustive]
pub struct NotFootsteps;

/// What one folder's or file's name says.
#[derive(Default)]
struct Evidence {
    has_feet: bool,
    activities: Vec<&'static str>,
    numbers: Vec<u32>,
    /// The other words, in order.
    rest: Vec<String>,
}

fn activity(word: &str) -> Option<&'static str> {
    ACTIVITIES.iter().find(|spellings| spellings.contains(&word)).map(|spellings| spellings[0])
}

fn is_structural(word: &str) -> bool {
    FEET.contains(&word) || activity(word).is_some() || FILLER.contains(&word)
}

/// `footstepsrockwalk` as its three words, if all of it is made of known ones.
fn unglued(word: &str) -> Option<Vec<String>> {
    let known = || {
        FEET.iter()
            .chain(SURFACES)
            .chain(ACTIVITIES.iter().copied().flatten())
            .filter(|it| it.len() > 2)
    };
    let (mut rest, mut found) = (word, Vec::new());
    while !rest.is_empty() {
        let first =
            known().filter(|known| rest.starts_with(**known)).max_by_key(|known| known.len())?;
        found.push((*first).to_owned());
        rest = &rest[first.len()..];
    }
    found.iter().any(|word| is_structural(word)).then_some(found)
}

impl Evidence {
    fn of(name: &str) -> Self {
        let mut evidence = Self::default();
        for part in parts(name) {
            let words: Vec<_> = humps(&part)
                .into_iter()
                .flat_map(|word| unglued(&word).unwrap_or(vec![word]))
                .collect();
            // `DirtyGround` is one surface, so plain words that touch are joined again.
            let mut joins = false;
            for (at, word) in words.iter().enumerate() {
                let is_beside = |at: usize, units: &[&str]| {
                    words.get(at).is_some_and(|word| units.contains(&word.as_str()))
                };
                // With no capital to go by, `metalv1` has its version's letter on the word before.
                let word = word
                    .strip_suffix('v')
                    .filter(|it| at + 1 < words.len() && SURFACES.contains(it))
                    .unwrap_or(word);
                let is_plain = !is_structural(word) && !word.starts_with(char::is_numeric);
                match evidence.rest.last_mut() {
                    Some(last) if is_plain && joins && !MODIFIERS.contains(&word) => {
                        last.push_str(word)
                    }
                    _ if is_plain => evidence.rest.push(word.to_owned()),
                    _ if at > 0 && words[at - 1].ends_with('v')
                        || is_beside(at + 1, &["k", "khz", "hz", "bit"]) => {}
                    _ => evidence.numbers.extend(
                        word.parse::<u32>()
                            .ok()
                            .filter(|it| ![44_100, 48_000, 96_000].contains(it)),
                    ),
                }
                evidence.has_feet |= FEET.contains(&word);
                evidence.activities.extend(activity(word));
                joins = is_plain && !MODIFIERS.contains(&word);
            }
        }
        evidence
    }

    fn known_surface(&self) -> Option<&String> {
        self.rest.iter().find(|word| SURFACES.contains(&word.as_str()))
    }

    /// The words that could be a surface, as one.
    fn unknown_surface(&self) -> Option<String> {
        let words: Vec<_> = self
            .rest
            .iter()
            .map(String::as_str)
            .filter(|word| word.len() > 1 && !MODIFIERS.contains(word))
            .collect();
        (!words.is_empty()).then(|| words.concat())
    }

    fn speaks_of_feet(&self) -> bool {
        self.has_feet || !self.activities.is_empty()
    }
}

impl FootstepClip {
    /// Reads a path within a library. The name and the folders are both evidence, in any letter case
    /// and with any separators.
    pub fn parse(path: &str) -> Result<Self, NotFootsteps> {
        let mut names = path.rsplit(['/', '\\']);
        let file = names.next().unwrap_or_default();
        let name = Evidence::of(file.rsplit_once('.').map_or(file, |(stem, _)| stem));
        // The nearest first.
        let folders: Vec<_> = names.map(Evidence::of).collect();
        let all = || [&name].into_iter().chain(&folders);
        if !all().any(Evidence::speaks_of_feet) {
            return Err(NotFootsteps);
        }
        let surface = surface(&name, &folders);

        let folder_activity = folders.iter().find_map(|folder| folder.activities.first().copied());
        let activity = match (name.activities.first().copied(), folder_activity) {
            (Some("land"), Some("jump")) => "jump",
            (own, folder) => own.or(folder).unwrap_or("walk"),
        };
        let others = name.rest.iter().map(String::as_str).filter(|word| {
            surface
                .as_ref()
                .is_none_or(|it| !it.contains(word) || MODIFIERS.contains(word) && word.len() < 3)
        });
        let modifiers: Vec<_> =
            name.activities.iter().copied().filter(|it| *it != activity).chain(others).collect();
        Ok(Self {
            activity: activity.to_owned(),
            modifier: (!modifiers.is_empty()).then(|| modifiers.join("_")),
            variant: name.numbers.last().copied().unwrap_or(1),
            is_certain: all().any(|it| it.has_feet || it.known_surface().is_some()),
            surface,
        })
    }
}

/// A surface that the name and a folder agree on comes first; then a known one, the name's before a
/// folder's; then whatever words are left over.
fn surface(name: &Evidence, folders: &[Evidence]) -> Option<String> {
    let own = name.rest.concat();
    let agreed = folders.iter().filter_map(|folder| Some((folder, folder.unknown_surface()?)));
    let agreed = agreed.filter(|(folder, words)| {
        own.contains(words) && (folder.known_surface().is_some() || name.known_surface().is_none())
    });
    let known = || [name].into_iter().chain(folders).find_map(Evidence::known_surface).cloned();
    let labelled = || {
        folders
            .first()
            .filter(|folder| folder.speaks_of_feet() && !name.speaks_of_feet())?
            .unknown_surface()
    };
    // A folder above the last one that mentions feet is the vendor's, or the pack's.
    let within = folders.iter().rposition(|folder| folder.has_feet).map_or(1, |at| at + 1);
    let left_over = || {
        name.unknown_surface()
            .or_else(|| folders.iter().take(within.max(2)).find_map(Evidence::unknown_surface))
    };
    agreed.map(|(_, words)| words).next().or_else(known).or_else(labelled).or_else(left_over)
}
