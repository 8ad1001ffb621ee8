//! A game's own source text, and the place of a function in it.

/// Builds source files into the program, for [`Game::source`](crate::Game::source). Each path
/// starts at the folder of the file that this is written in, which should be the crate's root.
/// `sources![self]` is that file alone, whatever its name.
#[macro_export]
macro_rules! sources {
    ($this:ident) => {
        &[$crate::debug::SourceFile::new(
            module_path!(),
            $crate::debug::file_name!($this),
            include_str!($crate::debug::file_name!($this)),
        )]
    };
    ($($path:literal),* $(,)?) => {
        &[$($crate::debug::SourceFile::new(module_path!(), $path, include_str!($path))),*]
    };
}

/// One file of source text. Make some with [`sources!`](crate::sources).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceFile {
    module: &'static str,
    path: &'static str,
    text: &'static str,
}

/// A function's text, with the comment above it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The file's path.
    pub path: &'static str,
    /// The number of the first line.
    pub first_line: usize,
    /// The lines.
    pub lines: Vec<&'static str>,
}

/// Those of the kit's own systems.
const KIT: &[SourceFile] = &[
    SourceFile::new("glass_kit", "machine/running.rs", include_str!("../machine/running.rs")),
    SourceFile::new("glass_kit", "camera.rs", include_str!("../camera.rs")),
];

impl SourceFile {
    #[doc(hidden)]
    pub const fn new(module: &'static str, path: &'static str, text: &'static str) -> Self {
        Self { module, path, text }
    }

    /// How many of the last of these modules its path spells. Nothing if it is of another crate.
    fn likeness(&self, modules: &[&str]) -> Option<usize> {
        let own = self.path.trim_end_matches(".rs").rsplit('/').filter(|name| *name != "mod");
        let alike = own.zip(modules.iter().rev()).take_while(|(own, other)| own == *other);
        (self.module.split("::").next() == modules.first().copied()).then(|| alike.count())
    }

    fn excerpt(&self, function: &str) -> Option<Excerpt> {
        let lines: Vec<_> = self.text.lines().collect();
        let declares = |line: &str| {
            let after = line.split_once(&format!("fn {function}")).map(|(_, after)| after);
            !line.trim_start().starts_with("//")
                && after.is_some_and(|it| it.starts_with(['(', '<']))
        };
        let indent = |line: &str| line.len() - line.trim_start().len();
        // A method or a test may have the same name, and is further in.
        let heads = (0..lines.len()).filter(|index| declares(lines[*index]));
        let head = heads.min_by_key(|index| indent(lines[*index]))?;
        let is_about_it = |line: &&&str| line.trim_start().starts_with(['/', '#']);
        let first = head - lines[..head].iter().rev().take_while(is_about_it).count();
        let ends =
            |line: &&str| indent(line) <= indent(lines[head]) && line.trim_end().ends_with('}');
        let last = lines[head..].iter().position(ends).map_or(lines.len() - 1, |it| head + it);
        Some(Excerpt {
            path: self.path,
            first_line: first + 1,
            lines: lines[first..=last].to_vec(),
        })
    }
}

/// The function that Bevy calls `path`. For a closure, it is the function round that.
pub(crate) fn find(files: &[SourceFile], path: &str) -> Option<Excerpt> {
    let plain = path.split('<').next()?;
    let mut modules: Vec<_> = plain.split("::").filter(|name| *name != "{{closure}}").collect();
    let function = modules.pop()?;
    let candidates = files
        .iter()
        .chain(KIT)
        .filter_map(|file| Some((file.likeness(&modules)?, file.excerpt(function)?)));
    candidates.max_by_key(|(likeness, _)| *likeness).map(|(_, excerpt)| excerpt)
}
