//! The batch under `gridlaw.VectorEnv`. Python makes the arrays, so that a lack of memory is an exception.

use std::thread;

use numpy::{PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2, PyReadwriteArray3};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::env_config::EnvConfig;
use crate::episodes::{Episodes, StoredEpisode};
use crate::errors::{located, rules_error};
use crate::match_state::PyMatch;
use crate::shard::{Failure, LastObservations, Outputs, Shard, take};

#[pyclass(module = "gridlaw._native", name = "Batch")]
pub struct PyBatch {
    config: Py<EnvConfig>,
    /// One for each thread. All but the last have as many matches as the first.
    shards: Vec<Shard>,
    matches: usize,
}

/// The arrays of [`Outputs`], in its order.
#[derive(FromPyObject)]
struct StepArrays<'py>(
    PyReadwriteArray3<'py, u8>,
    PyReadwriteArray3<'py, u8>,
    PyReadwriteArray2<'py, f32>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray2<'py, bool>,
);

#[pymethods]
impl PyBatch {
    #[new]
    fn new(py: Python, config: Py<EnvConfig>, seeds: Vec<u64>, threads: usize) -> PyResult<PyBatch> {
        let share = seeds.len().div_ceil(threads);
        let start = |(place, seeds)| Shard::new(config.get(), place * share, seeds);
        let shards = py.detach(|| seeds.chunks(share).enumerate().map(start).collect::<Result<_, _>>());
        Ok(PyBatch {
            shards: shards.map_err(|failure| failure_error(py, failure))?,
            matches: seeds.len(),
            config,
        })
    }

    #[getter]
    fn seeds(&self) -> Vec<u64> {
        self.each_episode(Episodes::seed)
    }

    /// Both arrays are given as their bytes.
    fn observe(
        &self,
        py: Python,
        mut observations: PyReadwriteArray3<u8>,
        mut masks: PyReadwriteArray3<u8>,
    ) -> PyResult<()> {
        let (mut observations, mut masks) = (observations.as_slice_mut()?, masks.as_slice_mut()?);
        py.detach(|| {
            for shard in &self.shards {
                let (count, left) = (shard.episodes.len(), self.matches - shard.first);
                shard.observe(
                    self.config.get(),
                    take(&mut observations, count, left),
                    take(&mut masks, count, left),
                );
            }
        });
        Ok(())
    }

    fn draw_actions(&self, py: Python, seed: u64, mut actions: PyReadwriteArray2<i64>) -> PyResult<()> {
        let (seats, actions) = (self.config.get().seats(), actions.as_slice_mut()?);
        py.detach(|| {
            for shard in &self.shards {
                shard.draw_actions(seats, seed, &mut actions[shard.entries(seats)]);
            }
        });
        Ok(())
    }

    /// Gives the last observations of each match that was truncated.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray2<i64>,
        mut arrays: StepArrays,
    ) -> PyResult<Vec<(usize, Bound<'py, PyAny>)>> {
        let actions = actions.as_slice()?;
        let outputs = Outputs {
            observations: arrays.0.as_slice_mut()?,
            masks: arrays.1.as_slice_mut()?,
            rewards: arrays.2.as_slice_mut()?,
            terminated: arrays.3.as_slice_mut()?,
            truncated: arrays.4.as_slice_mut()?,
            seats_terminated: arrays.5.as_slice_mut()?,
        };
        let stepped = py.detach(|| self.check(actions).map(|()| self.step_shards(actions, outputs)));
        let stepped = stepped
            .map_err(|(index, seat, error)| located(py, error, &format!("in actions[{index}, {seat}]")))?;
        let truncated = stepped.map_err(|failure| failure_error(py, failure))?;
        let encoder = &self.config.get().encoder;
        truncated.into_iter().map(|(index, last)| Ok((index, encoder.to_array(py, last)?))).collect()
    }

    fn to_match(&self, py: Python, index: usize) -> PyResult<PyMatch> {
        let (config, shard) = (self.config.get(), &self.shards[index / self.shards[0].episodes.len()]);
        let transcript = shard.episodes.transcript(config, index - shard.first).map_err(rules_error)?;
        PyMatch::of(config.game.bind(py), transcript)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let arguments = (&self.config, self.seeds(), self.shards.len());
        (py.get_type::<PyBatch>(), arguments, self.each_episode(Episodes::store)).into_pyobject(py)
    }

    fn __setstate__(&mut self, stored: Vec<StoredEpisode>) -> PyResult<()> {
        let mut stored = stored.into_iter();
        for Shard { episodes, .. } in &mut self.shards {
            for (index, episode) in (0..episodes.len()).zip(&mut stored) {
                episodes.restore(index, episode).map_err(rules_error)?;
            }
        }
        Ok(())
    }
}

impl PyBatch {
    fn each_episode<T>(&self, ask: fn(&Episodes, usize) -> T) -> Vec<T> {
        let episodes = self.shards.iter().map(|shard| &shard.episodes);
        episodes.flat_map(|episodes| (0..episodes.len()).map(move |index| ask(episodes, index))).collect()
    }

    fn check(&mut self, actions: &[i64]) -> Result<(), (usize, usize, PyErr)> {
        let config = self.config.get();
        self.shards
            .iter_mut()
            .try_for_each(|shard| shard.check(config, &actions[shard.entries(config.seats())]))
    }

    /// The threads last for one step only, since a pool of them would not survive a `fork`.
    fn step_shards(
        &mut self,
        actions: &[i64],
        mut outputs: Outputs,
    ) -> Result<Vec<LastObservations>, Failure> {
        let (config, seed_step) = (self.config.get(), self.matches as u64);
        let mut jobs = self.shards.iter_mut().map(|shard| {
            let (actions, outputs) =
                (&actions[shard.entries(config.seats())], outputs.split_off(shard.episodes.len()));
            move || shard.step(config, actions, seed_step, outputs)
        });
        thread::scope(|scope| {
            let own = jobs.next().expect("a batch has a match");
            let helpers = Vec::from_iter(jobs.map(|job| scope.spawn(job)));
            let mut truncated = own()?;
            for helper in helpers {
                truncated.extend(helper.join().expect("stepping a match does not panic")?);
            }
            Ok(truncated)
        })
    }
}

fn failure_error(py: Python, Failure { index, seed, error }: Failure) -> PyErr {
    located(py, rules_error(error), &format!("in match {index}, whose seed is {seed}"))
}
