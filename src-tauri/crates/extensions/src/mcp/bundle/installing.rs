//! Shows a bundle, and then installs it or updates the server that it is another version of.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use base::{Error, Result, one_line, shorten, text};
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    archive::Archive,
    compatibility::{check_platform, check_runtime, use_installed_python},
    folders::{InstalledBundle, LOCK},
    manifest::Command,
    options::{BundleOption, variable_name},
    recipe::Recipe,
};
use crate::mcp::{
    config::{Config, Endpoint, Saved, Stored, Variable},
    draft::{MAX_NAME, VariableDraft},
    import::{ImportedServer, not_stored},
    manager::Servers,
    view::VariableView,
};

/// A first start may download what the bundle depends on.
const TIMEOUT_SECONDS: u32 = 60;

/// Nothing has been unpacked or run.
#[derive(Clone, Debug, Serialize, TS)]
pub struct BundlePreview {
    /// Chooses it for the installation, for as long as the file stays the same.
    pub key: String,
    /// The server's.
    pub name: String,
    pub title: String,
    pub description: String,
    pub bundle: InstalledBundle,
    /// The installed version that it would take the place of.
    pub replaces: Option<String>,
    /// Each option is in it as the variable that will hold its value.
    pub endpoint: Endpoint,
    pub variables: Vec<VariableView>,
    pub options: Vec<BundleOption>,
    /// Why it cannot run on this computer.
    pub problem: Option<Error>,
}

#[derive(Clone, Deserialize, TS)]
pub struct BundleChoice {
    pub path: PathBuf,
    pub key: String,
    /// By each option's key. One that is left out has the values that were shown.
    #[ts(as = "BTreeMap<String, Vec<String>>")]
    pub values: BTreeMap<String, Vec<SecretString>>,
}

struct Examined {
    archive: Archive,
    command: Command,
    old: Option<Config>,
    shown: BundlePreview,
}

impl Servers {
    pub async fn preview_bundle(&self, path: &Path) -> Result<BundlePreview> {
        Ok(self.examine(path).await?.shown)
    }

    /// Starts to connect to it. Until its files are all in place, nothing is changed.
    pub async fn install_bundle(&self, choice: &BundleChoice) -> Result<ImportedServer> {
        let home = self.shared.store.home().clone();
        let lock = base::blocking(move || home.lock(LOCK)).await?;
        let examined = self.examine(&choice.path).await?;
        if examined.shown.key != choice.key {
            return Err(changed());
        }
        examined.shown.problem.clone().map_or(Ok(()), Err)?;
        let mut config = self.config_of(&examined, choice)?;

        let Examined { archive, command, old, shown } = examined;
        self.unpack(archive, &command.program, &shown.bundle, old.as_ref()).await?;

        let mut refusal = None;
        // An old secret that is only in memory gets another chance, as the warning promised.
        let left = self.keep_secrets(&mut config, None, &mut refusal).await;
        let warning = refusal.map(|cause| not_stored(&left, &cause));
        let replaced = old.as_ref().and_then(|old| old.launch.bundle.clone());
        let id = self.commit(config, old).await?;
        drop(lock);
        self.remove_unused_folders(replaced.unwrap_or(shown.bundle)).await;
        Ok(ImportedServer { id, name: shown.name, warning })
    }

    async fn examine(&self, path: &Path) -> Result<Examined> {
        let path = path.to_owned();
        let archive = base::blocking(move || Archive::open(&path)).await?;
        let manifest = &archive.manifest;
        let user = self.shared.user_variables().await;
        let mut command = manifest.command()?;
        use_installed_python(&mut command, user);
        let bundle = InstalledBundle::of(&archive, &command);
        let problem = match check_platform(manifest) {
            Ok(()) => check_runtime(manifest, &command.program, user).await.err(),
            Err(problem) => Some(problem),
        };

        let Saved(servers) = self.shared.store.settings().get()?;
        let is_same =
            |other: &InstalledBundle| other.name == bundle.name && other.author == bundle.author;
        let old =
            servers.iter().find(|old| old.launch.bundle.as_ref().is_some_and(is_same)).cloned();
        let name =
            old.as_ref().map_or_else(|| free_name(&bundle, &servers), |old| old.name.clone());
        let option = |(key, declared): &(String, _)| {
            BundleOption::of(key, declared, old.as_ref(), &self.shared.keychain)
        };
        let options: Vec<_> = manifest.options.iter().map(option).collect();
        let (endpoint, mut variables) = outline(&bundle, &command, &options);
        let added = old.iter().flat_map(|old| added_variables(old, &bundle));
        variables.extend(added.map(|variable| VariableView::of(variable, &self.shared.keychain)));
        let shown = BundlePreview {
            key: archive.digest.clone(),
            title: shorten(manifest.display_name.as_ref().unwrap_or(&manifest.name), 100),
            description: shorten(&manifest.description, 500),
            replaces: old.as_ref().and_then(|old| Some(old.launch.bundle.clone()?.version)),
            name,
            bundle,
            endpoint,
            variables,
            options,
            problem,
        };
        Ok(Examined { archive, command, old, shown })
    }

