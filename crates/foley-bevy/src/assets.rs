//! Projects and banks, read through the asset server.

use std::path::{Path, PathBuf};

use bevy_asset::{
    Asset, AssetLoader, AssetPath, AssetServer, AssetServerMode, Handle, LoadContext,
    io::{AssetReaderError, ErasedAssetReader, Reader},
};
use bevy_ecs::error::BevyError;
use bevy_reflect::TypePath;
use foley::{Bank, Problem, Project};
use futures_lite::StreamExt;

use crate::asset_file::{AssetFile, CAN_STREAM, Version};

/// Folders within folders are read to this depth, so that a link back to one comes to an end.
const DEEPEST: usize = 32;
const SETTINGS: &str = "foley.json";

/// A project, from its `foley.json` or from its init bank. The sounds that it uses are decoded.
#[derive(Asset, TypePath)]
pub struct ProjectAsset(pub(crate) Project);

/// A content bank. Loading one early, and keeping the handle, makes an [`AudioBank`](crate::AudioBank)
/// ready sooner.
#[derive(Asset, TypePath)]
pub struct BankAsset(pub(crate) Bank);

/// The bank at `path`, which `reader` has open.
async fn read_bank(
    server: &AssetServer,
    path: &AssetPath<'_>,
    reader: &mut dyn Reader,
) -> Result<Bank, BevyError> {
    let is_processed = server.mode() == AssetServerMode::Processed;
    // The processor cannot replace a file for as long as that is open.
    if CAN_STREAM && !(is_processed && server.watching_for_changes()) {
        let version = if is_processed { Version::Processed } else { Version::Saved };
        return Ok(Bank::from_reader(&path.to_string(), AssetFile::open(server, path, version)?)?);
    }
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).await?;
    Ok(Bank::from_bytes(&path.to_string(), bytes)?)
}

#[derive(TypePath)]
pub(crate) struct BankLoader(pub AssetServer);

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
        read_bank(&self.0, context.path(), reader).await.map(BankAsset)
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
        let (server, path) = (&self.0, context.path().clone());
        if is_bank(&path) {
            return Ok(ProjectAsset(Project::from_init_bank(
                read_bank(server, &path, reader).await?,
            )?));
        }
        let files = files_beside(server.get_source(path.source())?.reader(), path.path()).await?;
        for (_, file) in files.iter().filter(|_| server.watching_for_changes()) {
            // Through the context, so that Bevy reloads the project when the file changes. The project tells of any error.
            let _ = context.read_asset_bytes(in_source_of(&path, file)).await;
        }
        of_files(server, &path, files)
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
    let project = async move {
        read_directly(&own, &path).await.map_err(|cause| std::io::Error::other(cause.to_string()))
    };
    // Bevy asks for a future that can be sent, although a page's readers cannot be, and it has no other thread.
    #[cfg(target_family = "wasm")]
    let project = send_wrapper::SendWrapper::new(project);
    server.add_async(project)
}

async fn read_directly(
    server: &AssetServer,
    path: &AssetPath<'static>,
) -> Result<ProjectAsset, BevyError> {
    let source = server.get_source(path.source())?;
    if is_bank(path) {
        let mut reader = source.processed_reader()?.read(path.path()).await?;
        return Ok(ProjectAsset(Project::from_init_bank(
            read_bank(server, path, &mut *reader).await?,
        )?));
    } else if let Err(cause) = source.reader().read(path.path()).await {
        return Err(format!("{cause}. To ship only processed assets, {SHIP_BANKS}").into());
    }
    of_files(server, path, files_beside(source.reader(), path.path()).await?)
}

fn is_bank(path: &AssetPath<'_>) -> bool {
    path.path().extension().is_some_and(|it| it == Bank::EXTENSION)
}

fn in_source_of(other: &AssetPath<'_>, file: &Path) -> AssetPath<'static> {
    AssetPath::from(file.to_owned()).with_source(other.source().clone_owned())
}

/// Each file has its name within the project, and its path.
fn of_files(
    server: &AssetServer,
    settings: &AssetPath<'static>,
    files: Vec<(String, PathBuf)>,
) -> Result<ProjectAsset, BevyError> {
    let files = files.into_iter().map(|(name, file)| (name, in_source_of(settings, &file)));
    let paths: std::collections::HashMap<_, _> =
        files.chain([(SETTINGS.to_owned(), settings.clone())]).collect();
    let (names, server) = (Vec::from_iter(paths.keys().cloned()), server.clone());
    let open = move |name: &str| AssetFile::open(&server, &paths[name], Version::Saved);
    let mut project = Project::from_readers(names, open)?;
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
