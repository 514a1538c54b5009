//! How much a caller may send, and how often.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};
use toolspec_contract::BuiltIn;

use crate::{Caller, Failure};

/// Callers that have gone quiet are forgotten once in this many requests.
const SWEEP_EVERY: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub body_bytes: usize,
    pub depth: usize,
    pub requests_per_second: u32,
    pub drain: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self { body_bytes: 4 << 20, depth: 128, requests_per_second: 1000, drain: Duration::from_secs(30) }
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

pub(crate) fn rate_limited(wait: Duration) -> Failure {
    let seconds = wait.as_secs() + 1;
    Failure::built_in(BuiltIn::RATE_LIMITED, &[("seconds", &seconds)]).with("retryAfterSeconds", seconds)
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
    pub fn admit(&self, caller: &dyn Caller) -> Result<(), Duration> {
        let Some(buckets) = &self.buckets else { return Ok(()) };
        if self.checks.fetch_add(1, Ordering::Relaxed).is_multiple_of(SWEEP_EVERY) {
            buckets.retain_recent();
        }
        buckets
            .check_key(&self.hasher.hash_one(caller.id()))
            .map_err(|next| next.wait_time_from(buckets.clock().now()))
    }
}
