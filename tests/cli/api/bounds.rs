//! Functions that compile only for a type with certain traits.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

/// What every public type can do: be printed for debugging, and be shared between threads.
pub const fn is_shareable<T: Debug + Send + Sync + Unpin + 'static>() {}

/// Shareable, and can be cloned and compared.
pub const fn is_value<T: Debug + Send + Sync + Unpin + 'static + Clone + PartialEq>() {}

/// A value that is `Copy`.
pub const fn is_copy_value<T: Debug + Send + Sync + Unpin + 'static + Copy + PartialEq>() {}

/// A `Copy` value that can be the key of a hash map.
pub const fn is_hash_key<T: Debug + Send + Sync + Unpin + 'static + Copy + Eq + Hash>() {}

/// Can be in a save game.
pub const fn is_saved<T: serde::Serialize + serde::de::DeserializeOwned>() {}

pub const fn is_clone<T: Clone>() {}

pub const fn is_default<T: Default>() {}

pub const fn is_display<T: Display>() {}

pub const fn is_eq<T: Eq>() {}

pub const fn is_error<T: Error>() {}

pub const fn is_ord<T: Ord>() {}

pub const fn is_partial_ord<T: PartialOrd>() {}
