//! One value of a document, and the ways to read it.

use std::{collections::BTreeSet, fmt::Display, ops::RangeInclusive};

use toml::{Spanned, de::DeValue};

use super::{Excerpt, Fault, Unknown, parse_switch};

/// One value in a document.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) excerpt: Excerpt<'a>,
    pub(super) key: &'a str,
    pub(super) value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    /// The key that it stands under, as typed.
    pub fn key(self) -> &'a str {
        self.key
    }

    /// A fault at this value's place.
    pub fn fault(self, cause: impl Display) -> Fault {
        self.excerpt.fault(self.value.span().start, cause)
    }

    /// The value as it stands in the file, up to the end of its first line.
    pub(crate) fn typed(self) -> &'a str {
        self.excerpt.slice(self.value.span()).lines().next().unwrap_or_default()
    }

    fn expected(self, what: impl Display) -> Fault {
        self.fault(format!("{:.80} must be {what}, not {:.40}", self.key, self.typed()))
    }

    /// A table's values, whatever their keys. Keys that differ only in letter case are a fault.
    pub fn entries(self) -> Result<Vec<Node<'a>>, Fault> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        let mut entries = Vec::with_capacity(table.len());
        let mut lowered = BTreeSet::new();
        for (key, value) in table {
            let node = Node { excerpt: self.excerpt, key: key.get_ref(), value };
            // The parser has already refused keys that are the very same.
            if node.key.bytes().any(|letter| letter.is_ascii_uppercase()) {
                let key = node.key.to_ascii_lowercase();
                if table.contains_key(key.as_str()) || !lowered.insert(key) {
                    return Err(node.fault(format!("{} is given twice", node.key)));
                }
            }
            entries.push(node);
        }
        Ok(entries)
    }

    /// A table that may hold only the given `keys`.
    pub fn table(self, keys: &[&'static str]) -> Result<Fields<'a>, Fault> {
        let entries = self.entries()?;
        for entry in &entries {
            Unknown::find("key", entry.key, keys.iter().copied()).map_err(|e| entry.fault(e))?;
        }
        Ok(Fields { table: self, entries })
    }

    /// One value of a table, without a look at its other keys.
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        let mut entries = self.value.get_ref().as_table()?.iter();
        let (key, value) = entries.find(|(typed, _)| typed.get_ref().eq_ignore_ascii_case(key))?;
        Some(Node { excerpt: self.excerpt, key: key.get_ref(), value })
    }

    /// A table's `format` number, which must be there and no greater than `newest`.
    pub fn format(self, newest: u32) -> Result<u32, Fault> {
        let missing =
            || self.fault(format!("the key format is missing; put format = {newest} first"));
        let node = self.get("format").ok_or_else(missing)?;
        match node.whole(1..=u32::MAX)? {
            format if format <= newest => Ok(format),
            format => Err(node.fault(format!(
                "format {format} is newer than this program, which reads up to {newest}; update it"
            ))),
        }
    }

    /// [`Self::table`] for a whole file, whose [`format`](Self::format) is checked too.
    pub fn versioned_table(self, newest: u32, keys: &[&'static str]) -> Result<Fields<'a>, Fault> {
        // A newer format may have other keys, and a misspelt `format` is best named as that.
        if self.get("format").is_some() {
            self.format(newest)?;
        }
        let fields = self.table(keys)?;
        self.format(newest).map(|_| fields)
    }

    /// The items of a list.
    pub fn list(self) -> Result<impl ExactSizeIterator<Item = Node<'a>>, Fault> {
        let Some(items) = self.value.get_ref().as_array() else {
            let typed = self.typed();
            return Err(if typed.starts_with('[') {
                self.fault(format!("write [{typed:.40}], with double brackets, above each of them"))
            } else {
                self.expected("a [list]")
            });
        };
        Ok(items.iter().map(move |value| Node { value, ..self }))
    }

    /// The items of a list, or else the value itself: people leave the brackets off a list of one.
    pub fn one_or_more(self) -> Vec<Node<'a>> {
        match self.value.get_ref().as_array() {
            Some(items) => items.iter().map(|value| Node { value, ..self }).collect(),
            None => vec![self],
        }
    }

    /// Text in quotes.
    pub fn text(self) -> Result<&'a str, Fault> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("\"text in quotes\""))
    }

    /// A number, a switch, a date or a text, spelt as it would be on the command line.
    pub fn spelling(self) -> Result<String, Fault> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Boolean(on) => Ok(on.to_string()),
            DeValue::Datetime(date) => Ok(date.to_string()),
            DeValue::Float(number) => Ok(number.as_str().to_owned()),
            DeValue::Integer(number) => Ok(i128::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| number.to_string(), |number| number.to_string())),
            _ => Err(self.expected("a single value")),
        }
    }

    /// True or false, or on or off.
    pub fn switch(self) -> Result<bool, Fault> {
        let on = self.spelling().ok().and_then(|word| parse_switch(&word));
        on.ok_or_else(|| self.expected("true or false"))
    }

    /// A whole number in `range`. `60.0` counts as 60.
    pub fn whole<N>(self, range: RangeInclusive<N>) -> Result<N, Fault>
    where
        N: TryFrom<i64> + PartialOrd + Display,
    {
        // Beyond this, a decimal number no longer names one whole number.
        const EXACT: f64 = (1u64 << 53) as f64;
        let spelling = self.spelling().unwrap_or_default();
        let decimal =
            || spelling.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && n.abs() < EXACT);
        (spelling.parse::<i64>().ok().or_else(|| decimal().map(|n| n as i64)))
            .and_then(|n| N::try_from(n).ok())
            .filter(|n| range.contains(n))
            .ok_or_else(|| {
                self.expected(format!("a whole number from {} to {}", range.start(), range.end()))
            })
    }

    /// A number in `range`.
    pub fn decimal(self, range: RangeInclusive<f32>) -> Result<f32, Fault> {
        let number = self.spelling().ok().and_then(|spelling| spelling.parse().ok());
        number.filter(|n| range.contains(n)).ok_or_else(|| {
            self.expected(format!("a number from {} to {}", range.start(), range.end()))
        })
    }

    /// `[x, y]`, each in `range`.
    pub fn pair(self, range: RangeInclusive<f32>) -> Result<glam::Vec2, Fault> {
        let items: Vec<_> = self.list().into_iter().flatten().take(3).collect();
        match items[..] {
            [x, y] => Ok(glam::vec2(x.decimal(range.clone())?, y.decimal(range)?)),
            _ => Err(self.expected("[x, y]")),
        }
    }
}

/// A table whose keys are all known.
pub struct Fields<'a> {
    table: Node<'a>,
    entries: Vec<Node<'a>>,
}

impl<'a> Fields<'a> {
    /// A value that may be left out.
    pub fn optional(&self, key: &str) -> Option<Node<'a>> {
        self.entries.iter().find(|entry| entry.key.trim().eq_ignore_ascii_case(key)).copied()
    }

    /// A value that must be there.
    pub fn required(&self, key: &str) -> Result<Node<'a>, Fault> {
        self.optional(key).ok_or_else(|| self.table.fault(format!("the key {key} is missing")))
    }
}
