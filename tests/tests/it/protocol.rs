//! A request's way through the endpoint, in each revision and on each transport.

use serde_json::{Value, json};

use crate::fixture::Fixture;
use crate::mcp::{CAPABILITIES_KEY, Client, MODERN, REVISIONS, Transport, VERSION_KEY};

#[tokio::test]
async fn only_loopback_and_allowed_sites_are_served() {
    let fixture =
        Fixture::with("n1", |server| server.allow_origin(&"https://app.test".parse().unwrap())).await;
    let cases = [
        ("origin", "http://localhost:5173", 200),
        ("origin", "http://[::1]:5173", 200),
        ("origin", "https://APP.test:443", 200),
        ("origin", "http://app.test", 403),
        ("origin", "https://other.test", 403),
        ("origin", "http://localhost.other.test", 403),
        ("origin", "null", 403),
        ("host", "localhost", 200),
        ("host", "[::1]", 200),
        ("host", "app.test", 200),
        ("host", "other.test:80", 403),
    ];
    let client = fixture.modern();
    for request in [client.post(&client.message("tools/list", json!({}))), fixture.request("GET", "/notes")] {
        for (header, value, status) in cases {
            assert_eq!(
                request.clone().header(header, value).send().await.status,
                status,
                "{header}: {value}"
            );
        }
    }
    let stranger = fixture.request("GET", "/mcp").without("authorization").header("origin", "null");
    assert_eq!(client.refusal(stranger).await.0, 403);
}

#[tokio::test]
async fn any_verb_but_post_is_refused_before_the_token_is_read() {
    let fixture = Fixture::start().await;
    for verb in ["GET", "DELETE", "PUT"] {
        let response = fixture.request(verb, "/mcp").without("authorization").send().await;
        assert_eq!((response.status, &*response.headers["allow"]), (405, "POST"));
    }
}

