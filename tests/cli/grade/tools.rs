//! What compilers and programs print when they fail, replayed by small scripts.

use serde_json::{Value, json};

use super::{assert_says, submissions, with_one_maze};
use crate::support::Folder;

/// The JSON for a class in which each submission's only file, `own`, holds one of the texts.
fn grade_each(texts: &[&str], options: &str) -> Vec<Value> {
    let folder = texts.iter().enumerate().fold(with_one_maze(), |folder, (index, text)| {
        folder.with(format!("class/{index}/own"), text)
    });
    let ran = folder.run(&format!("grade --each class --mazes rat.txt --report json {options}"));
    submissions(&ran.exits(1))
}

#[test]
fn each_tools_words_for_a_missing_library() {
    let logs = [
        ("A.java:1: error: package tester does not exist\nimport tester.*;", Some("tester")),
        ("[ERROR] /a/A.java:[3,31] package org.slf4j does not exist", Some("org.slf4j")),
        (
            "Could not resolve dependencies for project a:b:jar:1.0: Could not find artifact c:d:jar:2.1 in x",
            Some("c:d"),
        ),
        ("   > Could not find com.google:guava:33.0-jre.", Some("com.google:guava")),
        ("a.c:1:10: fatal error: conio.h: No such file or directory", Some("conio.h")),
        ("a.c:1:10: fatal error: 'SDL2/SDL.h' file not found", Some("SDL2/SDL.h")),
        ("/usr/bin/ld: cannot find -lncurses: No such file or directory", Some("-lncurses")),
        ("error: package system does not exist\n  system.out.println();", None),
        ("error: package java.utl does not exist\nimport java.utl.*;", None),
    ];
    let class = grade_each(&logs.map(|(log, _)| log), "--build 'cat own; false' -- true");
    assert_eq!(class.len(), logs.len());
    for (graded, (_, library)) in class.iter().zip(logs) {
        let start =
            library.map_or("error".to_owned(), |it| format!("The program needs {it}, which"));
        assert_says(graded, &format!("could not be built: {start}"));
    }
}

#[test]
fn the_path_in_an_error() {
    let errors = [
        r"java.io.FileNotFoundException: C:\My Labs\NAME (No such file or directory)",
        "No such file or directory: 'a/NAME.txt'",
        "Sorry, I cannot open mazes/NAME.",
        "Cannot open ./NAME",
        "Cannot open NAME.",
        "Reading from mazes/NAME",
    ];
    let class = grade_each(&errors, r#"-- sh -c 'read name; sed "s/NAME/$name/" own'"#);
    for (graded, path) in class.iter().zip([r"`C:\My Labs\NAME`", "`a/NAME.txt`", "`mazes/NAME`"]) {
        assert_says(graded, path);
    }
    let mistakes = Vec::from_iter(class[3..].iter().map(|graded| &graded["mistakes"]));
    assert_eq!(mistakes, [&json!([]); 3]);
}

/// Grades a Java program with these scripts as `javac` and `java`.
#[track_caller]
fn assert_jdk_is_refused(folder: Folder, [javac, java]: [&str; 2], cause: &str) {
    folder
        .with("jdk/bin/javac", format!("#!/bin/sh\n{javac}"))
        .with("jdk/bin/java", format!("#!/bin/sh\n{java}"))
        .with("Maze.java", "class Maze { public static void main(String[] args) {} }")
        .shell("chmod +x jdk/bin/*; PATH=$PWD/jdk/bin:$PATH maze-runner grade")
        .refuses(cause);
}

#[test]
fn a_java_that_is_older_than_its_javac_is_an_error() {
    for (javac, java, newer, older) in [
        ("Picked up JAVA_TOOL_OPTIONS: -Xss2m\njavac 17.0.15", "java version \"1.8.0_51\"", 17, 8),
        ("javac 1.8.0_412", "java version \"1.7.0_80\"", 8, 7),
        ("javac 26", "openjdk version \"25-ea\" 2025-09-16", 26, 25),
    ] {
        let cause = format!("`javac` is Java {newer}, but `java` is the older Java {older}\n");
        let scripts = [&*format!("echo '{javac}'"), &*format!("echo '{java}'")];
        assert_jdk_is_refused(Folder::new(), scripts, &cause);
    }
}

#[test]
fn a_jdk_that_cannot_start_is_no_mark_of_zero() {
    let folder = Folder::new().with("jdk/release", "");
    assert_jdk_is_refused(folder, ["exit 1", "exit 1"], "can't start javac");
}
