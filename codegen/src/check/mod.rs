//! Sources to a checked [`Model`], with every finding in one run.
//!
//! First each file is read into the model; a part that is wrong gets a finding and a harmless stand-in.
//! Then come the checks that need every type, and last the ones that need schemas.

mod absent;
mod claims;
mod errors;
mod graph;
mod icons;
mod keywords;
mod lints;
mod mentions;
mod objects;
mod offers;
mod operations;
mod outputs;
mod questions;
mod raw;
mod routes;
mod similar;
mod surfaces;
mod table;
mod types;
mod values;

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use self::claims::Claims;
use self::table::Table;
use crate::diagnostic::{Findings, Report};
use crate::format::keys;
use crate::model::{Group, Model};
use crate::source::{self, File, Sources, Span};
use crate::yaml::{self, Node};
use crate::{Diagnostic, FORMAT};

/// How much to check.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    /// What generated code and a running server rely on.
    Build,
    /// Also budgets and warnings.
    Full,
}

struct Checker<'a> {
    files: &'a [File],
    findings: Findings,
    model: Model,
    claims: Claims,
    /// Whether some file could not be read, so that a name that seems unknown may be declared there.
    incomplete: bool,
    /// The group whose file is being read.
    group: Option<String>,
    /// The types that have a name in the spec.
    declared: IndexMap<&'a str, Span>,
    /// Where a type was wrong, and `any` stands in. Later checks say no more of it.
    broken: HashSet<Span>,
    /// The keys that a map lacks because it misspells them.
    misspelled: HashSet<(Span, String)>,
    global_errors: Vec<String>,
    /// The codes that each name under `errorSets` stands for.
    error_sets: IndexMap<&'a str, Vec<String>>,
    allowed: lints::Allowed,
    /// What can be judged only when every type is known.
    later: Later<'a>,
}

