//! The dates and switches in a VTODO's properties.

use base::text;
use jiff::{Span, tz::TimeZone};
use when::When;

use super::lines::{Component, Property};
use crate::{
    dates::{Dates, Moment, minutes},
    draft::Draft,
    words,
    zone_names::named_zone,
};

pub(super) fn moment(draft: &mut Draft, property: &Property, dates: &mut Dates) -> Option<Moment> {
    let moment = dates.moment(draft, &property.name, &property.value)?;
    let Some(id) = property.parameter("TZID").filter(|_| matches!(moment, Moment::Local(_))) else {
        return Some(moment);
    };
    let zone = named_zone(id).or_else(|| dates.defined_zones.get(id).cloned());
    if zone.is_none() {
        let name = &property.name;
        draft.warnings.push(text!(
            "The time zone “{id}” is not recognised, so {name} was read as your local time.",
            "无法识别时区“{id}”，已将 {name} 按你的本地时间导入。"
        ));
    }
    Some(moment.in_zone(zone.as_ref()))
}

pub(super) fn later(moment: &Moment, span: Span) -> Option<Moment> {
    let later = match moment {
        Moment::Day(day) if minutes(span)? % (24 * 60) == 0 => {
            Moment::Day(day.checked_add(span).ok()?)
        }
        Moment::Day(day) => Moment::Local(day.at(0, 0, 0, 0).checked_add(span).ok()?),
        Moment::Local(at) => Moment::Local(at.checked_add(span).ok()?),
        Moment::Zoned(at) => Moment::Zoned(at.checked_add(span).ok()?),
    };
    (later.when(&TimeZone::UTC).date().year() > 1).then_some(later)
}

/// A date or time without its zone.
pub(super) fn as_written(todo: &Component, name: &str) -> Option<When> {
    Some(Moment::iso(todo.value(name)?)?.when(&TimeZone::UTC))
}

pub(super) fn says_yes(todo: &Component, name: &str) -> bool {
    todo.value(name).and_then(words::answer) == Some(true)
}
