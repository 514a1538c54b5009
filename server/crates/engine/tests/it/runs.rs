//! Starting, following and controlling runs.

use std::collections::HashSet;

use futures_util::future::join_all;
use serde_json::json;
use toolspec_server_engine::{Decision, Firing, Order, RunError, RunFilter, RunStatus, TestRun};
use toolspec_server_store::{Timestamp, sql};

use crate::world::{PATIENCE, World, graph, having, node, respond, result};

#[tokio::test]
async fn concurrent_starts_with_one_key_give_one_run() {
    let world = World::new().await;
    let id = world.publish(json!([world.http("pay", "POST", "/pay")]), "in>pay").await;
    let start = || {
        world.engine.start(&world.admin, &id, Order { idempotency_key: Some("k".into()), ..<_>::default() })
    };
    let started: Vec<_> = join_all((0..50).map(|_| start())).await.into_iter().map(Result::unwrap).collect();
    assert_eq!(started.iter().map(|one| &one.id).collect::<HashSet<_>>().len(), 1);
    assert_eq!(started.iter().filter(|one| one.is_new).count(), 1);
    world.end(&started[0].id).await;
    assert_eq!((world.vendor.count("/pay"), world.engine.backlog().await.unwrap()), (1, (0, 0)));
}

#[tokio::test]
async fn branches_run_at_the_same_time_and_only_finished_steps_are_listed() {
    let world = World::new().await;
    let first = node("first", "core.set", json!({ "values": {} }));
    let id = world
        .publish(
            json!([first, world.http("a", "GET", "/held"), world.http("b", "POST", "/held")]),
            "in>first>a first>b",
        )
        .await;
    let run = world.start(&id, json!({})).await;
    world.vendor.has_seen("/held", 2).await;
    let report = world.report(&run).await;
    assert_eq!(
        (report.run.status, report.completed_steps, report.will_retry),
        (RunStatus::Running, 1, false)
    );
    world.vendor.open.send_replace(true);
    let report = world.end(&run).await;
    assert_eq!(
        (report.run.status, report.completed_steps, report.poll_after_ms()),
        (RunStatus::Succeeded, 3, None)
    );
}

#[tokio::test]
async fn a_run_keeps_its_version_and_only_its_approver_decides_once() {
    let mut world = World::new().await;
    let ask = world.approval(json!({})).await;
    let id = world.publish(json!([ask, respond("old {{ steps.ask.comment }}")]), "in>ask.approved>out").await;
    let run = world.start(&id, json!({})).await;
    world.until_waiting(&run).await;
    world.deploy(&id, json!([respond("new")]), "in>out").await;
    world.restart().await;
    let asked =
        world.engine.pending_approvals(&world.member, &<_>::default()).await.unwrap().items.remove(0).id;
    let decide = |actor, decision| world.engine.decide(actor, &asked, decision, Some("fine"));
    assert!(matches!(decide(&world.admin, Decision::Approve).await, Err(RunError::UnknownApproval(_))));
    decide(&world.member, Decision::Approve).await.unwrap();
    assert!(matches!(decide(&world.member, Decision::Reject).await, Err(RunError::ApprovalClosed(_))));
    assert_eq!(result(&world.end(&run).await), "old fine");
}

#[tokio::test]
async fn an_approval_that_nobody_decides_expires() {
    let world = World::new().await;
    let ask = world.approval(json!({ "expiresInMs": 1200 })).await;
    assert_eq!(result(&world.run(json!([ask, respond("late")]), "in>ask.expired>out").await), "late");
}

#[tokio::test]
async fn a_retry_goes_on_from_the_failed_step_also_inside_a_sub_run() {
    let world = World::new().await;
    let flaky =
        having(world.http("flaky", "POST", "/flaky"), "retry", json!({ "maxAttempts": 2, "delayMs": 5 }));
    let child = world
        .publish(json!([world.http("pay", "POST", "/pay"), flaky, respond(7)]), "in>pay>flaky>out")
        .await;
    let nodes =
        json!([node("call", "core.call", json!({ "ref": child })), respond("{{ steps.call.output }}")]);
    let failed = world.run(nodes, "in>call>out").await;
    assert_eq!(result(&failed), "call: http_error");
    world.vendor.open.send_replace(true);
    world.engine.retry(&world.admin, &failed.run.id).await.unwrap();
    let report = world.end(&failed.run.id).await;
    assert_eq!((result(&report), report.run.attempt, report.completed_steps), (json!(7), 2, 2));
    assert_eq!((world.vendor.count("/pay"), world.vendor.count("/flaky")), (1, 3));
    assert_eq!(world.vendor.seen.borrow().iter().collect::<HashSet<_>>().len(), 2, "a step keeps its key");
    assert!(matches!(world.engine.retry(&world.admin, &failed.run.id).await, Err(RunError::NotFailed(..))));
}

