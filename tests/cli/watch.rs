//! `--watch`, on a pseudo-terminal.

use crate::support::terminal::Terminal;
use crate::support::{Folder, golden};

const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

/// Runs the command, then says its exit code and whether the terminal's settings are as before.
fn watching(folder: &Folder, command: &str) -> Terminal {
    let epilogue = r#"echo "exit $?"; test "$before" = "$(stty -g)" && echo restored"#;
    Terminal::open(folder, &format!("before=$(stty -g); {command}; {epilogue}"))
}

#[track_caller]
fn assert_restored(terminal: &mut Terminal, code: u8) {
    terminal.wait_for(&format!("exit {code}\nrestored"));
    assert!(!terminal.screen().alternate_screen() && !terminal.screen().hide_cursor());
}

#[test]
fn it_steps_forward_and_back_then_quits_with_the_report() {
    let folder = Folder::new();
    let mut terminal = watching(&folder, "maze-runner maze1.txt --watch --paused");
    terminal.wait_for("step 0/14 · row 7 column 1 headed north · paused").wait_for("q quit");
    assert!(terminal.screen().alternate_screen() && terminal.screen().hide_cursor());
    terminal.press(&RIGHT.repeat(3)).wait_for("step 3/14 · row 6 column 3 headed east");
    terminal.wait_for("██● ● ▶       ██\n██S ████████████");
    terminal.press(LEFT).wait_for("step 2/14").wait_for("██● ▶         ██");
    terminal.press("q").wait_for(golden("maze1.out").trim_end());
    assert_restored(&mut terminal, 0);
}

#[test]
fn space_pauses_and_plus_and_minus_change_the_pace() {
    let folder = Folder::new().with("long.txt", "1 6001 0 0 east 0 6000\n\n");
    let mut terminal = watching(&folder, "maze-runner long.txt --watch -q");
    terminal.wait_for("east · 200 steps/s").press(" ").wait_for("paused · 200 steps/s");
    terminal.press("+").wait_for("paused · 400").press("--").wait_for("paused · 100");
    terminal.press(" ").wait_for("east · 100 steps/s").press("q");
    assert_restored(&mut terminal, 0);
}

#[test]
fn it_waits_on_the_last_frame_when_the_maze_came_through_a_pipe() {
    let folder = Folder::new().with("maze.txt", golden("dead-end.txt"));
    let mut terminal = watching(&folder, "cat maze.txt | maze-runner - --paused");
    terminal.wait_for("step 0/15").press("\r").wait_for("step 15/15").wait_for("any other key");
    terminal.wait_for("██· ██● ● ▶ ██");
    assert!(terminal.screen().alternate_screen());
    terminal.press("x").wait_for("Maze:");
    assert_restored(&mut terminal, 0);
}

#[test]
fn a_search_shows_its_visits_and_then_its_route() {
    let folder = Folder::new().with("maze.txt", "#####\n S  E\n#####\n");
    let mut terminal = watching(&folder, "maze-runner maze.txt --paused");
    terminal.wait_for("step 0/8").press(&RIGHT.repeat(4)).wait_for("visiting row 1 column 3");
    terminal.wait_for("░░▲ ░░▒▒◆").press(&RIGHT.repeat(3)).wait_for("░░S ● ▶ ◆").press("q");
    assert_restored(&mut terminal, 0);
}

#[test]
fn a_large_maze_scrolls_with_the_walker_in_any_window() {
    let folder = Folder::new().with("tall.txt", format!("99 1 0 0 south 98 0{}", "\n".repeat(100)));
    let mut terminal = watching(&folder, "maze-runner tall.txt --paused -q");
    terminal.wait_for("step 0/98").press(&RIGHT.repeat(60)).wait_for("step 60/98").wait_for("▼");
    terminal.resize(1, 1).resize(6, 30).press(RIGHT).wait_for("step 61/98").wait_for("▼");
    terminal.resize(120, 80).wait_for("S ").wait_for("◆").press("q");
    assert_restored(&mut terminal, 0);
}

#[test]
fn ctrl_c_or_a_signal_restores_the_terminal() {
    let folder = Folder::new();
    let mut terminal = watching(&folder, "maze-runner maze1.txt --paused");
    terminal.wait_for("step 0/14").press("\x03");
    assert_restored(&mut terminal, 130);

    let mut terminal =
        watching(&folder, "sh -c 'echo $$ > pid; exec maze-runner maze1.txt --paused'");
    terminal.wait_for("step 0/14");
    folder.shell("kill $(cat pid)").exits(0);
    assert_restored(&mut terminal, 143);
}

#[test]
fn without_a_terminal_it_suggests_a_gif() {
    Folder::new().run("maze1.txt --watch").refuses("-o run.gif");
}
