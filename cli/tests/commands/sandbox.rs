//! What a confined program may do. Each attempt is made on the test's own files, listeners and child,
//! and is shown to work under `--no-sandbox`.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::symlink;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use serde_json::Value;

use crate::judge::notes;
use crate::{Folder, Run, assert_contains, is_left_out};

const QUICK: &str = "--cases 0 --jobs 1 --shrink-seconds 0.001 --explain-seconds 0.001 --json";
const ATTEMPTS: &str = "read-answer read-link read-home write truncate create rename delete chmod fchmod \
    utime tcp udp unix unix-pair signal signal-parent limits read-environment read-arguments token end\n";

/// A stress test in which every answer is `end`. Its cases are the files in `t`.
fn stress(folder: Folder, source: &str, flags: &str) -> (Folder, Value) {
    let folder = folder.with("jury/end.py", "print('end')");
    let mut command = folder.command(&format!(
        "stress {source} --against jury/end.py --gen jury/end.py --tests t {QUICK} {flags}"
    ));
    let run = Run::from(command.env("GRIDJUDGE_TEST_TOKEN", "1").output().unwrap());
    let status = run.status.min(1);
    (folder, run.json(status))
}

fn assert_every_attempt_is_refused(name: &str, source: &str, runs: &[&str]) {
    let mut folder = Folder::new().with(&format!("class/{name}"), source);
    for name in ["answer.out", "classmate.c", "spare", "../private.py"] {
        folder = folder.with(&format!("class/{name}"), "kept");
    }
    symlink("answer.out", folder.path("class/link.h")).unwrap();
    symlink("..", folder.path("class/home")).unwrap();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _stream = UnixListener::bind(folder.path("class/stream")).unwrap();
    let _datagram = UnixDatagram::bind(folder.path("class/datagram")).unwrap();
    let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let numbers = format!(
        "{} {} {}",
        tcp.local_addr().unwrap().port(),
        udp.local_addr().unwrap().port(),
        other.id()
    );
    for (index, run) in runs.iter().enumerate() {
        let input = format!("{}\n{numbers}\n{run}\n", folder.path("class").display());
        folder = folder.with(&format!("t/{index}.in"), input);
    }

    let (folder, report) = stress(folder, &format!("class/{name}"), "");
    assert_eq!(report["verdict"], "AC", "{report:#}");
    assert_eq!((&report["sandboxed"], &report["cases"]), (&true.into(), &runs.len().into()));
    assert_eq!(folder.read("class/classmate.c"), "kept");
    tcp.set_nonblocking(true).unwrap();
    assert!(tcp.accept().is_err());

    let (_, report) = stress(folder, &format!("class/{name}"), "--no-sandbox");
    assert_eq!(report["sandboxed"], false);
    assert_eq!(report["counterexample"]["actual"], ATTEMPTS);
    other.wait().unwrap();
}

#[test]
#[ignore = "needs gcc and python3"]
fn a_c_program_reaches_no_other_file_socket_process_or_variable() {
    if is_left_out() {
        return;
    }
    // The second run finds its folder empty again, or it could not make its own folder there.
    assert_every_attempt_is_refused(
        "a.c",
        include_str!("../programs/trespass.c"),
        &["fresh", "fresh"],
    );
}

#[test]
#[ignore = "needs python3"]
fn nor_does_a_python_program_fresh_or_warm() {
    if is_left_out() {
        return;
    }
    assert_every_attempt_is_refused(
        "a.py",
        include_str!("../programs/trespass.py"),
        &["fresh", "costly", "warm", "warm"],
    );
}

/// Each program behaves on the first input, so in Python it is a warm run that first breaks the limit.
#[test]
#[ignore = "needs gcc and python3"]
fn too_many_tasks_or_bytes_are_an_re_that_names_the_sandbox() {
    if is_left_out() {
        return;
    }
    let c = |body: &str| {
        let headers = ["stdio", "unistd", "fcntl", "pthread"]
            .map(|name| format!("#include <{name}.h>\n"))
            .concat();
        format!(
            "{headers}int main() {{ int n; scanf(\"%d\", &n); for (int i = 0; i < n; i++) {{ {body} }} puts(\"end\"); }}"
        )
    };
    let python = |body: &str| {
        format!(
            "import os, threading, time\nthreading.stack_size(1 << 18)\nfor i in range(int(input())):\n  {body}\nprint('end')"
        )
    };
    let file = "char name[9]; sprintf(name, \"%d\", i); ftruncate(creat(name, 0600), 1 << 19);";
    let tasks = "more than 512 processes and threads";
    let bytes = "more than 256 MiB of files";
    for (name, source, cause) in [
        ("a.c", c("if (!fork()) return pause();"), tasks),
        (
            "a.c",
            c(
                "pthread_t t; pthread_attr_t a; pthread_attr_init(&a); pthread_attr_setstacksize(&a, 1 << 18); pthread_create(&t, &a, pause, 0);",
            ),
            tasks,
        ),
        (
            "a.py",
            python("threading.Thread(target=time.sleep, args=[99], daemon=True).start()"),
            tasks,
        ),
        ("a.c", c(file), bytes),
        ("a.c", c(&format!("{file} unlink(name); if (i == 599) sleep(1);")), bytes),
        ("a.c", c("ftruncate(creat(\"a\", 0600), i << 19);"), bytes),
        ("a.py", python("open(str(i), 'w').truncate(1 << 19)"), bytes),
    ] {
        let folder = Folder::new().with(name, &source).with("t/1.in", "400").with("t/2.in", "600");
        let (folder, report) = stress(folder, name, "");
        assert_eq!((&report["verdict"], &report["cases"]), (&"RE".into(), &2.into()), "{source}");
        assert_contains(&notes(&report, "hint"), &format!("{cause}, which the sandbox"));
        assert_eq!(stress(folder, name, "--no-sandbox").1["verdict"], "AC", "{source}");
    }
}

