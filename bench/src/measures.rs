//! The measures other than wd.

use std::time::Duration;

use upstar::{Budget, Game, Graph, Interval, Measure};

use crate::distances::game;
use crate::{baseline, collections, timed};

const ED_PAIRS: usize = 10;

fn measure(measure: Measure, [g, h]: [Game; 2], seconds: f64) -> (Interval, f64) {
    let budget = Budget::default().with_time(Duration::from_secs_f64(seconds));
    timed(|| {
        measure
            .between(&g.into(), &h.into(), &budget)
            .expect("they are short")
    })
}

pub fn resolution() {
    println!("| Terms n and n + 1 | All n to 50 | The slowest | rd at n = 50 |\n|---|---|---|---|");
    for term in [
        "n", "1/2^n", "^[n]", "^<n>", "Chi(n)", "Psi(n)", "H1(n)", "H2(n)",
    ] {
        let pair = |n: usize| [n, n + 1].map(|n| game(&format!("n := {n}; {term}")));
        let runs: Vec<_> = (1..=50)
            .map(|n| measure(Measure::Rd, pair(n), 10.0))
            .collect();
        assert!(runs.iter().all(|run| run.0.exact().is_some()), "not exact");
        let (total, slowest) = (
            runs.iter().map(|run| run.1).sum::<f64>(),
            runs.iter().map(|run| run.1).fold(0.0, f64::max),
        );
        println!(
            "| `{term}` | {:.0} ms | {:.1} ms | 2^{} |",
            total * 1e3,
            slowest * 1e3,
            runs[49].0.upper.to_f64().log2()
        );
    }
}

pub fn edit_distance() {
    println!(
        "| Vertices | Exact in Upstar | Upstar | Finished by networkx | networkx | Ratio |\n|---|---|---|---|---|---|"
    );
    let games = collections::random_list(5000, 30);
    for vertices in [6, 8, 10, 12, 20] {
        let sized: Vec<Game> = games
            .iter()
            .copied()
            .filter(|game| game.followers().len() == vertices)
            .collect();
        let pairs: Vec<[Game; 2]> = sized
            .chunks_exact(2)
            .take(ED_PAIRS)
            .map(|two| [two[0], two[1]])
            .collect();
        let edges = |game| {
            let graph = Graph::new(game);
            graph
                .edges()
                .iter()
                .map(|edge| format!("{},{},{}", edge.tail, edge.head, edge.player))
                .collect::<Vec<_>>()
                .join(" ")
        };
        let input: String = pairs
            .iter()
            .map(|&[g, h]| format!("{}\t{}\n", edges(g), edges(h)))
            .collect();
        let (mut exact, mut ours, mut finished, mut theirs) = (0, 0.0, 0, 0.0);
        for (&pair, line) in pairs
            .iter()
            .zip(baseline::python(&["edit_distance.py"], input).lines())
        {
            let [cost, seconds, is_done] = [0, 1, 2].map(|cell| {
                line.split('\t')
                    .nth(cell)
                    .and_then(|cell| cell.parse::<f64>().ok())
                    .expect("no number")
            });
            let (distance, time) = measure(Measure::Ed, pair, 10.0);
            assert!(
                distance.lower.to_f64() <= cost
                    && (is_done == 0.0 || cost <= distance.upper.to_f64()),
                "the answers disagree"
            );
            (exact, ours) = (exact + usize::from(distance.exact().is_some()), ours + time);
            (finished, theirs) = (finished + is_done as usize, theirs + seconds);
        }
        let over = if finished < pairs.len() { "over " } else { "" };
        println!(
            "| {vertices} | {exact} | {:.2} ms | {finished} | {theirs:.1} s | {over}{:.0} |",
            ours * 1e3,
            theirs / ours
        );
    }
}

pub fn live() {
    println!("| Pairs | Number | Exact | Mean gap | Time |\n|---|---|---|---|---|");
    let [day2, day3] = [2, 3].map(|day| Game::born_by(day).expect("it is listed"));
    let all = (0..day2.len())
        .flat_map(|i| (0..i).map(move |j| (i, j)))
        .map(|(i, j)| [day2[i], day2[j]])
        .collect();
    let sample = day3
        .iter()
        .step_by(15)
        .zip(day3.iter().rev().step_by(13))
        .map(|(&g, &h)| [g, h])
        .collect();
    let sets: [(&str, Vec<[Game; 2]>); 2] =
        [("All born by day 2", all), ("Some born by day 3", sample)];
    for (label, pairs) in sets {
        let runs: Vec<_> = pairs
            .iter()
            .map(|&pair| measure(Measure::WdLive, pair, 1.0))
            .collect();
        let exact = runs.iter().filter(|run| run.0.exact().is_some()).count();
        let gap = runs
            .iter()
            .map(|(run, _)| 1.0 - run.lower.to_f64() / run.upper.to_f64())
            .sum::<f64>()
            / runs.len() as f64;
        let time: f64 = runs.iter().map(|run| run.1).sum();
        println!(
            "| {label} | {} | {exact} | {:.0}% | {time:.1} s |",
            runs.len(),
            100.0 * gap
        );
    }
}
