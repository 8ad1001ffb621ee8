//! What the macros of `glass-kit` must ask of the compiler. Games use those, and not this.

use std::path::PathBuf;

use proc_macro::{Literal, Span, TokenStream, TokenTree};

/// The name of the file in which its argument is written, with no folder, as `include_str!` takes
/// it. The path from `file!` starts at the workspace's root, which no macro can find.
#[proc_macro]
pub fn file_name(word: TokenStream) -> TokenStream {
    let span = word.into_iter().next().map_or_else(Span::call_site, |word| word.span());
    let path = PathBuf::from(span.file());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    TokenTree::from(Literal::string(&name)).into()
}
