//! Opening a map by its name, which is `FILE`, or `FILE:N` for one of its levels.

use std::path::Path;

use super::Options;
use super::files::{beside, is_beside, is_file};
use crate::base::diagnostic::{Diagnostic, Error, Source, Span};
use crate::base::grid::MapFile;

impl MapFile {
    pub fn read(name: impl AsRef<Path>) -> Result<MapFile, Error> {
        let name = name.as_ref();
        match name.to_str().and_then(split_level).filter(|_| !is_file(name)) {
            Some((file, level)) => Ok(MapFile { source: Source::read(file)?, level: Some(level) }),
            None => Ok(Source::read(name)?.into()),
        }
    }

    /// Reads the map that another file names.
    pub fn beside(name: &Span, options: &Options) -> Result<MapFile, Diagnostic> {
        match split_level(name.text()).filter(|_| !is_beside(name)) {
            Some((file, level)) => {
                Ok(MapFile { source: beside(&name.part(0..file.len()), options)?, level: Some(level) })
            }
            None => Ok(beside(name, options)?.into()),
        }
    }
}

fn split_level(name: &str) -> Option<(&str, usize)> {
    let (file, digits) = name.rsplit_once(':').filter(|(file, _)| !file.is_empty())?;
    Some((file, digits.parse().ok()?))
}
