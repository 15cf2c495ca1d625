//! Checks a witness by making its edits one at a time, as Definition 3.1 of the paper prices them.
//! It finds moves and depths from the games themselves, and shares nothing with the solver.

use std::collections::{HashMap, HashSet, VecDeque};

use upstar::{Distance, Dyadic, EditKind, Game, Metric, Player};

/// A follower of the first game (0), or an unpaired follower of the second (1).
type Vertex = (usize, Game);
type Moves = HashMap<Vertex, HashSet<(Player, Vertex)>>;

fn moves(game: Game, vertex: impl Fn(Game) -> Vertex) -> Moves {
    let from = |follower: Game| {
        (
            vertex(follower),
            follower
                .moves()
                .map(|(player, option)| (player, vertex(option)))
                .collect(),
        )
    };
    game.followers()
        .into_iter()
        .filter(|&follower| follower != Game::ZERO)
        .map(from)
        .collect()
}

fn weight(moves: &Moves, source: Vertex, tail: Vertex) -> Dyadic {
    let (mut queue, mut seen) = (VecDeque::from([(source, 0)]), HashSet::new());
    loop {
        let (vertex, depth) = queue.pop_front().expect("an edit's tail must be reachable");
        if vertex == tail {
            return Dyadic::new(1, depth);
        }
        let heads = moves
            .get(&vertex)
            .into_iter()
            .flatten()
            .map(|&(_, head)| head);
        queue.extend(
            heads
                .filter(|&head| seen.insert(head))
                .map(|head| (head, depth + 1)),
        );
    }
}

pub fn check(distance: &Distance) {
    let [g, h] = distance.graphs();
    let partners: HashMap<Game, Game> = distance
        .alignment()
        .map(|(u, v)| (h.game(v), g.game(u)))
        .collect();
    assert_eq!(
        partners.values().collect::<HashSet<_>>().len(),
        distance.alignment().count(),
        "not one to one"
    );
    assert_eq!(
        partners[&h.game(0)],
        g.game(0),
        "the sources must be paired"
    );
    let of_h = |follower| {
        partners
            .get(&follower)
            .map_or((1, follower), |&partner| (0, partner))
    };
    let (start, goal, source) = (
        moves(g.game(0), |follower| (0, follower)),
        moves(h.game(0), of_h),
        (0, g.game(0)),
    );

    let (mut now, mut total) = (start.clone(), Dyadic::ZERO);
    for edit in distance
        .edits()
        .filter(|edit| edit.kind != EditKind::Reweigh)
    {
        let ends = [edit.edge.tail, edit.edge.head];
        let [tail, head] = ends.map(|end| {
            if edit.kind == EditKind::Add {
                of_h(h.game(end))
            } else {
                (0, g.game(end))
            }
        });
        make(&mut now, source, tail, head, &edit);
        total = &total + &edit.cost;
    }
    now.retain(|_, moves| !moves.is_empty());
    assert!(now == goal, "the edits do not give the second graph");
    for (tail, moves) in start.iter().filter(|_| distance.metric() == Metric::WdL1) {
        for _ in goal
            .get(tail)
            .into_iter()
            .flat_map(|others| others.intersection(moves))
        {
            total =
                &total + &(&weight(&start, source, *tail) - &weight(&goal, source, *tail)).abs();
        }
    }
    assert_eq!(total, *distance.upper());
    assert_eq!(total, distance.edits().map(|edit| edit.cost).sum());
    assert!(distance.lower() <= distance.upper());
}

/// Checks a witness with loopy games. Each finite part must be an unfolding, each tail must weigh what its
/// layers add up to, and the edits must turn one finite part into the other at their live prices.
pub fn check_loopy(distance: &upstar_distance::LoopyDistance) {
    assert!(distance.lower <= distance.upper);
    let Some(unfoldings) = distance.unfoldings() else {
        return assert!(distance.upper.is_zero());
    };
    let [g, h] = unfoldings.each_ref().map(|unfolding| unfolding.graph());
    // Any distinct games will do as names for the vertices.
    let name = |side: usize, vertex: u32| (side, Game::integer(vertex.into()));
    let partners: HashMap<u32, u32> = distance.alignment().map(|(u, v)| (v, u)).collect();
    assert_eq!(
        (
            partners[&0],
            partners.values().collect::<HashSet<_>>().len()
        ),
        (0, distance.alignment().count())
    );
    let vertex = |side, v| {
        partners
            .get(&v)
            .filter(|_| side == 1)
            .map_or(name(side, v), |&u| name(0, u))
    };
    let [mut now, goal] = [(0, g), (1, h)].map(|(side, graph)| {
        let mut moves = Moves::new();
        for edge in graph.edges() {
            moves
                .entry(vertex(side, edge.tail))
                .or_default()
                .insert((edge.player, vertex(side, edge.head)));
        }
        moves
    });
    for edit in distance
        .edits()
        .filter(|edit| edit.kind != EditKind::Reweigh)
    {
        let [tail, head] = [edit.edge.tail, edit.edge.head]
            .map(|end| vertex(usize::from(edit.kind == EditKind::Add), end));
        make(&mut now, name(0, 0), tail, head, &edit);
    }
    now.retain(|_, moves| !moves.is_empty());
    assert!(now == goal, "the edits do not give the second graph");
    let total: Dyadic = distance
        .edits()
        .map(|edit| edit.cost)
        .chain(unfoldings.iter().map(weight_of_tail))
        .sum();
    let kept = kept_in_tails(distance);
    let missing = &(&distance.upper.to_dyadic().0 - &total) + &(&kept + &kept);
    let deepest = unfoldings
        .iter()
        .filter_map(|unfolding| unfolding.tail())
        .map(|tail| tail.depth)
        .min()
        .unwrap_or(0);
    assert!(missing.abs() < Dyadic::new(1, deepest as usize + 80));
}

