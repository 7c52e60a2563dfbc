//! It stands in for a Criterion bench, with the times that `data/times` gives it.

use std::{env, fs, path::Path};

fn main() {
    fs::write("litter", "").unwrap();
    let home = env::var("CRITERION_HOME").unwrap();
    let times = fs::read_to_string("../data/times").unwrap();
    for (index, (name, time)) in times.lines().filter_map(|line| line.split_once(' ')).enumerate() {
        println!("{name}: benchmark");
        let time = time.parse::<f64>().unwrap() * outside::FACTOR;
        let folder = Path::new(&home).join(format!("{index}/new"));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("benchmark.json"), format!(r#"{{"title": "{name}"}}"#)).unwrap();
        let samples = format!(r#"{{"iters": [1, 2], "times": [{time}, {}]}}"#, 2.0 * time);
        fs::write(folder.join("sample.json"), samples).unwrap();
    }
}
