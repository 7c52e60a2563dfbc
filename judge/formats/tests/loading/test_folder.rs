use gridjudge_formats::{Cases, Visibility};

use crate::{Folder, tests};

#[test]
fn the_usual_names_make_pairs() {
    for (input, answer) in [
        ("1.in", "1.out"),
        ("1.in", "1.ok"),
        ("1.dat", "1.ans"),
        ("I.1", "O.1"),
        ("01", "01.a"),
        ("in/1.txt", "out/1.txt"),
        ("task.in.1", "task.out.1"),
    ] {
        let folder = Folder::of(&[(input, ""), (answer, ""), ("README.md", "")]);
        let description = folder.load();
        assert!(matches!(description.cases, Cases::Official(_)));
        let [test] = &tests(&description)[..] else { panic!("{description:?}") };
        assert_eq!((&test.input, &test.answer), (&folder.path(input), &Some(folder.path(answer))));
        assert_eq!(description.unused, None);
    }
}

#[test]
fn a_file_without_its_partner_is_reported() {
    let folder = Folder::of(&[("1.in", ""), ("1.out", ""), ("2.in", ""), ("3.out", "")]);
    assert!(folder.load().unused.unwrap().contains("2.in, 3.out"));
}

#[test]
#[cfg(unix)]
fn a_link_that_leads_nowhere_is_an_error() {
    let folder = Folder::of(&[("small/1.in", ""), ("small/1.out", "")]);
    std::os::unix::fs::symlink("gone", folder.path("large")).unwrap();
    folder.refused("large");
}

#[test]
fn a_test_is_secret_unless_it_is_marked_as_a_sample() {
    for (stem, visibility) in [
        ("t/1", Visibility::Secret),
        ("t/sample-1", Visibility::Public),
        ("t/Examples/1", Visibility::Public),
        ("samples/1", Visibility::Public),
        ("t/counterexample1", Visibility::Secret),
        ("t/secret/sample1", Visibility::Secret),
        ("samples/more/1", Visibility::Secret),
    ] {
        let folder = Folder::of(&[(&format!("{stem}.in"), ""), (&format!("{stem}.out"), "")]);
        let description = folder.try_load(stem.split('/').next().unwrap()).unwrap();
        assert_eq!(tests(&description)[0].visibility, visibility, "{stem}");
    }
}
