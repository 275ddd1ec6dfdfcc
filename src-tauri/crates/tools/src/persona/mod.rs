//! What the assistant is told about itself and its tools.

use agent::{Persona, SmallPersona};
use base::Language;

pub const PERSONA: Persona = Persona {
    full: include_str!("system_prompt.md"),
    lean: include_str!("lean_system_prompt.md"),
    small,
};

fn small(language: Language) -> SmallPersona {
    match language {
        Language::En => SmallPersona {
            with_tools: include_str!("small_tools.en.md"),
            without_tools: include_str!("small_talk.en.md"),
        },
        Language::Zh => SmallPersona {
            with_tools: include_str!("small_tools.zh.md"),
            without_tools: include_str!("small_talk.zh.md"),
        },
    }
}
