//! Files and web pages as text, with their outlines: bytes in, Markdown out.
//!
//! A file made for the purpose can exhaust a parser, so the app reads only through [`capped`].

pub mod capped;
mod docx;
mod formats;
mod html;
mod limits;
mod outline;
mod pdf;
mod plain;
mod refusal;

pub use self::{
    formats::{is_document, read, read_page},
    limits::MAX_BYTES,
    outline::{Outline, Section},
    plain::plain_lines,
};
