//! What a page is made of.

use glass_kit::palette::{DIM, Pen, TEXT};

/// What a press does.
pub type Deed<E> = Box<dyn FnOnce(&mut E)>;

pub struct Button<E> {
    pub label: String,
    /// A second, smaller line.
    pub about: Option<String>,
    pub is_chosen: bool,
    pub deed: Deed<E>,
}

impl<E> Button<E> {
    pub fn new(label: impl ToString, deed: impl FnOnce(&mut E) + 'static) -> Self {
        Self { label: label.to_string(), about: None, is_chosen: false, deed: Box::new(deed) }
    }

    pub fn about(self, about: impl ToString) -> Self {
        Self { about: Some(about.to_string()), ..self }
    }

    pub fn chosen(self, is_chosen: bool) -> Self {
        Self { is_chosen, ..self }
    }
}

/// Words that can be pressed. They wrap, and have no plate until they are pointed at.
pub struct Link<E> {
    pub text: String,
    pub pen: Pen,
    /// A smaller line above them.
    pub lead: Option<String>,
    /// A few letters at the right end.
    pub note: Option<String>,
    pub indent: f32,
    pub is_chosen: bool,
    pub deed: Deed<E>,
    /// A small button beside them.
    pub beside: Option<Button<E>>,
}

impl<E> Link<E> {
    pub fn new(text: impl ToString, pen: Pen, deed: impl FnOnce(&mut E) + 'static) -> Self {
        Self {
            text: text.to_string(),
            pen: pen.glow(0.0),
            lead: None,
            note: None,
            indent: 0.0,
            is_chosen: false,
            deed: Box::new(deed),
            beside: None,
        }
    }
}

pub enum Row<E> {
    Link(Link<E>),
    /// With a small button at its right, whose label says what it adds.
    Heading(String, Option<Button<E>>),
    Words(String, Pen),
    /// A line that keeps its indent.
    Code(String),
    Buttons(Vec<Button<E>>),
    /// As many abreast as fit, if each is at least so wide.
    Grid(Vec<Button<E>>, f32),
    /// Less, the value, and more.
    Stepper([Button<E>; 3]),
}

pub struct Rows<E>(pub Vec<Row<E>>);

impl<E> Default for Rows<E> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<E> Rows<E> {
    pub fn heading(&mut self, text: impl ToString, add: Option<Button<E>>) {
        self.0.push(Row::Heading(text.to_string(), add));
    }

    pub fn words(&mut self, text: impl ToString) {
        self.coloured(TEXT, text);
    }

    pub fn aside(&mut self, text: impl ToString) {
        self.coloured(DIM, text);
    }

    pub fn coloured(&mut self, pen: Pen, text: impl ToString) {
        self.0.push(Row::Words(text.to_string(), pen.glow(0.0)));
    }

    pub fn link(&mut self, link: Link<E>) {
        self.0.push(Row::Link(link));
    }

    pub fn button(&mut self, label: impl ToString, deed: impl FnOnce(&mut E) + 'static) {
        self.buttons([Button::new(label, deed)]);
    }

    pub fn buttons(&mut self, buttons: impl IntoIterator<Item = Button<E>>) {
        self.0.push(Row::Buttons(buttons.into_iter().collect()));
    }

    pub fn grid(&mut self, least_width: f32, buttons: impl IntoIterator<Item = Button<E>>) {
        self.0.push(Row::Grid(buttons.into_iter().collect(), least_width));
    }
}
