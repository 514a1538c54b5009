//! Transactions, and writes that share a commit.

use std::future::poll_fn;
use std::task::Poll;
use std::time::Duration;

use tokio::task::JoinSet;
use toolspec_server_store::testing::TestLocation;
use toolspec_server_store::{Error, Location, Store, sql};

use crate::{create_numbers, insert, numbers, with_numbers};

async fn insert_pair(store: &Store, n: i64) -> Result<(), Error> {
    let mut tx = store.begin().await?;
    insert(n).execute(&mut tx).await?;
    insert(-n).execute(&mut tx).await?;
    tx.commit().await
}

#[tokio::test]
async fn a_write_is_seen_by_others_only_after_its_commit() {
    let (store, place) = with_numbers().await;
    let other = place.open().await;
    let mut tx = store.begin().await.unwrap();
    insert(1).execute(&mut tx).await.unwrap();
    assert!(sql("SELECT n FROM numbers").exists(&mut tx).await.unwrap());
    assert!(numbers(&store).await.is_empty());
    tx.commit().await.unwrap();
    assert_eq!(numbers(&other).await, [1]);
}

#[tokio::test]
async fn a_failed_statement_ends_its_transaction() {
    let (store, _place) = with_numbers().await;
    let mut tx = store.begin().await.unwrap();
    insert(1).execute(&mut tx).await.unwrap();
    assert!(insert(1).execute(&mut tx).await.unwrap_err().is_duplicate());
    assert!(matches!(insert(2).execute(&mut tx).await, Err(Error::Aborted)));
    assert!(matches!(tx.commit().await, Err(Error::Aborted)));
    insert(3).execute(&store).await.unwrap();
    assert_eq!(numbers(&store).await, [3]);
}

#[tokio::test]
async fn on_postgres_one_that_was_ended_for_standing_still_is_an_outage() {
    let (store, place) = with_numbers().await;
    if !matches!(*place, Location::Postgres(_)) {
        return;
    }
    let mut tx = store.begin().await.unwrap();
    insert(1).execute(&mut tx).await.unwrap();
    sql("SET LOCAL idle_in_transaction_session_timeout = 1").execute(&mut tx).await.unwrap();
    let open = "SELECT 1 FROM pg_stat_activity
        WHERE datname = current_database() AND state = 'idle in transaction'";
    while sql(open).exists(&store).await.unwrap() {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    assert_eq!(insert(2).execute(&mut tx).await.unwrap_err().code(), "store_unavailable");
    assert!(numbers(&store).await.is_empty());
}

#[tokio::test(flavor = "multi_thread")]
async fn concurrent_writes_succeed_and_fail_apart() {
    let (store, _place) = with_numbers().await;
    insert(0).execute(&store).await.unwrap();
    let mut writes = JoinSet::new();
    for n in 1..=200 {
        let store = store.clone();
        writes.spawn(async move {
            if n % 4 == 0 {
                insert(n).execute(&store).await.unwrap();
            } else if n % 4 == 1 {
                let half_valid = sql("INSERT INTO numbers VALUES ($1), (0)").bind(n);
                assert!(half_valid.execute(&store).await.unwrap_err().is_duplicate());
            } else {
                let mut tx = store.begin().await.unwrap();
                insert(n).execute(&mut tx).await.unwrap();
                if n % 4 == 3 {
                    return;
                }
                tx.commit().await.unwrap();
            }
            let mine = sql("SELECT n FROM numbers WHERE n = $1").bind(n).exists(&store).await;
            assert_eq!(mine.unwrap(), n % 2 == 0);
        });
    }
    writes.join_all().await;
    assert_eq!(numbers(&store).await, (0..=200).step_by(2).collect::<Vec<_>>());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_caller_dropped_at_any_point_leaves_all_or_nothing() {
    let (store, _place) = with_numbers().await;
    for n in 1..=60 {
        let mut write = Box::pin(insert_pair(&store, n));
        let mut polls = n % 12;
        poll_fn(|cx| {
            polls -= 1;
            if polls < 0 { Poll::Ready(()) } else { write.as_mut().poll(cx).map(Result::unwrap) }
        })
        .await;
    }
    insert_pair(&store, 100).await.unwrap();
    let stored = numbers(&store).await;
    assert!(stored.contains(&100) && !stored.contains(&1), "{stored:?}");
    assert!(stored.iter().all(|n| stored.contains(&-n)), "{stored:?}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_lock_orders_read_then_write_across_stores() {
    let (store, place) = with_numbers().await;
    let stores = [store, place.open().await];
    let mut writes = JoinSet::new();
    for n in 0..40 {
        let store = stores[n % 2].clone();
        writes.spawn(async move {
            let mut tx = store.begin().await.unwrap();
            tx.lock("numbers").await.unwrap();
            let (count,) = sql("SELECT COUNT(*) FROM numbers").one(&mut tx).await.unwrap();
            insert(count).execute(&mut tx).await.unwrap();
            tx.commit().await.unwrap();
        });
    }
    writes.join_all().await;
    assert_eq!(numbers(&stores[0]).await, (0..40).collect::<Vec<_>>());
}

#[tokio::test]
async fn concurrent_writes_to_sqlite_share_commits() {
    let place = TestLocation::sqlite();
    let Location::Folder(folder) = &*place else { unreachable!() };
    let store = place.open().await;
    create_numbers(&store).await;
    let mut writes = JoinSet::new();
    for n in 1..=200 {
        let store = store.clone();
        writes.spawn(async move { insert(n).execute(&store).await.unwrap() });
    }
    writes.join_all().await;
    // A commit appends at least two pages to the log, the table's and its index's.
    let pages = folder.join("toolspec.db-wal").metadata().unwrap().len() / 4096;
    assert!(pages < 200, "{pages} pages");
}

#[tokio::test]
async fn when_sqlite_rolls_a_group_back_only_what_is_stored_was_acknowledged() {
    let place = TestLocation::sqlite();
    let store = place.open().await;
    create_numbers(&store).await;
    // `OR ROLLBACK` ends the whole transaction, as a full disk may.
    let fatal = || sql("INSERT OR ROLLBACK INTO numbers VALUES (0), (0)");
    let in_transaction = async { fatal().execute(&mut store.begin().await?).await };
    let (one, alone, two, inside, three) = tokio::join!(
        biased;
        insert(1).execute(&store),
        fatal().execute(&store),
        insert(2).execute(&store),
        in_transaction,
        insert(3).execute(&store),
    );
    assert!(alone.is_err() && inside.is_err() && three.is_ok());
    let acknowledged: Vec<i64> =
        (1..).zip([one, two, three]).filter_map(|(n, done)| done.ok().map(|_| n)).collect();
    assert_eq!(numbers(&store).await, acknowledged);
}
