//! Tasks by command, for a small model. The model only picks out the user's words: the dates, the
//! list and the tasks that they mean are all worked out here.

mod adding;
mod changing;
mod description;
mod keys;
mod lists;
mod meant;
mod replies;
mod scheduling;
mod showing;
mod vocabulary;

use agent::{Ability, Command, Slot, Subject};

const WHEN: Slot = Slot::words("when");
const LIST: Slot = Slot::words("list");
const PRIORITIES: &[&str] = &["high", "medium", "low"];

pub(crate) const ABILITY: Ability =
    Ability { commands: COMMANDS, examples: include_str!("examples.txt") };

const COMMANDS: &[Command] = &[
    Command {
        verb: "add",
        meaning: "a new task, reminder, event or thing to buy",
        subject: Subject::Several,
        slots: &[WHEN, LIST, Slot { label: "priority", choices: PRIORITIES }],
        run: |order| Box::pin(adding::add(order)),
    },
    Command {
        verb: "done",
        meaning: "a task has been done, or is to be ticked off",
        subject: Subject::Several,
        slots: &[],
        run: |order| Box::pin(changing::complete(order)),
    },
    Command {
        verb: "open",
        meaning: "a task that was ticked off is not done after all",
        subject: Subject::Optional,
        slots: &[],
        run: |order| Box::pin(changing::reopen(order)),
    },
    Command {
        verb: "delete",
        meaning: "remove or cancel a task",
        subject: Subject::Several,
        slots: &[],
        run: |order| Box::pin(changing::delete(order)),
    },
    Command {
        verb: "move",
        meaning: "change the day, time or list of a task",
        subject: Subject::Several,
        slots: &[WHEN, Slot::words("later"), Slot::words("earlier"), LIST],
        run: |order| Box::pin(scheduling::reschedule(order)),
    },
    Command {
        verb: "clear",
        meaning: "take the date or the repeat off a task",
        subject: Subject::Optional,
        slots: &[Slot { label: "field", choices: &["date", "repeat"] }],
        run: |order| Box::pin(changing::clear(order)),
    },
    Command {
        verb: "rename",
        meaning: "give a task another title",
        subject: Subject::Optional,
        slots: &[Slot::words("to")],
        run: |order| Box::pin(changing::rename(order)),
    },
    Command {
        verb: "priority",
        meaning: "make a task more or less important",
        subject: Subject::Optional,
        slots: &[Slot { label: "to", choices: PRIORITIES }],
        run: |order| Box::pin(changing::prioritise(order)),
    },
    Command {
        verb: "note",
        meaning: "write a note on an existing task",
        subject: Subject::Optional,
        slots: &[Slot::words("text")],
        run: |order| Box::pin(changing::annotate(order)),
    },
    Command {
        verb: "new",
        meaning: "start a new list",
        subject: Subject::Required,
        slots: &[],
        run: |order| Box::pin(lists::create(order)),
    },
    Command {
        verb: "show",
        meaning: "any question about the user's tasks, plans or lists",
        subject: Subject::Optional,
        slots: &[],
        run: |order| Box::pin(showing::show(order)),
    },
    Command {
        verb: "report",
        meaning: "what or how much the user has got done",
        subject: Subject::Optional,
        slots: &[Slot::words("title")],
        run: |order| Box::pin(showing::report(order)),
    },
];
