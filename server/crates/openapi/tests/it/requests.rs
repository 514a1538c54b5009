//! From arguments to the request on the wire.

use serde_json::json;
use toolspec_server_openapi::{NoteKind, Options};

use crate::fixture::{document, keys, load, load_with, noted, one, send, try_call, try_send};

fn with_body(route: &str, media_type: &str, schema: &str) -> toolspec_server_openapi::Imported {
    one(route, &format!("requestBody: {{content: {{'{media_type}': {{schema: {schema}}}}}}}"))
}

#[test]
fn awkward_names_get_safe_keys_and_are_sent_under_their_own() {
    let declared =
        ["Sent<", "Sent", "Sent>", "filter[id]"].map(|name| format!("{{name: '{name}', in: query}}"));
    let app = one("get /m", &format!("parameters: [{}]", declared.join(",")));
    assert_eq!(keys(&app.app.actions[0]), ["Sent_lt", "Sent", "Sent_gt", "filter_id"]);
    let params = json!({ "Sent": 1, "Sent_lt": 2, "Sent_gt": 3, "filter_id": "a&b=c" });
    assert_eq!(send(&app, params), "GET /m?Sent%3C=2&Sent=1&Sent%3E=3&filter%5Bid%5D=a%26b%3Dc");
}

#[test]
fn a_name_in_both_path_and_body_gives_two_arguments() {
    let app = with_body("put /teams/{name}", "application/json", "{properties: {name: {type: string}}}");
    let sent = send(&app, json!({ "name": "old", "body_name": "new" }));
    assert_eq!(sent, "PUT /teams/old\ncontent-type: application/json\n\n{\"name\":\"new\"}");
}

#[test]
fn query_values_follow_their_style() {
    for (style, value, expected) in [
        ("explode: false", json!([1, 2]), "f=1,2"),
        ("explode: false", json!(["a,b", "c"]), "f=a%2Cb,c"),
        ("explode: false", json!({ "a": 1, "b": 2 }), "f=a,1,b,2"),
        ("style: form", json!([1, 2.0]), "f=1&f=2"),
        ("style: form", json!({ "a": 1, "b": true }), "a=1&b=true"),
        ("style: deepObject", json!({ "min": 1 }), "f%5Bmin%5D=1"),
        ("style: deepObject", json!({ "a": [7] }), "f%5Ba%5D%5B0%5D=7"),
        ("allowReserved: true", json!("a/b:c,%2F %&=#+é"), "f=a/b:c,%2F%20%25%26%3D%23%2B%C3%A9"),
        ("style: pipeDelimited", json!([1, 2]), "f=1%7C2"),
        ("style: spaceDelimited", json!([1, 2]), "f=1%202"),
        ("content: {application/json: {}}", json!({ "a": 1 }), "f=%7B%22a%22%3A1%7D"),
        ("style: form", json!(9007199254740993_u64), "f=9007199254740993"),
    ] {
        let app = one("get /x", &format!("parameters: [{{name: f, in: query, {style}}}]"));
        assert_eq!(send(&app, json!({ "f": value })), format!("GET /x?{expected}"));
    }
}

#[test]
fn path_values_follow_their_style_and_stay_in_their_segment() {
    let app =
        |style: &str| one("get /files/{name}", &format!("parameters: [{{name: name, in: path, {style}}}]"));
    for (style, value, expected) in [
        ("", json!("q1/report #2"), "q1%2Freport%20%232"),
        ("", json!("%2e%2e?{name}"), "%252e%252e%3F%7Bname%7D"),
        ("", json!([7, 8]), "7,8"),
        ("style: label, explode: true", json!([7, 8]), ".7.8"),
        ("style: matrix, explode: true", json!([7, 8]), ";name=7;name=8"),
    ] {
        assert_eq!(send(&app(style), json!({ "name": value })), format!("GET /files/{expected}"));
    }
    for value in
        [json!(""), json!("."), json!(".."), json!([]), json!([".."]), json!("a/../../b"), json!(null)]
    {
        let error = try_send(&app(""), json!({ "name": value })).unwrap_err();
        assert!(error.code() == "param_invalid" && error.to_string().starts_with("`name`"), "{value}");
    }
}

#[test]
fn headers_and_cookies_are_plain_text_that_cannot_add_others() {
    let app = one(
        "get /x",
        "parameters: [{name: X-N, in: header}, {name: X-On, in: header}, {name: c, in: cookie}]",
    );
    let sent = send(&app, json!({ "X-N": 5, "X-On": false, "c": "a; admin=1" }));
    assert_eq!(sent, "GET /x\ncookie: c=a%3B%20admin=1\nx-n: 5\nx-on: false");
    assert_eq!(send(&app, json!({ "X-N": "café" })), "GET /x\nx-n: café");
    assert!(try_send(&app, json!({ "X-N": "a\r\nb: c" })).unwrap_err().to_string().contains("line break"));
}

