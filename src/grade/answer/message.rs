//! Finding the lab's message, or something near it, in a program's output.

use crate::grade::program::output;

/// Every colour code starts with it.
const ESCAPE: u8 = 0x1b;

/// Each word of the message appears, as often as it does there, in any case and any colours.
pub fn has_message(output: &[u8], message: &str) -> bool {
    let mut output = match memchr::memchr(ESCAPE, output) {
        Some(_) => output::without_colours(output).into_bytes(),
        None => output.to_vec(),
    };
    match message.is_ascii() {
        true => output.make_ascii_lowercase(),
        false => output = String::from_utf8_lossy(&output).to_lowercase().into_bytes(),
    }
    let message = message.to_lowercase();
    words(&message).all(|word| {
        let wanted = words(&message).filter(|&other| other == word).count();
        memchr::memmem::find_iter(&output, word).take(wanted).count() == wanted
    })
}

/// The line that comes nearest to the message, if no more than a third of its letters differ.
pub fn near_message(output: &[u8], message: &str) -> Option<String> {
    let (output, message) = (output::ends_of(output), message.to_lowercase());
    let (letters, length) = (words(&message).collect::<String>(), words(&message).count());
    // A maze's cells are words of one letter.
    let shortest = words(&message).map(str::len).min()?.min(2);
    let mut printed: Vec<(String, &str)> = Vec::new();
    for line in output.lines() {
        let long_words =
            words(line).filter(|word| (shortest..=2 * letters.len()).contains(&word.len()));
        printed.extend(long_words.map(|word| (word.to_lowercase(), line)));
    }
    let difference = |run: &[(String, &str)]| {
        let run: String = run.iter().map(|(word, _)| word.as_str()).collect();
        let distance = strsim::levenshtein(&run, &letters);
        (3 * distance <= run.len().max(letters.len())).then_some(distance)
    };
    let runs = (1..=length + 1).flat_map(|count| printed.windows(count));
    let (_, nearest) =
        runs.filter_map(|run| Some((difference(run)?, run))).min_by_key(|it| it.0)?;
    let mut lines: Vec<&str> = nearest.iter().map(|(_, line)| *line).collect();
    lines.dedup_by_key(|line| line.as_ptr());
    // With no echo of what we typed, a prompt runs on into the next line.
    let text = lines.join(" ");
    let is_before_it = |prompt: &&str| !words(&prompt.to_lowercase()).any(|it| it == nearest[0].0);
    let prompts = text.split_inclusive([':', '?', '>']).take_while(is_before_it);
    Some(output::tidy(text[prompts.map(str::len).sum()..].trim()))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_near_the_message_and_what_is_not() {
        let near = |output: &str| near_message(output.as_bytes(), "Munch! Munch! Munch!");
        for typo in [
            "Much! Much! Much!",
            "Munch! Munch!",
            "It says crunch crunch crunch",
            "MunchMunhcMunch",
        ] {
            assert_eq!(near(&format!("Welcome\n{typo}\nH X H\n")).as_deref(), Some(typo));
        }
        assert_eq!(near("Munch!\nMunch!\nMunhc!").as_deref(), Some("Munch! Munch! Munhc!"));
        assert_eq!(near("File name: Much! Much! Much!").as_deref(), Some("Much! Much! Much!"));
        for other in ["Munch!", "Yum! Yum! Yum!", "Thank you so much for the maze", ""] {
            assert_eq!(near(other), None);
        }
    }
}
