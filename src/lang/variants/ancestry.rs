//! Finds all the files that a rule file extends, and the order in which they apply.

use std::path::PathBuf;

use super::lineage::FileSet;
use crate::base::diagnostic::{Code, Diagnostic, Source, Span};
use crate::lang::syntax::tree::{GameRef, Item};

const MAX_ANCESTORS: usize = 32;

/// Finds the file that a rule file or a script refers to. The language itself opens no file.
pub(crate) type Loader<'a> = &'a dyn Fn(&GameRef) -> Result<Source, Diagnostic>;

/// One rule file, before it is merged with its ancestors.
pub(super) struct ParsedFile {
    pub source: Source,
    pub title: Option<Span>,
    pub parents: Vec<GameRef>,
    pub items: Vec<Item>,
    pub advice: Vec<Span>,
    /// Indices into `Ancestry::files`, which the search fills in.
    pub ancestors: FileSet,
}

/// One game named after `extends`, and the file that it stands for.
#[derive(Clone)]
pub(crate) struct ParentLink {
    pub written: GameRef,
    /// `None` if the file could not be loaded.
    pub parent: Option<Source>,
}

/// A file and its ancestors.
#[derive(Default)]
pub(super) struct Ancestry {
    /// Each file once, after all that it extends and otherwise in written order. The file itself is last.
    pub files: Vec<ParsedFile>,
    pub links: Vec<ParentLink>,
    /// Why some ancestor is missing from `files`. The search stops at the first such problem.
    pub problem: Option<Diagnostic>,
}

impl Ancestry {
    /// Searches depth first from `source`. `parse` is called once for each file.
    pub fn find(source: &Source, loader: Loader, parse: &mut dyn FnMut(&Source) -> ParsedFile) -> Ancestry {
        let mut search =
            Search { loader, parse, path: Vec::new(), done: Vec::new(), found: Ancestry::default() };
        search.visit(source, source.path().map(|path| FileId::Path(path.to_owned())));
        search.found
    }
}

/// What makes two sources the same file. Text from a pipe or from memory has no such identity.
#[derive(Clone, PartialEq)]
enum FileId {
    Shipped(String),
    Path(PathBuf),
}

/// A file whose parents are being searched.
struct Descendant {
    id: Option<FileId>,
    source: Source,
    /// The one of its parents that the search has followed.
    followed: Span,
}

struct Search<'a> {
    loader: Loader<'a>,
    parse: &'a mut dyn FnMut(&Source) -> ParsedFile,
    /// From the first file to the one whose parent is being loaded.
    path: Vec<Descendant>,
    done: Vec<(FileId, usize)>,
    found: Ancestry,
}

impl Search<'_> {
    /// Gives the file's index in `Ancestry::files`.
    fn visit(&mut self, source: &Source, id: Option<FileId>) -> usize {
        let mut file = (self.parse)(source);
        if let Some(extra) = file.parents.get(MAX_ANCESTORS) {
            self.found.problem = Some(too_many_ancestors(extra));
        }
        for written in &file.parents {
            if self.found.problem.is_some() {
                break;
            }
            self.path.push(Descendant {
                id: id.clone(),
                source: source.clone(),
                followed: written.span().clone(),
            });
            let parent =
                self.visit_parent(written).map_err(|problem| self.found.problem = Some(problem)).ok();
            if let Some(index) = parent {
                file.ancestors = file.ancestors.union(self.found.files[index].ancestors).with(index);
            }
            let parent = parent.map(|index| self.found.files[index].source.clone());
            self.found.links.push(ParentLink { written: written.clone(), parent });
            self.path.pop();
        }
        let index = self.found.files.len();
        self.done.extend(id.map(|id| (id, index)));
        self.found.files.push(file);
        index
    }

    fn visit_parent(&mut self, written: &GameRef) -> Result<usize, Diagnostic> {
        let source = (self.loader)(written).map_err(|cause| missing_parent(written, cause))?;
        let id = match written {
            GameRef::Shipped(name) => Some(FileId::Shipped(name.text().to_owned())),
            GameRef::Path(_) => source.path().map(|path| FileId::Path(path.to_owned())),
        };
        if let Some(start) = self.path.iter().position(|file| id.is_some() && file.id == id) {
            return Err(cycle(&self.path[start..]));
        }
        if let Some((_, earlier)) = self.done.iter().find(|(done, _)| Some(done) == id.as_ref()) {
            return Ok(*earlier);
        }
        if self.path.len() + self.found.files.len() > MAX_ANCESTORS {
            return Err(too_many_ancestors(written));
        }
        Ok(self.visit(&source, id))
    }
}