#[test]
fn a_part_without_a_type_takes_a_file_and_a_declared_object_stays_json() {
    let file = json!({ "filename": "a.txt", "text": "hi" });
    let as_file = "filename=\"a.txt\"\r\nContent-Type: application/octet-stream\r\n\r\nhi\r\n";
    for (schema, params, expected) in [
        ("{properties: {doc: {}}}", json!({ "doc": file }), as_file),
        ("{type: object}", json!({ "body": { "doc": [file] } }), as_file),
        ("{properties: {doc: {}}}", json!({ "doc": "hi" }), "name=\"doc\"\r\n\r\nhi\r\n"),
        ("{properties: {doc: {type: object}}}", json!({ "doc": file }), "application/json\r\n\r\n{"),
    ] {
        let sent = send(&with_body("post /x", "multipart/form-data", schema), params);
        assert!(sent.contains(expected), "{sent}");
    }
}

#[test]
fn each_kind_of_body_is_sent_as_declared() {
    let fields = "{properties: {a: {}, b: {}}}";
    let form = "application/x-www-form-urlencoded";
    for (media_type, schema, params, expected) in [
        (form, fields, json!({ "a": ["x y", "+"], "b": { "c": 1 } }), "a=x%20y&a=%2B&b=%7B%22c%22%3A1%7D"),
        ("application/json", "{type: array}", json!({ "body": [1, 2] }), "[1,2]"),
        (
            "application/json",
            "{properties: {body: {type: array}}}",
            json!({ "body": [1] }),
            r#"{"body":[1]}"#,
        ),
        ("application/json", "{type: object}", json!({ "body": { "a": 1 } }), r#"{"a":1}"#),
        ("application/json", fields, json!({}), "{}"),
        ("application/vnd.api+json", fields, json!({ "a": 1 }), r#"{"a":1}"#),
        ("application/xml", fields, json!({ "body": "<a/>" }), "<a/>"),
        ("image/png", "{type: string, format: binary}", json!({ "body": { "base64": "UE5H" } }), "PNG"),
    ] {
        let sent = send(&with_body("post /x", media_type, schema), params);
        assert_eq!(sent, format!("POST /x\ncontent-type: {media_type}\n\n{expected}"));
    }
}

#[test]
fn a_multipart_body_has_a_part_for_each_field_and_file() {
    let app = with_body(
        "post /x",
        "multipart/form-data",
        "{properties: {n: {}, file: {type: string, format: binary}}}",
    );
    let file = json!({ "base64": "aGk=", "filename": "a\"\r\n.txt", "contentType": "text/plain" });
    let sent = send(&app, json!({ "n": 5, "file": file }));
    let boundary = sent.lines().nth(1).unwrap().rsplit('=').next().unwrap();
    let expected = "POST /x\ncontent-type: multipart/form-data; boundary=B\n\n\
        --B\r\nContent-Disposition: form-data; name=\"n\"\r\n\r\n5\r\n\
        --B\r\nContent-Disposition: form-data; name=\"file\"; filename=\"a%22%0D%0A.txt\"\r\n\
        Content-Type: text/plain\r\n\r\nhi\r\n--B--";
    assert_eq!(sent.replace(boundary, "B"), expected);
    assert!(
        try_send(&app, json!({ "file": { "base64": "!" } })).unwrap_err().to_string().starts_with("`file`")
    );
}

#[test]
fn a_patch_sends_its_null_and_no_default() {
    let app = with_body(
        "patch /x",
        "application/json",
        "{properties: {due: {nullable: true}, color: {default: red}}}",
    );
    assert!(send(&app, json!({ "due": null })).ends_with("\n{\"due\":null}"));
}

#[test]
fn only_defaults_that_the_app_demands_are_sent() {
    let app = one(
        "get /x",
        "parameters: [{name: Version, in: header, schema: {default: v2}}, {name: limit, in: query, schema: {default: 9}},
          {name: api, in: query, required: true, schema: {default: 3}}]",
    );
    assert_eq!(send(&app, json!({ "limit": null })), "GET /x?api=3\nversion: v2");
}

#[test]
fn an_optional_body_needs_its_required_fields_once_it_is_begun() {
    let schema = "{required: [a], properties: {a: {}, b: {}}}";
    let app = one(
        "post /x",
        &format!("requestBody: {{required: false, content: {{application/json: {{schema: {schema}}}}}}}"),
    );
    assert_eq!(send(&app, json!({})), "POST /x");
    assert_eq!(try_send(&app, json!({ "b": 1 })).unwrap_err().to_string(), "`a` is required");
}

#[test]
fn a_read_only_field_is_no_parameter_but_stays_in_the_output() {
    let app = load(
        "paths: {/pets: {post: {requestBody: {content: &pet {application/json: {schema: {$ref: '#/Pet'}}}},
            responses: {201: {content: *pet}}}}}
Pet: {required: [id, name], properties: {id: {readOnly: true}, name: {}, pin: {writeOnly: true, format: password}}}",
    );
    let action = &app.app.actions[0];
    assert_eq!((keys(action), action.params[1].secret), (vec!["name", "pin"], true));
    assert_eq!(
        action.output_schema,
        Some(json!({ "required": ["id", "name"], "properties": { "id": {}, "name": {} } }).into())
    );
}

