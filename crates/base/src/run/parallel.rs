//! Work on several threads whose result does not depend on how many there are.

use std::sync::{Mutex, PoisonError};

use super::Run;

impl Run {
    /// `work` on each task, with the results in the tasks' order.
    #[doc(hidden)]
    pub fn map<T: Send, R: Send>(
        &self,
        tasks: impl IntoIterator<Item = T, IntoIter: Send>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        self.map_with(tasks, || (), |(), task| work(task))
    }

    /// As [`Run::map`], with scratch space for each thread.
    #[doc(hidden)]
    pub fn map_with<T: Send, S, R: Send>(
        &self,
        tasks: impl IntoIterator<Item = T, IntoIter: Send>,
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T) -> R + Sync,
    ) -> Vec<R> {
        let tasks = tasks.into_iter();
        let threads = self.threads.min(tasks.size_hint().1.unwrap_or(usize::MAX));
        if threads <= 1 {
            let mut scratch = scratch();
            return tasks.map(|task| work(&mut scratch, task)).collect();
        }
        let queue = Mutex::new(tasks.enumerate());
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let worker = || {
            let mut scratch = scratch();
            std::iter::from_fn(next).map(|(index, task)| (index, work(&mut scratch, task))).collect::<Vec<_>>()
        };
        let mut results = std::thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let helpers: Vec<_> =
                (1..threads).filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, worker).ok()).collect();
            let mut results = worker();
            for helper in helpers {
                results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            results
        });
        results.sort_unstable_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Two jobs, side by side if there is a thread for each.
    #[doc(hidden)]
    pub fn join<A: Send, B>(&self, first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B) -> (A, B) {
        if self.threads <= 1 {
            return (first(), second());
        }
        // The job waits here for whoever comes to it, since the system may refuse a thread.
        let waiting = Mutex::new(Some(first));
        let take_up = || waiting.lock().unwrap_or_else(PoisonError::into_inner).take().map(|first| first());
        std::thread::scope(|scope| {
            let helper = std::thread::Builder::new().spawn_scoped(scope, take_up);
            let second = second();
            let first = match helper {
                Ok(helper) => helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                Err(_) => take_up(),
            };
            (first.expect("the job is taken up once"), second)
        })
    }
}
