//! The client. Every URL here leads to a listener that the test itself has opened.

use std::time::{Duration, Instant, SystemTime};

use toolspec_server_egress::{Client, Error, Guard, Limits, Method, Request, Response, StatusCode};

use crate::peer::{Peer, Step, answer};

fn client(allowed: &[&Peer]) -> Client {
    let guard = Guard::new(allowed.iter().map(|peer| format!("127.0.0.1:{}", peer.port).parse().unwrap()));
    Client::new(guard, Limits { backoff: Duration::from_millis(1), ..Limits::default() }).unwrap()
}

fn get(url: &str) -> Request {
    Request::new(Method::GET, url.parse().unwrap())
}

fn post(url: &str) -> Request {
    Request { body: "token=s3cret".into(), ..Request::new(Method::POST, url.parse().unwrap()) }
}

fn with_credentials(mut request: Request) -> Request {
    for name in ["authorization", "cookie", "x-vendor-key"] {
        request.headers.insert(name, "s3cret".parse().unwrap());
    }
    request.url.set_query(Some("key=s3cret"));
    request.query_secrets.push("s3cret".into());
    request
}

#[tokio::test]
async fn loopback_is_refused_in_every_spelling_until_its_port_is_allowed() {
    let (peer, other) = (Peer::start([answer("200 OK")]).await, Peer::start([answer("200 OK")]).await);
    let (strict, open) = (client(&[&other]), client(&[&peer]));
    let hosts = ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "127.1"];
    for host in hosts.into_iter().chain(["[::ffff:127.0.0.1]"]) {
        let error = strict.send(&get(&format!("http://{host}:{}/", peer.port))).await.unwrap_err();
        assert!(matches!(error, Error::Refused { .. }) && !error.may_have_arrived(), "{host}: {error}");
        assert!(error.to_string().ends_with(&format!(":{}", peer.port)), "{error}");
    }
    assert!(peer.seen().is_empty());
    for host in hosts {
        assert_eq!(open.send(&get(&format!("http://{host}:{}/", peer.port))).await.unwrap().body, "done");
    }
}

#[tokio::test]
async fn other_protocols_pass_the_same_guard() {
    let peer = Peer::start([Step::Hang]).await;
    assert!(matches!(Guard::default().connect("localhost", peer.port).await, Err(Error::Refused { .. })));
    let socket = client(&[&peer]).guard().connect("localhost", peer.port).await.unwrap();
    assert_eq!(socket.peer_addr().unwrap().port(), peer.port);
}

#[tokio::test]
async fn each_redirect_is_checked() {
    let hidden = Peer::start([answer("200 OK")]).await;
    for origin in ["http://127.0.0.1", "http://localhost", "ftp://127.0.0.1"] {
        let peer = Peer::start([answer(format!("302 Found\r\nlocation: {origin}:{}/", hidden.port))]).await;
        let error = client(&[&peer]).send(&post(&peer.url("/"))).await.unwrap_err();
        assert_eq!((error.code(), error.may_have_arrived()), ("egress_refused", true));
    }
    assert!(hidden.seen().is_empty());
}

#[tokio::test]
async fn no_credential_follows_a_redirect_to_another_origin() {
    let other = Peer::start([answer("200 OK")]).await;
    let location = other.url("/file?sig=a%2Fb&key=s3cret&next=%2F%3Fkey%3Ds3cret");
    let peer = Peer::start([answer(format!("307 Moved\r\nlocation: {location}"))]).await;
    let client = client(&[&peer, &other]);

    assert_eq!(client.send(&with_credentials(get(&peer.url("/")))).await.unwrap().status, 200);
    assert_eq!(client.send(&post(&peer.url("/"))).await.unwrap().status, 307);
    let [seen] = other.seen().try_into().unwrap();
    assert!(seen.starts_with("GET /file?sig=a%2Fb HTTP") && !seen.contains("s3cret"), "{seen}");
}

#[tokio::test]
async fn a_redirect_within_the_origin_keeps_the_request() {
    let peer = Peer::start([answer("308 Moved\r\nlocation: /new"), answer("200 OK")]).await;
    client(&[&peer]).send(&with_credentials(post(&peer.url("/old")))).await.unwrap();
    let seen = &peer.seen()[1];
    assert!(
        seen.starts_with("POST /new") && seen.contains("x-vendor-key: s3cret") && seen.ends_with("=s3cret")
    );
}

#[tokio::test]
async fn a_post_to_a_moved_address_is_not_passed_off_as_done() {
    let peer = Peer::start([answer("301 Moved\r\nlocation: /new"), answer("200 OK")]).await;
    assert_eq!(client(&[&peer]).send(&post(&peer.url("/old"))).await.unwrap().status, 301);
}

