//! The labs' mazes, built into the binary so that their names work in any folder.

pub struct Sample {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! sample {
    ($name:literal) => {
        Sample { name: $name, text: include_str!(concat!("../../mazes/", $name)) }
    };
}

pub const RAT: [Sample; 3] = [sample!("maze1.txt"), sample!("maze2.txt"), sample!("maze3.txt")];
pub const MOUSE: [Sample; 2] = [sample!("mouse-small.txt"), sample!("mouse-large.txt")];

pub fn all() -> impl Iterator<Item = &'static Sample> {
    RAT.iter().chain(&MOUSE)
}
