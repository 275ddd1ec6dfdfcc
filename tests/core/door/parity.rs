//! The assistant can do whatever the window can, or there is a reason why not.

use std::collections::BTreeSet;

/// Each tool, and the window's commands whose work it does.
const TOOLS: &[(&str, &str)] = &[
    (
        "add_task",
        "add_task quick_add preview_quick_add read_date read_time read_length month_marks",
    ),
    ("list_tasks", "list_tasks task task_ids overview has_reminders"),
    ("update_task", "amend_task edit_tasks move_tasks delete_tasks snooze schedule_task"),
    ("get_agenda", "agenda"),
    ("plan_day", "plan_day accept_plan"),
    ("edit_project", "edit_project present_project_name"),
    ("undo", "undo redo"),
    ("import_tasks", "import_tasks unknown_table"),
    ("export_tasks", "export_tasks"),
    ("get_task_report", "report summarise_report"),
    ("save_report", "save_report"),
    ("read_reports", "saved_reports"),
    ("delete_report", "delete_report"),
    ("write_file", "export_report"),
    ("read_result", "whole_result"),
    ("add_routine", "save_routine read_schedule suggested_routines"),
    ("list_routines", "routines"),
    ("edit_routine", "enable_routine delete_routine"),
    ("search_memories", "memories"),
    ("remember", "add_memory edit_memory"),
    ("forget", "forget_memory preview_forget_memory"),
    ("search_chats", "search_chats chats"),
    ("find_tools", "list_skills tools route completions workflows"),
    ("use_skill", "read_skill loaded_skill"),
    ("update_plan", "plan"),
    ("handoff", "give_chat holder"),
    ("delegate", "agents"),
    ("list_files", "folders note_folders chat_files"),
];

/// Each reason, and the commands that have no tool because of it.
const REASONS: &[(&str, &str)] = &[
    (
        "Consent is the user's alone.",
        "answer questions approve_memory approve_and_pin_memory decline_memory keep_memory \
         pin_memory restore_memory memory_proposals forget_all_memories \
         preview_forget_all_memories delete_leftover finish_erasing export_memories",
    ),
    (
        "It grants permissions or sets limits, which a model must not do for itself.",
        "set_permission grant_folder revoke_folder set_spending spending prices set_context_settings \
         context_settings set_memory_settings memory_settings set_preferences \
         set_day_settings settings",
    ),
    (
        "It holds keys, or decides where the user's words are sent.",
        "providers provider_choices save_provider remove_provider test_provider list_models \
         local_models pull_local_model set_default_model set_chat_model servers save_server \
         test_server remove_server restart_server set_server_enabled set_server_timeout \
         sign_in_to_server sign_out_of_server server_files preview_servers import_servers \
         preview_bundle install_bundle client_document \
         server_gallery test_from_gallery add_from_gallery client_setup client_receipts",
    ),
    (
        "A calendar's address is a secret, and its events go into later turns, so only the user chooses them.",
        "calendars add_calendar edit_calendar replace_calendar_source refresh_calendar \
         keep_calendar_source remove_calendar",
    ),
    (
        "It holds a password or decides where tasks are sent, or it is the user's choice between two versions.",
        "sync_services sync_status connect_sync sync_offer choose_sync sync_now disconnect_sync \
         sync_if_stale sync_conflicts resolve_conflicts sync_receipts phone_services phone_status \
         fresh_phone_topic preview_phone test_phone connect_phone set_phone_options \
         disconnect_phone",
    ),
    (
        "It downloads or removes a model, which the user must agree to.",
        "built_in_models download_built_in_model pause_model_download remove_built_in_model \
         use_model_file search_model download_search_model cancel_search_model_download \
         decline_search_model remove_search_model set_search_model_source",
    ),
    (
        "It changes what later turns are told or may run, so text in a web page could make itself permanent.",
        "create_skill save_skill delete_skill enable_skill import_skills skill_folders \
         set_skill_folder set_skill_phrases set_tool_phrases draft_phrases read_agent \
         save_agent delete_agent read_workflow save_workflow delete_workflow hooks save_hooks \
         check_hooks",
    ),
    (
        "It copies, replaces or erases all the data, and Undo cannot take that back.",
        "back_up backups delete_backup preview_backup restore_backup export_everything \
         preview_everything import_everything",
    ),
    (
        "It is how the user checks the assistant, so the assistant must not steer it.",
        "activity clear_activity statistics inspect month_of_use doctor turn_memories \
         workflow_runs mark_bad bad_turns accept_candidate case_candidates dismiss_candidate \
         own_cases save_case delete_case evaluation evaluations estimate_evaluation \
         start_evaluation stop_evaluation compare_evaluations delete_evaluation trials \
         begin_trial compare_trial promote_trial roll_back_trial set_trial_share trial_figures \
         set_aside_versions delete_set_aside",
    ),
    (
        "It is the user's side of the conversation itself.",
        "send send_files resend retry stop turn turns expect_message draft draft_files \
         save_draft save_draft_files save_edit start_private_chat rename_chat delete_chat \
         dismiss_skill read_upload check_upload attached_image save_copy save_whole_result",
    ),
    (
        "A holiday table is official, so the user adds it rather than a model that might guess.",
        "holidays follow_holidays add_holidays remove_holidays",
    ),
    (
        "A saved filter is a link in the user's sidebar, and `list_tasks` finds the same tasks.",
        "save_filter delete_filter",
    ),
    ("The assistant can read a routine's prompt and do the work in this chat.", "run_routine"),
];

#[test]
fn every_command_of_the_window_has_a_tool_or_a_reason_to_have_none() {
    let bindings = eval::typescript_bindings();
    let lines = bindings.lines().filter_map(|line| line.split_once(": { args: "));
    let commands: BTreeSet<_> = lines.map(|(name, _)| name.trim()).collect();
    let listed = TOOLS.iter().chain(REASONS).flat_map(|(_, names)| names.split_whitespace());
    let listed: BTreeSet<_> = listed.collect();

    assert_eq!(&commands - &listed, BTreeSet::new(), "give each a tool or a reason");
    assert_eq!(&listed - &commands, BTreeSet::new(), "these are no longer commands");
    for (tool, _) in TOOLS {
        assert!(tools::titles().contains_key(tool), "there is no tool called {tool}");
    }
}
