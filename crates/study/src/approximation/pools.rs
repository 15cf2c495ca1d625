//! Looking for canonical short games that approach a loopy graph.
//!
//! For each vertex the search keeps a pool of canonical games whose trees agree with it for t moves. The pools
//! for t + 1 are made by giving each vertex options from the pools for t, and keeping the games in which no
//! option is simplified away. A pool has a fixed size, so such a game has a bounded number of followers at
//! each depth, and what differs from the graph weighs about 2^-t.
//!
//! Where both players can go on moving, options stay only if moving is urgent. So the search also *heats* the
//! graph: moves score points, early ones most, and after t moves play ends in the ordinal sum base:score.
//! There are about t² scores, so again what differs weighs little.

use fastrand::Rng;
use rustc_hash::FxHashMap;
use upstar_values::{Flaw, Form, Game, Player, budget};

use upstar_distance::Agreement;

/// How many choices of options are tried for each place in a pool.
const TRIES: usize = 8;

/// Whether short games approach the unfoldings of a graph.
pub(crate) enum Attempt {
    /// Term t agrees with the graph for t moves. That more terms exist is evidence, and not proved.
    Found(Vec<Game>),
    /// Proved impossible for this graph. Another graph of the same value may do better.
    Obstructed(Flaw),
    /// Neither. The best games found agree for this many moves.
    Unknown(usize),
}

impl Attempt {
    /// The sizes of pool to try, in turn.
    pub const WIDTHS: [usize; 5] = [4, 16, 64, 256, 1024];

    /// Looks for `count` terms, with pools of each of `widths` in turn.
    pub fn search(form: &Form, count: usize, widths: &[usize]) -> Attempt {
        if let Some(flaw) = form.flaw() {
            return Attempt::Obstructed(flaw);
        }
        let pooled = |&width: &usize| pooled_terms(form, count, width);
        let heated = Game::born_by(1)
            .unwrap_or_default()
            .into_iter()
            .map(|base| heated_terms(form, count, base));
        let (narrow, wide) = widths.split_at(widths.len().min(2));
        let mut most = 0;
        for terms in narrow
            .iter()
            .map(pooled)
            .chain(heated)
            .chain(wide.iter().map(pooled))
        {
            if terms.len() == count {
                return Attempt::Found(terms);
            }
            most = most.max(terms.len());
        }
        Attempt::Unknown(most)
    }
}

fn heated_terms(form: &Form, count: usize, base: Game) -> Vec<Game> {
    let mut heater = Heater {
        form,
        base,
        known: FxHashMap::default(),
    };
    let term = |moves: u32| {
        let term = heater.game(0, moves, 0);
        (Agreement::between(&Form::from(term), form) >= Agreement::Moves(moves)).then_some(term)
    };
    (1..).take(count).map_while(term).collect()
}

struct Heater<'a> {
    form: &'a Form,
    base: Game,
    known: FxHashMap<(u32, u32, i64), Game>,
}

impl Heater<'_> {
    /// `vertex` cut off after `moves` more moves, each of which scores as many points as there are moves left.
    fn game(&mut self, vertex: u32, moves: u32, score: i64) -> Game {
        if let Some(game) = self
            .form
            .short_value(vertex)
            .or_else(|| self.known.get(&(vertex, moves, score)).copied())
        {
            return game;
        }
        let form = self.form;
        let game = if moves == 0 {
            self.base.ordinal_sum(Game::integer(score))
        } else {
            let [left, right] = Player::BOTH.map(|player| {
                let score = score + player.sign() * i64::from(moves);
                form.options(vertex, player)
                    .iter()
                    .map(|&option| budget::deeper(|| self.game(option, moves - 1, score)))
                    .collect::<Vec<_>>()
            });
            Game::new(left, right)
        };
        self.known.insert((vertex, moves, score), game);
        game
    }
}

fn pooled_terms(form: &Form, count: usize, width: usize) -> Vec<Game> {
    let mut rng = Rng::with_seed(width as u64);
    let mut seeds = Game::born_by(if width > 64 { 3 } else { 2 }).unwrap_or_default();
    seeds.extend(
        (3..=width as i64 / 4)
            .flat_map(|size| [size, -size])
            .map(Game::integer),
    );
    let vertices = 0..form.vertex_count() as u32;
    let mut pools: Vec<Vec<Game>> = vertices
        .clone()
        .map(|vertex| {
            form.short_value(vertex)
                .map_or_else(|| seeds.clone(), |game| vec![game])
        })
        .collect();
    let mut terms = Vec::new();
    while terms.len() < count {
        let mut next = |vertex| {
            form.short_value(vertex).map_or_else(
                || next_pool(form, vertex, &pools, width, &mut rng),
                |game| vec![game],
            )
        };
        pools = vertices.clone().map(&mut next).collect();
        let Some(&simplest) = pools[0]
            .iter()
            .min_by_key(|game| game.written_followers().len())
        else {
            break;
        };
        terms.push(simplest);
    }
    terms
}

fn next_pool(
    form: &Form,
    vertex: u32,
    pools: &[Vec<Game>],
    width: usize,
    rng: &mut Rng,
) -> Vec<Game> {
    let mut pool = Vec::new();
    for attempt in 0..TRIES * width {
        budget::tick();
        // The first attempts take the same place in every pool, which continues any plain recurrence.
        let mut choose = |&option: &u32| {
            let games = &pools[option as usize];
            (!games.is_empty()).then(|| {
                games[if attempt < width {
                    attempt % games.len()
                } else {
                    rng.usize(..games.len())
                }]
            })
        };
        let [Some(left), Some(right)] = Player::BOTH.map(|player| {
            form.options(vertex, player)
                .iter()
                .map(&mut choose)
                .collect::<Option<Vec<_>>>()
        }) else {
            break;
        };
        let game = Game::new(left.iter().copied(), right.iter().copied());
        let keeps = |player, chosen: &[Game]| {
            game.options(player).len() == chosen.len()
                && game
                    .options(player)
                    .iter()
                    .all(|option| chosen.contains(option))
        };
        if keeps(Player::Left, &left) && keeps(Player::Right, &right) && !pool.contains(&game) {
            pool.push(game);
        }
        if pool.len() == width {
            break;
        }
    }
    pool
}
