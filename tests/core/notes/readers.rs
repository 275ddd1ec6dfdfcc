use documents::{MAX_BYTES, Outline, read};
use proptest::{prelude::*, test_runner::RngSeed};

use factotum_tests::samples::{LOCKED_PDF, docx, paragraph, pdf, pdf_drawing};

#[test]
fn text_is_kept_as_it_is_without_its_byte_order_mark() {
    assert_eq!(
        read("a.csv", "\u{FEFF}名称;价格\r\n茶;1,5\r\n".as_bytes()).unwrap(),
        "名称;价格\r\n茶;1,5\r\n"
    );
    let wide: Vec<u8> = "\u{FEFF}租约".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read("Notepad.TXT", &wide).unwrap(), "租约");
}

#[test]
fn a_pdf_is_read_page_by_page() {
    assert_eq!(read("a.pdf", &pdf(&["Only page"])).unwrap(), "Only page");
    let two = read("a.PDF", &pdf(&["Rent", "Notice"])).unwrap();
    assert_eq!(two, "## Page 1\n\nRent\n\n## Page 2\n\nNotice");
    assert_eq!(Outline::of(&two).summary(), "Rent Notice");
    let chinese = read("a.pdf", include_bytes!("files/chinese.pdf")).unwrap();
    assert_eq!(chinese, "租约须提前两个月通知");
    // It forbids copying, but opens without a password.
    assert_eq!(
        read("a.pdf", include_bytes!("files/restricted.pdf")).unwrap(),
        "Two months of notice"
    );
}

