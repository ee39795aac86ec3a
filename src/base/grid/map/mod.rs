//! Map files, as people keep them.

mod doubts;
mod header;
mod levels;
mod rectangle;
mod remarks;
mod separator;

pub(crate) use doubts::doubt_about;

use super::{MAX_CELLS, Picture};
use crate::base::diagnostic::wording::{counted, quoted, thousands};
use crate::base::diagnostic::{Code, Diagnostic, Source, Span};
use separator::Separator;

/// Further lines are not read. One map with this many is too large anyway.
const MAX_LINES: usize = 2 * MAX_CELLS;

/// A map file, and which of its levels is meant.
#[derive(Clone, Debug)]
pub(crate) struct MapFile {
    pub source: Source,
    /// Counted from 1. Without it, the file must hold only one.
    pub level: Option<usize>,
}

impl MapFile {
    /// The map as a user names it: `FILE` or `FILE:N`.
    pub fn name(&self) -> String {
        let level = self.level.map(|level| format!(":{level}")).unwrap_or_default();
        format!("{}{level}", self.source.name())
    }

    /// `legend` has every character that the game draws with. The picture may hold others, which the caller reports.
    pub fn picture(&self, legend: &[char]) -> Result<Picture, Diagnostic> {
        let lines = lines(&self.source);
        let Some(first) = lines.iter().position(|line| !is_blank(line)) else {
            return Err(Diagnostic::new(Code::BadMap, format!("the map `{}` is empty", self.source.name()))
                .with_help("draw the board, one character for each cell"));
        };
        let drawn = &lines[first..];
        // A file that is one exact picture has no remarks, levels or separators, whatever it looks like.
        let exact = rectangle::exact(&lines, legend);
        if exact.as_ref().is_ok_and(|picture| picture.first_unknown_character(legend).is_none()) {
            return self.pick(&[drawn]).and(exact);
        }
        if let Some(picture) = header::read(drawn, legend) {
            return self.pick(&[drawn]).and(picture);
        }
        let separator = Separator::of(&lines, legend);
        let levels = levels::split(&lines, legend, separator);
        // Sizes at the top speak for the whole file, unless later levels have their own.
        let is_sized = |level: &[Span]| rectangle::sizes(level[0].text()).is_some();
        let is_one_sized_map = is_sized(drawn)
            && separator.is_none()
            && (exact.is_ok() || (levels.len() > 1 && !is_sized(levels[1])));
        if levels.is_empty() || is_one_sized_map {
            return exact;
        }
        if lines.len() == MAX_LINES && levels.len() > 1 {
            return Err(self.too_many_lines());
        }
        let level = self.pick(&levels)?;
        match separator {
            Some(separator) => separator.picture(level, legend),
            None => rectangle::filled(level, legend),
        }
    }

    fn pick<'a>(&self, levels: &[&'a [Span]]) -> Result<&'a [Span], Diagnostic> {
        let (name, count) = (self.source.name(), levels.len());
        let holds = format!("{} holds {}", quoted(name), counted(count, "level"));
        let how = match count {
            1 => format!("write {}, with no number", quoted(name)),
            _ => format!("pick one by its number, from `{name}:1` to `{name}:{count}`"),
        };
        match (self.level, levels) {
            (None, [only]) => Ok(only),
            (None, _) => Err(Diagnostic::new(Code::BadMap, holds)
                .label(&levels[1][0], "level 2 starts here")
                .with_help(format!(
                    "{how}\nif it is one map, leave no empty line or remark between its rows"
                ))),
            (Some(level), _) => levels.get(level.wrapping_sub(1)).copied().ok_or_else(|| {
                Diagnostic::new(Code::BadMap, format!("there is no level {level}: {holds}")).with_help(how)
            }),
        }
    }

    fn too_many_lines(&self) -> Diagnostic {
        let (name, limit) = (quoted(self.source.name()), thousands(MAX_LINES as u64));
        Diagnostic::new(Code::LimitFileSize, format!("{name} reaches a map file's limit of {limit} lines"))
            .with_help("split its levels over several files")
    }
}

impl From<Source> for MapFile {
    fn from(source: Source) -> MapFile {
        MapFile { source, level: None }
    }
}

fn lines(source: &Source) -> Vec<Span> {
    let mut start = 0;
    let line_span = |line: &str| {
        let span = source.span(start..start + line.trim_end_matches('\n').len());
        start += line.len();
        span
    };
    source.text().split_inclusive('\n').take(MAX_LINES).map(line_span).collect()
}

fn is_blank(line: &Span) -> bool {
    line.text().trim().is_empty()
}

/// Whether `legend` has every character of the text but its white space.
fn is_drawn_with(text: &str, legend: &[char]) -> bool {
    text.chars().all(|character| character.is_whitespace() || legend.contains(&character))
}
