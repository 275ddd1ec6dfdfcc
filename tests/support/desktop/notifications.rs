//! A real notification server: dunst.

use std::fs;

use super::{Desktop, eventually};

impl Desktop {
    pub async fn start_notifications(&mut self) {
        // dunst runs a script for each notification, and lets a program pick among its actions.
        let (shown, action) = (self.write("shown", ""), self.write("action", ""));
        let record = self.script("record", &format!(r#"printf '%s\t%s\n' "$2" "$3" >>'{shown}'"#));
        let config = format!(
            "[global]\nmarkup = full\ndmenu = grep -m 1 -F -f {action}\n[record]\nscript = {record}\n"
        );
        let config = self.write("dunstrc", &config);
        self.serve("dunst", &["-config", &config]);
        self.wait_for_service("org.freedesktop.Notifications").await;
    }

    /// A time that has passed sets no reminder, and the next minute is a long wait. So the task is
    /// added from a zone to the west, where this minute is still to come.
    pub async fn add_task_due_now(&mut self, title: &str) {
        let here = self.variables.insert("TZ", "Etc/GMT+12".into()).expect("the desktop's zone");
        let now = jiff::Timestamp::now().in_tz(&here.to_string_lossy()).expect("a known zone");
        let added = self.factotum(&["add", &format!("{title} {}", now.strftime("%F %R"))]).await;
        assert_eq!(added[0]["title"], title);
        self.set("TZ", here);
    }

    /// Waits for a new notification of this title, and returns its body.
    pub async fn see_notification(&self, title: &str) -> String {
        let body = eventually(&format!("the notification “{title}”"), async || {
            let shown = fs::read_to_string(self.path("shown")).ok()?;
            let mut shown = shown.lines().filter_map(|line| line.split_once('\t'));
            shown.find(|(shown, _)| *shown == title).map(|(_, body)| body.to_owned())
        })
        .await;
        self.write("shown", "");
        body
    }

    pub async fn notifications_showing(&self) -> usize {
        self.run("dunstctl", &["count", "displayed"]).await.trim().parse().expect("a number")
    }

    /// Chooses an action of the notification on the screen, by its label.
    pub async fn answer_notification(&self, label: &str) {
        self.write("action", &format!("#{label} ("));
        self.run("dunstctl", &["context"]).await;
    }
}
