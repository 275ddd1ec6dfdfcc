//! A Tauri window of the app's size, with one line of text, no plugins and no tuning.

fn main() -> tauri::Result<()> {
    tauri::Builder::default().run(tauri::generate_context!("tests/benches/blank/tauri.conf.json"))
}
