//! What the assistant is told about itself and its tools.

use agent::Persona;

pub const PERSONA: Persona = Persona {
    full: include_str!("system_prompt.md"),
    lean: include_str!("lean_system_prompt.md"),
    plain: [include_str!("plain_en.md"), include_str!("plain_zh.md")],
};
