use toolspec::testing::{Client, run_examples};

#[tokio::test]
async fn the_specs_examples_hold() {
    run_examples(&tasks::server("edit", "view"), Some("edit")).await;
}

#[test]
fn generated_files_are_current() {
    toolspec_codegen::assert_current("spec");
}

#[tokio::test]
async fn only_the_editor_may_start_a_chore() {
    let server = tasks::server("edit", "view");
    let editor = Client::new(&server, "main", Some("edit"));
    let viewer = Client::new(&server, "main", Some("view"));
    let nothing = || "{}".parse().unwrap();

    assert_eq!(editor.call("chore__laundry", nothing()).await.unwrap()["title"], "laundry");
    assert_eq!(viewer.call("chore__laundry", nothing()).await.unwrap_err().code(), "insufficient_scope");
    assert_eq!(viewer.tools().await.unwrap(), ["task_list"]);
}
