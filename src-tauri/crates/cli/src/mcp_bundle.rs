//! `factotum mcp import`, for a bundle: shows it, asks for its settings, and installs it.

use std::{
    collections::BTreeMap,
    io::{self, IsTerminal},
    path::PathBuf,
};

use assistant::{
    Answer, Assistant, BundleChoice, BundleOption, BundlePreview, Endpoint, ImportedServer,
};
use base::{Error, Result, text};
use clap::Args;

use crate::{
    given::unhidden,
    output::{Output, printable},
    questions::{approve, typed},
};

const HIDDEN: &str = "••••••";

type Values = BTreeMap<String, Vec<String>>;

#[derive(Args)]
pub(crate) struct Answers {
    /// Set one of a bundle's settings. Repeat this option to give a list of values
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = pair)]
    pub(crate) settings: Vec<(String, String)>,
    /// Install a bundle without asking, using the defaults for any settings you don't provide
    #[arg(long)]
    yes: bool,
}

fn pair(argument: &str) -> Result<(String, String), &'static str> {
    let (key, value) = argument.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.to_owned(), value.to_owned()))
}

pub(crate) async fn install(
    assistant: &Assistant,
    output: &mut Output,
    path: PathBuf,
    Answers { settings, yes }: Answers,
) -> Result<ImportedServer> {
    let preview = assistant.servers().preview_bundle(path.clone()).await?;
    let mut values = Values::new();
    for (key, value) in settings {
        if preview.options.iter().all(|option| option.key != key) {
            return Err(no_such_setting(&key, &preview));
        }
        values.entry(key).or_default().push(value);
    }
    describe(output, &preview, &values);
    preview.problem.map_or(Ok(()), Err)?;
    if !yes && approve(output, &unhidden(&preview.name), false) != Answer::Once {
        return Err(not_installed());
    }
    for option in &preview.options {
        let is_lacking = option.required && option.values.is_empty() && option.kept == 0;
        let can_ask = if io::stdin().is_terminal() {
            !yes || is_lacking
        } else {
            is_lacking && option.sensitive
        };
        if can_ask && !values.contains_key(&option.key) {
            let entered = ask(output, option)?;
            values.extend((!entered.is_empty()).then(|| (option.key.clone(), entered)));
        }
    }
    let hide =
        |(key, values): (_, Vec<String>)| (key, values.into_iter().map(Into::into).collect());
    let choice =
        BundleChoice { path, key: preview.key, values: values.into_iter().map(hide).collect() };
    assistant.servers().install_bundle(choice).await.map_err(|error| match &*error.code {
        "bad_bundle_setting" => Error {
            suggestion: text!(
                "Provide it with --set KEY=VALUE. The available keys are listed above.",
                "请使用 --set 键=值 提供，可用的键已在上方列出。"
            ),
            ..error
        },
        _ => error,
    })
}

fn describe(output: &mut Output, preview: &BundlePreview, given: &Values) {
    let [title, version, author, description] =
        [&preview.title, &preview.bundle.version, &preview.bundle.author, &preview.description]
            .map(|words| unhidden(words));
    output.warn(&text!(
        "{title} {version}, by {author} (not verified)\n  {description}",
        "{title} {version}，作者：{author}（未经验证）\n  {description}"
    ));
    if let Some(old) = preview.replaces.as_deref().map(unhidden) {
        output.warn(&text!("This replaces version {old}.", "这将替换版本 {old}。"));
    }
    let mut lines = Vec::new();
    if let Endpoint::Program { command, args, .. } = &preview.endpoint {
        lines.push([command].into_iter().chain(args).map(quoted).collect::<Vec<_>>().join(" "));
    }
    for variable in &preview.variables {
        let value = variable.value.as_ref().map_or(HIDDEN.to_owned(), quoted);
        lines.push(format!("{}={value}", unhidden(&variable.name)));
    }
    let lines = lines.join("\n  ");
    output.warn(&text!(
        "The bundle will run this command with your permissions:\n  {lines}",
        "此扩展包将以你的权限运行以下命令：\n  {lines}"
    ));
    if !preview.options.is_empty() {
        output.warn(&text!("Settings:", "设置项："));
    }
    for option in &preview.options {
        let values = given.get(&option.key).unwrap_or(&option.values);
        let shown = if option.kept > 0 || (option.sensitive && !values.is_empty()) {
            HIDDEN.to_owned()
        } else {
            values.iter().map(quoted).collect::<Vec<_>>().join(" ")
        };
        let (key, title) = (unhidden(&option.key), unhidden(&option.title));
        output.warn(&text!("  {key}={shown}  ({title})", "  {key}={shown}（{title}）"));
    }
}

fn quoted(word: &String) -> String {
    let is_plain = !word.is_empty() && !word.contains([' ', '"']);
    unhidden(&if is_plain { word.clone() } else { format!("{word:?}") })
}

/// Nothing if the user leaves it as it is.
fn ask(output: &mut Output, option: &BundleOption) -> Result<Vec<String>> {
    let (title, description) = (unhidden(&option.title), unhidden(&option.description));
    let mut lines = Vec::new();
    if !io::stdin().is_terminal() {
        lines.push(typed());
    } else if option.multiple {
        output.warn(&text!(
            "{title}: {description}\nEnter one value per line, then an empty line to finish. To \
             keep the current value, just press Enter.",
            "{title}：{description}\n每行输入一个，以空行结束；直接按回车则保持不变。"
        ));
        lines.extend(std::iter::repeat_with(typed).take_while(|line| !line.is_empty()));
    } else {
        output.warn(&text!(
            "{title}: {description}\nEnter a value, or press Enter to keep the current one.",
            "{title}：{description}\n请输入；直接按回车则保持不变。"
        ));
        let failed = |cause| Error::file("standard input".as_ref(), &cause);
        lines.push(if option.sensitive {
            rpassword::read_password().map_err(failed)?
        } else {
            typed()
        });
    }
    lines.retain(|line| !line.is_empty());
    Ok(lines)
}

fn no_such_setting(key: &str, preview: &BundlePreview) -> Error {
    let keys: Vec<_> = preview.options.iter().map(|option| option.key.as_str()).collect();
    let (key, keys) = (printable(key), keys.join(", "));
    Error::new(
        "bad_bundle_setting",
        text!("The bundle has no setting called {key}.", "该扩展包没有名为 {key} 的设置。"),
        text!("Use one of these: {keys}", "可用的设置有：{keys}"),
    )
}

fn not_installed() -> Error {
    Error::new(
        "not_installed",
        text!("The bundle was not installed.", "扩展包未安装。"),
        text!(
            "To install it, run the command in a terminal and answer yes, or add --yes.",
            "如需安装，请在终端中回答“是”，或加上 --yes。"
        ),
    )
}
