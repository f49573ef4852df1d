//! How far the recording and the translation of a project's lines have got.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
};

use foley_assets::{
    Project,
    internal::{ProjectExt, Row, Sheet, SoundStoreExt, file_of, to_spreadsheet, translation},
};
use foley_core::{
    Seconds,
    internal::{fold_language, language_fallbacks},
};

/// Two lengths differ widely if one is this many times the other, and longer by more than a breath.
const WIDE_RATIO: f64 = 1.5;
const WIDE_SECONDS: f64 = 0.5;

/// What one language lacks.
#[derive(Debug, Default)]
pub struct Coverage {
    /// Its tag.
    pub language: String,
    /// The ids of the lines that have no text in it.
    pub missing_text: Vec<String>,
    /// The files that it should have. One that a broader language has, as `pt` is for `pt-BR`, is not missing.
    pub missing_sounds: Vec<String>,
    /// Its files that nothing plays.
    pub stray: Vec<String>,
    /// Its files whose lengths differ widely from those in `sounds/`, each with its length and that one's.
    pub lengths: Vec<(String, Seconds, Seconds)>,
}

/// A project's lines, with every language.
pub struct LineSurvey {
    project: Project,
    sheets: Vec<Sheet>,
    /// What has to be recorded for each line: the paths of its sounds, or else its id. A caption of an event has none.
    recordings: BTreeMap<String, Vec<String>>,
    /// Each language's folder, by its folded tag.
    folders: BTreeMap<String, String>,
}

impl LineSurvey {
    /// Reads the tables, and lists the files of every language.
    pub fn new(mut project: Project) -> Self {
        project.list_translations();
        // The members of a playlist are known only once it has been read.
        for path in Vec::from_iter(project.sounds.paths().map(str::to_owned)) {
            if path.to_lowercase().ends_with(".playlist.json") {
                foley_core::SoundLibrary::set(&mut project.sounds, &path);
            }
        }
        let recording = |id: &str| match project.events.get(id) {
            Ok(event) if event.caption.is_some() => Vec::new(),
            _ => project.sounds_of(id).unwrap_or_else(|| vec![id.to_owned()]),
        };
        let ids = project.lines().iter().map(|line| &*line.id);
        let recordings = ids.map(|id| (id.to_owned(), recording(id))).collect();
        let folders =
            project.language_folders().into_iter().map(|it| (fold_language(&it), it)).collect();
        let sheets = project.sheets().into_iter().map(|(_, sheet)| sheet).collect();
        Self { project, sheets, recordings, folders }
    }

    /// Its project.
    pub fn project(&self) -> &Project {
        &self.project
    }

    fn rows(&self) -> impl Iterator<Item = (&Sheet, &Row)> {
        self.sheets.iter().flat_map(|sheet| sheet.rows.iter().map(move |row| (sheet, row)))
    }

    fn is_own(&self, tag: &str) -> bool {
        fold_language(tag) == fold_language(&self.project.settings.language)
    }

    /// The folded tags that count as `tag`.
    fn tags(&self, tag: &str) -> Vec<String> {
        let mut tags = language_fallbacks(tag, &self.project.settings.language);
        tags.pop_if(|_| !self.is_own(tag));
        tags
    }

    /// The path of the file that `tag` has for the sound or the line `id`.
    fn file_in(&self, tag: &str, id: &str) -> Option<String> {
        let sounds = &self.project.sounds;
        if self.is_own(tag) {
            return sounds.find(id).ok().map(str::to_owned);
        }
        let mut folders = self.tags(tag).into_iter().filter_map(|tag| self.folders.get(&tag));
        folders.find_map(|folder| sounds.translation_of(id, folder)).map(str::to_owned)
    }

    /// Where that file should be.
    fn place_in(&self, tag: &str, id: &str) -> String {
        if self.is_own(tag) {
            return file_of(id);
        }
        format!(
            "languages/{}/{id}",
            self.folders.get(&fold_language(tag)).map_or(tag, String::as_str)
        )
    }

