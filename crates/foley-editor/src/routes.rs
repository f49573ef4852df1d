//! What each request does. The page's files are fetched; everything else is posted, as JSON.

use std::{collections::BTreeSet, io::Write, path::Path};

use foley::{Json, Parsed, Problem, Problems, Project, Script, Seed, SoundStore, Watcher};
use foley_assets::internal::{ProjectEditExt, SoundStoreExt};
use foley_core::internal::DIMENSIONS;
use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{
    audition::{Audition, Playback, Stretch},
    files::Folder,
    http::{Refused, Reply, Request},
    library, packs, traces,
};

macro_rules! page {
    ($($file:literal),*) => { &[$(($file, include_str!(concat!("../page/", $file)))),*] };
}

const PAGE: &[(&str, &str)] = page![
    "index.html",
    "style.css",
    "main.js",
    "api.js",
    "dom.js",
    "draft.js",
    "player.js",
    "waveform.js",
    "layer.js",
    "timeline.js",
    "library.js",
    "pack-view.js",
    "profile-view.js",
    "trace-view.js",
    "trace-chart.js"
];

pub(crate) fn most_bytes(route: &str) -> usize {
    if route.starts_with("dropped-") { 256 << 20 } else { 1 << 20 }
}

/// The project, kept up with its folder.
struct Live {
    project: Project,
    watcher: Watcher,
    /// Rises when its sounds change.
    version: u64,
}

pub(crate) struct Routes {
    folder: Folder,
    live: Mutex<Live>,
    /// A copy of the sounds, so that listening to them all holds up nothing else.
    likeness: Mutex<Option<(u64, SoundStore)>>,
    /// What the trace view has open, and how far it has been played.
    trace: Mutex<Option<(Script, Option<Playback>)>>,
    saving: Mutex<()>,
}

/// The members of all the simpler requests.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Asked {
    name: String,
    count: usize,
    pack: Option<Json>,
    revision: Option<String>,
    event: String,
    state: Vec<String>,
    surface: Option<String>,
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refused> {
    serde_json::from_slice(body).map_err(|error| Refused::new(422, error))
}

impl Routes {
    pub fn open(folder: &Path) -> Result<Self, Problems> {
        let project = Project::open(folder)?;
        let failure = |error| {
            Problem::error("", format!("cannot be edited: {error}"))
                .in_file(&folder.display().to_string())
        };
        Ok(Self {
            folder: Folder(folder.canonicalize().map_err(failure)?),
            live: Mutex::new(Live {
                watcher: Watcher::new(&project).map_err(failure)?,
                project,
                version: 0,
            }),
            likeness: Mutex::default(),
            trace: Mutex::default(),
            saving: Mutex::default(),
        })
    }

