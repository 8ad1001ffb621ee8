//! Unpacks the site's program as it is downloaded. With xz it is a third smaller than with gzip,
//! which is the best that every browser can unpack by itself.

use wasm_bindgen::prelude::*;
use xz4rust::XzDecoder;

/// The state of one download.
#[wasm_bindgen]
pub struct Unpacker(Box<XzDecoder<'static>>);

#[wasm_bindgen]
impl Unpacker {
    /// One that has had nothing yet.
    pub fn start() -> Self {
        Self(XzDecoder::in_heap())
    }

    /// Takes the next piece of the download, and returns the next piece of the program.
    pub fn unpack(&mut self, mut packed: &[u8]) -> Result<Vec<u8>, JsError> {
        let mut program = Vec::new();
        let mut piece = vec![0; 1 << 16];
        // The file's index comes last, so nothing is left inside once all of it has been taken in.
        while !packed.is_empty() {
            let done = self.0.decode(packed, &mut piece)?;
            program.extend_from_slice(&piece[..done.output_produced()]);
            packed = &packed[done.input_consumed()..];
        }
        Ok(program)
    }
}
