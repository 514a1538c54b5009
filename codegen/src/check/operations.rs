//! Tools, routes and families: their names, inputs, effects and access.

use indexmap::IndexSet;
use toolspec_contract::{Effect, Hints, Scope, clients};

use super::Checker;
use super::claims::Space;
use super::table::Table;
use super::types::Naming;
use crate::format::keys;
use crate::model::{Asked, Behavior, Family, Group, Kind, Operation, Output, Shape, Type};
use crate::source::Span;
use crate::yaml::{Content, Entry, Node};
use crate::{emit, names};

const EFFECTS: [(&str, Effect); 3] =
    [("read", Effect::Read), ("write", Effect::Write), ("destructive", Effect::Destructive)];

/// An operation whose names are claimed.
pub(super) struct Declared<'a> {
    pub entry: &'a Entry,
    pub table: Table<'a>,
    pub name: String,
    is_tool: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn declare_operations(&mut self, file: Table<'a>) -> Vec<Declared<'a>> {
        let declare =
            |section| self.declare(file, section, ("a tool or route", keys::OPERATION), Space::WireName);
        ["tools", "routes"].into_iter().flat_map(declare).collect()
    }

    /// Claims the names under one key of a group file. `space` is that of their wire names.
    pub(super) fn declare(
        &mut self,
        file: Table<'a>,
        section: &str,
        (what, keys): (&str, &[&str]),
        space: Space,
    ) -> Vec<Declared<'a>> {
        let mut declared = Vec::new();
        for entry in self.entries(file.get(section), section) {
            let table = self.table(&entry.value, what, keys).unwrap_or_default();
            let exact = table.get("name").and_then(|node| Some((self.text(node)?, node.span)));
            let what = if space == Space::WireName { "a tool or a route" } else { what };
            if !names::is_operation_key(&entry.key) {
                self.bad_operation_name(&entry.key, entry.span, what);
            }
            // No client calls a resource by its name.
            let is_free = space == Space::ResourceName;
            if let Some((name, span)) = exact.filter(|(name, _)| !is_free && !names::is_wire_name(name)) {
                self.bad_operation_name(name, span, what);
            }
            let name = exact.map_or_else(|| entry.key.replace('.', "_"), |(name, _)| name.to_owned());
            self.claim_operation(&entry.key, (space, &name), entry.span);
            declared.push(Declared { entry, table, name, is_tool: section == "tools" });
        }
        declared
    }

    fn bad_operation_name(&mut self, name: &str, span: Span, what: &str) {
        let finding = self.findings.error("bad-name", span, format!("`{name}` cannot name {what}"));
        finding.help("use up to 64 letters, digits, `_`, `-` and `.`");
    }

    pub(super) fn operation(&mut self, declared: Declared<'a>, group: &str, errors: &[String]) -> Operation {
        let Declared { entry, table, name, is_tool } = declared;
        let title = match table.get("title").map(Node::boolean) {
            Some(Some(false)) => None,
            Some(_) => self.prose(table, "title"),
            None => entry.key.contains('.').then(|| entry.key.clone()),
        };
        if !is_tool {
            self.required(
                table,
                "route",
                entry,
                "give its method and path, such as `route: POST /projects/{id}`",
            );
        }
        self.allow(table, Some(entry.span));
        Operation {
            key: entry.key.clone(),
            is_tool,
            title,
            description: self.prose(table, "description"),
            answer: self.prose(table, "answer"),
            input: self.input(table, &entry.key, entry.span),
            behavior: self.behavior(entry, table, &entry.key, group, errors),
            route: self.route(table),
            examples: self.examples(table, entry.span),
            span: entry.span,
            name,
        }
    }

    /// Reads an operation's input, and returns the name of its type.
    pub(super) fn input(&mut self, table: Table<'a>, operation: &str, span: Span) -> String {
        self.record(table, table.get("input"), operation, span)
    }

    /// Reads a type's name or a map of fields. `table` holds what extends it.
    pub(super) fn record(
        &mut self,
        table: Table<'a>,
        input: Option<&'a Node>,
        operation: &str,
        span: Span,
    ) -> String {
        let named = input.filter(|node| !matches!(node.content, Content::Map(_)));
        let is_extended = ["open", "include", "rules"].iter().any(|key| table.get(key).is_some());
        if let Some(node) = named.filter(|_| !is_extended) {
            let ty = self.type_of(node, Naming::Inline(operation, "input"));
            match ty.kind {
                Kind::Named(name) => {
                    self.later.inputs.push((name.clone(), node.span));
                    return name;
                }
                _ if self.broken.contains(&ty.span) => {}
                _ => self.not_an_input(node.span),
            }
        }
        let name = self.coin(&[operation.to_owned(), format!("{operation} input")], span);
        self.define(name.clone(), true, span, Shape::Alias(Type::new(Kind::Any)));
        self.include(&name, named.filter(|_| is_extended));
        let fields = input.filter(|_| named.is_none()).map(|node| self.without_json_schema(node));
        let mut object = self.object(table, fields, &name);
        for field in object.fields.iter().filter(|field| field.untrusted) {
            let finding =
                self.findings.error("untrusted", field.span, "`untrusted` means nothing on an input");
            finding.help("it is for top-level fields of outputs and errors");
        }
        let base = named.and_then(|node| self.model.object(node.text()?));
        object.open |= table.get("open").is_none() && base.is_some_and(|base| base.open);
        self.model.types[&name].shape = Shape::Object(object);
        name
    }

    /// Reports a JSON Schema that stands in place of a map of fields, and gives its properties to read on with.
    fn without_json_schema(&mut self, fields: &'a Node) -> &'a Node {
        let kind = fields.get("type").filter(|kind| kind.text() == Some("object"));
        let properties = fields.get("properties").filter(|node| super::outputs::is_map_of_fields(node));
        let (Some(kind), Some(properties)) = (kind, properties) else { return fields };
        let finding =
            self.findings.error("bad-input", kind.span, "this is a JSON Schema, not a map of fields");
        finding.help("keep only what is under `properties`, and give `optional: true` to each field that is not required");
        properties
    }

    fn not_an_input(&mut self, span: Span) {
        let finding = self.findings.error("bad-input", span, "an input must be an object, and never null");
        finding.help(
            "clients refuse anything else at the root: make it a field, as in `input: { value: Type }`",
        );
    }

    /// Follows inputs that name an alias, and adds each input's rules to its operation's description.
    pub(super) fn check_inputs(&mut self) {
        let target = |this: &Self, name: &str| {
            let ty = Type::new(Kind::Named(name.to_owned()));
            let target = this.model.resolve(&ty);
            let name = target.named().filter(|_| matches!(this.model.shape(target), Some(Shape::Object(_))));
            name.filter(|_| !this.model.is_nullable(&ty)).map(str::to_owned).ok_or(target.span)
        };
        for (name, span) in std::mem::take(&mut self.later.inputs) {
            if target(self, &name).is_err_and(|span| !self.broken.contains(&span)) {
                let ty = Type::new(Kind::Named(name.clone()));
                if matches!(self.model.resolve(&ty).kind, Kind::Raw { .. }) {
                    let message = format!("`{name}` has a raw schema, and an input needs `fields`");
                    let help = format!("make it a field, as in `input: {{ value: {name} }}`");
                    self.findings.error("bad-input", span, message).help(help);
                } else {
                    self.not_an_input(span);
                }
            }
        }
        let mut groups = std::mem::take(&mut self.model.groups);
        for operation in groups.iter_mut().flat_map(Group::handled_mut) {
            let Ok(name) = target(self, &operation.input) else { continue };
            if operation.description.is_none() {
                self.later.undescribed.insert(operation.span);
            }
            let rules = self.model.object(&name).map_or(&[][..], |object| &object.rules);
            operation.description = emit::schema::with_rules(operation.description.as_deref(), rules);
            operation.input = name;
        }
        self.model.groups = groups;
        let mut questions = std::mem::take(&mut self.model.questions);
        for question in questions.values_mut() {
            if let Asked::Form(form) = &mut question.asks
                && let Ok(name) = target(self, form)
            {
                *form = name;
            }
        }
        self.model.questions = questions;
    }

    pub(super) fn families(&mut self, root: Table<'a>) {
        for entry in self.entries(root.get("families"), "families") {
            self.claim_marker(Space::Family, &entry.key, entry.span, "a family");
            let table = self.table(&entry.value, "a family", keys::FAMILY).unwrap_or_default();
            let name = self.required(
                table,
                "name",
                entry,
                "give the form of its tools' names, such as `name: fn__{id}`",
            );
            let (prefix, suffix) = name.and_then(|node| self.family_name(node)).unwrap_or_default();
            self.allow(table, Some(entry.span));
            let family = Family {
                key: entry.key.clone(),
                prefix: prefix.to_owned(),
                suffix: suffix.to_owned(),
                description: self.prose(table, "description"),
                behavior: self.behavior(entry, table, &names::marker_name(&entry.key), &entry.key, &[]),
                span: entry.span,
            };
            self.model.families.push(family);
        }
    }

    fn family_name(&mut self, node: &'a Node) -> Option<(&'a str, &'a str)> {
        // YAML reads an unquoted `{id}` as a map.
        let text = if node.get("id").is_some_and(Node::is_null) { "{id}" } else { self.text(node)? };
        let parts = text.split_once("{id}").filter(|(_, suffix)| !suffix.contains("{id}"));
        let fault = match parts {
            Some((prefix, suffix)) => clients::name_fault(&format!("{prefix}x{suffix}")),
            None => Some("a family's name holds `{id}` once, as in `fn__{id}`".to_owned()),
        };
        fault.map_or(parts, |fault| {
            self.findings.error("bad-name", node.span, fault);
            None
        })
    }

    fn behavior(
        &mut self,
        entry: &Entry,
        table: Table<'a>,
        name: &str,
        domain: &str,
        shared: &[String],
    ) -> Behavior {
        let effect = self.required(table, "effect", entry, "add `effect: read`, `write` or `destructive`");
        let effect =
            effect.and_then(|node| self.choice(node, "effect", &EFFECTS)).unwrap_or(Effect::Destructive);
        let output = self.output(table.get("output"), name);
        self.conduct(table, effect, output, domain, shared)
    }

    /// Reads the rest of a behavior, whose effect and output are known.
    pub(super) fn conduct(
        &mut self,
        table: Table<'a>,
        effect: Effect,
        output: Output,
        domain: &str,
        shared: &[String],
    ) -> Behavior {
        let own = self.error_codes(table.get("errors"));
        let errors: IndexSet<_> = own.iter().chain(shared).chain(&self.global_errors).cloned().collect();
        let meta = table.get("meta").and_then(|node| match node.to_json() {
            serde_json::Value::Object(meta) => Some(meta),
            _ => self.mismatch(node, "a map"),
        });
        Behavior {
            effect,
            hints: self.hints(table, effect),
            scopes: self.scopes(table.get("scope"), domain, effect),
            role: self.prose(table, "role"),
            meta,
            error_when: table.get("errorWhen").and_then(|node| self.error_when(node, &output)),
            output,
            errors: errors.into_iter().collect(),
            asks: self.asks(table.get("asks")),
            icons: self.icons(table.get("icons")),
        }
    }

    fn hints(&mut self, table: Table<'a>, effect: Effect) -> Hints {
        let mut hints = Hints::from(effect);
        let stated =
            table.get("hints").and_then(|node| self.table(node, "hints", keys::HINTS)).unwrap_or_default();
        hints.idempotent = self.flag(table, "idempotent").unwrap_or(hints.idempotent);
        hints.open_world = self.flag(table, "openWorld").unwrap_or(hints.open_world);
        for entry in stated.entries {
            let hint = match entry.key.trim_end_matches("Hint") {
                "readOnly" => &mut hints.read_only,
                "destructive" => &mut hints.destructive,
                "idempotent" => &mut hints.idempotent,
                "openWorld" => &mut hints.open_world,
                _ => continue,
            };
            *hint = self.flag(stated, &entry.key).unwrap_or(*hint);
        }
        hints
    }

    fn scopes(&mut self, node: Option<&'a Node>, domain: &str, effect: Effect) -> Vec<Scope> {
        let Some(node) = node else {
            // A domain that makes no scope is a bad name, and is reported as that.
            let action = if effect == Effect::Read { "read" } else { "write" };
            return format!("{domain}:{action}").parse().into_iter().collect();
        };
        let written = self.texts(Some(node));
        if let [("none", _)] = written[..] {
            return Vec::new();
        }
        if Self::list(Some(node)).is_empty() || written.iter().any(|(scope, _)| *scope == "none") {
            let finding = self.findings.error(
                "bad-value",
                node.span,
                "a list of scopes holds one or more, and not `none`",
            );
            finding.help("to let every caller in, write `scope: none`");
        }
        let parsed = written.into_iter().filter_map(|(text, span)| {
            text.parse::<Scope>()
                .map_err(|invalid| self.findings.error("bad-value", span, invalid.to_string()))
                .ok()
        });
        parsed.collect()
    }
}
