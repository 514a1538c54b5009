use serde_json::{Value, json};
use toolspec_server_action::{ErrorWhen, Reply, ReplyKind, Secrets};
use toolspec_server_egress::{HeaderMap, Response};

pub fn response(status: u16, media_type: &str, body: impl Into<Vec<u8>>) -> Response {
    let mut headers = HeaderMap::new();
    headers.insert("content-type", media_type.parse().unwrap());
    Response { status: status.try_into().unwrap(), headers, body: body.into().into() }
}

fn read(status: u16, media_type: &str, body: impl Into<Vec<u8>>) -> Reply {
    Reply::read(&response(status, media_type, body), &Secrets::default(), None)
}

#[test]
fn each_kind_of_body_gives_a_clear_value() {
    let png = json!({ "contentType": "image/png", "bytes": 4, "base64": "iVBORw==" });
    let cases: [(&str, &[u8], ReplyKind, Value); 9] = [
        (
            "application/json",
            br#"{"id":9007199254740993}"#,
            ReplyKind::Json,
            json!({ "id": 9007199254740993_u64 }),
        ),
        ("Application/Vnd.Api+JSON", b"\xef\xbb\xbf7", ReplyKind::Json, json!(7)),
        ("text/plain", b" [1]", ReplyKind::Json, json!([1])),
        ("text/plain", b"007", ReplyKind::Text, json!("007")),
        ("application/json", b"{\"half", ReplyKind::Text, json!("{\"half")),
        ("text/csv; charset=ISO-8859-1", b"caf\xe9", ReplyKind::Text, json!("café")),
        ("text/html", b"<p>Hi</p>", ReplyKind::Html, json!("<p>Hi</p>")),
        ("image/png", b"\x89PNG", ReplyKind::Binary, png),
        ("application/json", b"", ReplyKind::Empty, Value::Null),
    ];
    for (media_type, body, kind, value) in cases {
        let reply = read(200, media_type, body);
        assert_eq!((reply.kind, reply.body, reply.failure), (kind, value, None), "{media_type}");
    }
}

#[test]
fn a_failure_gives_the_status_and_the_vendors_reason() {
    let failure = |status, media_type, body: &str| read(status, media_type, body).failure.unwrap();
    let invalid = failure(400, "application/json", r#"{"error":{"message":"No such team"}}"#);
    assert_eq!(invalid, "the app answered 400 Bad Request: No such team");
    assert_eq!(failure(502, "text/html", "<h1>"), "the app answered 502 Bad Gateway: it sent a web page");
    assert_eq!(failure(404, "", ""), "the app answered 404 Not Found");
    assert!(failure(500, "text/plain", &"x".repeat(9000)).len() < 400);
}

#[test]
fn error_when_turns_a_200_into_a_failure() {
    let failure = |rule: Value, body: Value| {
        let rule: ErrorWhen = serde_json::from_value(rule).unwrap();
        Reply::read(&response(200, "application/json", body.to_string()), &Secrets::default(), Some(&rule))
            .failure
    };
    let not_ok = || json!({ "path": "ok", "equals": false });
    let message = failure(not_ok(), json!({ "ok": false, "error": "not_authed" }));
    assert_eq!(message.unwrap(), "the app reported a failure: not_authed");
    assert_eq!(failure(not_ok(), json!({ "ok": true })), None);
    assert_eq!(failure(not_ok(), json!([])), None);

    let any = || json!({ "path": "meta.errors", "message": "meta.errors.0.why" });
    assert!(
        failure(any(), json!({ "meta": { "errors": [{ "why": "late" }] } })).unwrap().ends_with(": late")
    );
    assert_eq!(failure(any(), json!({ "meta": { "errors": [] } })), None);
    assert!(failure(json!({ "path": "data", "equals": null }), json!({ "data": null })).is_some());
}
