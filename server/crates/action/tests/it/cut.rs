use serde_json::{Value, json};
use toolspec_server_action::cut;

#[test]
fn a_value_that_just_fits_is_left_alone() {
    let value = json!({ "a": [1, "é\n", [], {}], "b": { "c": null } });
    let size = value.to_string().len();
    assert_eq!(cut(&value, size), None);
    assert!(cut(&value, size - 1).is_some());
}

#[test]
fn a_long_list_loses_its_end_and_keeps_the_cursor_after_it() {
    let items: Vec<_> = (0..5000).map(|id| json!({ "id": id, "name": "item" })).collect();
    let cut = cut(&json!({ "items": items, "next": "c2" }), 2000).unwrap();
    let kept = cut.value["items"].as_array().unwrap();
    assert_eq!((&kept[..], &cut.value["next"]), (&items[..kept.len()], &json!("c2")));
    assert!(kept.len() > 70 && cut.note.contains(&format!("at most {} items", kept.len())), "{}", cut.note);
}

#[test]
fn every_shape_ends_up_within_the_limit() {
    let wide: Value = (0..3000).map(|n| (format!("key{n}"), json!("\"quoted\""))).collect();
    for value in [json!("😀\"".repeat(9000)), json!([[wide]]), json!({ "k".repeat(9000): 1 })] {
        for limit in [10, 300, 5000] {
            assert!(cut(&value, limit).unwrap().value.to_string().len() <= limit);
        }
    }
}
