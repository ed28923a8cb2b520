//! One client on a transport that carries whole messages both ways, in order.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, MutexGuard};

use rmcp::model::{ClientJsonRpcMessage, ClientNotification, JsonRpcMessage, RequestId, ServerJsonRpcMessage};
use rmcp::service::ServerInitializeError;
use rmcp::transport::Transport;
use rmcp::{RoleServer, ServiceExt};
use tokio::sync::Mutex;
use tokio::sync::mpsc::UnboundedReceiver;

use crate::Handler;

impl Handler {
    /// Serves until the messages end. `send` takes the JSON of each outgoing one.
    pub async fn converse(
        self,
        received: UnboundedReceiver<ClientJsonRpcMessage>,
        send: impl Fn(String) -> io::Result<()> + Send + Sync + 'static,
    ) -> io::Result<()> {
        let connection =
            Connection { received: Arc::new(Mutex::new(received)), send: Arc::new(send), open: Arc::default() };
        loop {
            match self.clone().serve(connection.clone()).await {
                Ok(running) => return running.waiting().await.map(drop).map_err(io::Error::other),
                Err(ServerInitializeError::ConnectionClosed(_)) => return Ok(()),
                Err(error @ ServerInitializeError::TransportError { .. }) => return Err(io::Error::other(error)),
                // The client has had its error, and may try another handshake.
                Err(_) => {}
            }
        }
    }
}

#[derive(Clone)]
struct Connection {
    received: Arc<Mutex<UnboundedReceiver<ClientJsonRpcMessage>>>,
    send: Arc<dyn Fn(String) -> io::Result<()> + Send + Sync>,
    open: Arc<std::sync::Mutex<OpenRequests>>,
}

impl Connection {
    fn open(&self) -> MutexGuard<'_, OpenRequests> {
        self.open.lock().expect("no holder panics")
    }
}

/// rmcp sees each request under a number of our own. Given one id twice, it would drop a reply, or answer the later
/// request with the earlier one's.
#[derive(Default)]
struct OpenRequests {
    /// The client's id for each number.
    ids: BTreeMap<i64, RequestId>,
    latest: i64,
}

impl OpenRequests {
    fn renumber(&mut self, message: &mut ClientJsonRpcMessage) {
        match message {
            JsonRpcMessage::Request(request) => {
                self.latest += 1;
                self.ids.insert(self.latest, std::mem::replace(&mut request.id, RequestId::Number(self.latest)));
            }
            JsonRpcMessage::Notification(notice) => {
                if let ClientNotification::CancelledNotification(cancel) = &mut notice.notification {
                    let meant = cancel.params.request_id.take();
                    let oldest = self.ids.extract_if(.., |_, id| meant.as_ref() == Some(id)).next();
                    cancel.params.request_id = oldest.map(|(number, _)| RequestId::Number(number));
                }
            }
            _ => {}
        }
    }

    /// False for the reply to a request that has been cancelled.
    fn restore(&mut self, message: &mut ServerJsonRpcMessage) -> bool {
        let id = match message {
            JsonRpcMessage::Response(response) => Some(&mut response.id),
            JsonRpcMessage::Error(error) => error.id.as_mut(),
            _ => None,
        };
        let Some(id) = id else { return true };
        let RequestId::Number(number) = *id else { return true };
        self.ids.remove(&number).map(|original| *id = original).is_some()
    }
}

impl Transport<RoleServer> for Connection {
    type Error = io::Error;

    /// Sends at once: a message is then never left half sent, and no thread has to be woken.
    fn send(&mut self, mut message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let is_due = self.open().restore(&mut message);
        let sent = is_due.then(|| (self.send)(serde_json::to_string(&message)?));
        std::future::ready(sent.unwrap_or(Ok(())))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        let mut message = self.received.lock().await.recv().await?;
        self.open().renumber(&mut message);
        Some(message)
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}
