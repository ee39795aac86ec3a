//! The names and bounds of an observation's parts.

use numpy::{PyArrayDescr, dtype};
use pyo3::prelude::*;

const MAX_SIZE: usize = 1 << 20;

/// An observation holds its planes, each row by row, and then its features.
#[derive(Default)]
pub struct Layout {
    pub board_size: (usize, usize),
    pub planes: Vec<Part>,
    pub features: Vec<Part>,
}

/// A plane or a feature.
pub struct Part {
    pub name: String,
    pub bounds: Bounds,
}

/// The least and the greatest value.
pub type Bounds = (i64, i64);

pub const TRUTH: Bounds = (0, 1);
pub const ANY_NUMBER: Bounds = (i64::MIN, i64::MAX);

/// Where a part begins.
#[derive(Clone, Copy)]
pub enum Start {
    Plane(usize),
    Feature(usize),
}

/// The type of an observation's numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Dtype {
    Int8,
    Float32,
}

impl Dtype {
    pub fn bytes(self) -> usize {
        match self {
            Dtype::Int8 => size_of::<i8>(),
            Dtype::Float32 => size_of::<f32>(),
        }
    }

    pub fn descriptor(self, py: Python<'_>) -> Bound<'_, PyArrayDescr> {
        match self {
            Dtype::Int8 => dtype::<i8>(py),
            Dtype::Float32 => dtype::<f32>(py),
        }
    }
}

impl Layout {
    /// A game that has only truths gets the small type, which is much quicker to write and to store.
    pub fn dtype(&self) -> Dtype {
        let is_all_truths = self.planes.iter().chain(&self.features).all(|part| part.bounds == TRUTH);
        if is_all_truths { Dtype::Int8 } else { Dtype::Float32 }
    }

    pub fn cells(&self) -> usize {
        self.board_size.0 * self.board_size.1
    }

    /// How many numbers an observation has.
    pub fn size(&self) -> usize {
        self.planes.len() * self.cells() + self.features.len()
    }

    /// Whether each number of an observation means the same in both layouts. The bounds may differ.
    pub fn has_the_parts_of(&self, other: &Layout) -> bool {
        let are_alike = |own: &[Part], others: &[Part]| {
            own.iter().map(|part| &part.name).eq(others.iter().map(|part| &part.name))
        };
        self.board_size == other.board_size
            && are_alike(&self.planes, &other.planes)
            && are_alike(&self.features, &other.features)
    }

    /// The index of a part's first number. For a feature, it holds only once all planes have been added.
    pub fn index(&self, start: Start) -> usize {
        match start {
            Start::Plane(plane) => plane * self.cells(),
            Start::Feature(feature) => self.planes.len() * self.cells() + feature,
        }
    }

    pub fn add_planes(
        &mut self,
        names: impl IntoIterator<Item = String>,
        bounds: Bounds,
    ) -> Result<Start, String> {
        let start = Start::Plane(self.planes.len());
        for name in names {
            self.check_room(&name, self.cells())?;
            self.planes.push(Part { name, bounds });
        }
        Ok(start)
    }

    pub fn add_features(
        &mut self,
        names: impl IntoIterator<Item = String>,
        bounds: Bounds,
    ) -> Result<Start, String> {
        let start = Start::Feature(self.features.len());
        for name in names {
            self.check_room(&name, 1)?;
            self.features.push(Part { name, bounds });
        }
        Ok(start)
    }

    fn check_room(&self, name: &str, size: usize) -> Result<(), String> {
        if self.size() + size <= MAX_SIZE {
            return Ok(());
        }
        Err(format!(
            "an observation of it would pass the limit of {MAX_SIZE} numbers at `{name}`, \
             after {} planes of {} cells and {} features",
            self.planes.len(),
            self.cells(),
            self.features.len()
        ))
    }
}
