//! Names every place that holds the user's text, so that forgetting and export cannot miss one.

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
        words: &["title", "notes", "project", "heading", "tags", "waiting_for"],
        codes: &[
            "uid",
            "priority",
            "status",
            "due",
            "start",
            "repeat",
            "reminders",
            "work_at",
            "fixed",
            "original_due",
        ],
    },
    Table { name: "task_tags", words: &["tag"], codes: &[] },
    Table { name: "task_terms", words: &["title", "notes"], codes: &[] },
    Table { name: "alarms", words: &[], codes: &["at"] },
    Table { name: "projects", words: &["name", "headings"], codes: &["colour"] },
    Table {
        name: "saved_filters",
        words: &["name", "project", "tag", "text"],
        codes: &["choices"],
    },
    Table {
        name: "routines",
        words: &["name", "message", "schedule"],
        codes: &["rule", "first", "next"],
    },
    Table {
        name: "calendars",
        words: &["name", "source", "problems", "error"],
        codes: &["kind", "key", "fingerprint", "version"],
    },
    Table {
        name: "calendar_events",
        words: &["title", "location", "link", "notes"],
        codes: &["timing"],
    },
    Table {
        name: "sync_lists",
        words: &["project"],
        codes: &["href", "name_mark", "version", "project_mark"],
    },
    Table { name: "sync_links", words: &[], codes: &["uid", "state"] },
    Table { name: "sync_conflicts", words: &["kept"], codes: &["subject", "side"] },
    Table { name: "sync_blocks", words: &[], codes: &["href", "digest"] },
    Table { name: "sync_withheld", words: &[], codes: &[] },
    Table { name: "sync_items", words: &["text"], codes: &[] },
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
    Table { name: "usage", words: &[], codes: &["day", "model", "seller"] },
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

/// The search index's, which follow other tables and the user's files.
const INDEX_TABLES: &[Table] = &[
    Table { name: "documents", words: &["key", "scope", "text", "words"], codes: &["model"] },
    Table { name: "notes", words: &["folder", "path", "problem"], codes: &["stamp"] },
    Table { name: "note_terms", words: &["terms"], codes: &[] },
    Table { name: "document_terms", words: &["terms"], codes: &[] },
    Table { name: "document_vocabulary", words: &["term"], codes: &["doc", "cnt"] },
    Table { name: "document_vectors", words: &["vector"], codes: &["rowid", "collection"] },
    Table { name: "document_vectors_vector_chunks00", words: &["vectors"], codes: &["rowid"] },
];

pub(crate) const WORKSPACES: &str = "workspace";

/// The folders in the data folder.
pub(crate) const FOLDERS: &[(&str, Treatment)] = &[
    ("backups", Treatment::UsersOwn),
    ("logs", Treatment::Derived),
    ("results", Treatment::WithItsChat),
    ("agents", Treatment::UsersOwn),
    ("drafts", Treatment::UsersOwn),
    ("skills", Treatment::UsersOwn),
    ("workflows", Treatment::UsersOwn),
    ("workspace", Treatment::UsersOwn),
    ("bundles", Treatment::Apart),
    ("locks", Treatment::Apart),
    ("scratch", Treatment::Apart),
    ("models", Treatment::Apart),
    ("unreadable", Treatment::Apart),
];

/// The folders that stay on this computer. Every other is exported.
const LOCAL: &[&str] = &["backups", "bundles", "locks", "logs", "models", "scratch", "unreadable"];

/// The folders that have one inside for each chat, named by its id.
pub(crate) const BY_CHAT: &[&str] = &["drafts", "results", "workspace"];

/// The files beside the database. They say what to run, so an import takes them only on trust.
pub(crate) const FILES: &[&str] = &["hooks.json"];

/// The settings that start no program and reach no folder or server. An import takes any other only
/// on trust.
pub(crate) const HARMLESS_SETTINGS: &[&str] = &[
    "context",
    "day",
    "holidays",
    "memory",
    "place",
    "preferences",
    "tasks_zone",
    "token_rates",
    "tool_phrases",
];

/// The settings that follow the keychain and an outside service. A restore or an import changes
/// neither of those, so it leaves these as they are.
pub(crate) const LASTING_SETTINGS: &[&str] = &["phone"];

/// What an export holds besides the database.
pub(crate) fn portable() -> impl Iterator<Item = &'static str> {
    let folders = FOLDERS.iter().map(|(name, _)| *name).filter(|name| !LOCAL.contains(name));
    folders.chain(FILES.iter().copied())
}

/// Whether something in the data folder is one of these folders or files.
pub(crate) fn names(name: &str) -> bool {
    LOCAL.contains(&name) || portable().any(|known| known == name)
}

/// The chat states that hold only names of tools, skills and agents, which forgetting never changes.
pub(crate) const WORDLESS_STATES: &[&str] = &["holders", "routing"];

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

/// Columns that name a tool, a skill, an agent, a workflow or a calendar's file, which keeps its name.
pub(crate) const NAME_COLUMNS: &[&str] = &["agent", "skill", "source", "tool", "workflow"];

/// What forgetting a memory does to a table or a folder that has its words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Treatment {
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
    pub(crate) fn treatment(&self) -> Treatment {
        match self.name {
            "messages" => Treatment::Messages,
            "trials" | "set_aside" | "tasks" | "projects" | "routines" | "reports" | "changes"
            | "batches" | "drafts" | "settings" | "calendars" | "calendar_events"
            | "sync_lists" | "sync_conflicts" | "sync_items" | "saved_filters" => {
                Treatment::UsersOwn
            }
            "requests" | "chat_notes" | "case_candidates" => Treatment::Derived,
            "memories" | "memory_versions" | "task_tags" | "task_terms" => Treatment::Apart,
            name if INDEX_TABLES.iter().any(|index| index.name == name) => Treatment::Apart,
            _ => Treatment::WithItsChat,
        }
    }
}

pub(crate) fn tables() -> impl Iterator<Item = &'static Table> {
    TABLES.iter().chain(INDEX_TABLES)
}
