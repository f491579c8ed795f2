//! Comparing people's names.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A name's letters and digits in lower case. An accent counts, however it is encoded.
pub fn key(name: &str) -> String {
    let is_kept = |&c: &char| c.is_alphanumeric() || is_combining_mark(c);
    name.to_lowercase().nfc().filter(is_kept).collect()
}

/// `Ann Adams` for `Adams, Ann`. `Bo Baker, Jr.` is in that order already.
pub fn given_name_first(name: &str) -> String {
    match name.rsplit_once(',') {
        Some((family, given)) if !["jr", "sr", "ii", "iii"].contains(&&*key(given)) => {
            format!("{} {}", given.trim(), family.trim())
        }
        _ => name.to_owned(),
    }
}

/// Whether two names may be one person's: one has all the words of the other, whatever their order
/// and accents. That confirms an id, and is never enough without one.
pub fn are_alike(one: &str, other: &str) -> bool {
    let without_accents = |word: &str| word.nfd().filter(|&c| !is_combining_mark(c)).collect();
    let only_ascii = |word: &str| word.replace(|c: char| !c.is_ascii(), "");
    share_words(one, other, without_accents) || share_words(one, other, only_ascii)
}

fn share_words(one: &str, other: &str, simplify: impl Fn(&str) -> String) -> bool {
    let words = |name: &str| -> Vec<String> {
        let words = name.split(|c: char| c.is_whitespace() || "_,-".contains(c));
        words.map(|word| simplify(&key(word))).filter(|word| !word.is_empty()).collect()
    };
    let (one, other) = (words(one), words(other));
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    // One word is too little: a group may be called `Adams`.
    let is_long_enough = short.len() >= 2 || short.len() == 1 && long.len() == 1;
    is_long_enough && short.iter().all(|word| long.contains(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accent_counts_but_its_encoding_does_not() {
        assert_eq!(key("Jose\u{301} O'Neil"), key("JOSÉ_ONEIL"));
        assert_ne!(key("José"), key("Jose"));
    }

    #[test]
    fn a_group_is_not_like_a_person() {
        for name in ["Team A-José García", "Garcia, Jose", "JosΘ Garcφa", "José M. García"] {
            assert!(are_alike(name, "José García"), "{name}");
        }
        for name in ["Team A", "García", "Team García", "José Baker", "", "第一组"] {
            assert!(!are_alike(name, "José García"), "{name}");
        }
        assert!(!are_alike("第一组", "王伟"));
    }
}
