//! Values that are known by their own shape, or by the syntax of a URL or a command.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{
    Hit, Sensitive, pattern,
    values::{Form, form, is_random},
};

/// How services begin their keys. The prefixes follow the rules of gitleaks
/// (<https://github.com/gitleaks/gitleaks>, MIT licence), with a few model providers added. Lengths
/// are left open, since services change them and a key that was cut short is still private.
const KEY_PREFIXES: &str = r"(?x)
    (?:sk|pk|rk|gsk|xai|pplx|nvapi|tvly|r8|hf|api_org|npm|pypi|rubygems|CLOJARS|dckr_pat
      |gh[pousr]|github_pat|gl(?:pat|dt|ft|rt|ptt|cbt|imt|oas|soat|ffct|agent|c|sa)
      |xox[a-z]|xapp|shp(?:at|ca|pa|ss)|shippo|sq0(?:atp|csp)|whsec|xkeysib|do[opr]_v1
      |pscale|pul|pnu|rdme|sgp|sntry[su]|lin_api|ntn|ops|p8e|ico|fo1|PMAK|NRAK|GOCSPX
      |AGE-SECRET-KEY)[-_]
    | (?:SG|hv[sb]|dp\.pt|ya29|dt0c01)\.
    | AIza|LTAI|AKID|ATATT3|GR1348941|dapi|sha256~|eyJrIjoi";

struct Shape {
    /// Its first group, if it has one, is the secret.
    pattern: Regex,
    confirm: fn(&str) -> bool,
}

/// Word boundaries are ASCII, since Chinese text runs right up to a key.
static SECRETS: LazyLock<Vec<Shape>> = LazyLock::new(|| {
    let shape = |source: &str, confirm| Shape { pattern: pattern(source), confirm };
    let argument = r#"(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"'-][^\s"']*))"#;
    vec![
        shape(
            r"(?s)-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z0-9 ]*-----|\z)",
            |_| true,
        ),
        shape(
            &format!(r"(?-u:\b)(?:{KEY_PREFIXES})[A-Za-z0-9_-]{{10,}}(?:\.[A-Za-z0-9_-]{{16,}})*"),
            is_random,
        ),
        shape(
            r"(?x) (?-u:\b) (?: (?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16} | SK[0-9a-f]{32} ) (?-u:\b)
             | eyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}
             | [0-9]{8,}:AA[A-Za-z0-9_-]{30,}
             | [A-Za-z0-9_~.]{3}[0-9]Q~[A-Za-z0-9_~.-]{31,}
             | (?:hooks\.slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/webhooks)
               /([A-Za-z0-9/_-]{20,})",
            |_| true,
        ),
        shape(
            r#"(?i-u:\bbearer|authorization["']?[:=] *["']?(?:basic|token|bot|apikey)) +([A-Za-z0-9._~+/=-]{8,})"#,
            |value| is_random(value) || form(value) >= Form::Mixed,
        ),
        shape(r#"://[^/:@\s"]*:([^/\s"]{3,})@[A-Za-z0-9\[]"#, is_given),
        shape(
            &format!(
                r"(?x) (?-u:\b) (?: (?:mysql[a-z]*|mariadb|7z)\ (?:[^\n|;]*?\ )?-p
                   | (?:sshpass|mongo[a-z]*|(?:docker|podman|az|oc)\ login)\ (?:[^\n|;]*?\ )??-p\ ?
                   | (?:sqlcmd|zip|unzip)\ (?:[^\n|;]*?\ )?-P\ 
                   | redis-cli\ (?:[^\n|;]*?\ )?-a\ 
                   | (?:requirepass|ConvertTo-SecureString|IDENTIFIED\ (?:WITH\ [a-z_0-9]+\ )?BY)\ 
                   | htpasswd\ -[a-zA-Z]*b[a-zA-Z]*\ \S+\ \S+\x20
                   | net\ user\ [^\s/]+\ 
                   | machine\ \S+\s+login\ \S+\s+password\ 
                 ) {argument}"
            ),
            is_given,
        ),
        shape(
            r#"(?x) (?-u:\b)(?:curl|wget|https?)\ (?:(?:[^\n]|\\\n)*?\s)??(?:-[a-zA-Z]*u|-a|--(?:proxy-)?user|--auth)[\ =]?["']?[^\s:"']*:([^\s"'/][^\s"']*)
             | (?-u:\b)(?i-u:identified\ by)\ '([^'\n]+)'
             | (?-u:\b)sqlplus\ [^\s/]+/([^\s@"']+)
             | :([^\s:"']+)["']?\ *\|\ *(?:sudo\ )?chpasswd"#,
            is_given,
        ),
        // A name and a password together, as in "login: ann / hunter22".
        shape(
            r#"(?x) (?: (?i-u:\b(?:log\ ?in|sign\ in|credentials|creds|wi-?fi)(?:\ (?:is|are|with|as))?) | [账帐][号户]是? )
               [\ :=*]* [A-Za-z][A-Za-z0-9._@-]* (?:\ ?/\ ?|:) ([!\#-&*+\--.0-;=?-Z^_a-z~]*[!\#-&+0-9@-Za-z])"#,
            |value| form(value) >= Form::Mixed,
        ),
    ]
});

static EMAIL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)*\.[A-Za-z]{2,}"));
static PHONE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\+[0-9]{1,3}(?:[ -]?\(?[0-9]{2,4}\)?){3,5}|(?-u:\b)1[3-9][0-9](?:[ -]?[0-9]{4}){2}(?-u:\b)|(?:\([0-9]{3}\) ?|(?-u:\b)[0-9]{3}[.-])[0-9]{3}[.-][0-9]{4}(?-u:\b)",
    )
});

