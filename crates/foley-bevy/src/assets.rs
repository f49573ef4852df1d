//! Projects and banks, read through the asset server.

use std::path::{Path, PathBuf};

use bevy_asset::{
    Asset, AssetLoader, AssetPath, AssetServer, LoadContext,
    io::{AssetReaderError, Reader},
};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use foley::{Bank, Problem, Problems, Project};
use futures_lite::StreamExt;

/// Folders within folders are read to this depth, so that a link back to one comes to an end.
const DEEPEST: usize = 32;

/// A project, from its `foley.json` or from its init bank. The sounds that it uses are decoded.
#[derive(Asset, TypePath)]
pub struct ProjectAsset(pub(crate) Project);

/// A content bank. Loading one early, and keeping the handle, makes an [`AudioBank`](crate::AudioBank)
/// ready at once.
#[derive(Asset, TypePath)]
pub struct BankAsset(pub(crate) Bank);

async fn bytes_of(reader: &mut dyn Reader) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).await.map(|_| bytes)
}

#[derive(TypePath)]
pub(crate) struct BankLoader;

impl AssetLoader for BankLoader {
    type Asset = BankAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<BankAsset, BevyError> {
        let mut bank = Bank::from_bytes(&context.path().to_string(), bytes_of(reader).await?)?;
        bank.preload();
        Ok(BankAsset(bank))
    }

    fn extensions(&self) -> &[&str] {
        &[Bank::EXTENSION]
    }
}

/// It claims no extension, which leaves `.json` to the game: the asset's type finds it.
#[derive(TypePath)]
pub(crate) struct ProjectLoader(pub AssetServer);

impl AssetLoader for ProjectLoader {
    type Asset = ProjectAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ProjectAsset, BevyError> {
        let (path, bytes) = (context.path().clone(), bytes_of(reader).await?);
        if path.path().extension().is_some_and(|it| it == Bank::EXTENSION) {
            let bank = Bank::from_bytes(&path.to_string(), bytes)?;
            return Ok(ProjectAsset(Project::from_init_bank(bank)?));
        }
        let root = path.path().parent().unwrap_or(Path::new(""));
        let (mut files, mut unread) = (vec![("foley.json".to_owned(), bytes)], Problems::default());
        for file in self.files_beside(&path, root).await? {
            let name = file.strip_prefix(root)?.to_string_lossy().replace('\\', "/");
            if Project::reads(&name) {
                let file = AssetPath::from(file).with_source(path.source().clone_owned());
                match context.read_asset_bytes(file).await {
                    Ok(bytes) => files.push((name, bytes)),
                    Err(cause) => unread.push(Problem::error("", cause.to_string()).in_file(&name)),
                }
            }
        }
        let mut project = Project::from_files(files)?;
        project.problems.extend(unread);
        project.preload();
        Ok(ProjectAsset(project))
    }
}

impl ProjectLoader {
    async fn files_beside(
        &self,
        settings: &AssetPath<'_>,
        root: &Path,
    ) -> Result<Vec<PathBuf>, BevyError> {
        let reader = self.0.get_source(settings.source())?.reader();
        let mut folders = Vec::from_iter(Project::FOLDERS.iter().map(|name| (root.join(name), 0)));
        let mut files = Vec::new();
        while let Some((folder, depth)) = folders.pop() {
            let mut entries = match reader.read_directory(&folder).await {
                Err(AssetReaderError::NotFound(_)) => continue,
                entries => entries?,
            };
            while let Some(entry) = entries.next().await {
                if !reader.is_directory(&entry).await.unwrap_or(false) {
                    files.push(entry);
                } else if depth < DEEPEST {
                    folders.push((entry, depth + 1));
                } else {
                    let cause = format!("past the limit of {DEEPEST} folders within folders");
                    return Err(Problem::error("", cause).in_file(&entry.to_string_lossy()).into());
                }
            }
        }
        Ok(files)
    }
}
