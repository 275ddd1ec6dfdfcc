//! The file that is being imported.

use std::path::Path;

use base::{Error, Result, text};
use exchange::{Field, Options, Reading, Sheet, Workbook};
use jiff::ZonedDateTime;
use sandbox::Worker;
use sha2::{Digest, Sha256};
use when::DateOrder;

use super::model::{ImportRequest, UnknownTable};

pub(super) struct Source<'a> {
    request: &'a ImportRequest,
    name: String,
    bytes: Vec<u8>,
    workbook: Option<Workbook>,
}

impl<'a> Source<'a> {
    pub(super) fn open(request: &'a ImportRequest, reader: &Worker) -> Result<Self> {
        let path = Path::new(&request.path);
        let bytes = base::read_file(path, exchange::MAX_BYTES)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut workbook = None;
        if documents::is_workbook(&name) {
            let sheets = documents::capped::sheets(reader, &name, &bytes)?.into_iter().map(sheet);
            let (file_name, chosen) = (name.clone(), request.sheet.clone());
            workbook = Some(Workbook { file_name, sheets: sheets.collect(), chosen });
        } else if request.sheet.is_some() {
            return Err(no_sheets());
        }
        Ok(Self { request, name, bytes, workbook })
    }

    pub(super) fn read(&self, now: ZonedDateTime, order: DateOrder) -> Result<Reading> {
        let ImportRequest { format, date_order, columns, .. } = self.request.clone();
        let columns = columns.unwrap_or_default();
        let options = Options { now, order, format, stated_order: date_order, columns };
        match &self.workbook {
            Some(workbook) => workbook.read(&options),
            None => exchange::read(&self.name, &self.bytes, &options),
        }
    }

    pub(super) fn unknown_table(&self) -> Result<UnknownTable> {
        let (columns, sheets) = match &self.workbook {
            Some(workbook) => (workbook.unknown_columns()?, workbook.sheet_names()),
            None => (exchange::unknown_columns(&self.bytes)?, Vec::new()),
        };
        Ok(UnknownTable { columns, sheets })
    }

    /// The same for two imports only if they have the same rows.
    pub(super) fn digest(&self) -> String {
        let sheet = self.workbook.as_ref().and_then(|workbook| workbook.chosen.as_deref());
        let mut digest = Sha256::new().chain_update(&self.bytes).chain_update(sheet.unwrap_or(""));
        // A row with no title is no task, so other titles make other rows.
        let chosen = self.request.columns.iter().flatten();
        for (name, _) in chosen.filter(|(_, field)| **field == Field::Title) {
            digest.update(name);
        }
        digest.finalize()[..12].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

fn sheet(documents::Sheet { name, hidden, rows, .. }: documents::Sheet) -> Sheet {
    Sheet::new(name, hidden, rows.into_iter().map(|row| (row.number, row.cells)).collect())
}

fn no_sheets() -> Error {
    Error::new(
        "unknown_sheet",
        text!(
            "Sheets can only be chosen for a workbook, such as an Excel file.",
            "只有 Excel 等工作簿文件才能指定工作表。"
        ),
        text!("Import this file without choosing a sheet.", "导入此文件时请不要指定工作表。"),
    )
}
