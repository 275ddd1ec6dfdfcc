//! Sheets as an xlsx file. Every cell is stored as text or as a number, and none as a formula.

use base::{Result, quote, text};
use rust_xlsxwriter::{
    ColNum, Format, FormatAlign, FormatBorder, RowNum, Workbook, Worksheet, XlsxError,
};
use unicode_width::UnicodeWidthStr;

use super::{
    Made,
    cells::{Column, Value},
    formulas::is_formula,
    sheets::Sheet,
    unusable,
};

/// In UTF-16 units, which is how Excel counts.
const LONGEST_NAME: usize = 31;
/// In characters. Longer text is wrapped.
const WIDEST: usize = 60;
const NARROWEST: usize = 8;
const PADDING: usize = 2;
const FILTER_BUTTON: usize = 2;
/// In characters. A wider table is printed sideways, and a much wider one on several pages.
const PAGE_WIDTH: usize = 90;
const WIDEST_ON_ONE_PAGE: usize = 200;
/// Excel's number for the paper size.
const A4: u8 = 9;
const HEADER_FILL: u32 = 0x00EE_F1F4;
/// Excel's format for text, which keeps a cell as it is typed when somebody edits it.
const AS_TEXT: &str = "@";

pub(super) fn write(sheets: &[Sheet]) -> Result<Made> {
    let bytes = pack(sheets).map_err(|cause| {
        let cause = quote(cause);
        unusable(
            text!(
                "This content does not fit in an Excel file: {cause}",
                "这些内容超出了 Excel 文件的限制：{cause}",
                cause
            ),
            text!(
                "Shorten the content, or write a CSV file instead.",
                "请缩短内容，或改为写入 CSV 文件。"
            ),
        )
    })?;
    let mut cells = sheets.iter().flat_map(|sheet| &sheet.rows).flatten();
    Ok(Made { bytes, had_formulas: cells.any(|cell| cell.starts_with('=')) })
}

fn pack(sheets: &[Sheet]) -> Result<Vec<u8>, XlsxError> {
    let (mut workbook, mut taken) = (Workbook::new(), vec!["history".to_owned()]);
    for (index, sheet) in sheets.iter().enumerate() {
        let name = free_name(&sheet.name, index + 1, &taken);
        taken.push(name.to_lowercase());
        fill(workbook.add_worksheet().set_name(name)?, sheet)?;
    }
    workbook.save_to_buffer()
}

/// Excel refuses some characters, long names, a name used twice and the name "History".
fn free_name(wanted: &str, place: usize, taken: &[String]) -> String {
    let wanted = wanted.replace(['*', '?', ':', '[', ']', '\\', '/', '\n', '\t'], " ");
    let mut number = 1;
    loop {
        let suffix = if number == 1 { String::new() } else { format!(" ({number})") };
        let mut stem: String = base::one_line(&wanted).chars().take(LONGEST_NAME).collect();
        while stem.encode_utf16().count() + suffix.len() > LONGEST_NAME {
            stem.pop();
        }
        let name = match stem.trim_matches(['\'', ' ']) {
            "" => format!("Sheet{place}{suffix}"),
            stem => format!("{stem}{suffix}"),
        };
        if !taken.contains(&name.to_lowercase()) {
            return name;
        }
        number += 1;
    }
}

fn fill(page: &mut Worksheet, sheet: &Sheet) -> Result<(), XlsxError> {
    for (row, title) in (0..).zip(&sheet.titles) {
        write_text(page, (row, 0), title, Format::new().set_bold().set_font_size(14))?;
    }
    let top = sheet.titles.len() as RowNum;
    let mut next = top;
    if let Some((header, body)) = sheet.rows.split_first() {
        let mut table_width = 0;
        // Excel refuses a column long before these numbers run out.
        for (column, heading) in (0..ColNum::MAX).zip(header) {
            table_width += fill_column(page, sheet, (top, column), heading)?;
        }
        // Sorting must not mix in the rows of a second table.
        let filtered = body.iter().take_while(|row| !row.is_empty()).count() as RowNum;
        page.autofilter(top, 0, top + filtered, header.len() as ColNum - 1)?;
        page.set_freeze_panes(top + 1, 0)?.set_repeat_rows(top, top)?;
        fit_to_paper(page, table_width);
        next += sheet.rows.len() as RowNum + 1;
    }
    for (row, note) in (next..).zip(sheet.notes.iter().flat_map(|note| note.lines())) {
        write_text(page, (row, 0), note, Format::new())?;
    }
    Ok(())
}

/// Returns the column's width.
fn fill_column(
    page: &mut Worksheet,
    sheet: &Sheet,
    (top, column): (RowNum, ColNum),
    heading: &str,
) -> Result<usize, XlsxError> {
    let header = Format::new().set_bold().set_background_color(HEADER_FILL).set_text_wrap();
    write_text(page, (top, column), heading, header.set_border_bottom(FormatBorder::Thin))?;
    let cells = sheet.rows.iter().skip(1).map(|row| row.get(usize::from(column)));
    let cells: Vec<_> = cells.map(|cell| cell.map_or("", String::as_str)).collect();
    let (kind, mut widest) = (Column::of(heading, &cells), width(heading) + FILTER_BUTTON);
    for (index, cell) in (1..).zip(cells).filter(|(_, cell)| !cell.is_empty()) {
        let row = top + index as RowNum;
        let mut format = Format::new().set_align(FormatAlign::Top);
        if sheet.bold.contains(&(index, usize::from(column))) {
            format = format.set_bold();
        }
        match kind.value(cell) {
            Value::Number(number, shown) => {
                // A date may be shown with more zeros than it was written with.
                let forms = shown.split(';').map(|form| width(&form.replace('"', "")));
                widest = forms.fold(widest, usize::max);
                page.write_number_with_format(row, column, number, &format.set_num_format(shown))?;
            }
            Value::Text if width(cell) > WIDEST || cell.contains('\n') => {
                write_text(page, (row, column), cell, format.set_text_wrap())?;
            }
            Value::Text => write_text(page, (row, column), cell, format.set_num_format(AS_TEXT))?,
        }
        widest = widest.max(width(cell));
    }
    let column_width = widest.clamp(NARROWEST, WIDEST) + PADDING;
    page.set_column_width(column, column_width as f64)?;
    Ok(column_width)
}

fn fit_to_paper(page: &mut Worksheet, table_width: usize) {
    page.set_paper_size(A4).set_print_gridlines(true);
    if table_width > PAGE_WIDTH {
        page.set_landscape();
    }
    if table_width <= WIDEST_ON_ONE_PAGE {
        page.set_print_fit_to_pages(1, 0);
    }
}

fn write_text(
    page: &mut Worksheet,
    (row, column): (RowNum, ColNum),
    text: &str,
    format: Format,
) -> Result<(), XlsxError> {
    // Without the prefix, it would become a formula as soon as somebody pressed Enter in it.
    let format = if is_formula(text) { format.set_quote_prefix() } else { format };
    page.write_string_with_format(row, column, text, &format).map(drop)
}

fn width(text: &str) -> usize {
    text.lines().map(UnicodeWidthStr::width).max().unwrap_or_default()
}
