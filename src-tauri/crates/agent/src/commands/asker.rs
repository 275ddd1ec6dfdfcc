//! Puts short questions to a small model. They all follow the same examples, so it reads only the question.

use base::{Language, Result, tokens::estimate_tokens};
use llm::{Completion, Shape};

use super::{Ability, prompt};
use crate::{
    asking,
    model::{Account, Connection, Shares, message_tokens},
    tool::Scene,
};

#[derive(Clone)]
pub(super) struct Asker {
    pub(super) connection: Connection,
    pub(super) abilities: &'static [Ability],
    pub(super) language: Language,
}

impl Asker {
    pub(super) async fn ask(
        &self,
        scene: &Scene,
        text: String,
        shape: Shape,
    ) -> Result<Completion> {
        let request = prompt::request(self.abilities, self.language, text, shape);
        let whole: usize = request.messages.iter().map(message_tokens).sum();
        let history = request.messages.last().map_or(0, message_tokens);
        let system = estimate_tokens(&request.system) + whole - history;
        let tokens = Shares { system, history, ..Shares::default() };
        let account = Account { window: scene.budget.window, tokens, ..Account::default() };
        asking::admit(scene, &self.connection).await?;
        asking::complete(scene, &self.connection, request, account, &mut drop).await
    }

    /// How likely the answer is to be yes, if the model gives probabilities.
    pub(super) async fn chance_of_yes(
        &self,
        scene: &Scene,
        question: String,
    ) -> Result<Option<f32>> {
        let shape = Shape { grammar: "reply ::= \"yes\" | \"no\"\n".to_owned(), most_tokens: 1 };
        let openings = self.ask(scene, question, shape).await?.openings;
        let yes = openings.iter().filter(|(opening, _)| opening.starts_with('y'));
        Ok((!openings.is_empty()).then(|| yes.map(|(_, probability)| probability).sum()))
    }
}
