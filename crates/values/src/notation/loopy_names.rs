//! Recognising the vertices whose graph is exactly that of a named loopy game (*Winning Ways*,
//! chapter 11).
//!
//! These are the forms with Left `ahead`, where x is a number. Their negatives have Right ahead.
//!
//! - on = {pass | }, dud = {pass | pass} and ±on = {on | off};
//! - x + over = {x | pass} and x + Tiny(on) = {x || x | off};
//! - x + ↑^\[on\]\* = {x, pass | x}, and otherwise x + ↑^\[on\]\*m = {pass | x\*(m xor 1)};
//! - x + ↑^on\*m = {x, x\*, …, x\*m | x - ↑^\[on\]\*(m xor 1)}.

use super::Style;
use crate::dyadic::Dyadic;
use crate::loopy::Form;
use crate::player::Player;

/// The number and the nimber that are added to a power of up.
struct Offset {
    number: &'static Dyadic,
    nimber: u64,
}

/// The name of `vertex`, if it has one.
pub(super) fn name_of(form: &Form, vertex: u32, style: Style) -> Option<String> {
    let mut players = Player::BOTH.into_iter();
    players.find_map(|ahead| name_when_ahead(form, vertex, ahead, style))
}

fn name_when_ahead(form: &Form, vertex: u32, ahead: Player, style: Style) -> Option<String> {
    let behind = ahead.opponent();
    let beside = |number: &Dyadic, name: String| {
        if number.is_zero() {
            name
        } else {
            style.number(number) + &name
        }
    };
    let power = |offset: Offset, summed: bool| {
        let power = style.power(ahead, &style.word("on"), summed);
        beside(offset.number, power + &style.nimber(offset.nimber))
    };
    if is_on(form, vertex, ahead) {
        return Some(style.word(["on", "off"][ahead]));
    }
    if let Some(offset) = as_upon(form, vertex, ahead) {
        return Some(power(offset, true));
    }
    let [theirs] = *form.options(vertex, behind) else {
        return None;
    };
    if let [mine] = *form.options(vertex, ahead) {
        if mine == vertex && theirs == vertex {
            return Some(style.word("dud"));
        }
        if is_on(form, mine, ahead) && is_on(form, theirs, behind) {
            return Some(style.plus_minus().to_owned() + &style.word("on"));
        }
        if theirs == vertex {
            let number = form.short_value(mine)?.as_number()?;
            return Some(beside(number, style.word(["over", "under"][ahead])));
        }
        if form.options(theirs, ahead) == [mine]
            && let [threat] = *form.options(theirs, behind)
            && is_on(form, threat, behind)
        {
            let number = form.short_value(mine)?.as_number()?;
            let [open, close] = style.tiny(ahead);
            return Some(beside(number, format!("{open}{}{close}", style.word("on"))));
        }
    }
    Some(power(as_up_to_the_on(form, vertex, ahead)?, false))
}

/// Whether `vertex` is on for Left, or off for Right.
fn is_on(form: &Form, vertex: u32, ahead: Player) -> bool {
    form.options(vertex, ahead) == [vertex] && form.options(vertex, ahead.opponent()).is_empty()
}

/// The x and m for which `vertex` has the form of x ± ↑^\[on\] + \*m.
fn as_upon(form: &Form, vertex: u32, ahead: Player) -> Option<Offset> {
    let [theirs] = *form.options(vertex, ahead.opponent()) else {
        return None;
    };
    let nus = form.short_value(theirs)?.nus()?;
    if nus.ups != 0 {
        return None;
    }
    let mine = form.options(vertex, ahead);
    let fits = if nus.nimber == 0 {
        mine == [vertex, theirs] || mine == [theirs, vertex]
    } else {
        mine == [vertex]
    };
    fits.then_some(Offset {
        number: &nus.number,
        nimber: nus.nimber ^ 1,
    })
}

/// The x and m for which `vertex` has the form of x ± ↑^on + \*m.
fn as_up_to_the_on(form: &Form, vertex: u32, ahead: Player) -> Option<Offset> {
    let [theirs] = *form.options(vertex, ahead.opponent()) else {
        return None;
    };
    let their_offset = as_upon(form, theirs, ahead.opponent())?;
    let number = their_offset.number;
    let nimber = their_offset.nimber ^ 1;
    // The options are distinct, so m + 1 of them from x to x + *m are all of those.
    let mine = form.options(vertex, ahead);
    for &option in mine {
        if form.short_value(option)?.nimber_beside(number)? > nimber {
            return None;
        }
    }
    (mine.len() as u64 == nimber + 1).then_some(Offset { number, nimber })
}

#[cfg(test)]
mod tests {
    use crate::loopy::Loopy;
    use crate::loopy::samples::named;
    use crate::short::Game;

    #[test]
    fn names_are_found_beside_numbers_and_nimbers() {
        let one = Game::integer(1);
        let plus = |loopy: Loopy, short: Game| (&loopy + &short.into()).to_string();
        assert_eq!(plus(named("under"), one), "1under");
        assert_eq!(plus(named("upon"), Game::STAR), "^[on]*");
        assert_eq!(plus(-&named("upon"), one + Game::nimber(2)), "1v[on]*2");
        assert_eq!(plus(Loopy::pow_on(Game::UP).unwrap(), Game::STAR), "^<on>*");
        assert_eq!(plus(Loopy::on().tiny(), one), "1Tiny(on)");
    }
}
