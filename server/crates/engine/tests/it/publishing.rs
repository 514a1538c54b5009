//! Drafts, versions, visibility and flow tools.

use std::sync::Arc;

use serde_json::{Value, json};
use toolspec_server_access::Role;
use toolspec_server_access::testing::actor;
use toolspec_server_engine::{Order, RunError};
use toolspec_server_graph::IssueCode;
use toolspec_server_store::{Json, sql};
use toolspec_server_workflows::{NewWorkflow, Status, Visibility, WorkflowError};

use crate::world::{PATIENCE, World, from, graph, node, respond, result, with};

fn tool(description: &str) -> Value {
    let inputs = json!([{ "name": "n", "type": "integer", "required": true }]);
    json!([
        node("in", "trigger.tool", json!({ "name": "twice", "description": description, "inputs": inputs })),
        with(respond("{{ input.n * 2 }}"), json!({ "status_code": "{{ 404 if input.n < 0 else 200 }}" })),
    ])
}

#[tokio::test]
async fn validating_saving_and_publishing_give_one_verdict() {
    let world = World::new().await;
    let (workflows, me) = (world.workflows(), &world.admin);
    let id = world.publish(json!([respond(1)]), "in>out").await;
    let nodes = json!([
        node("a", "table.find", json!({ "table": "none" })),
        node("b", "core.call", json!({ "ref": "wf_none" })),
        node("c", "none#list", json!({})),
    ]);
    let broken = graph(nodes, "in>a>b>c");
    let verdict = workflows.validate(me, &broken, None).await.unwrap();
    let codes: Vec<_> = verdict.errors.iter().map(|issue| issue.code).collect();
    assert_eq!(codes, [IssueCode::UnknownReference, IssueCode::UnknownReference, IssueCode::UnknownNodeType]);
    assert_eq!(workflows.save_draft(me, &id, &broken).await.unwrap().validation, verdict);
    let refused = workflows.publish(me, &id).await.unwrap();
    assert_eq!((refused.version, refused.validation), (None, verdict));
    assert!(workflows.get(me, &id).await.unwrap().has_draft_changes());
    assert_eq!(result(&world.end(&world.start(&id, json!({})).await).await), 1);

    world.deploy(&id, json!([respond(2)]), "in>out").await;
    let history = workflows.history(me, &id, 20).await.unwrap();
    let entries: Vec<_> = history.iter().map(|entry| (entry.number, entry.published_at.is_some())).collect();
    assert_eq!(entries, [(Some(3), true), (Some(2), false), (Some(1), true)]);
}

#[tokio::test]
async fn a_flow_tool_is_listed_at_once_answers_each_call_and_shows_its_edits() {
    let world = World::new().await;
    let (workflows, me) = (world.workflows(), &world.admin);
    let id = world.publish(tool("Doubles."), "in>out").await;
    let call = |n: Value| world.engine.call_tool(me, "twice", from(json!({ "n": n })), PATIENCE);
    let answers = tokio::try_join!(call(json!(1)), call(json!(2)), call(json!(-3))).unwrap();
    let answers = <[_; 3]>::from(answers).map(|report| (result(&report), report.run.status_code));
    assert_eq!(answers, [(json!(2), Some(200)), (json!(4), Some(200)), (json!(-6), Some(404))]);
    assert!(matches!(call(json!("x")).await, Err(RunError::Input(_))));

    let before = workflows.roster(&me.workspace).await.unwrap();
    assert!(Arc::ptr_eq(&before, &workflows.roster(&me.workspace).await.unwrap()));
    world.deploy(&id, tool("Doubles a number."), "in>out").await;
    let roster = workflows.roster(&me.workspace).await.unwrap();
    let (listed, _) = roster.tool(me, "twice").unwrap().tool().unwrap();
    assert_eq!(
        (&*listed.description, listed.hints.destructive, listed.hints.read_only),
        ("Doubles a number.", true, false)
    );

    let rival = world.shell().await;
    let refused = workflows.deploy(me, &rival, &graph(tool("Rival."), "in>out")).await.unwrap();
    assert_eq!(refused.validation.errors[0].code, IssueCode::InvalidToolName);
    workflows.archive(me, &id).await.unwrap();
    world.deploy(&rival, tool("Rival."), "in>out").await;
    assert!(matches!(workflows.pause(me, &id).await, Err(WorkflowError::ToolNameTaken(_))));
}

