//! The kinds of value that are hidden.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a hidden value is.
// A value that is seen as two kinds takes the earlier one everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// A password, token, key, signature or session cookie.
    Secret,
    /// An email address.
    Email,
    /// An AWS account id.
    AwsAccount,
    /// An IP address.
    Ip,
    /// A login name.
    User,
    /// An organisation's name.
    Org,
    /// A person's full name.
    Person,
    /// A bucket, project, subscription, tenant or name in an ARN.
    CloudId,
    /// A host, a domain or a machine's name.
    Host,
    /// A MAC address, a Windows SID or a macOS temp folder.
    Device,
    /// Text that the user asked to hide.
    Custom,
    /// A word that is not known to be public, or a random string that nothing explains.
    Unknown,
}

impl Kind {
    pub(crate) const ALL: [Kind; 12] = [
        Kind::Secret,
        Kind::Email,
        Kind::AwsAccount,
        Kind::Ip,
        Kind::User,
        Kind::Org,
        Kind::Person,
        Kind::CloudId,
        Kind::Host,
        Kind::Device,
        Kind::Custom,
        Kind::Unknown,
    ];

    /// The name that reports, rule files and `--skip` use, such as `aws-account`.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Secret => "secret",
            Kind::Email => "email",
            Kind::AwsAccount => "aws-account",
            Kind::Ip => "ip",
            Kind::User => "user",
            Kind::Org => "org",
            Kind::Person => "person",
            Kind::Host => "host",
            Kind::CloudId => "cloud-id",
            Kind::Device => "device",
            Kind::Custom => "custom",
            Kind::Unknown => "unknown",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
