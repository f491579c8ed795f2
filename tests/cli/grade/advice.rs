//! What the text report tells a student, and in which order.

use serde_json::json;

use super::{PYTHON_RAT, grade_class, grade_in, has_tool, with_one_maze, with_solution};
use crate::support::{Folder, project_file};

#[test]
fn a_built_in_maze_is_fetched_alone_and_only_if_the_student_lacks_it() {
    for (lab, name) in [("rat", "maze3.txt"), ("mouse", "mouse-small.txt")] {
        let folder = Folder::new().with("quirks.txt", "crash");
        let grade = |folder: &Folder| grade_in(folder, lab, &format!("--mazes {name}"));
        let command = format!("convert {name} --to {lab} -o {name}");
        grade(&folder).shows(&format!("try your program on it:  maze-runner {command}\n"));
        folder.run(&command).exits(0);
        assert_eq!(folder.read(name), project_file(&format!("mazes/{name}")));
        grade(&folder).shows(&format!("\nTry your program on {name}. When it is mended"));
    }
}

#[test]
fn without_mazes_of_its_own_a_folder_may_hold_the_built_in_one_or_hide_it() {
    let with_maze3 = |text: String| {
        let folder = Folder::new().with("quirks.txt", "crash").with("maze3.txt", text);
        grade_in(&folder, "rat", "")
    };
    with_maze3(project_file("mazes/maze3.txt")).shows("\nTry your program on maze3.txt. When");
    with_maze3(project_file("mazes/maze1.txt")).shows("\nTo get saved-mazes/maze3.txt, and try");
}

#[test]
fn an_errors_meaning_follows_the_line_that_crashed() {
    if !has_tool("python3", "--version") {
        return;
    }
    let lines = "  rat.py:12 |  self.x += [][across]
  An index was beyond the end.
  called from maze.py:19 |  rat.step(maze)
";
    with_solution(with_one_maze(), "", PYTHON_RAT, &[["self.x += across", "self.x += [][across]"]])
        .run("grade --no-inspect --mazes rat.txt")
        .shows(lines);
}

#[test]
fn an_inspected_report_names_the_mazes_that_it_counts_as_time_outs() {
    if !has_tool("python3", "--version") {
        return;
    }
    // It marks a wrong cell, and then counts for ever, so watching sees no loop that repeats.
    let fault = ["rat.step(maze)", "maze[0][0] = '*'\n        for _ in range(10**10): pass"];
    let add = |folder: Folder, name| {
        folder.with(format!("own/{name}.txt"), project_file("mazes/maze3.txt"))
    };
    let folder = ["a", "b", "c", "d"].into_iter().fold(Folder::new(), add);
    with_solution(folder, "", PYTHON_RAT, &[fault])
        .run("grade --mazes own --timeout 0.3")
        .shows("the next cell that your program marks is row 0 column 0")
        .shows("did not finish on a.txt, b.txt and c.txt. After three time-outs, we skipped");
}

/// The rooms run first, so no time-out can skip them.
#[test]
fn the_three_rooms_alone_show_every_wrong_rule() {
    let letters = ['u', 'l', 'r', 'd'];
    let all = (0..256).map(|number: usize| [6, 4, 2, 0].map(|bit| letters[(number >> bit) % 4]));
    let orders = all.filter(|order| letters.iter().all(|letter| order.contains(letter)));
    let wrong_orders = orders.skip(1).map(|order| format!("order={}", String::from_iter(order)));
    let rats = wrong_orders.chain(["shortest", "early-cheese"].map(String::from)).collect();
    let mice = ["left-wall", "turn-only", "swapped-start", "stops-early"].map(String::from).into();
    for (lab, quirks) in [("rat", rats), ("mouse", mice)] as [(&str, Vec<String>); 2] {
        let rooms = ["a", "b", "c"].map(|room| format!("--mazes {lab}-room-{room}.txt")).join(" ");
        for (quirk, graded) in quirks.iter().zip(grade_class(lab, &quirks, &rooms)) {
            assert_eq!(graded["mistakes"], json!([quirk.split('=').next()]), "{quirk}");
        }
    }
}
