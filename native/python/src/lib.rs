//! The native half of the Python library: calls that leave the interpreter free, and obey Ctrl-C.

mod convert;
mod store;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use jacobian_runtime::memory::Metered;
use jacobian_runtime::{Caller, Reply, Runtime, SystemClock};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: Metered<std::alloc::System> = Metered(std::alloc::System);

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
    let (store, clock) = (Arc::new(store::Layered::default()), Arc::new(SystemClock::default()));
    jacobian_provers::attach(Runtime::new(jacobian_catalog::capabilities(), store, clock))
});

/// Room for the deepest nesting that a request may have.
const STACK_BYTES: usize = 8 << 20;
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Default)]
struct Interrupt(AtomicBool);

impl Caller for Interrupt {
    fn cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Only the main thread can hear a signal, so the work goes to another while this one listens.
fn interruptibly(py: Python, work: impl FnOnce(Arc<dyn Caller>) -> Reply + Send + 'static) -> PyResult<Reply> {
    let (interrupt, (sender, receiver)) = (Arc::<Interrupt>::default(), mpsc::channel());
    let caller = interrupt.clone();
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(work(caller)).is_ok())?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(SIGNAL_INTERVAL) {
                Ok(reply) => return Ok(reply),
                Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the call crashed")),
                Err(RecvTimeoutError::Timeout) => {
                    Python::attach(|py| py.check_signals()).inspect_err(|_| interrupt.0.store(true, Relaxed))?;
                }
            }
        }
    })
}

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;
    use std::time::Duration;

    use jacobian_runtime::Reply;
    use jacobian_values::Json;
    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;
    use pyo3::types::PyDict;

    use super::convert::{from_python, to_python, with_numbers};
    use super::{RUNTIME, interruptibly};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// A reply, kept in Rust until Python asks for a form of it.
    #[pyclass(frozen)]
    struct Answer(Json);

    #[pymethods]
    impl Answer {
        #[pyo3(signature = (field = None))]
        fn json<'py>(&self, py: Python<'py>, field: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
            to_python(py, field.map_or(&self.0, |field| &self.0[field]))
        }

        fn output<'py>(&self, fraction: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
            with_numbers(&self.0["output"], fraction)
        }
    }

    #[pyfunction]
    fn set_cvc5_host(program: OsString, arguments: Vec<OsString>) {
        jacobian_provers::set_cvc5_host(program, arguments);
    }

    #[pyfunction]
    fn serve_cvc5(folder: PathBuf) {
        jacobian_provers::serve_cvc5(&folder)
    }

    #[pyfunction]
    fn catalog() -> Answer {
        Answer(RUNTIME.catalog())
    }

    #[pyfunction]
    fn capability_ids() -> Vec<&'static str> {
        RUNTIME.capabilities().iter().map(|capability| capability.listing().id).collect()
    }

    #[pyfunction]
    fn describe(arguments: &Bound<PyDict>, adapt: &Bound<PyAny>) -> PyResult<Answer> {
        Ok(Answer(RUNTIME.describe(from_python(arguments, adapt)?).structured))
    }

    #[pyfunction]
    fn invoke(arguments: &Bound<PyDict>, adapt: &Bound<PyAny>) -> PyResult<Answer> {
        let (py, arguments) = (arguments.py(), from_python(arguments, adapt)?);
        Ok(Answer(interruptibly(py, |caller| RUNTIME.invoke(arguments, caller))?.structured))
    }

    #[pyfunction]
    fn workspace(tool: &str, arguments: &Bound<PyDict>, adapt: &Bound<PyAny>) -> PyResult<Answer> {
        let tool = serde_json::from_value(tool.into()).map_err(|error| PyValueError::new_err(error.to_string()))?;
        let (py, arguments) = (arguments.py(), from_python(arguments, adapt)?);
        Ok(Answer(interruptibly(py, move |caller| RUNTIME.workspace(tool, arguments, caller))?.structured))
    }

    #[pyfunction]
    fn markdown(py: Python, workspace_id: &str) -> Answer {
        let page = |text: String| Json::from_iter([("markdown", text)]);
        let text = py.detach(|| RUNTIME.workspace_markdown(workspace_id));
        Answer(text.map_or_else(|problem| Reply::refusal(problem).structured, page))
    }

    /// The file's text, or a refusal.
    #[pyfunction]
    fn export(py: Python, uri: &str) -> Answer {
        let file = |text: String| Json::from_iter([("file", text)]);
        Answer(py.detach(|| RUNTIME.export(uri)).map_or_else(|problem| Reply::refusal(problem).structured, file))
    }

    #[pyfunction]
    fn replay(py: Python, file: &[u8]) -> PyResult<Answer> {
        let file = file.to_vec();
        Ok(Answer(interruptibly(py, move |caller| RUNTIME.replay(&file, Duration::MAX, caller))?.structured))
    }
}
