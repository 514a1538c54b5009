//! The commands, flags, variables, routes and other names in the manual, against the programs and their source.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::page::{Block, Page, files, pages, read, root};
use crate::terminal::programs;

const PROGRAMS: [&str; 2] = ["toolspec", "toolspec-server"];

/// The `--help` of each program and command, by its words.
static HELP: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let (mut all, mut pending) = (BTreeMap::new(), PROGRAMS.map(str::to_owned).to_vec());
    while let Some(command) = pending.pop() {
        let mut words = command.split(' ');
        let mut program = Command::new(programs().join(words.next().unwrap()));
        let help = String::from_utf8(program.env_clear().args(words).arg("--help").output().unwrap().stdout)
            .unwrap();
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names = listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
        pending.extend(names.map(|name| format!("{command} {name}")));
        all.insert(command, help);
    }
    all
});

/// The flags that a help describes, each with its lines.
fn options(help: &str) -> impl Iterator<Item = (&str, &str)> {
    help.match_indices("\n      --").map(|(at, start)| {
        let rest = &help[at + start.len() - 2..];
        let end = ["\n      --", "\n  -"].iter().filter_map(|next| rest.find(next)).min();
        (flags(rest).next().unwrap(), &rest[..end.unwrap_or(rest.len())])
    })
}

fn flags(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words.filter(|word| word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_alphabetic)))
}

fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
}

/// A page's inline code and shell commands.
fn code(page: &Page) -> impl Iterator<Item = String> {
    let shell = page.blocks.iter().filter(|block| block.language == "sh");
    page.spans.iter().cloned().chain(shell.flat_map(Block::commands))
}

/// The flags that `code` may have, if it calls one of our programs or scripts, or is a flag by itself.
fn allowed(code: &str, page: &Page) -> Option<BTreeSet<String>> {
    let words: Vec<_> = code.split_whitespace().collect();
    let of_help = |help: &String| options(help).map(|(flag, _)| flag.to_owned()).collect::<Vec<_>>();
    let of_script = |file: &str| flags(&read(file)).map(str::to_owned).collect::<Vec<_>>();
    if let Some(script) = words.iter().find(|word| word.starts_with("bench/") && word.ends_with(".py")) {
        return Some([script, "bench/harness.py"].into_iter().flat_map(of_script).collect());
    }
    if let Some(at) = words.iter().rposition(|word| PROGRAMS.contains(word)) {
        let help = (at + 1..=words.len()).rev().find_map(|end| HELP.get(&words[at..end].join(" ")))?;
        return Some(of_help(help).into_iter().collect());
    }
    let first = words.first()?;
    let is_ours =
        first.starts_with("--") || HELP.keys().any(|command| command.split(' ').nth(1) == Some(first));
    let is_benchmark = |file: &&String| file.starts_with("bench/") && file.ends_with(".py");
    let scripts = files().iter().filter(is_benchmark).filter(|_| page.path == "docs/performance.md");
    is_ours.then(|| HELP.values().flat_map(of_help).chain(scripts.flat_map(|file| of_script(file))).collect())
}

#[track_caller]
fn assert_none(what: &str, found: impl IntoIterator<Item = String>) {
    let found = BTreeSet::from_iter(found);
    assert!(found.is_empty(), "{what}: {found:#?}");
}

#[test]
fn each_flag_in_the_manual_is_one_that_its_command_takes() {
    let mut unknown = Vec::new();
    for page in pages() {
        for code in code(page).filter(|code| code.contains("--")) {
            let ours = code.rsplit_once("-u toolspec ").map_or(&*code, |(_, command)| command);
            let ours = ours.strip_prefix("cargo run --bin ").unwrap_or(ours);
            let Some(allowed) = allowed(ours, page).filter(|_| !ours.starts_with("sudo")) else { continue };
            let others = flags(ours).filter(|flag| *flag != "--help" && !allowed.contains(*flag));
            unknown.extend(others.map(|flag| format!("{}: {flag} in {code}", page.path)));
        }
    }
    assert_none("unknown flags", unknown);
}