#[tokio::test]
async fn a_paused_workflow_starts_nothing_and_an_archived_one_takes_no_edit() {
    let world = World::new().await;
    let (workflows, me) = (world.workflows(), &world.admin);
    let id = world.publish(json!([respond(1)]), "in>out").await;
    workflows.pause(me, &id).await.unwrap();
    let refused = world.engine.start(me, &id, Order::default()).await;
    assert!(matches!(refused, Err(RunError::Workflow(WorkflowError::NotActive(_, Status::Paused)))));
    workflows.resume(me, &id).await.unwrap();
    let run = world.start(&id, json!({})).await;
    workflows.archive(me, &id).await.unwrap();
    assert!(matches!(
        workflows.save_draft(me, &id, &graph(json!([]), "")).await,
        Err(WorkflowError::Archived(_))
    ));
    workflows.delete(me, &id).await.unwrap();
    assert_eq!(result(&world.end(&run).await), 1);
}

#[tokio::test]
async fn others_see_neither_a_private_workflow_nor_its_runs_nor_its_name() {
    let world = World::new().await;
    let workflows = world.workflows();
    let private = NewWorkflow { visibility: Visibility::Private, ..NewWorkflow::named("Mine") };
    let id = workflows.create(&world.admin, private.clone()).await.unwrap().id;
    assert!(matches!(
        workflows.create(&world.admin, NewWorkflow::named("MINE")).await,
        Err(WorkflowError::NameTaken(_))
    ));
    world.deploy(&id, tool("Doubles."), "in>out").await;
    let run = world.start(&id, json!({ "n": 1 })).await;
    for other in [world.member.clone(), actor(&world.store, "theirs", Role::Admin).await] {
        assert!(matches!(workflows.get(&other, &id).await, Err(WorkflowError::Unknown(_))));
        assert_eq!(
            world.engine.start(&other, &id, Order::default()).await.unwrap_err().code(),
            "unknown_workflow"
        );
        assert!(matches!(
            world.engine.call_tool(&other, "twice", <_>::default(), PATIENCE).await,
            Err(RunError::UnknownTool(_))
        ));
        assert!(matches!(world.engine.report(&other, &run).await, Err(RunError::Unknown(_))));
        assert!(matches!(world.engine.cancel(&other, &run).await, Err(RunError::Unknown(_))));
        assert_eq!(world.engine.list(&other, &<_>::default(), &<_>::default()).await.unwrap().items, []);
        workflows.create(&other, private.clone()).await.unwrap();
    }
}

#[tokio::test]
async fn a_node_policy_holds_at_publishing_and_for_what_is_published() {
    let world = World::new().await;
    let nodes = json!([world.http("get", "GET", "/x")]);
    let id = world.publish(nodes.clone(), "in>get").await;
    world
        .workflows()
        .set_policy(&world.admin, Role::Admin, &from(json!({ "deny": ["http.*"] })))
        .await
        .unwrap();
    let verdict = world.workflows().validate(&world.admin, &graph(nodes, "in>get"), None).await.unwrap();
    assert_eq!(verdict.errors[0].code, IssueCode::NodeForbidden);
    assert_eq!(result(&world.end(&world.start(&id, json!({})).await).await), "get: node_forbidden");
}

#[tokio::test]
async fn a_workflow_whose_steps_no_longer_compile_can_be_paused_and_mended() {
    let world = World::new().await;
    let (me, id) = (&world.admin, world.publish(tool("Doubles."), "in>out").await);
    let (sound, mut outdated) = (graph(tool("Doubles."), "in>out"), tool("Doubles."));
    outdated[1] = respond("{{ input.n | twice }}");
    let outdated = graph(outdated, "in>out");
    let update = sql("UPDATE workflow_versions SET graph = $1 WHERE workflow_id = $2");
    update.bind(Json(&outdated)).bind(&id).execute(&world.store).await.unwrap();

    let upgraded = world.other_process().await;
    let workflows = upgraded.workflows();
    let live = workflows.live(me, &id).await.unwrap();
    assert!(matches!(workflows.plan(&live.version).await, Err(WorkflowError::Invalid(_))));
    assert_eq!(workflows.nodes(&live.version).await.unwrap().len(), 2);
    workflows.pause(me, &id).await.unwrap();
    let refused = workflows.deploy(me, &world.shell().await, &sound).await.unwrap();
    assert_eq!(refused.validation.errors[0].code, IssueCode::InvalidToolName);
    workflows.resume(me, &id).await.unwrap();
    workflows.save_draft(me, &id, &sound).await.unwrap();
    assert!(workflows.publish(me, &id).await.unwrap().version.is_some());
}
