//! What stands for `affinity.rs` where a thread cannot choose its processor. It has no value.

pub(crate) enum OneProcessor {}

impl OneProcessor {
    pub(crate) fn next() -> Option<Self> {
        None
    }

    pub(crate) fn at(_number: usize) -> Option<Self> {
        None
    }

    pub(crate) fn number(&self) -> usize {
        match *self {}
    }
}
