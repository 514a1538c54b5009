//! Specs that are very large, very deep, or made to explode.

use serde_json::json;
use toolspec_codegen::emit::listing;
use toolspec_contract::Validator;

use crate::{listed, model, refusal};

fn codes(group: &str) -> Vec<&'static str> {
    refusal(group).diagnostics.iter().map(|finding| finding.code).collect()
}

#[test]
fn an_alias_bomb_is_refused() {
    let level = |n: usize| format!("x-{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 9].join(", "));
    assert_eq!(codes(&format!("x-0: &a0 [lol]\n{}", (1..30).map(level).collect::<String>())), ["too-large"]);
}

#[test]
fn deep_nesting_is_refused_in_flow_style_in_block_style_and_through_aliases() {
    let flow = format!("x-a: {}{}", "[".repeat(10_000), "]".repeat(10_000));
    let block = format!("x-a:\n  {}x", "- ".repeat(10_000));
    let aliased: String = (1..200).map(|n| format!("x-{n}: &a{n} [*a{}]\n", n - 1)).collect();
    assert!(matches!(codes(&flow)[..], ["too-deep" | "syntax"]));
    assert_eq!(codes(&block), ["too-deep"]);
    assert_eq!(codes(&format!("x-0: &a0 x\n{aliased}")), ["too-deep"]);
}

#[test]
fn a_long_chain_of_types_or_includes_is_refused() {
    for link in ["T@", "{ fields: { next: T@ } }", "{ include: T@ }"] {
        let chain: String =
            (0..5_000).map(|n| format!("  T{n}: {}\n", link.replace('@', &(n + 1).to_string()))).collect();
        assert_eq!(codes(&format!("types:\n{chain}  T5000: {{ fields: {{ id: string }} }}"))[0], "too-deep");
    }
}

#[test]
fn lists_nested_past_what_rustc_follows_are_refused() {
    let nested = |depth| {
        let level = |n: usize| format!("  T{n}: {{ fields: {{ next: {{ items: T{} }} }} }}\n", n + 1);
        format!("types:\n{}  T{depth}: string", (0..depth).map(level).collect::<String>())
    };
    assert_eq!(model(&nested(20)).types.len(), 21);
    assert_eq!(codes(&nested(26)), ["too-deep"]);
}

#[test]
fn types_that_double_at_each_level_give_a_small_schema_that_still_holds() {
    let level = |n: usize| {
        let field = format!("{{ type: T{}, optional: true }}", n + 1);
        format!("  T{n}: {{ fields: {{ a: {field}, b: {field} }} }}\n")
    };
    let types: String = (0..40).map(level).collect();
    let schema = listed(&model(&format!(
        "types:\n{types}  T40: string\ntools: {{ a: {{ effect: read, input: T0 }} }}"
    )))["inputSchema"]
        .take();
    assert!(schema.to_string().len() < 10_000);
    let validator = Validator::new(schema).unwrap();
    assert!(validator.is_valid(&json!({ "a": { "b": {} } })));
    assert!(!validator.is_valid(&json!({ "a": { "b": { "c": 1 } } })));
}

#[test]
fn a_raw_schema_that_doubles_at_each_level_stays_bounded() {
    let next = |n: usize| json!({ "$ref": format!("#/$defs/d{}", n + 1) });
    let mut defs: serde_json::Map<_, _> =
        (0..40).map(|n| (format!("d{n}"), json!({ "properties": { "a": next(n), "b": next(n) } }))).collect();
    defs.insert("d40".into(), json!({ "type": "string" }));
    let raw = json!({ "$ref": "#/$defs/d0", "$defs": defs });
    let tool =
        listed(&model(&format!("tools: {{ a: {{ effect: read, input: {{ x: {{ schema: {raw} }} }} }} }}")));
    assert!(tool.to_string().len() < 200_000);
}

#[test]
fn five_hundred_tools_are_one_page_in_the_spec_s_order() {
    let names: Vec<_> = (0..500).rev().map(|n| format!("tool_{n}")).collect();
    let tools: String = names.iter().map(|name| format!("  {name}: {{ effect: read }}\n")).collect();
    let model = model(&format!("tools:\n{tools}"));
    let listing = serde_json::to_value(listing::of(&model, &model.surfaces[0])).unwrap();
    let listed: Vec<_> = listing["tools"].as_array().unwrap().iter().map(|tool| &tool["name"]).collect();
    assert_eq!(json!(listed), json!(names));
    assert!(listing.get("nextCursor").is_none());
}
