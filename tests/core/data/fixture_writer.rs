//! Writes the fixture for this version's schema, through the door, with every kind of record:
//!
//!     cargo test --workspace --test core write_the_fixture -- --ignored
//!
//! Run it for each release that adds a migration, having added the new kinds of record here.

use std::{fs, path::Path};

use assistant::{RoutineDraft, Turn, TurnState};
use base::Home;
use base64::{Engine, prelude::BASE64_STANDARD};
use eval::EvaluationRequest;
use factotum_tests::{
    dav::{PASSWORD, Server, USER, todos},
    door::Door,
    feed::calendar,
    models::real_models,
    provider::Script,
    tools::{StandIn, source},
};
use serde_json::{Value, json};

use super::{
    fixture::{HOME, copy_folder, fixture_for},
    put,
};

/// The database records where it was, so it is written where nothing names a person or a machine.
const PLACE: &str = "/tmp/factotum-fixture";
const PIXEL: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
const AGENT: &str =
    "---\nname: clerk\ndescription: Files things.\ntools: add_task\n---\nBe a good clerk.\n";
const WORKFLOW: &str = "name: chores
description: Add the week's chore
steps:
  - id: sweep
    title: Add it
    tool: add_task
    with: { title: Sweep the yard }
output: Added.
";
const HOOKS: &str = r#"{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "true" }] }] } }
"#;

fn skill(start: &str) -> String {
    format!(
        "---\nname: pack\ndescription: Use when packing for a trip\n---\n\nStart with {start}.\n"
    )
}

#[tokio::test]
#[ignore = "it writes to the repository"]
async fn write_the_fixture() {
    let (place, models) = (Path::new(PLACE), real_models().await);
    fs::remove_dir_all(place).ok();
    let home = place.join("home");
    put(home.join("skills/pack/SKILL.md"), skill("socks"));
    put(home.join("agents/clerk.md"), AGENT);
    put(home.join("workflows/chores.yaml"), WORKFLOW);
    put(home.join("hooks.json"), HOOKS);
    let ledger =
        StandIn::new("ledger", "Lists the ledger", |_| json!(vec!["an ordinary line"; 1_200]));
    let tools = source([ledger]);
    let door = Door::open_with(move |options| {
        options.home = Home::at(place.join("home")).unwrap();
        options.models = models.clone();
        options.tools = vec![tools.clone()];
        options.sync_password = Some(PASSWORD.into());
    })
    .await;
    door.model.always(|_| Script::text("Ok."));

    settings(&door, place).await;
    tasks(&door).await;
    sidebar(&door).await;
    times(&door, place).await;
    syncing(&door).await;
    memories(&door).await;
    extensions(&door, &home).await;
    costs(&door);
    let (pictured, long) = chats(&door).await;
    door.add("Taken back").await;
    door.call("undo", json!({})).await;
    door.assistant.settle().await.unwrap();

    let replies = replies(&door, &home, &pictured, &long).await;
    door.assistant.shutdown().await;
    let fixture = fixture_for(&home.join("factotum.db"));
    fs::remove_dir_all(&fixture).ok();
    put(fixture.join("replies.jsonl"), replies.replace(&home.display().to_string(), HOME));
    let database = rusqlite::Connection::open(home.join("factotum.db")).unwrap();
    database.execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)").unwrap();
    for name in ["locks", "scratch", "factotum.db-wal", "factotum.db-shm"] {
        fs::remove_dir_all(home.join(name)).or_else(|_| fs::remove_file(home.join(name))).ok();
    }
    copy_folder(&home, &fixture.join("home"));
    fs::remove_dir_all(place).unwrap();
}

