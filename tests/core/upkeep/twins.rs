//! An import leaves out only what is really here, names it, and can add it all the same.

use std::fs;

use factotum_tests::{door::Door, terminal::Terminal};
use serde_json::json;

use super::{import, import_with};

#[tokio::test]
async fn tasks_that_only_look_alike_are_both_kept() {
    let door = Door::open().await;
    let pairs = [
        ("title,due\nTake pill,2027-03-09 08:00\n", "title,due\nTake pill,2027-03-09 20:00\n"),
        ("uid,title\n1,Paint\n2,Sand\n", "uid,title\n1,Bake\n2,Knead\n"),
        ("uid,title,due\nr-1,Rent,2027-04-01\n", "uid,title,due\nr-1,Rent,2027-05-01\n"),
        ("uid,title\n202703080001,Dates\n", "uid,title\n202703080001,Oats\n"),
        ("uid,title\nshopping-item-000001,Figs\n", "uid,title\nshopping-item-000001,Rice\n"),
        ("uid,title\nitem0000000000000042,Nails\n", "uid,title\nitem0000000000000042,Glue\n"),
        ("title,notes\nCall,Room 12\n", "title,notes\nCall,Room 1\n"),
        ("title,start\nPack,2027-04-01\n", "title,start\nPack,2027-06-01\n"),
        ("title,tags\nOrder,office\n", "title,tags\nOrder,home\n"),
        ("title,parent\nParis,\nBook hotel,Paris\n", "title,parent\nRome,\nBook hotel,Rome\n"),
        ("uid,title,notes\nn1,Ring,Mum\n", "uid,title,notes\nn1,Ring,Dad\n"),
        ("uid,title,parent\nt1,Oslo,\nt2,Fly,t1\n", "uid,title,parent\nt1,Bern,\nt2,Fly,t1\n"),
        ("title,project,heading\nVisa,Trips,Peru\n", "title,project,heading\nVisa,Trips,Laos\n"),
    ];
    for (first, second) in pairs {
        import(&door, "first.csv", first).await;
        let outcome = import(&door, "second.csv", second).await;
        assert_eq!(outcome["imported"], second.lines().count() - 1, "{second}");
        for again in [first, second] {
            assert_eq!(import(&door, "again.csv", again).await["imported"], 0, "{again}");
        }
    }
}

#[tokio::test]
async fn a_row_is_known_again_after_its_task_was_edited() {
    let door = Door::open().await;
    let files = ["uid,title\n1,Paint\n", "uid,title\n1,Bake\n"];
    for (file, id) in files.iter().zip(["1", "2"]) {
        import(&door, "list.csv", file).await;
        door.edit(&json!(id), json!({ "title": "Changed here" })).await;
    }
    for file in files {
        assert_eq!(import(&door, "list.csv", file).await["imported"], 0, "{file}");
    }

    let uuid = "7f3a9c52-1b4e-4d08-9e61-2a5c8b7d4f10";
    import(&door, "list.csv", &format!("uid,title\n{uuid},Sweep\n")).await;
    let changed_there = import(&door, "list.csv", &format!("uid,title\n{uuid},Mop\n")).await;
    assert_eq!(changed_there["twins"][0]["same_as"], "3");
}

#[tokio::test]
async fn a_numbered_row_is_known_in_a_longer_file_after_its_task_was_finished() {
    let door = Door::open().await;
    import(&door, "list.csv", "uid,title\n1,Paint\n").await;
    door.edit(&json!("1"), json!({ "status": "done" })).await;
    import(&door, "list.csv", "uid,title\n1,Paint\n2,Sand\n").await;
    assert_eq!(door.titles(json!({})).await, ["Sand"]);
}

#[tokio::test]
async fn an_imported_subtask_is_listed_wherever_it_is_counted() {
    let door = Door::open().await;
    let file = "title,project,parent\nRome,Trips,\nBook hotel,,Rome\nPay deposit,Money,Rome\n";
    import(&door, "trip.csv", file).await;
    import(&door, "trip.csv", &format!("{file}Pack,,Rome\n")).await;

    assert_eq!(door.call("overview", json!({})).await["inbox"], 0);
    assert_eq!(door.titles(json!({ "project": "Trips" })).await, ["Rome", "Book hotel", "Pack"]);
    let rows = async |name: &str| door.titles(json!({ "project": name, "top_level": true })).await;
    assert_eq!([rows("Trips").await, rows("Money").await], [["Rome"], ["Pay deposit"]]);
}

