//! Paged lists. The cursor is the last id seen, so a page costs the same wherever it lies.

use crate::{Error, Id, Kind, Query, Record, Target};

const DEFAULT_LIMIT: u32 = 200;
const MAX_LIMIT: u32 = 1000;
const AFTER: &str = "after.";

/// A record that can be listed in pages. Its query selects a column named `id`.
pub trait Listed: Record {
    /// The kind of its id.
    type Kind: Kind;

    /// Its id.
    fn id(&self) -> &Id<Self::Kind>;
}

/// Which page to read. The default is the first 200 items.
#[derive(Clone, Debug)]
pub struct Paging<K> {
    limit: u32,
    after: Option<Id<K>>,
}

/// A cursor that no page of this list gave.
#[derive(Debug, thiserror::Error)]
#[error("the cursor is not from this list: pass the one that the previous page gave, or omit it")]
pub struct InvalidCursor;

impl<K: Kind> Paging<K> {
    /// The page after `cursor`. The limit is held between 1 and 1,000.
    pub fn new(limit: Option<i64>, cursor: Option<&str>) -> Result<Self, InvalidCursor> {
        let limit = page_size(limit);
        let after = cursor.map(|cursor| Id::parse(cursor).ok_or(InvalidCursor)).transpose()?;
        Ok(Self { limit, after })
    }

    /// The first page. The limit is held between 1 and 1,000.
    pub fn first(limit: u32) -> Self {
        Self { limit: page_size(Some(limit.into())), after: None }
    }

    /// This page of two lists that share no item, given the same page of each, newest first.
    pub fn merge<T: Listed<Kind = K>>(&self, one: Page<T>, other: Page<T>) -> Page<T> {
        let goes_on = one.next_cursor.is_some() || other.next_cursor.is_some();
        let mut items: Vec<T> = one.items.into_iter().chain(other.items).collect();
        items.sort_by(|left, right| right.id().as_str().cmp(left.id().as_str()));
        self.cut(items, goes_on)
    }

    fn cut<T: Listed<Kind = K>>(&self, mut items: Vec<T>, goes_on: bool) -> Page<T> {
        let is_cut = goes_on || items.len() > self.limit as usize;
        items.truncate(self.limit as usize);
        let next_cursor = items.last().filter(|_| is_cut).map(|last| last.id().to_string());
        Page { items, next_cursor }
    }
}

impl<K> Default for Paging<K> {
    fn default() -> Self {
        Self { limit: DEFAULT_LIMIT, after: None }
    }
}

/// The direction of a list.
#[derive(Clone, Copy, Debug)]
pub enum Order {
    /// In the order of creation.
    OldestFirst,
    /// The reverse.
    NewestFirst,
    /// The same, by an index that ends in `id {nulls first}`. The primary key cannot give this order, so
    /// PostgreSQL never walks the whole table in the hope of early matches.
    NewestFirstIndexed,
}

/// One page of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page<T> {
    /// The page's items.
    pub items: Vec<T>,
    /// Present exactly when the list goes on.
    pub next_cursor: Option<String>,
}

impl<T> Page<T> {
    /// One page of a list that is held in memory, sorted by `key`.
    pub fn of(
        sorted: impl IntoIterator<Item = T>,
        key: impl Fn(&T) -> &str,
        limit: Option<i64>,
        cursor: Option<&str>,
    ) -> Result<Self, InvalidCursor> {
        let after = cursor.map(|cursor| cursor.strip_prefix(AFTER).ok_or(InvalidCursor)).transpose()?;
        let mut rest = sorted.into_iter().skip_while(|item| Some(key(item)) <= after);
        let items: Vec<T> = rest.by_ref().take(page_size(limit) as usize).collect();
        let next_cursor = rest.next().and(items.last()).map(|last| format!("{AFTER}{}", key(last)));
        Ok(Self { items, next_cursor })
    }

    /// The same page of what `make` gives for each item. [`Self::of`] passes over every earlier item, so what
    /// is costly to make belongs here.
    pub fn map<U>(self, make: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(make).collect(), next_cursor: self.next_cursor }
    }
}

fn page_size(limit: Option<i64>) -> u32 {
    limit.map_or(DEFAULT_LIMIT, |limit| limit.clamp(1, MAX_LIMIT.into()) as u32)
}

impl Query {
    /// Reads one page. The query must end in a `WHERE` clause that `AND` can extend.
    pub async fn page<T: Listed>(
        mut self,
        target: impl Into<Target<'_>>,
        order: Order,
        paging: &Paging<T::Kind>,
    ) -> Result<Page<T>, Error> {
        let (beyond, sorted) = match order {
            Order::OldestFirst => (" AND id > ", " ORDER BY id LIMIT "),
            Order::NewestFirst => (" AND id < ", " ORDER BY id DESC LIMIT "),
            Order::NewestFirstIndexed => (" AND id < ", " ORDER BY id DESC NULLS LAST LIMIT "),
        };
        if let Some(after) = &paging.after {
            self = self.push(beyond).push_bind(after);
        }
        // One row more than asked for tells whether the list goes on.
        Ok(paging.cut(self.push(sorted).push_bind(paging.limit + 1).all(target).await?, false))
    }
}
