//! What a handler knows of the call that it serves.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use tokio_util::sync::CancellationToken;

use crate::engine::Engine;
use crate::routes::Routes;
use crate::{Caller, User};

/// One request, from authentication to its answer.
pub(crate) struct Call {
    pub engine: Arc<Engine>,
    pub caller: Arc<dyn Caller>,
    /// Made on first use, since most handlers never ask.
    cancellation: OnceLock<CancellationToken>,
}

impl Call {
    pub fn new(engine: Arc<Engine>, caller: Arc<dyn Caller>) -> Arc<Self> {
        Arc::new(Self { engine, caller, cancellation: OnceLock::new() })
    }

    pub fn cancellation(&self) -> &CancellationToken {
        self.cancellation.get_or_init(CancellationToken::new)
    }
}

/// The caller and the state of a call. It is cheap to clone into a task.
pub struct Context<C = User> {
    call: Arc<Call>,
    caller: PhantomData<fn() -> C>,
}

impl<C: Caller> Context<C> {
    pub(crate) fn new(call: Arc<Call>) -> Self {
        Self { call, caller: PhantomData }
    }

    /// Who is calling.
    pub fn caller(&self) -> &C {
        let caller: &dyn Any = &*self.call.caller;
        caller.downcast_ref().expect("a server's authenticator and its service have one caller type")
    }

    /// Whether the client has cancelled the call.
    ///
    /// A cancelled handler is dropped at its next `await`, so only work that it moved to another task
    /// or thread needs to ask.
    pub fn is_cancelled(&self) -> bool {
        self.call.cancellation().is_cancelled()
    }

    /// Waits until the client cancels the call. If the call ends first, this never does.
    pub async fn cancelled(&self) {
        self.call.cancellation().cancelled().await;
    }

    /// The server's routes, to call in process with this caller's own rights.
    pub fn routes(&self) -> Routes<'_> {
        Routes::new(&self.call)
    }
}

impl<C> Clone for Context<C> {
    fn clone(&self) -> Self {
        Self { call: self.call.clone(), caller: PhantomData }
    }
}
