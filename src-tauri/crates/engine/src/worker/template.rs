//! Turns a conversation into tokens, in the format that the model's file names.

use base::{Error, Result};
use llama_cpp_2::{
    model::{LlamaChatMessage, LlamaChatTemplate, LlamaModel},
    token::LlamaToken,
};
use llm::{Message, Request};

use super::{calls, weights::Weights};

/// Stands for each turn's text while the template is applied, so the two are tokenised apart.
const PLACE: &str = "\u{E000}";

pub(super) struct Template {
    template: LlamaChatTemplate,
    /// An empty thought, with which a model that can think answers at once.
    no_thought: &'static str,
    system_heading: &'static str,
}

impl Template {
    /// There is none if the file has no template, or one that llama.cpp does not know.
    pub(super) fn of(model: &LlamaModel) -> Option<Self> {
        let template = model.chat_template(None).ok()?;
        let has = |words| template.to_str().is_ok_and(|source| source.contains(words));
        let no_thought = match (has(r"</think>\n\n"), has("</think>")) {
            (true, _) => "<think>\n\n</think>\n\n",
            (false, true) => "<think>\n\n</think>\n",
            (false, false) => "",
        };
        let system_heading = if has("Reasoning Mode: ") {
            "## Metadata\n\nReasoning Mode: /no_think\n\n## Custom Instructions\n\n"
        } else {
            ""
        };
        let template = Self { template, no_thought, system_heading };
        template.frames(model, &["system", "user"]).is_ok().then_some(template)
    }

    /// It ends where the model's reply begins.
    pub(super) fn prompt(&self, weights: &Weights, request: &Request) -> Result<Vec<LlamaToken>> {
        let (roles, mut texts): (Vec<_>, Vec<_>) = self.turns(request).into_iter().unzip();
        texts.push(self.no_thought.to_owned());
        let mut tokens = weights.beginning();
        for (frame, text) in self.frames(&weights.model, &roles)?.iter().zip(&texts) {
            tokens.extend(weights.control_tokens(frame));
            tokens.extend(weights.tokens(text));
        }
        Ok(tokens)
    }

    fn turns(&self, request: &Request) -> Vec<(&'static str, String)> {
        let system = [self.system_heading, &request.system, &calls::offer(&request.tools)].concat();
        let mut turns = Vec::from_iter((!system.is_empty()).then_some(("system", system)));
        for message in &request.messages {
            let (role, text) = match message {
                Message::User { text, .. } => ("user", text.clone()),
                Message::Tool { content, .. } => ("user", calls::result(content)),
                Message::Assistant(reply) => {
                    ("assistant", [self.no_thought, &calls::replay(reply)].concat())
                }
            };
            // Many models know only turns that alternate.
            match turns.last_mut() {
                Some(("user", before)) if role == "user" => *before += &format!("\n{text}"),
                _ => turns.push((role, text)),
            }
        }
        turns
    }

    /// The template's own text before each turn, and after the last.
    fn frames(&self, model: &LlamaModel, roles: &[&str]) -> Result<Vec<String>> {
        let turns = roles.iter().map(|role| LlamaChatMessage::new((*role).into(), PLACE.into()));
        let turns = turns.collect::<Result<Vec<_>, _>>().map_err(Error::internal)?;
        let whole =
            model.apply_chat_template(&self.template, &turns, true).map_err(Error::internal)?;
        let frames: Vec<_> = whole.split(PLACE).map(str::to_owned).collect();
        if frames.len() != roles.len() + 1 {
            return Err(Error::internal("the chat template leaves out a turn"));
        }
        Ok(frames)
    }
}
