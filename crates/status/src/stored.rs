//! A value for serde: its names as one text, which keeps its meaning when the declaration changes.

use core::{fmt, marker::PhantomData};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Flags, Grouped};

impl<S: Grouped> Serialize for Flags<S> {
    fn serialize<W: Serializer>(&self, writer: W) -> Result<W::Ok, W::Error> {
        writer.collect_str(self)
    }
}

impl<'de, S: Grouped> Deserialize<'de> for Flags<S> {
    fn deserialize<R: Deserializer<'de>>(reader: R) -> Result<Self, R::Error> {
        reader.deserialize_str(Names(PhantomData))
    }
}

struct Names<S>(PhantomData<S>);

impl<S: Grouped> de::Visitor<'_> for Names<S> {
    type Value = Flags<S>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("names of statuses, with | between them")
    }

    fn visit_str<E: de::Error>(self, names: &str) -> Result<Flags<S>, E> {
        Flags::from_names(names).map_err(E::custom)
    }
}
