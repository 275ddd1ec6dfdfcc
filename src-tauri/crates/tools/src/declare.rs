//! How a built-in tool declares itself: once, on the type of its arguments.

use std::{marker::PhantomData, sync::Arc, time::Duration};

use agent::{
    Briefing, Calling, Duty, Effect, HookField, Offered, Output, Reading, Review, Scene, Spec,
    Tool, USUAL_LIMIT, Want,
};
use async_trait::async_trait;
use base::{Error, Result, Text, explain, text};
use extensions::{agents::Profile, definitions::Definitions};
use sandbox::{Sandbox, Worker};
use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{card::Card, reach::Reach, slash::Slash};

/// What built-in tools use that does not change from turn to turn.
pub struct Kit {
    pub profiles: Arc<Definitions<Profile>>,
    pub slash: Slash,
    pub sandbox: Sandbox,
    /// Where documents are parsed.
    pub reader: Worker,
}

/// [`Spec`] explains the constants, and [`Tool`] the methods, that are not explained here.
pub(crate) trait BuiltIn: DeserializeOwned + JsonSchema + Send + 'static {
    const NAME: &str;
    /// What people call it, in English and in Chinese.
    const TITLE: [&str; 2];
    /// What the model is told of it.
    const DESCRIPTION: &str;
    const EFFECT: Effect;
    const DUTY: Option<Duty> = None;
    const ALWAYS_SENT: bool = false;
    const SENT_IF_THERE_IS_ROOM: bool = false;
    const ESSENTIALS: &[(&str, &str)] = &[];
    const ASKS: bool = false;
    const TRIGGERS: &[&str] = &[];
    const COMPANIONS: &[&str] = &[];
    const OFFERED: Offered = |_, _| Ok(true);
    const REPEATABLE: bool = false;
    const SAYS_WHEN_IT_ACTS: bool = false;
    const LIMIT: Duration = USUAL_LIMIT;

    /// For a tool whose description depends on what the user has installed.
    fn adjust(_spec: &mut Spec, _kit: &Kit) {}

    fn wanted(_scene: &Scene, _reading: &Reading, _kit: &Kit) -> Result<Want> {
        Ok(Want::ByLikeness)
    }

    fn briefing(_scene: &Scene, _reading: &Reading) -> Result<Option<Briefing>> {
        Ok(None)
    }

    fn standing(_scene: &Scene, _kit: &Kit) -> Result<String> {
        Ok(String::new())
    }

    fn after_turn(_scene: &Scene) -> Result<()> {
        Ok(())
    }

    fn card(&self) -> Card {
        Card::Line
    }

    /// What its line says while it runs, if not its title.
    fn doing(&self) -> Option<Text> {
        None
    }

    fn review(&self, _scene: &Scene, _kit: &Kit) -> Result<Review> {
        Ok(Review::default())
    }

    fn run(self, call: &Calling, kit: &Kit) -> impl Future<Output = Result<Output>> + Send;
}

