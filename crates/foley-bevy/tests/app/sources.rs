//! Assets that are processed, and sources that cannot list a folder.

use std::path::Path;

use bevy_app::App;
use bevy_asset::{
    AssetApp, AssetMode, AssetPlugin,
    io::{
        AssetReader, AssetReaderError, AssetSourceBuilder, AssetSourceId, PathStream, Reader,
        file::FileAssetReader,
    },
};
use foley_bevy::{AudioBank, AudioEmitter, AudioStatus, FoleyPlugin};

use crate::{
    Game,
    assets::{assets, pack},
    at,
};

/// What comes of loading `project`, and of playing an event of the bank `Cave` if that is an init bank.
fn outcome(app: App, project: &'static str) -> (AudioStatus, Option<[f32; 2]>) {
    let mut game = Game::with(app, FoleyPlugin::new(project));
    game.spawn((AudioEmitter::new("hum"), at(1.0)));
    if project.ends_with(".bank") {
        game.spawn(AudioBank::new("Cave.bank"));
    }
    let status = game.loaded();
    let levels = (status == AudioStatus::Ready).then(|| game.levels());
    (status, levels)
}

const PLAYS: (AudioStatus, Option<[f32; 2]>) = (AudioStatus::Ready, Some([0.0, 0.5]));

#[track_caller]
fn assert_asks_for_banks((status, _): (AudioStatus, Option<[f32; 2]>)) {
    assert!(
        matches!(&status, AudioStatus::Failed(why) if why.contains("foley bank")),
        "{status:?}"
    );
}

#[test]
fn a_project_loads_while_assets_are_processed_and_its_banks_once_only_those_are_shipped() {
    let (folder, processed) = (assets(), tempfile::tempdir().unwrap());
    pack(folder.path());
    let app = |processes: bool| {
        let mut app = App::new();
        app.add_plugins(AssetPlugin {
            mode: AssetMode::Processed,
            use_asset_processor_override: Some(processes),
            file_path: folder.path().display().to_string(),
            processed_file_path: processed.path().join("assets").display().to_string(),
            ..AssetPlugin::default()
        });
        // It would be kept beside the crate.
        if let Some(processor) = app.world().get_resource::<bevy_asset::processor::AssetProcessor>()
        {
            let log = bevy_asset::processor::FileTransactionLogFactory {
                file_path: processed.path().join("log"),
            };
            processor.data().set_log_factory(Box::new(log)).unwrap();
        }
        app
    };
    assert_eq!(outcome(app(true), "Init.bank"), PLAYS);
    assert_eq!(outcome(app(true), "audio/foley.json"), PLAYS);
    std::fs::remove_dir_all(folder.path().join("audio")).unwrap();
    std::fs::remove_file(folder.path().join("Init.bank")).unwrap();
    assert_eq!(outcome(app(false), "Init.bank"), PLAYS);
    assert_asks_for_banks(outcome(app(false), "audio/foley.json"));
}

/// As Bevy's reader for the web is, to which every folder is empty.
struct Unlisted(FileAssetReader);

impl AssetReader for Unlisted {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        self.0.read(path).await
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        self.0.read_meta(path).await
    }

    async fn read_directory<'a>(
        &'a self,
        _: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        Ok(Box::new(futures_lite::stream::empty()))
    }

    async fn is_directory<'a>(&'a self, _: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(false)
    }
}

#[test]
fn where_folders_cannot_be_listed_banks_play_and_a_folder_is_refused() {
    let folder = assets();
    pack(folder.path());
    let app = || {
        let (mut app, root) = (App::new(), folder.path().to_owned());
        let source =
            AssetSourceBuilder::new(move || Box::new(Unlisted(FileAssetReader::new(&root))));
        app.register_asset_source(AssetSourceId::Default, source)
            .add_plugins(AssetPlugin::default());
        app
    };
    assert_eq!(outcome(app(), "Init.bank"), PLAYS);
    assert_asks_for_banks(outcome(app(), "audio/foley.json"));
}
