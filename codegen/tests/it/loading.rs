//! Files as people save them, and the spellings that they use.

use std::collections::BTreeMap;

use serde_json::json;
use toolspec_codegen::{Files, Sources, Wanted, check, render};

use crate::{LIBRARY, ROOT, library, listed, model, sources};

fn rendered(sources: &Sources) -> [Files; 2] {
    let model = check(sources).unwrap_or_else(|report| panic!("{report}")).model;
    [Wanted::Rust, Wanted::Generated].map(|wanted| render(&model, wanted))
}

fn library_saved_as(folder: &str, save: impl Fn(&str, String) -> (String, Vec<u8>)) -> Sources {
    let mut sources = Sources::new(folder);
    for name in ["shelves.yml", "schemas/outline.json", "toolspec.yaml", "books.yaml"] {
        let (name, bytes) = save(name, std::fs::read_to_string(format!("{LIBRARY}/{name}")).unwrap());
        sources.insert(name, bytes);
    }
    sources
}

#[test]
fn the_output_depends_on_the_spec_alone_and_not_on_its_place_or_how_it_was_saved() {
    let clean = rendered(&Sources::read(LIBRARY.as_ref()).unwrap());
    let windows =
        |name: &str, text: String| (name.into(), format!("\u{feff}{}", text.replace('\n', "\r\n")).into());
    let utf16 = |name: &str, text: String| {
        (name.into(), format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect())
    };
    let indented = |name: &str, text: String| {
        let deepen = |line: &str| format!("{}{line}  \n\n", "  ".repeat(usize::from(line.starts_with(' '))));
        (name.replace(".yaml", ".YML"), text.lines().map(deepen).collect::<String>().into())
    };
    assert_eq!(rendered(&library_saved_as("C:/other place", windows)), clean);
    assert_eq!(rendered(&library_saved_as("spec", utf16)), clean);
    assert_eq!(rendered(&library_saved_as("spec", indented)), clean);
}

#[test]
fn bytes_that_are_not_text_are_refused_where_they_stand() {
    let mut sources = sources(ROOT, "");
    sources.insert("g.yaml", b"group: g\ndescription: caf\xe9\n".as_slice());
    let finding = &check(&sources).unwrap_err().diagnostics[0];
    assert_eq!((finding.code, finding.place.line, finding.place.column), ("encoding", Some(2), Some(17)));
}

#[test]
fn yes_no_and_on_are_strings() {
    let tool =
        listed(&model("tools: { a: { effect: read, input: { on: { enum: [yes, no, on], default: no } } } }"));
    let expected = json!({ "type": "string", "enum": ["yes", "no", "on"], "default": "no" });
    assert_eq!(tool["inputSchema"]["properties"]["on"], expected);
}

#[test]
fn the_keys_of_an_input_are_never_keywords() {
    let tool = listed(&model(
        "tools: { a: { effect: read, input: { type: string, fields: string, open: boolean } } }",
    ));
    assert_eq!(tool["inputSchema"]["required"], json!(["type", "fields", "open"]));
}

#[test]
fn other_spellings_of_a_type_give_the_same_schema() {
    let schema =
        |ty: &str| listed(&model(&format!("tools: {{ a: {{ effect: read, input: {{ x: {ty} }} }} }}")));
    for (short, long) in [
        ("string", "{ type: string }"),
        ("{ items: string }", "{ type: array, items: { type: string } }"),
        ("{ fields: { id: string } }", "{ type: object, fields: { id: string } }"),
        ("object", "{ type: map, values: any }"),
        ("{ type: [string, 'null'] }", "{ type: string, nullable: true }"),
        ("{ enum: [a, null] }", "{ enum: [a], nullable: true }"),
        ("{ type: string, enum: [+1, 007] }", "{ enum: ['+1', '007'] }"),
    ] {
        assert_eq!(schema(short), schema(long), "{short}");
    }
}

#[test]
fn anchors_and_merge_keys_share_text() {
    let model =
        model("x-base: &base { effect: read, title: Shared }\ntools: { a: { <<: *base, title: Own } }");
    let tool = listed(&model);
    assert_eq!((&tool["title"], &tool["annotations"]["readOnlyHint"]), (&json!("Own"), &json!(true)));
}

#[test]
fn a_key_gives_the_wire_name_and_the_title_unless_they_are_stated() {
    let model = model(
        "tools:
           a.b: { effect: read }
           c-d: { effect: read }
           e.f: { effect: read, title: false, name: exactName }",
    );
    let titles: Vec<_> =
        model.tools().into_iter().map(|(name, tool)| (name, tool.title.as_deref())).collect();
    assert_eq!(titles, [("a_b", Some("a.b")), ("c-d", None), ("exactName", None)]);
}

#[test]
fn an_operation_gets_its_scope_from_its_effect_and_its_errors_from_its_group_and_the_root() {
    let model = library();
    let facts = model.operations().map(|(_, one)| {
        let scopes: Vec<_> = one.behavior.scopes.iter().map(|scope| scope.as_str()).collect();
        (one.name.as_str(), format!("{} / {}", scopes.join(" "), one.behavior.errors.join(" ")))
    });
    let facts: BTreeMap<_, _> = facts.collect();
    assert_eq!(facts["book_search"], "books:read / catalog_down closed");
    assert_eq!(facts["book_borrow"], "loans:write admin / unknown_book catalog_down closed");
    assert_eq!(facts["book_reviews"], " / catalog_down closed");
    assert_eq!(facts["shelf_map"], "shelves:write / closed");
    assert_eq!(model.version, "2.10");
}

#[test]
fn a_surface_starts_from_the_one_that_it_extends() {
    let model = library();
    let staff = &model.surfaces[1];
    assert_eq!(staff.tools, ["book_search", "book_borrow", "book_reviews", "shelf_map"]);
    assert_eq!(
        (&staff.families[..], &staff.discard[..]),
        (&["reports".to_owned()][..], &["toolCallId".to_owned()][..])
    );
    assert_eq!((staff.coerce, staff.budget.tools), (false, None));
}

#[test]
fn an_inline_type_yields_its_name_to_a_declared_one() {
    let model = model("types: { Search: string }\ntools: { search: { effect: read } }");
    assert_eq!(model.tools()["search"].input, "SearchInput");
}

#[test]
fn a_family_may_be_named_by_its_members_alone() {
    let root =
        "format: 1\nsurfaces: { main: { families: f } }\nfamilies:\n  f:\n    name: {id}\n    effect: read\n";
    assert_eq!(check(&sources(root, "")).unwrap().model.families[0].template(), "{id}");
}

#[test]
fn an_enum_and_a_union_may_state_their_kind_as_their_type() {
    let listed = |fields: &str| {
        crate::listed(&crate::model(&format!("tools: {{ t: {{ effect: read, input: {fields} }} }}")))
    };
    let bare = "{ a: { enum: [1, 2] }, b: { oneOf: { x: string, y: integer } } }";
    assert_eq!(
        listed(&bare.replace("enum", "type: enum, enum").replace("oneOf", "type: union, oneOf")),
        listed(bare)
    );
}
