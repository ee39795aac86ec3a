//! A thread for one kind of slow work, which a newer job makes stale.

use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::thread;

use crate::base::cancellation::Cancellation;

pub(super) struct Worker<Job> {
    jobs: Sender<(Job, Cancellation)>,
    latest: Mutex<Cancellation>,
}

impl<Job: Send + 'static> Worker<Job> {
    /// `work` gets all the jobs that are waiting, oldest first. It is cancelled when another one arrives.
    pub fn spawn(mut work: impl FnMut(Vec<Job>, &Cancellation) + Send + 'static) -> Worker<Job> {
        let (jobs, waiting) = mpsc::channel();
        thread::spawn(move || {
            while let Ok((first, mut cancellation)) = waiting.recv() {
                let mut batch = vec![first];
                for (job, later) in waiting.try_iter() {
                    batch.push(job);
                    cancellation = later;
                }
                work(batch, &cancellation);
            }
        });
        Worker { jobs, latest: Mutex::default() }
    }

    /// A worker for which only the newest job counts.
    pub fn for_newest(mut work: impl FnMut(Job, &Cancellation) + Send + 'static) -> Worker<Job> {
        Worker::spawn(move |mut jobs, cancellation| {
            if let Some(newest) = jobs.pop() {
                work(newest, cancellation);
            }
        })
    }

    pub fn send(&self, job: Job) {
        let mut latest = self.latest.lock().expect("sending does not panic");
        std::mem::take(&mut *latest).cancel();
        _ = self.jobs.send((job, latest.clone()));
    }
}

impl<Job> Drop for Worker<Job> {
    fn drop(&mut self) {
        if let Ok(latest) = self.latest.get_mut() {
            latest.cancel();
        }
    }
}