#[tokio::test]
async fn canceling_stops_a_run_and_its_sub_runs() {
    let world = World::new().await;
    let child = world
        .publish(json!([world.http("a", "GET", "/held"), world.http("b", "POST", "/pay")]), "in>a>b")
        .await;
    let run = world
        .start(
            &world.publish(json!([node("call", "core.call", json!({ "ref": child }))]), "in>call").await,
            json!({}),
        )
        .await;
    world.vendor.has_seen("/held", 1).await;
    assert_eq!(result(&world.engine.cancel(&world.admin, &run).await.unwrap()), "run: canceled");
    world.vendor.open.send_replace(true);
    let canceled = RunFilter { status: Some(RunStatus::Canceled), ..<_>::default() };
    assert_eq!(world.engine.list(&world.admin, &canceled, &<_>::default()).await.unwrap().items.len(), 2);
    assert_eq!(world.engine.backlog().await.unwrap(), (0, 0));
    let World { worker, vendor, .. } = world;
    worker.unwrap().stop(PATIENCE).await;
    assert_eq!(vendor.count("/pay"), 0);
}

#[tokio::test]
async fn a_self_call_an_endless_expression_and_an_oversized_loop_each_fail_alone() {
    let world = World::new().await;
    let id = world.shell().await;
    world.deploy(&id, json!([node("again", "core.call", json!({ "ref": id }))]), "in>again").await;
    assert_eq!(result(&world.end(&world.start(&id, json!({})).await).await), "again: call_too_deep");
    assert_eq!(
        world.engine.list(&world.admin, &<_>::default(), &<_>::default()).await.unwrap().items.len(),
        17
    );
    let endless = respond("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}");
    assert_eq!(result(&world.run(json!([endless]), "in>out").await), "out: expression_failed");
    let each = |count| {
        json!([
            node("l", "core.foreach", json!({ "items": vec![0; count] })),
            node("a", "core.merge", json!({})),
            respond("{{ steps.l.count }}")
        ])
    };
    assert_eq!(result(&world.run(each(10_001), "in>l.each>a l>out").await), "l: too_many_items");
    let report = world.run(each(10_000), "in>l.each>a l>out").await;
    assert_eq!((result(&report), report.completed_steps, report.steps.len()), (json!(10_000), 10_002, 1000));
}

#[tokio::test]
async fn a_simulated_run_reads_and_only_records_effects_also_in_sub_runs() {
    let world = World::new().await;
    let child = world
        .publish(
            json!([
                world.http("pay", "POST", "/pay"),
                world.http("use", "GET", "/x/{{ steps.pay.body.id }}")
            ]),
            "in>pay>use",
        )
        .await;
    let nodes = json!([
        world.http("get", "GET", "/read"),
        node("pause", "core.wait", json!({ "ms": 86_400_000 })),
        node("call", "core.call", json!({ "ref": child })),
        world.http("send", "POST", "/pay"),
        world.http("later", "GET", "/later"),
    ]);
    let id = world.shell().await;
    world
        .workflows()
        .save_draft(&world.admin, &id, &graph(nodes, "in>get>pause>call>send>later"))
        .await
        .unwrap();
    let test = TestRun { firing: Firing::new("", json!({})), stop_at: Some("send".into()) };
    let (started, planned) = world.engine.test(&world.admin, &id, test).await.unwrap();
    assert_eq!(planned, ["get", "pause", "call", "send"]);
    let report = world.end(&started.id).await;
    assert_eq!((report.run.status, report.run.simulated), (RunStatus::Succeeded, true));
    assert_eq!(report.steps[3].finish.recorded.as_ref().unwrap().params["method"], "POST");
    assert_eq!((world.vendor.count("/read"), world.vendor.count("/")), (1, 1));
}

