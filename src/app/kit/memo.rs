/// A value that is computed again only when its inputs change.
pub(crate) struct Memo<K, T>(Option<(K, T)>);

impl<K, T> Default for Memo<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T> Memo<K, T> {
    pub fn get(&mut self, inputs: K, compute: impl FnOnce() -> T) -> &T {
        self.0.take_if(|(known, _)| *known != inputs);
        &self.0.get_or_insert_with(|| (inputs, compute())).1
    }
}
