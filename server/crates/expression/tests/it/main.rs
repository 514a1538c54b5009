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
        ("{{ 'is ' ~ input.on ~ input.list }}", json!("is true[\"a\"]")),
        ("{{ [input.on, none, input.list, 'b'] | join(' ') }}", json!("true null [\"a\"] b")),
        ("{{ [input, input] | join(d='/', attribute='on') }}", json!("true/true")),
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
fn an_unknown_filter_or_test_is_refused_before_it_runs() {
    for (source, reason) in [
        ("{{ input.text | uppr }}", "uses the filter `uppr`, which does not exist"),
        (
            "{% if input.on %}{{ input.list | chain }}{% endif %}",
            "uses the filter `chain`, which does not exist",
        ),
        ("a {{ input.n is evn }}", "uses the test `evn`, which does not exist"),
    ] {
        assert_eq!(Template::compile(&json!(source)).unwrap_err().reason, reason);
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
        "{{ [[1]] | map('$meter', 0) | list }}",
        "{{ 'a' | map(*['map'] * 9999) | list }}",
    ] {
        assert!(evaluate(source.into()).is_err(), "{source}");
    }
}

#[test]
fn the_names_that_it_reads_are_known_before_it_runs() {
    let source = json!(["{{ input.a.b + range(2)[0] }}", "{% for x in steps.c %}{{ x }}{% endfor %}"]);
    assert_eq!(Vec::from_iter(Template::compile(&source).unwrap().names()), ["input.a.b", "steps.c"]);
}

/// Each builds a value of shared parts at little cost, and then has it walked, printed or copied.
#[test]
fn work_on_a_huge_value_is_refused_before_it_is_done() {
    let doubled = format!("{{% set a = ['x' * 9999] %}}{}", "{% set a = [a, a] %}".repeat(60));
    let on_doubled = [
        "a ~ ''",
        "a == [a[0], a[1]]",
        "1 < 2 < a < a",
        "a in [a[0]]",
        "a in 'text'",
        "a is eq([a[0], a[1]])",
        "'text' is startingwith(a)",
        "{a: 1} | length",
        "{'k': 1}[a]",
        "{'k': 1}[a or 'k']",
        "a | upper",
        "a | join",
        "a | sort | length",
        "a | unique | length",
        "a | max",
        "a | urlencode",
        "'%s' | format(a)",
        "'text' | replace(*[a, a])",
        "[1] | map('default', a) | list ~ ''",
    ];
    let others = [
        "{{ ([[0] * 9999] * 9999) ~ '' }}",
        "{{ [0] * 99999999 ~ '' }}",
        "{{ 99999999 * ([0] or 1) == [0] * 99999999 }}",
        "{% set a, b = [0] * 99999999 %}",
        "{{ (',' * 20000000) | split(',') | length }}",
        "{{ ('\\n' * 20000000) | lines | length }}",
        "{{ ('a' * 999999) | trim('b' * 999999 ~ 'a') }}",
        "{{ ('%(a)s' * 9999) | format(a='x' * 999999) }}",
        "{{ ([[''] * 300] * 300) | map('select', 'startingwith', ['x' * 999] * 999) | list }}",
        "{% set a = 'x' * 999999 %}{{ a[1:] ~ 'y' in [a] * 99999 }}",
        "{% set a = ['x' * 999999] %}{% for _ in range(99999) %}{{ a == a + [] }}{% endfor %}",
        "{{ ['%(a)s' * 9999] | map('format', {'a': 'x' * 999999}) | length }}",
        "{{ [['a' * 999999]] | map('map', 'trim', 'b' * 999999 ~ 'a') | length }}",
        "{{ [',' * 9999999] | map('split', ',') | length }}",
        "{{ [0] | batch(999999999, 0) | length }}",
        "{{ [0] | slice(999999999) | length }}",
    ];
    let sources = on_doubled.map(|source| format!("{doubled}{{{{ {source} }}}}"));
    for source in sources.iter().map(String::as_str).chain(others) {
        let error = evaluate(source.into()).expect_err(source);
        assert!(error.reason.starts_with("does too much work and was stopped"), "{source}");
    }
}

