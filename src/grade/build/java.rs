//! Java: finding the programs among a submission's files, compiling one, and reading what a file
//! declares and uses.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::candidate::Candidate;
use super::copy::copy_folder;
use super::tools::{self, JAVA_ENVIRONMENT, JVM_OPTIONS, Renamed, jdk_command, run_build};
use crate::grade::error::{BuildFailure, GradeError};
use crate::grade::run::{Launch, Workspace};
use crate::grade::source::{self, Language, Source, has_extension, is_word, tokens};

/// Classes could extend each other in a circle.
const MAX_ANCESTORS: usize = 8;
/// Each `main` costs a search through all the files, and a folder may hold a whole term's work.
const MAX_MAIN_CLASSES: usize = 100;
const TEST_PACKAGES: [&str; 4] = ["org.junit.", "junit.", "org.testng.", "org.hamcrest."];
const NO_MAIN: &str =
    "no class has a `main` method; it must begin `public static void main(String[] args)`";

/// One for each class that has a `main`, and more where it's unclear which copy of a file it uses.
pub fn programs(sources: &[Source]) -> Vec<Candidate<'_>> {
    let files = JavaFiles::among(sources);
    let programs = files.programs_of(|file, class| files.can_start(file, class));
    if programs.is_empty() { Vec::from_iter(files.everything(None)) } else { programs }
}

/// Those that start in the class of that name. Its `main` may be inherited from a library. Or the
/// class itself may be in one, as when the teacher's `main` calls the student's code.
pub fn programs_named<'a>(
    name: &str,
    sources: &'a [Source],
    libraries: &[PathBuf],
    folder: &Path,
) -> Vec<Candidate<'a>> {
    let files = JavaFiles::among(sources);
    let mut programs = files.programs_of(|file, class| {
        (class.name == name || file.full_name(class) == name)
            && (files.can_start(file, class) || !class.parents.is_empty())
    });
    let compiled = format!("{}.class", name.replace('.', "/"));
    let has_it = |library: PathBuf| {
        library.join(&compiled).is_file()
            || open_jar(&library).is_some_and(|jar| jar.index_for_name(&compiled).is_some())
    };
    if programs.is_empty() && libraries.iter().cloned().chain(jars_in(folder)).any(has_it) {
        programs.extend(files.everything(Some(name)));
    }
    programs
}

struct JavaFiles<'a>(Vec<JavaFile<'a>>);

impl<'a> JavaFiles<'a> {
    fn among(sources: &'a [Source]) -> Self {
        let is_java = |source: &&Source| source.language == Language::Java;
        // A module's declaration would hide its classes from the class path.
        let sources = sources.iter().filter(is_java).filter(|file| file.stem() != "module-info");
        JavaFiles(sources.map(JavaFile::read).collect())
    }

