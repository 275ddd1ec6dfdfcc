//! What an assistant is made from, and how the environment sets it.

use std::{env, path::PathBuf, sync::Arc};

use agent::ToolSource;
use base::{Clock, Code, Error, Home, Result, SystemClock, Text, text};
use extensions::mcp::gallery;
use llm::Patience;
use sandbox::Sandbox;
use secrecy::SecretString;
use store::Actor;

use crate::built_in::ModelRow;

pub type SourceWrapper = Arc<dyn Fn(Arc<dyn ToolSource>) -> Arc<dyn ToolSource> + Send + Sync>;

/// All that an assistant is made from. It reads no global state after this.
#[non_exhaustive]
pub struct Options {
    pub home: Home,
    /// Where downloaded models are.
    pub models: PathBuf,
    /// A mirror of Hugging Face to download them from.
    pub hub: Option<String>,
    /// The chat models that can be downloaded. The first is the default.
    pub chat_models: Vec<ModelRow>,
    /// The servers that "Add a server" offers.
    pub gallery: Vec<gallery::Entry>,
    /// Where other apps keep skills that can be offered.
    pub user_home: Option<PathBuf>,
    pub clock: Arc<dyn Clock>,
    /// Who sends the commands.
    pub actor: Actor,
    /// Whether a hook or a shell that Factotum started sends them, so that none is a person's yes.
    pub automated: bool,
    /// Used instead of the saved providers.
    pub provider: Option<FixedProvider>,
    /// The user's word that its model runs on this computer.
    pub provider_is_local: bool,
    /// Whether it is asked as a small model. Absent to go by its size.
    pub provider_is_small: Option<bool>,
    pub patience: Patience,
    /// Used instead of the saved one, and never saved.
    pub sync_password: Option<SecretString>,
    /// Where to look for Ollama, if not in its usual place.
    pub ollama_host: Option<String>,
    /// What confines the model's shell commands.
    pub sandbox: Sandbox,
    /// The program in which files are parsed and the built-in model runs. Its `main` begins with
    /// `serve_if_worker`.
    pub worker: PathBuf,
    /// The command line, which other apps start as their MCP server.
    pub command: PathBuf,
    /// Whether a program that is given none of our variables finds `home` by itself.
    pub has_usual_home: bool,
    /// Tools besides the built-in ones.
    pub tools: Vec<Arc<dyn ToolSource>>,
    /// Every source of tools, built in or not, is replaced by what this makes of it.
    pub wrap_tools: SourceWrapper,
}

impl Options {
    pub fn new(home: Home, actor: Actor) -> Self {
        Self {
            models: home.path().join("models"),
            hub: None,
            chat_models: ModelRow::shipped(),
            gallery: gallery::entries().to_vec(),
            user_home: None,
            home,
            clock: Arc::new(SystemClock),
            actor,
            automated: false,
            provider: None,
            provider_is_local: false,
            provider_is_small: None,
            patience: Patience::default(),
            sync_password: None,
            ollama_host: None,
            sandbox: Sandbox::default(),
            worker: command_program(),
            command: command_program(),
            has_usual_home: false,
            tools: Vec::new(),
            wrap_tools: Arc::new(|source| source),
        }
    }

    /// Follows the `FACTOTUM_*` variables and `OLLAMA_HOST`.
    pub fn from_environment(actor: Actor) -> Result<Self> {
        // What is not a number is refused along with what is too small.
        let window =
            variable("FACTOTUM_CONTEXT_TOKENS").map(|tokens| tokens.trim().parse().unwrap_or(0));
        check_window(window)?;
        let usual = Self::new(Home::from_environment()?, actor);
        Ok(Self {
            models: base::models_folder().unwrap_or_else(|| usual.models.clone()),
            automated: env::var_os("FACTOTUM_AUTOMATED").is_some(),
            has_usual_home: variable("FACTOTUM_HOME").or(variable("XDG_DATA_HOME")).is_none(),
            hub: variable("HF_ENDPOINT"),
            user_home: env::home_dir(),
            provider: variable("FACTOTUM_BASE_URL").map(|base_url| FixedProvider {
                base_url,
                model: variable("FACTOTUM_MODEL").unwrap_or_default(),
                key: variable("FACTOTUM_API_KEY").map(Into::into),
                window,
            }),
            provider_is_local: switch("FACTOTUM_LOCAL", local_advice)?.unwrap_or_default(),
            provider_is_small: switch("FACTOTUM_SMALL_MODEL", small_advice)?,
            sync_password: variable("FACTOTUM_SYNC_PASSWORD").map(Into::into),
            ollama_host: variable("OLLAMA_HOST"),
            worker: env::current_exe().unwrap_or_else(|_| usual.worker.clone()),
            ..usual
        })
    }
}

/// A provider for this process alone, of which nothing is saved.
#[derive(Clone)]
pub struct FixedProvider {
    pub base_url: String,
    pub model: String,
    pub key: Option<SecretString>,
    pub window: Option<u32>,
}

pub(crate) fn check_window(tokens: Option<u32>) -> Result<()> {
    const SMALLEST: u32 = 4_000;
    if tokens.is_none_or(|tokens| tokens >= SMALLEST) {
        return Ok(());
    }
    Err(Error::new(
        Code::BadWindow,
        text!(
            "The context window must be a number of tokens, and at least {SMALLEST}.",
            "上下文窗口必须是不小于 {SMALLEST} 的 token 数。"
        ),
        text!(
            "Enter a number such as 32768, in Settings or in FACTOTUM_CONTEXT_TOKENS.",
            "请在设置或 FACTOTUM_CONTEXT_TOKENS 中填写，例如 32768。"
        ),
    ))
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}

/// Reads a variable that is 1 or 0.
fn switch(name: &str, advice: fn() -> Text) -> Result<Option<bool>> {
    match variable(name).map(|value| value.trim().to_lowercase()).as_deref() {
        Some("1" | "true" | "yes") => Ok(Some(true)),
        Some("0" | "false" | "no") => Ok(Some(false)),
        None => Ok(None),
        Some(_) => Err(Error::new(
            "bad_variable",
            text!("{name} must be 1 or 0.", "{name} 必须是 1 或 0。"),
            advice(),
        )),
    }
}

fn local_advice() -> Text {
    text!(
        "Set it to 1 if the model runs on this computer, or unset it.",
        "如果模型在这台电脑上运行，请将它设为 1，否则请取消该变量。"
    )
}

fn small_advice() -> Text {
    text!(
        "Set it to 1 to treat the model as a small model, or unset it to let Factotum decide \
         from the model's size.",
        "如需将模型当作小模型，请将它设为 1；如需按模型大小判断，请取消该变量。"
    )
}

/// The `factotum` beside this program or one folder up, which is where it is for a test. Otherwise
/// its name, to be found on the `PATH`.
fn command_program() -> PathBuf {
    let name = format!("factotum{}", env::consts::EXE_SUFFIX);
    let own = env::current_exe().unwrap_or_default();
    let mut near = own.ancestors().skip(1).take(2).map(|folder| folder.join(&name));
    near.find(|path| path.is_file()).unwrap_or_else(|| PathBuf::from(&name))
}