/// A built-in tool without its type, so that tools can be listed together.
pub(crate) struct Declaration {
    pub(crate) name: &'static str,
    pub(crate) title: [&'static str; 2],
    pub(crate) effect: Effect,
    pub(crate) spec: fn() -> Spec,
    pub(crate) make: fn(Spec, Arc<Kit>) -> Arc<dyn Tool>,
    pub(crate) show: fn(&Value) -> Option<Shown>,
}

/// A call's card, and what its line says while it runs.
type Shown = (Card, Option<Text>);

pub(crate) const fn declare<T: BuiltIn>() -> Declaration {
    Declaration {
        name: T::NAME,
        title: T::TITLE,
        effect: T::EFFECT,
        spec: spec_of::<T>,
        make: |mut spec, kit| {
            T::adjust(&mut spec, &kit);
            Arc::new(Typed::<T> { spec, kit, arguments: PhantomData })
        },
        show: show::<T>,
    }
}

fn show<T: BuiltIn>(arguments: &Value) -> Option<Shown> {
    // The stored arguments are as the model wrote them, with any slip that the pipeline mended.
    let mended = |_| T::deserialize(agent::mend(&schema_of::<T>(), arguments.clone()));
    let call = T::deserialize(arguments).or_else(mended).ok()?;
    Some((call.card(), call.doing()))
}

fn spec_of<T: BuiltIn>() -> Spec {
    Spec {
        built_in: true,
        duty: T::DUTY,
        always_sent: T::ALWAYS_SENT,
        sent_if_there_is_room: T::SENT_IF_THERE_IS_ROOM,
        asks: T::ASKS,
        essentials: T::ESSENTIALS,
        triggers: T::TRIGGERS.iter().map(|&phrase| phrase.to_owned()).collect(),
        companions: T::COMPANIONS,
        offered: T::OFFERED,
        repeatable: T::REPEATABLE,
        says_when_it_acts: T::SAYS_WHEN_IT_ACTS,
        limit: T::LIMIT,
        ..Spec::new(T::NAME, T::DESCRIPTION, schema_of::<T>(), T::EFFECT)
    }
}

struct Typed<T> {
    spec: Spec,
    kit: Arc<Kit>,
    arguments: PhantomData<fn() -> T>,
}

impl<T: BuiltIn> Typed<T> {
    fn read(&self, mut arguments: Value) -> Result<T> {
        // Small models fill the arguments that they have no use for with blanks. Where a blank is
        // a real value, such as the text to put in another's place, the tool keeps it by requiring it.
        let required = self.spec.definition.parameters["required"].as_array();
        let is_required =
            |name: &str| required.is_some_and(|all| all.iter().any(|one| one == name));
        if let Value::Object(fields) = &mut arguments {
            fields.retain(|name, value| match value {
                _ if is_required(name) => true,
                Value::String(text) => !text.trim().is_empty(),
                Value::Array(items) => !items.is_empty(),
                _ => true,
            });
        }
        T::deserialize(arguments).map_err(unreadable)
    }
}

#[async_trait]
impl<T: BuiltIn> Tool for Typed<T> {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn wanted(&self, scene: &Scene, reading: &Reading) -> Result<Want> {
        T::wanted(scene, reading, &self.kit)
    }

    fn briefing(&self, scene: &Scene, reading: &Reading) -> Result<Option<Briefing>> {
        T::briefing(scene, reading)
    }

    fn standing(&self, scene: &Scene) -> Result<String> {
        T::standing(scene, &self.kit)
    }

    fn after_turn(&self, scene: &Scene) -> Result<()> {
        T::after_turn(scene)
    }

    /// A guard written for Claude Code reads these names, and passes any call that lacks them.
    fn hook_fields(&self, arguments: &Value, scene: &Scene) -> Vec<HookField> {
        let mut fields = Vec::new();
        if let Some(path) = arguments["path"].as_str()
            && let Ok((real, _)) = Reach::of(scene).and_then(|reach| reach.resolve(path))
        {
            let value = real.to_string_lossy().into();
            fields.push(HookField { name: "file_path", argument: "path", value });
        }
        for (name, argument) in [("old_string", "old_text"), ("new_string", "new_text")] {
            if let Some(value) = arguments.get(argument).cloned() {
                fields.push(HookField { name, argument, value });
            }
        }
        fields
    }

    fn review(&self, arguments: &Value, scene: &Scene) -> Result<Review> {
        self.read(arguments.clone())?.review(scene, &self.kit)
    }

    async fn run(&self, arguments: Value, call: &Calling) -> Result<Output> {
        self.read(arguments)?.run(call, &self.kit).await
    }
}

pub(crate) fn unreadable(cause: serde_json::Error) -> Error {
    let cause = explain(&cause);
    Error::new(
        "invalid_arguments",
        text!("The arguments are not valid: {cause}", "参数无效：{cause}", cause),
        text!(
            "Call it again, corrected. Task ids are numbers from list_tasks.",
            "请更正后重新调用。任务编号是 list_tasks 返回的数字。"
        ),
    )
}

/// In the plain form that every provider and small model follows.
fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| {
        settings.meta_schema = None;
        settings.inline_subschemas = true;
    });
    let generator = settings.with_transform(RecursiveTransform(simplify)).into_generator();
    let mut schema = generator.into_root_schema_for::<T>();
    schema.remove("description");
    schema.insert("additionalProperties".to_owned(), false.into());
    schema.into()
}

/// Drops `null` as a choice, since a null argument is taken as absent before it is checked.
fn simplify(schema: &mut Schema) {
    schema.remove("title");
    schema.remove("format");
    if let Some(Value::Array(choices)) = schema.get_mut("enum") {
        choices.retain(|choice| !choice.is_null());
    }
    if let Some(Value::Array(types)) = schema.get("type") {
        let real = types.iter().find(|kind| *kind != "null").cloned();
        schema.insert("type".to_owned(), real.unwrap_or_default());
    }
}
