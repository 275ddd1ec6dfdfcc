//! Filters that are kept under a name. The overview lists them.

use base::{Error, Result, text};

use crate::{
    database::noun,
    ids::FilterId,
    journal::{
        model::{Author, Receipt, Written},
        record::Record,
    },
    projects::{required, taken},
    records::{
        criteria::Criteria,
        filter_rows::{self, SavedFilter},
        report::Days,
        task_rows,
    },
    tasks::fields,
};

noun! { saved_filters -> SavedFilters }

impl SavedFilters<'_> {
    /// Adds a filter, or replaces the one with this id.
    pub fn save(
        self,
        author: &Author,
        id: Option<FilterId>,
        name: &str,
        criteria: Criteria,
    ) -> Result<Written<SavedFilter>> {
        let (name, criteria) = (required(name)?, tidied(criteria)?);
        self.store.journal().write(author, |writer| {
            let (before, others): (Vec<_>, Vec<_>) =
                filter_rows::all(writer.db)?.into_iter().partition(|it| Some(it.id) == id);
            let before = before.into_iter().next();
            let id = match id {
                Some(_) => before.as_ref().ok_or_else(missing)?.id,
                None => FilterId(task_rows::next_id(writer.db, "saved_filters")?),
            };
            // Undo can bring back a namesake, which must not stop either from being changed.
            let keeps_name = before.as_ref().is_some_and(|before| before.name == name);
            if !keeps_name && others.iter().any(|other| other.name.eq_ignore_ascii_case(&name)) {
                return Err(taken(&name).into());
            }
            let saved = SavedFilter { id, name, criteria };
            writer.put(before.map(Record::Filter), Some(Record::Filter(saved.clone())))?;
            Ok(saved)
        })
    }

    pub fn delete(self, author: &Author, id: FilterId) -> Result<Receipt> {
        let deleted = self.store.journal().write(author, |writer| {
            let filter = filter_rows::find(writer.db, id)?.ok_or_else(missing)?;
            writer.put(Some(Record::Filter(filter)), None)
        });
        Ok(deleted?.receipt)
    }
}

fn tidied(criteria: Criteria) -> Result<Criteria> {
    if let Some(Days { from: Some(from), to: Some(to) }) = criteria.due
        && from > to
    {
        return Err(Error::new(
            "invalid_range",
            text!("The first date is after the last date.", "开始日期晚于结束日期。"),
            text!("Put the earlier date first.", "请把较早的日期放在前面。"),
        ));
    }
    // An empty project is kept, since it stands for tasks with no project.
    let project = criteria.project.as_deref().map(|name| fields::name(Some(name))).transpose()?;
    Ok(Criteria {
        project: project.map(Option::unwrap_or_default),
        tag: fields::name(criteria.tag.as_deref())?,
        text: fields::name(criteria.text.as_deref())?,
        ..criteria
    })
}

fn missing() -> Error {
    Error::new(
        "not_found",
        text!("This saved filter has been deleted.", "这个筛选已被删除。"),
        text!("Undo the deletion, or save a new filter.", "请撤销删除，或保存一个新的筛选。"),
    )
}
