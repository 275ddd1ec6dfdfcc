//! The TypeScript for every type that crosses to a window.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::{
    Event,
    commands::{Command, Replies},
};

pub fn typescript_bindings() -> String {
    let config = Config::new().with_large_int("number");
    let mut found = Declarations { config, by_name: BTreeMap::new() };
    found.visit::<Command>();
    found.visit::<Replies>();
    found.visit::<Event>();
    found.visit::<base::Error>();
    let declarations: Vec<_> = found.by_name.into_values().collect();
    format!(
        "// Generated from the Rust types. To refresh: UPDATE_BINDINGS=1 cargo test --workspace --test core bindings\n\n{}\n",
        declarations.join("\n\n")
    )
}

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let declaration =
            format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        if self.by_name.insert(T::ident(&self.config), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}
