//! How much a caller may send, and how often.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU32;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};
use toolspec_contract::BuiltIn;

use crate::{Caller, Failure, lock};

/// Callers that have gone quiet are forgotten once in this many requests.
const SWEEP_EVERY: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub body_bytes: usize,
    pub depth: usize,
    pub requests_per_second: u32,
    pub read: Duration,
    pub drain: Duration,
    pub subscriptions: usize,
    pub recheck: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            body_bytes: 4 << 20,
            depth: 128,
            requests_per_second: 1000,
            // It outlasts the idle time of common proxies and clients, so that they are the ones who close.
            read: Duration::from_secs(620),
            drain: Duration::from_secs(30),
            subscriptions: 256,
            recheck: Duration::from_secs(30),
        }
    }
}

impl Limits {
    pub fn too_deep(&self) -> Failure {
        Failure::built_in(BuiltIn::TOO_DEEP, &[("limit", &self.depth)])
    }
}

pub(crate) fn too_large(limit: usize) -> Failure {
    Failure::built_in(BuiltIn::TOO_LARGE, &[("limit", &limit)])
}

/// A request past its caller's rate.
pub(crate) struct TooFast {
    pub wait: Duration,
    limit: NonZeroU32,
}

pub(crate) fn rate_limited(TooFast { wait, limit }: TooFast) -> Failure {
    let seconds = wait.as_secs() + 1;
    Failure::built_in(BuiltIn::RATE_LIMITED, &[("seconds", &seconds), ("limit", &limit)])
        .with("retryAfterSeconds", seconds)
}

/// A token bucket for each caller, which holds one second of requests.
pub(crate) struct RateLimiter {
    buckets: Option<DefaultKeyedRateLimiter<u64>>,
    hasher: RandomState,
    checks: AtomicUsize,
}

impl RateLimiter {
    /// A rate of 0 is no limit.
    pub fn new(per_second: u32) -> Self {
        let buckets =
            NonZeroU32::new(per_second).map(|rate| governor::RateLimiter::keyed(Quota::per_second(rate)));
        Self { buckets, hasher: RandomState::new(), checks: AtomicUsize::new(0) }
    }

    /// Counts one request, or says how long the caller must wait.
    pub fn admit(&self, caller: &dyn Caller) -> Result<(), TooFast> {
        let Some(buckets) = &self.buckets else { return Ok(()) };
        if self.checks.fetch_add(1, Ordering::Relaxed).is_multiple_of(SWEEP_EVERY) {
            buckets.retain_recent();
        }
        buckets.check_key(&self.hasher.hash_one(caller.id())).map_err(|next| TooFast {
            wait: next.wait_time_from(buckets.clock().now()),
            limit: next.quota().burst_size(),
        })
    }
}

/// How many subscriptions each caller has open.
#[derive(Default)]
pub(crate) struct Seats(Mutex<HashMap<String, usize>>);

/// One of them, until it is dropped.
pub(crate) struct Seat<'a> {
    seats: &'a Seats,
    caller: &'a str,
}

impl Seats {
    /// `None` if the caller has `limit` already.
    pub fn take<'a>(&'a self, caller: &'a str, limit: usize) -> Option<Seat<'a>> {
        let mut taken = lock(&self.0);
        (taken.get(caller).copied().unwrap_or(0) < limit).then(|| {
            *taken.entry(caller.to_owned()).or_default() += 1;
            Seat { seats: self, caller }
        })
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        let mut taken = lock(&self.seats.0);
        match taken.get_mut(self.caller) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(taken.remove(self.caller)),
        }
    }
}
