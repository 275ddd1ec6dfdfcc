//! Tools and skills. Each vendor has 150 tools on an MCP server, which is this program, and 50 skills.

use std::{fs, io, path::Path};

use serde_json::{Value, json};

use super::{itself, words::list};

pub(crate) const SERVE: &str = "--serve";
const SKILLS: usize = 50;

pub(crate) fn server(vendor: &str) -> Value {
    json!({ "command": itself(), "args": ["speed", SERVE, vendor] })
}

pub(crate) fn write_skills(vendor: &str, folder: &Path) {
    let pairs =
        list("skill").iter().flat_map(|kind| list("topic").iter().map(move |topic| (kind, topic)));
    for (number, (kind, topic)) in pairs.take(SKILLS).enumerate() {
        let name = format!("{vendor}-{topic}-{number}").to_lowercase().replace(' ', "-");
        let description = kind.replace("SUBJECT", &format!("{vendor} {topic}"));
        let text = format!(
            "---\nname: {name}\ndescription: {description}\n---\n\n\
             Ask who takes part in the {topic}, and when. List what is left to do, and add each as a task.\n"
        );
        fs::create_dir_all(folder.join(&name)).expect("a folder");
        fs::write(folder.join(name).join("SKILL.md"), text).expect("a skill");
    }
}

pub(crate) fn serve(vendor: &str) {
    for line in io::stdin().lines().map_while(Result::ok) {
        let request: Value = serde_json::from_str(&line).expect("JSON-RPC");
        let Some(id) = request.get("id") else { continue };
        let mut answer = json!({ "jsonrpc": "2.0", "id": id });
        match request["method"].as_str() {
            Some("initialize") => {
                answer["result"] = json!({
                    "protocolVersion": "2025-06-18",
                    "capabilities": { "tools": {} },
                    "serverInfo": { "name": vendor, "version": "1" },
                });
            }
            Some("tools/list") => answer["result"] = json!({ "tools": tools(vendor) }),
            _ => answer["error"] = json!({ "code": -32601, "message": "No such method" }),
        }
        println!("{answer}");
    }
}

fn tools(vendor: &str) -> Vec<Value> {
    let tool = |record: &str, action: &str| {
        let (verb, description) = action.split_once('=').expect("a verb and a description");
        let text = |about: &str| json!({ "type": "string", "description": about });
        json!({
            "name": format!("{verb}_{}", record.replace(' ', "_")),
            "description": description.replace("RECORD", record).replace("VENDOR", vendor),
            "inputSchema": {
                "type": "object",
                "properties": {
                    "subject": text(&format!("The title or id of the {record}")),
                    "person": text("The name of the person that it is for"),
                    "date": text("A day, as YYYY-MM-DD"),
                },
                "required": ["subject"],
            },
        })
    };
    let of_record = |record: &&'static str| {
        list("action").iter().map(|action| tool(record, action)).collect::<Vec<_>>()
    };
    list("record").iter().flat_map(of_record).collect()
}
