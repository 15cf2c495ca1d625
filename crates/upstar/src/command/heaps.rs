//! `upstar heaps`.

use clap::Args;
use upstar_rules::{Argument, Family, Rules};
use upstar_study::{self as study, Effort, NimSequence};

use super::flags::QuestionFlags;
use super::report::Failure;
use super::{Finished, progress};

#[derive(Args)]
#[command(mut_arg("time_limit", |flag| {
    flag.help("After this long, report how far it got; `inf` for no limit [default: 10]")
}))]
pub struct Arguments {
    /// A code such as 0.137, or a ruleset such as 'Subtraction([2,5,7])'
    pub rules: String,
    /// The largest heap to compute [default: 1048576; 1024 for an endless code; any with --misere]
    #[arg(long, value_name = "N")]
    pub to: Option<u64>,
    /// How many values to print
    #[arg(long, value_name = "N", default_value_t = NimSequence::USUAL_COUNT)]
    pub values: u64,
    /// Find the misère quotient
    #[arg(long)]
    pub misere: bool,
    #[command(flatten)]
    pub flags: QuestionFlags,
}

pub fn run(arguments: &Arguments) -> Finished {
    let Arguments {
        to, values, flags, ..
    } = arguments;
    let effort = flags
        .common
        .effort(flags.time_limit.unwrap_or(Effort::default().time));
    flags.format.report(|| {
        let rules = Failure::catch(&effort.budget, || read(arguments))?;
        let Some(game) = rules.as_heap_game() else {
            let heap_ruleset = Family::named("HeapRuleset").expect("it is built in");
            let wanted = if rules.family().extends(heap_ruleset) {
                "a take-and-break game that never adds to a heap"
            } else {
                "an impartial heap game"
            };
            return Err(Failure::new(format_args!("{rules} is not {wanted}")));
        };
        if arguments.misere {
            let find = || study::misere_quotient(game, to.unwrap_or(u64::MAX), &effort);
            let quotient = progress::while_solving(find)?;
            Ok(flags.format.print_whole(&quotient)?)
        } else {
            let largest = to.unwrap_or(NimSequence::usual_reach(game));
            let find = || study::nim_sequence(game, *values, largest, &effort);
            Ok(flags.format.print_whole(&progress::while_solving(find)?)?)
        }
    })
}

/// Reads a code, or any expression that gives a ruleset.
fn read(Arguments { rules, flags, .. }: &Arguments) -> Result<Rules, Failure> {
    if rules
        .trim_start()
        .starts_with(|first: char| first.is_ascii_digit() || first == '.')
    {
        let family = Family::named("TakeAndBreak").expect("it is built in");
        let code = vec![Argument::Text(rules.clone())];
        return family.with(code).map_err(|misread| match misread.place {
            Some((text, byte)) => {
                let place = text[..byte].chars().count() + 1;
                Failure::new(format_args!("{} (character {place})", misread.cause))
            }
            None => Failure::new(misread.cause),
        });
    }
    let value = flags
        .common
        .session()
        .evaluate(rules)
        .map_err(Failure::in_argument(""))?;
    value
        .map_or(Ok(None), |value| value.to_rules())
        .map_err(|fault| Failure::new(fault.about(rules).cause()))?
        .ok_or_else(|| {
            Failure::new("expected a code such as 0.137, or a ruleset such as 'Subtraction([1,3])'")
        })
}
