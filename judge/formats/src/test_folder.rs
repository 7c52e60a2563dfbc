//! A folder that has only tests.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::description::{Cases, Description, Named};
use crate::files::{self, IsSource};
use crate::pairing::TestFolder;

/// How the name of a checker or an interactor starts, and the flag for it.
const DECIDERS: [(&str, &str); 2] = [("check", "--checker"), ("interact", "--interactor")];

pub(crate) fn load(path: &Path, named: &Named, is_source: IsSource) -> Result<Description> {
    let mut found = TestFolder::find(path)?;
    // An interactor needs no answer, unless a checker follows it.
    if named.interactor.is_none() || named.checker.is_some() {
        let unanswered = found.pairs.extract_if(.., |pair| pair.answer.is_none());
        found.unused.splice(0..0, unanswered.map(|pair| pair.input));
    }
    ensure!(
        !found.pairs.is_empty(),
        "{} has no input with an answer, such as NAME.in with NAME.out; it holds {}",
        path.display(),
        files::file_list(path, &found.unused)
    );
    Ok(Description {
        unused: found.warning(),
        advice: unused_decider(path, is_source)?.filter(|_| named.is_empty()),
        ..Description::new(Cases::Official(found.tests().collect()))
    })
}

/// Such a source is never run unasked, since its convention is unknown.
fn unused_decider(path: &Path, is_source: IsSource) -> Result<Option<String>> {
    let sources = files::entries(path)?.into_iter().filter(|file| is_source(file));
    Ok(sources.map(|file| files::name(&file)).find_map(|name| {
        let (_, flag) =
            DECIDERS.into_iter().find(|(start, _)| name.to_lowercase().starts_with(start))?;
        Some(format!("The folder has {name}, which was not run. To use it, name it with {flag}."))
    }))
}