async fn settings(door: &Door, place: &Path) {
    let preferences = json!({ "language": "en", "theme": "dark", "date_order": "month_first",
                              "instructions": "Be brief. 简短一些。", "welcomed": true });
    let provider = json!({ "preset": "custom", "name": "Office", "model": "small", "base_url": "https://models.invalid/v1",
                           "workspace": "wrkspc_01" });
    let server = json!({ "name": "rooms", "enabled": false, "variables": [{ "name": "FLOOR", "value": "3" }],
                         "endpoint": { "kind": "command", "command": "rooms", "args": ["--all"], "cwd": null } });
    let typed = json!({ "input": 3.0, "cache_write": 3.75, "output": 9.0, "currency": "dollar", "date": "2027-03-01" });
    let spending = json!({ "currency": "EUR", "monthly_limit": 20.0, "waived": null,
                           "rates": { "dollar": 0.9 }, "prices_at": { "models.invalid": { "small": typed } },
                           "prices": { "scripted": { "input": 1.0, "cached": null, "output": 2.0 } } });
    let note = put(place.join("notes/boiler.md"), "# Boiler\n\nThe boiler was serviced in May.\n");
    for (name, args) in [
        ("set_preferences", json!({ "preferences": preferences })),
        ("save_provider", json!({ "draft": provider })),
        ("save_server", json!({ "draft": server })),
        ("set_spending", json!({ "spending": spending })),
        ("set_context_settings", json!({ "settings": { "cap": 8_000, "mask_emails": true } })),
        ("set_memory_settings", json!({ "settings": { "count": 5 } })),
        ("set_permission", json!({ "tools": ["edit_project"], "permission": "ask" })),
        ("set_tool_phrases", json!({ "tool": "ledger", "phrases": ["the books"] })),
        (
            "grant_folder",
            json!({ "grant": { "path": note.parent(), "writable": false, "indexed": true } }),
        ),
    ] {
        door.call(name, args).await;
    }
}

async fn tasks(door: &Door) {
    let rent = door.add("Pay rent every month #home @bills p1").await;
    door.add("下周三下午3点 交房租").await;
    let dentist = json!({ "title": "Call the dentist", "due": "2027-03-12T15:00", "reminders": ["2027-03-12T14:30"], "notes": "Ask about the *crown*" });
    let heading = json!({ "action": "add_heading", "heading": "Money" });
    door.call("edit_project", json!({ "name": "home", "edit": heading })).await;
    for fields in [
        dentist,
        json!({ "title": "Find the lease", "parent": rent["id"] }),
        json!({ "title": "Learn the cello", "someday": true }),
        json!({ "title": "Get the quote", "waiting_for": "Sam" }),
    ] {
        door.call("add_task", json!({ "fields": fields })).await;
    }
    for (title, status) in
        [("Post the letter", "done"), ("Paint the shed", "cancelled"), ("Write the talk", "doing")]
    {
        door.edit(&door.add(title).await["id"], json!({ "status": status })).await;
    }
    door.call("delete_tasks", json!({ "ids": [door.add("A slip").await["id"]] })).await;
    let path =
        put(door.scratch("trip.csv"), "uid,title,project,heading\n1,Book a hotel,Trips,Rome\n");
    door.call("import_tasks", json!({ "request": { "path": path, "dry_run": false } })).await;
    door.call(
        "edit_project",
        json!({ "name": "Trips", "edit": { "action": "rename", "to": "Travel" } }),
    )
    .await;
    let report = door.call("report", json!({ "days": { "from": null, "to": null } })).await;
    door.call(
        "save_report",
        json!({ "title": "March", "report": report, "summary": "A quiet week." }),
    )
    .await;
}

async fn sidebar(door: &Door) {
    for (name, edit) in [
        ("home", json!({ "action": "set_colour", "colour": "green" })),
        ("Travel", json!({ "action": "set_colour", "colour": "purple" })),
        ("Travel", json!({ "action": "move", "before": "home" })),
    ] {
        door.call("edit_project", json!({ "name": name, "edit": edit })).await;
    }
    let bills =
        json!({ "project": "home", "tag": "bills", "due_in": "thirty_days", "sort": "due" });
    let rent = json!({ "text": "房租", "statuses": ["open", "done"],
                       "due": { "from": "2027-03-01", "to": null } });
    for (name, criteria) in [("Bills to pay", bills), ("房租", rent)] {
        door.call("save_filter", json!({ "name": name, "criteria": criteria })).await;
    }
}

async fn times(door: &Door, place: &Path) {
    let hours = json!([{ "from": "08:30", "until": "17:00" }]);
    let day = json!({ "week_start": "sunday", "working_hours": hours, "default_reminder": 10 });
    door.call("set_day_settings", json!({ "day": day })).await;
    door.add("Essay due March 19, work on it Tuesday at 10 for 45 minutes").await;
    door.add("Webinar every Thursday 2pm PST").await;
    door.add("每年农历腊月初八 煮腊八粥").await;
    let standup = "UID:1|SUMMARY:Stand-up|DTSTART:20270308T143000Z|DURATION:PT15M|RRULE:FREQ=DAILY";
    let fair = "UID:2|SUMMARY:书展|DTSTART;VALUE=DATE:20270310|LOCATION:Hall 2|CLASS:PRIVATE";
    let file = put(place.join("work.ics"), calendar(&[standup, fair]));
    door.call("add_calendar", json!({ "source": { "file": file } })).await;
}

