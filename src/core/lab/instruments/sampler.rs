//! Takes one sample after another.

use crate::core::matter::assay::{Method, Reading, SampleId};
use crate::core::matter::composition::Grade;
use crate::core::matter::instruments::Instruments;

/// No two of its samples have the same id, so each has a scatter of its own.
pub(super) struct Sampler<'a> {
    instruments: &'a Instruments,
    method: Method,
    taken: u64,
}

impl<'a> Sampler<'a> {
    pub fn new(instruments: &'a Instruments, method: Method) -> Self {
        Self { instruments, method, taken: 0 }
    }

    pub fn read(&mut self, grade: Grade) -> Reading {
        self.taken += 1;
        self.instruments.read_grade(self.method, grade, SampleId(self.taken))
    }
}
