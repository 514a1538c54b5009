//! The Markdown reference: every surface, tool, route, resource, prompt, family, type and error on one page.

use std::collections::HashSet;

use toolspec_contract::BuiltIn;

use super::markdown::{anchor, code, inline, json_block, paragraphs, table, type_anchor};
use super::{tables, words};
use crate::artifacts::NOTICE;
use crate::model::{
    Asked, Behavior, Field, Model, Object, Operation, Output, Prompt, Resource, Shape, Surface, TypeDef,
};

/// The page.
pub fn of(model: &Model) -> String {
    let mut page = Page { model, blocks: Vec::new(), shown: HashSet::new() };
    page.add(format!("<!-- {NOTICE} -->"));
    page.add(format!("# {} reference", inline(&model.surfaces[0].name)));
    page.add("## Surfaces");
    model.surfaces.iter().for_each(|surface| page.surface(surface));
    for group in &model.groups {
        page.add(format!("## Group `{}`", group.name));
        page.prose(&group.description);
        group.operations.iter().for_each(|operation| page.operation(operation));
        group.resources.iter().for_each(|resource| page.resource(resource));
        group.prompts.iter().for_each(|prompt| page.prompt(prompt));
    }
    for family in &model.families {
        page.add(format!("## Family `{}`", family.key));
        page.prose(&family.description);
        page.facts(&family.behavior, vec![format!("Names: `{}`", family.template())]);
        page.output(&family.behavior.output);
    }
    for question in model.questions.values() {
        page.add(format!("## Question `{}`", question.key));
        page.prose(&question.description);
        page.add(
            format!("It asks the client for {}. {}", words::asked(question), inline(&question.message))
                .trim_end(),
        );
        if let Asked::Form(form) = &question.asks {
            page.record("Form", form);
        }
    }
    let is_inline_enum =
        |def: &TypeDef| def.inline && matches!(def.shape, Shape::StringEnum(_) | Shape::IntegerEnum(_));
    let types: Vec<_> =
        model.types.values().filter(|def| !page.shown.contains(&*def.name) && !is_inline_enum(def)).collect();
    page.blocks.extend(types.first().map(|_| "## Types".to_owned()));
    types.into_iter().for_each(|def| page.definition(def));
    page.add("## Errors");
    page.add(tables::errors(model.errors.values(), &BuiltIn::ALL));
    for error in model.errors.values().filter(|error| !error.fields.is_empty()) {
        page.add(format!("`{}` also carries:", error.code));
        page.fields(&error.fields);
    }
    page.blocks.join("\n\n") + "\n"
}

struct Page<'a> {
    model: &'a Model,
    blocks: Vec<String>,
    /// The inline types that stand under their operation, and so need no section.
    shown: HashSet<&'a str>,
}

impl<'a> Page<'a> {
    fn add(&mut self, block: impl Into<String>) {
        self.blocks.push(block.into());
    }

    fn prose(&mut self, text: &Option<String>) {
        self.blocks.extend(text.as_deref().map(paragraphs));
    }

    fn surface(&mut self, surface: &Surface) {
        self.add(format!("### `{}`, at `{}`", surface.key, surface.path));
        self.prose(&surface.instructions);
        let tools = self.model.tools();
        if !surface.tools.is_empty() {
            self.add(tables::tools(surface.tools.iter().map(|name| tools[name.as_str()]), ""));
        }
        if !surface.resources.is_empty() {
            let all = self.model.resources().map(|(_, one)| one);
            self.add(tables::resources(
                all.filter(|one| surface.resources.contains(&one.operation.name)),
                "",
            ));
        }
        if !surface.prompts.is_empty() {
            let all = self.model.prompts().map(|(_, one)| one);
            self.add(tables::prompts(all.filter(|one| surface.prompts.contains(&one.operation.name)), ""));
        }
        for family in self.model.families.iter().filter(|family| surface.families.contains(&family.key)) {
            self.add(format!("It also lists the family `{}`, as `{}`.", family.key, family.template()));
        }
    }

    fn heading(&mut self, kind: &str, operation: &Operation) {
        self.add(format!("### <a id=\"{}\"></a>{kind}{}", anchor(&operation.key), code(&operation.name)));
        self.prose(&operation.description);
    }

    fn resource(&mut self, resource: &'a Resource) {
        let mut facts = vec![format!("URI: {}", code(&resource.uri))];
        facts.extend(resource.mime_type.iter().map(|media| format!("Media type: {}", code(media))));
        facts.extend(resource.listed.then(|| "The server lists each resource of this form".to_owned()));
        self.offer("Resource ", &resource.operation, &resource.completed, facts);
        match words::resource_form(resource.form) {
            Some(form) => self.add(format!("**Output**: {form}")),
            None => self.output(&resource.operation.behavior.output),
        }
    }

    fn prompt(&mut self, prompt: &'a Prompt) {
        self.offer("Prompt ", &prompt.operation, &prompt.completed, Vec::new());
    }

    fn offer(&mut self, kind: &str, operation: &'a Operation, completed: &[String], mut facts: Vec<String>) {
        self.heading(kind, operation);
        facts.extend(operation.title.iter().map(|title| format!("Title: {}", inline(title))));
        let completed: Vec<_> = completed.iter().map(|name| code(name)).collect();
        facts.extend(completed.first().map(|_| format!("Completes: {}", completed.join(", "))));
        self.access(&operation.behavior, facts);
        self.record("Input", &operation.input);
    }

