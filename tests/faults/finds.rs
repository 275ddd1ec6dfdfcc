//! What `scripts/fuzz` has found.

use factotum_tests::samples::{docx, paragraph};

#[test]
fn a_table_that_opens_among_a_paragraphs_properties() {
    let body = paragraph("<w:tbl/>", "Rent");
    let read = documents::read("a.docx", &docx(&[("document", &body)]));
    assert_eq!(read.unwrap(), "Rent");
}
