//! Bearer tokens, each kept as a file named by its SHA-256 hash. So a change holds from the next request on.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use jacobian_command::{Grant, Tokens};
use jacobian_values::{Digest, Problem};

pub struct TokenFiles(PathBuf);

/// 256 bits from the operating system, so a quick hash is enough to hide a token.
pub fn random_digits() -> String {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the operating system gives randomness");
    Digest(bytes).hex()
}

fn read(path: &Path) -> io::Result<Grant> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

impl TokenFiles {
    pub fn new(state: &Path) -> Self {
        TokenFiles(state.join("tokens"))
    }

    /// `None` for a token that was never made, or has been revoked.
    pub fn grant(&self, hash: Digest) -> io::Result<Option<Grant>> {
        match read(&self.0.join(hash.hex())) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            grant => grant.map(Some),
        }
    }

    /// By subject, and then by age.
    fn files(&self) -> io::Result<Vec<(PathBuf, Grant)>> {
        let mut files = Vec::new();
        for entry in self.0.exists().then(|| fs::read_dir(&self.0)).transpose()?.into_iter().flatten() {
            let entry = entry?;
            if Digest::parse(&format!("sha256:{}", entry.file_name().display())).is_some() {
                files.push((entry.path(), read(&entry.path())?));
            }
        }
        files.sort_by_key(|(_, grant)| (grant.subject.clone(), grant.created.clone()));
        Ok(files)
    }

    fn write(&self, hash: &str, grant: &Grant) -> io::Result<()> {
        let mut folder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(&self.0)?;
        let mut file = AtomicWriteFile::open(self.0.join(hash))?;
        file.write_all(&serde_json::to_vec(grant)?)?;
        file.commit()
    }

    fn unusable(&self, error: io::Error) -> Problem {
        Problem::new("store", format!("cannot use the tokens at {}: {error}", self.0.display()), "")
    }
}

impl Tokens for TokenFiles {
    fn add(&self, subject: &str) -> Result<(String, Grant), Problem> {
        let token = format!("jacobian_{}", random_digits());
        let (hash, created) = (Digest::of(token.as_bytes()).hex(), format!("{:.0}", jiff::Timestamp::now()));
        let grant = Grant { id: hash[..12].to_owned(), subject: subject.to_owned(), created };
        self.write(&hash, &grant).map_err(|error| self.unusable(error))?;
        Ok((token, grant))
    }

    fn list(&self) -> Result<Vec<Grant>, Problem> {
        Ok(self.files().map_err(|error| self.unusable(error))?.into_iter().map(|(_, grant)| grant).collect())
    }

    fn revoke(&self, is_meant: &dyn Fn(&Grant) -> bool) -> Result<Vec<Grant>, Problem> {
        let remove = |(path, grant)| fs::remove_file(path).map(|()| grant);
        let revoked =
            self.files().and_then(|files| files.into_iter().filter(|(_, grant)| is_meant(grant)).map(remove).collect());
        revoked.map_err(|error| self.unusable(error))
    }
}
