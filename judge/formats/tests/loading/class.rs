use std::io::{Cursor, Write};

use gridjudge_formats::class::Class;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Folder, is_source};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each student's name, with the files in the copy of the work or else the error.
fn students(folder: &Folder, class: &str) -> Vec<String> {
    let scratch = TempDir::new().unwrap();
    let class = Class::find(&[folder.path(class)], scratch.path(), is_source).unwrap();
    let mut lines = Vec::new();
    for student in class.students {
        let outer = TempDir::new().unwrap();
        let copy = outer.path().join("copy");
        std::fs::create_dir(&copy).unwrap();
        let work = match student.copy_to(&copy) {
            Ok(files) => {
                files.iter().map(|file| file.display().to_string()).collect::<Vec<_>>().join(" ")
            }
            Err(error) => error.root_cause().to_string(),
        };
        assert_eq!(outer.path().read_dir().unwrap().count(), 1, "something was written outside");
        lines.push(format!("{}: {work}", student.name));
    }
    lines
}

#[test]
fn each_entry_is_one_students_without_what_tools_have_made() {
    let names = [
        "c/a.py",
        "c/b/main.c",
        "c/b/lib/util.c",
        "c/b/.git/x.py",
        "c/b/env/pyvenv.cfg",
        "c/b/env/x.py",
        "c/b/node_modules/x.py",
        "c/b/build/x.c",
        "c/d/essay.pdf",
        "c/list.csv",
        "c/__MACOSX/a.py",
    ];
    let work = zip(&[("hw/main.py", b""), ("__MACOSX/hw/._main.py", b""), ("hw/.venv/x.py", b"")]);
    let folder = Folder::of(&names.map(|name| (name, ""))).with("c/e.zip", work);
    assert_eq!(
        students(&folder, "c"),
        ["a: a.py", "b: lib/util.c main.c", "d: essay.pdf", "e: hw/main.py"]
    );
}

#[test]
fn downloads_work_as_they_come() {
    let inner = zip(&[("main.c", b"")]);
    let moodle: [(&str, &[u8]); 3] = [
        ("Ann Lee_11_assignsubmission_file_/a.py", b""),
        ("Ann Lee_11_assignsubmission_onlinetext_/onlinetext.html", b""),
        ("Bo Kim_12_assignsubmission_file_/work.zip", &inner),
    ];
    let canvas: [(&str, &[u8]); 3] = [
        ("kimbo_LATE_12_3456_main-1.c", b""),
        ("kimbo_LATE_12_3457_util.h", b""),
        ("leeann_11_3458_essay.pdf", b""),
    ];
    let classroom: [(&str, &[u8]); 2] =
        [("hw-submissions/hw-ann/src/a.py", b""), ("hw-submissions/hw-bo/.git/HEAD", b"")];
    for (files, below, expected) in [
        (&moodle[..], "", ["Ann Lee: a.py onlinetext.html", "Bo Kim: main.c"]),
        (&canvas, "", ["kimbo: main.c util.h", "leeann: essay.pdf"]),
        (&classroom, "hw-submissions", ["hw-ann: src/a.py", "hw-bo: "]),
    ] {
        let folder = files.iter().fold(Folder::of(&[]), |folder, (name, bytes)| {
            folder.with(&format!("c/{name}"), bytes)
        });
        let folder = folder.with("all.zip", zip(files));
        assert_eq!(students(&folder, &format!("c/{below}")), expected);
        assert_eq!(students(&folder, "all.zip"), expected);
    }
}

#[test]
fn a_bad_zip_is_its_own_students_error_and_writes_nothing_outside() {
    let mut huge = zip(&[("main.py", b"")]);
    // The length in the zip's directory.
    let directory = huge.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    huge[directory + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    for (bytes, words) in [
        (b"PK".to_vec(), "archive"),
        (zip(&[("../main.py", b"")]), "points outside"),
        (zip(&[("a\\..\\..\\main.py", b"")]), "points outside"),
        (zip(&[("/main.py", b"")]), "points outside"),
        (huge, "more than the limit of 256 MiB"),
    ] {
        let lines = students(&Folder::of(&[("c/b.py", "")]).with("c/a.zip", bytes), "c");
        assert!(lines[0].contains(words) && lines[1..] == ["b: b.py"], "{lines:?}");
    }
}

#[test]
#[cfg(unix)]
fn no_link_brings_in_a_classmates_work() {
    let folder = Folder::of(&[("c/a.py", ""), ("c/b/own.py", "")]);
    for (target, link) in [
        ("../a.py", "c/b/main.py"),
        ("own.py", "c/b/same.py"),
        ("..", "c/b/all"),
        ("a.py", "c/d.py"),
    ] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let lines = students(&folder, "c");
    assert_eq!(lines[..2], ["a: a.py", "b: own.py same.py"]);
    assert!(lines[2].starts_with("d: it is a link"));
}
