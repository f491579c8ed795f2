//! The whole programs among a submission's Java files: each `main`, with the files that it needs.

use std::collections::HashSet;

use super::candidate::Candidate;
use super::java_file::{Class, JavaFile, Main};
use crate::grade::program::source::{Language, Source};

/// Classes could extend each other in a circle.
const MAX_ANCESTORS: usize = 8;
/// Each takes a search through all the files, and a whole term's work may be in the folder.
const MAX_MAIN_CLASSES: usize = 100;

pub struct JavaFiles<'a>(Vec<JavaFile<'a>>);

impl<'a> JavaFiles<'a> {
    pub fn among(sources: &'a [Source]) -> Self {
        let is_java = |source: &&Source| source.language == Language::Java;
        // A module's declaration would hide its classes from the class path.
        let sources = sources.iter().filter(is_java).filter(|file| file.stem() != "module-info");
        JavaFiles(sources.map(JavaFile::read).collect())
    }

    /// One for each class that has a `main`, and more where it's unclear which copy of a file it uses.
    pub fn programs(&self) -> Vec<Candidate<'a>> {
        self.programs_of(|file, class| self.can_start(file, class))
    }

    /// Those that start in the class of that name. Its `main` may be inherited from a library.
    pub fn programs_named(&self, name: &str) -> Vec<Candidate<'a>> {
        self.programs_of(|file, class| {
            (class.name == name || file.full_name(class) == name)
                && (self.can_start(file, class) || !class.parents.is_empty())
        })
    }

    /// One copy of every class, for when we can't see a `main`. `None` if there is no Java file.
    pub fn everything(&self, main_class: Option<&str>) -> Option<Candidate<'a>> {
        let mut files: Vec<&JavaFile> = self.0.iter().collect();
        if files.iter().any(|file| !file.source.is_named_like_a_test()) {
            files.retain(|file| !file.source.text.contains("@Test"));
        }
        files.sort_by_key(|file| (file.source.is_in_a_spare_folder(), file.source.copy_suffix()));
        let mut names = HashSet::new();
        files.retain(|file| names.insert(format!("{}.{}", file.package, file.proper_stem())));
        let files: Vec<&Source> = files.iter().map(|file| file.source).collect();
        let main_class = main_class.map(str::to_owned);
        (!files.is_empty()).then_some(Candidate { files, main_class, is_variation: false })
    }

    fn programs_of(&self, is_chosen: impl Fn(&JavaFile, &Class) -> bool) -> Vec<Candidate<'a>> {
        let classes = self.0.iter().flat_map(|file| file.classes.iter().map(move |c| (file, c)));
        let mut starts: Vec<_> = classes.filter(|(file, class)| is_chosen(file, class)).collect();
        starts.sort_by_key(|(file, _)| !file.source.text.to_lowercase().contains("maze"));
        starts.truncate(MAX_MAIN_CLASSES);
        let program = |&(file, class): &(&JavaFile<'a>, &Class), favourite| Candidate {
            files: self.needed_by(file, favourite).iter().map(|file| file.source).collect(),
            main_class: Some(file.full_name(class)),
            is_variation: favourite.is_some(),
        };
        let mut programs: Vec<Candidate> = starts.iter().map(|one| program(one, None)).collect();

        // `Rat (1).java` may be meant in place of `Rat.java`, if no other program uses it.
        let is_unused = |file: &&JavaFile| {
            !file.source.is_in_a_spare_folder()
                && !programs.iter().any(|program| program.contains(file.source))
                && self.0.iter().any(|other| is_copy(file, other))
        };
        let unused: Vec<&JavaFile> = self.0.iter().filter(is_unused).take(4).collect();
        for copy in unused {
            let variations = starts.iter().map(|start| program(start, Some(copy.source)));
            programs.extend(variations.filter(|variation| variation.contains(copy.source)));
        }
        programs
    }

    /// The file, and all that it uses. Of several copies of a class we take the one that lies and
    /// is named like `favourite`, else the nearest.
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

    fn can_start(&self, file: &JavaFile, class: &Class) -> bool {
        match self.main_of(file, class, MAX_ANCESTORS) {
            Some(Main::Instance) => !class.is_abstract,
            main => main.is_some(),
        }
    }

    /// Its own `main`, or one that it inherits.
    fn main_of(&self, file: &JavaFile, class: &Class, ancestors: usize) -> Option<Main> {
        let inherited = |name: &String| {
            let classes = self.0.iter().flat_map(|f| f.classes.iter().map(move |c| (f, c)));
            let parents = classes.filter(|(_, parent)| parent.name == *name);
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

fn is_copy(one: &JavaFile, other: &JavaFile) -> bool {
    one.source.path != other.source.path && share_a_class(one, other)
}
