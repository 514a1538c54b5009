use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE, Engine};
use serde_json::{Value, json};
use toolspec_server_action::{Credential, Reply, Secrets};

use crate::reply::response;

const TOKEN: &str = "sk/live+9f8e&7d6c=é?>>";

fn secrets(credential: Value) -> Secrets {
    Secrets::of(&serde_json::from_value::<Credential>(credential).unwrap())
}

#[test]
fn a_secret_is_found_in_its_usual_encodings() {
    let secrets = secrets(json!({ "token": TOKEN }));
    for spelling in [
        TOKEN,
        "sk%2Flive%2B9f8e%267d6c%3D%C3%A9%3F%3E%3E",
        "sk/live%2b9f8e%267d6c=%c3%a9?%3e%3e",
        "sk%252Flive%252B9f8e%25267d6c%253D%25C3%25A9%253F%253E%253E",
        r"sk\/live+9f8e\u00267d6c=\u00e9?\u003E\u003e",
        r"sk\\\/live+9f8e\\u00267d6c=\\u00e9?>>",
        "sk&#x2F;live&#43;9f8e&amp;7d6c=é?&gt;&gt;",
        "sk&sol;live&plus;9f8e&amp;7d6c&equals;é&quest;&gt;&gt;",
        "sk/live 9f8e&7d6c=é?>>",
        "c2svbGl2ZSs5Zjhl\r\nJjdkNmM9w6k/Pj4",
        &TOKEN.bytes().map(|byte| format!("{byte:02x}")).collect::<String>(),
        BASE64_STANDARD.encode(TOKEN).trim_end_matches('='),
    ] {
        assert_eq!(secrets.scrub(&format!("a {spelling} z")), "a [redacted] z", "{spelling}");
    }
}

#[test]
fn a_secret_is_found_at_any_offset_inside_base64() {
    let secrets = secrets(json!({ "token": TOKEN }));
    for engine in [BASE64_STANDARD, BASE64_URL_SAFE] {
        for before in ["", "u", "u:", "us:"] {
            let encoded = engine.encode(format!("{before}{TOKEN}!"));
            let scrubbed = secrets.scrub(&encoded);
            assert!(scrubbed.contains("[redacted]") && scrubbed.len() < 20, "{scrubbed}");
        }
    }
}

#[test]
fn each_secret_part_of_a_credential_is_known() {
    let basic = secrets(json!({ "username": "ada", "password": "hunter22" }));
    assert_eq!(basic.scrub("ada hunter22 YWRhOmh1bnRlcjIy"), "ada [redacted] [redacted]");
    assert_eq!(secrets(json!({ "username": "sk_1234", "password": "" })).scrub("sk_1234."), "[redacted].");
    assert_eq!(secrets(json!({ "apiKey": "token abc123\n" })).scrub("token: abc123"), "token: [redacted]");
}

#[test]
fn an_echoed_secret_reaches_no_part_of_a_reply() {
    let secrets = secrets(json!({ "token": "81726354" }));
    let body = json!({ "message": "bad key 81726354", "81726354": [81726354] });
    let mut echo = response(401, "application/json", body.to_string());
    echo.headers.insert("x-seen", "Bearer 81726354".parse().unwrap());
    echo.headers.insert("set-cookie", "session=1".parse().unwrap());
    let reply = Reply::read(&echo, &secrets, None);
    assert_eq!(reply.body, json!({ "message": "bad key [redacted]", "[redacted]": ["[redacted]"] }));
    assert!(
        !format!("{reply:?} {secrets:?}").contains("81726354") && !reply.headers.contains_key("set-cookie")
    );

    let binary = Reply::read(&response(200, "image/png", *b"\x0081726354"), &secrets, None);
    assert_eq!(binary.body["base64"], BASE64_STANDARD.encode(b"\0[redacted]"));
}