fn too_many_ancestors(extra: &GameRef) -> Diagnostic {
    Diagnostic::new(Code::LimitExtends, format!("`extends` passes the limit of {MAX_ANCESTORS} ancestors"))
        .label(extra.span(), "one too many")
        .with_help("`gridlaw games GAME --merged` makes one file of a parent and its ancestors")
}

fn missing_parent(written: &GameRef, cause: Diagnostic) -> Diagnostic {
    if !matches!(cause.code(), Code::UnreadableFile | Code::UnknownGame) {
        return cause;
    }
    Diagnostic::new(Code::MissingParent, format!("this variant's parent is missing: {}", cause.message()))
        .label(written.span(), "not found")
        .with_help(cause.help().unwrap_or("a path counts from the folder of the file that it stands in"))
}

fn cycle(files: &[Descendant]) -> Diagnostic {
    const MAX_LABELS: usize = 4;
    let mut cycle =
        Diagnostic::new(Code::ExtendsCycle, format!("`{}` extends itself", files[0].source.name()));
    for (index, file) in files.iter().enumerate().take(MAX_LABELS) {
        let text = if index + 1 == files.len() { "leads back to the start" } else { "leads on" };
        cycle = cycle.label(&file.followed, text);
    }
    cycle.with_help("one file of the circle must stand on its own, or extend another game")
}

#[cfg(test)]
mod tests {
    use super::{Ancestry, ParsedFile};
    use crate::base::diagnostic::{Code, Diagnostic, Source};
    use crate::lang::syntax::tree::GameRef;

    /// Each file of `graph` has a one-letter name, and the letters of its parents as its text.
    fn ancestry(graph: &[(&str, &str)]) -> Ancestry {
        let load = |written: &GameRef| {
            let file = graph.iter().find(|(name, _)| *name == written.span().text());
            file.map(|&(name, text)| Source::new(name, text))
                .ok_or_else(|| Diagnostic::new(Code::UnknownGame, "absent"))
        };
        let mut parse = |source: &Source| ParsedFile {
            source: source.clone(),
            title: None,
            parents: (0..source.text().len()).map(|at| GameRef::Shipped(source.span(at..at + 1))).collect(),
            items: Vec::new(),
            advice: Vec::new(),
            ancestors: Default::default(),
        };
        Ancestry::find(&Source::new(graph[0].0, graph[0].1), &load, &mut parse)
    }

    fn order(graph: &[(&str, &str)]) -> String {
        let found = ancestry(graph);
        assert!(found.problem.is_none());
        found.files.iter().map(|file| file.source.name()).collect()
    }

    #[test]
    fn ancestors_come_first_and_otherwise_in_written_order() {
        assert_eq!(order(&[("a", "b"), ("b", "c"), ("c", "")]), "cba");
        assert_eq!(order(&[("a", "cb"), ("b", "d"), ("c", "e"), ("d", ""), ("e", "")]), "ecdba");
    }

    #[test]
    fn a_shared_ancestor_comes_once_and_before_all_its_descendants() {
        let diamond = [("a", "bc"), ("b", "d"), ("c", "d"), ("d", "")];
        assert_eq!(order(&diamond), "dbca");
        assert_eq!(order(&[("a", "bcb"), ("b", "c"), ("c", "")]), "cba");

        let found = ancestry(&diamond);
        let to_shared =
            found.links.iter().filter(|link| link.parent.as_ref() == Some(&found.files[0].source));
        assert_eq!(to_shared.map(|link| link.written.span().source().name()).collect::<String>(), "bc");
    }

    #[test]
    fn a_circle_through_a_later_parent_is_reported_where_it_starts() {
        let found = ancestry(&[("a", "b"), ("b", "cd"), ("c", ""), ("d", "cb")]);
        let problem = found.problem.unwrap();
        assert_eq!((problem.code(), problem.message()), (Code::ExtendsCycle, "`b` extends itself"));
        let place = problem.location().unwrap();
        assert_eq!((place.file.as_str(), place.column), ("b", 2));
    }

    #[test]
    fn the_file_itself_is_kept_when_a_parent_is_missing() {
        let found = ancestry(&[("a", "bx"), ("b", "")]);
        assert_eq!(found.problem.unwrap().code(), Code::MissingParent);
        assert_eq!(found.files.last().unwrap().source.name(), "a");
    }
}
