//! Telling a program's helper modules from programs.

use std::path::PathBuf;

use gridjudge_judge::Report;

use super::Graded;

/// For each file, the program whose helper it is. That is one that imports it, directly or not, and
/// that nothing imports. A file that passes any case is a program, whoever imports it.
pub(super) fn owners(graded: &[Graded]) -> Vec<Option<usize>> {
    let real: Vec<Option<PathBuf>> =
        graded.iter().map(|one| one.file.canonicalize().ok()).collect();
    let imports = |(own, one): (usize, &Graded)| {
        let uses = one.report.iter().flat_map(|report| &report.uses);
        let uses: Vec<_> = uses.map(|path| path.canonicalize().ok()).collect();
        let is_used =
            |&other: &usize| other != own && real[other].is_some() && uses.contains(&real[other]);
        (0..graded.len()).filter(is_used).collect::<Vec<usize>>()
    };
    let imports: Vec<Vec<usize>> = graded.iter().enumerate().map(imports).collect();

    let mut owners = vec![None; graded.len()];
    for program in (0..graded.len()).filter(|one| !imports.iter().any(|used| used.contains(one))) {
        let mut pending = imports[program].clone();
        while let Some(module) = pending.pop() {
            if owners[module].is_none() {
                owners[module] = Some(program);
                pending.extend(&imports[module]);
            }
        }
    }
    let passes = |Report { tally, .. }: &Report| tally.passed() > 0;
    let owners = owners.into_iter().zip(graded);
    owners.map(|(owner, one)| owner.filter(|_| !one.report.as_ref().is_ok_and(passes))).collect()
}
