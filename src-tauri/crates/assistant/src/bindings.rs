//! The TypeScript for the commands, and for every type that crosses to a window.

use std::{collections::BTreeMap, fmt::Write};

use agent::Event;
use serde_json::json;
use store::Topic;
use ts_rs::{Config, TS, TypeVisitor};

const HEADER: &str = "// Generated from the Rust types. To refresh: UPDATE_BINDINGS=1 cargo test --workspace --test core bindings";

pub struct Bindings {
    config: Config,
    types: BTreeMap<String, String>,
    /// The arguments and the reply of each command.
    commands: BTreeMap<&'static str, (String, String)>,
    /// The commands that read each topic.
    readers: BTreeMap<String, Vec<&'static str>>,
}

/// What a command returns.
pub trait Returned {
    type Reply: TS + 'static;
}

impl<T: TS + 'static> Returned for base::Result<T> {
    type Reply = T;
}

impl Bindings {
    /// The whole file, with the commands that `declare` adds.
    pub fn typescript(declare: impl FnOnce(&mut Self)) -> String {
        let mut bindings = Self {
            config: Config::new().with_large_int("number"),
            types: BTreeMap::new(),
            commands: BTreeMap::new(),
            readers: BTreeMap::new(),
        };
        bindings.visit::<Event>();
        bindings.visit::<base::Error>();
        bindings.visit::<tools::Card>();
        declare(&mut bindings);

        let mut file = format!("{HEADER}\n\nexport type Commands = {{\n");
        for (name, (arguments, reply)) in &bindings.commands {
            writeln!(file, "  {name}: {{ args: {arguments}, reply: {reply} }},").ok();
        }
        file += "};\n\n/** The replies that each kind of change makes out of date. */\n";
        file += "export const READERS: Record<Exclude<Topic, \"all\">, (keyof Commands)[]> = {\n";
        for (topic, names) in &bindings.readers {
            writeln!(file, "  {topic}: {},", json!(names)).ok();
        }
        file += "};\n\n/** What people call each built-in tool. */\n";
        file += "export const TOOL_TITLES = new Map<string, Text>([\n";
        for entry in tools::titles() {
            writeln!(file, "  {},", json!(entry)).ok();
        }
        file += "]);\n";
        for declaration in bindings.types.values() {
            writeln!(file, "\n{declaration}").ok();
        }
        file
    }

    pub fn argument<T: TS + 'static>(&mut self, key: &str) -> String {
        format!("{key}: {}", self.name_of::<T>())
    }

    pub fn command<R: Returned>(&mut self, name: &'static str, args: &[String], reads: &[Topic]) {
        let arguments = match args {
            [] => "Record<symbol, never>".to_owned(),
            _ => format!("{{ {} }}", args.join(", ")),
        };
        let reply = self.name_of::<R::Reply>();
        let earlier = self.commands.insert(name, (arguments, reply));
        assert!(earlier.is_none(), "two commands are called {name}");
        for topic in reads {
            self.readers.entry(json!(topic).to_string()).or_default().push(name);
        }
    }

    /// Also declares the type and all that it is made of.
    fn name_of<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::visit_generics(self);
        T::name(&self.config)
    }
}

impl TypeVisitor for Bindings {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let declaration =
            format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        if self.types.insert(T::ident(&self.config), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}
