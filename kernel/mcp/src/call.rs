//! A running call, between the handler and wherever the work is done.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use jacobian_runtime::{Caller, Reply};
use jacobian_values::Json;
use rmcp::model::ProgressNotificationParam;
use rmcp::service::{RequestContext, RoleServer};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use crate::Work;

const LONGEST_CALL: Duration = Duration::from_secs(150);

/// Runs work away from the handler, so that other requests and cancellations are still heard.
pub trait Invoker: Send + Sync + 'static {
    /// Returns soon. The work takes `call` as its caller, and ends with [`Call::finish`].
    fn start(&self, work: Work, call: Arc<Call>);
}

pub struct Call {
    cancelled: Arc<AtomicBool>,
    events: UnboundedSender<Event>,
}

enum Event {
    Progress { stage: String, elapsed: Duration, allowed: Duration },
    Finished { reply: Reply, text: String },
}

impl Call {
    pub fn finish(&self, mut reply: Reply) {
        let text = match &mut reply.structured {
            Json::String(resource) => std::mem::take(resource),
            _ => reply.text(),
        };
        // Nobody listens to a cancelled call.
        _ = self.events.send(Event::Finished { text, reply });
    }

    /// Ends once nobody waits for the reply.
    pub async fn abandoned(&self) {
        self.events.closed().await;
    }
}

impl Caller for Call {
    fn cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    fn progress(&self, stage: &str, elapsed: Duration, allowed: Duration) {
        _ = self.events.send(Event::Progress { stage: stage.to_owned(), elapsed, allowed });
    }

    fn longest_call(&self) -> Option<Duration> {
        Some(LONGEST_CALL)
    }
}

/// Stops the work however the handler leaves: by a cancellation, or by being dropped with its connection.
struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// The reply and its text, or `None` if the call was cancelled or lost.
pub(crate) async fn run(
    invoker: &dyn Invoker,
    work: Work,
    context: RequestContext<RoleServer>,
) -> Option<(Reply, String)> {
    let (events, mut received) = unbounded_channel();
    let guard = CancelOnDrop(Arc::default());
    invoker.start(work, Arc::new(Call { cancelled: guard.0.clone(), events }));
    loop {
        let event = tokio::select! {
            event = received.recv() => event?,
            () = context.ct.cancelled() => return None,
        };
        match (event, context.meta.get_progress_token()) {
            (Event::Finished { reply, text }, _) => return Some((reply, text)),
            (Event::Progress { stage, elapsed, allowed }, Some(token)) => {
                let progress = ProgressNotificationParam::new(token, elapsed.as_secs_f64());
                // Progress that cannot be sent is no reason to stop the work.
                _ = context.peer.notify_progress(progress.with_total(allowed.as_secs_f64()).with_message(stage)).await;
            }
            (Event::Progress { .. }, None) => {}
        }
    }
}