#[tokio::test]
async fn a_redirect_loop_ends() {
    let peer = Peer::start([answer("302 Found\r\nlocation: /")]).await;
    assert_eq!(client(&[&peer]).send(&get(&peer.url("/"))).await.unwrap_err().code(), "too_many_redirects");
}

/// Runs itself again with the variables set, since a test can't safely change its own environment.
#[tokio::test]
async fn proxy_variables_are_ignored() {
    const MARK: &str = "EGRESS_TEST_BEHIND_PROXY";
    let peer = Peer::start([answer("200 OK")]).await;
    if std::env::var_os(MARK).is_some() {
        client(&[&peer]).send(&get(&peer.url("/"))).await.unwrap();
        return assert_eq!(peer.seen().len(), 1);
    }
    let child = tokio::process::Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "client::proxy_variables_are_ignored"])
        .envs([MARK, "http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"].map(|name| (name, peer.url(""))))
        .env_remove("no_proxy")
        .env_remove("NO_PROXY")
        .output();
    assert!(String::from_utf8_lossy(&child.await.unwrap().stdout).contains("1 passed"));
    assert!(peer.seen().is_empty());
}

#[tokio::test]
async fn a_hang_or_a_trickle_times_out_and_holds_up_no_other_call() {
    for step in [Step::Hang, Step::Stream(1, Duration::from_millis(5))] {
        let peer = Peer::start([step.clone(), step, answer("200 OK")]).await;
        let client = client(&[&peer]);
        let (patient, stuck) = (client.clone(), get(&peer.url("/")));
        let stuck = tokio::spawn(async move { patient.send(&stuck).await });
        let hasty = Request { timeout: Some(Duration::from_millis(500)), ..get(&peer.url("/")) };
        assert_eq!(client.send(&hasty).await.unwrap_err().code(), "app_timeout");
        assert_eq!(client.send(&get(&peer.url("/"))).await.unwrap().status, 200);
        assert!(!stuck.is_finished());
    }
}

#[tokio::test]
async fn a_reply_past_16_mib_is_refused_whether_announced_or_endless() {
    let announced = Step::Raw("HTTP/1.1 200 OK\r\ncontent-length: 16777217\r\n\r\n");
    for step in [announced, Step::Stream(1 << 20, Duration::ZERO)] {
        let peer = Peer::start([step]).await;
        let error = client(&[&peer]).send(&get(&peer.url("/"))).await.unwrap_err();
        assert!(matches!(error, Error::TooLarge { limit: 16_777_216, .. }), "{error}");
    }
}

#[tokio::test]
async fn only_idempotent_requests_are_retried() {
    for failure in [answer("503 Busy"), answer("429 Slow"), Step::Close] {
        let peer = Peer::start([failure]).await;
        let client = client(&[&peer]);
        let _ = client.send(&post(&peer.url("/"))).await;
        let _ = client.send(&Request { idempotent: false, ..get(&peer.url("/")) }).await;
        assert_eq!(peer.seen().len(), 2);
        let _ = client.send(&get(&peer.url("/"))).await;
        assert_eq!(peer.seen().len(), 2 + 3);
    }
}

#[tokio::test]
async fn retry_after_is_waited_for_or_handed_back() {
    let script = [answer("429 Slow\r\nretry-after: 1"), answer("503 Busy\r\nretry-after: 3600")];
    let peer = Peer::start(script).await;
    let (client, started) = (client(&[&peer]), Instant::now());
    let response = client.send(&get(&peer.url("/"))).await.unwrap();
    assert!(started.elapsed() >= Duration::from_secs(1));
    assert_eq!((response.retry_after(), peer.seen().len()), (Some(Duration::from_secs(3600)), 2));
}

#[test]
fn retry_after_may_be_a_date() {
    let mut response = Response { status: StatusCode::OK, headers: Default::default(), body: "".into() };
    let date = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(7230));
    response.headers.insert("retry-after", date.parse().unwrap());
    assert_eq!(response.retry_after().unwrap().as_secs() / 3600, 2);
}

#[tokio::test]
async fn a_cut_off_reply_is_an_error_that_shows_no_credential() {
    let peer = Peer::start([Step::Raw("HTTP/1.1 200 OK\r\ncontent-length: 50\r\n\r\nhalf")]).await;
    let request = with_credentials(post(&peer.url("/s3cret")));
    let error = client(&[&peer]).send(&request).await.unwrap_err();
    assert_eq!(error.code(), "app_interrupted");
    assert!(!format!("{error} {error:?} {request:?}").contains("s3cret"));
}
