//! What the system or a library gave as the cause of a failure, in both languages.

use std::{error::Error, fmt::Display, io, iter, str::Utf8Error, string::FromUtf8Error};

use serde_json::error::Category;

use crate::{text, text::Text};

/// In English, the words of the innermost error, which is the one that says what happened. In
/// Chinese, what its kind means.
pub fn explain(error: &(dyn Error + 'static)) -> Text {
    let chain: Vec<_> = iter::successors(Some(error), |&error| error.source()).collect();
    let en = chain.last().unwrap_or(&error).to_string();
    match chain.into_iter().rev().find_map(in_chinese) {
        Some(zh) => Text { en, zh },
        None => quote(en),
    }
}

/// A cause that is known only by a library's English words.
pub fn quote(words: impl Display) -> Text {
    with_details("发生了意外情况", words)
}

/// A library's English words. In Chinese, `meaning` says what happened, and they follow as details.
pub fn with_details(meaning: &str, words: impl Display) -> Text {
    text!("{words}", "{meaning}（英文详情：{words}）")
}

fn in_chinese(error: &(dyn Error + 'static)) -> Option<String> {
    if let Some(error) = error.downcast_ref::<io::Error>() {
        let numbered = || error.raw_os_error().map(|number| format!("系统错误 {number}"));
        return of_the_system(error.kind()).map(str::to_owned).or_else(numbered);
    }
    if let Some(error) = error.downcast_ref::<reqwest::Error>() {
        return of_a_request(error);
    }
    if error.is::<Utf8Error>() || error.is::<FromUtf8Error>() {
        return Some("内容不是 UTF-8 文本".to_owned());
    }
    error.downcast_ref().and_then(of_json)
}

fn of_the_system(kind: io::ErrorKind) -> Option<&'static str> {
    use io::ErrorKind as Kind;
    Some(match kind {
        Kind::NotFound => "文件或文件夹不存在",
        Kind::PermissionDenied => "没有权限",
        Kind::AlreadyExists => "已有同名的文件或文件夹",
        Kind::IsADirectory => "这是文件夹，不是文件",
        Kind::NotADirectory => "路径中有一部分不是文件夹",
        Kind::DirectoryNotEmpty => "文件夹不是空的",
        Kind::InvalidFilename => "文件名无效或过长",
        Kind::ReadOnlyFilesystem => "磁盘是只读的",
        Kind::StorageFull | Kind::QuotaExceeded => "磁盘已满",
        Kind::FileTooLarge => "文件过大",
        Kind::ResourceBusy | Kind::ExecutableFileBusy => "正被其他程序使用",
        Kind::OutOfMemory => "内存不足",
        Kind::ArgumentListTooLong => "命令过长",
        Kind::UnexpectedEof => "数据不完整",
        Kind::ConnectionRefused => "连接被拒绝",
        Kind::ConnectionReset | Kind::ConnectionAborted | Kind::BrokenPipe => "连接已中断",
        Kind::HostUnreachable | Kind::NetworkUnreachable | Kind::NetworkDown => "网络不通",
        Kind::AddrInUse => "端口已被占用",
        Kind::TimedOut => "等待超时",
        Kind::InvalidData => "内容已损坏或格式不对",
        Kind::Unsupported => "系统不支持此操作",
        Kind::Interrupted => "操作被中断",
        Kind::CrossesDevices => "不能跨磁盘进行此操作",
        _ => return None,
    })
}

fn of_a_request(error: &reqwest::Error) -> Option<String> {
    if let Some(status) = error.status() {
        return Some(format!("HTTP {}", status.as_u16()));
    }
    let meaning = if error.is_timeout() {
        "等待超时"
    } else if error.is_dns() {
        "找不到该域名"
    } else if error.is_connect() {
        "无法建立连接，或对方的证书无效"
    } else if error.is_redirect() {
        "重定向次数过多"
    } else if error.is_request() || error.is_body() || error.is_decode() {
        "没有收到完整的回应"
    } else {
        return None;
    };
    Some(meaning.to_owned())
}

fn of_json(error: &serde_json::Error) -> Option<String> {
    match error.classify() {
        Category::Syntax => {
            Some(format!("第 {} 行第 {} 列的写法有误", error.line(), error.column()))
        }
        Category::Eof => Some("内容不完整".to_owned()),
        // Only the library's words say which field is meant.
        Category::Data => Some(with_details("缺少某个字段，或某个值不符合要求", error).zh),
        Category::Io => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chinese_cause_is_whole_without_the_english_details() {
        let wrong_type = serde_json::from_str::<u8>("true").unwrap_err();
        let damaged = io::Error::new(io::ErrorKind::InvalidData, "bad block");
        let unknown = io::Error::other("flux too low");
        for (cause, meaning) in [
            (explain(&wrong_type), "缺少某个字段，或某个值不符合要求"),
            (explain(&damaged), "内容已损坏或格式不对"),
            (explain(&unknown), "发生了意外情况"),
        ] {
            assert_eq!(cause.zh.replace(&format!("（英文详情：{}）", cause.en), ""), meaning);
        }
    }
}
