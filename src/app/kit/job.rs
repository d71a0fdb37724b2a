//! Work that runs off the UI thread, and starts again only when its inputs change.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use eframe::egui::{Context, Id};

pub(crate) struct Job<K, T> {
    inputs: Option<K>,
    worker: Option<JobWorker<T>>,
    result: Option<T>,
}

impl<K, T> Default for Job<K, T> {
    fn default() -> Self {
        Self { inputs: None, worker: None, result: None }
    }
}

impl<K: PartialEq + Clone + Send + 'static, T: Send + 'static> Job<K, T> {
    /// The latest result, which is an earlier one while the work goes on. `work` is given the inputs and a
    /// function that says whether it is cancelled, which it is once the inputs have changed again.
    ///
    /// If `work` panics there is no result, and [`take_job_failure`] gives the reason.
    pub fn get(
        &mut self,
        context: &Context,
        inputs: K,
        work: impl FnOnce(K, &(dyn Fn() -> bool + Sync)) -> T + Send + 'static,
    ) -> Option<&T> {
        self.receive();
        if self.inputs.as_ref() != Some(&inputs) {
            self.inputs = Some(inputs.clone());
            self.worker = Some(JobWorker::start(context, move |is_cancelled| work(inputs, is_cancelled)));
        }
        self.result.as_ref()
    }

    /// What [`Self::get`] last gave.
    pub fn latest(&self) -> Option<&T> {
        self.result.as_ref()
    }

    pub fn is_running(&self) -> bool {
        self.worker.is_some()
    }

    fn receive(&mut self) {
        let Some(worker) = &self.worker else { return };
        self.result = match worker.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => return,
            // The worker has reported its failure. An earlier result must not pass for the answer to these inputs.
            Err(TryRecvError::Disconnected) => None,
        };
        self.worker = None;
    }
}

/// A thread at work. Dropping this tells the thread to give up.
struct JobWorker<T> {
    result: Receiver<T>,
    is_cancelled: Arc<AtomicBool>,
}

impl<T: Send + 'static> JobWorker<T> {
    fn start(context: &Context, work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let worker = Self { result, is_cancelled: Arc::clone(&is_cancelled) };
        let context = context.clone();
        thread::spawn(move || {
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(&|| is_cancelled.load(Ordering::Relaxed))));
            match outcome {
                Ok(result) => {
                    let is_wanted = sender.send(result).is_ok();
                    if is_wanted {
                        context.request_repaint();
                    }
                }
                Err(panic) => {
                    let failure = JobFailure::by(panic.as_ref());
                    context.data_mut(|data| data.insert_temp(failure_slot(), failure));
                    // The frame that tells of the failure must also find the job ended.
                    drop(sender);
                    context.request_repaint();
                }
            }
        });
        worker
    }
}

impl<T> Drop for JobWorker<T> {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

#[derive(Debug, Clone, Default, thiserror::Error)]
#[error("work in the background has stopped, because of a fault in the Workshop: {panic_message}")]
pub(crate) struct JobFailure {
    panic_message: String,
}

impl JobFailure {
    fn by(panic: &(dyn Any + Send)) -> Self {
        let literal = panic.downcast_ref::<&str>().copied();
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        Self { panic_message: literal.or(formatted).unwrap_or("its cause is unknown").to_owned() }
    }
}

/// The latest panic of any job, once. The window asks in every frame, so that no panel has to.
pub(crate) fn take_job_failure(context: &Context) -> Option<JobFailure> {
    context.data_mut(|data| data.remove_temp(failure_slot()))
}

fn failure_slot() -> Id {
    Id::unique("job failure")
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;

    const PATIENCE: Duration = Duration::from_secs(60);

    /// Asks as a panel does in every frame, until the work has ended.
    fn finished(job: &mut Job<u32, u32>, context: &Context, input: u32, work: fn(u32) -> u32) -> Option<u32> {
        let start = Instant::now();
        loop {
            let result = job.get(context, input, move |input, _| work(input)).copied();
            if !job.is_running() {
                return result;
            }
            assert!(start.elapsed() < PATIENCE);
            thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn work_is_done_again_only_when_its_inputs_change() {
        let context = Context::default();
        let mut job = Job::default();
        assert_eq!(finished(&mut job, &context, 1, |input| input + 10), Some(11));
        assert_eq!(finished(&mut job, &context, 1, |input| input + 20), Some(11));
        assert_eq!(finished(&mut job, &context, 2, |input| input + 20), Some(22));
        assert!(take_job_failure(&context).is_none());
    }

    #[test]
    fn new_inputs_tell_the_earlier_work_to_give_up() {
        let context = Context::default();
        let mut job = Job::default();
        let (sender, given_up) = mpsc::channel();
        job.get(&context, 1, move |input, is_cancelled| {
            while !is_cancelled() {
                thread::sleep(Duration::from_millis(1));
            }
            sender.send(()).unwrap();
            input
        });
        assert_eq!(finished(&mut job, &context, 2, |input| input), Some(2));
        given_up.recv_timeout(PATIENCE).unwrap();
    }

    #[test]
    fn a_panic_is_reported_once_and_takes_the_earlier_result_away() {
        let context = Context::default();
        let mut job = Job::default();
        assert_eq!(finished(&mut job, &context, 1, |input| input), Some(1));
        assert_eq!(finished(&mut job, &context, 2, |input| panic!("planted at {input}")), None);
        assert!(take_job_failure(&context).unwrap().to_string().ends_with("planted at 2"));
        assert!(take_job_failure(&context).is_none());
        assert_eq!(finished(&mut job, &context, 3, |input| input), Some(3));
    }
}
