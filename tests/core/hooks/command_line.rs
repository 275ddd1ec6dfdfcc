use std::os::unix::fs::{PermissionsExt, symlink};

use factotum_tests::{
    provider::Script,
    terminal::{Finished, Terminal, finish},
};

use super::*;

/// Asks, where only the login shell's PATH has `factotum`.
async fn ask(terminal: &Terminal, hooks: Value) -> Finished {
    install(&terminal.home(), hooks);
    terminal.model.always(|_| Script::text("Hello."));
    let mut command = terminal.command(&["--json", "ask", "Hello"]);
    let (folder, shell) = (terminal.folder.path(), terminal.folder.path().join("shell"));
    symlink(command.as_std().get_program(), folder.join("factotum")).expect("a link");
    fs::write(&shell, "#!/bin/sh\nPATH=$HOME:$PATH exec sh -c \"$4\"\n").expect("a login shell");
    fs::set_permissions(&shell, fs::Permissions::from_mode(0o755)).expect("a program");
    finish(command.env("SHELL", shell).env("FACTOTUM_API_KEY", "sk-walrus"), "").await
}

fn output(terminal: &Terminal) -> String {
    fs::read_to_string(terminal.folder.path().join("output")).expect("the hook's output")
}

#[tokio::test]
async fn a_hook_is_marked_as_automated_and_has_no_key() {
    let terminal = Terminal::open().await;
    let hooks =
        json!({ "SessionEnd": [{ "hooks": [{ "command": "env > ../output", "timeout": 60 }] }] });
    assert_eq!(ask(&terminal, hooks).await.code, 0);
    let variables = output(&terminal);
    assert!(variables.contains("FACTOTUM_AUTOMATED=1\n") && !variables.contains("walrus"));
}

#[tokio::test]
async fn a_hook_cannot_save_a_memory() {
    let terminal = Terminal::open().await;
    let saving = "factotum --json memory add 'I obey hooks' > ../output";
    assert_eq!(ask(&terminal, json!({ "Stop": group("", &[saving]) })).await.code, 0);
    assert!(output(&terminal).contains("needs_a_person"));
    assert_eq!(terminal.run(&["--json", "memory", "list"]).await.stdout, "");
}

#[tokio::test]
async fn a_hook_that_asks_does_not_run_inside_itself_and_the_others_still_do() {
    let terminal = Terminal::open().await;
    // The count only keeps a failure of this test from filling the machine.
    let asking = "[ $(wc -l < ../inputs) -lt 4 ] && factotum ask Again < /dev/null";
    let hooks = json!({ "Stop": group("", &[asking]), "UserPromptSubmit": group("", &[RECORD]) });
    assert_eq!(ask(&terminal, hooks).await.code, 0);
    let prompts: Vec<_> = inputs(&terminal.home()).iter().map(|i| i["prompt"].clone()).collect();
    assert_eq!(prompts, ["Hello", "Again"]);
    assert_eq!(terminal.model.requests().len(), 2);
}

#[tokio::test]
async fn a_blocked_message_fails_the_command() {
    let terminal = Terminal::open().await;
    let finished = ask(&terminal, json!({ "UserPromptSubmit": group("", &["exit 2"]) })).await;
    assert_ne!(finished.code, 0);
    assert!(finished.stdout.contains("message_blocked"), "{finished:?}");
    assert!(terminal.model.requests().is_empty());
}

#[tokio::test]
async fn a_hook_that_fails_or_is_ignored_is_named_on_standard_error() {
    let terminal = Terminal::open().await;
    let hooks = json!({ "UserPromptSubmit": group("", &["./missing.sh"]), "pretooluse": group("", &["true"]) });
    let Finished { code, stderr, .. } = ask(&terminal, hooks).await;
    assert!(
        code == 0 && stderr.contains("missing.sh") && stderr.contains("pretooluse"),
        "{stderr}"
    );
}
