//! Hosts, URLs and email addresses.

mod email;
mod host;
mod url;

pub use email::find as find_email;
pub use host::find as find_host;
pub use url::find as find_in_url;
