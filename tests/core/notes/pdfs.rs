use documents::{examine, read};
use factotum_tests::samples::{pdf_drawing, pdf_in_cjk_font, pdf_with_font};

fn showing(codes: &str) -> String {
    format!("BT /F 12 Tf 50 700 Td <{codes}> Tj ET")
}

#[test]
fn the_predefined_cjk_encodings_are_read() {
    for (encoding, collection, codes, text) in [
        ("GBK-EUC-H", "GB1", "33D4C2 204120 E946", "3月 A 镕"),
        ("GBK-EUC-V", "GB1", "C3FBB5A5", "名单"),
        ("GB-EUC-H", "GB1", "C3FBB5A5A3AC31", "名单，1"),
        ("GBK2K-H", "GB1", "8139EE39 C3FB", "㐀名"),
        ("UniGB-UCS2-H", "GB1", "540D5355", "名单"),
        ("UniGB-UTF16-H", "GB1", "D840DC87 540D", "𠂇名"),
        ("ETen-B5-H", "CNS1", "A4A4A4E541", "中文A"),
        ("90ms-RKSJ-H", "Japan1", "93FA967B41", "日本A"),
        ("KSCms-UHC-H", "Korea1", "C7D1B1DB", "한글"),
        ("Identity-H", "GB1", "11CF0ED3", "中文"),
    ] {
        let file = pdf_in_cjk_font(encoding, collection, &showing(codes));
        assert_eq!(read("a.pdf", &file).expect(encoding), text, "{encoding}");
    }
    let song = "/Subtype /TrueType /BaseFont /#CB#CE#CC#E5 /Encoding /WinAnsiEncoding";
    assert_eq!(read("a.pdf", &pdf_with_font(&[showing("C3FBB5A5")], "", song)).unwrap(), "名单");
}

#[test]
fn ligatures_and_radicals_become_the_characters_that_people_type() {
    let file = pdf_in_cjk_font("UniGB-UCS2-H", "GB1", &showing("FB01 2F49 2ED3 FF0C"));
    assert_eq!(read("a.pdf", &file).unwrap(), "fi月长，");
}

#[test]
fn a_font_that_does_not_say_what_its_characters_are_is_named() {
    let file = pdf_in_cjk_font("Identity-H", "Identity", &showing("00210022"));
    let refusal = read("a.pdf", &file).unwrap_err();
    assert_eq!(refusal.message.en, "The text of a.pdf is in a font that cannot be read.");
    let partly =
        examine("a.pdf", &pdf_in_cjk_font("Identity-H", "GB1", &showing("11CFFFF0"))).unwrap();
    assert!(partly.text.starts_with("中\u{fffd}\n"), "{}", partly.text);
    assert_eq!(
        partly.gaps[0].message.en,
        "Some text on page 1 of a.pdf is in a font that cannot be read."
    );
}

#[test]
fn a_form_gives_each_answer_with_its_label() {
    let text = read("form.pdf", include_bytes!("files/form.pdf")).unwrap();
    assert_eq!(
        text.split_once("Form fields:\n").unwrap().1,
        "- Stall name (f0): Café corner and cakes\n- Phone (Mobile number): (not filled in)\n\
         - Pitch: Large\n- Needs power (c0): ticked\n- Needs water (c1): not ticked\n\
         - day: Sunday (1)"
    );
}

#[test]
fn scanned_pages_are_named_and_a_blank_one_is_not() {
    let letter = examine("a.pdf", include_bytes!("files/part-scanned.pdf")).unwrap();
    let [gap] = &letter.gaps[..] else { panic!("{letter:?}") };
    assert_eq!(gap.message.en, "Pages 2–3 of a.pdf are scans or pictures, and cannot be read.");
    assert!(letter.text.contains("Cover letter\n\n## Page 2\n\n[This page is a scan"));
}

