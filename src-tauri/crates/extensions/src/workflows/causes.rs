//! What the YAML and template libraries found wrong, in both languages. They speak only English.

use base::{Code, Text, shorten, text, with_details};
use minijinja::ErrorKind;
use serde_saphyr::UserMessageFormatter;

const MAX_CHARACTERS: usize = 300;

/// A template's failure in our own words, which it keeps on its way through the engine.
pub(super) fn template_error(kind: ErrorKind, why: Text) -> minijinja::Error {
    let error = minijinja::Error::new(kind, why.en.clone());
    error.with_source(base::Error::new(Code::BadTemplate, why, Text::default()))
}

pub(super) fn of_template(cause: &minijinja::Error) -> Text {
    let source = std::error::Error::source(cause);
    if let Some(ours) = source.and_then(|source| source.downcast_ref::<base::Error>()) {
        return ours.message.clone();
    }
    let meaning = match cause.kind() {
        ErrorKind::SyntaxError | ErrorKind::InvalidDelimiter => "语法有误",
        ErrorKind::BadEscape => "字符串中的转义写法有误",
        ErrorKind::UndefinedError => "用到了不存在的值或字段",
        ErrorKind::UnknownFilter => "用到了不存在的过滤器",
        ErrorKind::UnknownTest => "用到了不存在的判断",
        ErrorKind::UnknownFunction | ErrorKind::UnknownMethod => "用到了不存在的函数或方法",
        ErrorKind::TooManyArguments => "参数过多",
        ErrorKind::MissingArgument => "缺少参数",
        ErrorKind::CannotUnpack => "值的个数与变量的个数不符",
        ErrorKind::OutOfFuel => return text!("it takes too many steps", "运算步骤过多"),
        _ => "无法对这个值进行该运算",
    };
    match cause.detail().map(|detail| shorten(detail, MAX_CHARACTERS)) {
        Some(detail) => with_details(meaning, detail),
        None => Text { en: cause.kind().to_string(), zh: meaning.to_owned() },
    }
}

pub(super) fn of_yaml(cause: &serde_saphyr::Error) -> Text {
    use serde_saphyr::Error as Yaml;

    let said = cause.render_with_formatter(&UserMessageFormatter);
    let en = shorten(said.split(" at line ").next().unwrap_or_default(), MAX_CHARACTERS);
    let zh = match cause {
        Yaml::SerdeUnknownField { field, expected, .. } => {
            format!("没有名为 {} 的设置，可用的有 {}", shorten(field, 80), expected.join("、"))
        }
        Yaml::SerdeUnknownVariant { variant, expected, .. } => {
            format!("不能填写 {}，可用的有 {}", shorten(variant, 80), expected.join("、"))
        }
        Yaml::DuplicateMappingKey { key: Some(key), .. } => {
            format!("{} 写了两次", shorten(key, 80))
        }
        Yaml::InvalidBooleanStrict { .. } => "这里只能写 true 或 false".to_owned(),
        Yaml::NullIntoString { .. } => "这里不能留空".to_owned(),
        Yaml::InvalidScalar { .. } | Yaml::SerdeInvalidType { .. } | Yaml::Unexpected { .. } => {
            "这个值的类型不对".to_owned()
        }
        Yaml::Eof { .. } => "内容不完整".to_owned(),
        Yaml::MultipleDocuments { .. } => "一个文件只能写一个工作流".to_owned(),
        Yaml::UnknownAnchor { .. } => "以 * 开头的值引用了不存在的锚点".to_owned(),
        Yaml::Budget { .. } | Yaml::AliasReplayLimitExceeded { .. } => {
            "嵌套过深，或别名重复的内容过多".to_owned()
        }
        _ => with_details("YAML 的写法有误", &en).zh,
    };
    Text { en, zh }
}
