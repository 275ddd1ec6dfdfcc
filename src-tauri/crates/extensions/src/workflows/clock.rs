//! The `clock` filter of a template.

/// Writes a time such as 15:00 on the user's clock. Any other text is left as it is.
pub(super) fn on_clock(time: &str, twelve_hour: bool, language: &str) -> String {
    let read = time.split_once(':').and_then(|(hour, rest)| Some((hour.parse::<u8>().ok()?, rest)));
    let Some((hour, minute)) = read.filter(|(hour, _)| twelve_hour && *hour < 24) else {
        return time.to_owned();
    };
    let (en, zh) = if hour < 12 { ("AM", "上午") } else { ("PM", "下午") };
    let hour = (hour + 11) % 12 + 1;
    if language == "zh" { format!("{zh}{hour}:{minute}") } else { format!("{hour}:{minute} {en}") }
}

#[cfg(test)]
mod tests {
    use super::on_clock;

    #[test]
    fn a_time_follows_the_clock_and_the_language() {
        assert_eq!(on_clock("00:05", true, "en"), "12:05 AM");
        assert_eq!(on_clock("12:00", true, "en"), "12:00 PM");
        assert_eq!(on_clock("15:30", true, "zh"), "下午3:30");
        assert_eq!(on_clock("15:30", false, "en"), "15:30");
        assert_eq!(on_clock("", true, "en"), "");
    }
}