    /// One copy of every class, for when we can't see a `main`. `None` if there is no Java file.
    fn everything(&self, main_class: Option<&str>) -> Option<Candidate<'a>> {
        let mut files: Vec<&JavaFile> = self.0.iter().collect();
        if files.iter().any(|file| !file.source.is_named_like_a_test()) {
            files.retain(|file| !file.source.text.contains("@Test"));
        }
        files.sort_by_key(|file| (file.source.is_in_a_spare_folder(), file.source.copy_suffix()));
        let mut names = HashSet::new();
        files.retain(|file| names.insert(format!("{}.{}", file.package, file.proper_stem())));
        let files: Vec<&Source> = files.iter().map(|file| file.source).collect();
        let main_class = main_class.map(str::to_owned);
        (!files.is_empty()).then_some(Candidate { main_class, ..Candidate::of(files, false) })
    }

    fn classes(&self) -> impl Iterator<Item = (&JavaFile<'a>, &JavaClass)> {
        self.0.iter().flat_map(|file| file.classes.iter().map(move |class| (file, class)))
    }

    fn programs_of(&self, is_chosen: impl Fn(&JavaFile, &JavaClass) -> bool) -> Vec<Candidate<'a>> {
        let mut starts: Vec<_> =
            self.classes().filter(|(file, class)| is_chosen(file, class)).collect();
        starts.sort_by_key(|(file, _)| !file.source.text.to_lowercase().contains("maze"));
        starts.truncate(MAX_MAIN_CLASSES);
        let program = |&(file, class): &(&JavaFile<'a>, &JavaClass), favourite| Candidate {
            files: self.needed_by(file, favourite).iter().map(|file| file.source).collect(),
            main_class: Some(file.full_name(class)),
            has_main: true,
            is_variation: favourite.is_some(),
        };
        let mut programs: Vec<Candidate> = starts.iter().map(|one| program(one, None)).collect();

        // `Rat (1).java` may be meant in place of `Rat.java`, if no other program uses it.
        let is_unused = |file: &&JavaFile| {
            let mut others = self.0.iter().filter(|other| other.source.path != file.source.path);
            !file.source.is_in_a_spare_folder()
                && !programs.iter().any(|program| program.contains(file.source))
                && others.any(|other| share_a_class(file, other))
        };
        let unused: Vec<&JavaFile> = self.0.iter().filter(is_unused).take(4).collect();
        for copy in unused {
            let variations = starts.iter().map(|start| program(start, Some(copy.source)));
            programs.extend(variations.filter(|variation| variation.contains(copy.source)));
        }
        programs
    }

    /// The file, and all that it uses. Of several copies of a class we take the nearest. But with
    /// `Rat (1).java` as the `favourite`, we take that file, and `Cell (1).java` beside it.
    fn needed_by<'f>(
        &'f self,
        start: &'f JavaFile<'a>,
        favourite: Option<&Source>,
    ) -> Vec<&'f JavaFile<'a>> {
        let is_like_favourite = |source: &Source| {
            favourite.is_some_and(|favourite| {
                source.folder() == favourite.folder()
                    && (source.path == favourite.path
                        || !source.copy_suffix().is_empty()
                            && source.copy_suffix() == favourite.copy_suffix())
            })
        };
        let mut others: Vec<&JavaFile> = self.0.iter().collect();
        others.sort_by_cached_key(|file| {
            let is_misnamed = file.top_classes().all(|class| class.name != file.source.stem());
            (!is_like_favourite(file.source), file.source.distance_from(start.source), is_misnamed)
        });
        let (mut needed, mut next) = (vec![start], 0);
        while let Some(&user) = needed.get(next) {
            for &other in &others {
                if other.top_classes().any(|class| user.may_use(other, class))
                    && !needed.iter().any(|file| share_a_class(file, other))
                {
                    needed.push(other);
                }
            }
            next += 1;
        }
        needed
    }

    fn can_start(&self, file: &JavaFile, class: &JavaClass) -> bool {
        match self.main_of(file, class, MAX_ANCESTORS) {
            Some(MainMethod::Instance) => !class.is_abstract,
            main => main.is_some(),
        }
    }

    /// Its own `main`, or one that it inherits.
    fn main_of(&self, file: &JavaFile, class: &JavaClass, ancestors: usize) -> Option<MainMethod> {
        let inherited = |name: &String| {
            let parents = self.classes().filter(|(_, parent)| parent.name == *name);
            let (file, parent) =
                parents.min_by_key(|(f, _)| f.source.distance_from(file.source))?;
            self.main_of(file, parent, ancestors.checked_sub(1)?)
        };
        class.main.or_else(|| class.parents.iter().take(MAX_ANCESTORS).find_map(inherited))
    }
}

fn share_a_class(one: &JavaFile, other: &JavaFile) -> bool {
    one.package == other.package
        && one.top_classes().any(|class| other.top_classes().any(|same| same.name == class.name))
}

/// `libraries` is the teacher's class path.
pub fn build(
    files: &[Source],
    main_class: Option<&str>,
    libraries: &[PathBuf],
    workspace: &Workspace,
) -> Result<Launch, GradeError> {
    let (copies, classes) = (workspace.scratch.join("sources"), workspace.scratch.join("classes"));
    fs::create_dir(&classes)?;
    let to_compile = class_path(&classes, libraries, workspace.folder, &[]);
    let mut javac = jdk_command("javac");
    javac.args(["-encoding", "UTF-8", "-nowarn", "-proc:none", "-d"]).arg(&classes);
    javac.arg("-cp").arg(to_compile).current_dir(&copies);

    // We compile copies, each in UTF-8 and under the name that its class asks for.
    let mut renamed = Vec::new();
    for (index, source) in files.iter().enumerate() {
        let file = JavaFile::read(source);
        let folder = PathBuf::from(format!("file{index}"));
        let path = folder.join(format!("{}.java", file.proper_stem()));
        fs::create_dir_all(copies.join(folder))?;
        fs::write(copies.join(&path), file.text_without_unused_test_imports())?;
        javac.arg(&path);
        renamed.push(Renamed { copy: path.to_string_lossy().into(), real: source.name() });
    }
    let compiled = run_build(javac, &renamed, workspace);
    // A fault of the JDK must not cost the student any marks.
    if compiled.is_err() || !tools::is_one_jdk() {
        tools::check_jdk()?;
    }
    compiled?;

    let main_class = main_class.ok_or_else(|| GradeError::NotBuilt(BuildFailure::new(NO_MAIN)))?;
    let resources = resource_folders(files, &classes, workspace.folder)?;
    let class_path = class_path(&classes, libraries, workspace.folder, &resources);
    // A thread dump then goes to stderr, where the program's own output can't break it up.
    let options = JVM_OPTIONS.into_iter().chain(["-XX:+DisplayVMOutputToStderr", "-cp"]);
    let arguments = options.map(OsString::from).chain([class_path, main_class.into()]).collect();
    let environment = JAVA_ENVIRONMENT.iter().map(|&(name, value)| (name, value.into())).collect();
    Ok(Launch { program: "java".into(), arguments, environment, is_users: false })
}

