//! Listings as people save them.

use serde_json::{Value, json};
use toolspec_import::listing::{Error, MAX_BYTES, parse};

fn tools() -> Value {
    json!([
        { "name": "a", "inputSchema": { "type": "object" }, "annotations": { "readOnlyHint": true } },
        { "name": "b", "description": "Grüße", "inputSchema": { "type": "object" } },
    ])
}

#[test]
fn every_envelope_gives_the_same_tools() {
    let (tools, reply) = (tools(), json!({ "jsonrpc": "2.0", "id": 2, "result": { "tools": tools() } }));
    let python = json!({ "tools": [
        { "name": "a", "title": null, "input_schema": { "type": "object" }, "meta": null,
          "annotations": { "read_only_hint": true, "title": null } },
        { "name": "b", "description": "Grüße", "input_schema": { "type": "object" }, "annotations": null },
    ], "nextCursor": null });
    let page = |tool: &Value, cursor: Value| json!({ "result": { "tools": [tool], "nextCursor": cursor } });
    let dumps = [
        tools.to_string(),
        json!({ "tools": tools }).to_string(),
        reply.to_string(),
        json!([reply]).to_string(),
        python.to_string(),
        tools.to_string().replace("inputSchema", "parameters"),
        format!("\u{feff}\r\n{reply:#}\r\n\r\n").replace('\n', "\r\n").replace("  ", "\t"),
        format!("id: 0\ndata:\n\n: ping\n\nevent: message\ndata: {reply}\n\n"),
        format!("HTTP/1.1 200 OK\r\n\r\ndata: {}", format!("{reply:#}").replace('\n', "\r\ndata: ")),
        format!("{}\n{}\n", page(&tools[0], "2".into()), page(&tools[1], Value::Null)),
        format!("{}\n{}\n", tools[0], tools[1]),
    ];
    for dump in dumps {
        let listing = parse(dump.as_bytes()).unwrap();
        assert_eq!((json!(listing.tools), listing.next_cursor), (tools.clone(), None), "{dump}");
    }
}

#[test]
fn a_transcript_gives_what_the_server_says_of_itself() {
    let hello = json!({ "result": { "serverInfo": { "name": "acme", "version": "2.10" }, "instructions": "Be kind." } });
    let listing =
        parse(format!("{hello}\n{}", json!({ "result": { "tools": tools() } })).as_bytes()).unwrap();
    let imported = toolspec_import::import(&listing, "demo", "spec");
    let model = crate::model(&imported);
    assert_eq!((&*model.version, &*model.surfaces[0].name), ("2.10", "acme"));
    assert_eq!(model.surfaces[0].instructions.as_deref(), Some("Be kind."));
}

#[test]
fn a_dump_of_a_first_page_is_said_to_be_incomplete() {
    let imported = crate::import(&json!({ "tools": tools(), "nextCursor": "2" }));
    assert!(crate::text(&imported).contains("later pages are missing"));
}

#[test]
fn what_is_no_listing_is_refused_with_its_cause() {
    let cases: [(&[u8], &str); 8] = [
        (b"```json\n[]\n```", "starts with \"```json\""),
        (b"", "holds no tools"),
        (b"{\"tools\": [", "line 1"),
        (b"[{\"name\": \"\xff\"}]", "not UTF-8"),
        (br#"{"error": {"code": -32000, "message": "No session"}}"#, "No session"),
        (br#"{"tools": [{"inputSchema": {}}]}"#, "tool number 1 has no name"),
        (br#"[{"name": "a", "inputSchema": 5}]"#, "inputSchema of the tool \"a\""),
        (br#"[{"name": "a"}, {"name": "a", "title": "A"}]"#, "two different tools"),
    ];
    for (dump, cause) in cases {
        let error = parse(dump).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(matches!(parse(&vec![b' '; MAX_BYTES + 1]), Err(Error::TooLarge)));
}
