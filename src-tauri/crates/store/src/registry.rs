//! Names every place that holds the user's text, so that forgetting and export cannot miss one.

use base::Result;

use crate::{Store, sql::Queries};

pub(crate) struct Table {
    pub(crate) name: &'static str,
    /// Text columns that may hold what the user, a model or a tool wrote.
    pub(crate) words: &'static [&'static str],
    /// Text columns that hold only our own vocabulary, dates and ids.
    pub(crate) codes: &'static [&'static str],
}

const TABLES: &[Table] = &[
    Table { name: "settings", words: &["value"], codes: &["key"] },
    Table {
        name: "tasks",
        words: &["title", "notes", "project", "heading", "tags"],
        codes: &["uid", "priority", "status", "due", "start", "repeat", "reminders"],
    },
    Table { name: "task_tags", words: &["tag"], codes: &[] },
    Table { name: "task_terms", words: &["title", "notes"], codes: &[] },
    Table { name: "alarms", words: &[], codes: &["at"] },
    Table { name: "projects", words: &["name", "headings"], codes: &[] },
    Table {
        name: "routines",
        words: &["name", "message", "schedule"],
        codes: &["rule", "first", "next"],
    },
    Table { name: "routine_runs", words: &[], codes: &[] },
    Table { name: "reports", words: &["body"], codes: &[] },
    Table { name: "chats", words: &["title", "name"], codes: &["model"] },
    Table { name: "drafts", words: &["text"], codes: &[] },
    Table {
        name: "turns",
        words: &["actor", "error", "attachments", "skill", "agent", "outside", "edit"],
        codes: &["state", "model", "call", "skill_version"],
    },
    Table { name: "messages", words: &["body", "outcome"], codes: &[] },
    Table {
        name: "activity",
        words: &["actor", "tool", "source", "arguments", "line"],
        codes: &["decision", "error"],
    },
    Table { name: "skill_uses", words: &["skill"], codes: &["version"] },
    Table { name: "trials", words: &["skill", "text"], codes: &["share", "runs"] },
    Table { name: "set_aside", words: &["skill", "text"], codes: &["reason"] },
    Table { name: "chat_notes", words: &["value"], codes: &["key"] },
    Table { name: "requests", words: &["account", "body"], codes: &[] },
    Table { name: "usage", words: &[], codes: &["day", "model"] },
    Table { name: "imports", words: &[], codes: &["digest"] },
    Table { name: "batches", words: &["actor"], codes: &[] },
    Table { name: "changes", words: &["key", "before", "after", "renamed_from"], codes: &[] },
    Table {
        name: "memories",
        words: &["text", "subject"],
        codes: &["source", "origin", "consent", "after_tool"],
    },
    Table { name: "memory_versions", words: &["text"], codes: &[] },
    Table { name: "memory_links", words: &[], codes: &["role"] },
    Table { name: "suggested", words: &[], codes: &[] },
    Table { name: "workflow_runs", words: &["workflow", "inputs"], codes: &["call", "state"] },
    Table {
        name: "workflow_steps",
        words: &["title", "line", "value", "writes"],
        codes: &["key", "kind", "state"],
    },
    Table { name: "evaluations", words: &["about"], codes: &[] },
    Table { name: "evaluation_results", words: &["result"], codes: &[] },
    Table { name: "case_candidates", words: &["message", "draft"], codes: &["reason"] },
    Table { name: "own_cases", words: &["text"], codes: &[] },
];

/// The folders in the data folder.
pub(crate) const FOLDERS: &[(&str, Forgetting)] = &[
    ("backups", Forgetting::UsersOwn),
    ("logs", Forgetting::Derived),
    ("results", Forgetting::WithItsChat),
    ("agents", Forgetting::UsersOwn),
    ("drafts", Forgetting::UsersOwn),
    ("skills", Forgetting::UsersOwn),
    ("workflows", Forgetting::UsersOwn),
    ("workspace", Forgetting::UsersOwn),
    ("locks", Forgetting::Apart),
    ("scratch", Forgetting::Apart),
    ("models", Forgetting::Apart),
    ("unreadable", Forgetting::Apart),
];

/// The folders that stay on this computer. Every other is exported.
const LOCAL: &[&str] = &["backups", "locks", "logs", "models", "scratch", "unreadable"];

/// The folders that have one inside for each chat, named by its id.
pub(crate) const BY_CHAT: &[&str] = &["drafts", "results", "workspace"];

