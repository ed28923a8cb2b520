//! One subject's share of the server: its own thread for the protocol, and limits that only it can reach.

use std::collections::HashMap;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hyper::StatusCode;
use hyper::body::Bytes;
use jacobian_runtime::Runtime;
use rmcp::model::RequestId;
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio_util::sync::CancellationToken;

use super::calls::Calls;
use super::response::{Response, refusal};
use super::sse;

const REQUESTS: usize = 256;
const STREAMS: usize = 128;
/// Of requests that have not been answered, and again of answers that their clients have not taken.
const HELD_BYTES: usize = 256 << 20;

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub struct Shutdown {
    /// No more requests are taken.
    pub closing: CancellationToken,
    cancels_calls: AtomicBool,
}

impl Shutdown {
    pub fn cancel_calls(&self) {
        self.cancels_calls.store(true, Relaxed);
    }

    pub fn cancels_calls(&self) -> bool {
        self.cancels_calls.load(Relaxed)
    }
}

pub struct Lane {
    pub subject: Option<String>,
    pub executor: Handle,
    pub calls: Calls,
    pub shutdown: Arc<Shutdown>,
    /// The running requests that a notification can cancel, by their session and id.
    pub cancellable: Mutex<HashMap<(String, RequestId), CancellationToken>>,
    pub sse_sessions: Mutex<HashMap<String, sse::Session>>,
    pub streams: Arc<Semaphore>,
    requests: Arc<Semaphore>,
    request_bytes: Arc<Semaphore>,
    unsent_bytes: Arc<AtomicUsize>,
}

/// A request's place among those of its subject, until it is dropped.
pub struct Ticket {
    _place: OwnedSemaphorePermit,
    bytes: OwnedSemaphorePermit,
}

const TOO_MANY_BYTES: &str = "your open requests hold more than the limit of 256 MiB";

impl Ticket {
    pub fn hold(&mut self, bytes: usize) -> Result<(), &'static str> {
        let more = self.bytes.semaphore().clone().try_acquire_many_owned(bytes.try_into().unwrap_or(u32::MAX));
        more.map(|more| self.bytes.merge(more)).map_err(|_| TOO_MANY_BYTES)
    }
}

struct Unsent(Bytes, Arc<AtomicUsize>);

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Unsent {
    fn drop(&mut self) {
        self.1.fetch_sub(self.0.len(), Relaxed);
    }
}

impl Lane {
    pub fn start(
        subject: Option<String>,
        runtime: Runtime,
        calls: usize,
        shutdown: Arc<Shutdown>,
    ) -> io::Result<Arc<Lane>> {
        // Made on its own thread, since one executor may not be dropped within another.
        let (made, executor) = std::sync::mpsc::channel();
        std::thread::Builder::new().stack_size(crate::STACK_BYTES).spawn(move || {
            match tokio::runtime::Builder::new_current_thread().enable_time().build() {
                Ok(executor) => {
                    _ = made.send(Ok(executor.handle().clone()));
                    executor.block_on(std::future::pending())
                }
                Err(error) => _ = made.send(Err(error)),
            }
        })?;
        let lane = Arc::new(Lane {
            subject,
            executor: executor.recv().map_err(io::Error::other)??,
            calls: Calls::new(runtime, calls),
            shutdown,
            cancellable: Mutex::default(),
            sse_sessions: Mutex::default(),
            streams: Semaphore::new(STREAMS).into(),
            requests: Semaphore::new(REQUESTS).into(),
            request_bytes: Semaphore::new(HELD_BYTES).into(),
            unsent_bytes: Arc::default(),
        });
        let own = lane.clone();
        lane.executor.spawn(async move { own.calls.retire_idle_threads().await });
        Ok(lane)
    }

    pub fn admit(&self) -> Result<Ticket, &'static str> {
        self.has_room_to_answer()?;
        let place = self.requests.clone().try_acquire_owned();
        let _place = place.map_err(|_| "you have more than the limit of 256 requests open")?;
        Ok(Ticket { _place, bytes: self.request_bytes.clone().try_acquire_many_owned(0).map_err(|_| TOO_MANY_BYTES)? })
    }

    pub fn has_room_to_answer(&self) -> Result<(), &'static str> {
        let why = "the answers that you have not yet read hold more than the limit of 256 MiB";
        if self.unsent_bytes.load(Relaxed) > HELD_BYTES { Err(why) } else { Ok(()) }
    }

    /// Counts part of an answer against the subject until it has left.
    pub fn outgoing(&self, bytes: Bytes) -> Bytes {
        self.unsent_bytes.fetch_add(bytes.len(), Relaxed);
        Bytes::from_owner(Unsent(bytes, self.unsent_bytes.clone()))
    }

    /// Does the work on the subject's thread, and drops it if the client leaves.
    pub async fn answer(&self, work: impl Future<Output = Response> + Send + 'static) -> Response {
        let (mut sender, receiver) = oneshot::channel();
        self.executor.spawn(async move {
            tokio::select! {
                response = work => drop(sender.send(response)),
                () = sender.closed() => {}
            }
        });
        receiver.await.unwrap_or_else(|_| refusal(StatusCode::INTERNAL_SERVER_ERROR, "the request crashed"))
    }
}
