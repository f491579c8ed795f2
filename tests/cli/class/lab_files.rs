//! Partial credit and the page, for labs other than the two that are built in.
//!
//! Each student's program is `cat answer.txt`, on one maze.

use crate::grade::submissions;
use crate::support::{Folder, Ran};

/// The short way is along the top, and the long way round the bottom.
const RING: &str = "#####\n#S G#\n# # #\n#   #\n#####\n";
const WALLED_OFF: &str = "#####\n#S#G#\n# # #\n# # #\n#####\n";

fn grade(answer_keys: &str, maze: &str, answers: &[&str], report: &str) -> Ran {
    let lab = format!(
        "[maze]\nstart = 'S'\ngoal = 'G'\n[run]\nstdin = '{{maze}}'\n[answer]\n{answer_keys}"
    );
    let folder = Folder::new().with("lab.toml", lab).with("m.txt", maze);
    let folder = answers.iter().enumerate().fold(folder, |folder, (index, answer)| {
        folder.with(format!("class/{index}/answer.txt"), answer)
    });
    let options = "--lab lab.toml --mazes m.txt --each class --partial";
    folder.run(&format!("grade {options} --report {report} -- cat answer.txt")).exits(1)
}

fn scores(answer_keys: &str, maze: &str, answers: &[&str]) -> Vec<f64> {
    let class = submissions(&grade(answer_keys, maze, answers, "json"));
    class.iter().map(|one| one["score"].as_f64().unwrap()).collect()
}

#[test]
fn marks_have_their_share() {
    let answers = [
        "#####\n#S*&#\n# # #\n#   #\n#####\n",
        "#####\n#S*G#\n# # #\n#   #\n#####\n",
        "#####\n#S &#\n#*#*#\n#***#\n#####\n",
        "#####\n#S &#\n#*# #\n#** #\n#####\n",
    ];
    let lab = "form = 'marks'\nrule = 'shortest'\ngoal_mark = '&'";
    assert_eq!(scores(lab, RING, &answers), [100.0, 80.0, 20.0, 0.0]);
}

#[test]
fn moves_have_no_marks() {
    let lab = "form = 'moves'\nrule = 'shortest'\nmessage = 'Done'";
    let answers = ["Done\nEE\n", "EE\n", "Done\nSSEENN\n"];
    assert_eq!(scores(lab, RING, &answers), [100.0, 90.0, 10.0]);
}

#[test]
fn a_maze_with_no_route_is_all_or_nothing() {
    let lab = "form = 'marks'\nmessage = 'Done'\nno_route = 'stuck'";
    assert_eq!(scores(lab, WALLED_OFF, &["stuck\n", "Done\n"]), [100.0, 0.0]);
    grade(lab, WALLED_OFF, &["Done\n"], "html").shows("There is no route");
}

#[test]
fn the_page_faults_only_walls_where_several_routes_are_right() {
    let page = grade("form = 'moves'", RING, &["SEE\n"], "html").shows("One right route");
    let page = page.shows("class=\"dots extra\" d=\"M2.5 2.5h0\"").stdout;
    assert!(!page.contains("<path class=\"missed\""));
}

#[test]
fn the_page_draws_no_route_for_a_length() {
    let page =
        grade("form = 'length'\npattern = '(\\d+) steps'", RING, &["7 steps\n"], "html").stdout;
    assert_eq!(page.matches("<svg").count(), 1);
    assert!(!page.contains("no route to draw"));
}
