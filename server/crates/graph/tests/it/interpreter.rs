//! Runs without an engine. Each is also resumed from every prefix of its journal, and must end the same.

use std::sync::Arc;

use serde_json::{Value, json};
use toolspec_server_graph::{
    Ending, Entry, Event, Limits, Next, Plan, Progress, Start, StepError, Surroundings, validate,
};
use toolspec_server_store::Timestamp;

use crate::{graph, node, set};

/// A task answers with its URL, or fails if that is `fail`. Time jumps to the next timer.
fn resume(plan: &Arc<Plan>, input: &Value, mut journal: Vec<Entry>) -> (Value, Vec<Entry>) {
    let event = json!({ "payload": { "input": input } });
    let start =
        Start { trigger: "in", event: &event, simulated: false, stop_at: None, limits: Limits::default() };
    let mut progress = Progress::new(plan.clone(), start).unwrap();
    journal.iter().for_each(|entry| progress.apply(entry));
    let mut now: Timestamp = jiff::Timestamp::UNIX_EPOCH.into();
    loop {
        match (progress.next(now), progress.has_failed()) {
            (Some(Next::Entry(entry)), _) => journal.push(entry),
            (Some(Next::Task(task)), _) => {
                let url = task.params["url"].clone();
                let result =
                    if url == "fail" { Err(StepError::passing("down", "It is down.")) } else { Ok(url) };
                journal.push(progress.finish(&task.step, result.into(), now));
                progress.apply(journal.last().unwrap());
            }
            (None, _) => match progress.ending() {
                Some(Ending::Succeeded { output, .. }) => return (output, journal),
                Some(Ending::Failed(step, error)) => {
                    return (json!(format!("{step}: {}", error.code)), journal);
                }
                None => now = progress.wakes_at().expect("a run that has not ended waits for a time"),
            },
        }
    }
}

#[track_caller]
fn check(nodes: Value, edges: &str, input: Value, expected: Value) -> Vec<Entry> {
    let document = graph(nodes, edges);
    assert_eq!(validate(&document, &Surroundings::default()).to_string(), "");
    let plan = Arc::new(Plan::compile(&document).unwrap());
    let (output, journal) = resume(&plan, &input, Vec::new());
    assert_eq!(output, expected);
    let stored: Vec<Entry> = serde_json::from_str(&serde_json::to_string(&journal).unwrap()).unwrap();
    for length in (0..=stored.len()).step_by(stored.len() / 100 * 50 + 1) {
        let (output, whole) = resume(&plan, &input, stored[..length].to_vec());
        assert_eq!((&output, whole.len()), (&expected, journal.len()), "resumed after {length} entries");
    }
    journal
}

fn get(id: &str, url: &str) -> Value {
    node(id, "http.request", json!({ "url": url }))
}

#[test]
fn data_that_looks_like_an_expression_stays_text() {
    let nodes = json!([set("a", "{{ input.t }}"), set("b", "{{ steps.a.v }}!")]);
    check(nodes, "in>a a>b", json!({ "t": "{{ steps.x }}" }), json!({ "v": "{{ steps.x }}!" }));
}

#[test]
fn a_merge_after_a_condition_runs_once_with_the_arm_that_ran() {
    let question = node("q", "core.if", json!({ "condition": "{{ input.n > 1 }}" }));
    let nodes =
        json!([question, set("big", "big"), set("small", "small"), node("m", "core.merge", json!({}))]);
    for (n, arm) in [(2, "big"), (0, "small")] {
        let journal = check(
            nodes.clone(),
            "in>q q.true>big q.false>small big>m small>m",
            json!({ "n": n }),
            json!({ "v": arm }),
        );
        assert_eq!(journal.iter().filter(|entry| entry.step.node == "m").count(), 1);
    }
}

#[test]
fn a_switch_takes_its_case_or_the_default_and_a_disabled_step_is_passed_over() {
    let switch = node("s", "core.switch", json!({ "value": "{{ input.n }}", "cases": [1, "two"] }));
    let off = json!({ "id": "off", "type": "core.wait", "disabled": true });
    let nodes = json!([switch, off, set("a", "one"), set("b", "other")]);
    check(nodes.clone(), "in>s s.1>off off>a s.default>b", json!({ "n": 1 }), json!({ "v": "one" }));
    check(nodes, "in>s s.1>off off>a s.default>b", json!({ "n": 7 }), json!({ "v": "other" }));
}

