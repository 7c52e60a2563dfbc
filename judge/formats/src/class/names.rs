//! How Moodle and Canvas name the files and folders of a download.

use std::path::Path;

/// What such a name says.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Download {
    pub(super) student: String,
    /// It tells apart two students of one name.
    pub(super) id: String,
    /// What the student called the file. It is empty for a folder of Moodle's.
    pub(super) file: String,
}

impl Download {
    pub(super) fn parse(name: &str) -> Option<Self> {
        moodle(name).or_else(|| canvas(name))
    }
}

/// `Full Name_ID_assignsubmission_file_FILE`
fn moodle(name: &str) -> Option<Download> {
    let (who, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = who.rsplit_once('_')?;
    let file = rest.split_once('_').map_or("", |(_plugin, file)| file);
    Some(Download { student: student.into(), id: id.into(), file: file.into() })
}

/// `lastfirst_ID_NUMBER_FILE`, perhaps with `LATE` after the name, and with `-1` in a file handed in again.
fn canvas(name: &str) -> Option<Download> {
    let name = name.replacen("_LATE_", "_", 1).replacen("_late_", "_", 1);
    let [student, id, number, file] = name.splitn(4, '_').collect::<Vec<_>>()[..] else {
        return None;
    };
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    // A name such as `hw_1_2_kim.py` is not Canvas's.
    if !is_number(id)
        || !is_number(number)
        || number.len() < 3
        || student.contains(char::is_uppercase)
    {
        return None;
    }
    let extension = Path::new(file).extension().map_or(0, |extension| extension.len() + 1);
    let (stem, extension) = file.split_at(file.len() - extension);
    let stem = stem
        .rsplit_once('-')
        .filter(|(_, copy)| is_number(copy) && copy.len() <= 2)
        .map_or(stem, |(stem, _)| stem);
    Some(Download { student: student.into(), id: id.into(), file: format!("{stem}{extension}") })
}