#[test]
fn joining_empty_lists_again_and_again_costs_nothing() {
    let source = format!("{{% set a = [] %}}{}{{{{ a | list }}}}", "{% set a = a + a %}".repeat(60));
    assert_eq!(evaluate(source.into()), Ok(json!("[]")));
}

#[test]
fn the_expressions_of_one_value_share_a_budget() {
    let costly = "{{ ('x' * 9999999) | length }}";
    assert_eq!(evaluate(json!([costly])), Ok(json!([9999999])));
    assert!(evaluate(vec![costly; 20].into()).unwrap_err().reason.starts_with("does too much work"));
}

#[test]
fn metering_changes_no_result() {
    for (source, expected) in [
        ("{{ 7 / 2 * 2 }} {{ 7 // 2 * 3 % 4 }} {{ -2 ** 2 * 3 }} {{ 2*3*4 }}", json!("7.0 1 12 24")),
        ("{{ ['é*', 2 * 'ab'] + [0] * 2 }}", json!(["é*", "abab", 0, 0])),
        ("é {{ 'a-b' | replace(*['-', '*']) }} * {{ dict(**{'a': 1}).a }}", json!("é a*b * 1")),
        ("{{ [1 < 2 < 3, 3 < 2 < 1, 'a' in input.list, 2 not in [1]] }}", json!([true, false, true, true])),
        (
            "{% for a, b in {'k': 1, 'l': 2} | items if b > 1 %}{{ a ~ b }}{% else %}-{% endfor %}",
            json!("l2"),
        ),
        ("{% for a in [[[]], []] recursive %}<{{ loop(a) }}>{% endfor %}", json!("<<>><>")),
        ("{% for a in 'ab' %}{{ loop.cycle(1, 2) }}{{ loop.changed(a) }}{% endfor %}", json!("1true2true")),
        ("{{ [[' a'], ['b ']] | map('map', 'trim') | map('join') | list }}", json!(["a", "b"])),
        ("{{ input[input.on and 'list'][0:1] if input.n > 1 else 0 }}", json!(["a"])),
        ("{{ [{'n': 2}, {'n': 1}] | sort(attribute='n') | map(attribute='n') | join('+') }}", json!("1+2")),
    ] {
        assert_eq!(evaluate(source.into()), Ok(expected), "{source}");
    }
    assert!(evaluate("- {{ input['nope'] ~ 'a' }}".into()).unwrap_err().reason.contains("nope"));
}

#[test]
fn ten_thousand_records_can_be_filtered_sorted_and_written() {
    let record = |n: usize| json!({ "id": n, "name": format!("Record {n}"), "notes": "x".repeat(200) });
    let scope = Scope::default().with("input", &(0..10_000).map(record).collect());
    let source = json!([
        "{{ input | selectattr('id', 'odd') | sort(attribute='name') | map(attribute='id') | length }}",
        "{% for r in input if r.id in [1, 9999] %}{{ r.name }};{% endfor %}",
        "{{ input | tojson | length > 2000000 }}",
    ]);
    let result = Template::compile(&source).unwrap().evaluate(&scope);
    assert_eq!(result, Ok(json!([5000, "Record 1;Record 9999;", true])));
}

#[test]
fn a_default_stands_for_a_value_that_is_missing_anywhere_along_its_path() {
    for (source, expected) in [
        ("{{ input.skipped.items[0].name | default('-') }}", json!("-")),
        ("{{ 2*input['skipped'].n|d(4) }}", json!(8)),
        ("{{ input.list[0] | default('-') }}", json!("a")),
        ("{{ [input.skipped.n is defined, input.skipped.n is not defined] }}", json!([false, true])),
    ] {
        assert_eq!(evaluate(source.into()), Ok(expected), "{source}");
    }
    for source in ["{{ nope.a.b | default(1) }}", "{{ input.skipped.n | upper | default(1) }}"] {
        assert!(evaluate(source.into()).unwrap_err().reason.contains("undefined"), "{source}");
    }
}
