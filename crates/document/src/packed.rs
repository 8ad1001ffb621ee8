//! A file's text as letters that survive in a link.
//!
//! ```
//! use glass_document::packed::{pack, unpack};
//!
//! assert_eq!(unpack(&pack("name = 'Zoë'"))?, "name = 'Zoë'");
//! # Ok::<(), glass_document::packed::Unpackable>(())
//! ```

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD as BASE64};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};

/// The most that a link may unpack to.
pub const MOST_BYTES: usize = 1 << 20;
const EFFORT: u8 = 9;

/// Why there is no text in a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unpackable {
    /// It unpacks to more than [`MOST_BYTES`].
    #[error("a link may hold at most {} MiB", MOST_BYTES >> 20)]
    TooLarge,
    /// Its letters are not those that were sent.
    #[error("the link is damaged or cut short; copy all of it")]
    Damaged,
}

/// Letters, digits, `-` and `_`. They have a checksum, so that a link that was cut short shows.
pub fn pack(text: &str) -> String {
    BASE64.encode(compress_to_vec_zlib(text.as_bytes(), EFFORT))
}

/// The text that was packed.
pub fn unpack(letters: &str) -> Result<String, Unpackable> {
    // Mail breaks long lines.
    let letters: String = letters.split_whitespace().collect();
    let deflated = BASE64.decode(letters).map_err(|_| Unpackable::Damaged)?;
    match decompress_to_vec_zlib_with_limit(&deflated, MOST_BYTES) {
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| Unpackable::Damaged),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(Unpackable::TooLarge),
        Err(_) => Err(Unpackable::Damaged),
    }
}

/// The text that a link somewhere in `message` gives for `name`, if there is such a link.
pub fn find_in(message: &str, name: &str) -> Option<Result<String, Unpackable>> {
    let mut places = message.match_indices(name).map(|(at, _)| message.split_at(at));
    let rest = places.find_map(|(before, from_name)| {
        from_name[name.len()..].strip_prefix('=').filter(|_| before.ends_with(['#', '&', '?', ';']))
    })?;
    let is_packed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let mut letters = String::new();
    // Mail breaks long lines, and words may follow. Only the whole link meets its checksum.
    for line in rest.lines().map(str::trim) {
        let end = line.find(|letter| !is_packed(letter)).unwrap_or(line.len());
        if end < line.len() || line.is_empty() {
            let whole = unpack(&letters).or_else(|_| unpack(&(letters + &line[..end])));
            return Some(whole);
        }
        letters += line;
    }
    Some(unpack(&letters))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_found_in_a_message_even_if_mail_has_broken_it() {
        let text = "name = 'A rather long name, so that the link has several lines'";
        let letters = pack(text);
        let (first, second) = letters.split_at(30);
        for message in [
            format!("https://school.example/?game=x#file={letters}"),
            format!("Mine is <https://school.example/#a=1&amp;file={letters}>. Bye"),
            format!("See ?x#file={first}\r\n{second}\r\nBest wishes, Ada"),
            format!("See ?x#file={first}\n{second}\n\nAda"),
        ] {
            assert_eq!(find_in(&message, "file"), Some(Ok(text.to_owned())), "{message}");
        }
        assert_eq!(find_in(&format!("#file={first}"), "file"), Some(Err(Unpackable::Damaged)));
        assert_eq!(find_in("profile=1", "file"), None);
    }

    #[test]
    fn a_link_that_unpacks_to_more_than_the_limit_is_refused() {
        assert_eq!(unpack(&pack(&" ".repeat(MOST_BYTES))).map(|text| text.len()), Ok(MOST_BYTES));
        assert_eq!(unpack(&pack(&" ".repeat(MOST_BYTES + 1))), Err(Unpackable::TooLarge));
    }
}