#[test]
fn every_missing_and_undeclared_parameter_is_named() {
    let app = one("get /x/{id}", "parameters: [{name: status, in: query}]");
    assert_eq!(
        try_send(&app, json!({ "state": 1, "zzz": null })).unwrap_err().to_string(),
        "`state` is not a parameter of this action (did you mean `status`?); \
         `zzz` is not a parameter of this action (send undeclared detail in `overrides`); `id` is required"
    );
}

#[test]
fn overrides_merge_deeply_and_a_null_removes_a_query_key() {
    let app = one(
        "post /x",
        "parameters: [{name: q, in: query}, {name: f, in: query, style: deepObject}],
          requestBody: {content: {application/json: {schema: {properties: {meta: {}}}}}}",
    );
    let overrides = json!({
        "query": { "q": null, "f": { "b": 2 }, "new": [1, 2] },
        "body": { "meta": { "b": null }, "extra": 1 },
        "headers": { "X-Trace": 7 },
    });
    let params = json!({ "q": "x", "f": { "a": 1 }, "meta": { "a": 1 } });
    assert_eq!(
        try_call(&app, json!({ "params": params, "overrides": overrides, "idempotencyKey": "k" })).unwrap(),
        "POST /x?f%5Ba%5D=1&f%5Bb%5D=2&new=1&new=2\ncontent-type: application/json\nidempotency-key: k\nx-trace: 7\n\n\
         {\"meta\":{\"a\":1,\"b\":null},\"extra\":1}"
    );
}

#[test]
fn overrides_cannot_change_the_host_path_or_method() {
    for name in ["Host", "X-Original-URL", "X-HTTP-Method-Override", "Content-Length"] {
        let error =
            try_call(&one("get /x", ""), json!({ "overrides": { "headers": { name: "1" } } })).unwrap_err();
        assert!(error.to_string().starts_with(&format!("`overrides.headers.{name}`")));
    }
}

#[test]
fn a_given_base_url_wins_then_the_operations_the_paths_and_the_documents() {
    let servers = |name: &str| {
        format!("servers: [{{url: 'https://{{h}}.test/v1/', variables: {{h: {{default: {name}}}}}}}],")
    };
    let given =
        Options { base_url: Some("http://given.test:81/base/".parse().unwrap()), ..Options::default() };
    for (options, on_path, on_operation, expected) in [
        (&given, servers("path"), servers("op"), "http://given.test:81/base/x"),
        (&Options::default(), servers("path"), servers("op"), "https://op.test/v1/x"),
        (&Options::default(), servers("path"), String::new(), "https://path.test/v1/x"),
        (&Options::default(), String::new(), String::new(), "/x"),
    ] {
        let app =
            load_with(&document(&format!("paths: {{/x: {{{on_path} get: {{{on_operation}}}}}}}")), options);
        assert_eq!(send(&app, json!({})), format!("GET {expected}"));
    }
}

#[test]
fn a_relative_server_needs_a_base_url_and_lends_it_its_path() {
    let text = "swagger: '2.0'\nbasePath: /api/v1\npaths: {/x: {get: {}}}";
    let bare = load_with(text, &Options::default());
    assert_eq!(noted(&bare, NoteKind::BaseUrlMissing), ["GET /x"]);
    assert_eq!(try_send(&bare, json!({})).unwrap_err().code(), "base_url_missing");
    for given in ["https://api.test", "https://api.test/api/v1"] {
        let app = load_with(text, &Options { base_url: Some(given.parse().unwrap()), ..Options::default() });
        assert_eq!(send(&app, json!({})), "GET /api/v1/x");
    }
}

#[test]
fn swagger_parameters_and_bodies_are_converted() {
    let app = |parameters: &str| {
        let head = "swagger: 2.0\nhost: api.test\nconsumes: [text/plain, application/json]";
        load_with(
            &format!("{head}\npaths: {{/x: {{post: {{parameters: [{parameters}]}}}}}}"),
            &Options::default(),
        )
    };
    let lists =
        app("{name: a, in: query, type: array}, {name: b, in: query, type: array, collectionFormat: multi},
        {name: c, in: formData, type: array}");
    assert_eq!(
        send(&lists, json!({ "a": [1, 2], "b": [1, 2], "c": [1, 2] })),
        "POST /x?a=1,2&b=1&b=2\ncontent-type: application/x-www-form-urlencoded\n\nc=1,2"
    );
    let body = app("{name: pet, in: body, schema: {properties: {n: {type: integer}}}}");
    assert_eq!(send(&body, json!({ "n": 1 })), "POST /x\ncontent-type: application/json\n\n{\"n\":1}");
    assert!(
        send(&app("{name: f, in: formData, type: file}"), json!({ "f": "hi" })).contains("filename=\"f\"")
    );
}
