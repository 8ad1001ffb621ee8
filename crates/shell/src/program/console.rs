//! Windows opens a console for a program that can also be run from one.

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

/// Closes the console if it was opened for this program alone, as by a double click.
#[expect(unsafe_code, reason = "the standard library has no call for this")]
pub fn close_if_unshared() {
    let mut processes = [0; 2];
    // SAFETY: the list has room for the two ids that the call is told of.
    let count = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) };
    if count == 1 {
        // SAFETY: it takes nothing, and later writes to the console only fail.
        unsafe { FreeConsole() };
    }
}
