//! `maze-runner completions`

use crate::support::Folder;

#[test]
fn every_shell_gets_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        Folder::new().run(&format!("completions {shell}")).exits(0).shows("solvable-by");
    }
    Folder::new().run("completions cmd").refuses("possible values");
}
