//! Each kind of issue, and schedules.

use serde_json::{Value, json};
use toolspec_server_graph::{Builtin, NodePolicy, Schedule, Surroundings, validate};

use crate::{graph, node, set};

#[track_caller]
fn check(nodes: Value, edges: &str, expected: &[&str]) {
    let found = validate(&graph(nodes, edges), &Surroundings::default());
    let all = found.errors.iter().chain(&found.warnings);
    let issues: Vec<_> =
        all.map(|issue| format!("{} {}", issue.code, issue.node_id.as_deref().unwrap_or("-"))).collect();
    assert_eq!(issues, expected, "{found:#?}");
}

#[test]
fn a_wrong_shape_is_named_with_its_node() {
    check(json!([set("a", 1)]), "in>a", &[]);
    check(json!([]), "", &["no_steps in"]);
    check(json!([set("in", 1)]), "", &["no_trigger -"]);
    check(json!([set("a-b", 1)]), "in>a-b", &["invalid_node_id a-b"]);
    check(json!([set("a", 1), set("a", 2)]), "in>a", &["duplicate_node_id a"]);
    check(
        json!([set("a", 1)]),
        "in>a in>a a>in a>x",
        &["invalid_edge in", "invalid_edge in", "invalid_edge a"],
    );
    check(json!([set("a", 1), set("b", 1)]), "in>a a.true>b", &["unknown_port a"]);
    check(json!([set("c", 1), set("a", 1), set("b", 1)]), "in>a a>b b>a b>c", &["cycle a"]);
    check(json!([set("a", 1), set("b", 1)]), "in>a", &["unreachable_node b"]);
    check(
        json!([set("a", 1), node("t", "trigger.called", json!({}))]),
        "in>a t>a",
        &["duplicate_trigger in"],
    );
    let each = || node("l", "core.foreach", json!({ "items": [] }));
    check(json!([each()]), "in>l", &["invalid_loop l"]);
    check(json!([each(), set("a", 1), set("b", 1)]), "in>l l.each>a a>b l>b", &["invalid_loop b"]);
}

#[test]
fn parameters_are_checked_against_their_definition() {
    let one = |kind, params, expected| check(json!([node("a", kind, params)]), "in>a", expected);
    one("core.sett", json!({}), &["unknown_node_type a"]);
    one("core.set", json!({ "value": {} }), &["unknown_param a", "missing_param a"]);
    one("core.wait", json!({ "ms": -1 }), &["invalid_param a"]);
    one("core.wait", json!({ "ms": "{{ input.ms }}" }), &[]);
    one("core.wait", json!({ "until": "tomorrow" }), &["invalid_param a"]);
    one("core.wait", json!({}), &["invalid_param a"]);
    one("core.if", json!({ "condition": "input.n > 1" }), &["invalid_param a"]);
    one("core.switch", json!({ "value": 1, "cases": ["x", "x"] }), &["invalid_param a"]);
    let post =
        json!({ "id": "a", "type": "http.request", "params": { "method": "POST", "url": "u" }, "retry": {} });
    check(json!([post]), "in>a", &["unsafe_retry a"]);
}

#[test]
fn an_expression_names_only_what_can_exist_by_then() {
    let second = |text: &str, edges, expected| check(json!([set("a", 1), set("b", text)]), edges, expected);
    second("{{ steps.a.v }}", "in>a a>b", &[]);
    second("{{ steps.a.v }}", "in>a in>b", &["step_not_available b"]);
    second("{{ steps.b.v }}", "in>a a>b", &["step_not_available b"]);
    second("{{ steps.c.v }}", "in>a a>b", &["step_not_available b"]);
    second("{{ a.v }}", "in>a a>b", &["invalid_expression b"]);
    second("{{ 1 + }}", "in>a a>b", &["invalid_expression b"]);
    let each = node("l", "core.foreach", json!({ "items": [], "collect": "{{ steps.a.v }}" }));
    let nodes = json!([each, set("a", "{{ steps.l.item }}"), set("b", "{{ steps.a.v }}")]);
    check(nodes, "in>l l.each>a l>b", &["step_not_available b"]);
    let declared = node("in", "trigger.called", json!({ "inputs": [{ "name": "n", "type": "integer" }] }));
    check(json!([declared, set("a", "{{ input.m }}")]), "in>a", &["invalid_expression a"]);
}

#[test]
fn a_flow_tool_has_a_usable_name_and_responds_on_every_path() {
    let nodes = |name: &str| {
        let tool = node("in", "trigger.tool", json!({ "name": name, "description": "Does.", "inputs": [] }));
        json!([
            tool,
            node("q", "core.if", json!({ "condition": true })),
            node("r", "core.respond", json!({}))
        ])
    };
    check(nodes("good"), "in>q q.true>r q.false>r", &[]);
    check(nodes("good"), "in>q q.true>r", &["missing_response q"]);
    check(nodes("two words"), "in>q q.true>r q.false>r", &["invalid_tool_name in"]);
    check(nodes("w6w_invoke"), "in>q q.true>r q.false>r", &["invalid_tool_name in"]);
}

#[test]
fn the_policy_excludes_types_by_name_or_prefix() {
    let document = graph(json!([set("a", 1)]), "in>a");
    let verdict = |policy: Value| {
        let policy: NodePolicy = serde_json::from_value(policy).unwrap();
        validate(&document, &Surroundings { policy, ..<_>::default() }).to_string()
    };
    assert_eq!(verdict(json!({ "deny": ["http.*"] })), "");
    assert!(verdict(json!({ "deny": ["core.*"] })).starts_with("a: your role may not use core.set"));
    assert!(verdict(json!({ "allow": ["trigger.called"] })).starts_with("a: "));
}

#[test]
fn a_thousand_nodes_pass_and_one_more_does_not() {
    let chain = |steps: usize, expected| {
        let nodes =
            (0..steps).map(|at| set(&format!("n{at}"), if at == 0 { "x" } else { "{{ steps.n0.v }}" }));
        let edges: Vec<_> = (1..steps).map(|at| format!("n{}>n{at}", at - 1)).collect();
        check(nodes.collect(), &format!("in>n0 {}", edges.join(" ")), expected);
    };
    chain(999, &[]);
    chain(1000, &["too_large -"]);
}

#[test]
fn every_definition_enforces_its_parameters() {
    for builtin in Builtin::ALL {
        assert!(builtin.definition().accept(&mut json!({ "stray": 1 })).is_err(), "{builtin:?}");
    }
}

#[test]
fn a_daily_time_comes_once_on_the_days_that_clocks_change() {
    let schedule = Schedule::parse("30 2 * * *", "Europe/Paris").unwrap();
    let next = |after: &str| {
        schedule.next_after(after.parse::<jiff::Timestamp>().unwrap().into()).unwrap().to_string()
    };
    assert_eq!(next("2030-03-30T12:00:00Z"), "2030-03-31T01:00:00.000Z");
    assert_eq!(next("2030-10-26T12:00:00Z"), "2030-10-27T00:30:00.000Z");
    assert_eq!(next("2030-10-27T00:30:00Z"), "2030-10-28T01:30:00.000Z");
    assert_eq!(next("2030-10-27T01:10:00Z"), "2030-10-28T01:30:00.000Z");
    assert!(Schedule::parse("* * * * *", "Paris").is_err() && Schedule::parse("0 0 31 2 *", "UTC").is_err());
}
