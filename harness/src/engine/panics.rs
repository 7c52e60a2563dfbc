//! Turning a method's panic into an answer that can be compared and shrunk.

use std::cell::Cell;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::finding::fits_screen;
use super::method::Failure;
use super::{crash, hang};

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
    crash::naming(&case, work)
}

/// A method that panics is never trusted again, so state that it leaves broken does no harm.
pub(crate) fn caught<T>(
    method: &str,
    run: impl FnOnce() -> Result<T, Failure>,
) -> Result<T, Failure> {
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

    let outer = CATCHING.replace(true);
    let result = hang::timed(method, || panic::catch_unwind(AssertUnwindSafe(run)));
    CATCHING.set(outer);
    result.unwrap_or_else(|payload| {
        crash::forget_panic();
        let literal = payload.downcast_ref::<&str>().copied();
        let message = payload.downcast_ref::<String>().map(String::as_str).or(literal);
        Err(Failure::Panicked(message.unwrap_or_default().to_owned()))
    })
}
