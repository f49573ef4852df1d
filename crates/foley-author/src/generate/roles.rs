//! Each canonical id, how it plays, and the words that name its sounds.

use foley_assets::{Project, internal::scan::words};
use foley_core::{Name, Seconds, definition::Entry};
use foley_engine::{ai, footsteps, player, ui};

pub(crate) const PROFILES: [&str; 3] = ["player", "ai", "ui"];

/// Words that say whose sound it is, after the first segment of the ids that they stand for.
const OWNERS: [(&str, &[&str]); 4] = [
    ("player", &["player", "hero", "character", "char", "plr"]),
    (
        "weapon",
        &[
            "weapon", "weapons", "wpn", "gun", "guns", "pistol", "rifle", "shotgun", "smg",
            "firearm", "firearms",
        ],
    ),
    (
        "ai",
        &[
            "ai",
            "enemy",
            "enemies",
            "npc",
            "guard",
            "monster",
            "monsters",
            "creature",
            "creatures",
            "zombie",
        ],
    ),
    ("ui", &["ui", "menu", "menus", "gui", "interface", "hud"]),
];
/// Folders whose sounds belong to no binder, whatever they are called.
const ELSEWHERE: &[&str] = &["music", "ambience", "ambient", "ambiences", "amb"];
const VENDOR_PREFIXES: &[&str] = &["sfx", "snd", "fx", "sound", "vo", "s", "a", "default"];

/// Beyond an id's own words: the words that a name may start with. One that ends in `!` is plain enough
/// to need no owner.
const STARTS: &[(&str, &str)] = &[
    ("player.footstep", "footstep! footsteps! step!"),
    ("player.footstep.walk", ""),
    ("player.footstep.run", "run! sprint!"),
    ("player.footstep.crouch", "sneak! crouch!"),
    ("player.jump", "jump!"),
    ("player.land", "land! landing! jumpland!"),
    ("player.vault", "vault!"),
    ("player.mantle", "mantle! climb! ledge!"),
    ("player.slide", "slide!"),
    ("player.wallrun", "wallrun!"),
    ("player.hurt", "hurt! pain! damage! hit"),
    ("player.heal", "heal! healing! medkit!"),
    ("player.death", "death! die! dying!"),
    ("player.lowhealth", "lowhealth! healthlow!"),
    ("player.heartbeat", "heartbeat!"),
    ("player.breath", "breath! breathing! panting!"),
    ("player.grunt", "grunt!"),
    ("player.exertion", "exertion! effort!"),
    ("player.dig", "dig! dug! digging! shovel!"),
    ("weapon.fire", "gunshot! gunfire! shot! shoot! crack"),
    ("weapon.fire.dryclick", "dryclick! dryfire! dry empty"),
    ("weapon.reload", "reload!"),
    ("weapon.reload.insert", "reloadinsert! magin! maginsert! insert"),
    ("weapon.reload.rack", "reloadrack! rack cock bolt clack"),
    ("weapon.reload.drop", "reloaddrop! magout! magdrop! drop"),
    ("weapon.equip", "equip! unholster! draw"),
    ("ai.footstep", "footsteps step"),
    ("ai.attack", "attack! bite swing"),
    ("ai.idle", "idle! mutter"),
    ("ai.alert", "alert! growl spotted"),
    ("ai.search", "search! searching!"),
    ("ai.hurt", "pain damage hit"),
    ("ai.death", "die dying"),
    ("ai.exertion", "effort"),
    ("ui.button.click", "click! button! buttonclick! select confirm press blip"),
    ("ui.button.hover", "hover! buttonhover! rollover! mouseover!"),
    ("ui.focus", "focus! navigate move"),
    ("ui.toggle", "toggle! checkbox! switch"),
    ("ui.toggle.on", "toggleon! switchon"),
    ("ui.toggle.off", "toggleoff! switchoff"),
    ("ui.slider", "slider! tick scroll"),
    ("ui.open", "pause"),
    ("ui.close", "unpause resume"),
    ("ui.back", "back! cancel!"),
    ("ui.error", "error! denied! invalid!"),
    ("ui.notification", "notification! notify! alert ping chime message"),
];

/// One canonical id in one profile.
#[derive(Clone, Copy)]
pub(crate) struct Role {
    pub profile: &'static str,
    pub id: Name<'static>,
}

pub(crate) fn roles() -> impl Iterator<Item = Role> + Clone {
    let ids: [(_, &[_]); 4] = [
        ("player", player::ids::ALL),
        ("player", &[footsteps::ids::DIG]),
        ("ai", ai::ids::ALL),
        ("ui", ui::ids::ALL),
    ];
    ids.into_iter().flat_map(|(profile, ids)| ids.iter().map(move |id| Role { profile, id: *id }))
}