/// It ends disconnected, so that no test that opens the data reaches for this server.
async fn syncing(door: &Door) {
    let server = Server::radicale().await;
    let item = format!("{}stamps.ics", server.make("errands", "Errands", "VTODO").await);
    let diary = server.make("diary", "Diary", "VEVENT").await;
    server.put(&item, &todos(&["UID:stamps|SUMMARY:Buy stamps|DUE:20270420T100000"])).await;
    let login = json!({ "address": server.url(), "user": USER, "allow_plain_http": false });
    door.call("connect_sync", json!({ "login": login })).await;
    let choices = json!({ "projects": ["Errands"], "calendars": [diary], "takes_new": false,
                          "blocks_calendar": diary });
    door.call("choose_sync", json!({ "choices": choices })).await;
    door.sync().await;
    let task = door.tasks(json!({ "project": "Errands" })).await.remove(0);
    door.edit(&task["id"], json!({ "title": "Buy ten stamps" })).await;
    server
        .put(&item, &todos(&["UID:stamps|SUMMARY:买邮票|DUE:20270420T100000|LOCATION:邮局"]))
        .await;
    assert_eq!(door.sync().await[2], 1);
    door.add("Write it down #Secrets").await;
    door.call("edit_project", json!({ "name": "Secrets", "edit": { "action": "delete" } })).await;
    door.call("disconnect_sync", json!({})).await;
}

async fn memories(door: &Door) {
    let tea = door.assistant.memories().add_memory("I drink green tea".into()).expect("a memory");
    door.assistant.memories().edit_memory(tea.id, "I drink oolong tea".into()).expect("an edit");
    let city = door.assistant.memories().add_memory("我住在杭州".into()).expect("a memory");
    door.assistant.memories().pin_memory(city.id, true).expect("a pin");
    door.script([Script::call("remember", json!({ "text": "My cat is called Miso" }))]);
    let chat = door.say("My cat is called Miso").await.chat;
    let proposal = door.assistant.memories().memory_proposals().expect("the proposals").remove(0);
    door.assistant.memories().approve_memory(proposal.id, None, true).expect("a yes");
    let tram = door.assistant.memories().add_memory("I take the tram".into()).expect("a memory");
    door.use_tool("remember", json!({ "text": "I cycle to work", "replaces": tram.id })).await;
    let proposal = door.assistant.memories().memory_proposals().expect("the proposals").remove(0);
    door.assistant.memories().approve_memory(proposal.id, None, true).expect("a replacement");
    for place in ["Lisbon", "Oslo", "Kyoto"] {
        door.say_in(chat, &format!("I prefer window seats, so find a flight to {place}")).await;
    }
}

async fn extensions(door: &Door, home: &Path) {
    let trial = |start| json!({ "id": home.join("skills/pack/SKILL.md"), "text": skill(start), "share": "half" });
    let lost = door.call("begin_trial", trial("shoes")).await;
    door.call("roll_back_trial", json!({ "trial": lost["id"] })).await;
    door.call("begin_trial", trial("the passport")).await;
    let chat = door.say("/pack").await.chat;
    door.say_in(chat, "/chores").await;
    door.script([
        Script::call("delegate", json!({ "agent": "clerk", "task": "Note the water bill" })),
        Script::call("add_task", json!({ "title": "Pay for water" })),
    ]);
    let delegated = door.say("Have the clerk note the water bill").await;

    let routine = RoutineDraft::new("Digest", "Sum up my day", "every Friday at 8am");
    let routine = door.assistant.routines().save_routine(None, routine).expect("a routine");
    door.finish(door.assistant.routines().run_routine(routine.id).expect("a run").id).await;
    door.assistant.scheduler().tick().expect("the run to be told of");

    door.call("mark_bad", json!({ "turn": delegated.id, "bad": true })).await;
    let case = "id: greets\nmessages: [Hello]\nexpect: { added: [{ title: Wave }] }\n";
    door.call("save_case", json!({ "id": null, "text": case })).await;
    let request = EvaluationRequest { suite: Some("mine".into()), ..EvaluationRequest::default() };
    door.core.evaluations.evaluate(request, |_| {}).await.expect("an evaluation");
}

/// A request to a provider that has prices of its own, which the scripted one has not.
fn costs(door: &Door) {
    let metered = store::Metered {
        turn: None,
        model: "deepseek-flash",
        seller: "deepseek",
        local: false,
        usage: llm::Usage { input: 900, cached: 500, cache_writes: 300, output: 80, thinking: 60 },
        charge: llm::Charge { dollars: Some(0.25), yuan: Some(1.75) },
        estimated: false,
        milliseconds: 1_200,
    };
    door.assistant.store().usage().record(&metered).expect("a row of usage");
}

