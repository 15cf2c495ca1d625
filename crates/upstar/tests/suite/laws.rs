//! The group and order laws, against a naive model. Each runs on one thread, then on two at once.

use fastrand::Rng;
use upstar::{Dyadic, Game};

use crate::support::naive::Forms;
use crate::support::random_game;

fn holds(cases: usize, law: impl Fn(&mut Rng) + Sync) {
    let try_cases = |seed| {
        let mut rng = Rng::with_seed(seed);
        (0..cases).for_each(|_| law(&mut rng));
    };
    try_cases(1);
    // With one seed, the two threads race to make the same games.
    std::thread::scope(|scope| {
        scope.spawn(|| try_cases(2));
        try_cases(2);
    });
}

#[test]
fn a_canonical_form_equals_its_form_and_cannot_be_simplified() {
    holds(1500, |rng| {
        let mut forms = Forms::default();
        let form = forms.random(rng, 5);
        let value = forms.value(form);
        assert!(forms.equals(form, value));
        for game in [value, random_game(rng, 3)] {
            let canonical = forms.canonical_form_of(game);
            assert!(forms.is_simplest(canonical), "{game}");
            assert_eq!(forms.value(canonical), game);
        }
    });
}

#[test]
fn operations_agree_with_their_definitions() {
    holds(400, |rng| {
        let mut forms = Forms::default();
        let (g, h) = (random_game(rng, 2), random_game(rng, 2));
        let (a, b) = (forms.canonical_form_of(g), forms.canonical_form_of(h));
        assert_eq!(g <= h, forms.at_most(a, b), "{g} and {h}");
        for (form, game) in [
            (forms.sum(a, b), g + h),
            (forms.negative(a), -g),
            (forms.ordinal_sum(a, b), g.ordinal_sum(h)),
        ] {
            assert!(forms.equals(form, game), "{g} and {h}");
        }
    });
}

#[test]
fn games_form_an_ordered_group() {
    holds(400, |rng| {
        let [g, h, k] = [(); 3].map(|()| random_game(rng, 2));
        assert_eq!((g + h) + k, g + (h + k));
        assert_eq!(g + h, h + g);
        assert_eq!(g + -g, Game::ZERO);
        assert_eq!(g.times(-3), -g - g - g);
        assert_eq!(g.partial_cmp(&h), (g + k).partial_cmp(&(h + k)));
        assert_eq!(g.partial_cmp(&h), (g - h).partial_cmp(&Game::ZERO));
        assert!(!(g <= h && h <= k) || g <= k);
    });
}

#[test]
fn huge_and_minute_numbers_compare_like_small_ones() {
    holds(300, |rng| {
        let (g, h) = (random_game(rng, 3), random_game(rng, 3));
        let shift = Game::from(Dyadic::new(
            i128::from(rng.i8(..)) << rng.u32(..100) | 1,
            rng.usize(..100),
        ));
        assert_eq!((g + shift).partial_cmp(&(h + shift)), g.partial_cmp(&h));
        let form = Game::new([g, h], [h]);
        assert!(
            form.as_number().is_some()
                || Game::new([g + shift, h + shift], [h + shift]) == form + shift
        );
    });
}
