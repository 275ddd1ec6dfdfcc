//! Text to tokens. Chinese has no spaces and many words have several meanings ("second", 日), so
//! each token lists every word that begins at it, and the grammar picks.

mod context_words;
mod holidays;
mod lexicon;
mod spelling;
mod zones;

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use base::is_cjk;

pub(crate) use holidays::ELSEWHERE;
pub(crate) use lexicon::Word;
pub(crate) use zones::AT_HOME;

/// Pairs of a Traditional character and its Simplified form, for the characters in the lexicon.
const TRADITIONAL: &str = "後后週周禮礼個个號号點点時时鐘钟兩两這这內内過过間间從从開开於于\
    約约為为結结記记別别幫帮請请務务設设覺觉農农曆历歷历陰阴舊旧頭头條条線线樓楼門门電电議议見见館馆廳厅\
    車车機机碼码選选倉仓庫库臺台張张塊块隻只種种項项題题問问經经濟济優优鮮鲜氣气誌志現现關关馬马網网證证\
    聰聪聲声讓让給给發发還还來来買买寫写總总補补強强調调計计劃划畫划報报預预單单會会飯饭鬧闹遊游歲岁級级\
    複复復复續续雙双數数當当樣样層层廈厦櫃柜員员體体驗验繳缴參参聯联與与辦办準准備备裡里裏里歐欧稅税長长\
    節节聖圣誕诞臘腊閏闰國国慶庆勞劳動动親亲兒儿婦妇師师陽阳萬万樹树龍龙東东紐纽倫伦灣湾韓韩磯矶爾尔華华\
    頓顿蘭兰處处將将說说鳴鸣偉伟傑杰訴诉學学";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Digits,
    Letters,
    /// One Chinese character.
    Han,
    /// One character of punctuation, or a symbol.
    Mark,
    /// Text that is never parsed, such as a quotation.
    Opaque,
    /// Part of a project, tag or priority.
    Taken,
}

#[derive(Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    /// In lower case, half-width and Simplified.
    pub text: String,
    pub bytes: Range<usize>,
    /// No space stands between it and the token before.
    pub glued: bool,
    /// It was typed with a capital first letter.
    pub capital: bool,
    /// The words that begin here, each with its length in tokens, shortest first.
    pub words: Vec<(Word, usize)>,
    /// It continues a word that began earlier, as 后 does in 以后.
    pub inside_word: bool,
}

impl Token {
    pub(crate) fn is_alphanumeric(&self) -> bool {
        matches!(self.kind, Kind::Digits | Kind::Letters)
    }

    pub(crate) fn is_mark(&self, marks: &str) -> bool {
        self.kind == Kind::Mark && marks.contains(&self.text)
    }

    fn is_readable(&self) -> bool {
        !matches!(self.kind, Kind::Opaque | Kind::Taken)
    }
}

/// Tokens with their words looked up.
pub(crate) fn lex(text: &str) -> Vec<Token> {
    let mut tokens = split(text);
    look_up(&mut tokens);
    tokens
}

pub(crate) fn split(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    for (start, original) in text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
        let (character, end) = (fold(original), start + original.len_utf8());
        let kind = match character {
            '0'..='9' => Kind::Digits,
            _ if is_cjk(character) || character == '〇' => Kind::Han,
            _ if character.is_alphanumeric() => Kind::Letters,
            _ => Kind::Mark,
        };
        match tokens.last_mut().filter(|last| last.bytes.end == start) {
            Some(last) if last.kind == kind && last.is_alphanumeric() => {
                last.text.push(character);
                last.bytes.end = end;
            }
            last => {
                let text = character.into();
                let glued = last.is_some();
                let words = Vec::new();
                tokens.push(Token {
                    kind,
                    text,
                    bytes: start..end,
                    glued,
                    capital: original.is_uppercase(),
                    words,
                    inside_word: false,
                });
            }
        }
    }
    tokens
}

fn fold(character: char) -> char {
    static SIMPLIFIED: LazyLock<HashMap<char, char>> = LazyLock::new(|| {
        TRADITIONAL.chars().step_by(2).zip(TRADITIONAL.chars().skip(1).step_by(2)).collect()
    });
    let folded = match character {
        '\0'..='\x7f' => character,
        '！'..='～' => char::from_u32(u32::from(character) - 0xFEE0).unwrap_or(character),
        '’' => '\'',
        '–' | '‑' => '-',
        '○' => '〇',
        _ => SIMPLIFIED.get(&character).copied().unwrap_or(character),
    };
    folded.to_ascii_lowercase()
}

/// Fills in `words`, and makes decoys such as "Black Friday" opaque.
pub(crate) fn look_up(tokens: &mut [Token]) {
    let mut word_end = 0;
    for index in 0..tokens.len() {
        let mut words = words_at(&tokens[index..]);
        if words.is_empty() && tokens[index].kind == Kind::Letters {
            words.extend(spelling::meant(&tokens[index].text).map(|word| (word, 1)));
        }
        // 一下 is a decoy in 看一下周五, but not in 周一下午, where 周一 came first, nor after the 十 of 十一.
        if let Some(&(Word::Decoy, length)) = words.last()
            && index >= word_end
            && !(index > 0 && tokens[index - 1].text == "十" && tokens[index].text == "一")
        {
            tokens[index..index + length].iter_mut().for_each(|token| token.kind = Kind::Opaque);
            // The 楼 of 楼下 still makes a building of 5号.
            words.retain(|(word, _)| matches!(word, Word::Counted | Word::Unread));
            tokens[index].words = words;
            continue;
        }
        words.retain(|(word, _)| *word != Word::Decoy);
        let token = &mut tokens[index];
        token.inside_word = index < word_end && token.kind == Kind::Han;
        if index >= word_end {
            word_end = index + words.last().map_or(0, |(_, length)| *length);
        }
        token.words = words;
    }
}

fn words_at(tokens: &[Token]) -> Vec<(Word, usize)> {
    let (mut key, mut words) = (String::new(), Vec::new());
    for (index, token) in tokens.iter().take_while(|token| token.is_readable()).enumerate() {
        extend_key(&mut key, token);
        let Some(meanings) = DICTIONARY.get(&key) else { break };
        words.extend(meanings.iter().map(|word| (*word, index + 1)));
    }
    words
}

fn extend_key(key: &mut String, token: &Token) {
    key.push_str(&token.text);
    key.push(' ');
}

/// Each spelling's meanings. Its beginnings are keys too, so a search knows when to stop.
static DICTIONARY: LazyLock<HashMap<String, Vec<Word>>> = LazyLock::new(|| {
    let mut dictionary = HashMap::<_, Vec<_>>::new();
    let mut add = |word: Word, spelling: &str| {
        let mut key = String::new();
        for token in split(spelling) {
            extend_key(&mut key, &token);
            dictionary.entry(key.clone()).or_default();
        }
        dictionary.entry(key).or_default().push(word);
    };
    let tables = [lexicon::WORDS, holidays::WORDS, zones::WORDS, context_words::WORDS];
    for (word, spellings) in tables.into_iter().flatten() {
        spellings.split('|').for_each(|spelling| add(*word, spelling));
    }
    for (zone, places) in zones::PLACES {
        for place in places.split('|') {
            let time = if place.starts_with(is_cjk) { "时间" } else { "time" };
            add(Word::Zone(zone), &format!("{place} {time}"));
        }
    }
    dictionary
});