/// The turns with an image, and with a result that is too long for a request.
async fn chats(door: &Door) -> (Turn, Turn) {
    door.script([Script::status(500, "{}")]);
    let chat = door.say("This one fails").await.chat;
    door.script([Script::call("ledger", json!({})).with_reasoning("The ledger will say.")]);
    let long = door.say_in(chat, "Mail the books to ann@example.com").await;
    for round in 0..3 {
        door.say_in(chat, &format!("Part {round}: {}", "many plain words ".repeat(450))).await;
    }
    door.call("rename_chat", json!({ "chat": chat, "title": "账本" })).await;

    let text =
        json!({ "name": "minutes.txt", "data": BASE64_STANDARD.encode("We met on Monday.") });
    door.call("save_draft", json!({ "chat": chat, "text": "Not sent yet" })).await;
    door.call("save_draft_files", json!({ "chat": chat, "files": [text] })).await;
    door.script([Script::call(
        "write_file",
        json!({ "path": "agenda.md", "content": "# Agenda\n" }),
    )]);
    let files = json!([text, { "name": "pixel.png", "data": PIXEL }]);
    let send = json!({ "text": "Draft an agenda", "files": files, "focus": {} });
    let id = serde_json::from_value(door.call("send_files", send).await["id"].take());
    let pictured = door.finish(id.expect("a turn")).await;
    assert_eq!(pictured.state, TurnState::Done);
    (pictured, long)
}

/// A line for each command that reads something, with its reply.
async fn replies(door: &Door, home: &Path, pictured: &Turn, long: &Turn) -> String {
    let lists = [
        "chats",
        "saved_reports",
        "routines",
        "memories",
        "memory_proposals",
        "memory_settings",
        "trials",
        "set_aside_versions",
        "evaluations",
        "own_cases",
        "case_candidates",
        "folders",
        "servers",
        "hooks",
        "spending",
        "context_settings",
        "overview",
        "sync_conflicts",
    ];
    let mut commands: Vec<(&str, Value)> = lists.map(|name| (name, json!({}))).into();
    let handle = long.calls().find_map(|call| call.outcome.as_ref()?.offloaded.as_ref());
    let every_status = json!({ "statuses": ["open", "doing", "done", "cancelled"] });
    commands.extend([
        ("list_tasks", json!({ "query": { "filter": every_status } })),
        ("list_tasks", json!({ "query": { "filter": { "text": "房租" } } })),
        ("agenda", json!({ "from": "2027-03-08", "to": "2027-03-14" })),
        ("activity", json!({ "filter": {} })),
        ("month_of_use", json!({ "day": "2027-03-08" })),
        ("evaluation", json!({ "id": "1" })),
        ("draft", json!({ "chat": long.chat })),
        ("draft_files", json!({ "chat": long.chat })),
        ("whole_result", json!({ "chat": long.chat, "handle": handle.expect("a handle") })),
        ("attached_image", json!({ "turn": pictured.id, "index": 1 })),
        ("inspect", json!({ "turn": long.id })),
        ("read_skill", json!({ "id": home.join("skills/pack/SKILL.md") })),
        ("read_agent", json!({ "id": home.join("agents/clerk.md") })),
        ("read_workflow", json!({ "id": home.join("workflows/chores.yaml") })),
    ]);
    for chat in door.assistant.chats().list().expect("the chats") {
        commands.push(("turns", json!({ "chat": chat.id })));
        for turn in door.assistant.chats().turns(chat.id).expect("its turns") {
            commands.extend(
                ["turn_memories", "workflow_runs"].map(|name| (name, json!({ "turn": turn.id }))),
            );
            let children = turn.calls().flat_map(|call| &call.children);
            commands.extend(children.map(|id| ("turn", json!({ "id": id }))));
        }
    }
    let mut lines = String::new();
    let mut record = |name: &str, args: &Value, reply: Value| {
        lines += &format!("{}\n", json!({ "name": name, "args": args, "reply": reply }));
    };
    for (name, args) in commands {
        record(name, &args, door.call(name, args.clone()).await);
    }
    // The rest of these replies is about the program and the computer.
    for (name, field) in [("settings", "preferences"), ("providers", "saved")] {
        record(name, &json!({}), json!({ field: door.call(name, json!({})).await[field] }));
    }
    lines
}
