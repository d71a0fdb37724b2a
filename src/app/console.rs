//! The program is a console program, so that shells wait for its commands and show their output. Started from
//! Explorer it is given a console of its own, which must not stay behind the window.

#![allow(unsafe_code, reason = "the standard library has no console calls")]

// SAFETY: these are the signatures in wincon.h, and a reference to one `u32` is a valid list of length 1.
#[link(name = "kernel32")]
unsafe extern "system" {
    fn GetConsoleProcessList(processes: &mut u32, length: u32) -> u32;
    safe fn FreeConsole() -> i32;
}

/// Whether the console was made for this process, and so vanishes with it.
pub(super) fn is_ours() -> bool {
    // SAFETY: the length is that of the list.
    let attached_processes = unsafe { GetConsoleProcessList(&mut 0, 1) };
    attached_processes == 1
}

pub(super) fn close_if_ours() {
    if is_ours() {
        FreeConsole();
    }
}
