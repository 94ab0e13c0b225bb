//! Writing a file without ever destroying one: whole or not at all, and only over a file of the same kind.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// A kind of file that an example writes.
#[derive(Clone, Copy)]
pub struct Kind {
    /// Such as "a NumPy array".
    pub name: &'static str,
    /// Whether the start of a file is of this kind.
    pub is_start: fn(&[u8]) -> bool,
}

/// A file under a temporary name. It gets its real name from `finish`, and is removed if it is dropped before.
pub struct Output {
    pub file: File,
    temporary: PathBuf,
    path: PathBuf,
}

impl Output {
    pub fn create(path: &Path, kind: Kind) -> Result<Self> {
        // A link is followed, so that its target is replaced and not the link.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        check_replaceable(&path, kind)?;
        remove_abandoned(&path);
        let mut temporary = path.clone().into_os_string();
        temporary.push(format!(".{}.partial", std::process::id()));
        let file = File::create_new(&temporary).with_context(|| format!("cannot write {}", path.display()))?;
        let output = Self { file, temporary: temporary.into(), path };
        // Where files cannot be locked, none counts as abandoned either.
        let _ = output.file.try_lock();
        if let Ok(old) = output.path.metadata() {
            output.file.set_permissions(old.permissions()).context(output.failure())?;
        }
        Ok(output)
    }

    /// Removes the file that this one is to replace, if there is one.
    pub fn remove_old(&self) -> Result<()> {
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error).context(self.failure()),
            _ => Ok(()),
        }
    }

    pub fn finish(self) -> Result<()> {
        fs::rename(&self.temporary, &self.path).context(self.failure())
    }

    pub fn failure(&self) -> String {
        format!("cannot write {}", self.path.display())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // After `finish` there is nothing to remove.
        let _ = fs::remove_file(&self.temporary);
    }
}

/// Removes the temporary files of runs that were interrupted. A run that goes on holds a lock on its own.
fn remove_abandoned(path: &Path) {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    for other in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        let numbered = other.with_extension("");
        let is_temporary = other.extension().is_some_and(|end| end == "partial")
            && numbered.extension().and_then(|number| number.to_str()?.parse::<u32>().ok()).is_some()
            && numbered.file_stem() == path.file_name();
        if is_temporary && other.is_file() && File::open(&other).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(other);
        }
    }
}

/// Fails if an output is the input under any name.
pub fn check_not_input(output: &Path, input: &Path) -> Result<()> {
    let is_input = output.canonicalize().is_ok_and(|output| input.canonicalize().is_ok_and(|input| input == output));
    ensure!(!is_input, "will not overwrite {}, which is the input", output.display());
    Ok(())
}

/// Fails if there is a file at the path that is neither empty nor of this kind.
pub fn check_replaceable(path: &Path, kind: Kind) -> Result<()> {
    let Some(metadata) = path.metadata().ok().filter(|_| path.as_os_str() != "-") else { return Ok(()) };
    let mut start = Vec::new();
    if metadata.is_file() {
        let read = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
        read.with_context(|| format!("cannot read {}", path.display()))?;
    }
    let is_replaceable = !metadata.is_dir() && (start.is_empty() || (kind.is_start)(&start));
    ensure!(is_replaceable, "will not overwrite {}, which is not {}", path.display(), kind.name);
    Ok(())
}

/// Writes a whole file, or standard output for `-`.
pub fn write(path: &Path, kind: Kind, content: &[u8]) -> Result<()> {
    if path.as_os_str() == "-" {
        return Ok(io::stdout().write_all(content)?);
    }
    // A device or a pipe is written to, never replaced.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
        return fs::write(path, content).with_context(|| format!("cannot write {}", path.display()));
    }
    let mut output = Output::create(path, kind)?;
    output.file.write_all(content).context(output.failure())?;
    output.finish()
}