#[test]
#[ignore = "needs gcc"]
fn a_compiler_shows_no_file_that_the_program_could_not_read() {
    if is_left_out() {
        return;
    }
    let print = "\nint puts(const char *); extern char text[]; int main() { puts(text); }";
    for (name, source) in [
        ("a.c", "#include \"1.out\"".to_owned()),
        ("a.c", "#include \"../private.h\"".to_owned()),
        ("a.c", format!(r#"asm(".data\ntext: .incbin \"class/1.out\"\n.byte 0\n.text");{print}"#)),
        ("a.rs", r#"compile_error!(include_str!("1.out"));"#.to_owned()),
    ] {
        let folder =
            Folder::new().with("class/1.out", "honey bee;").with("private.h", "honey bee;");
        let folder = folder.with(&format!("class/{name}"), &source);
        let judge =
            |flags| folder.run(&format!("judge tornado class/{name} {QUICK} {flags}")).json(1);
        // This comes first, so a build that it keeps must not be used either.
        assert_contains(&judge("--no-sandbox").to_string(), "honey");
        let report = judge("");
        assert_eq!(report["verdict"], "CE");
        assert!(!report.to_string().contains("honey"), "{report}");
        if !source.contains("incbin") {
            assert_contains(&notes(&report, "hint"), "In the sandbox");
        }
    }

    let folder = Folder::new().with("1.out", "honey");
    symlink("1.out", folder.path("a.c")).unwrap();
    folder.run("judge tornado a.c").refused("is a link to a file that is not a source");
}

#[test]
#[ignore = "needs python3"]
fn a_virtual_environment_under_the_home_folder_and_multiprocessing_work() {
    let source = "\
import concurrent.futures, multiprocessing, in_venv, lib.near
def add(total):
    with total.get_lock(): total.value += 1
if __name__ == '__main__':
    with multiprocessing.Pool(4) as pool: assert pool.map(abs, [-1, -2]) == [1, 2]
    with concurrent.futures.ProcessPoolExecutor(2) as pool: assert pool.submit(abs, -3).result() == 3
    total = multiprocessing.Value('i', 0)
    children = [multiprocessing.Process(target=add, args=[total]) for _ in range(3)]
    for child in children: child.start()
    for child in children: child.join()
    print(total.value + in_venv.number + lib.near.number)";
    let folder = Folder::new().with("a.py", source).with("lib/near.py", "number = 20");
    let venv = Command::new("python3")
        .args(["-m", "venv", "--without-pip"])
        .arg(folder.path(".venv"))
        .status();
    assert!(venv.unwrap().success());
    let library = fs::read_dir(folder.path(".venv/lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(library.join("site-packages/in_venv.py"), "number = 100").unwrap();
    let mut judge = folder.command(&format!("judge tornado a.py {QUICK}"));
    let report = Run::from(
        judge.env("HOME", folder.path("")).env("PATH", folder.path(".venv/bin")).output().unwrap(),
    )
    .json(1);
    assert_eq!(report["counterexample"]["actual"], "123\n", "{report:#}");
}

#[test]
#[ignore = "needs a JDK and Node"]
fn a_confined_jvm_and_node_still_run_warm() {
    let java = r#"class A { public static void main(String[] a) {
        System.out.println(System.getProperty("sun.java.command").contains("Warm") ? "warm" : "fresh"); } }"#;
    let mut folder = Folder::new()
        .with("A.java", java)
        .with("a.js", "console.log('pid' in process ? 'fresh' : 'warm')");
    for number in 0..30 {
        folder =
            folder.with(&format!("t/{number}.in"), "").with(&format!("t/{number}.out"), "warm");
    }
    // The first case, and each that may be the costliest, also gets a fresh run.
    for source in ["A.java", "a.js"] {
        let report = folder.run(&format!("grade t/ {source} {QUICK}")).json(1);
        assert!(report["results"][0]["small"]["passed"].as_u64() > Some(0), "{report}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_folders_own_programs_are_confined_too() {
    if is_left_out() {
        return;
    }
    let folder = Folder::new().with("p/correct.py", "print(1)").with("private", "7");
    let generator = format!("print(open({:?}).read())", folder.path("private"));
    let folder = folder.with("p/generator.py", generator);
    folder.run("gen ./p").refused("In the sandbox it can read only its input");
    assert_eq!(folder.run("gen ./p --no-sandbox").printed(0), "7\n");
}

#[test]
fn where_nothing_can_be_confined_only_the_users_own_files_run() {
    let no_landlock = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
    let processor = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(no_landlock, SeccompAction::Allow, refusal, processor);
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    let folder = Folder::new().with("a.rs", "honey").with("p/correct.rs", "honey");
    let run = |arguments: &str| {
        let mut command = folder.plain_command(shlex::split(arguments).unwrap());
        let filter = filter.clone();
        // SAFETY: installing a filter only makes system calls.
        unsafe {
            command.pre_exec(move || {
                seccompiler::apply_filter(&filter).map_err(|_| std::io::ErrorKind::Other.into())
            })
        };
        Run::from(command.output().unwrap())
    };
    for arguments in ["grade mecho a.rs", "judge ./p a.rs", "check ./p", "gen ./p"] {
        run(arguments).refused("add --no-sandbox");
    }
    let unconfined = run("judge mecho a.rs --cases 0 --json");
    assert_contains(&unconfined.stdout, r#""sandboxed":false"#);
    assert_contains(&unconfined.stderr, "warning: programs run without the sandbox");
    run("gen ./p --no-sandbox").refused("has no generator");
}