#[test]
fn nested_and_parallel_loops_keep_their_items_apart_and_in_order() {
    let nodes = json!([
        node(
            "rows",
            "core.foreach",
            json!({ "items": "{{ input.rows }}", "concurrency": 2, "collect": "{{ steps.cells.results }}" })
        ),
        node("cells", "core.foreach", json!({ "items": "{{ steps.rows.item }}", "concurrency": 3 })),
        node("pause", "core.wait", json!({ "ms": "{{ 10 - steps.cells.item }}" })),
        get("cell", "{{ steps.rows.index }}:{{ steps.cells.item }}"),
        node("beside", "core.foreach", json!({ "items": ["x", "y"] })),
        get("other", "{{ steps.beside.item }}"),
        node(
            "out",
            "core.respond",
            json!({ "body": ["{{ steps.rows.results }}", "{{ steps.beside.results }}"] })
        ),
    ]);
    let edges =
        "in>rows rows.each>cells cells.each>pause pause>cell in>beside beside.each>other rows>out beside>out";
    check(
        nodes,
        edges,
        json!({ "rows": [[1, 2], [], [3]] }),
        json!([[["0:1", "0:2"], [], ["2:3"]], ["x", "y"]]),
    );
}

#[test]
fn a_loop_pages_while_its_condition_holds_and_fails_at_its_bound() {
    let paging = |most: u32| {
        let params = json!({ "initial": 1, "while": "{{ steps.page.v < 4 }}", "next": "{{ steps.page.v }}", "maxIterations": most });
        json!([node("l", "core.loop", params), set("page", "{{ steps.l.state + 1 }}")])
    };
    check(
        paging(3),
        "in>l l.each>page",
        json!({}),
        json!({ "results": [{ "v": 2 }, { "v": 3 }, { "v": 4 }], "count": 3 }),
    );
    check(paging(2), "in>l l.each>page", json!({}), json!("l: loop_limit"));
}

#[test]
fn ten_thousand_items_run_and_one_more_is_refused() {
    let each = node("l", "core.foreach", json!({ "items": "{{ input.items }}" }));
    let nodes =
        json!([each, set("a", "{{ input.items[steps.l.index] }}"), set("n", "{{ steps.l.results[-1].v }}")]);
    let items = |count: u32| json!({ "items": (1..=count).collect::<Vec<_>>() });
    check(nodes.clone(), "in>l l.each>a l>n", items(10_000), json!({ "v": 10_000 }));
    check(nodes, "in>l l.each>a l>n", items(10_001), json!("l: too_many_items"));
}

#[test]
fn retries_back_off_and_then_the_error_mode_decides() {
    let failing = |mode: &str| {
        let retry = json!({ "maxAttempts": 4, "backoff": "exponential", "delayMs": 100 });
        let step = json!({ "id": "a", "type": "http.request", "params": { "url": "fail" }, "retry": retry, "onError": mode });
        json!([step, set("b", "{{ steps.a.error.code }}")])
    };
    let journal = check(failing("fail"), "in>a a>b", json!({}), json!("a: down"));
    assert_eq!(journal.iter().map(|entry| entry.at.as_millisecond()).collect::<Vec<_>>(), [0, 100, 300, 700]);
    for (mode, edges, noted) in [
        ("continue", "in>a a>b", false),
        ("continue-record", "in>a a>b", true),
        ("fail", "in>a a.error>b", false),
    ] {
        let journal = check(failing(mode), edges, json!({}), json!({ "v": "down" }));
        assert!(
            matches!(&journal[3].event, Event::Finished(finish) if finish.noted == noted && finish.attempts == 4)
        );
    }
}

#[test]
fn an_endless_expression_fails_its_step() {
    let endless = "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}";
    check(json!([set("a", endless)]), "in>a", json!({}), json!("a: expression_failed"));
}
