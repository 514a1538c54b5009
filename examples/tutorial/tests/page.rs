//! Holds this package to docs/tutorial.md, and runs the tests that the page shows.

mod spec;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

#[test]
fn each_block_of_the_page_is_a_file_here_and_each_file_is_a_block() {
    let page = fs::read_to_string("../../docs/tutorial.md").unwrap().replace("\r\n", "\n");
    let blocks =
        page.split("```").filter_map(|part| part.strip_prefix("yaml\n").or(part.strip_prefix("rust\n")));
    let mut count = 0;
    for block in blocks {
        let (comment, text) = block.split_once('\n').unwrap();
        let path = comment.trim_start_matches(['#', '/', ' ']);
        assert_eq!(fs::read_to_string(path).expect(comment).replace("\r\n", "\n"), text, "{path}");
        count += 1;
    }
    let files = |folder| fs::read_dir(folder).unwrap().count();
    assert_eq!(count, files("spec") + files("src") + files("tests") - 1);
}

#[test]
fn the_routes_answer_as_the_page_says() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_toolspec-tutorial"));
    command.arg("127.0.0.1:0").envs([("EDITOR_TOKEN", "edit"), ("VIEWER_TOKEN", "view")]);
    let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(server.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let address = line.split('/').nth(2).unwrap();
    let send = |request: &str, token: &str, body: &str| -> std::io::Result<String> {
        let (mut stream, mut reply, length) = (TcpStream::connect(address)?, String::new(), body.len());
        let head = format!("{request} HTTP/1.0\r\nHost: {address}\r\nAuthorization: Bearer {token}");
        write!(stream, "{head}\r\nContent-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}")?;
        stream.read_to_string(&mut reply).map(|_| reply)
    };
    let replies = [
        (send("POST /tasks", "edit", r#"{"title": "Buy milk"}"#), " 200 ", r#""id":1"#),
        (send("GET /tasks", "view", ""), " 200 ", "Buy milk"),
        (send("POST /tasks/7/finish", "edit", ""), " 404 ", "unknown_task"),
        (send("POST /tasks/1/finish", "view", ""), " 403 ", "insufficient_scope"),
    ];
    server.kill().unwrap();
    server.wait().unwrap();
    for (reply, status, text) in replies {
        let reply = reply.unwrap();
        assert!(reply.contains(status) && reply.contains(text), "{reply}");
    }
}
