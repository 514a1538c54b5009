//! How an imported spec reads.

use expect_test::expect;
use serde_json::{Value, json};

use crate::{import, listed, model, text};

#[test]
fn a_listing_becomes_groups_with_shared_types_and_includes() {
    let tool = |name: &str, own: Value| {
        let mut fields = json!({ "repo": { "type": "string", "description": "The repository." }, "owner": { "type": "string" } });
        fields.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
        let schema = json!({ "type": "object", "properties": fields, "required": ["repo", "owner"], "additionalProperties": false });
        json!({ "name": name, "inputSchema": schema, "annotations": { "destructiveHint": false } })
    };
    let state = json!({ "state": { "type": "string", "enum": ["open", "closed"], "default": "open" } });
    let variant = |tag: &str| json!({ "type": "object", "properties": { "by": { "const": tag }, tag: { "type": "string" } }, "required": ["by"] });
    let imported = import(&json!([
        tool("list_issues", state.clone()),
        tool("create_issue", json!({ "due": { "anyOf": [{ "type": "string" }, { "type": "null" }], "default": null } })),
        tool("close_issue", json!({ "issue": { "oneOf": [variant("id"), variant("url")] } })),
        tool("list_pull_requests", state),
        tool("get_pull_request", json!({ "id": { "type": ["string", "integer"] } })),
        tool("merge_pull_request", json!({ "at": { "type": "array", "prefixItems": [{ "type": "number" }] } })),
        { "name": "get_me", "description": "Who you are.\nAsk once.", "annotations": { "readOnlyHint": true, "title": "Me" } },
    ]));
    model(&imported);
    expect![[r#"
        --- general.yaml
        group: general

        tools:
          get_me:
            title: Me
            description: |-
              Who you are.
              Ask once.
            effect: read
            idempotent: false
            open: true
            output: content
        --- issue.yaml
        group: issue

        tools:
          list_issues:
            effect: write
            include: [RepoOwner]
            input:
              state: { enum: [open, closed], default: open }
            output: content

          create_issue:
            effect: write
            include: [RepoOwner]
            input:
              due: { type: string, nullable: true, default: null }
            output: content

          close_issue:
            effect: write
            include: [RepoOwner]
            input:
              issue:
                optional: true
                tag: by
                oneOf:
                  id: { open: true, fields: { id: { type: string, optional: true } } }
                  url: { open: true, fields: { url: { type: string, optional: true } } }
            output: content
        --- pull_request.yaml
        group: pull_request

        tools:
          list_pull_requests:
            effect: write
            include: [RepoOwner]
            input:
              state: { enum: [open, closed], default: open }
            output: content

          get_pull_request:
            effect: write
            include: [RepoOwner]
            input:
              id: { oneOf: [string, integer], optional: true }
            output: content

          merge_pull_request:
            effect: write
            include: [RepoOwner]
            input:
              at: { schema: { type: array, prefixItems: [{ type: number }] }, optional: true }
            output: content
        --- toolspec.yaml
        format: 1
        surfaces:
          main:
            path: "/mcp"
            name: demo
            groups: [issue, pull_request, general]
        --- types.yaml
        types:
          RepoOwner:
            fields:
              repo: { type: string, description: The repository. }
              owner: string
    "#]]
    .assert_eq(&text(&imported));
}

#[test]
fn missing_hints_take_the_cautious_defaults() {
    let tools = listed(model(&import(&json!([{ "name": "a", "annotations": null }]))));
    let cautious = json!({ "readOnlyHint": false, "destructiveHint": true, "idempotentHint": false, "openWorldHint": true });
    assert_eq!(tools[0]["annotations"], cautious);
}

#[test]
fn what_pydantic_adds_to_a_schema_is_left_out() {
    let count = json!({ "anyOf": [{ "type": "integer" }, { "type": "null" }], "default": null, "title": "Max Count" });
    let hints = json!({ "readOnlyHint": true, "destructiveHint": false, "idempotentHint": true, "openWorldHint": true });
    let imported = import(&json!([{ "name": "find", "annotations": hints, "inputSchema": {
        "$defs": { "Tag": { "enum": ["a", "b"], "title": "Tag", "type": "string" } },
        "properties": { "max_count": count, "tag": { "$ref": "#/$defs/Tag" } },
        "type": "object",
    } }]));
    let file = &imported.files["general.yaml"];
    assert!(file.contains("Tag: { enum: [a, b] }\n"), "{file}");
    assert!(file.contains("max_count: { type: integer, nullable: true, default: null }\n"), "{file}");
}

#[test]
fn tools_and_fields_keep_their_order_across_groups() {
    let names = ["get_a1", "get_b1", "set_a1", "set_b1", "list_a1", "list_b1", "ping"];
    let schema = json!({ "properties": { "z": {}, "y": {}, "a": {} } });
    let imported = import(&names.iter().map(|name| json!({ "name": name, "inputSchema": schema })).collect());
    assert_eq!(model(&imported).groups.len(), 3);
    for (tool, name) in listed(model(&imported)).as_array().unwrap().iter().zip(names) {
        assert_eq!(tool["name"], name);
        assert!(tool["inputSchema"]["properties"].as_object().unwrap().keys().eq(["z", "y", "a"]));
    }
}

#[test]
fn names_that_some_clients_refuse_are_kept_and_impossible_ones_are_reported() {
    let names =
        ["jobs.list", "jobsList", "jobs_list", "../up", "2fa", "two words", "天气", "查询", "self", "a|b"];
    let schema = json!({ "properties": { "filter[id]": {} } });
    let imported = import(&names.iter().map(|name| json!({ "name": name, "inputSchema": schema })).collect());
    let model = model(&imported);
    assert_eq!(model.surfaces[0].tools, names.map(|name| name.replace('|', "_")));
    let tools = model.tools();
    assert!(tools.values().all(|tool| tool.title.is_none()));
    assert_eq!([&tools["jobsList"].key, &tools["two words"].key], ["jobs_list_2", "two_words"]);
    let shown = text(&imported);
    assert!(
        shown.contains("`a|b` is now `a_b`") && shown.contains("allow: [argument-name, tool-name]"),
        "{shown}"
    );
    assert!(imported.files.keys().all(|path| !path.contains('/')));
}
