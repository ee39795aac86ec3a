//! The batch under `gridlaw.VectorEnv`. Python makes the arrays, so that a lack of memory is an exception.

use numpy::{
    IntoPyArray, PyArray1, PyReadonlyArray2, PyReadwriteArray1, PyReadwriteArray2, PyReadwriteArray3,
};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::Seed;
use crate::batch::{Failure, Outputs, Slice, check_actions, observe_all};
use crate::env_config::EnvConfig;
use crate::episode::{Episode, StoredEpisode};
use crate::errors::{located, rules_error};
use crate::match_state::PyMatch;

#[pyclass(module = "gridlaw._native", name = "Batch")]
pub struct PyBatch {
    config: Py<EnvConfig>,
    episodes: Vec<Episode>,
}

/// The arrays of [`Outputs`], in its order.
#[derive(FromPyObject)]
struct StepArrays<'py>(
    PyReadwriteArray3<'py, f32>,
    PyReadwriteArray3<'py, bool>,
    PyReadwriteArray2<'py, f32>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray2<'py, bool>,
);

#[pymethods]
impl PyBatch {
    #[new]
    fn new(py: Python, config: Py<EnvConfig>, seeds: Vec<Seed>) -> PyResult<PyBatch> {
        let start = |(index, &Seed(seed)): (usize, &Seed)| {
            Episode::new(config.get(), seed).map_err(|error| Failure { index, seed, error })
        };
        let episodes = py.detach(|| seeds.iter().enumerate().map(start).collect::<Result<_, _>>());
        Ok(PyBatch { episodes: episodes.map_err(|failure| failure_error(py, failure))?, config })
    }

    #[getter]
    fn seeds(&self) -> Vec<u64> {
        self.episodes.iter().map(Episode::seed).collect()
    }

    fn observe(
        &self,
        py: Python,
        mut observations: PyReadwriteArray3<f32>,
        mut masks: PyReadwriteArray3<bool>,
    ) -> PyResult<()> {
        let (config, count) = (self.config.get(), self.episodes.len());
        let (observations, masks) = (observations.as_slice_mut()?, masks.as_slice_mut()?);
        let (observed, masked) = (observations.len() / count, masks.len() / count);
        let parts = observations.chunks_mut(observed).zip(masks.chunks_mut(masked));
        py.detach(|| {
            for (episode, (observations, masks)) in self.episodes.iter().zip(parts) {
                observe_all(config, episode, observations, masks);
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
        threads: usize,
    ) -> PyResult<Vec<(usize, Bound<'py, PyArray1<f32>>)>> {
        let (config, episodes, actions) = (self.config.get(), &mut self.episodes[..], actions.as_slice()?);
        let outputs = Outputs {
            observations: arrays.0.as_slice_mut()?,
            masks: arrays.1.as_slice_mut()?,
            rewards: arrays.2.as_slice_mut()?,
            terminated: arrays.3.as_slice_mut()?,
            truncated: arrays.4.as_slice_mut()?,
            seats_terminated: arrays.5.as_slice_mut()?,
        };
        let stepped = py.detach(|| {
            check_actions(config, episodes, actions)?;
            Ok(Slice { config, first: 0, batch_size: episodes.len(), episodes, actions, outputs }
                .step(threads))
        });
        let stepped = stepped
            .map_err(|(index, seat, error)| located(py, error, &format!("in actions[{index}, {seat}]")))?;
        let truncated = stepped.map_err(|failure| failure_error(py, failure))?;
        Ok(truncated.into_iter().map(|(index, last)| (index, last.into_pyarray(py))).collect())
    }

    fn to_match(&self, py: Python, index: usize) -> PyResult<PyMatch> {
        let config = self.config.get();
        PyMatch::of(config.game.bind(py), self.episodes[index].transcript(config).map_err(rules_error)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let stored = Vec::from_iter(self.episodes.iter().map(Episode::store));
        (py.get_type::<PyBatch>(), (&self.config, Vec::<u64>::new()), stored).into_pyobject(py)
    }

    fn __setstate__(&mut self, stored: Vec<StoredEpisode>) -> PyResult<()> {
        let restore = |stored| Episode::restore(self.config.get(), stored);
        self.episodes = stored.into_iter().map(restore).collect::<PyResult<_>>()?;
        Ok(())
    }
}

fn failure_error(py: Python, Failure { index, seed, error }: Failure) -> PyErr {
    located(py, rules_error(error), &format!("in match {index}, whose seed is {seed}"))
}
