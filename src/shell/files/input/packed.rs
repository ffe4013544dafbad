//! What the readers of tar and zip share.

use std::io::{self, Read, Seek, Write};

use super::spool;
use crate::engine::Refusal;
use crate::shell::error::{Cause, Error};

/// Charges so many members and bytes to the archive's allowance.
pub type Spend<'a> = dyn Fn(u64, u64) -> Result<(), Error> + 'a;

pub fn broken(error: io::Error) -> Error {
    match error.downcast::<Refusal>() {
        Ok(cause) => cause.into(),
        // The library's own words may quote a member's name.
        Err(error) => Refusal::Broken("archive", error.kind().into()).into(),
    }
}

/// A copy of a member, which must be as long as the archive declares.
pub fn spooled(member: &mut dyn Read, size: u64) -> Result<tempfile::SpooledTempFile, Error> {
    let (mut member, mut copy, mut block) = (member.take(size.saturating_add(1)), spool(), [0; 32 << 10]);
    loop {
        match member.read(&mut block).map_err(broken)? {
            0 if member.limit() == 1 => return Ok(copy.rewind().map(|()| copy).map_err(Cause::Spool)?),
            0 => return Err(broken(io::ErrorKind::UnexpectedEof.into())),
            count => copy.write_all(&block[..count]).map_err(Cause::Spool)?,
        }
    }
}
