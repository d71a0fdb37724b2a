//! Work that runs off the UI thread, and starts again only when its inputs change.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use eframe::egui::Context;

/// Tells the thread to give up when it is dropped.
struct Running<T>(Receiver<T>, Arc<AtomicBool>);

impl<T> Drop for Running<T> {
    fn drop(&mut self) {
        self.1.store(true, Ordering::Relaxed);
    }
}

pub(crate) struct Job<K, T> {
    inputs: Option<K>,
    running: Option<Running<T>>,
    result: Option<T>,
}

impl<K, T> Default for Job<K, T> {
    fn default() -> Self {
        Self { inputs: None, running: None, result: None }
    }
}

impl<K: PartialEq + Clone + Send + 'static, T: Send + 'static> Job<K, T> {
    /// The latest result, which is an earlier one while the work goes on. `work` is given the inputs and a
    /// function that says whether they have changed since, in which case its result is no longer wanted.
    pub fn get(
        &mut self,
        context: &Context,
        inputs: K,
        work: impl FnOnce(K, &(dyn Fn() -> bool + Sync)) -> T + Send + 'static,
    ) -> Option<&T> {
        match self.running.as_ref().map(|running| running.0.try_recv()) {
            Some(Ok(result)) => (self.result, self.running) = (Some(result), None),
            Some(Err(TryRecvError::Disconnected)) => (self.result, self.running) = (None, None),
            _ => {}
        }
        if self.inputs.as_ref() != Some(&inputs) {
            let ((sender, receiver), cancelled, waker) =
                (mpsc::channel(), Arc::new(AtomicBool::new(false)), context.clone());
            (self.inputs, self.running) = (Some(inputs.clone()), Some(Running(receiver, cancelled.clone())));
            std::thread::spawn(move || {
                if sender.send(work(inputs, &|| cancelled.load(Ordering::Relaxed))).is_ok() {
                    waker.request_repaint();
                }
            });
        }
        self.result.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }
}