    fn live(&self) -> MutexGuard<'_, Live> {
        let mut live = self.live.lock();
        while let Some(mut edits) = live.watcher.take() {
            edits
                .settings
                .take()
                .into_iter()
                .for_each(|settings| live.project.settings = settings.1);
            live.version +=
                u64::from(live.project.apply(edits).iter().any(|file| file.starts_with("sounds/")));
        }
        live
    }

    fn project(&self) -> MappedMutexGuard<'_, Project> {
        MutexGuard::map(self.live(), |live| &mut live.project)
    }

    /// A project of the settings, the sounds `ids` and its buses' impulse responses. What is decoded for it is kept
    /// for next time.
    fn excerpt<'a>(&self, ids: impl IntoIterator<Item = &'a str>) -> Project {
        let (mut whole, mut part) = (self.project(), Project::default());
        let mut ids = Vec::from_iter(ids.into_iter().map(str::to_owned));
        let effects = whole.settings.mixer.buses.iter().flat_map(|bus| &bus.effects);
        ids.extend(effects.filter_map(|effect| effect.impulse.clone()));
        part.sounds = whole.sounds.excerpt(ids.iter().map(String::as_str));
        part.settings = whole.settings.clone();
        // Nothing in it is placed, so it needs no head.
        part.settings.head = None;
        part
    }

    pub fn answer(&self, request: &Request, route: &str, body: &[u8]) -> Result<Reply, Refused> {
        if request.method == "GET" {
            let wanted = if route.is_empty() { "index.html" } else { route };
            let (name, text) = PAGE
                .iter()
                .find(|(name, _)| *name == wanted)
                .ok_or_else(|| Refused::new(404, "no such file"))?;
            let kinds = [(".js", "text/javascript"), (".css", "text/css")];
            return Ok(Reply::new(
                kinds.iter().find(|(end, _)| name.ends_with(end)).map_or("text/html", |it| it.1),
                *text,
            ));
        } else if request.method != "POST" {
            return Err(Refused::new(405, "only GET and POST are answered"));
        }
        match route {
            "inspect" => Ok(packs::inspect(body, &self.project().sounds).into()),
            "audition" => {
                let audition: Audition = parse(body)?;
                let variations = audition.pack.layers.iter().flat_map(|layer| &layer.variations);
                let project = self.excerpt(variations.map(|it| it.id.as_str()));
                audition.render(project)
            }
            "dropped-sound" => {
                let _one_at_a_time = self.saving.lock();
                let (path, file) = library::import(&self.folder, body)?;
                // The watcher would find it too, but not before the page asks for its waveform.
                self.project().sounds.add_file(&path, file);
                Ok(json!(path).into())
            }
            "listen" => self.listen(parse(body)?),
            "dropped-trace" => {
                // A recording is read a line at a time, from a file. This one is hidden, and goes at once.
                let failure =
                    |error| Refused::new(500, format!("cannot be kept while it is read: {error}"));
                let mut file = tempfile::Builder::new()
                    .prefix(".foley-")
                    .tempfile_in(&self.folder.0)
                    .map_err(failure)?;
                file.write_all(body).map_err(failure)?;
                self.open_trace(Script::open(file.path())).map(Reply::from)
            }
            _ => self.ask(route, parse(body)?).map(Reply::from),
        }
    }

    fn ask(&self, route: &str, asked: Asked) -> Result<Value, Refused> {
        let name = asked.name.as_str();
        let pack_path = || self.folder.locate(&format!("packs/{name}.json"));
        Ok(match route {
            "project" => self.overview(),
            "sounds" => library::search(&self.project().sounds, name, asked.count),
            "waveform" => library::waveform(self.excerpt([name]), name)?,
            "similar" => self.similar(name)?,
            "pack" => {
                let bytes = packs::read(&pack_path()?)?;
                let mut found =
                    bytes.as_ref().map_or(json!({ "pack": null, "problems": [] }), |it| {
                        packs::inspect(it, &self.project().sounds)
                    });
                found["revision"] = packs::revision(bytes.as_deref()).into();
                found
            }
            "export" => packs::text(
                asked.pack.unwrap_or(Json::Null),
                &packs::read(&pack_path()?)?.unwrap_or_default(),
            )?
            .into(),
            "save" => {
                let _one_at_a_time = self.saving.lock();
                packs::save(
                    &pack_path()?,
                    asked.pack.unwrap_or(Json::Null),
                    asked.revision.as_deref(),
                )?
                .into()
            }
            "explain" => {
                let project = self.project();
                let state = project
                    .settings
                    .all_tags()
                    .state(&asked.state)
                    .map_err(|error| Refused::new(422, error))?;
                let mut request = foley::Request::new(&asked.event);
                (request.state, request.surface) =
                    (Some(state), asked.surface.as_ref().map(Into::into));
                json!(foley::explain(&project, name, &request)?)
            }
            "trace" => self.open_trace(Script::open(self.folder.locate(name)?))?,
            _ => return Err(Refused::new(404, "no such request")),
        })
    }

    fn overview(&self) -> Value {
        let packs = self.folder.json_files("packs/", 8);
        let packs: Vec<_> =
            packs.iter().map(|file| &file["packs/".len()..file.len() - ".json".len()]).collect();
        let mut traces = [("recordings/", 4), ("scripts/", 4), ("", 0)]
            .map(|(under, depth)| self.folder.json_files(under, depth))
            .concat();
        traces.retain(|file| !["foley.json", "generated.json"].contains(&file.as_str()));
        let project = self.project();
        let profile = |name: &str| {
            let line = std::iter::successors(project.profiles.get(name).ok(), |it| {
                project.profiles.get(it.parent.as_ref()?).ok()
            });
            let entries: Vec<_> =
                line.take(foley::limits::PROFILE_DEPTH).flat_map(|it| &it.entries).collect();
            let surfaces = BTreeSet::from_iter(
                entries.iter().map(|it| &it.surface).filter(|it| !it.is_empty()),
            );
            json!({ "name": name, "events": BTreeSet::from_iter(entries.iter().map(|it| &it.event)), "surfaces": surfaces })
        };
        let tags = project.settings.all_tags();
        let dimension = |(name, dimension)| json!({ "name": name, "tags": Vec::from_iter(tags.within(dimension)) });
        json!({
            "name": self.folder.0.file_name().unwrap_or_default().to_string_lossy(),
            "packs": packs,
            "profiles": Vec::from_iter(project.profiles.names().map(profile)),
            "traces": traces,
            "dimensions": DIMENSIONS.map(dimension),
        })
    }

    fn similar(&self, id: &str) -> Result<Value, Refused> {
        let (mut likeness, live) = (self.likeness.lock(), self.live());
        likeness.take_if(|(version, _)| *version != live.version);
        let (_, sounds) =
            likeness.get_or_insert_with(|| (live.version, live.project.sounds.clone()));
        drop(live);
        let nearest = sounds.similar(id, 40).map_err(|cause| Refused::new(422, cause.message))?;
        Ok(nearest.iter().map(|it| json!({ "id": it.id, "distance": it.distance })).collect())
    }

    /// It plays with this project, whichever it names.
    fn open_trace(&self, script: Parsed<Script>) -> Result<Value, Refused> {
        *self.trace.lock() = script.value.clone().map(|script| (script, None));
        let project = self.project().clone();
        traces::summarise(script, project)
    }

    fn listen(&self, stretch: Stretch) -> Result<Reply, Refused> {
        let mut trace = self.trace.lock();
        let (script, playback) =
            trace.as_mut().ok_or_else(|| Refused::new(422, "no trace is open"))?;
        playback.take_if(|playback| playback.has_passed(stretch));
        match playback {
            Some(playback) => playback.read(stretch),
            None => {
                let project = self.project().clone();
                playback.insert(Playback::new(script.clone(), project, Seed(0))?).read(stretch)
            }
        }
    }
}