#[test]
fn each_command_flag_and_variable_in_the_help_is_in_the_manual() {
    let manual: String = pages().iter().flat_map(code).map(|code| code + " \n").collect();
    let named: HashSet<_> = flags(&manual).chain(identifiers(&manual)).collect();
    // One sentence of the manual gives the variables of all the settings.
    let settings = options(&HELP["toolspec-server"]).map(|(flag, lines)| {
        let variable = format!("TOOLSPEC_{}", flag[2..].to_uppercase().replace('-', "_"));
        assert!(lines.contains(&format!("[env: {variable}")), "{flag} lacks {variable}");
        variable
    });
    let implied: Vec<_> = settings.collect();
    let mut missing = Vec::new();
    for (command, help) in &*HELP {
        let words = command.split_once(' ').map_or("", |(_, words)| words);
        missing.extend((!manual.contains(&format!("{words} "))).then(|| command.clone()));
        let variables = identifiers(help).filter(|word| word.starts_with("TOOLSPEC_"));
        let names = options(help).map(|(flag, _)| flag).chain(variables).map(str::to_owned);
        missing.extend(names.filter(|name| !named.contains(name.as_str()) && !implied.contains(name)));
    }
    assert_none("not in the manual", missing);
}

#[test]
fn each_default_in_the_settings_is_the_programs() {
    let page = read("docs/settings.md");
    let defaults: BTreeMap<_, _> = options(&HELP["toolspec-server"])
        .map(|(flag, lines)| (flag, lines.split("[default: ").nth(1).and_then(|rest| rest.split(']').next())))
        .collect();
    let rows: Vec<_> = page.lines().filter(|line| line.starts_with("| `--")).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let shown = row.split(" |").nth(1).unwrap().trim_matches([' ', '`']).to_lowercase();
        assert_eq!(shown, defaults[flags(row).next().unwrap()].unwrap_or_default(), "{row}");
    }
}

#[test]
fn each_route_in_the_manual_is_served() {
    let document: Value = serde_json::from_str(&read("generated/openapi.json")).unwrap();
    let is_served = |method: &str, path: &str| {
        let fits = |template: &str| {
            let mut pairs = template.split('/').zip(path.split('/'));
            template.matches('/').count() == path.matches('/').count()
                && pairs.all(|(part, given)| part == given || part.starts_with('{'))
        };
        let mut paths = document["paths"].as_object().unwrap().iter();
        paths.any(|(template, methods)| fits(template) && methods.get(method.to_lowercase()).is_some())
    };
    let mut unknown = Vec::new();
    for page in pages() {
        for span in &page.spans {
            let [method, path] = span.split([' ', '?']).take(2).collect::<Vec<_>>()[..] else { continue };
            let is_route =
                ["GET", "POST", "PUT", "PATCH", "DELETE"].contains(&method) && path.starts_with('/');
            if is_route && !["/healthz", "/readyz", "/metrics"].contains(&path) && !is_served(method, path) {
                unknown.push(format!("{}: {span}", page.path));
            }
        }
    }
    assert_none("unknown routes", unknown);
}

/// It finds a tool, field, error code, variable or file that was renamed or removed.
#[test]
fn each_name_and_path_in_the_manual_is_in_the_source() {
    let is_source =
        |file: &&String| !file.ends_with(".md") && !file.ends_with(".lock") && !file.contains("generated/");
    let texts =
        files().iter().filter(is_source).filter_map(|file| std::fs::read_to_string(root().join(file)).ok());
    let source: Vec<_> = texts.chain(HELP.values().cloned()).collect();
    let known: HashSet<_> = source.iter().flat_map(|text| identifiers(text)).collect();
    let mut unknown = Vec::new();
    for page in pages() {
        for span in &page.spans {
            // Of a test, the manual gives only the start.
            let is_known =
                || known.contains(span.as_str()) || known.iter().any(|name| name.starts_with(span));
            let is_stale_name = is_name(span) && !COMPOSED.contains(&span.as_str()) && !is_known();
            let path = span.split(' ').next().unwrap();
            let is_path =
                ["bench/", ".ci/", "server/", "tests/", "examples/"].iter().any(|top| path.starts_with(top));
            if is_stale_name || is_path && !path.contains(['*', '{']) && !root().join(path).exists() {
                unknown.push(format!("{}: {span}", page.path));
            }
        }
    }
    assert_none("not in the source", unknown);
}

/// Whether `span` is one of our variables, or a name in snake case or camel case. `fn_ID` is neither.
fn is_name(span: &str) -> bool {
    let has_one_style = span.contains('_') != span.contains(char::is_uppercase);
    identifiers(span).count() == 1
        && (span.starts_with("TOOLSPEC_") || span.starts_with(char::is_lowercase) && has_one_style)
}

/// Names that the programs make from parts.
const COMPOSED: [&str; 4] = [
    "emails_send_46c226",
    "log_it",
    "toolspec_audit_entries_dropped_total",
    "toolspec_call_duration_seconds",
];
