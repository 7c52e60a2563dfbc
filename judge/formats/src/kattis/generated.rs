//! Noticing tests that a tool has yet to make. A verdict on the rest would mean little.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use crate::files::{self, entries};
use crate::test::{Group, Member};

const ADVICE: &str = "if a tool generates them, run that first";

pub(super) fn ensure_all_are_made(package: &Path, root: &Group) -> Result<()> {
    let data = package.join("data");
    let is_secret = |input: &Path| input.starts_with(data.join("secret"));
    let secret = root.tests().iter().filter(|test| is_secret(&test.input)).count();
    let mut scripts = [entries(package)?, entries(&data)?, entries(&data.join("secret"))?].concat();
    scripts.retain(|path| {
        files::has_extension(path, "sh py")
            || ["Makefile", "generators"].contains(&&*files::name(path))
    });
    let may_have_only_samples =
        scripts.is_empty() && !data.join("secret").exists() && !root.tests().is_empty();
    ensure!(
        secret > 0 || may_have_only_samples,
        "{} has no tests in data/secret; {ADVICE}",
        package.display()
    );
    if let Some(name) = empty_secret_group(root) {
        bail!("{} has no tests; {ADVICE}", data.join(name).display());
    }

    let list = package.join("generators/generators.yaml");
    let listed = count(&files::read_yaml::<Value>(&list)?["data"]["secret"]["data"]);
    ensure!(
        listed <= secret,
        "{} lists {listed} secret tests, and data/secret has {secret}; {ADVICE}",
        list.display()
    );

    // The scripts of Kattis's testdata_tools name each group.
    for script in scripts.iter().filter(|path| files::has_extension(path, "sh")) {
        let text = files::read_text(script)?;
        for group in
            text.lines().filter_map(|line| line.strip_prefix("group ")?.split_whitespace().next())
        {
            let is_there = group.contains(['$', '"']) || data.join("secret").join(group).is_dir();
            ensure!(
                is_there,
                "{} makes the group {group}, which data/secret lacks; {ADVICE}",
                script.display()
            );
        }
    }
    Ok(())
}

fn empty_secret_group(group: &Group) -> Option<&str> {
    if group.members.is_empty() && group.name.starts_with("secret") {
        return Some(&group.name);
    }
    group.members.iter().find_map(|member| match member {
        Member::Group(below) => empty_secret_group(below),
        Member::Test(_) => None,
    })
}

/// The least number of tests that the `data` of a folder in BAPCtools' list stands for.
fn count(data: &Value) -> usize {
    const FOLDER_KEYS: [&str; 5] = ["data", "include", "testdata.yaml", "test_group.yaml", "type"];
    let count_one = |entry: &Value| match &entry["count"] {
        _ if FOLDER_KEYS.iter().any(|key| entry.get(key).is_some()) => count(&entry["data"]),
        Value::Number(number) => number.as_u64().unwrap_or(1) as usize,
        Value::Array(values) => values.len(),
        _ => 1,
    };
    match data {
        Value::Array(items) => items.iter().map(count).sum(),
        Value::Object(entries) => entries.values().map(count_one).sum(),
        _ => 0,
    }
}
