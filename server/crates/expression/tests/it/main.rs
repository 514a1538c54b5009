//! Expressions in JSON.

use serde_json::{Value, json};
use toolspec_server_expression::{Error, Scope, Template};

fn evaluate(source: Value) -> Result<Value, Error> {
    let input = json!({ "n": 9007199254740993_u64, "on": true, "list": ["a"], "text": "{{ 1 + 1 }} <b>" });
    Template::compile(&source)?.evaluate(&Scope::default().with("input", &input).without("input", "due"))
}

#[test]
fn a_lone_expression_keeps_its_type_and_any_other_is_text() {
    for (source, expected) in [
        ("{{ input.n }}", json!(9007199254740993_u64)),
        ("{{- input.on -}}\n", json!(true)),
        ("{{ {'b': {'a': input.list}} }}", json!({ "b": { "a": ["a"] } })),
        ("{{ '}} {{' }}", json!("}} {{")),
        ("{{ none }}", json!(null)),
        ("{{ input.on }} {{ input.list }}", json!("true [\"a\"]")),
        ("{% if input.on %}yes{% endif %}\n", json!("yes\n")),
        ("{{ input.due | default(3) }}", json!(3)),
        ("a {# b", json!("a {# b")),
    ] {
        assert_eq!(evaluate(source.into()), Ok(expected), "{source}");
    }
}

#[test]
fn data_is_never_evaluated_or_escaped() {
    let result = evaluate(json!(["{{ input.text }}", "- {{ input.text }}"]));
    assert_eq!(result, Ok(json!(["{{ 1 + 1 }} <b>", "- {{ 1 + 1 }} <b>"])));
}

#[test]
fn an_unknown_name_is_an_error_at_its_place() {
    for source in ["{{ input.nope }}", "a {{ nope }}", "{{ [input.nope] }}", "{% if nope %}{% endif %}"] {
        let error = evaluate(json!({ "a": [source] })).unwrap_err();
        assert_eq!(error.path, ["a", "0"]);
        assert!(error.reason.contains("undefined"), "{error}");
    }
}

#[test]
fn a_declared_value_that_is_absent_is_left_out() {
    assert_eq!(
        evaluate(json!({ "due": "{{ input.due }}", "a": ["{{ input['due'] }}"] })),
        Ok(json!({ "a": [] }))
    );
}

#[test]
fn endless_huge_and_unwritable_results_are_refused() {
    for source in [
        "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
        "{{ 'a' * 90000000 }}",
        "{{ [[1] * 9999] * 9999 }}",
        "{{ 1e308 * 10 }}",
        "{{ input. }}",
    ] {
        assert!(evaluate(source.into()).is_err(), "{source}");
    }
}

#[test]
fn the_names_that_it_reads_are_known_before_it_runs() {
    let source = json!(["{{ input.a.b + range(2)[0] }}", "{% for x in steps.c %}{{ x }}{% endfor %}"]);
    assert_eq!(Vec::from_iter(Template::compile(&source).unwrap().names()), ["input.a.b", "steps.c"]);
}
