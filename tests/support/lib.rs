//! What the tests stand on: a scripted model provider and a driver for the real window.

#[cfg(target_os = "linux")]
pub mod desktop;
pub mod door;
pub mod provider;
pub mod terminal;
pub mod tools;
pub mod wait;