/// Where `getResource` should look. An editor or Maven puts what is beside the sources, or in
/// `resources`, beside the classes.
fn resource_folders(files: &[Source], classes: &Path, top: &Path) -> io::Result<Vec<PathBuf>> {
    if !files.iter().any(|file| file.text.contains("Resource")) {
        return Ok(Vec::new());
    }
    let mut folders = BTreeSet::new();
    for file in files {
        // A course site drops the folders of a package.
        let package = JavaFile::read(file).package.replace('.', "/");
        if !file.folder().ends_with(&package) && !folders.contains(&top.join(file.folder())) {
            copy_folder(&top.join(file.folder()), &classes.join(package), classes)?;
        }
        for above in file.folder().ancestors() {
            folders.extend(["", "resources", "res"].map(|name| top.join(above).join(name)));
        }
    }
    // The deepest first, which is the nearest to the sources.
    Ok(folders.into_iter().rev().filter(|folder| folder.is_dir()).collect())
}

/// The program's classes come first, since a jar may hold older ones.
fn class_path(classes: &Path, libraries: &[PathBuf], folder: &Path, last: &[PathBuf]) -> OsString {
    let mut paths = [&[classes.to_owned()], libraries, &jars_in(folder), last].concat();
    // A path that has the list's separator in it can't be listed.
    paths.retain(|path| std::env::join_paths([path]).is_ok());
    std::env::join_paths(paths).unwrap_or_default()
}

/// Without damaged ones, which would stop the compiler.
fn jars_in(folder: &Path) -> Vec<PathBuf> {
    let jars = source::files_below(folder).filter(|path| has_extension(path, &["jar"]));
    jars.map(|jar| folder.join(jar)).filter(|jar| open_jar(jar).is_some()).collect()
}

fn open_jar(path: &Path) -> Option<ZipArchive<fs::File>> {
    ZipArchive::new(fs::File::open(path).ok()?).ok()
}

/// The classes that a file declares, and the names that it uses.
pub struct JavaFile<'a> {
    pub source: &'a Source,
    /// Empty for the default package.
    pub package: String,
    /// Such as `java.util.List` and `java.io.*`.
    imports: Vec<String>,
    pub classes: Vec<JavaClass>,
    /// Every word of the code after the imports.
    words: HashSet<&'a str>,
}

/// A class, interface, enum or record.
#[derive(Default)]
pub struct JavaClass {
    pub name: String,
    /// With the classes round it, as in `Outer$Inner`.
    nested_name: String,
    pub is_nested: bool,
    is_public: bool,
    is_abstract: bool,
    /// The words of its `extends` and `implements`.
    parents: Vec<String>,
    main: Option<MainMethod>,
}

/// From Java 25, a `main` need not be static or take arguments.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum MainMethod {
    Instance,
    Static,
}

impl<'a> JavaFile<'a> {
    pub fn read(source: &'a Source) -> Self {
        let tokens = tokens(&source.text);
        let (mut package, mut imports, mut code) = (String::new(), Vec::new(), &tokens[..]);
        while let [keyword @ ("package" | "import" | ";"), ..] = code {
            let end = code.iter().position(|&token| token == ";").unwrap_or(code.len() - 1);
            let name = code[..end].iter().skip(1).filter(|&&word| word != "static");
            match *keyword {
                "package" => package = name.copied().collect(),
                _ => imports.push(name.copied().collect()),
            }
            code = &code[end + 1..];
        }
        let mut words: HashSet<&str> = code.iter().copied().collect();
        if words.contains("forName") {
            words.extend(source.text.split(['"', '.']));
        }
        JavaFile { source, package, imports, classes: classes(code, source), words }
    }

    pub fn full_name(&self, class: &JavaClass) -> String {
        let dot = if self.package.is_empty() { "" } else { "." };
        format!("{}{dot}{}", self.package, class.nested_name)
    }

    pub fn top_classes(&self) -> impl Iterator<Item = &JavaClass> {
        self.classes.iter().filter(|class| !class.is_nested)
    }

    /// The name that the compiler wants for this file, without `.java`.
    pub fn proper_stem(&self) -> String {
        let stem = self.source.stem();
        let class = self.top_classes().min_by_key(|class| (!class.is_public, class.name != stem));
        match class {
            Some(class) if class.is_public || !is_word(&stem) => class.name.clone(),
            _ => stem,
        }
    }

