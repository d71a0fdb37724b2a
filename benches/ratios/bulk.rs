//! Merge and split against the number of components.

use voxel_workshop::{Batch, Grams, Origin, SubstanceId};

use crate::{median, report};

pub fn run() {
    let gram = Grams::new(1.0).unwrap();
    let batch =
        |size: u32, step: u32| Batch::new((1..=size).map(|n| (SubstanceId(n * step), gram)), Origin(1)).unwrap();
    let [small, large] = [200, 2000].map(|size| {
        let (evens, thirds) = (batch(size, 2), batch(size, 3));
        [median(2001, || evens.merged(&thirds)), median(2001, || evens.split(gram))]
    });
    report("merge, ten times the components", large[0], small[0], 12.0);
    report("split, ten times the components", large[1], small[1], 12.0);
}
