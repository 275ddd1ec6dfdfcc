//! A Chinese message gives its cause in Chinese.

use factotum_tests::door::Door;
use serde_json::json;
use tokio::net::TcpSocket;

#[tokio::test]
async fn a_missing_file_a_folder_and_a_refused_connection() {
    let door = Door::open().await;
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let base_url = format!("http://{}/v1", socket.local_addr().unwrap());
    let draft = json!({ "preset": "custom", "base_url": base_url, "model": "scripted" });
    let missing = json!({ "path": door.scratch("absent.csv"), "dry_run": true });
    let cases = [
        ("import_tasks", json!({ "request": missing }), "不存在", "No such file"),
        ("export_tasks", json!({ "format": "csv", "path": door.home() }), "文件夹", "directory"),
        ("test_provider", json!({ "draft": draft }), "连接被拒绝", "refused"),
    ];
    for (command, arguments, chinese, english) in cases {
        let message = door.attempt(command, arguments).await.unwrap_err().message;
        assert!(message.zh.contains(chinese) && !message.zh.contains(english), "{message:?}");
        assert!(message.en.contains(english), "{message:?}");
    }
}
