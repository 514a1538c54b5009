//! `trigger.webhook`. A real Gitea and Node's HMAC also sign for it, in `tests/browser`.

use axum::http::HeaderMap;
use serde_json::{Value, json};
use toolspec_server_store::Timestamp;
use toolspec_server_triggers::{Forgery, Signature};

use super::{answering, newest_of, publish, runs};
use crate::harness::{Client, Reply, Server, Site, http};

const GITHUB_SECRET: &str = "It's a Secret to Everybody";
const GITHUB_HEADER: (&str, &str) =
    ("x-hub-signature-256", "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17");

type Headers<'a> = &'a [(&'static str, &'a str)];

fn header_map(headers: Headers) -> HeaderMap {
    headers.iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
}

async fn set_up(client: &Client, workflow: &str, body: Value) -> Reply {
    client.post(&format!("/workflows/{workflow}/webhooks/in"), body).await
}

/// A published workflow that answers with its event, and its webhook's URL.
async fn hook(client: &Client, params: Value) -> (String, String) {
    let id = publish(client, "Hook", answering("trigger.webhook", params, json!("{{ event }}"))).await;
    let url = set_up(client, &id, json!({})).await.ok()["url"].as_str().unwrap().to_owned();
    (id, url)
}

async fn send(url: &str, headers: Headers<'_>, body: &str) -> Reply {
    Reply::of(http().post(url).headers(header_map(headers)).body(body.to_owned())).await
}

