//! Each field of `w6w_run_status`, and the routes that control runs.

use serde_json::{Value, json};

use super::app::App;
use super::*;
use crate::harness::{Server, Site, column};

#[tokio::test]
async fn a_run_under_way_lists_only_finished_steps_and_then_its_output() {
    let (app, server) = App::with_server(&["--run-concurrency", "1"]).await;
    let nodes = json!([
        node("calc", "core.set", json!({ "values": { "twice": "{{ input.n * 2 }}" } })),
        app.request("slow", "GET", "/held?hint={{ input.hint }}"),
        node("small", "core.if", json!({ "condition": "{{ input.n < 10 }}" })),
        node("other", "core.set", json!({ "values": {} })),
        respond("{{ steps.calc.twice }}"),
    ]);
    let id = publish(&server, "Slow", graph(nodes, "in>calc>slow>small.true>out small.false>other")).await;
    let run = start(&server, &id, json!({ "n": 4, "hint": "an-input" })).await;
    app.has_seen("/held", 1).await;
    let running = until(&server, &run, |report| report["completedSteps"] == 1).await;
    for (field, expected) in [
        ("runId", json!(run)),
        ("ref", json!(id)),
        ("status", json!("running")),
        ("terminal", json!(false)),
        ("willRetry", json!(false)),
        ("attempt", json!(1)),
        ("finishedAt", Value::Null),
        ("pollAfterMs", json!(500)),
        ("stepErrors", json!([])),
    ] {
        assert_eq!(running.get(field), Some(&expected), "{field}");
    }
    assert_eq!(column(&running["steps"], "stepId"), json!(["calc"]));
    assert_eq!((running.get("output"), running.get("error")), (None, None));

    // The only seat is taken.
    let queued = status(&server, &start(&server, &id, json!({ "n": 1, "hint": "" })).await).await;
    assert_eq!((&queued["status"], queued.get("startedAt")), (&json!("queued"), Some(&Value::Null)));

    app.open.send_replace(true);
    let done = end(&server, &run).await;
    assert_eq!(
        (&done["status"], &done["output"], &done["completedSteps"]),
        (&json!("succeeded"), &json!(8), &json!(5))
    );
    assert_eq!(
        (done.get("pollAfterMs"), done.get("error"), done.get("failedStepId")),
        (Some(&Value::Null), None, None)
    );
    assert!(done["startedAt"].is_string() && done["finishedAt"].is_string());
    assert!(done["guidance"].as_str().unwrap().contains("succeeded"));
    let step = |id: &str| done["steps"].as_array().unwrap().iter().find(|step| step["stepId"] == id).unwrap();
    assert_eq!(
        (&step("calc")["status"], &step("calc")["output"]),
        (&json!("succeeded"), &json!({ "twice": 8 }))
    );
    assert_eq!((&step("other")["status"], step("other").get("output")), (&json!("skipped"), None));
    assert!(
        step("slow")["startedAt"].is_string()
            && step("slow")["finishedAt"].is_string()
            && step("slow")["durationMs"].is_u64()
    );
    assert!(!done.to_string().contains("an-input"), "a step's input is shown");
    assert_eq!(server.get(&format!("/runs/{run}")).await.ok()["steps"], done["steps"]);
}

#[tokio::test]
async fn a_failed_run_is_a_successful_call_and_can_go_on_from_its_failed_step() {
    let (app, server) = App::with_server(&[]).await;
    let mut optional = app.request("optional", "GET", "/missing");
    optional["onError"] = json!("continue-record");
    let nodes = json!([
        app.request("pay", "POST", "/pay"),
        optional,
        app.request("flaky", "POST", "/flaky"),
        respond(7)
    ]);
    let failed = outcome(
        &server,
        &publish(&server, "Flaky", graph(nodes, "in>pay>optional>flaky>out")).await,
        json!({}),
    )
    .await;
    assert_eq!(
        (&failed["status"], &failed["failedStepId"], failed.get("output")),
        (&json!("failed"), &json!("flaky"), None)
    );
    assert_eq!((&failed["error"]["code"], &failed["error"]["status"]), (&json!("http_error"), &json!(500)));
    assert_eq!(column(&failed["steps"], "status"), json!(["succeeded", "failed", "failed"]));
    assert_eq!(failed["steps"][2]["error"], failed["error"]);
    assert_eq!(
        (column(&failed["stepErrors"], "stepId"), &failed["stepErrors"][0]["error"]["status"]),
        (json!(["optional"]), &json!(404))
    );
    assert_eq!(
        column(&server.get("/runs?status=failed").await.ok()["runs"], "errorCode"),
        json!(["http_error"])
    );

    app.open.send_replace(true);
    let run = failed["runId"].as_str().unwrap();
    let retry = async || server.post(&format!("/runs/{run}/retry"), json!({})).await;
    retry().await.ok();
    let done = end(&server, run).await;
    assert_eq!((&done["output"], &done["attempt"], app.count("/pay")), (&json!(7), &json!(2), 1));
    assert_eq!(retry().await.refusal(), (409, "not_retryable"));
}

