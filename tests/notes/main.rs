//! Reading documents, finding them in indexed folders, and fetching web pages.

#[path = "../search/cache.rs"]
mod cache;
mod finding;
mod indexing;
mod readers;
mod samples;
mod support;
mod web;
