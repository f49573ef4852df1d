//! Reading folders.

use std::{
    io,
    path::{Path, PathBuf},
};

use foley_core::{Problem, Problems};

use crate::project::SETTINGS_FILE;

/// Whether a file or a folder of this name is passed over.
pub(crate) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

/// Every file under `root`, sorted, each with its path from there in forward slashes. Hidden files
/// are passed over, a link is followed only within `root` or its project, and a missing `root` is empty.
/// Problems name files as under `label`.
pub(crate) fn files_under(
    root: &Path,
    label: &str,
    problems: &mut Problems,
) -> Vec<(String, PathBuf)> {
    let project = root.ancestors().nth(1 + label.matches('/').count());
    let project = project.filter(|folder| folder.join(SETTINGS_FILE).is_file());
    let bounds =
        project.into_iter().chain([root]).filter_map(|it| it.canonicalize().ok()).collect();
    let mut walk = Walk { files: Vec::new(), bounds, open: Vec::new(), label, problems };
    if root.exists() {
        walk.visit(root, "");
    }
    walk.files.sort();
    walk.files
}

/// Each file in the folders of a project that Foley reads, with its path within the project.
pub(crate) fn project_files(root: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let files = crate::Project::FOLDERS.iter().flat_map(move |name| {
        let found = files_under(&root.join(name), name, &mut Problems::default());
        found.into_iter().map(move |(file, path)| (format!("{name}/{file}"), path))
    });
    files.filter(|(file, _)| crate::Project::reads(file))
}

struct Walk<'a> {
    files: Vec<(String, PathBuf)>,
    bounds: Vec<PathBuf>,
    /// The folders being read, so that a link back to one is not followed for ever.
    open: Vec<PathBuf>,
    label: &'a str,
    problems: &'a mut Problems,
}

impl Walk<'_> {
    fn visit(&mut self, folder: &Path, prefix: &str) {
        if let Err(error) = self.try_visit(folder, prefix) {
            let problem = Problem::error("", format!("cannot be read: {error}"));
            self.problems.push(problem.in_file(&format!("{}/{prefix}", self.label)));
        }
    }

    fn leads_outside(&self, link: &Path) -> bool {
        link.canonicalize()
            .is_ok_and(|real| !self.bounds.iter().any(|bound| real.starts_with(bound)))
    }

    fn try_visit(&mut self, folder: &Path, prefix: &str) -> io::Result<()> {
        let real = folder.canonicalize()?;
        if self.open.iter().any(|open| open.starts_with(&real)) {
            return Ok(());
        }
        let entries = folder.read_dir()?.collect::<io::Result<Vec<_>>>()?;
        self.open.push(real);
        for entry in entries {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
            if is_hidden(&name) {
                continue;
            } else if entry.file_type()?.is_symlink() && self.leads_outside(&path) {
                let problem =
                    Problem::error("", "this link leads outside the project, and is not followed");
                self.problems.push(problem.in_file(&format!("{}/{prefix}{name}", self.label)));
            } else if entry.file_type()?.is_dir()
                || (!entry.file_type()?.is_file() && path.is_dir())
            {
                self.visit(&path, &format!("{prefix}{name}/"));
            } else {
                self.files.push((format!("{prefix}{name}"), path));
            }
        }
        self.open.pop();
        Ok(())
    }
}
