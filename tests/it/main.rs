//! Drives the binary and the library as users do. A test that needs a tool other than Rust and git is
//! ignored by default and says which; `.ci/run` installs those tools and runs it.

#![cfg(unix)]

mod bug_report;
mod check;
mod config;
mod encodings;
mod faults;
mod filter;
mod generated;
mod harm;
mod hook;
mod json;
mod known;
mod limits;
mod lists;
mod live;
mod net;
mod pseudonyms;
mod reading;
mod recipes;
mod reveal;
mod review;
mod rule_style;
mod run;
mod secrets;
mod settings;
mod structure;
mod support;
mod trees;
mod unread;
mod valid;
mod writes;
