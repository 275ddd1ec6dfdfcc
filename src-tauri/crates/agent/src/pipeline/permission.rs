//! Whether a call may run. Only the user's own choices decide it.

use base::{Code, Error, Result, text};
use store::{Attempt, Decision};

use crate::{
    events::{Answer, Ask},
    hooks::Ruling,
    model::Masks,
    tool::{Effect, Permission, Permissions, Review, Scene, Spec},
};

/// `hooks` is what the user's hooks made of the call.
pub(super) async fn decide(
    scene: &Scene,
    attempt: &Attempt,
    spec: &Spec,
    Review { preview, must_ask, verb }: Review,
    hooks: Option<&Ruling>,
    confirmed: bool,
) -> Result<Decision> {
    let Attempt { actor, tool, source, arguments, .. } = attempt.clone();
    let leaves = spec.origin.is_some() || spec.effect == Effect::Outside;
    let private = if leaves {
        scene.store.chat_state().get::<Masks>(scene.root.0)?.within(&arguments)
    } else {
        Vec::new()
    };
    let every_time = must_ask || matches!(hooks, Some(Ruling::Ask));
    match (scene.store.settings().get::<Permissions>()?.of(spec), hooks) {
        (Permission::Deny, _) | (_, Some(Ruling::Block(_))) => return Ok(Decision::Blocked),
        _ if every_time || !private.is_empty() => {}
        _ if confirmed => return Ok(Decision::Approved),
        (Permission::Allow, _) | (_, Some(Ruling::Allow)) => return Ok(Decision::Allowed),
        (Permission::Ask, _) => {}
    }
    // Another app's word that the user agreed is not the user's own.
    if scene.client.is_some() {
        return Ok(Decision::Blocked);
    }
    let repeated = scene.family.has_made_outside_call(spec.name(), &arguments);
    let ask =
        Ask::Approval { tool, source, arguments, private, preview, verb, every_time, repeated };
    Ok(match scene.ask(actor, ask).await {
        Answer::Always if !every_time => {
            Permissions::choose(&scene.store, &[spec], Permission::Allow)?;
            Decision::Approved
        }
        Answer::Once | Answer::Always => Decision::Approved,
        Answer::Deny | Answer::Submit { .. } | Answer::Pick { .. } => Decision::Denied,
    })
}

/// Why a call that no hook blocked did not run.
pub(super) fn refusal(scene: &Scene, spec: &Spec) -> Result<Error> {
    let is_forbidden = scene.store.settings().get::<Permissions>()?.of(spec) == Permission::Deny;
    Ok(if scene.client.is_some() && !is_forbidden { needs_approval(spec) } else { denied(spec) })
}

fn needs_approval(spec: &Spec) -> Error {
    let tool = spec.title();
    Error::new(
        "needs_approval",
        text!(
            "{tool} needs approval, which cannot be given from another app. Nothing was done.",
            "{tool} 需要批准，而其他应用无法代为批准。未执行任何操作。"
        ),
        text!(
            "The user can do this in Factotum, or allow the tool there in Settings > Tools.",
            "可以在 Factotum 中完成此操作，或在“设置 > 工具”中允许该工具。"
        ),
    )
}

fn denied(spec: &Spec) -> Error {
    let tool = spec.title();
    Error::new(
        Code::Denied,
        text!("{tool} was not allowed to run.", "{tool} 未获准运行。"),
        text!(
            "Nothing was done. Do not try it another way.",
            "未执行任何操作，也不会换一种方式重试。"
        ),
    )
}
