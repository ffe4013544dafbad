//! Who may open a new file.

use std::fs::File;
use std::io;
use std::path::Path;

/// The one mode that counts on Windows too.
pub const OWNER_ONLY: u32 = 0o600;

/// Opens a file that does not exist yet for writing. At no time does it allow more than `mode`.
#[cfg(unix)]
pub fn create_new(path: &Path, mode: Option<u32>) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;

    File::options().write(true).create_new(true).mode(mode.unwrap_or(0o666) & 0o777).open(path)
}

/// Opens a file that does not exist yet for writing. An owner-only file gets an access list that names
/// this user alone, and any other inherits its folder's.
#[cfg(windows)]
pub fn create_new(path: &Path, mode: Option<u32>) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const GENERIC_WRITE: u32 = 0x4000_0000;
    const WRITE_DAC: u32 = 0x0004_0000;
    const FILE_SHARE_DELETE: u32 = 4;

    let mut options = File::options();
    options.write(true).create_new(true);
    if mode != Some(OWNER_ONLY) {
        return options.open(path);
    }
    // Not shared for reading: whoever opened it before the list is set would keep their access.
    let mut file = options.access_mode(GENERIC_WRITE | WRITE_DAC).share_mode(FILE_SHARE_DELETE).open(path)?;
    shut_others_out(&mut file).inspect_err(|_| _ = std::fs::remove_file(path))?;
    Ok(file)
}

#[cfg(windows)]
fn shut_others_out(file: &mut File) -> io::Result<()> {
    use windows_permissions::constants::{SeObjectType, SecurityInformation};
    use windows_permissions::{LocalBox, SecurityDescriptor, utilities, wrappers};

    let user = utilities::current_process_sid()?;
    let full_access: LocalBox<SecurityDescriptor> = format!("D:P(A;;FA;;;{user})").parse()?;
    let not_inherited = SecurityInformation::Dacl | SecurityInformation::ProtectedDacl;
    let list = full_access.dacl();
    wrappers::SetSecurityInfo(file, SeObjectType::SE_FILE_OBJECT, not_inherited, None, None, list, None)
}
