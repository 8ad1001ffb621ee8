//! The top floor: what makes the shell a program. It sets the engine and its window up, and answers
//! the operating system.

#[cfg(windows)]
mod console;
pub mod engine;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod heap;
pub mod power;
#[cfg(not(target_arch = "wasm32"))]
mod signals;
pub mod window;
