//! The files under `generated/`.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};
use toolspec_codegen::{Model, Wanted, render};
use toolspec_contract::Validator;

use crate::{LIBRARY, library, model};

fn generated(model: &Model, path: &str) -> String {
    render(model, Wanted::Generated).remove(path).unwrap()
}

fn openapi() -> Value {
    generated(&library(), "openapi.json").parse().unwrap()
}

/// A validator for a schema that stands in `document`.
fn part(document: &Value, schema: &Value) -> Validator {
    Validator::new(json!({ "allOf": [schema], "components": document["components"] })).unwrap()
}

#[test]
fn the_reference_describes_the_whole_spec() {
    expect_test::expect_file!["../reference.md"].assert_eq(&generated(&library(), "reference.md"));
}

#[test]
fn awkward_descriptions_stay_text_in_the_reference() {
    let awkward = "a | b <b>x</b> */ *c* [l](u) &amp; `p|q` \\| <!-- /toolspec -->\n```rust\nf()\n```\n\n    code\n\n# h\n- i\n1. j\n===\n> q";
    let page = |text: &str| {
        let text = Value::from(text);
        let input = format!("{{ x: {{ type: string, description: {text}, default: {text} }} }}");
        generated(
            &model(&format!("tools: {{ a: {{ effect: read, description: {text}, input: {input} }} }}")),
            "reference.md",
        )
    };
    let structure = |page: &str| -> Vec<String> {
        let events = Parser::new_ext(page, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
        let tags = events.filter_map(|event| match event {
            Event::Start(Tag::Paragraph) => None,
            Event::Start(tag) => Some(format!("{tag:?}")),
            Event::Html(html) | Event::InlineHtml(html) if !html.ends_with("code>") => Some(html.to_string()),
            _ => None,
        });
        tags.collect()
    };
    assert_eq!(structure(&page(awkward)), structure(&page("plain")));

    let page = page(awkward);
    let text = |event| if let Event::Text(text) = event { text.to_string() } else { String::new() };
    let shown: String = Parser::new_ext(&page, Options::ENABLE_TABLES).map(text).collect();
    assert!(shown.contains("a | b <b>x</b> */ *c* [l](u) &amp; p|q \\| <!-- /toolspec -->"), "{shown}");
}

#[test]
fn a_route_takes_its_arguments_from_the_path_and_then_the_query_or_the_body() {
    let document = openapi();
    let places = |operation: &Value| -> Vec<String> {
        let parameters = operation["parameters"].as_array().unwrap().iter();
        parameters
            .map(|one| format!("{} {}", one["in"].as_str().unwrap(), one["name"].as_str().unwrap()))
            .collect()
    };
    let (search, borrow) =
        (&document["paths"]["/books"]["get"], &document["paths"]["/books/{id}/loans"]["post"]);
    assert_eq!(places(search), ["query limit", "query cursor", "query title", "query author"]);
    assert_eq!((places(borrow), search.get("requestBody")), (vec!["path id".to_owned()], None));
    let body = part(&document, &borrow["requestBody"]["content"]["application/json"]["schema"]);
    assert!(body.is_valid(&json!({ "note": null })) && !body.is_valid(&json!({ "note": 1 })));
    assert_eq!(borrow["security"], json!([{ "bearer": ["loans:write"] }, { "bearer": ["admin"] }]));
}

#[test]
fn a_route_s_errors_are_envelopes_under_their_status() {
    let document = openapi();
    let response = &document["paths"]["/books/{id}"]["delete"]["responses"]["404"];
    let schema = part(&document, &response["content"]["application/json"]["schema"]);
    let mut error = json!({ "code": "unknown_book", "httpStatus": 404, "message": "", "nextAction": "" });
    assert!(!schema.is_valid(&json!({ "error": error })));
    error["id"] = "bk_1".into();
    assert!(schema.is_valid(&json!({ "error": error })));
}

#[test]
fn every_reference_in_the_openapi_document_resolves() {
    let document = openapi();
    let text = document.to_string();
    let targets: Vec<_> =
        text.split("\"$ref\":\"#").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert!(targets.contains(&"/components/schemas/Shelf"));
    assert_eq!(targets.iter().find(|target| document.pointer(target).is_none()), None);
}

#[test]
fn the_format_s_schema_agrees_with_the_loader() {
    let validator = Validator::new(generated(&library(), "spec.schema.json").parse().unwrap()).unwrap();
    let parse = |text: &str| -> Value {
        serde_saphyr::from_str_with_options(text, serde_saphyr::options! { strict_booleans: true }).unwrap()
    };
    for (name, right, wrong) in [
        ("toolspec.yaml", "nextAction:", "nextStep:"),
        ("books.yaml", "effect: write", "effect: erase"),
        ("books.yaml", "minLength: 1", "minLength: one"),
        ("shelves.yml", "    effect: destructive\n", ""),
    ] {
        let text = std::fs::read_to_string(format!("{LIBRARY}/{name}")).unwrap();
        assert_eq!(validator.faults(&parse(&text)), [], "{name}");
        let broken = text.replace(right, wrong);
        assert!(!validator.is_valid(&parse(&broken)), "{wrong}");
        let mut sources = toolspec_codegen::Sources::read(LIBRARY.as_ref()).unwrap();
        sources.insert(name, broken);
        assert!(toolspec_codegen::check(&sources).is_err(), "{wrong}");
    }
}
