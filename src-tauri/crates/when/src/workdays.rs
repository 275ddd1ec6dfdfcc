//! Which days are worked.

/// Monday to Friday, unless a table of public holidays says otherwise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Workdays {}
