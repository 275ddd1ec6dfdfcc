//! Tasks by command, for a small model. The model only picks out the user's words: the dates, the
//! list and the tasks that they mean are all worked out here.

mod add_or_move;
mod adding;
mod changing;
mod description;
mod events;
mod exceptions;
mod finding;
mod grounds;
mod keys;
mod likeness;
mod lists;
mod meant;
mod moving;
mod naming;
mod reminding;
mod replies;
mod showing;
mod timing;
mod titles;
mod vocabulary;
mod working;

use agent::{Ability, Command, Slot, Subject, Values};

const LIST: Slot = Slot { label: "list", values: grounds::list };

pub(crate) const ABILITY: Ability = Ability {
    hints: grounds::hints,
    overlooked: grounds::overlooked,
    ..Ability::new(COMMANDS, include_str!("examples.txt"))
};

const COMMANDS: &[Command] = &[
    Command {
        verb: "add",
        meaning: "a new task, reminder, event or thing to buy",
        changes: true,
        subject: |_, _| Ok(Some(Subject::Several)),
        slots: &[
            Slot { label: "when", values: grounds::dates },
            LIST,
            Slot { label: "priority", values: grounds::priority },
        ],
        run: |order| Box::pin(add_or_move::told_to_add(order)),
    },
    Command {
        verb: "done",
        meaning: "a task has been done, or is to be ticked off",
        changes: true,
        subject: grounds::tasks,
        slots: &[],
        run: |order| Box::pin(changing::complete(order)),
    },
    Command {
        verb: "open",
        meaning: "a task that was ticked off is not done after all",
        changes: true,
        subject: grounds::task,
        slots: &[],
        run: |order| Box::pin(changing::reopen(order)),
    },
    Command {
        verb: "delete",
        meaning: "remove or cancel a task",
        changes: true,
        subject: grounds::deletion,
        slots: &[],
        run: |order| Box::pin(changing::delete(order)),
    },
    Command {
        verb: "skip",
        meaning: "leave out one time of a repeating task",
        changes: true,
        subject: grounds::skip,
        slots: &[],
        run: |order| Box::pin(changing::skip(order)),
    },
    Command {
        verb: "move",
        meaning: "change the day, time, length or list of a task",
        changes: true,
        subject: grounds::tasks,
        slots: &[
            Slot { label: "when", values: grounds::new_date },
            Slot { label: "later", values: grounds::amounts },
            Slot { label: "earlier", values: grounds::amounts },
            LIST,
        ],
        run: |order| Box::pin(add_or_move::told_to_move(order)),
    },
    Command {
        verb: "clear",
        meaning: "take the date or the repeat off a task",
        changes: true,
        subject: grounds::task,
        slots: &[Slot { label: "field", values: |_, _| Ok(Values::OneOf(&["date", "repeat"])) }],
        run: |order| Box::pin(changing::clear(order)),
    },
    Command {
        verb: "rename",
        meaning: "give a task another title",
        changes: true,
        subject: grounds::task,
        slots: &[Slot { label: "from", values: grounds::wrong_word }, Slot::words("to")],
        run: |order| Box::pin(changing::rename(order)),
    },
    Command {
        verb: "priority",
        meaning: "make a task more or less important",
        changes: true,
        subject: grounds::task,
        slots: &[Slot { label: "to", values: |_, _| Ok(Values::OneOf(grounds::PRIORITIES)) }],
        run: |order| Box::pin(changing::prioritise(order)),
    },
    Command {
        verb: "note",
        meaning: "write a note on an existing task",
        changes: true,
        subject: grounds::note,
        slots: &[Slot::words("text")],
        run: |order| Box::pin(add_or_move::told_to_note(order)),
    },
    Command {
        verb: "create",
        meaning: "start a new list",
        changes: true,
        subject: grounds::new_list,
        slots: &[],
        run: |order| Box::pin(lists::create(order)),
    },
    Command {
        verb: "show",
        meaning: "any question about the user's tasks, plans or lists",
        changes: false,
        subject: |_, _| Ok(Some(Subject::Optional)),
        slots: &[],
        run: |order| Box::pin(showing::show(order)),
    },
    Command {
        verb: "report",
        meaning: "what or how much the user has got done",
        changes: false,
        subject: |_, _| Ok(Some(Subject::Optional)),
        slots: &[Slot { label: "title", values: grounds::report_title }],
        run: |order| Box::pin(showing::report(order)),
    },
];
