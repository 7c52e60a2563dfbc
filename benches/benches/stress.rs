//! `gridjudge stress` beside the shell loop that people write, on the example of docs/stress.md.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use gridjudge_benches::whole::{self, ROOT};
use gridjudge_benches::{build, working_tree};
use gridjudge_guard::median;

const ROUNDS: usize = 5;
const OUR_CASES: u32 = 2000;
/// The loop's rate does not depend on its length.
const LOOP_CASES: u32 = 200;
const LOOP: &str = r#"for seed in $(seq "$0"); do
    "$@" "$seed" > in && ./right < in > expected && ./right < in > actual && cmp expected actual || exit 1
done"#;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (example, folder) = (Path::new(ROOT).join("docs/knapsack"), folder.path());
    let gridjudge = build(&working_tree()?, whole::BUILD, folder.join("gridjudge"))?;
    for name in ["right", "gen"] {
        let source = example.join(name).with_extension("cpp");
        whole::run(Command::new("g++").arg("-O2").arg(source).arg("-o").arg(folder.join(name)))?;
    }
    // A version manager's script would slow the loop unfairly.
    let python =
        whole::run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))?;
    let seconds = |command: &mut Command| {
        let start = Instant::now();
        let status = command.current_dir(folder).stdout(Stdio::null()).status()?;
        ensure!(status.success(), "{command:?} failed");
        Ok(start.elapsed().as_secs_f64())
    };

    println!("| generator | cases a second | the loop's | ratio | a run of one case, s |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    let (script, built) = (example.join("gen.py"), folder.join("gen"));
    for (name, generator) in
        [("gen.py", vec![Path::new(&python), &script]), ("gen.cpp", vec![&built])]
    {
        let stress = |cases: u32| {
            let mut command = Command::new(&gridjudge);
            command.env("GRIDJUDGE_CACHE", folder).args(["stress", "--cases", &cases.to_string()]);
            command.arg(example.join("right.cpp")).arg("--against").arg(example.join("right.cpp"));
            seconds(command.arg("--gen").arg(example.join(name)))
        };
        stress(1)?;
        let mut columns: [Vec<f64>; 4] = Default::default();
        for _ in 0..ROUNDS {
            let ours = f64::from(OUR_CASES) / stress(OUR_CASES)?;
            let mut shell = Command::new("bash");
            shell.args(["-c", LOOP, &LOOP_CASES.to_string()]).args(&generator);
            let theirs = f64::from(LOOP_CASES) / seconds(&mut shell)?;
            let row = [ours, theirs, ours / theirs, stress(1)?];
            columns.iter_mut().zip(row).for_each(|(column, figure)| column.push(figure));
        }
        let [ours, theirs, ratio, once] = columns.map(median);
        println!("| `{name}` | {ours:.0} | {theirs:.0} | {ratio:.1}× | {once:.2} |");
    }
    Ok(())
}