    /// Whether this file's code may mean that class of the other file.
    fn may_use(&self, other: &JavaFile, class: &JavaClass) -> bool {
        let full_name = other.full_name(class);
        let imports = |name: &str| self.imports.iter().any(|import| import == name);
        let is_imported = imports(&full_name)
            || self.imports.iter().any(|import| import.starts_with(&format!("{full_name}.")));
        let is_hidden = self.classes.iter().any(|own| own.name == class.name)
            || self.imports.iter().any(|import| import.ends_with(&format!(".{}", class.name)));
        let is_in_sight = other.package == self.package || imports(&format!("{}.*", other.package));
        let names_its_package = other.package.split('.').all(|word| self.words.contains(word));
        is_imported
            || self.words.contains(&*class.name) && (is_in_sight && !is_hidden || names_its_package)
    }

    /// An editor may add an import of JUnit that nothing uses. The compiler would refuse it, as we
    /// have no JUnit. Every line keeps its number.
    pub fn text_without_unused_test_imports(&self) -> String {
        let has_tests = self.words.iter().any(|word| *word == "Test" || is_assertion(word));
        let is_unused = |statement: &str| {
            let name = statement.split_whitespace().last().unwrap_or("");
            statement.trim_start().starts_with("import ")
                && TEST_PACKAGES.iter().any(|package| name.starts_with(package))
                && match name.rsplit('.').next() {
                    Some("*") | None => !has_tests,
                    Some(last) => !self.words.contains(last),
                }
        };
        let statements = self.source.text.split_inclusive([';', '\n']);
        statements.filter(|it| !it.strip_suffix(';').is_some_and(is_unused)).collect()
    }
}

/// Such as `assertEquals`, but not Java's own `assert`.
fn is_assertion(word: &str) -> bool {
    word.starts_with("assert") && word != "assert"
}

fn classes(code: &[&str], source: &Source) -> Vec<JavaClass> {
    let mut classes: Vec<JavaClass> = Vec::new();
    // For each `{` that is open, the class whose body it begins.
    let mut open: Vec<Option<usize>> = Vec::new();
    let mut awaits_body = None;
    let mut statement_start = 0;
    for (at, &token) in code.iter().enumerate() {
        let (before, rest) = (&code[statement_start..at], &code[at..]);
        if let Some(mut class) = declared_class(before, rest) {
            if let Some(&outer) = open.iter().flatten().last() {
                class.nested_name = format!("{}${}", classes[outer].nested_name, class.name);
                class.is_nested = true;
            }
            awaits_body = Some(classes.len());
            classes.push(class);
        } else if let Some(main) = declared_main(before, rest) {
            match open.last() {
                Some(&Some(index)) => classes[index].main = classes[index].main.max(Some(main)),
                Some(None) => {}
                None => return vec![implicit_class(source, main)],
            }
        }
        match token {
            "{" => open.push(awaits_body.take()),
            "}" => _ = open.pop(),
            ";" => {}
            _ => continue,
        }
        statement_start = at + 1;
    }
    classes
}

fn declared_class(before: &[&str], rest: &[&str]) -> Option<JavaClass> {
    let ([kind @ ("class" | "interface" | "enum"), name, ..]
    | [kind @ "record", name, "(" | "<", ..]) = rest
    else {
        return None;
    };
    let heading = rest.iter().take_while(|token| !["{", ";", "permits"].contains(token));
    let parents = heading.skip_while(|token| !["extends", "implements"].contains(token));
    (is_word(name) && before.last() != Some(&".")).then(|| JavaClass {
        name: name.to_string(),
        nested_name: name.to_string(),
        is_public: before.contains(&"public"),
        is_abstract: before.contains(&"abstract") || *kind == "interface",
        parents: parents.skip(1).map(|word| word.to_string()).collect(),
        ..JavaClass::default()
    })
}

fn declared_main(before: &[&str], rest: &[&str]) -> Option<MainMethod> {
    let ["void", "main", "(", rest @ ..] = rest else { return None };
    let parameters = &rest[..rest.iter().position(|&token| token == ")")?];
    let is_array = parameters.contains(&"[") || parameters.windows(2).any(|two| two == [".", "."]);
    let takes_arguments = parameters.contains(&"String") && is_array && !parameters.contains(&",");
    let kind = if before.contains(&"static") { MainMethod::Static } else { MainMethod::Instance };
    ((parameters.is_empty() || takes_arguments) && !before.contains(&"private")).then_some(kind)
}

/// From Java 25, a file may hold methods outside any class. The file's name is then the class's.
fn implicit_class(source: &Source, main: MainMethod) -> JavaClass {
    let stem = source.stem();
    let name = if is_word(&stem) { stem } else { "Main".to_owned() };
    JavaClass { nested_name: name.clone(), name, main: Some(main), ..JavaClass::default() }
}
