use extensions::{definitions::Definition, workflows::Workflow};

use super::support::BOOK_ROOM;

#[test]
fn each_fault_is_named_with_its_line() {
    for (right, wrong, line, said) in [
        ("    lookup: true", "    look_up: true", 15, "look_up"),
        ("type: list", "type: lots", 7, "lots"),
        ("default: 4", "default: four", 8, "does not match its type"),
        ("{{ size }}", "{{ sise }}", 14, "called sise"),
        ("{{ size }}", "{{ sise[:2] }}", 14, "called sise"),
        ("{{ size }}", "{{ size", 14, "cannot be read"),
        ("\"{{ size }}\"", "{{ size }}", 14, "quotes"),
        ("{{ size }}", "{{ item }}", 14, "called item"),
        (
            "{{ size }}",
            "{{ booking.id }}",
            11,
            "free → booking → elsewhere → free|free → booking → free",
        ),
        ("    lookup: true", "    after: nothing", 11, "called nothing"),
        ("    lookup: true", "    prompt: Hello", 11, "exactly one thing"),
        ("    lookup: true", "    until: free.rooms", 11, "loop"),
        ("    lookup: true", "    task: Hello", 11, "task cannot"),
        ("id: booking", "id: day", 23, "already in use"),
        ("id: notices", "id: tell-them", 31, "cannot be used as a step's id"),
        ("not free.rooms", "'{{ size }} > 4'", 19, "one expression"),
        ("    title: Notify", "   title: Notify", 32, ""),
        ("output: Booked", "output: |\n  Done.\n  {% nonsense %}", 39, "cannot be read"),
    ] {
        let error = Workflow::parse("", &BOOK_ROOM.replace(right, wrong)).expect_err(wrong);
        let all = format!("{} {}", error.message.en, error.suggestion.en);
        assert!(all.starts_with(&format!("Line {line}: ")), "{wrong}: {all}");
        assert!(said.split('|').any(|said| all.contains(said)), "{wrong}: {all}");
    }
}

#[test]
fn a_file_past_the_limits_is_refused() {
    let aliases: String =
        (1..30).map(|n| format!("- &a{n} [*a{0}, *a{0}, *a{0}]\n", n - 1)).collect();
    for text in [
        String::new(),
        format!("steps:\n{}", "- tool: list_tasks\n".repeat(101)),
        format!("{BOOK_ROOM}#{}", "x".repeat(128 << 10)),
        format!("steps: [{{ tool: x }}]\noutput:\n- &a0 x\n{aliases}"),
        format!("steps: [{{ prompt: '{{{{ {}1{} }}}}' }}]", "(".repeat(5_000), ")".repeat(5_000)),
    ] {
        assert_eq!(&*Workflow::parse("big", &text).unwrap_err().code, "bad_workflow");
    }
}

#[test]
fn the_manual_shows_the_workflow_that_is_tested() {
    assert!(include_str!("../../../docs/workflows.md").contains(BOOK_ROOM));
}

#[test]
fn what_the_libraries_find_wrong_is_said_in_chinese_too() {
    for (right, wrong, said) in [
        ("    lookup: true", "    look_up: true", "没有名为 look_up 的设置"),
        ("type: list", "type: lots", "不能填写 lots"),
        ("{{ size }}", "{{ size", "语法有误"),
        ("{{ size }}", &format!("{{{{ {}1 }}}}", "1+".repeat(300)), "超过了 500 个字符"),
    ] {
        let error = Workflow::parse("", &BOOK_ROOM.replace(right, wrong)).expect_err(wrong);
        assert!(error.message.zh.contains(said), "{}", error.message.zh);
    }
}