/// `name`, which is one of the default buses, unless the project has others in their place.
pub(super) fn bus_if_there(name: &str, project: &Project) -> Option<String> {
    let buses = &project.settings.mixer.buses;
    (buses.is_empty() || buses.iter().any(|known| known.name == name)).then(|| name.to_owned())
}

fn owner_of(word: &str) -> Option<&'static str> {
    OWNERS.iter().find(|(_, words)| words.contains(&word)).map(|(owner, _)| *owner)
}

/// Whether the first few of `words`, run together, are `start`.
fn starts_with(words: &[String], start: &str) -> bool {
    let mut rest = start;
    words
        .iter()
        .map_while(|word| rest.strip_prefix(word.as_str()).inspect(|after| rest = after))
        .any(str::is_empty)
}

impl Role {
    /// Whose sound the file at `path` is: what its name starts with, or else its nearest folder says.
    pub fn owner(path: &str) -> Option<&'static str> {
        path.rsplit('/').find_map(|name| words(name).iter().take(3).find_map(|word| owner_of(word)))
    }

    /// The id that the sound at `path` is for, by the longest start of its name that is known.
    pub fn id_for(path: &str) -> Option<Name<'static>> {
        let mut names = path.rsplit_once('.').map_or(path, |(stem, _)| stem).rsplit('/').map(words);
        let mut name = names.next()?;
        let (folders, owner): (Vec<_>, _) = (names.collect(), Self::owner(path));
        if owner.is_none()
            && folders.iter().flatten().any(|word| ELSEWHERE.contains(&word.as_str()))
        {
            return None;
        }
        let is_preamble = |word: &String| {
            owner_of(word).is_some()
                || VENDOR_PREFIXES.contains(&word.as_str())
                || word.starts_with(char::is_numeric)
        };
        // An owner may come late, as in `Acme_Pistol_Shot`.
        let late = name
            .iter()
            .take(3)
            .rposition(|word| owner_of(word).is_some())
            .filter(|at| name[at + 1..].iter().any(|it| !is_preamble(it)));
        name.drain(..late.unwrap_or(0));
        name.drain(..name.iter().take_while(|word| is_preamble(word)).count());

        let longest = |words: &[String]| {
            let fitting = roles().filter_map(|role| {
                let (domain, own) = role.id.text().split_once('.')?;
                let (own, more) = (
                    own.replace('.', ""),
                    STARTS.iter().find(|(id, _)| *id == role.id.text()).map_or("", |it| it.1),
                );
                let starts = more.split_whitespace().chain([own.as_str()]);
                let allowed = starts.filter(|start| {
                    owner.map_or(start.ends_with('!'), |owner| {
                        owner == domain || (owner, domain) == ("player", "weapon")
                    })
                });
                let length = allowed
                    .map(|start| start.trim_end_matches('!'))
                    .filter(|start| starts_with(words, start))
                    .map(str::len)
                    .max()?;
                Some((length, role.id))
            });
            fitting.max_by_key(|(length, _)| *length).map(|(_, id)| id)
        };
        // A mod's sounds start with the name of its folder, as in `mining/sounds/mining_dig`.
        let after_folder =
            || folders.iter().find_map(|folder| longest(name.strip_prefix(&folder[..])?));
        // A folder such as `jump/` names what is in it.
        longest(&name).or_else(after_folder).or_else(|| longest(folders.first()?))
    }

    /// Its entry, with no sound yet.
    pub fn entry(self, surface: Option<&str>, project: &Project) -> Entry {
        use player::ids::{BREATH, HEARTBEAT, SLIDE, WALL_RUN};
        let (mut entry, id) = (Entry::new(self.id.text(), []), self.id.text());
        let is_bark = self.profile == "ai"
            && id.starts_with("ai.")
            && ![ai::ids::FOOTSTEP, ai::ids::ATTACK].contains(&self.id);
        let bus = if self.profile == "ui" {
            "ui"
        } else if is_bark {
            "voice"
        } else {
            "effects"
        };
        entry.bus = bus_if_there(bus, project);
        entry.surface = surface.unwrap_or_default().to_owned();
        // The player's own sounds are not placed, so they are heard wherever the rig is.
        entry.spatial = (self.profile == "ai").then_some(true);
        if [SLIDE, WALL_RUN, BREATH, HEARTBEAT].contains(&self.id) {
            entry.looping = true;
            entry.fade_time = Seconds(0.2);
        } else if id.contains("footstep") {
            entry.cooldown = Seconds(0.08);
        }
        entry.placeholder = true;
        entry
    }
}