#[tokio::test]
async fn a_missing_or_unknown_token_is_told_what_to_do() {
    let fixture = Fixture::start().await;
    for request in [fixture.request("POST", "/mcp").body("not JSON"), fixture.request("GET", "/notes")] {
        let basic = request.clone().header("authorization", "Basic root");
        for request in [request.clone().without("authorization"), request.token("revoked"), basic] {
            let response = request.send().await;
            assert_eq!(response.refusal(), (401, json!("invalid_token")));
            assert_eq!(response.headers["www-authenticate"], r#"Bearer error="invalid_token""#);
            assert!(response.json()["error"]["nextAction"].as_str().unwrap().contains("Bearer"));
        }
    }
    let client = Client { token: "revoked", ..fixture.client(MODERN, Transport::Stdio) };
    let reply = client.send(&client.message("tools/list", json!({})), 401).await;
    assert_eq!(reply["error"]["data"]["code"], "invalid_token");
}

#[tokio::test]
async fn bad_json_and_bad_envelopes_are_told_apart() {
    let cases: [(&[u8], i32); 14] = [
        (b"{", -32700),
        (b"{} {}", -32700),
        (b"\"\xff\"", -32700),
        (b"{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\",\"skipped\":\"\xff\"}", -32700),
        (b"7", -32600),
        (b"[]", -32600),
        (br#"{"id":1,"method":"ping"}"#, -32600),
        (br#"{"jsonrpc":"1.0","id":1,"method":"ping"}"#, -32600),
        (br#"{"jsonrpc":"2.0","id":1}"#, -32600),
        (br#"{"jsonrpc":"2.0","id":1,"method":7}"#, -32600),
        (br#"{"jsonrpc":"2.0","id":null,"method":"ping"}"#, -32600),
        (br#"{"jsonrpc":"2.0","id":1.5,"method":"ping"}"#, -32600),
        (br#"{"jsonrpc":"2.0","id":1,"method":"ping","params":7}"#, -32600),
        (br#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":["echo",{}]}"#, -32600),
    ];
    let fixture = Fixture::start().await;
    for client in fixture.clients() {
        for (bytes, code) in cases {
            let reply = client.send_as(&Value::Null, bytes, 400).await;
            assert_eq!(reply["error"]["code"], code, "{}", bytes.escape_ascii());
        }
    }
}

#[tokio::test]
async fn only_the_oldest_revision_has_batches() {
    let fixture = Fixture::start().await;
    let batch = json!([
        { "jsonrpc": "2.0", "id": "a", "method": "ping" },
        { "jsonrpc": "2.0", "method": "notifications/initialized" },
        { "jsonrpc": "2.0", "id": 2, "method": "nothing" },
    ]);
    for client in fixture.clients() {
        if client.revision == REVISIONS[0] {
            let replies = client.send(&batch, 200).await;
            assert_eq!(replies[0], json!({ "jsonrpc": "2.0", "id": "a", "result": {} }));
            assert_eq!((&replies[1]["error"]["code"], replies.get(2)), (&json!(-32601), None));
            assert_eq!(client.send_as(&batch, format!("\u{feff}{batch}"), 200).await, replies);
        } else if !client.is_modern() || client.transport == Transport::Http {
            assert_eq!(client.send(&batch, 400).await["error"]["code"], -32600);
        }
    }
}

#[tokio::test]
async fn notifications_and_responses_get_no_answer() {
    let fixture = Fixture::start().await;
    let notification = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
    for client in fixture.clients() {
        for message in [&notification, &json!({ "jsonrpc": "2.0", "id": 1, "result": {} })] {
            if client.transport == Transport::Stdio {
                assert!(client.session(message.to_string().as_bytes()).await.is_empty());
            } else {
                let response = client.post(message).send().await;
                assert_eq!((response.status, &*response.text), (202, ""));
            }
        }
    }
}

#[tokio::test]
async fn an_unknown_version_header_is_refused() {
    let fixture = Fixture::start().await;
    let client = fixture.client(REVISIONS[2], Transport::Http);
    let ping = client.post(&client.message("ping", json!({}))).header("mcp-protocol-version", "1999-01-01");
    assert_eq!(client.refusal(ping).await, (400, json!(-32022)));
}

#[tokio::test]
async fn a_modern_request_needs_its_version_and_capabilities() {
    let fixture = Fixture::start().await;
    for (transport, key) in [
        (Transport::Http, VERSION_KEY),
        (Transport::Http, CAPABILITIES_KEY),
        (Transport::Stdio, CAPABILITIES_KEY),
    ] {
        let client = fixture.client(MODERN, transport);
        let mut message = client.message("tools/list", json!({}));
        message["params"]["_meta"].as_object_mut().unwrap().remove(key);
        let error = &client.send(&message, 400).await["error"];
        assert!(error["code"] == -32602 && error["message"].as_str().unwrap().contains(key), "{error}");
    }
}

#[tokio::test]
async fn modern_headers_must_repeat_the_body() {
    let fixture = Fixture::start().await;
    let client = fixture.modern();
    let request = client.post(&client.tool_call("echo", json!({})));
    for (header, other) in
        [("mcp-protocol-version", "1999-01-01"), ("mcp-method", "ping"), ("mcp-name", "Echo")]
    {
        for request in [request.clone().without(header), request.clone().header(header, other)] {
            assert_eq!(client.refusal(request).await, (400, json!(-32020)), "{header}");
        }
    }
    assert_eq!(request.header("mcp-name", "=?base64?ZWNobw==?=").send().await.status, 200);
}

#[tokio::test]
async fn an_unsupported_modern_version_is_told_the_supported_ones() {
    let fixture = Fixture::start().await;
    let client = fixture.client(MODERN, Transport::Stdio);
    let mut message = client.message("server/discover", json!({}));
    message["params"]["_meta"][VERSION_KEY] = "2099-01-01".into();
    let over_http = client.post(&message).header("mcp-protocol-version", "2099-01-01").send().await;
    let reply = client.send(&message, 400).await;
    assert_eq!((over_http.refusal(), &over_http.json()), ((400, json!(-32022)), &reply));
    let supported: Vec<_> = REVISIONS.into_iter().rev().collect();
    assert_eq!(reply["error"]["data"], json!({ "supported": supported, "requested": "2099-01-01" }));
}

#[tokio::test]
async fn each_era_opens_in_its_own_way() {
    let fixture = Fixture::start().await;
    for client in fixture.clients() {
        let opening = if client.is_modern() {
            let discovered = client.result("server/discover", json!({})).await;
            assert_eq!(discovered["supportedVersions"][0], MODERN);
            assert!(discovered["ttlMs"].is_u64() && discovered["cacheScope"] == "public");
            discovered
        } else {
            for (asked, agreed) in
                [(client.revision, client.revision), ("1999-01-01", REVISIONS[2]), (MODERN, REVISIONS[2])]
            {
                assert_eq!(
                    client.result("initialize", json!({ "protocolVersion": asked })).await["protocolVersion"],
                    agreed
                );
            }
            assert_eq!(client.result("ping", json!({})).await, json!({}));
            let initialized =
                client.result("initialize", json!({ "protocolVersion": client.revision })).await;
            assert_eq!(initialized["serverInfo"], json!({ "name": "fixture", "version": "1.2.3" }));
            initialized
        };
        assert_eq!(opening["instructions"], "Search before you update.");
        assert!(opening["capabilities"]["tools"].is_object());
    }
}

#[tokio::test]
async fn unknown_methods_and_tools_are_protocol_errors() {
    let fixture = Fixture::start().await;
    for client in fixture.clients() {
        let (status, methods) = if client.is_modern() {
            (404, ["initialize", "ping"])
        } else {
            (200, ["server/discover", "nothing"])
        };
        for method in methods {
            assert_eq!(
                client.send(&client.message(method, json!({})), status).await["error"]["code"],
                -32601
            );
        }
        assert_eq!(client.send(&client.tool_call("nothing", json!({})), 200).await["error"]["code"], -32602);
    }
}

#[tokio::test]
async fn only_modern_results_carry_their_type_server_and_cache_terms() {
    let fixture = Fixture::start().await;
    for client in fixture.clients() {
        let if_modern = |value: Value| if client.is_modern() { value } else { Value::Null };
        let listing = client.result("tools/list", json!({})).await;
        assert_eq!(listing["cacheScope"], if_modern("private".into()));
        assert_eq!(listing["ttlMs"].is_u64(), client.is_modern());
        for result in [listing, client.call("echo", json!({})).await, client.call("crash", json!({})).await] {
            assert_eq!(result["resultType"], if_modern("complete".into()));
            assert_eq!(
                result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"],
                if_modern("fixture".into())
            );
        }
    }
}

#[tokio::test]
async fn any_accept_header_is_served_and_a_session_id_is_ignored() {
    let fixture = Fixture::start().await;
    let client = fixture.modern();
    let request = client.post(&client.message("tools/list", json!({}))).header("mcp-session-id", "s1");
    for request in [request.clone().header("accept", "*/*"), request.without("accept")] {
        let response = request.send().await;
        assert!(
            response.json()["result"]["tools"].is_array() && !response.headers.contains_key("mcp-session-id")
        );
    }
}

#[tokio::test]
async fn a_call_at_the_wrong_surface_is_told_the_right_one_if_the_caller_has_the_tool() {
    let fixture = Fixture::start().await;
    let message = async |token| {
        let client = Client { surface: "exact", token, ..fixture.modern() };
        client.send(&client.tool_call("note_update", json!({})), 200).await["error"]["message"].take()
    };
    let pointed = "There is no tool note_update here. The surface `main` has it, at /mcp.";
    assert_eq!(message(fixture.modern().token).await, pointed);
    assert_eq!(
        message("notes:read").await,
        "There is no tool note_update. Call tools/list for the ones that exist."
    );
}
