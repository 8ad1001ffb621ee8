//! A file's path as people type or paste it.

use std::path::{Path, PathBuf};

/// File managers put quotes round a path that they copy, and people write `~` for their home.
pub fn typed_path(typed: &str) -> PathBuf {
    let path = Path::new(typed.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
