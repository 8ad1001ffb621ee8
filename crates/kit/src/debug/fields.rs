//! A value's fields, read from the text that `Debug` gives, so that a game need derive no more.

/// A list of plain values that is longer than this is one field.
const LONGEST_LISTED: usize = 4;
const MOST_LEVELS: usize = 12;

/// One field with its present value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldValue {
    /// Such as `Position.x`.
    pub path: String,
    /// In full.
    pub text: String,
}

impl FieldValue {
    /// Its value, if that is a number.
    pub fn number(&self) -> Option<f64> {
        self.text.parse().ok().filter(|number: &f64| number.is_finite())
    }
}

/// The fields of a value of the type called `name`.
pub(crate) fn fields_of(name: &str, debug: &str) -> Vec<FieldValue> {
    let unsaid = name.split('<').next().unwrap_or(name);
    let mut fields = Vec::new();
    add_fields(name.to_owned(), debug, unsaid, MOST_LEVELS, &mut fields);
    fields
}

/// `unsaid` is a name in front of the value that would tell nothing new.
fn add_fields(path: String, text: &str, unsaid: &str, levels: usize, fields: &mut Vec<FieldValue>) {
    let Some((head, bracket, items)) = take_apart(text).filter(|_| levels > 0) else {
        return fields.push(FieldValue { path, text: text.to_owned() });
    };
    let is_wrapper = head == unsaid || head == "Some";
    let is_vector = head.ends_with("Vec2");
    if !head.is_empty() && !is_wrapper && !is_vector {
        fields.push(FieldValue { path: path.clone(), text: head.to_owned() });
    }
    for (index, item) in items.iter().enumerate() {
        let (path, value) = match (bracket, split_outside_brackets(item, ':').as_slice()) {
            ('{', [key, value]) if head.is_empty() => (format!("{path}[{key}]"), *value),
            ('{', [key, value]) => (format!("{path}.{key}"), *value),
            ('(', _) if is_wrapper && items.len() == 1 => (path.clone(), *item),
            ('(', _) if is_vector => (format!("{path}.{}", ["x", "y"][index.min(1)]), *item),
            ('(', _) => (format!("{path}.{index}"), *item),
            _ => (format!("{path}[{index}]"), *item),
        };
        add_fields(path, value, "", levels - 1, fields);
    }
}

/// What stands before the bracket, the bracket, and the items within. Nothing for a plain value.
fn take_apart(text: &str) -> Option<(&str, char, Vec<&str>)> {
    let (open, bracket) = text.char_indices().find(|(_, letter)| "([{".contains(*letter))?;
    let head = text[..open].trim_end();
    let inside = text[open + 1..].strip_suffix([')', ']', '}'])?;
    if !head.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
        return None;
    }
    let items = split_outside_brackets(inside, ',');
    let is_plain = |item: &&str| !item.contains(['(', '[', '{']);
    let is_long_and_plain =
        bracket == '[' && items.len() > LONGEST_LISTED && items.iter().all(is_plain);
    (!inside.trim().is_empty() && !is_long_and_plain).then_some((head, bracket, items))
}

fn split_outside_brackets(text: &str, separator: char) -> Vec<&str> {
    let mut items = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    let mut quote = None;
    let mut letters = text.char_indices();
    while let Some((place, letter)) = letters.next() {
        match (quote, letter) {
            (Some(_), '\\') => _ = letters.next(),
            (Some(open), _) if open == letter => quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => quote = Some(letter),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            (None, _) if depth == 0 && letter == separator => {
                items.push(text[start..place].trim());
                start = place + 1;
            }
            (None, _) => {}
        }
    }
    items.push(text[start..].trim());
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(name: &str, debug: &str) -> Vec<String> {
        fields_of(name, debug).iter().map(|it| format!("{} = {}", it.path, it.text)).collect()
    }

    #[test]
    fn wrappers_are_left_out_and_variants_are_kept() {
        assert_eq!(
            listed("Position", "Position(Vec2(1.5, -2.0))"),
            ["Position.x = 1.5", "Position.y = -2.0"]
        );
        assert_eq!(listed("HitShape", "Circle(2.0)"), ["HitShape = Circle", "HitShape.0 = 2.0"]);
        assert_eq!(listed("Side", "Player"), ["Side = Player"]);
        assert_eq!(
            listed("Machine<Flow>", "Machine { state: Dead { for: Some(3) }, by: None }"),
            [
                "Machine<Flow>.state = Dead",
                "Machine<Flow>.state.for = 3",
                "Machine<Flow>.by = None"
            ]
        );
    }

    #[test]
    fn lists_maps_and_texts_lose_nothing() {
        assert_eq!(
            listed(
                "A",
                r#"A { few: [1, 2], many: [1, 2, 3, 4, 5], none: [], map: {"a:b": ','}, s: "x, (\"y" }"#
            ),
            [
                "A.few[0] = 1",
                "A.few[1] = 2",
                "A.many = [1, 2, 3, 4, 5]",
                "A.none = []",
                r#"A.map["a:b"] = ','"#,
                r#"A.s = "x, (\"y""#
            ]
        );
        assert_eq!(listed("Odd", "it's ((( broken"), ["Odd = it's ((( broken"]);
    }
}
