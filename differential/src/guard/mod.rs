//! Running code that may panic, crash or hang.

mod crash;
mod hang;

use std::cell::Cell;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::output::fits_screen;
pub(crate) use crash::naming as naming_lazily;
pub(crate) use hang::{note_progress, watch_for_hangs};

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`. If a method in it crashes or hangs, standard error says on which case.
pub(crate) fn naming<T>(origin: &dyn Display, input: &str, work: impl FnOnce() -> T) -> T {
    let case = if fits_screen(input) {
        format!("{origin}\n--- input\n{input}")
    } else {
        format!("{origin}\n")
    };
    hang::note_case(&case);
    let result = crash::naming(&case, work);
    hang::note_case("");
    result
}

/// Runs a method, and catches its panic. One that panics is never trusted again, so state that it leaves
/// broken does no harm.
/// The error is the message of its panic.
#[inline]
pub(crate) fn caught<T>(method: &str, run: impl FnOnce() -> T) -> Result<T, String> {
    // libFuzzer's hook aborts at once, and the default one would print at every step of a shrink.
    // Any panic outside this function still reaches them.
    static MUTE: Once = Once::new();
    MUTE.call_once(|| {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            // A panic that cannot unwind ends the process, and its message must outlive it.
            if CATCHING.get() { crash::note_panic(info) } else { hook(info) }
        }));
    });

    // A method that is called by another counts as part of that one.
    let is_outermost = !CATCHING.replace(true);
    if is_outermost {
        hang::note_method(method);
    }
    let result = panic::catch_unwind(AssertUnwindSafe(run));
    if is_outermost {
        hang::note_method("");
        CATCHING.set(false);
    }
    result.map_err(|payload| {
        crash::forget_panic();
        let literal = payload.downcast_ref::<&str>().copied();
        let message = payload.downcast_ref::<String>().map(String::as_str).or(literal);
        message.unwrap_or_default().to_owned()
    })
}
