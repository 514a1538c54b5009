//! Reads a spec or a listing out of git's history, and touches neither the index nor the work tree.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, bail, ensure};
use toolspec_codegen::Sources;

/// How many symbolic links to folders may lead through one another.
const MAX_LINKS: usize = 4;

pub enum Stored {
    Folder(Sources),
    File(Vec<u8>),
    /// There is nothing there, for this reason.
    Nothing(String),
}

/// What `REV:PATH` names or, for a bare `REV`, the folder `spec` as it was then.
pub fn read(word: &str, spec: &Path) -> anyhow::Result<Stored> {
    let unknown = || format!("`{word}` is not a folder, a file, a URL or a git revision");
    let (revision, path) =
        word.split_once(':').map_or((word, None), |(revision, path)| (revision, Some(path)));
    // The spec may be in another repository than the current folder, or be gone from the work tree.
    let spec = spec.canonicalize().or_else(|_| std::path::absolute(spec))?;
    let standing = spec.ancestors().find(|folder| folder.is_dir()).unwrap_or(&spec);
    let git = Git(if path.is_some() { ".".into() } else { standing.to_owned() });
    let prefix = git.text(&["rev-parse", "--show-prefix"]).with_context(unknown)?;

    let Some(commit) = git.commit(revision) else {
        let start = revision.split(['~', '^']).next().unwrap_or_default();
        let steps_back = revision[start.len()..].chars().all(|one| matches!(one, '~' | '^' | '0'..='9'));
        ensure!(steps_back && (start == "HEAD" || git.commit(start).is_some()), unknown());
        // To call this empty would pass any change unseen.
        let is_shallow = git.text(&["rev-parse", "--is-shallow-repository"])? == "true";
        ensure!(
            !is_shallow,
            "this shallow clone does not reach {revision}. Fetch more with `git fetch --deepen N`"
        );
        return Ok(Stored::Nothing(format!("{revision} is before the first commit")));
    };
    let own = format!("{prefix}{}", spec.strip_prefix(standing)?.to_string_lossy().replace('\\', "/"));
    let inside = path.unwrap_or(&own).trim_end_matches('/');
    let (name, shown) = (format!("{commit}:{inside}"), format!("{revision}:{inside}"));
    match (git.object(&name)?, path) {
        (Some(Object::File(bytes)), _) => Ok(Stored::File(bytes)),
        (Some(Object::Folder(tree)), _) => {
            let mut sources = Sources::new(shown);
            git.collect(&name, &tree, "", &mut sources, MAX_LINKS)?;
            let mut roots =
                ["yaml", "yml"].iter().map(|extension| join(&name, &format!("toolspec.{extension}")));
            let has_root = roots.any(|root| git.object(&root).is_ok_and(|found| found.is_some()));
            Ok(if has_root || path.is_some() { Stored::Folder(sources) } else { no_spec(revision, inside) })
        }
        (None, Some(path)) => bail!("{revision} has no {path}"),
        (None, None) => Ok(no_spec(revision, inside)),
    }
}

fn no_spec(revision: &str, folder: &str) -> Stored {
    Stored::Nothing(format!("{revision} has no spec in {folder}/"))
}

/// The name of `path` inside the folder called `name`, which may be the top one.
fn join(name: &str, path: &str) -> String {
    format!("{name}{}{path}", if name.ends_with(':') { "" } else { "/" })
}

enum Object {
    File(Vec<u8>),
    /// The id of a tree.
    Folder(String),
}

/// Git, run in a folder.
struct Git(PathBuf);

impl Git {
    fn commit(&self, revision: &str) -> Option<String> {
        self.text(&[
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &format!("{revision}^{{commit}}"),
        ])
        .ok()
    }

    fn object(&self, name: &str) -> anyhow::Result<Option<Object>> {
        let reply = self.run(&["cat-file", "--batch", "--follow-symlinks"], &format!("{name}\n"))?;
        let end = reply.iter().position(|&byte| byte == b'\n').unwrap_or_default();
        Ok(match String::from_utf8_lossy(&reply[..end]).split(' ').collect::<Vec<_>>()[..] {
            [_, "blob", _] => reply.get(end + 1..reply.len() - 1).map(|bytes| Object::File(bytes.to_vec())),
            [id, "tree", _] => Some(Object::Folder(id.to_owned())),
            ["symlink", _] => {
                bail!("{name} is a link that leaves the repository, so git does not hold its content")
            }
            _ => None,
        })
    }

    /// Adds the files that [`Sources::read`] would take from `tree`, each after `prefix`.
    fn collect(
        &self,
        name: &str,
        tree: &str,
        prefix: &str,
        sources: &mut Sources,
        links: usize,
    ) -> anyhow::Result<()> {
        let entries = self.text(&["ls-tree", "-r", "-z", "--full-tree", tree])?;
        for (facts, path) in entries.split('\0').filter_map(|entry| entry.split_once('\t')) {
            let extension = Path::new(path).extension().unwrap_or_default().to_ascii_lowercase();
            let is_source = ["yaml", "yml", "json"].iter().any(|known| extension == *known);
            let is_link = facts.starts_with("120000");
            if path.split('/').any(|part| part.starts_with('.')) || !(is_source || is_link) {
                continue;
            }
            let name = join(name, path);
            match self.object(&name)? {
                Some(Object::File(bytes)) if is_source => sources.insert(format!("{prefix}{path}"), bytes),
                Some(Object::Folder(tree)) => {
                    ensure!(links > 0, "the links at {name} lead through more than {MAX_LINKS} folders");
                    self.collect(&name, &tree, &format!("{prefix}{path}/"), sources, links - 1)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn text(&self, arguments: &[&str]) -> anyhow::Result<String> {
        Ok(String::from_utf8_lossy(&self.run(arguments, "")?).trim_end_matches('\n').to_owned())
    }

    fn run(&self, arguments: &[&str], input: &str) -> anyhow::Result<Vec<u8>> {
        let mut git = Command::new("git");
        git.args(arguments)
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = git.spawn().context("cannot run git")?;
        child.stdin.as_mut().context("cannot write to git")?.write_all(input.as_bytes())?;
        let output = child.wait_with_output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(output.stdout)
    }
}
