//! A file appears whole or not at all.

use std::{fs, io::Write};

use foley_assets::internal::SafeFile;

#[test]
fn the_old_file_stands_until_the_new_one_is_finished_and_no_draft_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mix.wav");
    SafeFile::write_whole(&path, b"old").unwrap();
    let (mut dropped, mut kept) =
        (SafeFile::create(&path).unwrap(), SafeFile::create(&path).unwrap());
    dropped.write_all(b"dropped").unwrap();
    kept.write_all(b"new").unwrap();
    drop(dropped);
    assert_eq!(fs::read(&path).unwrap(), b"old");
    kept.finish().unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn permissions_are_kept_and_a_link_is_not_followed() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    SafeFile::write_whole(&file, b"new").unwrap();
    SafeFile::write_whole(&link, b"other").unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn an_abandoned_draft_is_removed_even_if_it_is_empty_and_one_in_use_is_not() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(".foley-1-0"), "").unwrap();
    fs::write(folder.path().join(".foley-1-1"), "half").unwrap();
    let in_use = SafeFile::create(&folder.path().join("file")).unwrap();
    SafeFile::remove_abandoned(folder.path());
    in_use.finish().unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
