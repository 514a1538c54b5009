//! Undoing a reply's `Content-Encoding`. Some apps compress whatever the request asked for, and a
//! compressed body can be neither read nor searched for secrets.

use std::io::{self, Read};

use flate2::read::{MultiGzDecoder, ZlibDecoder};
use http::{HeaderMap, header};

/// The plain body, of which no more than `limit + 1` bytes are made. `headers` then describe that body.
pub(crate) async fn decode(headers: &mut HeaderMap, body: Vec<u8>, limit: usize) -> io::Result<Vec<u8>> {
    let coding = if body.is_empty() { None } else { headers.remove(header::CONTENT_ENCODING) };
    let coding = coding.map(|coding| coding.as_bytes().to_ascii_lowercase());
    let decoder: Box<dyn Read + Send> = match coding.as_deref() {
        Some(b"gzip" | b"x-gzip") => Box::new(MultiGzDecoder::new(io::Cursor::new(body))),
        Some(b"deflate") => Box::new(ZlibDecoder::new(io::Cursor::new(body))),
        Some(b"br" | b"zstd" | b"compress") => {
            return Err(io::Error::other("only gzip and deflate are supported"));
        }
        // Apps also put `identity`, or a character set, in this header.
        _ => return Ok(body),
    };
    headers.remove(header::CONTENT_LENGTH);
    let inflate = move || {
        let mut plain = Vec::new();
        decoder.take((limit as u64).saturating_add(1)).read_to_end(&mut plain).map(|_| plain)
    };
    tokio::task::spawn_blocking(inflate).await?
}
