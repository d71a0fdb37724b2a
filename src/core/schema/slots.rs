//! A record while it is being decoded.

use smallvec::SmallVec;

use super::value::Value;

/// No built-in record has more.
const USUAL_FIELDS: usize = 16;

/// One value for each field of its schema.
pub(super) struct Slots {
    pub values: Vec<Value>,
    /// A field that is written as `None` has been met, and is absent all the same.
    pub is_met: SmallVec<[bool; USUAL_FIELDS]>,
}

impl Slots {
    #[inline]
    pub fn new(count: usize) -> Self {
        let mut values = Vec::with_capacity(count);
        values.resize_with(count, Value::default);
        Self { values, is_met: SmallVec::from_elem(false, count) }
    }

    /// The slot of a field that has now been met.
    #[inline]
    pub fn meet(&mut self, index: usize) -> &mut Value {
        self.is_met[index] = true;
        &mut self.values[index]
    }
}
