//! Parents and subtasks. Nothing here recurses, since a file may nest to any depth.

use std::collections::HashMap;

use jiff::ZonedDateTime;

use crate::{draft::Draft, item::Item};

/// Finds parents in a file that shows them by indentation.
#[derive(Default)]
pub(crate) struct Outline(Vec<(usize, usize)>);

impl Outline {
    /// Closes the tasks at `indent` or deeper, and gives the one that is left open.
    pub(crate) fn parent_at(&mut self, indent: usize) -> Option<usize> {
        while self.0.pop_if(|(open, _)| *open >= indent).is_some() {}
        self.0.last().map(|(_, index)| *index)
    }

    pub(crate) fn open(&mut self, indent: usize, index: Option<usize>) {
        self.0.extend(index.map(|index| (indent, index)));
    }
}

/// Finds parents in a file that names them. A link that leads nowhere or in a circle is reported.
pub(crate) fn link(drafts: &mut [Draft]) {
    if drafts.iter().all(|draft| draft.parent_key.is_none()) {
        return;
    }
    let parents = named_parents(drafts);
    // Each task points towards the top of its tree, so that a circle is seen in near-constant time.
    let mut towards_top: Vec<usize> = (0..drafts.len()).collect();
    for (index, (draft, parent)) in drafts.iter_mut().zip(parents).enumerate() {
        let Some(key) = draft.parent_key.take() else { continue };
        let parent = parent.filter(|parent| top(&mut towards_top, *parent) != index);
        draft.item.parent = draft.check("parent", &key, parent);
        towards_top[index] = parent.unwrap_or(index);
    }
}

fn top(towards_top: &mut [usize], mut index: usize) -> usize {
    while towards_top[index] != index {
        towards_top[index] = towards_top[towards_top[index]];
        index = towards_top[index];
    }
    index
}

/// A key or uid names its first holder. A title names the nearest task above that has it, or else
/// the first one below.
fn named_parents(drafts: &[Draft]) -> Vec<Option<usize>> {
    let (mut keys, mut titles) = (HashMap::new(), HashMap::new());
    for (index, draft) in drafts.iter().enumerate().rev() {
        keys.extend(draft.key.iter().chain(&draft.item.uid).map(|key| (key, index)));
        titles.insert(&draft.item.title, index);
    }
    let parents = drafts.iter().enumerate().map(|(index, draft)| {
        let named = |key| keys.get(key).or_else(|| titles.get(key)).copied();
        let parent = draft.parent_key.as_ref().and_then(named);
        titles.insert(&draft.item.title, index);
        parent
    });
    parents.collect()
}

/// Moves each parent that comes late to just before its first subtask.
pub(crate) fn parents_first(mut items: Vec<Item>) -> Vec<Item> {
    let mut moved_to = vec![None; items.len()];
    let (mut ordered, mut waiting) = (Vec::with_capacity(items.len()), Vec::new());
    for index in 0..items.len() {
        let line = std::iter::successors(Some(index), |index| items[*index].parent);
        waiting.extend(line.take_while(|index| moved_to[*index].is_none()));
        while let Some(index) = waiting.pop() {
            let item = std::mem::take(&mut items[index]);
            moved_to[index] = Some(ordered.len());
            ordered.push(Item { parent: item.parent.and_then(|parent| moved_to[parent]), ..item });
        }
    }
    ordered
}

pub(crate) fn parent_of(items: &[Item], index: usize) -> Option<usize> {
    items[index].parent.filter(|parent| *parent < index)
}

/// A uid for every item, for the formats that point at parents with one.
pub(crate) fn uids(items: &[Item], now: &ZonedDateTime) -> Vec<String> {
    let stamp = now.timestamp().as_millisecond();
    let uid = |(index, item): (usize, &Item)| {
        item.uid.clone().unwrap_or_else(|| format!("factotum-{stamp}-{index}"))
    };
    items.iter().enumerate().map(uid).collect()
}

/// The tasks under one heading of one project, each with its depth and followed by its subtasks.
pub(crate) struct Section<'a> {
    pub project: Option<&'a str>,
    pub heading: Option<&'a str>,
    pub tasks: Vec<(usize, &'a Item)>,
}

/// Sections in the order they first appear, with those that have no name ahead of their peers.
pub(crate) fn sections(items: &[Item]) -> Vec<Section<'_>> {
    let mut children = vec![Vec::new(); items.len()];
    let mut first_seen = HashMap::new();
    let mut tops = Vec::new();
    for (index, item) in items.iter().enumerate() {
        if let Some(parent) = parent_of(items, index) {
            children[parent].push(index);
            continue;
        }
        let project = item.project.as_deref();
        let heading = project.and(item.heading.as_deref());
        let mut rank = |heading| *first_seen.entry((project, heading)).or_insert(index);
        let ranks = (project.map(|_| rank(None)), heading.map(|_| rank(heading)));
        tops.push((ranks, index, project, heading));
    }
    tops.sort_unstable();
    let sections = tops.chunk_by(|a, b| a.0 == b.0).map(|tops| {
        let mut pending: Vec<_> = tops.iter().rev().map(|top| (0, top.1)).collect();
        let mut tasks = Vec::new();
        while let Some((depth, index)) = pending.pop() {
            tasks.push((depth, &items[index]));
            pending.extend(children[index].iter().rev().map(|child| (depth + 1, *child)));
        }
        Section { project: tops[0].2, heading: tops[0].3, tasks }
    });
    sections.collect()
}
