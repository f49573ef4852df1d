//! Projects and banks, read through the asset server.

use std::path::{Path, PathBuf};

use bevy_asset::{
    Asset, AssetLoader, AssetPath, AssetServer, AssetServerMode, Handle, LoadContext,
    io::{AssetReaderError, ErasedAssetReader, Reader},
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
        if is_bank(&path) {
            return of_init_bank(&path, bytes);
        }
        let mut files = Vec::new();
        for (name, file) in
            files_beside(self.0.get_source(path.source())?.reader(), path.path()).await?
        {
            // Through the context, so that Bevy reloads the project when the file changes.
            let read = context
                .read_asset_bytes(AssetPath::from(file).with_source(path.source().clone_owned()))
                .await;
            files.push((name, read.map_err(|cause| cause.to_string())));
        }
        of_files(bytes, files)
    }
}

const SHIP_BANKS: &str =
    "pack the project with `foley bank`, and give the plugin the path of its init bank";

/// Starts to load a project. Bevy's processor leaves out every file that has no loader for its extension, and marks each
/// bank as content. So with processed assets no loader is used: a bank is read as processed, and a folder as it was saved.
pub(crate) fn load_project(
    server: &AssetServer,
    path: &AssetPath<'static>,
) -> Handle<ProjectAsset> {
    if server.mode() == AssetServerMode::Unprocessed {
        return server.load(path);
    }
    let (own, path) = (server.clone(), path.clone());
    server.add_async(async move { read_directly(&own, &path).await.map_err(std::io::Error::other) })
}

async fn read_directly(server: &AssetServer, path: &AssetPath<'_>) -> Result<ProjectAsset, String> {
    async fn read(reader: &dyn ErasedAssetReader, path: &Path) -> Result<Vec<u8>, String> {
        let mut file = reader.read(path).await.map_err(|cause| cause.to_string())?;
        bytes_of(&mut *file).await.map_err(|cause| cause.to_string())
    }
    let project = async {
        let source = server.get_source(path.source())?;
        if is_bank(path) {
            return of_init_bank(path, read(source.processed_reader()?, path.path()).await?);
        }
        let settings = read(source.reader(), path.path()).await;
        let settings = settings
            .map_err(|cause| format!("{cause}. To ship only processed assets, {SHIP_BANKS}"))?;
        let mut files = Vec::new();
        for (name, file) in files_beside(source.reader(), path.path()).await? {
            files.push((name, read(source.reader(), &file).await));
        }
        of_files(settings, files)
    };
    project.await.map_err(|cause| cause.to_string())
}

fn is_bank(path: &AssetPath<'_>) -> bool {
    path.path().extension().is_some_and(|it| it == Bank::EXTENSION)
}

fn of_init_bank(path: &AssetPath<'_>, bytes: Vec<u8>) -> Result<ProjectAsset, BevyError> {
    Ok(ProjectAsset(Project::from_init_bank(Bank::from_bytes(&path.to_string(), bytes)?)?))
}

/// Each file has its name, and its bytes or why there are none.
fn of_files(
    settings: Vec<u8>,
    files: Vec<(String, Result<Vec<u8>, String>)>,
) -> Result<ProjectAsset, BevyError> {
    let (mut read, mut unread) = (vec![("foley.json".to_owned(), settings)], Problems::default());
    for (name, bytes) in files {
        match bytes {
            Ok(bytes) => read.push((name, bytes)),
            Err(cause) => unread.push(Problem::error("", cause).in_file(&name)),
        }
    }
    let mut project = Project::from_files(read)?;
    project.problems.extend(unread);
    project.preload();
    Ok(ProjectAsset(project))
}

/// The files of the project whose `settings` are at this path, each with its name within the project.
async fn files_beside(
    reader: &dyn ErasedAssetReader,
    settings: &Path,
) -> Result<Vec<(String, PathBuf)>, BevyError> {
    let root = settings.parent().unwrap_or(Path::new(""));
    let mut folders = Vec::from_iter(Project::FOLDERS.iter().map(|name| (root.join(name), 0)));
    let mut files = Vec::new();
    while let Some((folder, depth)) = folders.pop() {
        let mut entries = match reader.read_directory(&folder).await {
            Err(AssetReaderError::NotFound(_)) => continue,
            entries => entries?,
        };
        while let Some(entry) = entries.next().await {
            if !reader.is_directory(&entry).await.unwrap_or(false) {
                files.push((entry.strip_prefix(root)?.to_string_lossy().replace('\\', "/"), entry));
            } else if depth < DEEPEST {
                folders.push((entry, depth + 1));
            } else {
                let cause = format!("past the limit of {DEEPEST} folders within folders");
                return Err(Problem::error("", cause).in_file(&entry.to_string_lossy()).into());
            }
        }
    }
    // On the web every folder is empty, even the one that has the settings. Android's listings leave out folders.
    let is_unlisted = files.is_empty() && reader.read_directory(root).await?.next().await.is_none();
    if is_unlisted || cfg!(target_os = "android") {
        return Err(format!(
            "{}: folders cannot be listed here, so {SHIP_BANKS}",
            settings.display()
        )
        .into());
    }
    files.retain(|(name, _)| Project::reads(name));
    Ok(files)
}
