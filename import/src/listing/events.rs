//! Splits a stream of server-sent events into the data of each.

/// The part of a stream that is not a whole event yet.
#[derive(Default)]
pub(super) struct Events {
    line: Vec<u8>,
    data: Vec<u8>,
    after_return: bool,
}

impl Events {
    /// Takes the next bytes, and gives the data of each event that they complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Vec<u8>> {
        let mut events = Vec::new();
        for &byte in bytes {
            match byte {
                b'\n' if self.after_return => {}
                b'\n' | b'\r' => events.extend(self.end_line()),
                _ => self.line.push(byte),
            }
            self.after_return = byte == b'\r';
        }
        events
    }

    /// The last event of a stream that ended without a blank line.
    pub fn finish(mut self) -> Vec<Vec<u8>> {
        self.feed(b"\r\r")
    }

    fn end_line(&mut self) -> Option<Vec<u8>> {
        let line = std::mem::take(&mut self.line);
        if let Some(data) = line.strip_prefix(b"data:") {
            self.data.extend_from_slice(data);
            self.data.push(b'\n');
        }
        // A server may open a stream with an event that has an id and no data.
        line.is_empty().then(|| std::mem::take(&mut self.data)).filter(|data| !data.trim_ascii().is_empty())
    }
}
