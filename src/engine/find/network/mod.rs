//! Hosts, URLs, email addresses and IP addresses.

mod email;
mod host;
mod ip;
mod url;

pub use email::find as find_email;
pub use host::{find as find_host, judge as judge_host};
pub use ip::judge as judge_ip;
pub use url::find as find_in_url;
