//! Replacing a file whole: it is written under another name, and gets its own only when it is
//! complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use super::{STANDARD_INPUT, error_in};

/// A chain of more symbolic links than this is taken to be a circle.
const MOST_LINKS: usize = 40;

/// The file that `path` names once its symbolic links are followed. It need not exist.
fn target_of(path: &Path) -> io::Result<PathBuf> {
    // Replacing the file behind a name such as /dev/stdout would lose all that is printed.
    if is_standard_output_or_error(path) {
        return Err(io::Error::other(
            "this is where the output goes, so it cannot be replaced",
        ));
    }
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&target) {
            Ok(next) => target = folder_of(&target).join(next),
            Err(_) if path.exists() && !path.is_file() => {
                return Err(io::Error::other("this is not a plain file"));
            }
            Err(_) => return Ok(target),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

fn is_standard_output_or_error(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    let Ok(file) = Handle::from_path(path) else {
        return false;
    };
    let streams = [Handle::stdout(), Handle::stderr()];
    streams.iter().flatten().any(|stream| *stream == file)
}

fn folder_of(path: &Path) -> PathBuf {
    path.parent().unwrap_or(path).join(".")
}

/// The whole new contents of a file. They are thrown away unless they are published.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::files;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("games.csv");
/// drop(files::Draft::write(&path, |out| writeln!(out, "*"))?);
/// assert_eq!(std::fs::read_dir(&folder)?.count(), 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Draft {
    contents: TempPath,
    /// The path as the user gave it.
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// Writes the contents beside the file, under a name that no other run has.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use upstar::study::files;
    ///
    /// let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("games.csv");
    /// let _draft = files::Draft::write(&path, |out| writeln!(out, "*"))?;
    /// assert!(!path.exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Draft> {
        let attempt = || -> io::Result<Draft> {
            let target = target_of(path)?;
            let create = |name: &Path| File::create_new(name);
            let draft = tempfile::Builder::new()
                .suffix(".unfinished")
                .make_in(folder_of(&target), create)?;
            if let Ok(old) = fs::metadata(&target) {
                // Only a member of the old group may keep it, and others may still replace the
                // file.
                #[cfg(unix)]
                let _ = std::os::unix::fs::fchown(
                    draft.as_file(),
                    None,
                    Some(std::os::unix::fs::MetadataExt::gid(&old)),
                );
                draft.as_file().set_permissions(old.permissions())?;
            }
            let mut writer = BufWriter::with_capacity(1 << 16, draft.as_file());
            write(&mut writer)?;
            writer.into_inner()?.sync_all()?;
            Ok(Draft {
                contents: draft.into_temp_path(),
                path: path.into(),
                target,
            })
        };
        attempt().map_err(|cause| error_in(path, cause))
    }

    /// Puts files that belong together in place. Of two runs that do so at once, one has them all.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use upstar::study::files;
    ///
    /// let folder = tempfile::tempdir()?;
    /// let path = folder.path().join("games.csv");
    /// let draft = files::Draft::write(&path, |out| writeln!(out, "*"))?;
    /// files::Draft::publish(vec![draft])?;
    /// assert_eq!(std::fs::read_to_string(&path)?, "*\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn publish(drafts: Vec<Draft>) -> io::Result<()> {
        let folder = match &drafts[..] {
            [first, _, ..] => File::open(folder_of(&first.path)).ok(),
            _ => None,
        };
        if let Some(folder) = &folder {
            // Where a folder cannot be locked, each file is still one run's.
            _ = folder.lock();
        }
        for draft in drafts {
            if let Err(failure) = draft.contents.persist(draft.target) {
                return Err(error_in(&draft.path, failure.error));
            }
        }
        Ok(())
    }
}

/// Replaces one file. It keeps its permissions, and a symbolic link to it stays a link.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::files;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("games.csv");
/// files::replace(&path, |out| writeln!(out, "*"))?;
/// assert_eq!(std::fs::read_to_string(&path)?, "*\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    Draft::publish(vec![Draft::write(path, write)?])
}

/// Refuses an `output` that cannot be replaced, or that is one of `inputs` by any name. `-` is
/// standard input.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::files;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("games.csv");
/// std::fs::write(&path, "*")?;
/// assert!(files::check_is_no_input(&path, [&path]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_is_no_input(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> io::Result<()> {
    target_of(output).map_err(|cause| error_in(output, cause))?;
    let Ok(written) = Handle::from_path(output) else {
        return Ok(());
    };
    for input in inputs {
        let input = input.as_ref();
        let read = if input == Path::new(STANDARD_INPUT) {
            Handle::stdin().ok()
        } else if input.is_file() {
            Handle::from_path(input).ok()
        } else {
            // Opening a named pipe would take the place of its reader.
            None
        };
        if read.as_ref() == Some(&written) {
            return Err(error_in(output, "this is an input, and would be replaced"));
        }
    }
    Ok(())
}
