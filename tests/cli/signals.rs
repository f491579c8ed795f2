//! A signal to end leaves no temporary file and no student's program behind.

use crate::support::Folder;

/// Each signal's name, and the shell's exit code for it.
const SIGNALS: &[(&str, i32)] = &[
    ("INT", 130),
    ("TERM", 143),
    ("QUIT", 131),
    // Only Linux can tell a hang-up that matters from `nohup`'s, when no terminal is in use.
    #[cfg(target_os = "linux")]
    ("HUP", 129),
];

/// Undoes `nohup`, in case the tests themselves run under it. A shell can't do that.
const HEED_HANG_UP: &str = if cfg!(target_os = "linux") { "env --default-signal=HUP" } else { "" };

#[test]
fn a_picture_that_is_being_written_is_removed() {
    let open_field = format!("40 40 0 0 east 39 39\n{}", "\n".repeat(40));
    let folder = Folder::new().with("field.txt", open_field).with("out/run.gif", "old");
    for &(signal, code) in SIGNALS {
        let script = format!(
            "ulimit -c 0; {HEED_HANG_UP} maze-runner field.txt -s bfs -o out/run.gif &
             until [ -e out/.maze-runner-* ] || ! kill -0 $!; do sleep 0.01; done
             kill -{signal} $!; wait $!"
        );
        // On a busy machine the picture may be finished before the signal is sent.
        let ran = (0..5).map(|_| folder.shell(&script)).find(|ran| ran.code != Some(0));
        ran.expect("the picture was always finished").exits(code);
        assert_eq!(folder.names("out"), ["run.gif"]);
    }
}

/// Grades a program that writes its id in `pid` and then sleeps, and sends the grader a signal.
fn signal_the_grader(before: &str, signal: &str, after: &str) -> String {
    format!(
        "ulimit -c 0
         {before} maze-runner grade --mazes maze1.txt --timeout 30 \
             -- sh -c 'echo $$ > pid; exec sleep 60' > log 2>&1 &
         until [ -s pid ] || ! kill -0 $!; do sleep 0.05; done
         kill -{signal} $!; {after} wait $!; code=$?
         kill -0 $(cat pid) 2>&- && echo the program still runs; exit $code"
    )
}

#[test]
fn the_students_program_is_ended() {
    for &(signal, code) in SIGNALS {
        Folder::new().shell(&signal_the_grader(HEED_HANG_UP, signal, "")).exits(code).prints("");
    }
}

#[test]
fn under_nohup_a_hang_up_is_still_ignored() {
    let script = signal_the_grader("nohup", "HUP", "sleep 0.5; kill -TERM $!;");
    Folder::new().shell(&script).exits(143).prints("");
}
