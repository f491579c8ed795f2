//! The keys that say how a maze is written and given, and what is refused in a lab file.

use super::Lab;
use crate::support::Folder;

const MARKS: &str = "[answer]\nform = 'marks'\n";

fn generated(maze_keys: &str, options: &str) -> Vec<String> {
    let folder = Folder::new().with("lab.toml", format!("[maze]\n{maze_keys}\n{MARKS}"));
    let ran = folder.run(&format!("generate --lab lab.toml --seed 1 {options}")).exits(0);
    ran.stdout.lines().map(String::from).collect()
}

#[test]
fn the_template_and_the_symbols_shape_the_file() {
    let keys = "template = \"size {columns}x{rows}\\n{grid}\\n{start.row},{start.column} {heading} {goal.row},{goal.column} {1}\"
                wall = '-1'\nfloor = '0'\nstart = '10'\ngoal = '20'\nseparator = ', '\ncount_from = 1
                start_at = 'top-left'\ngoal_at = 'bottom-right'";
    let lines = generated(keys, "--size 3x5");
    assert_eq!([&lines[0], lines[4].get(..4).unwrap()], ["size 5x3", "1,1 "]);
    assert!(
        lines[1].starts_with("10, ") && lines[3].ends_with(", 20") && lines[2].contains("-1, ")
    );
    assert!(lines[4].ends_with("th 3,5 {1}") || lines[4].ends_with("st 3,5 {1}"));
}

#[test]
fn an_end_is_a_gap_on_its_side() {
    for (side, start_row) in [("north", 0), ("south", 6)] {
        let lines = generated(
            &format!("start = 'S'\ngoal = 'G'\nstart_at = '{side}'\ngoal_at = 'east'"),
            "--size 7",
        );
        assert_eq!(lines[start_row].replace('#', ""), "S");
        assert_eq!(lines[6 - start_row], "#######");
        assert!(
            lines.iter().all(|line| line.starts_with('#'))
                && lines.iter().any(|line| line.ends_with('G'))
        );
    }
}

#[test]
fn every_maze_may_have_one_size_and_each_end_one_cell() {
    let keys = "size = '6x9'\nstart = 'S'\ngoal = 'G'\nstart_at = '1,0'\ngoal_at = '-2,-3'";
    let lines = generated(keys, "");
    assert_eq!(Vec::from_iter(lines.iter().map(String::len)), [9; 6]);
    assert_eq!([&lines[1][..1], &lines[4][6..7]], ["S", "G"]);
    let toml = format!("[maze]\nsize = '6x9'\nstart_at = '1,1'\ngoal_at = '-2,-2'\n{MARKS}");
    let folder = Folder::new().with("lab.toml", &toml);
    folder.run("generate --lab lab.toml --size 9").refuses("this lab's mazes are all 6");
    let fails = [["search=ghost", "through-wall", "through the wall"]];
    Lab { toml, settings: "ends=inner-corners" }.passes(&[""]).fails(&fails);
}

#[test]
fn the_outer_wall_and_the_last_line_end_may_be_left_out() {
    let keys = "floor = '.'\nstart = 'S'\ngoal = 'G'\nouter_wall = false\nlast_line_end = false";
    let folder = Folder::new().with("lab.toml", format!("[maze]\n{keys}\n{MARKS}"));
    folder.run("generate --lab lab.toml --seed 1 --size 9 -o maze.txt").exits(0);
    let maze = folder.read("maze.txt");
    assert_eq!(maze.len(), 9 * 9 + 8);
    assert!(maze[..9].contains('.') && maze[80..].contains('.'), "{maze}");
}

#[test]
fn generate_holds_to_the_promises() {
    let lab = format!(
        "[maze]\nstart = 'S'\ngoal = 'G'\nsquare = true\nmax_size = 9\nloops = false\n{MARKS}"
    );
    let folder = Folder::new().with("lab.toml", lab);
    assert_eq!(folder.run("generate --lab lab.toml").exits(0).stdout.lines().count(), 9);
    folder.run("generate --lab lab.toml --size 11").refuses("sides from 5 to 9");
    folder.run("generate --lab lab.toml --size 5x7").refuses("square");
    folder.run("generate --lab lab.toml --loops 5").refuses("no loops");
    folder.run("generate --lab lab.toml --unsolvable").refuses("add `no_route`");
}

