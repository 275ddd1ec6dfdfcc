//! Reading documents, finding them in indexed folders, and fetching web pages.

mod finding;
mod indexing;
mod readers;
mod support;
mod web;
