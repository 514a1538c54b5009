//! A scripted HTTP peer on loopback, which records what reaches it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

#[derive(Clone)]
pub enum Step {
    /// The status and any header lines, then a body.
    Answer(String, &'static str),
    Raw(&'static str),
    Hang,
    Close,
    /// A body without end: so many bytes, then a pause, again and again.
    Stream(usize, Duration),
}

pub fn answer(head: impl Into<String>) -> Step {
    Step::Answer(head.into(), "done")
}

pub struct Peer {
    pub port: u16,
    seen: Arc<Mutex<Vec<String>>>,
}

impl Peer {
    /// Plays one step for each connection, and repeats the last.
    pub async fn start(script: impl Into<Vec<Step>>) -> Self {
        let script = script.into();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let peer = Self { port: listener.local_addr().unwrap().port(), seen: Arc::default() };
        let seen = peer.seen.clone();
        tokio::spawn(async move {
            for turn in 0.. {
                let (socket, _) = listener.accept().await.unwrap();
                tokio::spawn(play(socket, script[turn.min(script.len() - 1)].clone(), seen.clone()));
            }
        });
        peer
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    pub fn seen(&self) -> Vec<String> {
        self.seen.lock().unwrap().clone()
    }
}

async fn play(mut socket: TcpStream, step: Step, seen: Arc<Mutex<Vec<String>>>) -> std::io::Result<()> {
    let mut request = Vec::with_capacity(4096);
    while !is_whole(&String::from_utf8_lossy(&request)) && socket.read_buf(&mut request).await? > 0 {}
    seen.lock().unwrap().push(String::from_utf8_lossy(&request).into_owned());
    match step {
        Step::Answer(head, body) => {
            let length = body.len();
            let text =
                format!("HTTP/1.1 {head}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}");
            socket.write_all(text.as_bytes()).await
        }
        Step::Raw(text) => socket.write_all(text.as_bytes()).await,
        Step::Hang => std::future::pending().await,
        Step::Close => Ok(()),
        Step::Stream(size, pause) => {
            socket.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
            loop {
                socket.write_all(&vec![b'x'; size]).await?;
                tokio::time::sleep(pause).await;
            }
        }
    }
}

fn is_whole(request: &str) -> bool {
    request.split_once("\r\n\r\n").is_some_and(|(head, body)| {
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        body.len() >= length.map_or(0, |length| length.parse().unwrap())
    })
}
