//! A run's journal in the store: pages of entries, one line of JSON each.

use std::sync::{Arc, Mutex};

use quick_cache::Weighter;
use quick_cache::sync::Cache;
use serde::de::DeserializeOwned;
use toolspec_server_graph::{Entry, Progress};
use toolspec_server_store::{Error, Store, Tx, sql};

use crate::RunId;

const PARKED_BYTES: u64 = 256 << 20;
/// A shorter journal is quicker to read again than to keep.
const WORTH_PARKING: usize = 16 << 10;

/// Reads JSON that the engine wrote, whose depth was bounded then, a little past the usual limit.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let mut reader = serde_json::Deserializer::from_str(text);
    reader.disable_recursion_limit();
    T::deserialize(&mut reader).map_err(|error| Error::Json(Arc::new(error)))
}

/// Calls `each` for the entries of the first `pages` pages, and counts their bytes.
pub(crate) async fn read(
    store: &Store,
    run: &RunId,
    pages: i64,
    mut each: impl FnMut(Entry),
) -> Result<usize, Error> {
    if pages == 0 {
        return Ok(0);
    }
    let query = sql("SELECT entries FROM run_journal WHERE run_id = $1 AND page < $2 ORDER BY page");
    let mut bytes = 0;
    for (page,) in query.bind(run).bind(pages).all::<(String,)>(store).await? {
        bytes += page.len();
        read_page(&page, &mut each)?;
        tokio::task::consume_budget().await;
    }
    Ok(bytes)
}

/// Calls `each` for the entries of one page.
pub(crate) fn read_page(page: &str, mut each: impl FnMut(Entry)) -> Result<(), Error> {
    page.lines().try_for_each(|line| parse(line).map(&mut each))
}

pub(crate) fn line(entry: &Entry) -> String {
    serde_json::to_string(entry).expect("an entry has only text for keys") + "\n"
}

pub(crate) fn append(tx: &mut Tx, run: &RunId, page: i64, lines: &str) -> Result<(), Error> {
    let insert = sql("INSERT INTO run_journal (run_id, page, entries) VALUES ($1, $2, $3)");
    tx.defer(insert.bind(run).bind(page).bind(lines))
}

/// The state of waiting runs with long journals. Without it, a loop that waits in each pass would read all
/// of its earlier passes each time.
pub(crate) struct Parked(Cache<RunId, Arc<Spot>, ByBytes>);

struct Spot {
    progress: Mutex<Option<Progress>>,
    pages: i64,
    bytes: usize,
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<RunId, Arc<Spot>> for ByBytes {
    fn weight(&self, _: &RunId, spot: &Arc<Spot>) -> u64 {
        spot.bytes as u64
    }
}

impl Parked {
    pub(crate) fn new() -> Self {
        Self(Cache::with_weighter(32, PARKED_BYTES, ByBytes))
    }

    pub(crate) fn put(&self, run: &RunId, pages: i64, bytes: usize, progress: Progress) {
        if bytes >= WORTH_PARKING {
            self.0.insert(run.clone(), Arc::new(Spot { progress: Mutex::new(Some(progress)), pages, bytes }));
        }
    }

    /// The run's state and its journal's size, if nobody has added to the journal since.
    pub(crate) fn take(&self, run: &RunId, pages: i64) -> Option<(Progress, usize)> {
        let (_, spot) = self.0.remove(run).filter(|(_, spot)| spot.pages == pages)?;
        Some((spot.progress.lock().ok()?.take()?, spot.bytes))
    }
}