#[tokio::test]
async fn an_event_that_does_not_fit_is_a_failed_run_with_no_job() {
    let world = World::new().await;
    let hook = node(
        "in",
        "trigger.webhook",
        json!({ "inputs": [{ "name": "n", "type": "integer", "required": true }] }),
    );
    let id = world.publish(json!([hook, respond("{{ input }}")]), "in>out").await;
    let live = world.workflows().live(&world.admin, &id).await.unwrap();
    for (input, expected) in [
        (json!({ "n": "x" }), json!("run: invalid_input")),
        (json!({ "n": 1, "more": 2 }), json!({ "n": 1 })),
    ] {
        let started = world.engine.fire(&live, Firing::new("in", input)).await.unwrap();
        assert_eq!(
            (result(&world.end(&started.id).await), world.engine.backlog().await.unwrap()),
            (expected, (0, 0))
        );
    }
}

#[tokio::test]
async fn a_failure_starts_its_watchers_and_their_failures_start_nothing() {
    let world = World::new().await;
    let watcher = json!([
        node("in", "trigger.failure", json!({})),
        world.http("tell", "POST", "/tell/{{ input.failedStepId }}"),
        respond("{{ input.none }}")
    ]);
    world.publish(watcher.clone(), "in>tell>out").await;
    world.publish(watcher, "in>tell>out").await;
    assert_eq!(
        result(&world.run(json!([world.http("get", "GET", "/missing")]), "in>get").await),
        "get: http_error"
    );
    let runs =
        async || world.engine.list(&world.admin, &<_>::default(), &<_>::default()).await.unwrap().items;
    for run in runs().await {
        world.end(&run.id).await;
    }
    assert_eq!((runs().await.len(), world.vendor.count("/tell/get")), (3, 2));
}

#[tokio::test]
async fn expiry_takes_ended_runs_and_leaves_waiting_ones() {
    let world = World::new().await;
    let ended = world.run(json!([respond(1)]), "in>out").await.run.id;
    let waiting = world
        .start(
            &world.publish(json!([node("w", "core.wait", json!({ "ms": 600_000 }))]), "in>w").await,
            json!({}),
        )
        .await;
    world.until_waiting(&waiting).await;
    assert_eq!(world.engine.expire(Timestamp::now().plus_seconds(-60)).await.unwrap(), 0);
    assert_eq!(world.engine.expire(Timestamp::now().plus_seconds(60)).await.unwrap(), 1);
    assert!(matches!(world.engine.report(&world.admin, &ended).await, Err(RunError::Unknown(_))));
    assert_eq!(
        sql("SELECT run_id FROM run_journal").all::<(String,)>(&world.store).await.unwrap(),
        [(waiting.into(),)]
    );
}

#[tokio::test]
async fn a_sub_run_does_not_expire_before_the_run_that_called_it() {
    let world = World::new().await;
    let child = world.publish(json!([respond(1)]), "in>out").await;
    let nodes =
        json!([node("call", "core.call", json!({ "ref": child })), world.http("held", "GET", "/held")]);
    let run = world.start(&world.publish(nodes, "in>call>held").await, json!({})).await;
    world.vendor.has_seen("/held", 1).await;
    let soon = Timestamp::now().plus_seconds(600);
    assert_eq!(world.engine.expire(soon).await.unwrap(), 0);
    world.vendor.open.send_replace(true);
    world.end(&run).await;
    assert_eq!(world.engine.expire(soon).await.unwrap(), 2);
}

#[tokio::test]
async fn a_list_of_one_outcome_has_the_shared_runs_and_ones_own_and_no_others() {
    let world = World::new().await;
    let id = world.publish(json!([respond("{{ input.n + 1 }}")]), "in>out").await;
    let live = world.workflows().live(&world.admin, &id).await.unwrap();
    let (mut succeeded, mut failed) = (Vec::new(), Vec::new());
    for owner in [None, Some(&world.admin), Some(&world.member), None] {
        for (input, seen) in [(json!({ "n": 1 }), &mut succeeded), (json!({}), &mut failed)] {
            let firing =
                Firing { private_to: owner.map(|owner| owner.member.clone()), ..Firing::new("in", input) };
            let run = world.engine.fire(&live, firing).await.unwrap().id;
            world.engine.wait(owner.unwrap_or(&world.admin), &run, PATIENCE).await.unwrap();
            seen.extend(owner.is_none_or(|owner| owner.member == world.admin.member).then_some(run));
        }
    }
    for (status, expected) in [(RunStatus::Succeeded, succeeded), (RunStatus::Failed, failed)] {
        for workflow in [None, Some(id.clone())] {
            let filter = RunFilter { workflow, status: Some(status), simulated: None };
            let listed = world.engine.list(&world.admin, &filter, &<_>::default()).await.unwrap().items;
            assert_eq!(Vec::from_iter(listed.into_iter().rev().map(|run| run.id)), expected, "{filter:?}");
        }
    }
}
