//! The entries of tools, routes and families.

use maud::{Markup, html};
use toolspec_codegen::Model;
use toolspec_codegen::emit::words;
use toolspec_codegen::model::{Behavior, Example, Family, Operation, Output, Route, Surface};

use super::text::{Target, badge, fact, joined, json, prose};
use super::types::Types;

pub fn operation<'a>(model: &'a Model, types: &Types<'a>, one: &'a Operation) -> Markup {
    let badges = html! {
        (badge(words::effect(one.behavior.effect)))
        @if !one.is_tool { (badge("route only")) }
        @if let Some(title) = &one.title { span.note { (title) } }
    };
    let body = html! {
        (prose(one.description.as_deref()))
        dl {
            @if let Some(route) = &one.route { (fact("Route", address(route))) }
            (facts(&one.behavior))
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

pub fn family<'a>(model: &'a Model, types: &Types<'a>, family: &'a Family) -> Markup {
    let body = html! {
        (prose(family.description.as_deref()))
        dl {
            (fact("Tool names", html! { code { (family.template()) } }))
            (facts(&family.behavior))
            (surfaces(model, |surface| surface.families.contains(&family.key)))
        }
        (output(types, &family.behavior.output))
    };
    Target::Family(&family.key)
        .entry(html! { (badge(words::effect(family.behavior.effect))) (badge("family")) }, body)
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

fn facts(behavior: &Behavior) -> Markup {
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
        (fact("Errors", joined(behavior.errors.iter().map(|code| Target::Error(code)), " ")))
        @if let Some(test) = &behavior.error_when {
            (fact("Fails when", html! {
                code { (test.field) } " is"
                @if let Some(minimum) = &test.minimum { " at least " (minimum.to_string()) }
                @if let Some(value) = &test.equals { " " code { (value.to_string()) } }
            }))
        }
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
