//! Workers that die, stall and stop.

use std::collections::HashSet;
use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;
use toolspec_server_engine::{Order, RunStatus};
use toolspec_server_store::{Timestamp, sql};

use crate::world::{PATIENCE, World, having, node, respond, result};

#[tokio::test]
async fn an_interrupted_step_runs_again_only_if_that_is_safe_or_asked_for() {
    let mut world = World::new().await;
    let asked = having(world.http("step", "POST", "/held/asked"), "retry", json!({ "delayMs": 1 }));
    let mut runs = Vec::new();
    for step in [world.http("step", "GET", "/held/get"), world.http("step", "POST", "/held/post"), asked] {
        let id = world
            .publish(json!([world.http("pay", "POST", "/pay"), step, respond("done")]), "in>pay>step>out")
            .await;
        runs.push(world.start(&id, json!({})).await);
    }
    world.vendor.has_seen("/held", 3).await;
    world.worker = None;
    world.until(&runs[0], |report| report.will_retry && report.run.attempt == 1).await;
    world.restart().await;
    world.vendor.has_seen("/held", 5).await;
    let resumed = world.report(&runs[0]).await;
    assert_eq!((resumed.will_retry, resumed.run.attempt, resumed.completed_steps), (true, 2, 1));
    world.vendor.open.send_replace(true);
    let ended = join_all(runs.iter().map(|run| world.end(run))).await;
    assert_eq!(ended.iter().map(result).collect::<Vec<_>>(), ["done", "step: outcome_unknown", "done"]);
    assert!(ended.iter().all(|report| !report.will_retry));
    assert_eq!(
        ["/pay", "/held/get", "/held/post", "/held/asked"].map(|path| world.vendor.count(path)),
        [3, 2, 1, 2]
    );
}

#[tokio::test]
async fn a_worker_whose_run_was_taken_over_writes_and_sends_nothing_more() {
    let mut world = World::new().await;
    let id = world
        .publish(json!([world.http("a", "GET", "/held"), world.http("b", "POST", "/pay")]), "in>a>b")
        .await;
    let run = world.start(&id, json!({})).await;
    world.vendor.has_seen("/held", 1).await;
    sql("UPDATE runs SET epoch = epoch + 1").execute(&world.store).await.unwrap();
    world.vendor.open.send_replace(true);
    world.worker.take().unwrap().stop(PATIENCE).await;
    assert_eq!((world.report(&run).await.completed_steps, world.vendor.count("/pay")), (0, 0));
}

#[tokio::test]
async fn a_worker_that_stops_finishes_its_step_and_another_process_goes_on() {
    let mut world = World::new().await;
    let id = world
        .publish(json!([world.http("a", "POST", "/held"), world.http("b", "POST", "/pay")]), "in>a>b")
        .await;
    let run = world.start(&id, json!({})).await;
    world.vendor.has_seen("/held", 1).await;
    tokio::join!(world.worker.take().unwrap().stop(PATIENCE), async { world.vendor.open.send_replace(true) });
    assert_eq!((world.report(&run).await.run.status, world.vendor.count("/pay")), (RunStatus::Queued, 0));
    let other = world.other_process().await;
    let (report, _worker) = tokio::join!(world.end(&run), other.work(1));
    assert_eq!(
        (report.run.status, report.run.attempt, world.vendor.count("/")),
        (RunStatus::Succeeded, 1, 2)
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn waiting_runs_hold_no_worker_outlive_a_restart_and_never_wake_early() {
    let mut world = World::new().await;
    let id =
        world.publish(json!([node("w", "core.wait", json!({ "until": "{{ input.at }}" }))]), "in>w").await;
    let far = Timestamp::now().plus_seconds(3600);
    let parked = join_all((0..500).map(|_| world.start(&id, json!({ "at": far })))).await;
    for run in &parked {
        world.until_waiting(run).await;
    }
    assert_eq!(world.engine.backlog().await.unwrap(), (500, 0));
    let soon = Timestamp::now().plus_seconds(3);
    let runs = join_all((0..100).map(|_| world.start(&id, json!({ "at": soon })))).await;
    world.restart().await;
    for report in join_all(runs.iter().map(|run| world.end(run))).await {
        assert!(report.run.status == RunStatus::Succeeded && report.run.finished_at >= Some(soon));
    }
    assert_eq!(world.engine.backlog().await.unwrap(), (500, 0));
}

#[tokio::test(flavor = "multi_thread")]
async fn through_repeated_crashes_every_run_ends_and_no_payment_is_made_twice() {
    let mut world = World::new().await;
    let child = world
        .publish(
            json!([world.http("pay", "POST", "/pay/{{ input.n }}"), respond("{{ input.n }}")]),
            "in>pay>out",
        )
        .await;
    let nodes = json!([
        node(
            "each",
            "core.foreach",
            json!({ "items": [1, 2, 3], "concurrency": 2, "collect": "{{ steps.call.output }}" })
        ),
        node("pause", "core.wait", json!({ "ms": 20 })),
        node(
            "call",
            "core.call",
            json!({ "ref": child, "input": { "n": "{{ input.n * 10 + steps.each.item }}" } })
        ),
        world.http("beside", "POST", "/pay/beside/{{ input.n }}"),
        respond("{{ steps.each.results }}"),
    ]);
    let id = world.publish(nodes, "in>each.each>pause>call in>beside>out each>out").await;
    let mut runs = Vec::new();
    for round in 0..5_u64 {
        let order = |n| Order { input: crate::world::from(json!({ "n": n })), idempotency_key: None };
        let starts = (round * 12..round * 12 + 12).map(|n| world.engine.start(&world.admin, &id, order(n)));
        runs.extend(join_all(starts).await.into_iter().map(|started| started.unwrap().id));
        tokio::time::sleep(Duration::from_millis(round * round * 15)).await;
        world.restart().await;
    }
    for (n, run) in runs.iter().enumerate() {
        let report = world.end(run).await;
        let is_unknown = report.run.error.as_ref().is_some_and(|error| error.code == "outcome_unknown");
        assert!(is_unknown || result(&report) == json!([n * 10 + 1, n * 10 + 2, n * 10 + 3]), "{report:#?}");
    }
    let seen = world.vendor.seen.borrow();
    assert_eq!(seen.iter().map(|(path, _)| path).collect::<HashSet<_>>().len(), seen.len());
}
