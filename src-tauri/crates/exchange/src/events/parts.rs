//! Cuts a calendar into its zones and its events. Zones may come last, so that takes two passes.

use base::{Error, Result, one_line, shorten, text};

use crate::ical::{Component, lines};

const MAX_NAME: usize = 100;

/// All of a file but its events.
#[derive(Default)]
pub(super) struct Outline {
    /// The calendar's own name and zone.
    pub own: Component,
    pub zones: Vec<ZonePart>,
    pub events: usize,
}

#[derive(Default)]
pub(super) struct ZonePart {
    pub own: Component,
    /// Its STANDARD and DAYLIGHT components.
    pub observances: Vec<Component>,
}

impl Outline {
    /// Refuses what is not a whole calendar, which would otherwise pass for one with fewer events.
    pub(super) fn of(text: &str) -> Result<Self> {
        let mut outline = Self::default();
        let (mut begun, mut open) = (false, false);
        let (mut in_zone, mut in_event) = (false, false);
        for line in lines(text) {
            let zone = outline.zones.last_mut().filter(|_| in_zone);
            match (line.name.as_str(), line.component().as_deref(), zone) {
                ("BEGIN", Some("VCALENDAR"), _) => (begun, open) = (true, true),
                ("END", Some("VCALENDAR"), _) => (open, in_event) = (false, false),
                ("BEGIN", Some("VEVENT"), _) => {
                    (begun, in_event, in_zone) = (true, true, false);
                    outline.events += 1;
                }
                ("END", Some("VEVENT"), _) => in_event = false,
                ("BEGIN", Some("VTIMEZONE"), _) => {
                    in_zone = true;
                    outline.zones.push(ZonePart::default());
                }
                ("END", Some("VTIMEZONE"), _) => in_zone = false,
                ("BEGIN", _, Some(zone)) => zone.observances.push(Component::default()),
                ("TZID", _, Some(zone)) => zone.own.properties.extend(line.property()),
                (_, None, Some(zone)) => {
                    let part = zone.observances.last_mut().unwrap_or(&mut zone.own);
                    part.properties.extend(line.property());
                }
                ("X-WR-CALNAME" | "X-WR-TIMEZONE" | "NAME", ..) if !in_event => {
                    outline.own.properties.extend(line.property());
                }
                _ => {}
            }
        }
        if !begun {
            return Err(not_a_calendar(text));
        }
        if open || in_event { Err(cut_off()) } else { Ok(outline) }
    }

    /// A calendar that is itself a subscription may be named by its address, which is a secret.
    pub(super) fn name(&self) -> Option<String> {
        let name = self.own.value("X-WR-CALNAME").or(self.own.value("NAME"))?;
        let name = name.replace("\\,", ",").replace("\\;", ";");
        (!name.contains("://")).then(|| shorten(&one_line(&name), MAX_NAME))
    }
}

/// Gives each event's own properties, without those of its alarms, and the line where it begins.
pub(super) fn each_event(text: &str, mut each: impl FnMut(u32, Component)) {
    let mut open = None::<(u32, Component)>;
    let mut depth = 0_usize;
    for line in lines(text) {
        match (line.name.as_str(), line.component().as_deref(), &mut open) {
            // Whatever comes next also ends an event that lacks its END line.
            (name, Some(kind @ ("VEVENT" | "VTODO" | "VTIMEZONE" | "VCALENDAR")), _) => {
                if let Some((number, event)) = open.take() {
                    each(number, event);
                }
                depth = 0;
                open = (name == "BEGIN" && kind == "VEVENT")
                    .then(|| (line.number, Component::default()));
            }
            ("BEGIN", ..) => depth += 1,
            ("END", ..) => depth = depth.saturating_sub(1),
            (_, _, Some((_, event))) if depth == 0 => event.properties.extend(line.property()),
            _ => {}
        }
    }
}

fn not_a_calendar(text: &str) -> Error {
    let message = if text.trim_start().starts_with('<') {
        text!(
            "This is a web page (perhaps a sign-in page), not a calendar.",
            "这是网页（例如登录页面），不是日历。"
        )
    } else if text.trim().is_empty() {
        text!("This is not a calendar: it is empty.", "这不是日历：内容为空。")
    } else {
        text!(
            "This is not a calendar: it has no BEGIN:VCALENDAR line.",
            "这不是日历：其中没有 BEGIN:VCALENDAR 这一行。"
        )
    };
    let next = text!(
        "Use a calendar address or file in iCalendar format. These usually end in .ics.",
        "请使用 iCalendar 格式的日历地址或文件，通常以 .ics 结尾。"
    );
    Error::new("not_icalendar", message, next)
}

fn cut_off() -> Error {
    Error::new(
        "calendar_cut_off",
        text!(
            "The calendar is incomplete: it is cut off before END:VCALENDAR.",
            "日历内容不完整，缺少结尾的 END:VCALENDAR。"
        ),
        text!("Try again, or export the calendar again.", "请重试，或重新导出日历。"),
    )
}
