//! One file for each family of languages.

pub(crate) mod checktestdata;

mod c;
mod go;
mod jvm;
mod linked;
mod node;
mod precompiled;
mod python;
mod rust;

use crate::definition::Definition;
pub use c::HOOKS;

pub(crate) static ALL: &[&dyn Definition] = &[
    &c::C::C11,
    &c::C::Cpp14,
    &c::C::Cpp17,
    &c::C::Cpp20,
    &c::C::Cpp23,
    &rust::Rust,
    &python::Python::CPython,
    &python::Python::PyPy,
    &jvm::Java,
    &jvm::Kotlin,
    &node::Node,
    &go::Go,
];
