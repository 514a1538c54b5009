//! The entries of tools, routes, resources, prompts and families.

use maud::{Markup, html};
use toolspec_codegen::Model;
use toolspec_codegen::emit::words;
use toolspec_codegen::model::{
    Behavior, Example, Family, Operation, Output, Prompt, Resource, Route, Surface,
};

use super::text::{Target, badge, fact, joined, json, prose};
use super::types::Types;

pub fn operation<'a>(model: &'a Model, types: &Types<'a>, one: &'a Operation) -> Markup {
    let badges = html! {
        (badge(one.behavior.effect.as_str()))
        @if !one.is_tool { (badge("route only")) }
        @if let Some(title) = &one.title { span.note { (title) } }
    };
    let body = html! {
        (prose(one.description.as_deref()))
        dl {
            @if let Some(route) = &one.route { (fact("Route", address(route))) }
            (facts(model, &one.behavior))
            (surfaces(model, |surface| surface.tools.contains(&one.name)))
        }
        div.sides {
            section { h4 { "Input" } (types.definition(&model.types[&one.input], 0)) }
            (output(types, &one.behavior.output))
        }
        @for one in &one.examples { (example(one)) }
    };
    Target::Operation(&one.name).entry(badges, body)
}

pub fn resource<'a>(model: &'a Model, types: &Types<'a>, resource: &'a Resource) -> Markup {
    let one = &resource.operation;
    let facts = html! {
        (fact("URI", html! { code { (resource.uri) } }))
        (fact("Media type", html! { @if let Some(media) = &resource.mime_type { code { (media) } } }))
        (surfaces(model, |surface| surface.resources.contains(&one.name)))
    };
    let sides = html! {
        @if resource.is_template() { section { h4 { "Variables" } (types.definition(&model.types[&one.input], 0)) } }
        @match words::resource_form(resource.form) {
            Some(form) => section { h4 { "Output" } p.note { "It holds " (form) "." } },
            None => (output(types, &one.behavior.output)),
        }
    };
    Target::Resource(&one.name)
        .entry(badges("resource", one), offer(model, one, &resource.completed, facts, sides))
}

pub fn prompt<'a>(model: &'a Model, types: &Types<'a>, prompt: &'a Prompt) -> Markup {
    let one = &prompt.operation;
    let facts = surfaces(model, |surface| surface.prompts.contains(&one.name));
    let sides = html! { section { h4 { "Arguments" } (types.definition(&model.types[&one.input], 0)) } };
    Target::Prompt(&one.name).entry(badges("prompt", one), offer(model, one, &prompt.completed, facts, sides))
}

fn badges(kind: &str, one: &Operation) -> Markup {
    html! { (badge(kind)) @if let Some(title) = &one.title { span.note { (title) } } }
}

fn offer(model: &Model, one: &Operation, completed: &[String], facts: Markup, sides: Markup) -> Markup {
    html! {
        (prose(one.description.as_deref()))
        dl {
            (facts)
            (fact("Scope", scopes(&one.behavior)))
            (fact("Completes", joined(completed.iter().map(|name| html! { code { (name) } }), " ")))
            (outcomes(model, &one.behavior))
        }
        div.sides { (sides) }
    }
}

pub fn family<'a>(model: &'a Model, types: &Types<'a>, family: &'a Family) -> Markup {
    let body = html! {
        (prose(family.description.as_deref()))
        dl {
            (fact("Tool names", html! { code { (family.template()) } }))
            (facts(model, &family.behavior))
            (surfaces(model, |surface| surface.families.contains(&family.key)))
        }
        (output(types, &family.behavior.output))
    };
    Target::Family(&family.key)
        .entry(html! { (badge(family.behavior.effect.as_str())) (badge("family")) }, body)
}

pub fn address(route: &Route) -> Markup {
    html! { code { b { (route.method) } " " (route.path) } }
}

pub fn scopes(behavior: &Behavior) -> Markup {
    html! {
        @if behavior.scopes.is_empty() { "none" }
        (joined(behavior.scopes.iter().map(|scope| Target::Scope(scope.as_str())), " or "))
        @if let Some(role) = &behavior.role { ", with the role " code { (role) } }
    }
}

fn facts(model: &Model, behavior: &Behavior) -> Markup {
    let hints = behavior.hints;
    let hints = [
        (hints.read_only, "read-only"),
        (hints.destructive, "destructive"),
        (hints.idempotent, "idempotent"),
        (hints.open_world, "open world"),
    ];
    html! {
        (fact("Scope", scopes(behavior)))
        (fact("Hints", joined(hints.into_iter().filter_map(|(holds, name)| holds.then_some(name)), ", ")))
        (outcomes(model, behavior))
        @if let Some(test) = &behavior.error_when {
            (fact("Fails when", html! {
                code { (test.field) } " is"
                @if let Some(minimum) = &test.minimum { " at least " (minimum.to_string()) }
                @if let Some(value) = &test.equals { " " code { (value.to_string()) } }
            }))
        }
    }
}

/// What a call may end in, beside its output.
fn outcomes(model: &Model, behavior: &Behavior) -> Markup {
    let questions = behavior.asks.iter().map(|key| &model.questions[key]);
    html! {
        (fact("Errors", joined(behavior.errors.iter().map(|code| Target::Error(code)), " ")))
        (fact("May ask for", html! { @for one in questions { p { (words::asked(one)) " " span.note { (one.message) } } } }))
    }
}

/// Where it is listed, if there is a choice.
fn surfaces(model: &Model, lists: impl Fn(&&Surface) -> bool) -> Markup {
    let links = model.surfaces.iter().filter(lists).map(|surface| Target::Surface(&surface.key));
    html! { @if model.surfaces.len() > 1 { (fact("Surfaces", joined(links, " "))) } }
}

fn output<'a>(types: &Types<'a>, output: &'a Output) -> Markup {
    html! {
        section {
            h4 { "Output" }
            @match output {
                Output::Empty => p.note { "An empty object." },
                Output::Text => p.note { "Text." },
                Output::Content => p.note { "Content blocks." },
                Output::Json(ty) => (types.whole(ty)),
            }
        }
    }
}

fn example(example: &Example) -> Markup {
    html! {
        h4 { "Example" }
        (prose(example.description.as_deref()))
        div.sides {
            figure { figcaption { "Arguments" } (json(&example.input)) }
            @if let Some(output) = &example.output { figure { figcaption { "Result" } (json(output)) } }
            @if let Some(code) = &example.error { figure { figcaption { "Fails with" } p { (Target::Error(code)) } } }
        }
    }
}
