//! Choosing the pair on which to split a node. Any choice is correct, and this one is only quick.

use super::model::Model;
use super::smoothing::Smoother;
use super::softness::Softness;

/// The likeliest pair of the row that has most weight at stake and is still unsure of its pair.
/// The model must have a row.
pub(super) fn choose(model: &Model, smoother: &Smoother, temperature: f64) -> usize {
    let soft = Softness::new(temperature);
    let stakes = stakes(model, smoother);
    let scored = (0..model.rows()).map(|row| {
        let places = smoother.row(row);
        let likeliest = smoother.likeliest(row);
        let odds = |place: usize| soft.exp(smoother.pairs[place] - smoother.pairs[likeliest]);
        let mass: f64 = places.clone().map(odds).sum();
        let stake = places.map(|place| odds(place) * stakes[place]).sum::<f64>() / mass;
        // The likeliest pair has the probability 1/mass.
        let doubt = (1.001 - 1.0 / mass).min(0.5);
        (stake * doubt.sqrt().sqrt(), likeliest)
    });
    let best = scored.max_by(|(a, _), (b, _)| a.total_cmp(b));
    best.map_or(0, |(_, place)| place)
}

/// About how much each pair can save: its own saving, and the best link of each of its constraints.
fn stakes(model: &Model, smoother: &Smoother) -> Vec<f64> {
    let own = model.pair_savings.iter();
    let mut stakes: Vec<f64> = own.map(|&saving| 1.0 + 1.5 * saving as f64).collect();
    for (constraint, &owner) in model.owners.iter().enumerate() {
        let links = smoother.members(constraint).iter();
        let savings = links.map(|&link| model.links[link as usize].saving);
        stakes[owner as usize] += savings.max().unwrap_or(0) as f64;
    }
    stakes
}
