//! Large sums, in Upstar and in `cgt`, by the same steps.

use std::ops::Add;

use cgt::short::partizan::canonical_form::CanonicalForm;
use upstar::Game;

use crate::{in_new_process, median, timed};

trait Value: Clone + Add<Output = Self> {
    fn integer(value: i64) -> Self;
    fn new(left: Vec<Self>, right: Vec<Self>) -> Self;
    /// The Left stop and the number of Left options, to check that both programs agree.
    fn fingerprint(&self) -> String;
}

impl Value for Game {
    fn integer(value: i64) -> Self {
        Game::integer(value)
    }

    fn new(left: Vec<Self>, right: Vec<Self>) -> Self {
        Game::new(left, right)
    }

    fn fingerprint(&self) -> String {
        format!(
            "{},{}",
            self.stop(upstar::Player::Left),
            self.options(upstar::Player::Left).len()
        )
    }
}

impl Value for CanonicalForm {
    fn integer(value: i64) -> Self {
        CanonicalForm::new_integer(value)
    }

    fn new(left: Vec<Self>, right: Vec<Self>) -> Self {
        CanonicalForm::new_from_moves(left, right)
    }

    fn fingerprint(&self) -> String {
        format!("{},{}", self.left_stop(), self.left_moves().count())
    }
}

fn pair<V: Value>(left: V, right: V) -> V {
    V::new(vec![left], vec![right])
}

/// ±1 + ±2 + … + ±n, or the same with squares.
fn switches<V: Value>(count: i64, power: u32) -> V {
    (1..=count)
        .map(|k| pair(V::integer(k.pow(power)), V::integer(-k.pow(power))))
        .fold(V::integer(0), V::add)
}

/// H¹_n + H²_n.
fn harrowing<V: Value>(n: i64) -> V {
    let zero = || V::integer(0);
    let star = pair(zero(), zero());
    let down_star = V::new(vec![zero()], vec![zero(), star.clone()]);
    let semistar = V::new(
        vec![star.clone(), pair(zero(), star.clone())],
        vec![down_star, zero()],
    );
    let first = (1..n).fold(star.clone(), |term, _| pair(zero(), term + V::integer(-1)));
    first
        + (1..n).fold(star, |term, _| {
            pair(term + V::integer(1) + semistar.clone(), zero())
        })
}

fn run<V: Value>(name: &str, size: i64) {
    let (value, seconds) = timed(|| match name {
        "switches" => switches::<V>(size, 1),
        "squares" => switches(size, 2),
        _ => harrowing(size),
    });
    println!("{seconds} {}", value.fingerprint());
}

pub fn job(program: &str, name: &str, size: i64) {
    if program == "cgt" {
        run::<CanonicalForm>(name, size)
    } else {
        run::<Game>(name, size)
    }
}

pub fn compare() {
    println!("| Sum | Upstar | `cgt` | Ratio |\n|---|---|---|---|");
    let sums = [
        ("±1 + ±2 + … + ±16", "switches", "16", true),
        ("±1 + ±4 + … + ±256", "squares", "16", true),
        ("H¹_10 + H²_10", "harrowing", "10", true),
        ("H¹_100 + H²_100", "harrowing", "100", false),
    ];
    for (label, name, size, with_peer) in sums {
        let time = |program| {
            let output = in_new_process(&["sum", program, name, size]);
            let (seconds, fingerprint) = output.split_once(' ').expect("no result");
            (
                seconds.parse::<f64>().expect("not a time"),
                fingerprint.to_owned(),
            )
        };
        let ours = median((0..9).map(|_| time("upstar").0).collect());
        let peer = with_peer.then(|| time("cgt")).map_or(
            "not run | ".to_owned(),
            |(theirs, fingerprint)| {
                assert_eq!(fingerprint, time("upstar").1, "the answers disagree");
                format!("{theirs:.2} s | {:.0}", theirs / ours)
            },
        );
        println!("| {label} | {:.2} ms | {peer} |", ours * 1e3);
    }
}