#[tokio::test]
async fn a_waiting_run_shows_as_queued_until_it_is_canceled_and_no_other_workspace_sees_it() {
    let server = Server::start().await;
    let id =
        publish(&server, "Wait", graph(json!([node("w", "core.wait", json!({ "ms": 3_600_000 }))]), "in>w"))
            .await;
    let run = start(&server, &id, json!({})).await;
    let waiting = until(&server, &run, |report| report["pollAfterMs"] == 5000).await;
    assert_eq!((&waiting["status"], &waiting["terminal"]), (&json!("queued"), &json!(false)));

    let stranger = server.client(&["--workspace", "other"]).await;
    for (client, run) in [(&stranger, run.as_str()), (&*server, "run_missing")] {
        let error = client.fail("main", "w6w_run_status", json!({ "runId": run })).await;
        assert_eq!((&error["code"], &error["httpStatus"]), (&json!("unknown_run"), &json!(404)));
        assert_eq!(
            client.post(&format!("/runs/{run}/cancel"), json!({})).await.refusal(),
            (404, "unknown_run")
        );
    }
    assert_eq!(server.fault("main", "w6w_run_status", json!({ "runId": id })).await, "runId");

    server
        .call("console", "w6w_api_delete", json!({ "method": "POST", "path": format!("/runs/{run}/cancel") }))
        .await;
    let canceled = status(&server, &run).await;
    assert_eq!((&canceled["status"], &canceled["terminal"]), (&json!("canceled"), &json!(true)));
    assert_eq!(canceled["error"]["code"], "canceled");
}

#[tokio::test]
async fn a_sub_run_is_followed_by_the_id_in_its_step_and_long_outputs_are_cut_and_fenced() {
    let server = Site::new().await.serve(&["--result-limit", "1024"]).await;
    let child = publish(&server, "Child", graph(json!([respond("{{ input.text }}")]), "in>out")).await;
    let call = node("call", "core.call", json!({ "ref": child, "input": "{{ input }}" }));
    let parent = publish(&server, "Parent", graph(json!([call]), "in>call")).await;
    let done = outcome(&server, &parent, json!({ "text": "from outside" })).await;
    let sub_run = done["steps"][0]["output"]["runId"].as_str().unwrap();
    let reply = server.attempt("main", "w6w_run_status", json!({ "runId": sub_run })).await.ok();
    assert_eq!(reply["result"]["structuredContent"]["ref"], child);
    let has_data =
        |block: usize| reply["result"]["content"][block]["text"].as_str().unwrap().contains("from outside");
    assert_eq!((has_data(0), has_data(1)), (false, true));

    let long = "x".repeat(50_000);
    let cut = outcome(&server, &child, json!({ "text": long })).await;
    assert!(cut["truncated"] == true && cut.to_string().len() < 5000);
    assert_eq!(server.get(&format!("/runs/{}", cut["runId"].as_str().unwrap())).await.ok()["output"], long);
}

#[tokio::test]
async fn a_simulated_run_reads_and_only_records_effects_and_a_keyed_start_happens_once() {
    let (app, server) = App::with_server(&[]).await;
    let draft = graph(
        json!([app.request("read", "GET", "/read"), app.request("pay", "POST", "/pay")]),
        "in>read>pay",
    );
    let (id, path) = server.create("/workflows", json!({ "name": "Pay", "graph": draft })).await;
    let simulated = act(&server, &id, "simulate").await.ok();
    assert_eq!(simulated["plannedSteps"], json!(["read", "pay"]));
    let run = simulated["runId"].as_str().unwrap();
    let done = end(&server, run).await;
    assert_eq!((&done["simulated"], done["steps"][1].get("recorded")), (&json!(true), None));
    assert_eq!(
        server.get(&format!("/runs/{run}")).await.ok()["steps"][1]["recorded"]["params"]["method"],
        "POST"
    );
    assert_eq!((app.count("/read"), app.count("/pay")), (1, 0));

    let keyed = async || server.post(&format!("{path}/runs"), json!({ "idempotencyKey": "order-1" })).await;
    assert_eq!(keyed().await.refusal(), (409, "workflow_not_active"));
    act(&server, &id, "publish").await.ok();
    let (first, second) = (keyed().await.ok(), keyed().await.ok());
    assert_eq!(
        (&first["runId"], &first["isNew"], &second["isNew"]),
        (&second["runId"], &json!(true), &json!(false))
    );
}

