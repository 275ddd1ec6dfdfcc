//! Files and web pages as text, with their outlines.
