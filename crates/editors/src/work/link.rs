//! Hands the player a link.

use glass_shell::editing::{
    copy_text,
    panel::{Keypad, Typing},
    site_address,
};

/// Puts it on the clipboard if that can be done, and returns a page to copy it from.
pub fn link_to_copy(link: &str) -> Typing {
    let mut help =
        if copy_text(link) { "The link is on the clipboard." } else { "Copy the link from here." }
            .to_owned();
    help += " All of your work is inside it.";
    if site_address().is_empty() {
        help += " Another arcade opens it from File. For a browser, put the address of the arcade's site before it.";
    }
    Typing::new(link, link.chars().count(), Keypad::None, &help)
}
