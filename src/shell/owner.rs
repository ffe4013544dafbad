//! What the environment says of whose job this is.

use std::env;

use crate::engine::Engine;

const LOGIN_VARIABLES: [&str; 4] = ["USER", "LOGNAME", "USERNAME", "SUDO_USER"];

pub fn teach(engine: &mut Engine) {
    for name in LOGIN_VARIABLES {
        engine.know_login(name, env::var_os(name).unwrap_or_default().as_encoded_bytes());
    }
    engine.know_host(gethostname::gethostname().as_encoded_bytes());
    for (name, value) in env::vars_os() {
        engine.know_variable(&name.to_string_lossy(), &value.to_string_lossy());
    }
}
