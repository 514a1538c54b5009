//! The workspace surface as a whole: its tools, and the guide that leads through them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use rmcp::ServiceExt;
use rmcp::model::CallToolRequestParams;
use rmcp::transport::StreamableHttpClientTransport;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use serde_json::{Value, json};
use tokio::net::TcpListener;

use super::rig::{Rig, order};
use super::{complete, eventually, text};
use crate::harness::tracker::assert_holds;
use crate::harness::{Server, Site, http, signature};

const TOKEN: &str = "board-token-4c1d";

#[tokio::test]
async fn the_surface_lists_exactly_these_tools() {
    let tools = Server::start().await.tools("workspace").await;
    let listed =
        tools.as_array().unwrap().iter().map(|tool| format!("{}({})", text(&tool["name"]), signature(tool)));
    let expected = [
        "get_started()",
        "list_plugins()",
        "delete_plugin(id)",
        "submit_feedback(title body)",
        "list_feedback(status?)",
        "list_connections(projectId)",
        "create_connection(pluginId connectionTypeKey label projectId)",
        "create_trigger_instance(triggerDefinitionId scope projectId config connectionId)",
        "list_trigger_instances()",
        "reconnect_trigger_instance(id connectionId)",
        "disable_trigger_instance(id)",
        "enable_trigger_instance(id)",
        "delete_trigger_instance(id)",
        "create_trigger_subscription(triggerInstanceId workflowId)",
        "delete_trigger_subscription(id)",
        "list_api_keys()",
        "revoke_api_key(apiKeyId)",
        "create_project(name)",
        "list_projects()",
        "rename_project(id name)",
        "delete_project(id)",
        "create_workflow(name projectId?)",
        "list_workflows(projectId?)",
        "update_workflow(id description? name? projectId?)",
        "delete_workflow(id)",
        "start_workflow(idempotencyKey workflowId? name? payload?)",
        "list_instances(workflowId?)",
        "read_instance(instanceId)",
    ];
    let (listed, expected) = (BTreeSet::from_iter(listed), BTreeSet::from(expected.map(str::to_owned)));
    let differing = Vec::from_iter(listed.symmetric_difference(&expected));
    assert!(
        differing.is_empty(),
        "clients rely on this list. If the change is meant, edit it for {differing:?}"
    );
}

#[test]
fn the_spec_is_refused_when_the_guide_names_what_is_no_tool() {
    let spec = tempfile::tempdir().unwrap();
    for file in fs::read_dir("../spec").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), spec.path().join(file.file_name())).unwrap();
    }
    let guide = fs::read_to_string("../spec/orientation.yaml").unwrap();
    // The second is a route, which no model can call by name.
    for wrong in ["list_bricks", "upload_plugin"] {
        fs::write(spec.path().join("orientation.yaml"), guide.replace("list_plugins", wrong)).unwrap();
        let refusal = toolspec_codegen::Project::open(spec.path()).expect_err("an error").to_string();
        assert!(refusal.contains(&format!("the answer of `get_started` names `{wrong}`")), "{refusal}");
    }
}

/// The JSON value at the start of `text`, with each `"$name"` replaced by what is known under that name.
fn filled(text: &str, known: &BTreeMap<String, Value>) -> Value {
    let template = serde_json::Deserializer::from_str(text).into_iter::<Value>().next().unwrap().unwrap();
    let fill = |text: String, (name, value): (&String, &Value)| {
        text.replace(&format!("\"${name}\""), &value.to_string())
    };
    let filled = known.iter().fold(template.to_string(), fill);
    assert!(!filled.contains('$'), "no earlier step gave what {filled} needs");
    serde_json::from_str(&filled).unwrap()
}

