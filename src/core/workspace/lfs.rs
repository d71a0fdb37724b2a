//! Tells the pointer that Git LFS leaves in place of a file whose content it has not fetched.

/// The first line of every pointer, by the specification of Git LFS.
const POINTER_START: &[u8] = b"version https://git-lfs.github.com/spec/";

pub(super) fn is_lfs_pointer(start_of_file: &[u8]) -> bool {
    start_of_file.starts_with(POINTER_START)
}
