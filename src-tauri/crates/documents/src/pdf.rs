//! A PDF's text, with a heading for each page of several.
//!
//! The extractor follows references without limit, so a document is checked first. That refuses it
//! sooner than the worker's caps would, and with a better reason.

use std::io::Read;

use flate2::read::ZlibDecoder;
use pdf_extract::{
    Dictionary, Document, Object, ObjectId, PlainTextOutput, Stream, content::Content,
};

use crate::{limits::MAX_UNPACKED, refusal::Refusal};

const MAX_DEPTH: usize = 24;
const MAX_FORMS_DRAWN: usize = 100_000;
/// The most bytes of drawing instructions on a page. A form counts each time that it is drawn.
const MAX_PAGE_BYTES: usize = 8 << 20;

pub(crate) fn read(bytes: &[u8]) -> Result<String, Refusal> {
    let mut left = Allowance { forms: MAX_FORMS_DRAWN, page_bytes: 0 };
    // A PDF whose password is empty is decrypted as it loads.
    let mut document = Document::load_mem(bytes).map_err(|error| match error {
        pdf_extract::Error::Decryption(_) | pdf_extract::Error::InvalidPassword => {
            Refusal::Encrypted
        }
        _ => Refusal::Damaged,
    })?;
    if document.is_encrypted() {
        return Err(Refusal::Encrypted);
    }
    drop_images_and_weigh(&mut document)?;
    map_unicode_fonts(&mut document);
    let pages = document.get_pages();
    let (mut whole, mut has_text) = (String::new(), false);
    for (&number, &page) in &pages {
        check_page(&document, page, &mut left)?;
        let mut text = String::new();
        pdf_extract::output_doc_page(&document, &mut PlainTextOutput::new(&mut text), number)
            .map_err(|_| Refusal::Damaged)?;
        let text = text.replace('\0', "");
        has_text |= !text.trim().is_empty();
        if pages.len() > 1 {
            whole += &format!("## Page {number}\n\n");
        }
        whole += text.trim();
        whole += "\n\n";
    }
    match (has_text, pages.len()) {
        (true, _) => Ok(whole.trim_end().to_owned()),
        (false, 0) => Err(Refusal::Damaged),
        (false, _) => Err(Refusal::Scanned),
    }
}

/// The extractor would read an image's pixels as instructions.
fn drop_images_and_weigh(document: &mut Document) -> Result<(), Refusal> {
    let mut unpacked = 0;
    for stream in document.objects.values_mut().filter_map(|object| object.as_stream_mut().ok()) {
        if stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Image")
        {
            stream.set_plain_content(Vec::new());
        }
        let mut content = stream.content.clone();
        for filter in stream.filters().unwrap_or_default() {
            content = unpack(filter, content);
            unpacked += content.len() as u64;
            if unpacked > MAX_UNPACKED {
                return Err(Refusal::UnpacksTooLarge);
            }
        }
    }
    Ok(())
}

/// Takes off one layer of packing, as far as it is sound.
fn unpack(filter: &[u8], content: Vec<u8>) -> Vec<u8> {
    if filter != b"FlateDecode" {
        let layer = Dictionary::from_iter([("Filter", Object::Name(filter.to_vec()))]);
        return Stream::new(layer, content).decompressed_content().unwrap_or_default();
    }
    let mut inflated = Vec::new();
    ZlibDecoder::new(content.as_slice()).take(MAX_UNPACKED + 1).read_to_end(&mut inflated).ok();
    inflated
}

/// Chinese documents often use a font whose codes are Unicode already, under an encoding's name
/// such as `UniGB-UCS2-H`. The extractor knows none of those names, but follows a map.
fn map_unicode_fonts(document: &mut Document) {
    let same = b"2 beginbfrange <0000> <D7FF> <0000> <E000> <FFFD> <E000> endbfrange\n";
    let map = document.add_object(Stream::new(Dictionary::new(), same.to_vec()));
    for font in document.objects.values_mut().filter_map(|object| object.as_dict_mut().ok()) {
        let encoding = font.get(b"Encoding").and_then(Object::as_name).unwrap_or_default();
        if matches!(encoding.split(|&byte| byte == b'-').nth(1), Some(b"UCS2" | b"UTF16")) {
            font.set("Encoding", "Identity-H");
            font.set("ToUnicode", map);
        }
    }
}

/// What the extractor may still be given to do.
struct Allowance {
    forms: usize,
    page_bytes: usize,
}

impl Allowance {
    fn instructions(&mut self, stream: &Stream) -> Result<Vec<u8>, Refusal> {
        let content = stream.decompressed_content().unwrap_or_else(|_| stream.content.clone());
        self.page_bytes =
            self.page_bytes.checked_sub(content.len()).ok_or(Refusal::TooIntricate)?;
        Ok(content)
    }
}

fn check_page(document: &Document, page: ObjectId, left: &mut Allowance) -> Result<(), Refusal> {
    let lineage = std::iter::successors(document.get_dictionary(page).ok(), |node| {
        entry(document, node, b"Parent")
    });
    if lineage.clone().nth(MAX_DEPTH).is_some() {
        return Err(Refusal::TooIntricate);
    }
    left.page_bytes = MAX_PAGE_BYTES;
    let parts = document.get_page_contents(page).into_iter();
    let parts = parts.filter_map(|part| document.get_object(part).ok()?.as_stream().ok());
    let parts = parts.map(|part| left.instructions(part)).collect::<Result<Vec<_>, _>>()?;
    let resources = lineage.filter_map(|node| entry(document, node, b"Resources")).next();
    let Some(resources) = resources else { return Ok(()) };
    check_forms(document, &parts.join(&b'\n'), resources, 0, left)
}

/// Follows the forms that `content` draws, as the extractor will.
fn check_forms(
    document: &Document,
    content: &[u8],
    resources: &Dictionary,
    depth: usize,
    left: &mut Allowance,
) -> Result<(), Refusal> {
    let Some(forms) = entry(document, resources, b"XObject") else { return Ok(()) };
    let operations = Content::decode(content).map_err(|_| Refusal::Damaged)?.operations;
    let drawn = operations.iter().filter(|step| step.operator == "Do").filter_map(|step| {
        forms.get_deref(step.operands.first()?.as_name().ok()?, document).ok()?.as_stream().ok()
    });
    for form in drawn {
        left.forms =
            left.forms.checked_sub(1).filter(|_| depth < MAX_DEPTH).ok_or(Refusal::TooIntricate)?;
        let content = left.instructions(form)?;
        let resources = entry(document, &form.dict, b"Resources").unwrap_or(resources);
        check_forms(document, &content, resources, depth + 1, left)?;
    }
    Ok(())
}

fn entry<'a>(document: &'a Document, node: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
    node.get_deref(key, document).ok()?.as_dict().ok()
}
