//! Choosing the pair on which to split a node.

use super::model::Model;
use super::smoothing::{Smoother, Softness};
use crate::graph::group;

/// The likeliest pair of the row that has most weight at stake and is still unsure of its pair.
/// The model must have a row.
pub(super) fn choose(model: &Model, smoother: &Smoother, temperature: f64) -> usize {
    let soft = Softness::new(temperature);
    let mut stakes: Vec<f64> = model
        .pair_savings
        .iter()
        .map(|&saving| 1.0 + 1.5 * saving as f64)
        .collect();
    for (constraint, &owner) in model.owners.iter().enumerate() {
        let savings = smoother
            .members(constraint)
            .iter()
            .map(|&link| model.links[link as usize].saving);
        stakes[owner as usize] += savings.max().unwrap_or(0) as f64;
    }
    let scored = (0..model.shape()[0]).map(|row| {
        let places = group(&smoother.row_starts, row);
        let likeliest = smoother.likeliest(row);
        let odds = |place: usize| soft.exp(smoother.pairs[place] - smoother.pairs[likeliest]);
        let mass: f64 = places.clone().map(odds).sum();
        let stake = places.map(|place| odds(place) * stakes[place]).sum::<f64>() / mass;
        let doubt = (1.001 - 1.0 / mass).min(0.5);
        (stake * doubt.sqrt().sqrt(), likeliest)
    });
    scored
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(0, |(_, place)| place)
}
