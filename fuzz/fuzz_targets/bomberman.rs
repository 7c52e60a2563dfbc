//! Legal bomberman inputs: every fast method against the references.

#![cfg_attr(fuzzing, no_main)]

gridjudge_fuzz::target!(|bytes| gridjudge_harness::fuzzing::structured("bomberman", bytes));