#[test]
fn a_program_gets_the_maze_as_the_lab_says() {
    let lab = |maze: &str, run: &str, settings| Lab {
        toml: format!("[maze]\n{maze}\n[run]\n{run}\n{MARKS}"),
        settings,
    };
    let marked = "start = 'S'\ngoal = 'F'";
    lab(marked, "arguments = ['input=argument', '{}']", "input=none").passes(&[""]);
    lab(marked, "stdin = '{}'", "input=name").passes(&[""]);
    lab(marked, "file = 'in.txt'", "input=in.txt").passes(&[""]);
    let numbers = "{start.row} {start.column} {goal.row} {goal.column}";
    lab("", &format!("stdin = \"{numbers}\\n{{maze}}\""), "input=maze header=1 ends=header")
        .passes(&[""]);
    let list = format!("template = \"{{rows}} {{columns}}\\n{numbers}\\n{{walls}}\"");
    lab(&list, "", "wall-list header=2 ends=header").passes(&[""]);
}

/// The key stands on line 5, in `[maze]`, or on line 8, in `[answer]`.
#[track_caller]
fn assert_refused(maze: &str, answer: &str, line: usize, cause: &str) {
    let lab = format!(
        "# A lab\n[maze]\ngoal = 'G'\ntemplate = \"{{start.row}} {{start.column}}\\n{{grid}}\"\n{maze}\n[answer]\n\n{answer}\n"
    );
    let ran = Folder::new().with("lab.toml", lab).run("grade --lab lab.toml -- none");
    ran.refuses(&format!("lab.toml:{line}:"))
        .warns(cause)
        .warns(&format!("\n {line} | "))
        .warns("\nhint: ");
}

#[test]
fn a_bad_key_or_value_is_refused_at_its_line() {
    let marks = "form = 'marks'";
    assert_refused("walls = '#'", marks, 5, "unknown key `walls`");
    assert_refused("start_at = 'up'", marks, 5, "unknown value `up`");
    assert_refused("max_size = 'big'", marks, 5, "invalid type");
    assert_refused("max_size = 4", marks, 5, "from 5 to");
    assert_refused("size = '4x9'", marks, 5, "from 5 to");
    assert_refused("size = 'large'", marks, 5, "ROWSxCOLUMNS");
    assert_refused("size = '9'\nsquare = true", marks, 5, "leaves no choice");
    assert_refused("goal_at = '9,1'\nsize = '9'", marks, 5, "has no such cell");
    assert_refused("count_from = 2", marks, 5, "give 0 or 1");
    assert_refused("floor = '#'", marks, 5, "`floor` is the same as `wall`");
    assert_refused("wall = '-1'", marks, 5, "`wall` is more than one cell");
    assert_refused("wall = #", marks, 5, "TOML");
    assert_refused("", "form = 'maze'", 8, "unknown value `maze`");
    assert_refused("", "", 6, "has no `form`");
    assert_refused("", "rule = 'best'\nform = 'marks'", 8, "`best` is not a rule");
}

#[test]
fn a_mix_that_cannot_work_is_refused_at_its_line() {
    assert_refused("", "form = 'cells'", 8, "needs a `pattern`");
    assert_refused("", "pattern = '(\\d+)'\nform = 'cells'", 8, "lacks the group `row`");
    assert_refused("", "pattern = '\\d+'\nform = 'length'", 8, "no group");
    assert_refused("", "pattern = '(a'\nform = 'length'", 8, "no regular expression");
    assert_refused("", "form = 'yes-no'\npattern = 'yes'", 8, "needs `no_route`");
    assert_refused("", "rule = 'rat'\nform = 'marks'\ndead_ends = true", 8, "which route was");
    assert_refused("", "mark = '#'\nform = 'marks'", 8, "could not be told");
    assert_refused("", "mark = '+'\nform = 'moves'", 8, "means nothing when the form is `moves`");
    assert_refused("", "order = 'up,down,left,right'\nform = 'marks'", 8, "without a strategy");
    assert_refused("", "order = 'up,up'\nrule = 'rat'\nform = 'marks'", 8, "each of the four");

    let refuses = |lab: &str, cause| {
        Folder::new()
            .with("l.toml", format!("{lab}\n{MARKS}"))
            .run("generate --lab l.toml")
            .refuses(cause)
    };
    refuses("[maze]\nouter_wall = true\nstart_at = 'top-left'", "l.toml:2:14: an end in a corner");
    refuses("[maze]\nstart = 'S'", "where the goal is");
    refuses("[maze]\nstart_at = 'any-side'\ngoal_at = 'any-side'", "where the start is");
    refuses("[maze]\ntemplate = '{row} {grid}'", "l.toml:2:12: `{row}` is not a known field");
    refuses("[maze]\ntemplate = '{rows}'", "holds no maze");
    refuses("[maze]\nstart = 'S'\ngoal = 'G'\n[run]\nstdin = 'go'", "never get the maze");
    refuses("[run]\nfile = '../../../maze.txt'", "not a plain name");
    Folder::new().run("grade --lab rta -- none").refuses("can't read the lab rta");
}