/// The client takes every tool, argument and document from the guide's numbered steps, and every id from a result.
/// Its own are the wish (answer each question on the board) and the person who signs in and asks.
#[tokio::test]
async fn a_client_that_follows_the_guide_has_the_example_plugins_event_run_its_brick() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string();
    tokio::spawn(axum::serve(listener, toolspec_board::router(TOKEN).unwrap()).into_future());
    let server = Site::new().await.serve(&["--allow-egress", &address]).await;
    let manifest =
        fs::read_to_string("../examples/plugin/manifest.json").unwrap().replace("127.0.0.1:8090", &address);
    server.post("/plugins", serde_json::from_str(&manifest).unwrap()).await.ok();
    let messages = format!("http://{address}/messages");

    let endpoint = StreamableHttpClientTransportConfig::with_uri(format!("{}/mcp/workspace", server.url));
    let transport = StreamableHttpClientTransport::with_client(http(), endpoint.auth_header(&server.key));
    let client = ().serve(transport).await.unwrap();
    let call = async |name: &str, arguments: &Value| {
        let request = CallToolRequestParams::new(name.to_owned())
            .with_arguments(arguments.as_object().unwrap().clone());
        let result = client.call_tool(request).await.unwrap();
        assert_ne!(result.is_error, Some(true), "{name} {arguments}: {result:?}");
        result.structured_content.unwrap_or_else(|| result.content[0].as_text().unwrap().text.as_str().into())
    };
    let guide = text(&call("get_started", &json!({})).await);

    let mut known: BTreeMap<String, Value> = serde_json::from_value(json!({
        "name": "Answer questions", "key": "first", "config": { "topic": "questions" },
        "params": { "topic": "answers", "text": "Re: {{ input.text }}" },
    }))
    .unwrap();
    let mut outputs = Vec::new();
    for step in (1..).map_while(|number| Some(guide.split_once(&format!("\n{number}. `"))?.1)) {
        let (tool, rest) = step.split_once("` ").unwrap();
        let line = rest.lines().next().unwrap();
        if line.contains("$document") {
            let document = filled(rest.split_once("```json").unwrap().1, &known);
            known.insert("document".to_owned(), document.to_string().into());
        }
        let arguments = filled(line, &known);
        let mut result = call(tool, &arguments).await;
        if result["instances"].is_array() {
            let question = json!({ "topic": "questions", "text": "Is it lunch?" });
            http()
                .post(&messages)
                .bearer_auth(TOKEN)
                .json(&question)
                .send()
                .await
                .unwrap()
                .error_for_status()
                .unwrap();
            let newest = async || Some(call(tool, &arguments).await["instances"][0].take());
            result =
                eventually(async || newest().await.filter(|run| run["trigger"] == "trigger.event")).await;
        }
        if let Some(plugins) = result["plugins"].as_array() {
            let board = plugins.iter().find(|plugin| plugin["name"] == "Message board").unwrap();
            result = json!({
                "pluginId": board["id"], "connectionTypeKey": board["connectionTypes"][0]["key"],
                "nodeType": board["bricks"][0]["nodeType"], "triggerDefinitionId": board["triggerDefinitions"][0]["id"],
            });
        }
        if let Some(url) = result["consoleUrl"].as_str() {
            assert_eq!(complete(&server, url, TOKEN).await, 200);
        }
        // A step that says what its result's id is ends its sentence with that name.
        if let Some((_, name)) = line.split_once(" id ").and_then(|(_, after)| after.split_once('$')) {
            known.insert(name.split(['.', ',']).next().unwrap().to_owned(), result["id"].clone());
        }
        outputs.extend(result.get("output").cloned());
        known.extend(
            result
                .as_object()
                .unwrap()
                .iter()
                .filter(|(_, value)| value.is_string())
                .map(|(key, value)| (key.clone(), value.clone())),
        );
    }
    let answer = json!({ "topic": "answers", "text": "Re: Is it lunch?" });
    assert_holds(&json!(outputs), json!([{ "n": 1 }, answer]));
    let board: Value = http().get(&messages).bearer_auth(TOKEN).send().await.unwrap().json().await.unwrap();
    assert_holds(&board["messages"], json!([answer, { "topic": "questions" }]));
}

#[tokio::test]
async fn what_is_missing_leads_to_a_tool_of_this_surface() {
    let rig = Rig::start().await;
    for (tool, arguments, next) in [
        ("delete_workflow", json!({ "id": "wf_missing" }), "Call list_workflows"),
        ("create_trigger_instance", order("guarded", None, Some("conn_missing")), "Call list_connections"),
    ] {
        let refused = rig.fail("workspace", tool, arguments).await;
        assert!(text(&refused["nextAction"]).starts_with(next), "{refused}");
    }
}