    fn record(&mut self, label: &str, name: &str) {
        let model = self.model;
        let def = &model.types[name];
        self.shown.extend(def.inline.then_some(def.name.as_str()));
        match &def.shape {
            Shape::Object(object) if object.open || !object.fields.is_empty() => {
                self.add(format!("**{label}**"));
                self.object(object);
            }
            _ => self.add(format!("**{label}**: none")),
        }
    }

    fn operation(&mut self, operation: &'a Operation) {
        self.heading("", operation);
        let title = operation.title.iter().map(|title| format!("Title: {}", inline(title)));
        let only = if operation.is_tool { "" } else { " (no tool)" };
        let route =
            operation.route.iter().map(|route| format!("Route: `{} {}`{only}", route.method, route.path));
        self.facts(&operation.behavior, title.chain(route).collect());
        self.record("Input", &operation.input);
        self.output(&operation.behavior.output);
        for example in &operation.examples {
            self.add(
                format!("**Example** {}", inline(example.description.as_deref().unwrap_or_default()))
                    .trim_end(),
            );
            self.add(json_block(&example.input));
            self.blocks.extend(
                example.output.iter().map(|output| format!("answers with\n\n{}", json_block(output))),
            );
            self.blocks.extend(example.error.iter().map(|error| format!("fails with {}.", code(error))));
        }
    }

    fn facts(&mut self, behavior: &Behavior, mut facts: Vec<String>) {
        let hints = behavior.hints;
        let hints = [
            (hints.read_only, "readOnly"),
            (hints.destructive, "destructive"),
            (hints.idempotent, "idempotent"),
            (hints.open_world, "openWorld"),
        ];
        let hints: Vec<_> = hints.into_iter().filter_map(|(holds, name)| holds.then_some(name)).collect();
        facts.push(format!("Effect: {}", behavior.effect.as_str()));
        facts.extend(hints.first().map(|_| format!("Hints: {}", hints.join(", "))));
        self.access(behavior, facts);
    }

    /// Ends a list of facts with who may ask, and how that may fail.
    fn access(&mut self, behavior: &Behavior, mut facts: Vec<String>) {
        facts.extend(behavior.asks.first().map(|_| format!("May ask: `{}`", behavior.asks.join("`, `"))));
        facts.push(format!("Scope: {}", words::access(behavior)));
        facts.extend(
            behavior.errors.first().map(|_| format!("[Errors](#errors): `{}`", behavior.errors.join("`, `"))),
        );
        if let Some(test) = &behavior.error_when {
            let minimum = test.minimum.iter().map(|minimum| format!("at least {minimum}"));
            let parts: Vec<_> =
                minimum.chain(test.equals.iter().map(|value| code(&value.to_string()))).collect();
            facts.push(format!(
                "The result is an error when {} is {}",
                code(&test.field),
                parts.join(" and ")
            ));
        }
        self.add(format!("- {}", facts.join("\n- ")));
    }

    fn output(&mut self, output: &'a Output) {
        let model = self.model;
        match output {
            Output::Empty => self.add("**Output**: none"),
            Output::Text => self.add("**Output**: text"),
            Output::Content => self.add("**Output**: content blocks"),
            Output::Json(ty) => match (model.shape(ty), ty.named()) {
                (Some(Shape::Object(object)), Some(name)) if model.types[name].inline && !ty.nullable => {
                    self.shown.insert(name);
                    self.add("**Output**");
                    self.prose(&ty.description);
                    self.object(object);
                }
                _ => self.add(format!("**Output**: {}", words::type_of(model, ty))),
            },
        }
    }

    fn definition(&mut self, def: &TypeDef) {
        let model = self.model;
        self.add(format!("### <a id=\"{}\"></a>{}", type_anchor(&def.name), inline(&def.name)));
        self.prose(&def.description);
        match &def.shape {
            Shape::Object(object) => {
                self.object(object);
                self.blocks.extend(object.rules.iter().map(|rule| inline(&rule.to_string())));
            }
            Shape::Alias(ty) => self.add(
                format!("{} {}", words::type_of(model, ty), words::constraints(&ty.keywords)).trim_end(),
            ),
            Shape::Union(union) => {
                self.add(union.tag.as_ref().map_or("One of:".to_owned(), |tag| {
                    format!("One of these, named by the field {}:", code(tag))
                }));
                let rows = union.variants.iter().map(|variant| {
                    let about = inline(variant.ty.description.as_deref().unwrap_or_default());
                    [code(&variant.name), words::type_of(model, &variant.ty), about]
                });
                self.add(table(["Variant", "Type", "Description"], rows));
            }
            shape => self.add(format!("One of {}.", words::values(shape).unwrap_or_default())),
        }
        self.blocks.extend(Some(words::constraints(&def.keywords)).filter(|text| !text.is_empty()));
    }

    fn object(&mut self, object: &Object) {
        match (object.fields.is_empty(), object.open) {
            (true, false) => self.add("No fields."),
            (true, true) => {}
            (false, _) => self.fields(&object.fields),
        }
        self.blocks.extend(object.open.then(|| "It may hold other keys too.".to_owned()));
    }

    fn fields(&mut self, fields: &[Field]) {
        let row = |field: &Field| {
            let untrusted = if field.untrusted { "Untrusted: data from outside." } else { "" };
            let about = inline(field.ty.description.as_deref().unwrap_or_default());
            let notes = [about.as_str(), untrusted, &words::constraints(&field.ty.keywords)].join(" ");
            let notes = notes.split_whitespace().collect::<Vec<_>>().join(" ");
            [code(&field.name), words::type_of(self.model, &field.ty), words::presence(field), notes]
        };
        self.add(table(["Field", "Type", "Presence", "Description"], fields.iter().map(row)));
    }
}
