//! Paged lists.

use toolspec_server_store::{Listed, Order, Page, Paging, id, sql, testing};

id!(ItemId, ItemKind, "item_");

#[derive(sqlx::FromRow)]
struct Item {
    id: ItemId,
}

impl Listed for Item {
    type Kind = ItemKind;

    fn id(&self) -> &ItemId {
        &self.id
    }
}

#[tokio::test]
async fn pages_cover_a_list_once_and_the_last_has_no_cursor() {
    let (store, _place) = testing::fresh().await;
    sql("CREATE TABLE items (id TEXT, shelf BIGINT)").execute(&store).await.unwrap();
    let mut ids: Vec<_> = (0..6).map(|_| ItemId::generate()).collect();
    for id in &ids {
        sql("INSERT INTO items VALUES ($1, 1), ($1, 2)").bind(id).execute(&store).await.unwrap();
    }
    for order in [Order::OldestFirst, Order::NewestFirst] {
        let mut cursor: Option<String> = None;
        for expected in ids.chunks(2) {
            let paging = Paging::new(Some(2), cursor.as_deref()).unwrap();
            let shelf = sql("SELECT id FROM items WHERE shelf = $1").bind(1);
            let page: Page<Item> = shelf.page(&store, order, &paging).await.unwrap();
            assert!(page.items.iter().map(Item::id).eq(expected));
            cursor = page.next_cursor;
        }
        assert_eq!(cursor, None);
        ids.reverse();
    }
}

#[test]
fn a_cursor_from_elsewhere_is_refused() {
    for cursor in ["", "2", "prj_0123456789abcdef0123456789abcdef"] {
        assert!(Paging::<ItemKind>::new(None, Some(cursor)).is_err(), "{cursor}");
    }
}
