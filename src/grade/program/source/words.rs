//! Splitting Java, C or C++ into words and symbols.

/// Comments and quoted text are left out, so a `main` in a comment is no `main`.
pub fn tokens(mut code: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    loop {
        code = code.trim_start();
        let Some(first) = code.chars().next() else { return tokens };
        if let Some(length) = comment_or_quote_length(code) {
            code = &code[length..];
            continue;
        }
        let length = match is_in_words(first) {
            true => code.find(|character| !is_in_words(character)).unwrap_or(code.len()),
            false => first.len_utf8(),
        };
        tokens.push(&code[..length]);
        code = &code[length..];
    }
}

pub fn is_word(token: &str) -> bool {
    !token.is_empty() && token.chars().all(is_in_words)
}

fn is_in_words(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// In bytes, if the code starts with one.
fn comment_or_quote_length(code: &str) -> Option<usize> {
    let line = || code.find(['\n', '\r']).unwrap_or(code.len());
    if code.starts_with("//") {
        return Some(line());
    } else if let Some(comment) = code.strip_prefix("/*") {
        return Some(comment.find("*/").map_or(2, |end| end + 4));
    }
    let quote = ["\"\"\"", "\"", "'"].into_iter().find(|quote| code.starts_with(quote))?;
    let mut characters = code.char_indices().skip(quote.len());
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            // A quote that is never closed ends with its line.
            '\n' if quote.len() == 1 => return Some(at),
            _ if code[at..].starts_with(quote) => return Some(at + quote.len()),
            _ => {}
        }
    }
    Some(code.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_quotes_are_left_out() {
        let code = "a /* b */ c('\"', \"d \\\" // e\"); // f\n é1 \"\"\"\n \" g \"\"\" h \"i\nj";
        assert_eq!(tokens(code), ["a", "c", "(", ",", ")", ";", "é1", "h", "j"]);
    }
}