/// The files beside the database. They say what to run, so an import takes them only on trust.
pub(crate) const FILES: &[&str] = &["hooks.json"];

/// The settings that start no program and reach no folder or server. An import takes any other only
/// on trust.
pub(crate) const HARMLESS_SETTINGS: &[&str] =
    &["context", "memory", "place", "preferences", "token_rates", "tool_phrases"];

/// What an export holds besides the database.
pub(crate) fn portable() -> impl Iterator<Item = &'static str> {
    let folders = FOLDERS.iter().map(|(name, _)| *name).filter(|name| !LOCAL.contains(name));
    folders.chain(FILES.iter().copied())
}

/// Whether something in the data folder is one of these folders or files.
pub(crate) fn names(name: &str) -> bool {
    LOCAL.contains(&name) || portable().any(|known| known == name)
}

/// The chat notes that hold only names of tools, skills and agents, which forgetting never changes.
pub(crate) const WORDLESS_NOTES: &[&str] = &["holders", "routing"];

/// In JSON, a single lower-case word under one of these names is an id or an enum's value.
pub(crate) const CODE_FIELDS: &[&str] = &[
    "action",
    "call_id",
    "carrier",
    "chat",
    "code",
    "id",
    "kind",
    "offloaded",
    "priority",
    "role",
    "state",
    "status",
    "turn",
    "type",
];

/// In JSON, a string under one of these names leads somewhere, and would break if it were changed.
pub(crate) const PATH_FIELDS: &[&str] = &["base_url", "cwd", "folder", "path", "url"];

/// Columns that name a tool, a skill, an agent or a workflow, which keeps its name.
pub(crate) const NAME_COLUMNS: &[&str] = &["agent", "skill", "source", "tool", "workflow"];

/// What forgetting a memory does to a table or a folder that has its words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Forgetting {
    /// What Factotum copied goes, and the rest if the user ticks the chat.
    Messages,
    /// The words go from the turn that the memory came from, and from other rows if the user ticks
    /// their chat. Rows with no `turn` or `chat` are ticked together.
    WithItsChat,
    /// Factotum made it, and can do without it.
    Derived,
    /// The words go from each record or file that the user ticks.
    UsersOwn,
    /// It has none of the user's text, follows another table, or `forget` deals with it by name.
    Apart,
}

impl Table {
    /// A new table needs only its row above, unless each of its rows is a record of the user's.
    pub(crate) fn forgetting(&self) -> Forgetting {
        match self.name {
            "messages" => Forgetting::Messages,
            "trials" | "set_aside" | "tasks" | "projects" | "routines" | "reports" | "changes"
            | "batches" | "drafts" | "settings" => Forgetting::UsersOwn,
            "requests" | "chat_notes" | "case_candidates" => Forgetting::Derived,
            "memories" | "memory_versions" | "task_tags" | "task_terms" => Forgetting::Apart,
            name if crate::index::TABLES.iter().any(|index| index.name == name) => {
                Forgetting::Apart
            }
            _ => Forgetting::WithItsChat,
        }
    }
}

pub(crate) fn tables() -> impl Iterator<Item = &'static Table> {
    TABLES.iter().chain(crate::index::TABLES)
}

impl Store {
    /// Text columns and folders that exist but that the registry does not name.
    pub fn unregistered(&self) -> Result<Vec<String>> {
        let columns: Vec<(String, String, bool)> = self.read(|db| {
            db.rows(
                "SELECT t.name, c.name, c.type NOT IN ('INTEGER', 'REAL')
                 FROM pragma_table_list t, pragma_table_info(t.name) c
                 WHERE t.schema = 'main' AND t.type != 'shadow' AND t.name NOT LIKE 'sqlite_%'",
                [],
                |row| row.try_into(),
            )
        })?;
        let columns = columns.into_iter().filter_map(|(table, column, is_text)| {
            let named = tables().find(|known| known.name == table).is_some_and(|known| {
                !is_text || known.words.iter().chain(known.codes).any(|name| *name == column)
            });
            (!named).then(|| format!("{table}.{column}"))
        });
        let entries = self.home.path().read_dir().into_iter().flatten().flatten();
        let folders = entries
            .filter(|entry| entry.path().is_dir())
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .filter(|name| !FOLDERS.iter().any(|(known, _)| known == name));
        Ok(columns.chain(folders).collect())
    }
}