    fn config_of(&self, examined: &Examined, choice: &BundleChoice) -> Result<Config> {
        let Examined { command, old, shown, .. } = examined;
        let mut recipe = Recipe { bundle: &shown.bundle, command, options: BTreeMap::new() };
        for option in &shown.options {
            let variables = option.variables(choice.values.get(&option.key))?;
            recipe.options.insert(&option.key, (variables, option.multiple));
        }
        let mut config = recipe.draft(&shown.name).into_config(None, &self.shared.keychain)?;
        config.timeout_seconds = TIMEOUT_SECONDS;
        config.launch.bundle = Some(shown.bundle.clone());
        let Some(old) = old else { return Ok(config) };

        config.id.clone_from(&old.id);
        config.timeout_seconds = old.timeout_seconds;
        config.launch.enabled = old.launch.enabled;
        // Trust was given to one program, and not to whatever comes under its name.
        let is_same = |installed: &InstalledBundle| installed.folder == shown.bundle.folder;
        config.trusted = old.trusted && old.launch.bundle.as_ref().is_some_and(is_same);
        for variable in &mut config.launch.variables {
            let kept = old.launch.variables.iter().find(|kept| kept.name == variable.name);
            if let (Stored::Missing, Some(kept)) = (&variable.value, kept) {
                variable.value = kept.value.clone();
            }
        }
        config.launch.variables.extend(added_variables(old, &shown.bundle).into_iter().cloned());
        Ok(config)
    }
}

/// Those that the user gave the server, and that neither version's manifest has.
fn added_variables<'a>(old: &'a Config, new: &InstalledBundle) -> Vec<&'a Variable> {
    let is_added = |variable: &&Variable| {
        // `SECRET_1` and so on hold what looked like a secret in the old command.
        let number = variable.name.strip_prefix("SECRET_");
        let was_in_command = number.is_some_and(|number| number.parse::<u32>().is_ok());
        let mut versions = old.launch.bundle.iter().chain([new]);
        !was_in_command && !versions.any(|version| version.declares(&variable.name))
    };
    old.launch.variables.iter().filter(is_added).collect()
}

/// The command and the manifest's own variables, before any option has its value.
fn outline(
    bundle: &InstalledBundle,
    command: &Command,
    options: &[BundleOption],
) -> (Endpoint, Vec<VariableView>) {
    let mut recipe = Recipe { bundle, command, options: BTreeMap::new() };
    for BundleOption { key, multiple, .. } in options {
        let variable = VariableDraft { name: variable_name(key, 0), value: None, secret: None };
        recipe.options.insert(key, (vec![variable], *multiple));
    }
    let draft = recipe.draft("");
    let show = |VariableDraft { name, value, .. }| {
        let value = Some(value?.expose_secret().to_owned());
        Some(VariableView { name, value, secret: false, missing: false, unreadable: false })
    };
    (draft.endpoint, draft.variables.into_iter().flatten().filter_map(show).collect())
}

/// A space would not do after `/` or `@` in a message.
fn free_name(bundle: &InstalledBundle, servers: &[Config]) -> String {
    let first = shorten(&one_line(&bundle.name).replace(' ', "-"), MAX_NAME - 4);
    let numbered = (2..).map(|number| format!("{first}-{number}"));
    let is_free = |name: &String| servers.iter().all(|server| server.name != *name);
    [first.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

fn changed() -> Error {
    Error::new(
        "file_changed",
        text!(
            "The bundle has changed since you previewed it, so it was not installed.",
            "预览之后扩展包已发生变化，因此没有安装。"
        ),
        text!("Preview it again, then install it.", "请重新预览后再安装。"),
    )
}
