//! How a turn asks a model: which one, and within what limits on rounds and spending.

use std::sync::atomic::Ordering;

use base::{Error, Locking, Result, text, tokens::estimate_tokens};
use llm::{Completion, Delta, Message, Request};
use store::UsageOf;

use crate::{
    events::{Answer, Ask},
    job::Unattended,
    model::{Account, Bill, Connection, Hold, Purpose, Shares, Spending, question},
    tool::Scene,
};

/// One question to the turn's model, with no history and no tools.
pub async fn ask_model(scene: &Scene, system: &str, text: String) -> Result<String> {
    let connection = connect(scene).await?;
    admit(scene, &connection).await?;
    let (window, _) = scene.gateway.window(&connection).await?;
    ask_once(scene, &connection, (Purpose::Reply, window), system, text).await
}

pub(crate) async fn ask_once(
    scene: &Scene,
    connection: &Connection,
    (purpose, window): (Purpose, usize),
    system: &str,
    text: String,
) -> Result<String> {
    let tokens = Shares {
        system: estimate_tokens(system),
        history: estimate_tokens(&text),
        ..Shares::default()
    };
    let account = Account { purpose, window, tokens, ..Account::default() };
    let answer = complete(scene, connection, question(system, text), account, &mut drop).await?;
    Ok(answer.reply.text.trim().to_owned())
}

pub(crate) async fn complete(
    scene: &Scene,
    connection: &Connection,
    request: Request,
    account: Account,
    on_delta: &mut (dyn FnMut(Delta) + Send),
) -> Result<Completion> {
    let follows_a_result = matches!(request.messages.last(), Some(Message::Tool { .. }));
    let may_be_empty = follows_a_result && !scene.unspoken()?.is_empty();
    let bill = Bill { root: scene.root, turn: scene.turn, account, may_be_empty };
    scene.gateway.complete(connection, request, Some(bill), on_delta).await
}

/// The chat's model, or the one that its holder's file names.
pub(crate) async fn connect(scene: &Scene) -> Result<Connection> {
    let instead = scene.role.holder().and_then(|holder| holder.model.as_deref());
    scene.job().models.connect(scene.store.chats().get(scene.chat)?.model, instead).await
}

/// To be called before each request but a summary's.
pub(crate) async fn admit(scene: &Scene, connection: &Connection) -> Result<()> {
    scene.family.take_round()?;
    check_allowance(scene)?;
    check_limit(scene, connection).await
}

/// A summary can be made without a model, so the user is not asked to allow one.
pub(crate) fn admit_summariser(scene: &Scene, connection: &Connection) -> Result<()> {
    match hold(scene, connection)? {
        Some(hold) if hold.is_strict() => Err(hold.error()),
        _ => Ok(()),
    }
}

async fn check_limit(scene: &Scene, connection: &Connection) -> Result<()> {
    let is_attended = scene.job().unattended.is_none();
    let Some(hold) = hold(scene, connection)?.filter(|hold| is_attended || hold.is_strict()) else {
        return Ok(());
    };
    let (refusal, is_reached, model) =
        (hold.error(), hold.uncounted.is_none(), connection.model.id());
    let Hold { spent, limit, currency, uncounted } = hold;
    match scene.ask(scene.actor(), Ask::Spend { spent, limit, currency, uncounted }).await {
        Answer::Once if is_reached => scene.family.may_overspend.store(true, Ordering::Relaxed),
        Answer::Once => {
            scene.family.may_go_uncounted.locked().insert(model);
        }
        Answer::Always => {
            let month = scene.store.now().date().first_of_month();
            scene.store.settings().update(|spending: &mut Spending| {
                if is_reached {
                    spending.waived = Some(month);
                } else {
                    spending.uncounted.retain(|_, allowed| *allowed == month);
                    spending.uncounted.insert(model, month);
                }
            })?;
        }
        Answer::Deny | Answer::Submit { .. } | Answer::Pick { .. } => return Err(refusal),
    }
    Ok(())
}

/// Why the monthly limit keeps this model from being asked, unless the user has let this turn go on.
fn hold(scene: &Scene, connection: &Connection) -> Result<Option<Hold>> {
    if scene.family.may_overspend.load(Ordering::Relaxed) {
        return Ok(None);
    }
    let spending: Spending = scene.store.settings().get()?;
    let hold = spending.hold(&scene.store, connection)?;
    let Some(Hold { uncounted: Some(uncounted), .. }) = &hold else { return Ok(hold) };
    // It may be neither a provider's own model nor one that has been used, and must still be listed.
    let offer = Some((connection.tariff.seller.clone(), uncounted.model.clone()));
    if spending.last_uncounted != offer {
        scene.store.settings().update(|stored: &mut Spending| stored.last_uncounted = offer)?;
    }
    let is_allowed = scene.family.may_go_uncounted.locked().contains(&connection.model.id());
    Ok(hold.filter(|_| !is_allowed))
}

/// A routine's run is ended at its own limit, since nobody is there to ask.
fn check_allowance(scene: &Scene) -> Result<()> {
    let Some(Unattended { routine, max_tokens, max_cost }) = &scene.job().unattended else {
        return Ok(());
    };
    let spending: Spending = scene.store.settings().get()?;
    let used = spending.total(&scene.store.usage().of(UsageOf::Turn(scene.root.1))?);
    if used.input + used.output < i64::from(*max_tokens)
        && max_cost.is_none_or(|most| used.cost < most)
    {
        return Ok(());
    }
    Err(Error::new(
        "routine_limit",
        text!(
            "“{routine}” reached its spending limit for a single run.",
            "“{routine}”已达到单次运行的支出上限。"
        ),
        text!(
            "Raise its limit in Routines, or give it less to do.",
            "请在“例行事务”中提高上限，或减少它的工作量。"
        ),
    ))
}
