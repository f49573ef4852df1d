//! Fetching banks.

use foley_engine::{Bank, Problems, Project};

/// The bank at `url`. Outside a browser, that is a file's path.
pub fn fetch_bank(url: &str) -> impl Future<Output = Result<Bank, Problems>> + use<> {
    let url = url.to_owned();
    #[cfg(target_family = "wasm")]
    {
        let download = wasm_bindgen_futures::JsFuture::from(crate::page::fetch_bytes(&url));
        async move {
            let bytes = download.await.map_err(|error| {
                let cause = format!("cannot be fetched: {}", crate::page::message_of(&error));
                foley_engine::Problem::error("", cause).in_file(&url)
            })?;
            Bank::from_bytes(&url, js_sys::Uint8Array::from(bytes).to_vec())
        }
    }
    #[cfg(not(target_family = "wasm"))]
    async move {
        Bank::open(url)
    }
}

/// The project whose init bank is at `url`, with each content bank that it names. Those are beside it, and are
/// downloaded at the same time.
pub async fn fetch_project(url: &str) -> Result<Project, Problems> {
    let mut project = Project::from_init_bank(fetch_bank(url).await?)?;
    let names = project.bank_names();
    for download in Vec::from_iter(names.iter().map(|name| fetch_bank(&beside(url, name)))) {
        project.add_bank(download.await?)?;
    }
    Ok(project)
}

/// Where the bank called `name` is, given where another is.
fn beside(url: &str, name: &str) -> String {
    let file = format!("{name}.{}", Bank::EXTENSION);
    #[cfg(target_family = "wasm")]
    return crate::page::url_beside(url, &file);
    #[cfg(not(target_family = "wasm"))]
    std::path::Path::new(url).with_file_name(file).to_string_lossy().into_owned()
}
