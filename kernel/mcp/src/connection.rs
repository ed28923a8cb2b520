//! One client on a transport that carries whole messages both ways, in order.

use std::io;
use std::sync::Arc;

use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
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
        let connection = Connection { received: Arc::new(Mutex::new(received)), send: Arc::new(send) };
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
}

impl Transport<RoleServer> for Connection {
    type Error = io::Error;

    /// Sends at once: a message is then never left half sent, and no thread has to be woken.
    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        std::future::ready(serde_json::to_string(&message).map_err(io::Error::from).and_then(&*self.send))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.received.lock().await.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}
