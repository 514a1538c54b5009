//! `serve`, `stdio` and `key create`.

use reqwest::Method;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use crate::harness::{Reply, Server, Site, binary, column, http, in_time, run};

/// The one server in the client configuration that a first start printed.
fn pasted(server: &Server) -> Value {
    let text = &server.printed[server.printed.find('{').unwrap()..=server.printed.rfind('}').unwrap()];
    let configuration: Value = serde_json::from_str(text).unwrap();
    configuration["mcpServers"].as_object().unwrap().values().next().unwrap().clone()
}

#[tokio::test]
async fn the_first_start_prints_a_configuration_that_works() {
    let server = Server::start().await;
    let client = pasted(&server);
    let request = http()
        .post(client["url"].as_str().unwrap())
        .header("Authorization", client["headers"]["Authorization"].as_str().unwrap())
        .json(&json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/list" }));
    assert!(Reply::of(request).await.ok()["result"]["tools"][0].is_object());
}

#[tokio::test]
async fn a_start_after_a_kill_prints_no_key_and_has_the_data() {
    let first = Server::start().await;
    let (_, path) = first.create("/projects", json!({ "name": "Billing" })).await;
    let (site, key) = (first.site.clone(), first.key.clone());
    drop(first);

    let second = site.serve(&["serve"]).await;
    assert_eq!(second.printed, "");
    assert_eq!(second.with_key(&key).get(&path).await.ok()["name"], "Billing");
}

#[tokio::test]
async fn a_start_that_cannot_listen_leaves_the_first_key_to_the_next() {
    let (site, taken) = (Site::new().await, TcpListener::bind("127.0.0.1:0").await.unwrap());
    let address = taken.local_addr().unwrap().to_string();
    let error = run(&mut site.command(&["--listen", &address])).await.unwrap_err();
    assert!(error.contains(&address) && error.contains("--listen"), "{error}");
    site.serve(&[]).await.get("/projects").await.ok();
}

#[tokio::test]
async fn the_public_url_is_printed_and_its_pages_are_served() {
    let server = Site::new().await.serve(&["--public-url", "https://tools.example.com/"]).await;
    assert!(pasted(&server)["url"].as_str().unwrap().starts_with("https://tools.example.com/mcp"));
    let from = |origin| Reply::of(server.request(Method::GET, "/projects").header("Origin", origin));
    from("https://tools.example.com").await.ok();
    assert_eq!(from("https://other.example.com").await.refusal(), (403, "forbidden_origin"));

    let error = run(&mut server.site.command(&["--public-url", "tools.example.com"])).await.unwrap_err();
    assert!(error.contains("https://HOST"), "{error}");
}

#[cfg(unix)]
#[tokio::test]
async fn sigterm_lets_a_running_request_finish() {
    let mut server = Server::start().await;
    let (address, body) = (server.url.trim_start_matches("http://"), r#"{"name":"Late"}"#);
    let mut connection = BufReader::new(TcpStream::connect(address).await.unwrap());
    let head = format!(
        "POST /projects HTTP/1.1\r\nHost: {address}\r\nAuthorization: Bearer {}\r\n\
         Expect: 100-continue\r\nContent-Length: {}\r\n\r\n",
        server.key,
        body.len()
    );
    connection.write_all(head.as_bytes()).await.unwrap();
    let mut answer = String::new();
    in_time(connection.read_line(&mut answer)).await.unwrap();
    assert!(answer.contains("100 Continue"), "{answer}");

    server.terminate().await;
    in_time(async { while TcpStream::connect(address).await.is_ok() {} }).await;
    connection.write_all(body.as_bytes()).await.unwrap();
    in_time(connection.read_to_string(&mut answer)).await.unwrap();
    assert!(answer.contains("200 OK") && answer.contains("Late"), "{answer}");
    assert!(server.exit().await.success());
}

#[tokio::test]
async fn key_create_prints_just_a_key_and_takes_settings_anywhere() {
    let home = tempfile::tempdir().unwrap();
    for (arguments, folder) in [
        (&["key", "create"][..], "toolspec-data"),
        (&["--data", "before", "key", "create"], "before"),
        (&["key", "create", "--data", "after"], "after"),
    ] {
        let printed = run(binary().current_dir(&home).args(arguments)).await.unwrap();
        assert!(printed.starts_with("tsk_") && printed.split_whitespace().count() == 1, "{printed}");
        assert!(home.path().join(folder).is_dir(), "{folder}");
    }
}

#[tokio::test]
async fn key_create_makes_the_member_and_workspace_that_it_names() {
    let server = Server::start().await;
    let lead =
        server.client(&["--workspace", "sales", "--member", "lead@example.com", "--role", "admin"]).await;
    let listed = lead.get("/members").await.ok();
    assert_eq!(column(&listed["members"], "email"), json!(["lead@example.com"]));
    assert_eq!(column(&listed["members"], "role"), json!(["admin"]));
}

#[tokio::test]
async fn key_create_says_what_is_wrong_with_its_flags() {
    let site = Site::new().await;
    for (flag, value, advice) in [
        ("--scope", "tabels:read", "tables"),
        ("--only", "billing", "fn_ID"),
        ("--member", "nobody", "name@example.com"),
        ("--role", "owner", "admin, member"),
        ("--database", "mysql://user:secret@", "postgres://"),
    ] {
        let error = run(&mut site.command(&["key", "create", flag, value])).await.unwrap_err();
        assert!(error.contains(advice) && !error.contains("secret"), "{error}");
    }
}

#[tokio::test]
async fn stdio_writes_only_answers_and_ends_with_its_input() {
    let site = Site::new().await;
    let mut process = site.stdio("mail", &site.key(&[]).await);
    let call =
        json!({ "jsonrpc": "2.0", "id": 7, "method": "tools/call", "params": { "name": "tables_list" } });
    process.stdin.take().unwrap().write_all(format!("{call}\n").as_bytes()).await.unwrap();
    let output = in_time(process.wait_with_output()).await.unwrap();
    assert!(output.status.success());
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(answer["result"]["content"][0]["text"], r#"{"tables":[]}"#);
}

#[tokio::test]
async fn stdio_does_not_start_without_a_live_key_and_a_known_surface() {
    let site = Site::new().await;
    let refusal = async |command: &mut _| run(command).await.unwrap_err();
    assert!(refusal(&mut site.command(&["stdio"])).await.contains("set TOOLSPEC_TOKEN"));
    assert!(
        refusal(site.command(&["stdio"]).env("TOOLSPEC_TOKEN", "wrong")).await.contains("unknown or revoked")
    );
    assert!(refusal(&mut site.command(&["stdio", "--surface", "post"])).await.contains("mail, workspace"));
}
