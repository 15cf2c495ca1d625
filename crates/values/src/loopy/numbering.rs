//! Numbering the vertices of a graph by its structure alone.
//!
//! The method is colour refinement. Short vertices start with ranks in print order, and all loopy
//! vertices with one rank after those. Vertices of one rank are then told apart by the ranks of
//! their options, until that tells no more apart.

use super::Form;
use crate::budget;
use crate::player::Player;

/// What tells a vertex from the others in one round.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Signature {
    rank: usize,
    /// The ranks of each player's options, in increasing order.
    option_ranks: [Vec<usize>; 2],
}

fn first_ranks(form: &Form) -> Vec<usize> {
    let mut shorts = Vec::new();
    for vertex in form.vertices() {
        if let Some(game) = form.short_value(vertex) {
            shorts.push((vertex, game));
        }
    }
    shorts.sort_by(|(_, g), (_, h)| g.print_order(*h));
    let mut ranks = vec![shorts.len(); form.vertex_count()];
    for (rank, &(vertex, _)) in shorts.iter().enumerate() {
        ranks[vertex as usize] = rank;
    }
    ranks
}

fn signature(form: &Form, ranks: &[usize], vertex: u32) -> Signature {
    let option_ranks = Player::each(|player| {
        let options = form.options(vertex, player).iter();
        let mut side: Vec<usize> = options.map(|&option| ranks[option as usize]).collect();
        side.sort_unstable();
        side
    });
    Signature {
        rank: ranks[vertex as usize],
        option_ranks,
    }
}

/// Renumbers `form`, so that isomorphic graphs without twin vertices become identical.
pub(super) fn in_standard_order(form: &Form) -> Form {
    let mut ranks = first_ranks(form);
    let mut classes = 0;
    loop {
        budget::check();
        let signatures: Vec<Signature> = form
            .vertices()
            .map(|vertex| signature(form, &ranks, vertex))
            .collect();
        let mut distinct: Vec<&Signature> = signatures.iter().collect();
        distinct.sort_unstable();
        distinct.dedup();
        for (rank, signature) in ranks.iter_mut().zip(&signatures) {
            *rank = distinct.partition_point(|other| *other < signature);
        }
        if distinct.len() == classes {
            break;
        }
        classes = distinct.len();
    }
    let options_by_rank = |vertex, player| {
        let mut options = form.options(vertex, player).to_vec();
        options.sort_by_key(|&option| ranks[option as usize]);
        options
    };
    Form::build(0, |vertex| form.short_value(vertex), options_by_rank)
}

#[cfg(test)]
mod tests {
    use super::super::Loopy;
    use super::super::samples::named;
    use super::*;

    #[test]
    fn the_order_in_which_options_were_given_is_forgotten() {
        let [over, upon] = ["over", "upon"].map(named);
        let one = Loopy::from_options([&over, &upon], []);
        let other = Loopy::from_options([&upon, &over], []);
        assert_ne!(one.form(), other.form());
        assert_eq!(
            one.form().map(in_standard_order),
            other.form().map(in_standard_order)
        );
    }
}
