//! Mesa's software renderer frees megabytes after each frame. glibc would hand them back to the
//! system, and fault them in again for the next, which takes a third of the launcher's time.

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};

use super::power::is_software;

const MOST_KEPT_BYTES: i32 = 64 << 20;
/// A block larger than this still goes back as soon as it is freed.
const LARGEST_BLOCK_KEPT: i32 = 8 << 20;

#[expect(unsafe_code, reason = "the standard library has no call for this")]
pub fn keep_freed_memory(adapter: Option<Res<RenderAdapterInfo>>) {
    if adapter.is_some_and(|adapter| is_software(&adapter)) {
        // SAFETY: each call only sets a threshold, under the allocator's own lock.
        unsafe {
            libc::mallopt(libc::M_TRIM_THRESHOLD, MOST_KEPT_BYTES);
            libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_BLOCK_KEPT);
        }
    }
}
