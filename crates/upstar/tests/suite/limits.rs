//! What is within the limits works, on a small stack too. What is past them is refused.

use std::time::Duration;

use upstar::{Budget, Game, Graph, Halt, Interrupt, Limit, Session, Style};

use crate::support::{SEQUENCES, game, number, printed, run, wd};

fn on_a_small_stack(work: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn large_numbers_and_nimbers_are_right() {
    #[rustfmt::skip]
    let cases = [
        ("10^10 > 1/2^30", "true"), ("{0|1/2^32} == 1/2^33", "true"), ("{2^100|0}", "{1267650600228229401496703205376|0}"),
        ("1000000.Birthday", "1000000"), ("{2^100|0}.Birthday - 2^100", "1"), ("*30 + {1|-1}", "+-(1+*30)"), ("*300 + {1|-1}", "+-(1+*300)"),
        ("{2^62|2^62+1} - 2^62", "1/2"), ("*(2^40) + *(2^40+5)", "*5"), ("1:10^30 == 10^30 + 1", "true"), ("(1:-100) * 2^100", "1"),
        ("(10^30+1) * {1|-1}", "+-1"), ("{1/2^100|1/2^99} * 2^101", "3"), ("(-1)^(10^30)", "1"),
    ];
    for (input, output) in cases {
        assert_eq!(printed(input), output, "{input}");
    }
}

#[test]
fn a_power_of_millions_of_bits_reads_back() {
    let power = game("558888888$$^88888");
    assert_eq!(game(&power.to_text(Style::Latex).unwrap()), power);
}

#[test]
fn input_may_nest_ten_thousand_deep() {
    on_a_small_stack(|| {
        let nested = |open: &str, core: &str, close: &str| {
            open.repeat(10_000) + core + &close.repeat(10_000)
        };
        assert_eq!(printed(&nested("{", "0", "|}")), "10000");
        assert_eq!(printed(&nested("{0|", "0", "}")), "^9999");
        assert_eq!(printed(&nested("-(", "*", ")")), "*");
        assert_eq!(printed(&nested("[", "1", "]")), nested("[", "1", "]"));
        assert_eq!(printed(&("1+".repeat(1_500_000) + "*")), "1500000*");
    });
}

#[test]
fn games_born_on_day_100000_are_added_compared_printed_and_measured() {
    on_a_small_stack(|| {
        for g in [
            game("^[100000]"),
            game("^<100000>"),
            game(&format!("{SEQUENCES} Chi(50000)")),
        ] {
            assert_eq!(g + Game::STAR + Game::STAR, g);
            assert!(g + Game::integer(1) > g && -(-g) == g);
            assert_eq!(
                game(&g.to_text(Style::Text).unwrap_or_else(|_| g.to_listing())),
                g
            );
        }
        assert!(game("^[100000]") > game("^[99999]"));
        assert_eq!(wd("^[100000]", "^[100001]"), number("6/2^100000"));
    });
}

#[test]
fn past_a_limit_the_error_names_it() {
    let cases = [
        ("2^2^40", Limit::NumberBits),
        ("1:-10^30", Limit::NumberBits),
        ("1/3^1000000", Limit::FractionBits),
        ("*(2^70)", Limit::Multiplicity),
        ("10^30 * ^", Limit::Multiplicity),
        ("(10^12).Followers", Limit::GraphEdges),
        ("*(2^40) + {1|-1}", Limit::GraphEdges),
        ("1..10^12", Limit::Range),
        ("def F(n) := F(n); F(1)", Limit::Recursion),
    ];
    for (input, limit) in cases {
        assert_eq!(
            Session::default().evaluate(input).unwrap_err().halt(),
            Some(Halt::Limit(limit)),
            "{input}"
        );
    }
    for (input, limit) in [
        ("{".repeat(400_000), "levels of nesting"),
        (" ".repeat((64 << 20) + 1), "64 MiB"),
    ] {
        assert!(
            Session::default()
                .evaluate(&input)
                .unwrap_err()
                .message()
                .contains(limit)
        );
    }
    assert_eq!(
        Budget::default()
            .run(|| Graph::new(game("{*3000|-1}")))
            .err(),
        Some(Halt::Limit(Limit::GraphEdges))
    );
}

#[test]
fn a_value_too_long_to_print_has_a_summary_and_a_listing() {
    let g = game("Sum(+-(2^k % 97 + 100*k) for k in 1..20)");
    assert!(g.to_string().starts_with(&format!(
        "<too long to print: birthday {}, outcome N",
        g.birthday()
    )));
    assert_eq!(game(&g.to_listing()), g);
}

const ENDLESS: &str = "Sum({{3*k|k}|{0|-2*k-1}} for k from 1 to 100000)";

#[test]
fn stopped_work_leaves_the_store_usable() {
    let interrupt = Interrupt::default();
    interrupt.raise();
    let budgets = [
        (
            Budget::default().with_interrupt(interrupt),
            Halt::Interrupted,
        ),
        (
            Budget::default().with_time(Duration::from_millis(50)),
            Halt::Time,
        ),
    ];
    for (budget, halt) in budgets {
        assert_eq!(
            budget
                .run(|| upstar::parse(ENDLESS))
                .unwrap()
                .unwrap_err()
                .halt(),
            Some(halt)
        );
        assert_eq!(game(&ENDLESS.replace("100000", "4")).followers().len(), 227);
    }
}

#[test]
fn the_memory_limit_stops_one_line_and_not_the_next() {
    let result = run(
        &["eval", "--memory-limit", "256M"],
        "[[k] for k from 1]\n+-1 + +-2",
    );
    assert!(result.err.contains("memory limit"), "{}", result.err);
    assert_eq!((result.status, &*result.out), (1, "+-{3|1}\n"));
}

#[test]
fn the_memory_limit_holds_over_many_short_lines() {
    // Each line keeps 40 kB, so all of them would keep 800 MB.
    let lines: String = (0..20_000)
        .map(|line| format!("x{line} := 2^320000;\n"))
        .collect();
    let result = run(&["eval", "--memory-limit", "32M"], lines);
    assert!(result.err.matches("memory limit was reached").count() > 15_000);
}

#[test]
fn one_slow_step_does_not_put_off_the_check() {
    let interrupt = Interrupt::default();
    let halted = Budget::default().with_interrupt(interrupt.clone()).run(|| {
        upstar_values::budget::check();
        interrupt.raise();
        // These are too few steps for the count alone to call for a check.
        for _ in 0..1000 {
            std::thread::sleep(Duration::from_millis(20));
            upstar_values::budget::tick();
        }
    });
    assert_eq!(halted, Err(Halt::Interrupted));
}

#[test]
fn an_inner_budget_never_outlasts_the_one_around_it() {
    let inner = || {
        Budget::default()
            .with_time(Duration::MAX)
            .run(upstar_values::budget::check)
    };
    assert_eq!(
        Budget::default().with_time(Duration::ZERO).run(inner),
        Ok(Err(Halt::Time))
    );
}
