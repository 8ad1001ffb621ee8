//! What a link asks for, even after mail or chat has passed it on.

use glass_kit::{Games, Seed, Setup, document::packed::unpack, options::Kind};

use super::{
    Failure, Play,
    choose::{self, usage},
};

/// A link that ends a sentence often takes these along.
const PUNCTUATION: [char; 12] = ['.', ',', ';', ':', '!', '?', ')', ']', '>', '"', '\'', '…'];

pub struct Link {
    pub play: Play,
    /// The names that mean nothing here. Sites add their own to the links that people share.
    pub ignored: Vec<String>,
}

impl Link {
    /// `query` has the names and values of the link's query.
    pub fn read(query: &[(String, String)], games: &Games) -> Result<Self, Failure> {
        let mut link = Self { play: Play::default(), ignored: Vec::new() };
        let mut others = Vec::new();
        for (name, value) in query {
            // `&amp;` is how a web page spells `&`.
            let name = name.to_ascii_lowercase();
            let name = bare(name.trim_start_matches("amp;"));
            match name {
                "game" if games.find(bare(value)).is_err() => link.play.game = Some(value.clone()),
                "game" => link.play.game = Some(bare(value).to_owned()),
                "mode" => link.play.choice.mode = Some(bare(value).to_owned()),
                "seed" => link.play.seed = Some(bare(value).parse::<Seed>().map_err(usage)?),
                "" => {}
                _ => others.push((name.to_owned(), value)),
            }
        }
        let game = choose::game_if_any(games, link.play.game.as_deref())?;
        let setup = game.map(|game| choose::setup(game, &link.play.choice)).transpose()?;
        for (name, value) in others {
            link.take_option(setup.as_ref(), name, value)?;
        }
        Ok(link)
    }

    fn take_option(
        &mut self,
        setup: Option<&Setup>,
        name: String,
        value: &str,
    ) -> Result<(), Failure> {
        match setup.and_then(|setup| setup.options().spec(&name).ok()) {
            None => self.ignored.push(name),
            Some(spec) if matches!(spec.kind, Kind::File { .. }) => {
                let is_a_path = bare(value).contains(['.', '/', '\\']);
                if is_a_path {
                    return Err(usage(format!("{name} is a file, which a link cannot name")));
                }
                let text = unpack(bare(value)).map_err(usage)?;
                self.play.choice.texts.push((name, text));
            }
            Some(spec) => {
                let value = if spec.parse(value).is_ok() { value } else { bare(value) };
                self.play.choice.set.push((name, value.to_owned()));
            }
        }
        Ok(())
    }
}

fn bare(word: &str) -> &str {
    word.trim().trim_end_matches(PUNCTUATION)
}