#[derive(Default)]
struct Later<'a> {
    includes: IndexMap<String, Vec<(&'a str, Span)>>,
    rules: Vec<objects::RuleUse<'a>>,
    keywords: Vec<keywords::Narrowing<'a>>,
    patterns: Vec<(&'a str, Span)>,
    inputs: Vec<(String, Span)>,
    completed: Vec<offers::Completed<'a>>,
    undescribed: HashSet<Span>,
    defaults: Vec<values::DefaultUse<'a>>,
    error_tests: Vec<outputs::ErrorTest<'a>>,
    examples: HashMap<Span, Vec<Table<'a>>>,
}

/// The model, unless there is an error, and every finding.
pub(crate) fn check(sources: &Sources, depth: Depth) -> (Option<Model>, Report) {
    let files = sources.decode();
    let is_root =
        |file: &File| source::is_yaml(&file.name) && stem(&file.name).eq_ignore_ascii_case("toolspec");
    let Some(root) = files.iter().position(is_root) else {
        let message = format!("there is no toolspec.yaml in `{}`", sources.folder());
        let help = "name the spec's folder with `--spec DIR`, or start one with `toolspec init`".to_owned();
        return (
            None,
            Report { diagnostics: vec![Diagnostic::of_file("no-spec", sources.folder(), message, help)] },
        );
    };
    let mut findings = Findings::default();
    let yaml_files = files.iter().enumerate().filter(|(_, file)| source::is_yaml(&file.name));
    let nodes: IndexMap<_, _> =
        yaml_files.map(|(index, file)| (index, parse(index, file, &mut findings))).collect();
    let mut checker = Checker {
        files: &files,
        findings,
        model: Model {
            version: "0.1.0".to_owned(),
            surfaces: Vec::new(),
            groups: Vec::new(),
            families: Vec::new(),
            types: IndexMap::new(),
            errors: IndexMap::new(),
            questions: IndexMap::new(),
        },
        claims: Claims::default(),
        incomplete: nodes.values().any(Option::is_none),
        group: None,
        declared: IndexMap::new(),
        broken: HashSet::new(),
        misspelled: HashSet::new(),
        global_errors: Vec::new(),
        error_sets: IndexMap::new(),
        allowed: lints::Allowed::default(),
        later: Later::default(),
    };
    let others = nodes.iter().filter(|(index, _)| **index != root).filter_map(|(_, node)| node.as_ref());
    if checker.read(nodes[&root].as_ref(), others.collect()).is_some() {
        checker.judge(depth);
    }
    let Checker { findings, model, .. } = checker;
    ((!findings.has_errors()).then_some(model), findings.into_report(&files))
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn parse(index: usize, file: &File, findings: &mut Findings) -> Option<Node> {
    if file.malformed {
        let start = file.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let span = Span { file: index, start, end: start + 3 };
        findings.error("encoding", span, "this is not UTF-8 text").help("save the file as UTF-8");
        return None;
    }
    yaml::parse(index, &file.text, findings)
}

impl<'a> Checker<'a> {
    /// Builds the model. `None` if the spec is in a format that this version does not know.
    fn read(&mut self, root: Option<&'a Node>, others: Vec<&'a Node>) -> Option<()> {
        if let Some(format) = root.and_then(|root| root.get("format")) {
            self.format(format)?;
        }
        let root = root.and_then(|node| self.table(node, "the root file", keys::ROOT));
        let group_files: Vec<_> = others.into_iter().filter_map(|node| self.group_file(node)).collect();
        self.incomplete |= root.is_none();
        let root = root.unwrap_or_default();

        let tables = std::iter::once((None, root)).chain(group_files.iter().copied());
        let mut declarations = Vec::new();
        for (group, table) in tables {
            declarations.push((group, self.declare_types(table)));
        }
        let mut groups = Vec::new();
        for (group, table) in group_files {
            let Some((name, span)) = group else { continue };
            self.claim_group(name, span);
            let declared = [Self::declare_operations, Self::declare_resources, Self::declare_prompts];
            groups.push((name, table, declared.map(|declare| declare(self, table))));
        }
        for (group, entries) in declarations {
            self.group = group.map(|(name, _)| name.to_owned());
            entries.into_iter().for_each(|entry| self.named_type(entry));
        }
        self.group = None;
        self.errors(root);
        self.questions(root);
        self.families(root);
        for (name, table, [operations, resources, prompts]) in groups {
            self.group = Some(name.to_owned());
            let errors = self.error_codes(table.get("errors"));
            let operations = operations.into_iter().map(|one| self.operation(one, name, &errors)).collect();
            let resources = resources.into_iter().map(|one| self.resource(one, name, &errors)).collect();
            let prompts = prompts.into_iter().map(|one| self.prompt(one, name, &errors)).collect();
            let description = self.prose(table, "description");
            self.model.groups.push(Group {
                name: name.to_owned(),
                description,
                operations,
                resources,
                prompts,
            });
        }
        if !self.incomplete || !root.is_empty() {
            if root.get("format").is_none() {
                let finding = self.findings.error("missing-key", root.span, "the root file needs `format`");
                finding.help(format!("start it with `format: {FORMAT}`"));
            }
            self.surfaces(root);
        }
        if let Some(version) = self.prose(root, "version") {
            self.model.version = version;
        }
        self.allow(root, None);
        Some(())
    }

    fn format(&mut self, node: &Node) -> Option<()> {
        let format = node.text().and_then(|text| text.parse::<u64>().ok());
        if let Some(newer) = format.filter(|format| *format > FORMAT) {
            let message = format!("this spec is in format {newer}, and this toolspec reads format {FORMAT}");
            self.findings.error("format", node.span, message).help("install a newer toolspec");
            return None;
        }
        if format != Some(FORMAT) {
            self.findings
                .error("format", node.span, "unknown format")
                .help(format!("write `format: {FORMAT}`"));
        }
        Some(())
    }

    fn group_file(&mut self, node: &'a Node) -> Option<(Option<(&'a str, Span)>, Table<'a>)> {
        let table = self.table(node, "a group file", keys::GROUP)?;
        let group = table.get("group").and_then(|node| Some((self.text(node)?, node.span)));
        if group.is_none()
            && ["tools", "routes", "resources", "prompts", "errors"]
                .iter()
                .any(|key| table.get(key).is_some())
        {
            let name = stem(self.files[node.span.file].name.rsplit('/').next().unwrap_or_default());
            let finding =
                self.findings.error("missing-key", table.span, "a file with tools or routes needs `group`");
            finding.help(format!("start it with `group: {name}`"));
            self.incomplete = true;
        }
        Some((group, table))
    }

    fn judge(&mut self, depth: Depth) {
        self.check_patterns();
        self.merge_includes();
        // From here on, walks over the types end, and stay shallow.
        if self.check_graph().is_none() {
            return;
        }
        self.check_narrowings();
        self.check_tagged_unions();
        self.check_inputs();
        self.check_rules();
        self.check_routes();
        self.check_offers();
        self.check_forms();
        self.check_outputs();
        self.check_defaults();
        self.check_examples();
        self.check_clients();
        self.choose_next_actions();
        if depth == Depth::Full {
            self.check_budgets();
        }
        // Warnings about a spec that is wrong would mostly repeat its errors.
        if depth == Depth::Full && !self.findings.has_errors() {
            self.lint();
            self.lint_absent_tools();
        }
    }

    /// Reports that `typed` names no `what`, unless an unreadable file may declare it.
    fn undeclared(&mut self, code: &'static str, what: &str, (typed, span): (&str, Span), known: Names) {
        if !self.incomplete {
            let model = &self.model;
            let names: Box<dyn Iterator<Item = &str>> = match known {
                Names::Types => Box::new(self.declared.keys().copied().chain(types::BUILT_IN)),
                Names::Errors => {
                    Box::new(model.errors.keys().map(String::as_str).chain(self.error_sets.keys().copied()))
                }
                Names::Groups => Box::new(model.groups.iter().map(|group| group.name.as_str())),
                Names::Families => Box::new(model.families.iter().map(|family| family.key.as_str())),
                Names::Questions => Box::new(model.questions.keys().map(String::as_str)),
                Names::Resources => Box::new(model.resources().map(|(_, one)| one.operation.key.as_str())),
                Names::Prompts => Box::new(model.prompts().map(|(_, one)| one.operation.key.as_str())),
                Names::Tools => Box::new(model.operations().map(|(_, one)| one.key.as_str())),
            };
            let finding = self.findings.unknown(code, span, what, typed, names);
            match known {
                Names::Errors => finding.or("declare it under `errors` in toolspec.yaml"),
                Names::Types if typed.ends_with("[]") || typed.starts_with("Vec<") => {
                    finding.help("write a list as `{ items: TYPE }`")
                }
                Names::Types if typed.ends_with('?') || typed.starts_with("Option<") => {
                    finding.help("write a field that may be absent as `{ type: TYPE, optional: true }`")
                }
                _ => finding,
            };
        }
    }
}

/// The names from which a suggestion is drawn.
#[derive(Clone, Copy)]
enum Names {
    Types,
    Errors,
    Groups,
    Families,
    Questions,
    Resources,
    Prompts,
    Tools,
}