#[tokio::test]
async fn an_endless_expression_a_self_call_and_an_oversized_loop_each_fail_their_run_alone() {
    let server = Site::new().await.serve(&["--call-depth-limit", "3", "--loop-limit", "5"]).await;
    let (id, _) = server.create("/workflows", json!({ "name": "Limits" })).await;
    let each = |count| {
        json!([
            node("a", "core.foreach", json!({ "items": vec![0; count] })),
            node("b", "core.merge", json!({}))
        ])
    };
    let endless = respond("{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}");
    for (nodes, edges, code) in [
        (json!([endless]), "in>out", json!("expression_failed")),
        (json!([node("a", "core.call", json!({ "ref": id }))]), "in>a", json!("call_too_deep")),
        (each(6), "in>a.each>b", json!("too_many_items")),
        (each(5), "in>a.each>b", Value::Null),
    ] {
        deploy(&server, &id, graph(nodes, edges)).await.ok();
        assert_eq!(outcome(&server, &id, json!({})).await["error"]["code"], code);
    }
    assert_eq!(server.get("/runs").await.ok()["runs"].as_array().unwrap().len(), 4 + 3);
}

#[tokio::test]
async fn ai_nodes_reach_the_operators_model_and_requests_still_cannot() {
    let (app, site) = (App::start().await, Site::new().await);
    let url = format!("http://{}/v1", app.address);
    let server = site.serve(&[]).await;
    let write = graph(json!([node("a", "ai.write", json!({ "instructions": "Greet." }))]), "in>a");
    let verdict = server.post("/workflows/validate", json!({ "graph": write })).await.ok();
    assert_eq!(verdict["errors"][0]["code"], "model_not_configured");
    let half = crate::harness::run(&mut site.command(&["--model-url", &url])).await.unwrap_err();
    assert!(half.contains("--model-url and --model"), "{half}");

    let mut command = site.command(&["--model-url", &url, "--model", "scripted"]);
    let with_model = site.launch(command.env("TOOLSPEC_MODEL_KEY", "0123456789")).await;
    let (client, mut server) = (with_model.with_key(&server.key), server);
    server.terminate().await;
    server.exit().await;
    let written = outcome(&client, &publish(&client, "Write", write).await, json!({})).await;
    assert_eq!(written["output"]["text"], format!("scripted for {}", "Bearer 0123456789".len()));
    let direct = publish(&client, "Direct", graph(json!([app.request("a", "GET", "/read")]), "in>a")).await;
    assert_eq!(outcome(&client, &direct, json!({})).await["error"]["code"], "egress_refused");
}

#[tokio::test]
async fn an_expression_too_long_deep_or_wide_is_refused_and_the_server_lives() {
    let server = Server::start().await;
    let (id, _) = server.create("/workflows", json!({ "name": "Expressions" })).await;
    let answering = async |body: &str| deploy(&server, &id, graph(json!([respond(body)]), "in>out")).await;
    let sum = |links| ["{{ 1", &" + 1".repeat(links), " }}"].concat();
    for refused in [
        sum(501),
        sum(20_000),
        ["{{ 1", &"|abs".repeat(20_000), " }}"].concat(),
        ["{{ input", &".a".repeat(20_000)].concat(),
        ["{% if 0 %}", &"{% elif 0 %}".repeat(20_000), "{% endif %}"].concat(),
        ["{% set a = 0 %}", &"{% set a = [[[[a]]]] %}".repeat(5000)].concat(),
        "{% set n = namespace(a=0) %}{% for i in range(15000) %}{% set n.a = [n.a] %}{% endfor %}".to_owned(),
    ] {
        assert_eq!(answering(&refused).await.refusal(), (422, "invalid_workflow"), "{refused:.40}");
    }
    for failing in [
        "{{ [[1]] | tojson(indent=9999999999) }}",
        "{{ [[1]] | tojson(9999999999) }}",
        "{{ (['x' * 1000000] * 9999) | tojson }}",
        "{{ (['x' * 1000000] * 9999) | string }}",
        "{% for a in [0] recursive %}{{ loop([[a]]) }}{% endfor %}",
    ] {
        answering(failing).await.ok();
        assert_eq!(outcome(&server, &id, json!({})).await["error"]["code"], "expression_failed", "{failing}");
    }
    for (body, output) in [
        (sum(500), json!(501)),
        ("{{ 0 + 1 }}".repeat(600), json!("1".repeat(600))),
        ("{{ [1] | tojson(indent=2) }} {{ [true] | tojson }}".to_owned(), json!("[\n  1\n] [true]")),
        ("{{ [true | string, 7 | string, 'a' | string] }}".to_owned(), json!(["true", "7", "a"])),
    ] {
        answering(&body).await.ok();
        assert_eq!(outcome(&server, &id, json!({})).await["output"], output);
    }
}
