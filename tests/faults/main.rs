//! What can go wrong around the real `factotum`, and what lies past its limits.
#![cfg(target_os = "linux")]

mod disk;
mod finds;
mod kills;
mod limits;
mod provider;
mod snapshot;
mod support;
mod together;
