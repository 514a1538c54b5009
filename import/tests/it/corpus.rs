//! The listings of real servers, in `$TOOLSPEC_CORPUS/tools`.

use std::path::Path;

use fastrand::Rng;
use serde_json::{Value, json};
use toolspec_import::listing;

use crate::verdicts::{compare, enforced};
use crate::{import, listed, model};

fn prose(value: &Value) -> Option<&str> {
    value.as_str().map(str::trim_end).filter(|text| !text.is_empty())
}

#[test]
fn real_listings_keep_their_tools_and_their_verdicts() {
    let Some(corpus) = std::env::var_os("TOOLSPEC_CORPUS") else { return };
    let files: Vec<_> = Path::new(&corpus).join("tools").read_dir().unwrap().flatten().collect();
    assert!(!files.is_empty());
    for path in files.iter().map(|file| file.path()) {
        let source = listing::read(&path.to_string_lossy()).unwrap();
        let imported = toolspec_import::import(&source, "demo", "spec");
        let (tools, mut totals) = (listed(model(&imported)), [0; 2]);
        assert_eq!(tools.as_array().unwrap().len(), source.tools.len());
        for (theirs, ours) in source.tools.iter().zip(tools.as_array().unwrap()) {
            assert_eq!(ours["name"], theirs["name"]);
            assert_eq!(prose(&ours["description"]), prose(&theirs["description"]));
            assert_eq!(
                prose(&ours["title"]),
                prose(&theirs["title"]).or(prose(&theirs["annotations"]["title"]))
            );
            assert_eq!(ours["_meta"], theirs["_meta"]);
            for (hint, value) in theirs["annotations"].as_object().into_iter().flatten() {
                assert!(hint == "title" || ours["annotations"][hint] == *value, "{hint} of {}", ours["name"]);
            }
            for (key, field) in theirs["inputSchema"]["properties"].as_object().into_iter().flatten() {
                let kept = prose(&ours["inputSchema"]["properties"][key]["description"]);
                assert!(
                    prose(&field["description"]).is_none_or(|text| kept == Some(text)),
                    "{key} of {}",
                    ours["name"]
                );
            }
            let validator = enforced(model(&imported), ours["name"].as_str().unwrap());
            let counts = compare(&theirs["inputSchema"], &validator, &mut Rng::with_seed(1), 300)
                .unwrap_or_else(|arguments| panic!("{} differs on {arguments}", ours["name"]));
            assert!(counts[1] > 0, "no valid arguments for {}", ours["name"]);
            totals = [totals[0] + counts[0], totals[1] + counts[1]];
        }
        println!("{}: {totals:?} invalid and valid arguments", path.display());
        assert!(totals[0] > 0);
        assert_eq!(listed(model(&import(&json!(tools)))), tools, "{}", path.display());
    }
}
