use std::{fs, io::Write};

use factotum_tests::door::Door;
use serde_json::json;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{changed, choice, install, key, manifest, pack, pack_at, preview, unpacked, zip};
use crate::mcp::support::{Servers, is_connected};

#[tokio::test]
async fn what_is_not_a_sound_bundle_is_refused_when_it_is_looked_at() {
    let door = Door::open().await;
    let path = door.scratch("notes.mcpb");
    let refusal = async || door.refusal("preview_bundle", json!({ "path": path })).await;
    let whole = fs::read(pack(&door, &manifest())).unwrap();
    for bytes in [&b""[..], b"{}", &whole[..whole.len() / 2]] {
        fs::write(&path, bytes).unwrap();
        assert_eq!(refusal().await, "bad_bundle");
    }
    for file in [
        ("inner/manifest.json", &b"{}"[..]),
        ("manifest.json", b"{"),
        ("manifest.json", &[b' '; 2 << 20]),
    ] {
        zip(&path, &[file]);
        assert_eq!(refusal().await, "bad_bundle");
    }
    for wrong in [
        changed(&["name"], json!(" ")),
        changed(&["server", "mcp_config"], json!({})),
        changed(&["server", "mcp_config", "args"], json!("-y")),
        changed(&["user_config", "key", "type"], json!("colour")),
    ] {
        pack(&door, &wrong);
        assert_eq!(refusal().await, "bad_bundle", "{wrong}");
    }
    for name in ["../outside", "server/../../outside", "..\\outside"] {
        pack_at(path.clone(), &manifest(), &[(name, b"")]);
        assert_eq!(refusal().await, "unsafe_archive", "{name}");
    }
    fs::File::create(&path).unwrap().set_len((512 << 20) + 1).unwrap();
    assert_eq!(refusal().await, "too_large");
}

#[tokio::test]
async fn one_that_states_too_large_a_size_is_refused_unread() {
    let door = Door::open().await;
    let path = pack(&door, &manifest());
    let mut bytes = fs::read(&path).unwrap();
    let last_entry = bytes.windows(4).rposition(|start| start == b"PK\x01\x02").unwrap();
    bytes[last_entry + 24..][..4].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    fs::write(&path, bytes).unwrap();
    assert_eq!(door.refusal("preview_bundle", json!({ "path": path })).await, "too_large");
}

#[tokio::test]
async fn a_link_is_left_out_so_nothing_is_written_through_it() {
    let door = Door::open().await;
    let (path, outside) = (pack(&door, &manifest()), door.scratch("outside"));
    fs::create_dir(&outside).unwrap();
    let file = fs::File::options().read(true).write(true).open(&path).unwrap();
    let (mut zip, options) = (ZipWriter::new_append(file).unwrap(), SimpleFileOptions::default());
    zip.add_symlink("link", outside.to_str().unwrap(), options).unwrap();
    zip.start_file("link/note", options).unwrap();
    zip.write_all(b"hello").unwrap();
    zip.finish().unwrap();
    assert!(is_connected(&install(&door, &path, key()).await));
    assert_eq!(fs::read_dir(outside).unwrap().count(), 0);
}

#[tokio::test]
async fn a_damaged_or_swapped_update_leaves_the_installed_version_running() {
    let door = Door::open().await;
    install(&door, &pack(&door, &manifest()), key()).await;
    let before = unpacked(&door.home());

    let path = pack(&door, &changed(&["version"], json!("2.0.0")));
    let shown = choice(&door, &path, key()).await;
    let mut bytes = fs::read(&path).unwrap();
    let directory = bytes.windows(4).position(|start| start == b"PK\x01\x02").unwrap();
    bytes[directory - 200] ^= 0xff;
    fs::write(&path, bytes).unwrap();
    assert_eq!(door.refusal("install_bundle", shown).await, "file_changed");
    assert_eq!(
        door.refusal("install_bundle", choice(&door, &path, key()).await).await,
        "bad_bundle"
    );
    assert_eq!(unpacked(&door.home()), before);
    assert!(is_connected(&door.server("notes")));
}

#[tokio::test]
async fn a_value_that_does_not_fit_its_option_is_named() {
    let door = Door::open().await;
    let path = pack(&door, &manifest());
    for (option, values, words) in [
        ("key", json!([" "]), "“Key” needs a value."),
        ("most", json!(["0"]), "“Most” must be at least 1."),
        ("most", json!(["101"]), "“Most” must be at most 100."),
        ("most", json!(["NaN"]), "“Most” must be a number."),
        ("most", json!(["1", "2"]), "“Most” takes only one value."),
        ("read_only", json!(["maybe"]), "“Read only” must be true or false."),
        ("folders", json!(["."]), "“Folders” must be a full path."),
        (
            "folders",
            json!([door.scratch("none")]),
            "“Folders” points to a folder that does not exist.",
        ),
    ] {
        let mut given = key();
        given[option] = values;
        let error = door.attempt("install_bundle", choice(&door, &path, given).await).await;
        assert_eq!(error.unwrap_err().message.en, words);
    }
    assert_eq!(unpacked(&door.home()).len(), 0);
}

#[tokio::test]
async fn one_for_another_system_or_runtime_says_what_it_needs() {
    let door = Door::open().await;
    let node = |range| json!({ "runtimes": { "node": range } });
    for (compatibility, is_fit) in [
        (json!({ "platforms": ["darwin", "win32"] }), false),
        (json!({ "platforms": ["linux"], "claude_desktop": ">=99.0.0" }), true),
        (node(">=16.0.0"), true),
        (node(">= 16 <900"), true),
        (node("^4 || >=16"), true),
        (node("any at all"), true),
        (node(">=900.0.0"), false),
        (node(">=3.8,<4.0"), false),
    ] {
        let path = pack(&door, &changed(&["compatibility"], compatibility.clone()));
        assert_eq!(preview(&door, &path).await["problem"].is_null(), is_fit, "{compatibility}");
        if !is_fit {
            let refusal = door.refusal("install_bundle", choice(&door, &path, key()).await).await;
            assert_eq!(refusal, "bundle_incompatible");
        }
    }
    let path =
        pack(&door, &changed(&["server", "mcp_config", "command"], json!("no-such-program")));
    assert_eq!(preview(&door, &path).await["problem"]["code"], "command_not_found");
}