    /// What the language `tag` lacks.
    pub fn coverage(&mut self, tag: &str) -> Coverage {
        let mut coverage = Coverage { language: tag.to_owned(), ..Coverage::default() };
        let tags = self.tags(tag);
        let lacking = self.rows().filter(|(sheet, row)| text_in(sheet, row, &tags).is_empty());
        coverage.missing_text = lacking.map(|(_, row)| row.line.id.to_string()).collect();

        // A sound that is translated in one language should be in all, whether or not it is a line's.
        let sounds = &self.project.sounds;
        let is_translated =
            |path: &&str| self.folders.values().any(|it| sounds.translation_of(path, it).is_some());
        let mut wanted = BTreeSet::from_iter(self.recordings.values().flatten().cloned());
        wanted.extend(sounds.paths().filter(is_translated).map(str::to_owned));
        let is_own = self.is_own(tag);
        for id in &wanted {
            match self.file_in(tag, id) {
                None => coverage.missing_sounds.push(self.place_in(tag, id)),
                Some(_) if is_own => {}
                Some(path) => {
                    let [own, base] =
                        [&path, id].map(|path| self.project.sounds.length_of(path).ok());
                    let wide = own.zip(base).filter(|(own, base)| differ_widely(*own, *base));
                    coverage.lengths.extend(wide.map(|(own, base)| (file_of(&path), own, base)));
                }
            }
        }
        let stray = if is_own { self.unused_beside(&wanted) } else { self.stray_in(tag) };
        coverage.stray = stray.iter().map(|path| file_of(path)).collect();
        coverage
    }

    /// The sounds that nothing plays, in the folders that the `wanted` ones are in.
    fn unused_beside(&self, wanted: &BTreeSet<String>) -> Vec<String> {
        let folder = |path: &str| path.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned();
        let (folders, named) =
            (BTreeSet::from_iter(wanted.iter().map(|it| folder(it))), self.project.named_sounds());
        let is_stray = |path: &&str| {
            folders.contains(&folder(path)) && !named.contains(*path) && !wanted.contains(*path)
        };
        self.project.sounds.paths().filter(is_stray).map(str::to_owned).collect()
    }

    fn stray_in(&self, tag: &str) -> Vec<String> {
        let mut stray = self.project.stray_translations();
        stray.retain(|path| {
            translation(path).is_some_and(|(own, _)| fold_language(own) == fold_language(tag))
        });
        stray
    }

    /// A recording script for the language `tag`, as a CSV file: a row for each file to record, in the tables' order.
    pub fn script(&mut self, tag: &str, only_missing: bool) -> io::Result<Vec<u8>> {
        let base = self.project.settings.language.clone();
        let languages = if self.is_own(tag) { vec![&*base] } else { vec![tag, &base] };
        let mut notes = Vec::<&String>::new();
        for note in self.sheets.iter().flat_map(|sheet| &sheet.notes) {
            if !note.is_empty() && !notes.contains(&note) {
                notes.push(note);
            }
        }
        let names = ["id", "speaker"].into_iter().chain(languages.iter().copied());
        let names = names.chain(["file", "recorded", "seconds"]).map(str::to_owned);
        let header = Vec::from_iter(names.chain(notes.iter().map(|note| (*note).clone())));
        let seconds_column = 4 + languages.len();

        let mut rows = Vec::new();
        for (sheet, row) in self.rows() {
            for id in self.recordings.get(&*row.line.id).into_iter().flatten() {
                let file = self.file_in(tag, id);
                if only_missing && file.is_some() {
                    continue;
                }
                let mut cells = vec![row.line.id.to_string(), row.line.speaker.to_string()];
                cells.extend(
                    languages.iter().map(|tag| text_in(sheet, row, &self.tags(tag)).to_owned()),
                );
                cells.push(file.as_deref().map_or_else(|| self.place_in(tag, id), file_of));
                cells.extend([if file.is_some() { "yes" } else { "no" }, ""].map(str::to_owned));
                let note = |name: &&String| {
                    row.notes.get(sheet.notes.iter().position(|own| own == *name)?).cloned()
                };
                cells.extend(notes.iter().map(|name| note(name).unwrap_or_default()));
                rows.push((id.clone(), cells));
            }
        }
        let timed = rows.into_iter().map(|(path, mut cells)| {
            if let Ok(length) = self.project.sounds.length_of(&path) {
                cells[seconds_column] = format!("{:.2}", length.0);
            }
            cells
        });
        to_spreadsheet([header].into_iter().chain(timed))
    }
}

fn text_in<'a>(sheet: &Sheet, row: &'a Row, tags: &[String]) -> &'a str {
    let mut texts = tags.iter().filter_map(|tag| Some(row.texts[sheet.column_of(tag)?].as_str()));
    texts.find(|text| !text.is_empty()).unwrap_or_default()
}

fn differ_widely(Seconds(one): Seconds, Seconds(other): Seconds) -> bool {
    one.max(other) > WIDE_RATIO * one.min(other) && (one - other).abs() > WIDE_SECONDS
}
