use agent::{Calling, Effect, Output, Review, Scene};
use base::{Result, text};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use store::ProjectEdit;

use crate::{
    card::Card,
    declare::{BuiltIn, Kit, unreadable},
};

// Flat, where `ProjectEdit` is a union, which small models and some providers do not follow.
#[derive(Deserialize, JsonSchema)]
pub(super) struct EditProject {
    #[schemars(extend("enum" = [
        "list", "create", "rename", "archive", "unarchive", "delete",
        "add_heading", "rename_heading", "remove_heading",
    ]))]
    action: String,
    project: Option<String>,
    heading: Option<String>,
    /// The new name
    to: Option<String>,
}

impl BuiltIn for EditProject {
    const NAME: &str = "edit_project";
    const TITLE: [&str; 2] = ["Change a project", "修改项目"];
    const DESCRIPTION: &str =
        "List, create, rename, archive or delete projects, or change their headings.";
    const EFFECT: Effect = Effect::Writes;
    const SENT_IF_THERE_IS_ROOM: bool = true;
    const REPEATABLE: bool = true;
    const TRIGGERS: &[&str] =
        &["rename the project", "archive a project", "新建项目", "项目改名", "归档项目"];

    fn review(&self, scene: &Scene, _: &Kit) -> Result<Review> {
        let only_adds = matches!(&*self.action, "list" | "create" | "add_heading");
        Ok(Review { must_ask: scene.has_small_model && !only_adds, ..Review::default() })
    }

    fn card(&self) -> Card {
        if self.action == "list" { Card::Line } else { Card::Change }
    }

    async fn run(self, call: &Calling, _: &Kit) -> Result<Output> {
        let name = self.project.unwrap_or_default();
        let line = if self.action == "list" {
            text!("Listed the projects", "已列出项目")
        } else {
            let (heading, to) = (self.heading.unwrap_or_default(), self.to.unwrap_or_default());
            let edit = json!({ "action": self.action, "heading": heading, "to": to });
            let edit = ProjectEdit::deserialize(edit).map_err(unreadable)?;
            call.store.projects().edit(&call.author(), &name, &edit)?;
            text!("Updated the project “{name}”", "已更新项目“{name}”")
        };
        let projects = call.store.tasks().overview()?.projects;
        Ok(Output::new(json!({ "projects": projects }), line))
    }
}