#[test]
fn every_way_of_showing_text_is_read_even_on_its_side() {
    let lines = "BT /F 12 Tf 14 TL 50 700 Td (one) Tj (two) ' 0 0 (three) \" ET";
    for page in [lines.to_owned(), format!("0 1 -1 0 800 0 cm {lines}")] {
        assert_eq!(read("a.pdf", &pdf_drawing(&[page], "")).unwrap(), "one\ntwo\nthree");
    }
    let twice = "/X Do 1 0 0 1 0 -14 cm /X Do".to_owned();
    let file = pdf_drawing(&[twice], "BT /F 12 Tf 50 700 Td (row) Tj ET");
    assert_eq!(read("a.pdf", &file).unwrap(), "row\nrow");
}

#[test]
fn a_page_goes_on_after_a_comment_and_is_named_where_it_cannot() {
    let line = |y: u16, text: &str| format!("BT /F 12 Tf 50 {y} Td ({text}) Tj ET");
    let page =
        |between: &str| pdf_drawing(&[[line(700, "5% off"), line(686, "rent")].join(between)], "");
    for between in ["\n% a (note\n\n", " \0\x0c "] {
        let whole = examine("a.pdf", &page(between)).unwrap();
        assert_eq!((whole.text.as_str(), whole.gaps.len()), ("5% off\nrent", 0));
    }
    assert_eq!(
        examine("a.pdf", &page(" } ")).unwrap().gaps[0].message.en,
        "a.pdf is damaged on page 1, where some text may be missing."
    );
}

#[test]
fn digits_are_neither_joined_nor_doubled_by_the_order_of_drawing() {
    for (steps, text) in [
        ("(12) Tj -200 0 Td (30) Tj", "12 30"),
        ("(1) Tj .2 0 Td (1) Tj 6.5 0 Td (2) Tj .2 0 Td (2) Tj", "12"),
        ("(1100 ill) Tj", "1100 ill"),
    ] {
        let file = pdf_drawing(&[format!("BT /F 12 Tf 300 700 Td {steps} ET")], "");
        assert_eq!(read("a.pdf", &file).unwrap(), text);
    }
}

#[test]
fn a_small_font_is_read_by_its_cjk_encoding_and_named_if_it_has_no_characters() {
    let song = "/Subtype /TrueType /BaseFont /SimSun /Encoding /GBK-EUC-H";
    assert_eq!(read("a.pdf", &pdf_with_font(&[showing("C3FBB5A5")], "", song)).unwrap(), "名单");
    let shapes = "/Subtype /Type1 /BaseFont /Shapes /FirstChar 1 /LastChar 1 /Widths [500] \
        /Encoding << /Differences [1 /g12] >>";
    let partly = examine("a.pdf", &pdf_with_font(&[showing("4101")], "", shapes)).unwrap();
    assert!(partly.gaps[0].message.en.contains("in a font that cannot be read"));
}

#[test]
fn what_was_added_to_a_restricted_pdf_is_read_in_unicode_or_pdfs_own_encoding() {
    let lease = examine("a.pdf", include_bytes!("files/marked.pdf")).unwrap();
    for part in [
        "EXPIRED",
        "- 项0: 三月底前提交名单\n- 项1: 张伟\n- 项2: Köln € 5\n- 项3: 42\n- 项4: (shows “Drawn”)",
        "- Struck out: ~~900~~",
    ] {
        assert!(lease.text.contains(part), "{part} is not in {}", lease.text);
    }
    let [gap] = &lease.gaps[..] else { panic!("{lease:?}") };
    assert_eq!(
        gap.message.en,
        "a.pdf has other files attached to it, which Factotum does not read."
    );
    let locked = read("a.pdf", include_bytes!("files/marked-locked.pdf"));
    assert_eq!(&*locked.unwrap_err().code, "encrypted");
}

#[test]
fn a_line_in_the_margin_does_not_hide_that_a_page_is_a_scan() {
    let scan = examine("a.pdf", include_bytes!("files/signed-scan.pdf")).unwrap();
    assert_eq!(
        scan.gaps[0].message.en,
        "Page 1 of a.pdf is a scan or a picture, and cannot be read."
    );
}