pub(super) fn find(text: &str, wanted: &[Sensitive]) -> Vec<Hit> {
    let mut hits = logins(text);
    for Shape { pattern, confirm } in SECRETS.iter() {
        let secrets = pattern
            .captures_iter(text)
            .filter_map(|found| found.iter().skip(1).flatten().next().or(found.get(0)));
        let secrets = secrets.filter(|secret| confirm(secret.as_str()));
        hits.extend(secrets.map(|secret| (secret.range(), Sensitive::Secret)));
    }
    for (kind, pattern) in [(Sensitive::Email, &EMAIL), (Sensitive::Phone, &PHONE)] {
        if wanted.contains(&kind) {
            hits.extend(pattern.find_iter(text).map(|found| (found.range(), kind)));
        }
    }
    hits
}

/// The password in `name:password@host`, which with no scheme is much like a labelled address.
fn logins(text: &str) -> Vec<Hit> {
    static LOGIN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"([A-Za-z][A-Za-z0-9._-]*):([!-~&&[^"':/]]{4,})@([A-Za-z0-9][A-Za-z0-9.:-]*)"#)
    });
    const BEFORE_AN_ADDRESS: &[&str] = &[
        "mailto", "mail", "email", "e-mail", "to", "from", "cc", "bcc", "contact", "sip", "xmpp",
        "user", "username", "login", "account", "ssh", "npm",
    ];
    let password = |found: Captures<'_>| {
        let (name, password) = (&found[1], found.get(2)?);
        let host = found[3].trim_end_matches(['.', ':']);
        let has_port = host.contains(':');
        let is_a_server = has_port || host.contains('.') || ["localhost", "tcp"].contains(&host);
        let address = EMAIL.find(&found[0][name.len() + 1..]);
        let may_be_mail = !has_port && address.is_some_and(|address| address.start() == 0);
        let is_labelled = BEFORE_AN_ADDRESS.contains(&name) || name.starts_with(char::is_uppercase);
        let is_password = match form(password.as_str()) {
            _ if host.starts_with("sha256:") => false,
            Form::Mixed | Form::Strong => !(may_be_mail && is_labelled),
            Form::Word | Form::Digits => is_a_server && !may_be_mail && !is_labelled,
            Form::Reference | Form::Term => false,
        };
        is_password.then(|| (password.range(), Sensitive::Secret))
    };
    LOGIN.captures_iter(text).filter_map(password).collect()
}

fn is_given(value: &str) -> bool {
    form(value) != Form::Reference
}
