//! What keeps the data whole and within bounds: imports, exports and the expiry of logs.

mod bounds;
mod causes;
mod exports;
mod long_imports;
mod twins;

use std::fs;

use factotum_tests::door::Door;
use serde_json::{Value, json};

async fn import_with(door: &Door, name: &str, contents: &str, mut request: Value) -> Value {
    fs::write(door.scratch(name), contents).expect("a scratch file");
    request["path"] = json!(door.scratch(name));
    request["dry_run"] = json!(request["dry_run"] == true);
    door.call("import_tasks", json!({ "request": request })).await
}

async fn import(door: &Door, name: &str, contents: &str) -> Value {
    import_with(door, name, contents, json!({})).await
}

fn count(home: &std::path::Path, rows: &str) -> i64 {
    let database = rusqlite::Connection::open(home.join("factotum.db")).expect("the database");
    let sql = format!("SELECT count(*) FROM {rows}");
    database.query_row(&sql, [], |row| row.get(0)).expect("a count")
}
