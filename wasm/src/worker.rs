//! The browser Worker's side of the playground. The page sends one request at a time.

use jacobian_check::EVIDENCE_LIMIT;
use js_sys::{Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, DedicatedWorkerGlobalScope, MessageEvent};

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(field: &str, text: &str) {
    let message = Object::new();
    Reflect::set(&message, &field.into(), &text.into()).unwrap_throw();
    scope().post_message(&message).unwrap_throw();
}

/// The file is read here, so that a large one never passes through the page.
async fn replay(file: Blob) -> Result<String, String> {
    if file.size() > EVIDENCE_LIMIT as f64 {
        return Err("The file is larger than the limit of 1 GiB.".to_owned());
    }
    post("stage", "reading");
    let content = JsFuture::from(file.array_buffer()).await;
    let content = content.map_err(|_| "The browser cannot read this file. It may be a folder, or have moved.")?;
    post("stage", "checking");
    Ok(crate::replay(&Uint8Array::new(&content).to_vec()))
}

/// A request is `{replay}` or `{kernel}`. Serde would add its messages and float printing to the replay build.
async fn answer(request: JsValue) -> Result<String, String> {
    let field = |name: &str| Reflect::get(&request, &name.into()).unwrap_or_default();
    match field("replay").dyn_into() {
        Ok(file) => replay(file).await,
        #[cfg(feature = "kernel")]
        Err(_) => kernel::answer(serde_wasm_bindgen::from_value(field("kernel")).map_err(|error| error.to_string())?),
        #[cfg(not(feature = "kernel"))]
        Err(_) => Err("The request has no file to replay.".to_owned()),
    }
}

/// Makes this Worker answer each message with `{stage}` any number of times, and then `{answer}` or `{failure}`.
#[wasm_bindgen]
pub fn serve() {
    let listener = Closure::<dyn Fn(MessageEvent)>::new(|event: MessageEvent| {
        spawn_local(async move {
            match answer(event.data()).await {
                Ok(answer) => post("answer", &answer),
                Err(why) => post("failure", &why),
            }
        });
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
}

#[cfg(feature = "kernel")]
mod kernel {
    use std::sync::Arc;
    use std::time::Duration;

    use jacobian_runtime::{Caller, Runtime};
    use jacobian_values::{Budget, Problem};
    use serde::Deserialize;

    use super::post;
    use crate::kernel::{Kernel, respond};

    /// A larger input is not worth showing.
    const LARGEST_SHOWN_INPUT: usize = 256 << 10;

    #[derive(Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub(super) enum Request {
        Catalog,
        Describe(String),
        Invoke(String),
        /// The input of the result with this URI, as the kernel read it.
        Input(String),
        Export(String),
    }

    struct Page;

    impl Caller for Page {
        fn progress(&self, stage: &str, _: Duration, _: Duration) {
            post("stage", stage);
        }
    }

    thread_local! {
        static KERNEL: Kernel = Kernel::new();
    }

    pub(super) fn answer(request: Request) -> Result<String, String> {
        let answer = KERNEL.with(|kernel| match request {
            Request::Catalog => Ok(kernel.catalog()),
            Request::Describe(arguments) => Ok(kernel.describe(&arguments)),
            Request::Invoke(arguments) => Ok(respond(&arguments, |read| kernel.0.invoke(read, Arc::new(Page)))),
            Request::Input(uri) => input(&kernel.0, &uri),
            Request::Export(uri) => kernel.0.export(&uri),
        });
        answer.map_err(|problem| problem.to_string())
    }

    fn input(runtime: &Runtime, uri: &str) -> Result<String, Problem> {
        let origin = runtime.result(uri, &Budget::unlimited())?.origin;
        let part = origin.map(|origin| runtime.read(&origin.input.uri())).transpose()?;
        Ok(part.filter(|part| part.len() <= LARGEST_SHOWN_INPUT).unwrap_or_else(|| "null".to_owned()))
    }
}
