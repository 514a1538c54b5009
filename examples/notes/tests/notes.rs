use serde_json::json;
use toolspec::testing::{Client, run_examples};
use toolspec::{Anonymous, Server, Service};
use toolspec_notes::App;

fn server() -> Server {
    App::default().server(Anonymous).build()
}

#[test]
fn generated_files_are_current() {
    toolspec_codegen::assert_current("spec");
}

#[tokio::test]
async fn the_specs_examples_hold() {
    run_examples(&server(), None).await;
}

#[tokio::test]
async fn a_template_is_a_tool_while_it_exists() {
    let client = Client::new(&server(), "main", None);
    let fixed = client.tools().await.unwrap();

    client
        .call("template_save", json!({ "name": "call", "text": "Call {person} about {topic}" }))
        .await
        .unwrap();
    assert_eq!(client.tools().await.unwrap()[fixed.len()..], ["write__call"]);

    let note = client.call("write__call", json!({ "person": "{topic}", "topic": "rent" })).await.unwrap();
    assert_eq!(note["text"], "Call {topic} about rent");
    let refusal = client.call("write__call", json!({ "person": "the bank" })).await.unwrap_err();
    assert!(refusal.message().contains("`topic`: is required"), "{refusal:?}");

    client.call("template_delete", json!({ "name": "call" })).await.unwrap();
    assert_eq!(client.tools().await.unwrap(), fixed);
}