#[test]
fn a_word_document_keeps_its_headings_lists_tables_and_footnotes() {
    let item = |list: u8, level: u8, text| {
        paragraph(
            &format!(r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list}"/></w:numPr>"#),
            text,
        )
    };
    let cell = |text| format!("<w:tc>{}</w:tc>", paragraph("", text));
    let body = [
        paragraph(r#"<w:pStyle w:val="berschrift2"/><w:tabs><w:tab w:val="left"/></w:tabs>"#, "租约 &amp; terms"),
        r#"<w:p><w:r><w:t xml:space="preserve">Rent is </w:t></w:r><w:del><w:r><w:delText>900</w:delText></w:r></w:del>
           <w:ins><w:r><w:t>950</w:t><w:footnoteReference w:id="2"/></w:r></w:ins></w:p>"#.to_owned(),
        item(1, 0, "Pay"),
        item(1, 1, "monthly"),
        item(1, 0, "Leave"),
        format!(
            r#"<w:tbl><w:tr>{}{}</w:tr><w:tr>{}{}</w:tr><w:tr><w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>{}</w:tc></w:tr></w:tbl>"#,
            cell("Item"), cell("Cost"), cell(""), cell("a|b"), paragraph("", "Total")
        ),
    ];
    let file = docx(&[
        ("document", &body.concat()),
        ("styles", r#"<w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style>"#),
        (
            "numbering",
            r#"<w:abstractNum w:abstractNumId="7">
                 <w:lvl w:ilvl="0"><w:start w:val="3"/><w:numFmt w:val="decimal"/></w:lvl>
                 <w:lvl w:ilvl="1"><w:numFmt w:val="bullet"/></w:lvl>
               </w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>"#,
        ),
        (
            "footnotes",
            &format!(r#"<w:footnote w:id="2">{}</w:footnote>"#, paragraph("", "From May")),
        ),
    ]);
    assert_eq!(
        read("lease.docx", &file).unwrap(),
        "## 租约 & terms\n\nRent is 950[^2]\n\n3. Pay\n    - monthly\n4. Leave\n\n\
         | Item | Cost |\n| --- | --- |\n| | a\\|b |\n| Total | |\n\n[^2]: From May"
    );
}

#[test]
fn html_loses_its_scripts_and_gains_no_escapes() {
    let html = r"<title>Router</title><script>steal()</script><h2>Set-up</h2>
                 <p>Use key_1-a (v2.0) &amp; C:\*.txt!</p><pre><code>a\.b</code></pre>";
    assert_eq!(
        read("a.html", html.as_bytes()).unwrap(),
        "# Router\n\n## Set-up\n\nUse key_1-a (v2.0) & C:\\*.txt!\n\n```\na\\.b\n```"
    );
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_the_reason() {
    let bomb = docx(&[("document", &" ".repeat(65 << 20))]);
    let refused = [
        ("locked.pdf", LOCKED_PDF.to_vec(), "encrypted"),
        ("locked.docx", b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1".to_vec(), "encrypted"),
        ("scan.pdf", pdf(&["", ""]), "no_text"),
        ("cut.pdf", pdf(&["Rent"])[..200].to_vec(), "damaged"),
        ("no font.pdf", pdf_drawing(&["BT /Missing 9 Tf (a) Tj ET".into()], ""), "damaged"),
        ("draws itself.pdf", pdf_drawing(&["/X Do".into()], "/X Do"), "too_intricate"),
        ("text.docx", b"hello".to_vec(), "damaged"),
        ("bomb.docx", bomb, "unpacks_too_large"),
        ("deep.html", "<blockquote>".repeat(2_000).into_bytes(), "too_intricate"),
        ("photo.png", b"\x89PNG\r\n\x1A\n\0\0\0\r".to_vec(), "not_text"),
        ("old.txt", b"fine\ncaf\xE9".to_vec(), "not_utf8"),
        ("huge.txt", vec![b'a'; MAX_BYTES as usize + 1], "too_large"),
    ];
    for (name, bytes, code) in refused {
        let error = read(name, &bytes).expect_err(name);
        assert_eq!(&*error.code, code, "{name}");
        assert!(error.message.en.contains(name) && error.message.zh.contains(name));
    }
}

#[test]
fn the_deepest_html_that_is_allowed_is_read() {
    for tag in ["<blockquote>", "<ul><li>", "<table><tr><td>", "<div><b>"] {
        let html = tag
            .repeat(140 / (tag.matches('<').count() + usize::from(tag.contains("table"))))
            + "end";
        assert!(read("a.html", html.as_bytes()).unwrap().contains("end"), "{tag}");
    }
}

#[test]
fn a_summary_has_the_headings_and_the_lead_but_no_settings_or_comments_in_code() {
    let outline = Outline::of(
        "---\ntags: home\n---\n# Lease\nFlat 4.\n```\n# code\n```\nNotice\n---\nTwo months.",
    );
    assert!(outline.summary().starts_with("Lease; Notice\nFlat 4."));
    let sections = outline.sections(400);
    let headings: Vec<_> = sections.iter().map(|one| (one.level, one.heading.as_str())).collect();
    assert_eq!(headings, [(0, ""), (1, "Lease"), (2, "Notice")]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sections_fit_their_limit_and_lose_nothing(text in "(# |\n|\r\n|\n\n|---|租约。|[a-z]{1,60}| |```|> ){0,200}") {
        let sections = Outline::of(&text).sections(20);
        prop_assert!(sections.iter().all(|one| base::tokens::estimate_tokens(one.text) <= 20));
        let joined: String = sections.iter().flat_map(|one| one.text.split_whitespace()).collect();
        prop_assert_eq!(joined, text.split_whitespace().collect::<String>());
    }
}

#[test]
fn a_page_is_read_in_the_encoding_that_it_declares() {
    let page = |meta: &str| [meta.as_bytes(), b"<p>\xcd\xa8\xd6\xaa</p>"].concat();
    let read = |charset, meta| {
        documents::read_page("http://127.0.0.1/", "text/html", charset, &page(meta)).unwrap()
    };
    assert_eq!(read(None, "<META CHARSET='GBK'>"), "通知");
    assert_eq!(
        read(None, r#"<meta http-equiv="Content-Type" content="text/html; charset=gb2312" />"#),
        "通知"
    );
    assert_eq!(read(Some("gbk"), "<meta charset=utf-8>"), "通知");
}
