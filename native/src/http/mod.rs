//! MCP over HTTP, for several subjects.
//!
//! One thread moves bytes and checks each request's headers. All else happens in the subject's own [`lane`].

mod access;
mod calls;
mod front;
mod lane;
mod log;
mod response;
mod sse;
mod streamable;

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use jacobian_command::Http;
use jacobian_runtime::Runtime;
use serde_json::json;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use self::front::Front;
use crate::stdio::GRACE;

/// How long a connection may be idle, or take over a request's headers. Proxies keep theirs for less.
const IDLE: Duration = Duration::from_secs(130);
const LARGEST_HEAD: usize = 64 << 10;

/// Serves until SIGTERM or Ctrl-C.
pub fn serve(runtime: Runtime, state: &Path, address: &str, options: Http) -> io::Result<()> {
    let executor = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = executor.block_on(async {
        let address = address.parse::<u16>().map_or(address.to_owned(), |port| format!("127.0.0.1:{port}"));
        let unable = |error: io::Error| io::Error::other(format!("cannot listen on {address}: {error}"));
        let listener = TcpListener::bind(&address).await.map_err(unable)?;
        let address = listener.local_addr()?;
        let (front, stop) = (Arc::new(Front::new(runtime, state, address, options)?), stop_signal()?);
        log::event("listening", json!({"url": format!("http://{address}/mcp"), "version": env!("CARGO_PKG_VERSION")}));
        front.warn_of_gaps(address);
        let mut connections = JoinSet::new();
        tokio::select! {
            () = stop => drop(listener),
            never = accept(&listener, &front, &mut connections) => match never {},
        }
        log::event("stopping", json!({}));
        front.shutdown.closing.cancel();
        let mut ended = pin!(async { while connections.join_next().await.is_some() {} });
        if timeout(GRACE, &mut ended).await.is_err() {
            front.shutdown.cancel_calls();
            _ = timeout(GRACE, ended).await;
        }
        log::event("stopped", json!({}));
        Ok(())
    });
    executor.shutdown_background();
    served
}

async fn accept(listener: &TcpListener, front: &Arc<Front>, connections: &mut JoinSet<()>) -> Infallible {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => drop(connections.spawn(converse(stream, peer, front.clone()))),
            // Most often there is no descriptor left, until some connection ends.
            Err(error) => {
                log::event("accept_failed", json!({"error": error.to_string()}));
                sleep(Duration::from_millis(100)).await;
            }
        }
        while connections.try_join_next().is_some() {}
    }
}

async fn converse(stream: TcpStream, peer: SocketAddr, front: Arc<Front>) {
    _ = stream.set_nodelay(true);
    let service = service_fn(|request| async { Ok::<_, Infallible>(front.answer(request, peer).await) });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(IDLE).max_buf_size(LARGEST_HEAD);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
    // A connection that breaks is its client's affair.
    if front.shutdown.closing.run_until_cancelled(connection.as_mut()).await.is_none() {
        connection.as_mut().graceful_shutdown();
        _ = connection.await;
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
