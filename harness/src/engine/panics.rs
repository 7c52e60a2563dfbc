//! Turning a method's panic into an answer that can be compared and shrunk.

use std::cell::Cell;
use std::panic::{self, UnwindSafe};
use std::sync::Once;

use crate::Failure;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn caught<T>(
    run: impl FnOnce() -> Result<T, Failure> + UnwindSafe,
) -> Result<T, Failure> {
    // libFuzzer's hook aborts at once, and the default one would print at every step of a shrink.
    // Any panic outside this function still reaches them.
    static MUTE: Once = Once::new();
    MUTE.call_once(|| {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !CATCHING.get() {
                hook(info);
            }
        }));
    });

    CATCHING.set(true);
    let result = panic::catch_unwind(run);
    CATCHING.set(false);
    result.unwrap_or_else(|payload| {
        let literal = payload.downcast_ref::<&str>().copied();
        let message = payload.downcast_ref::<String>().map(String::as_str).or(literal);
        Err(Failure::Panicked(message.unwrap_or_default().to_owned()))
    })
}
