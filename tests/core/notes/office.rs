//! What Word and PowerPoint show and do not keep as plain runs of text.

use std::io::{Cursor, Write};

use documents::{examine, read};
use factotum_tests::samples::{docx, paragraph};
use zip::{ZipWriter, write::SimpleFileOptions};

/// A document whose body names one other part or address, as `r1`.
fn linking(parts: &[(&str, &str)], kind: &str, target: &str) -> Vec<u8> {
    let mode = if kind == "hyperlink" { "External" } else { "Internal" };
    let link = format!(
        r#"<Relationship Id="r1" Type="urn:/{kind}" Target="{target}" TargetMode="{mode}"/>"#
    );
    let mut file = ZipWriter::new_append(Cursor::new(docx(parts))).expect("an archive");
    file.start_file("word/_rels/document.xml.rels", SimpleFileOptions::default()).expect("a part");
    write!(file, "<Relationships>{link}</Relationships>").expect("room");
    file.finish().expect("an archive").into_inner()
}

#[test]
fn ticks_choices_powers_fractions_and_links_are_read() {
    for (runs, text) in [
        (
            r#"<w:sym w:font="Wingdings 2" w:char="0052"/><w:sym w:font="Wingdings" w:char="F0A8"/>"#,
            "☑☐",
        ),
        (r#"<w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox><w:checkBox/>"#, "☑☐"),
        (
            r#"<w:ddList><w:result w:val="1"/><w:listEntry w:val="S"/><w:listEntry w:val="M"/></w:ddList>"#,
            "M",
        ),
        (r#"<w:t>10</w:t><w:r><w:vertAlign w:val="superscript"/><w:t>3</w:t></w:r>"#, "10^3"),
        ("<m:f><m:num><m:t>1</m:t></m:num><m:den><m:t>2</m:t></m:den></m:f>", "(1)/(2)"),
        (r#"<v:textpath string="DRAFT"/>"#, "DRAFT"),
        (r#"<w:hyperlink r:id="r1"><w:t>here</w:t></w:hyperlink>"#, "here (https://example.org/a)"),
    ] {
        let body = format!("<w:p>{runs}</w:p>");
        let file = linking(&[("document", &body)], "hyperlink", "https://example.org/a");
        assert_eq!(read("a.docx", &file).unwrap(), text);
    }
}

#[test]
fn a_cell_keeps_its_column_and_is_repeated_where_it_is_merged_downwards() {
    let cell = |properties, text| format!("<w:tc>{properties}{}</w:tc>", paragraph("", text));
    let rows = [
        r#"<w:gridBefore w:val="1"/>"#.to_owned() + &cell("", "Cost"),
        cell(r#"<w:vMerge w:val="restart"/>"#, "Hall") + &cell("", "1"),
        cell("<w:vMerge/>", "") + &cell("", "2"),
    ];
    let body = format!("<w:tbl><w:tr>{}</w:tr></w:tbl>", rows.join("</w:tr><w:tr>"));
    assert_eq!(
        read("a.docx", &docx(&[("document", &body)])).unwrap(),
        "| | Cost |\n| --- | --- |\n| Hall | 1 |\n| Hall | 2 |"
    );
    assert_eq!(
        read("a.pptx", include_bytes!("files/linked.pptx")).unwrap(),
        "## Slide 1\n\nPlan (https://example.org/plan)\n\n| Hall |\n| --- |\n| Hall |"
    );
}

#[test]
fn a_word_document_has_its_charts() {
    let chart = "<c:ser><c:val><c:pt><c:v>40</c:v></c:pt></c:val></c:ser>";
    let file = linking(&[("document", ""), ("chart1", chart)], "chart", "chart1.xml");
    assert_eq!(read("a.docx", &file).unwrap(), "Chart:\n- Series: 40");
}

#[test]
fn a_header_of_digits_is_read_and_does_not_hide_that_the_pages_are_pictures() {
    let header = paragraph("", "2027-3-5");
    let file = linking(&[("document", ""), ("header1", &header)], "image", "media/a.png");
    let scan = examine("a.docx", &file).unwrap();
    assert_eq!(scan.text, "Page header: 2027-3-5");
    assert_eq!(
        scan.gaps[0].message.en,
        "The pages of a.docx contain only pictures, which cannot be read."
    );
}
