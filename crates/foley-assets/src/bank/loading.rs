//! Putting banks into a project, and taking them out.

use std::{collections::BTreeSet, path::Path};

use foley_codec::internal::Bytes;
use foley_core::{Problem, Problems};
use foley_json::internal::did_you_mean;

use super::{Bank, read::header};
use crate::{Project, definitions::key};

impl Project {
    /// A project with the settings of an init bank, and nothing to play yet.
    pub fn from_init_bank(bank: Bank) -> Result<Self, Problems> {
        let cause = || {
            Problem::error(
                "",
                format!("{:?} is not an init bank, and that is loaded first", bank.name),
            )
            .into()
        };
        let mut project = if bank.is_init { bank.contents } else { return Err(cause()) };
        project.follow_languages();
        Ok(project)
    }

    /// The init bank in `folder`, with every content bank that it names. `None` if there are no banks.
    pub(crate) fn open_banks(folder: &Path) -> Option<Result<Self, Problems>> {
        let files = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
        let is_hidden = |path: &Path| {
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
        };
        let files: BTreeSet<_> = files
            .filter(|path| {
                path.extension().is_some_and(|it| it == Bank::EXTENSION) && !is_hidden(path)
            })
            .collect();
        let mut problems = Problems::default();
        for path in &files {
            match Bytes::held_file(path).and_then(|bytes| header(&mut bytes.open()?)) {
                Ok(header) if header.is_init => return Some(Self::open_named_banks(path, folder)),
                Ok(_) => {}
                Err(error) => problems.push(
                    Problem::error("", error.to_string()).in_file(&path.display().to_string()),
                ),
            }
        }
        problems.push(
            Problem::error("", "it holds no init bank that can be read")
                .in_file(&folder.display().to_string()),
        );
        (!files.is_empty()).then_some(Err(problems))
    }

    fn open_named_banks(init: &Path, folder: &Path) -> Result<Self, Problems> {
        let mut project = Self::from_init_bank(Bank::open(init)?)?;
        project.bank_folder =
            Some(std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned()));
        for name in project.bank_names() {
            project.add_bank(project.open_bank(&name)?)?;
        }
        Ok(project)
    }

    /// The content banks that its settings name, loaded or not. Those of languages are not among them.
    pub fn bank_names(&self) -> BTreeSet<String> {
        let banks = &self.settings.banks;
        banks.content.keys().chain([&banks.default]).cloned().collect()
    }

    /// Opens the content bank called `name`, from the folder of banks that this project was opened from.
    pub fn open_bank(&self, name: &str) -> Result<Bank, Problems> {
        let mut names = self.bank_names();
        names.extend(self.language_banks());
        match &self.bank_folder {
            None => {
                Err(Problem::error("", "the project was not opened from a folder of banks").into())
            }
            Some(_) if names.iter().all(|known| key(known) != key(name)) => {
                Err(Problem::error("", format!("no bank {name:?}{}", did_you_mean(name, &names)))
                    .into())
            }
            Some(folder) => {
                let file = format!("{name}.{}", Bank::EXTENSION);
                // Copying a file through macOS can change how the accents in its name are stored.
                let mut files = folder.read_dir().into_iter().flatten().flatten();
                let found = files.find(|it| key(&it.file_name().to_string_lossy()) == key(&file));
                Bank::open(found.map_or_else(|| folder.join(&file), |it| it.path()))
            }
        }
    }

    /// Adds what a content bank holds. A name that the project has already keeps what it has.
    pub fn add_bank(&mut self, mut bank: Bank) -> Result<(), Problems> {
        self.check_new_bank(&bank)?;
        self.adopt(&bank.contents);
        self.problems.extend(bank.contents.problems.iter().cloned());
        bank.contents.sounds.unload_all();
        self.banks.push(bank);
        Ok(())
    }

    pub(super) fn check_new_bank(&self, bank: &Bank) -> Result<(), Problems> {
        let cause = match bank {
            Bank { is_init: true, .. } => "is an init bank, which can only start a project",
            _ if self.banks().any(|name| name == bank.name) => "is loaded already",
            _ => return Ok(()),
        };
        Err(Problem::error("", format!("the bank {:?} {cause}", bank.name)).into())
    }

    /// Removes what only the bank called `name` holds. Returns whether it was loaded.
    pub fn remove_bank(&mut self, name: &str) -> bool {
        let mut banks = std::mem::take(&mut self.banks);
        let removed = banks
            .iter()
            .position(|bank| key(&bank.name) == key(name))
            .map(|place| banks.remove(place));
        if let Some(Bank { contents, name, .. }) = &removed {
            self.disown(contents);
            self.sounds
                .remove_packed(name, &Vec::from_iter(banks.iter().map(|it| &it.contents.sounds)));
            banks.iter().for_each(|bank| self.adopt(&bank.contents));
        }
        self.banks = banks;
        removed.is_some()
    }

    /// The names of its content banks, in the order in which they were added.
    pub fn banks(&self) -> impl Iterator<Item = &str> {
        self.banks.iter().map(Bank::name)
    }
}
