//! The order that the user has put projects in.

use super::missing;
use crate::{
    journal::{Writer, record::Record},
    records::project_rows::{self, Project},
    sql::Db,
};

/// Room between neighbours, so that a move usually changes only the project that moves.
const GAP: u32 = 1024;

impl Writer<'_> {
    /// Puts a project before another, or last.
    pub(super) fn move_project(&mut self, moved: Project, before: Option<&str>) -> Db<()> {
        let mut projects: Vec<_> =
            project_rows::all(self.db)?.into_iter().map(|row| row.project).collect();
        let index_of = |name: &str| {
            let index = projects.iter().position(|it| it.name.eq_ignore_ascii_case(name));
            index.ok_or_else(|| missing(name))
        };
        let from = index_of(&moved.name)?;
        let next = before.map_or(Ok(projects.len()), index_of)?;
        let to = if next > from { next - 1 } else { next };
        if to == from {
            return Ok(());
        }
        projects.remove(from);
        projects.insert(to, moved);
        let positions = positions(&projects, to);
        let mut placed: Vec<_> = projects.into_iter().zip(positions).collect();
        // A receipt is named after its first change.
        placed.swap(0, to);
        for (project, position) in placed {
            if project.position != Some(position) {
                let stored = project_rows::keep(self.db, &project.name)?;
                let after = Project { position: Some(position), ..project };
                self.put(stored.map(Record::Project), Some(Record::Project(after)))?;
            }
        }
        Ok(())
    }
}

/// Rising positions for projects in their new order. Each keeps the one it has where that fits.
fn positions(projects: &[Project], moved: usize) -> Vec<u32> {
    let mut positions = Vec::new();
    let mut last: u32 = 0;
    for (index, project) in projects.iter().enumerate() {
        let wanted = if index == moved {
            let next = projects.get(index + 1).and_then(|next| next.position);
            next.map(|next| last.midpoint(next))
        } else {
            project.position
        };
        last = wanted.filter(|wanted| *wanted > last).unwrap_or(last.saturating_add(GAP));
        positions.push(last);
    }
    positions
}