#[tokio::test]
async fn the_preview_names_each_twin_and_those_that_are_chosen_are_added() {
    let door = Door::open().await;
    let milk = door.add("Milk").await;
    door.add("Eggs").await;
    let file = "- [ ] Milk\n- [ ] Tea\n- [ ] Eggs\n";
    let preview = import_with(&door, "list.md", file, json!({ "dry_run": true })).await;
    let twin = &preview["twins"][0];
    assert_eq!([&twin["title"], &twin["same_as"]], [&milk["title"], &milk["id"]]);
    assert_eq!([&preview["imported"], &preview["twins"][1]["line"]], [1, 3]);

    let chosen = json!({ "add_twins": { "rows": [twin["row"]] } });
    assert_eq!(import_with(&door, "list.md", file, chosen).await["duplicates"], 1);
    assert_eq!(door.titles(json!({})).await, ["Milk", "Eggs", "Milk", "Tea"]);

    import_with(&door, "list.md", file, json!({ "add_twins": "all" })).await;
    let mut uids: Vec<_> = door.every_task().await.iter().map(|it| it["uid"].to_string()).collect();
    uids.sort();
    uids.dedup();
    assert_eq!(uids.len(), 7);
}

#[tokio::test]
async fn imported_headings_keep_their_order_and_outlast_their_tasks() {
    let door = Door::open().await;
    let file = "title,project,heading\nSand,Shed,Walls\nTile,shed,Roof\nOil,Shed,WALLS\n";
    import(&door, "shed.csv", file).await;
    door.edit(&json!("1"), json!({ "heading": "Roof" })).await;
    door.call("delete_tasks", json!({ "ids": ["1", "2", "3"] })).await;
    let projects = door.call("overview", json!({})).await["projects"].take();
    assert_eq!(projects[0]["headings"], json!(["Walls", "Roof"]));

    for _ in 0..3 {
        door.call("undo", json!({})).await;
    }
    assert_eq!(door.call("overview", json!({})).await["projects"], json!([]));
}

#[tokio::test]
async fn open_tasks_are_not_imported_out_of_sight() {
    let door = Door::open().await;
    door.add("Old #Shed").await;
    door.call("edit_project", json!({ "name": "Shed", "edit": { "action": "archive" } })).await;
    let outcome = import(&door, "shed.csv", "title,project\nSand,Shed\n").await;
    assert!(outcome["warnings"][0]["reason"]["en"].to_string().contains("restored"));
    assert_eq!(door.titles(json!({ "view": "all" })).await, ["Old", "Sand"]);
}

#[tokio::test]
async fn the_command_names_twins_and_fails_if_every_row_is_skipped() {
    let terminal = Terminal::open().await;
    let path = terminal.folder.path().join("list.csv");
    let file = path.to_str().unwrap();
    fs::write(&path, "title,notes\n,one\n,two\n").unwrap();
    let refused = terminal.run(&["import", file, "--json"]).await;
    assert_eq!((refused.code, &refused.last()["code"]), (1, &json!("nothing_imported")));
    assert_eq!(refused.records()[0]["skipped"][1]["line"], 3);

    fs::write(&path, "title\nMilk\n").unwrap();
    terminal.run(&["import", file]).await;
    let again = terminal.run(&["import", file]).await;
    assert_eq!(again.code, 0);
    assert!(again.stdout.contains("“Milk” already exists as task 1"), "{again:?}");
    assert_eq!(
        terminal.run(&["import", file, "--duplicates", "--json"]).await.last()["imported"],
        1
    );
}

#[tokio::test]
async fn other_apps_unique_ids_find_a_task_that_was_renamed_there() {
    let door = Door::open().await;
    for uid in ["20270105T120000Z-17@example.com", "6X7rM8997g3RQmvh", "1799150412345-7"] {
        import(&door, "list.csv", &format!("uid,title\n{uid},Sweep\n")).await;
        let renamed = import(&door, "list.csv", &format!("uid,title\n{uid},Mop\n")).await;
        assert_eq!(renamed["duplicates"], 1, "{uid}");
    }
}

#[tokio::test]
async fn a_start_after_the_due_date_is_brought_forward_and_the_preview_says_so() {
    let door = Door::open().await;
    let file = "title,start,due\nPack,2027-04-09,2027-04-01\n";
    let preview = import_with(&door, "trip.csv", file, json!({ "dry_run": true })).await;
    let reason = preview["warnings"][0]["reason"]["en"].to_string();
    let (given, used) = reason.split_once("It will start on its due date").expect(&reason);
    assert!(given.contains("2027-04-09") && used.contains("2027-04-01"), "{reason}");

    import(&door, "trip.csv", file).await;
    let task = door.every_task().await.remove(0);
    assert_eq!([&task["start"], &task["due"]], ["2027-04-01", "2027-04-01"]);
    assert_eq!(import(&door, "more.csv", &format!("{file}Fly,,\n")).await["imported"], 1);
}

#[tokio::test]
async fn twins_past_the_first_thousand_are_counted() {
    let door = Door::open().await;
    let file: String = (0..1_002).map(|number| format!("- [ ] Box {number}\n")).collect();
    import_with(&door, "list.md", &file, json!({})).await;
    let preview = import_with(&door, "list.md", &file, json!({ "dry_run": true })).await;
    assert_eq!(preview["twins"].as_array().unwrap().len(), 1_000);
    assert_eq!(preview["more_twins"], 2);
}