/// The first two are the examples that GitHub and Standard Webhooks publish.
#[test]
fn each_form_takes_its_known_signature_and_nothing_near_it() {
    let standard = [
        ("webhook-id", "msg_p5jXN8AQM9LWM0D4loKWxJek"),
        ("webhook-timestamp", "1614265330"),
        ("webhook-signature", "v1,b2xk v1a,b3RoZXI= v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="),
    ];
    let stripe = [(
        "stripe-signature",
        "t=1614265330,v1=00ff,v1=26e766403946984d27fca41dea6569de43d40e0feffd44c690d3e9a790358eae,v0=00ff",
    )];
    let cases: [(_, _, Headers, _); 3] = [
        (Signature::Github, GITHUB_SECRET, &[GITHUB_HEADER], "Hello, World!"),
        (Signature::Standard, "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", &standard, r#"{"test": 2432232314}"#),
        (Signature::Stripe, "whsec_taken_as_it_is", &stripe, r#"{"id": "evt_1"}"#),
    ];
    let signed_at: Timestamp = serde_json::from_value(json!("2021-02-25T15:02:10Z")).unwrap();
    for (form, secret, headers, body) in cases {
        let verify = |secret, headers, body: &str, late| {
            form.verify(secret, "", &header_map(headers), body.as_bytes(), signed_at.plus_seconds(late))
        };
        assert_eq!(verify(secret, headers, body, 300), Ok(()), "{form}");
        assert_eq!(verify(secret, headers, &format!("{body} "), 0), Err(Forgery::Mismatch));
        assert_eq!(verify("whsec_AAAAAAAAAAAAAAAAAAAAAAAA", headers, body, 0), Err(Forgery::Mismatch));
        assert!(matches!(verify(secret, &headers[1..], body, 0), Err(Forgery::Header(_))));
        let replayed = if form == Signature::Github { Ok(()) } else { Err(Forgery::Stale) };
        assert_eq!([301, -301].map(|late| verify(secret, headers, body, late)), [replayed; 2]);
    }
}

#[tokio::test]
async fn the_secret_in_the_url_admits_a_sender_until_it_is_rotated() {
    let server = Server::start().await;
    let (id, url) = hook(&server, json!({})).await;
    let (bare, secret) = url.rsplit_once('/').unwrap();
    for wrong in [bare, &url[..url.len() - 1], &format!("{url}0")] {
        assert_eq!(send(wrong, &[], "{}").await.refusal(), (401, "invalid_signature"));
    }
    let headers =
        [("x-kind", "order"), ("authorization", "Basic b3Vycw=="), ("x-original-uri", url.as_str())];
    assert_eq!(send(&url, &headers, r#"{"text": "{{ 1 + 1 }}"}"#).await.status, 202);
    let event = newest_of(&server, &id, 1).await["output"].take();
    assert_eq!(
        (&event["payload"]["input"]["text"], &event["headers"]["x-kind"]),
        (&json!("{{ 1 + 1 }}"), &json!("order"))
    );
    assert!(!event.to_string().contains(secret) && !event.to_string().contains("Basic"), "{event}");

    assert_eq!(set_up(&server, &id, json!({})).await.ok()["url"], url);
    let rotated = set_up(&server, &id, json!({ "rotate": true })).await.ok();
    assert_eq!(send(&url, &[], "{}").await.status, 401);
    let form = [("content-type", "application/x-www-form-urlencoded")];
    send(rotated["url"].as_str().unwrap(), &form, "name=Gr%C3%B6%C3%9Fe+1").await;
    assert_eq!(newest_of(&server, &id, 2).await["output"]["payload"]["input"], json!({ "name": "Größe 1" }));

    server.post(&format!("/workflows/{id}/pause"), json!({})).await.ok();
    assert_eq!(send(rotated["url"].as_str().unwrap(), &[], "{}").await.refusal(), (404, "unknown_webhook"));
    server.delete(&format!("/workflows/{id}")).await.ok();
}

#[tokio::test]
async fn a_signed_body_starts_one_run_under_whatever_delivery_id() {
    let server = Server::start().await;
    let (id, url) = hook(&server, json!({ "signature": "github" })).await;
    assert_eq!(set_up(&server, &id, json!({ "secret": "short" })).await.refusal(), (400, "invalid_argument"));
    assert_eq!(set_up(&server, &id, json!({ "secret": GITHUB_SECRET })).await.ok()["url"], url);
    assert_eq!(send(&url, &[GITHUB_HEADER], "Hello, Moon!").await.status, 401);
    for (delivery, duplicate) in [("one", false), ("two", true)] {
        let reply = send(&url, &[GITHUB_HEADER, ("x-github-delivery", delivery)], "Hello, World!").await;
        assert_eq!((reply.status, &reply.body["duplicate"]), (202, &json!(duplicate)));
    }
    assert_eq!(newest_of(&server, &id, 1).await["output"]["payload"]["input"], "Hello, World!");

    let form = [
        ("content-type", "application/x-www-form-urlencoded"),
        ("x-hub-signature-256", "sha256=0d8ab0859ac446bb9639b96aa3b240d50c7f4bb551482f53e8622e9128c8457a"),
    ];
    send(&url, &form, "payload=%7B%22n%22%3A+1%7D").await;
    assert_eq!(newest_of(&server, &id, 2).await["output"]["payload"]["input"], json!({ "n": 1 }));
}

#[tokio::test]
async fn events_with_one_dedupe_key_make_one_run_which_outlives_a_kill() {
    let mut server = Server::start().await;
    let (id, url) = hook(&server, json!({ "dedupeKey": "{{ input.order }}" })).await;
    let bodies: Vec<_> = (0..8).map(|copy| json!({ "order": 1, "copy": copy }).to_string()).collect();
    let replies = futures_util::future::join_all(bodies.iter().map(|body| send(&url, &[], body))).await;
    assert_eq!(replies.iter().filter(|reply| reply.body["duplicate"] == false).count(), 1);
    assert!(replies.iter().all(|reply| reply.body["runId"] == replies[0].body["runId"]));
    assert_eq!(send(&url, &[], r#"{"order": 2}"#).await.body["duplicate"], false);
    server.kill().await;
    let next = server.site.serve(&[]).await;
    assert_eq!(runs(&next.with_key(&server.key), &id).await.len(), 2);
}

#[tokio::test]
async fn an_event_that_does_not_fit_is_acknowledged_and_fails_visibly() {
    let server = Site::new().await.serve(&["--body-limit", "2000"]).await;
    let inputs =
        json!([{ "name": "n", "type": "integer", "required": true }, { "name": "id", "type": "integer" }]);
    let (id, url) = hook(&server, json!({ "inputs": inputs, "dedupeKey": "{{ input.id }}" })).await;
    let misfits = [
        (r#"{"id": 1, "n": "many"}"#, "integer"),
        (r#"{"n": 1}"#, "dedupeKey"),
        (r#"{"n": 1, "id": null}"#, "dedupeKey"),
        (r#"{"n": "#, "not JSON"),
    ];
    for (count, (body, cause)) in (1..).zip(misfits) {
        assert_eq!(send(&url, &[("content-type", "application/json")], body).await.status, 202);
        let error = newest_of(&server, &id, count).await["error"].take();
        assert!(
            error["code"] == "invalid_input" && error["message"].as_str().unwrap().contains(cause),
            "{error}"
        );
    }
    assert_eq!(send(&url, &[], &" ".repeat(2001)).await.refusal(), (413, "body_too_large"));
    assert_eq!(runs(&server, &id).await.len(), misfits.len());
    assert_eq!(send(&url, &[], r#"{"id": 1, "n": 2}"#).await.body["duplicate"], false);
}

#[tokio::test]
async fn the_secret_is_given_only_to_those_who_may_manage_the_trigger() {
    let server = Server::start().await;
    let (id, _) = hook(&server, json!({})).await;
    let keys: [(&[&str], _); 3] =
        [(&["--scope", "workflows:write"], 403), (&["--only", &id], 403), (&["--workspace", "other"], 404)];
    for (flags, status) in keys {
        assert_eq!(set_up(&server.client(flags).await, &id, json!({})).await.status, status, "{flags:?}");
    }
    let of_a_step = server.post(&format!("/workflows/{id}/webhooks/out"), json!({})).await;
    assert_eq!(of_a_step.refusal(), (404, "unknown_webhook"));
}
