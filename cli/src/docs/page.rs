//! The page as a whole: its frame, its navigation and the order of its sections.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use toolspec_codegen::Model;
use toolspec_contract::Effect;

use super::text::{Target, prose};
use super::types::Types;
use super::{MARK, indexes, operations};
use crate::outcome::{counted, offers};

const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

struct Section<'a> {
    id: String,
    title: &'a str,
    about: Option<&'a str>,
    /// What the navigation shows under its title.
    links: Vec<Markup>,
    entries: Vec<Markup>,
}

impl<'a> Section<'a> {
    fn index(title: &'a str, about: Option<&'a str>, entries: Vec<Markup>) -> Self {
        Self { id: title.to_lowercase(), title, about, links: Vec::new(), entries }
    }
}

pub fn of(model: &Model) -> Markup {
    let (name, sections) = (&model.surfaces[0].name, sections(model));
    let routes = model.operations().filter(|(_, one)| one.route.is_some()).count();
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                (PreEscaped(MARK))
                link rel="icon" href="data:,";
                title { (name) " reference" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                a #skip href="#top" { "Skip to the content" }
                header #bar {
                    a #brand href="#top" { (name) }
                    form #finder role="search" hidden {
                        input #search type="search" aria-label="Search" aria-keyshortcuts="/" autocomplete="off"
                            autocapitalize="off" spellcheck="false" placeholder="Search tools, fields, routes, errors";
                        kbd aria-hidden="true" { "/" }
                    }
                    button #menu type="button" aria-controls="contents" aria-expanded="false" hidden { "Contents" }
                }
                nav #contents aria-label="Contents" {
                    @for section in &sections {
                        div {
                            a.heading href={ "#" (section.id) } { (section.title) }
                            @for link in &section.links { (link) }
                        }
                    }
                }
                main #top {
                    p #count role="status" {}
                    div #results {}
                    div #reference {
                        h1 { (name) " reference" }
                        p.note { "Version " (model.version) " · " (counted(model.tools().len(), "tool")) (offers(model.resources().count(), model.prompts().count())) " · " (counted(routes, "route")) }
                        @for section in &sections {
                            section id=(section.id) {
                                h2 { (section.title) }
                                (prose(section.about))
                                @for entry in &section.entries { (entry) "\n" }
                            }
                        }
                    }
                }
                script type="module" { (PreEscaped(include_str!("page.js"))) }
            }
        }
    }
}

fn sections(model: &Model) -> Vec<Section<'_>> {
    let types = Types::new(model);
    let link = |target: Target, name: &str, effect: Effect| html! { a href=(target.href()) data-word=(effect.as_str()) { (name) } };
    let mut sections =
        vec![Section::index("Surfaces", None, model.surfaces.iter().map(indexes::surface).collect())];
    for group in &model.groups {
        let (mut links, mut entries) = (Vec::new(), Vec::new());
        for one in &group.operations {
            links.push(link(Target::Operation(&one.name), &one.name, one.behavior.effect));
            entries.push(operations::operation(model, &types, one));
        }
        for one in &group.resources {
            links.push(link(Target::Resource(&one.operation.name), &one.operation.name, Effect::Read));
            entries.push(operations::resource(model, &types, one));
        }
        for one in &group.prompts {
            links.push(link(Target::Prompt(&one.operation.name), &one.operation.name, Effect::Read));
            entries.push(operations::prompt(model, &types, one));
        }
        let (id, about) = (format!("group-{}", group.name), group.description.as_deref());
        sections.push(Section { id, title: &group.name, about, links, entries });
    }
    let families = model.families.iter().map(|family| operations::family(model, &types, family));
    sections.push(Section {
        links: model
            .families
            .iter()
            .map(|one| link(Target::Family(&one.key), &one.key, one.behavior.effect))
            .collect(),
        ..Section::index(
            "Families",
            Some("Tools that come and go while the server runs."),
            families.collect(),
        )
    });
    let routes = "`GET` and `DELETE` take their arguments from the query, and the others from a JSON body.";
    let scopes = "`d:write` covers `d:read`, `d:*` covers every scope of `d`, and `*` covers all.";
    sections.push(Section::index("Routes", Some(routes), Vec::from_iter(indexes::routes(model))));
    sections.push(Section::index("Scopes", Some(scopes), indexes::scopes(model)));
    sections.push(Section::index("Errors", None, indexes::errors(model, &types)));
    // Last, since it holds what the others link to.
    sections.push(Section::index("Types", None, types.entries()));
    sections.retain(|section| !section.entries.is_empty());
    sections
}
