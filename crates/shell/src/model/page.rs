//! What only the page round the browser build can do. The other ends are in `web/`.

/// A page can ask for a file, and cannot quit.
pub const IN_A_PAGE: bool = cfg!(target_arch = "wasm32");

/// Declares each of the page's functions, with what it answers where there is no page.
macro_rules! page_functions {
    ($(
        $(#[$doc:meta])*
        fn $name:ident($($argument:ident: $type:ty),*) $(-> $answer:ty = $without_page:expr)?;
    )*) => {$(
        #[cfg(target_arch = "wasm32")]
        #[wasm_bindgen::prelude::wasm_bindgen]
        extern "C" {
            $(#[$doc])*
            #[wasm_bindgen(js_namespace = glassArcade)]
            pub fn $name($($argument: $type),*) $(-> $answer)?;
        }

        #[cfg(not(target_arch = "wasm32"))]
        $(#[$doc])*
        pub fn $name($(_: $type),*) $(-> $answer)? { $($without_page)? }
    )*};
}

page_functions! {
    /// Asks the visitor for a file.
    fn pick_file();
    /// A file that was picked, or dropped on the page.
    fn take_upload() -> Option<Vec<u8>> = None;
    /// The page's own address, with no query.
    fn site_address() -> String = std::env::var("GLASS_ARCADE_SITE").unwrap_or_default();
    fn is_touch_screen() -> bool = false;
    /// A browser lets no sound out before a gesture, and would save it all up until then.
    fn lets_sound_out() -> bool = true;
    /// Chords with the other modifiers stay the browser's.
    fn claim_modifiers(control: bool, alt: bool, meta: bool);
    /// How many presses of the browser's Back have somewhere to go within the arcade.
    fn catch_back(presses: usize);
    fn take_back() -> bool = false;
    fn has_full_screen() -> bool = true;
    fn ask_for_full_screen(wanted: bool);
    /// While a request waits for its answer, what was asked for.
    fn is_full_screen() -> bool = false;
}
