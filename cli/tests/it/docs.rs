//! What `docs` and `completions` write. The page itself is tested in a browser, by `.ci/browser`.

use std::fs;
use std::process::Command;

use crate::{Folder, NOTES};

#[test]
fn docs_replaces_its_own_page_and_no_other() {
    let folder = Folder::with_spec();
    let page = |name: &str| fs::read_to_string(folder.0.path().join(name).join("index.html")).unwrap();
    assert_eq!(folder.run("docs --out site/api").status, 0);
    folder.write("spec/notes.yaml", &NOTES.replace("Reads a note.", "Reads <b>one</b>."));
    assert_eq!(folder.run("docs --out site/api").status, 0);
    assert!(page("site/api").contains("Reads &lt;b&gt;one&lt;/b&gt;."));

    folder.write("site/index.html", "<h1>Home</h1>");
    let run = folder.run("docs --out site");
    assert!(run.status == 2 && run.stderr.contains("did not write"), "{run:?}");
    assert_eq!(page("site"), "<h1>Home</h1>");
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_and_flags() {
    let script = Folder::with_spec().run("completions bash").stdout;
    for (words, expected) in [("di", "diff\n"), ("check --li", "--live\n")] {
        let typing = format!(
            "COMP_WORDS=(toolspec {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
             _toolspec toolspec ${{COMP_WORDS[COMP_CWORD]}} ${{COMP_WORDS[COMP_CWORD - 1]}}; echo ${{COMPREPLY[*]}}"
        );
        let output = Command::new("bash").args(["-c", &format!("{script}\n{typing}")]).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), expected);
    }
}
