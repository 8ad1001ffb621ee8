//! How a name in the code reads on screen.

/// `hard_drop` as `Hard drop`.
pub fn titled(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