/// Checks that the finite part maps onto its graph, and adds up the first hundred layers below it.
fn weight_of_tail(unfolding: &upstar_distance::Unfolding) -> Dyadic {
    let (graph, form) = (unfolding.graph(), unfolding.form());
    let mut options = vec![[Vec::new(), Vec::new()]; graph.vertex_count()];
    graph
        .edges()
        .iter()
        .for_each(|edge| options[edge.tail as usize][edge.player].push(unfolding.image(edge.head)));
    let mut layer = HashSet::new();
    for (vertex, mut sides) in (0..).zip(options) {
        sides.iter_mut().for_each(|side| side.sort_unstable());
        let image = unfolding.image(vertex);
        if sides != Player::BOTH.map(|player| form.options(image, player)) {
            assert!(
                sides.iter().all(Vec::is_empty)
                    && graph.depth(vertex) == unfolding.tail().unwrap().depth
            );
            assert!(layer.insert(image));
        }
    }
    let shared = (0..graph.vertex_count() as u32).filter(|&vertex| unfolding.is_shared(vertex));
    let shared: HashMap<u32, u32> = shared
        .map(|vertex| (unfolding.image(vertex), graph.depth(vertex)))
        .collect();
    let first = unfolding.tail().map_or(0, |tail| tail.depth);
    let weigh_layer = |depth: u32| {
        let heads: Vec<u32> = layer
            .iter()
            .flat_map(|&tail| Player::BOTH.map(|player| form.options(tail, player)))
            .flatten()
            .copied()
            .collect();
        assert!(
            heads
                .iter()
                .all(|head| form.short_value(*head).is_none() || shared[head] <= depth + 1)
        );
        layer = heads
            .iter()
            .copied()
            .filter(|&head| form.short_value(head).is_none())
            .collect();
        Dyadic::new(heads.len(), depth as usize)
    };
    (first..first + 100).map(weigh_layer).sum()
}

/// The weight of the edges that the first hundred layers of both tails have in common.
fn kept_in_tails(distance: &upstar_distance::LoopyDistance) -> Dyadic {
    let (Some(shared), Some([g, h])) = (&distance.shared_tail, distance.unfoldings()) else {
        return Dyadic::ZERO;
    };
    let images = |wanted: fn(&upstar_distance::Unfolding, u32) -> bool| -> HashSet<(u32, u32)> {
        distance
            .alignment()
            .filter(|&(u, v)| wanted(g, u) && wanted(h, v))
            .map(|(u, v)| (g.image(u), h.image(v)))
            .collect()
    };
    assert_eq!(
        images(upstar_distance::Unfolding::is_cut),
        shared.layers[0].iter().copied().collect()
    );
    let shorts = images(upstar_distance::Unfolding::is_shared);
    let layers: Vec<_> = shared
        .layers
        .iter()
        .chain(shared.layers[shared.lead..].iter().cycle())
        .take(101)
        .collect();
    let weigh = |(two, depth): (&[&Vec<(u32, u32)>], u32)| {
        let [ours, theirs]: [HashSet<u32>; 2] = two[0]
            .iter()
            .copied()
            .unzip::<_, _, HashSet<_>, HashSet<_>>()
            .into();
        assert_eq!(
            [ours.len(), theirs.len()],
            [two[0].len(); 2],
            "not one to one"
        );
        let mut kept = 0;
        for (&(u, v), player) in two[0]
            .iter()
            .flat_map(|pair| Player::BOTH.map(|player| (pair, player)))
        {
            let is_kept = |(a, b): &&(u32, u32)| {
                g.form().options(u, player).contains(a) && h.form().options(v, player).contains(b)
            };
            kept += two[1].iter().chain(&shorts).filter(is_kept).count();
        }
        Dyadic::new(kept, depth as usize)
    };
    layers
        .windows(2)
        .zip(g.tail().unwrap().depth..)
        .map(weigh)
        .sum()
}

/// Makes one removal or addition, and checks its price in the graph as it then stands.
fn make(now: &mut Moves, source: Vertex, tail: Vertex, head: Vertex, edit: &upstar::Edit) {
    let moves = now.entry(tail).or_default();
    assert!(if edit.kind == EditKind::Add {
        moves.insert((edit.edge.player, head))
    } else {
        moves.remove(&(edit.edge.player, head))
    });
    assert_eq!(edit.cost, weight(now, source, tail));
}
