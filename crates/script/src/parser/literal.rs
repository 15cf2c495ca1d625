//! Numbers, stars and ups, and the sums that are written by setting them side by side, such as `1/2^*`.
//!
//! `*` and `^` are also the product and the power. Text that CGSuite accepts keeps its meaning, so after
//! a number they begin a suffix only where no product or power could be meant.

use upstar_values::Player;

use super::{Dialect, Parsed, Parser};
use crate::error::{Error, Fault, Span};
use crate::glyphs;
use crate::syntax::{Arrow, Expr, Id, Operator, Prefix};
use crate::token::{Bracket, Kind, Token};

impl Parser {
    /// A number and any suffix. If there is one, the number takes `minus`.
    pub(super) fn number(&mut self, minus: &mut Option<Span>) -> Parsed {
        let mut start = self.token.span;
        let mut number = self.unsigned_number()?;
        let has_suffix = self.starts_suffix(self.token);
        if !has_suffix && self.is_doubtful_product() {
            return Err(self.ambiguous(
                self.token.span,
                "this star could be a product or a nimber",
                "write `2* + 1` or `2*(+1)`",
            ));
        }
        if !has_suffix && !self.starts_uptimal() {
            return Ok(number);
        }
        if self.token.kind == Kind::Star && self.token.spaced && self.after(self.token).kind == Kind::Integer
        {
            return Err(self.ambiguous(
                self.token.span,
                "this star could be a product or a nimber",
                "write `2×3` or `2+∗3`",
            ));
        }
        if let Some(sign) = minus.filter(|_| self.text(self.span(number)) == "0" && !has_suffix) {
            return Err(self.ambiguous(
                sign,
                "this minus could negate the 0 or the whole uptimal",
                "write `-(0.11)` or `0.1-1-`",
            ));
        }
        if let Some(sign) = minus.take() {
            start = sign;
            number = self.node(start, Expr::Prefix(Prefix::Minus, number));
        }
        let suffix = if has_suffix { self.primary(&mut None)? } else { self.uptimal()? };
        Ok(self.sum(start, number, suffix))
    }

    fn sum(&mut self, start: Span, first: Id, second: Id) -> Id {
        self.node(start, Expr::Binary(Operator::Add, first, second))
    }

    fn small_integer(&mut self, value: impl Into<i64>) -> Id {
        self.node(self.previous, Expr::Integer(value.into()))
    }

    /// The digits that come next. In CGSuite's output a point ends them, since it begins an uptimal.
    fn numeral(&mut self) -> Id {
        let span = self.token.span;
        let point = self.text(span).find('.').filter(|_| self.dialect == Dialect::CgsuiteOutput);
        self.take_up_to(point.map_or(span.end, |point| span.start + point as u32));
        self.node(span, self.text(self.previous).parse().map_or(Expr::Numeral, Expr::Integer))
    }

    fn is_integer(&self, token: Token) -> bool {
        token.kind == Kind::Integer || token.kind == Kind::Decimal && self.dialect == Dialect::CgsuiteOutput
    }

    fn unsigned_number(&mut self) -> Parsed {
        let start = self.token;
        let (numerator, denominator) = match start.kind {
            Kind::Vulgar(numerator, denominator) => {
                self.advance();
                (self.small_integer(numerator), self.small_integer(denominator))
            }
            Kind::Frac => {
                self.advance();
                (self.latex_argument()?, self.latex_argument()?)
            }
            _ => {
                let whole = self.numeral();
                match self.token.kind {
                    Kind::Vulgar(..) | Kind::Frac if start.kind == Kind::Integer => {
                        let fraction = self.unsigned_number()?;
                        if !self.is_proper_fraction(fraction) {
                            let message = "this could be a mixed number or a product";
                            return Err(self.ambiguous(
                                start.span.to(self.previous),
                                message,
                                "write `+` or `*` before the fraction",
                            ));
                        }
                        return Ok(self.sum(start.span, whole, fraction));
                    }
                    Kind::Slash if self.is_suffixed_denominator(self.after(self.token)) => {
                        self.advance();
                        (whole, self.numeral())
                    }
                    _ => return Ok(whole),
                }
            }
        };
        Ok(self.node(start.span, Expr::Binary(Operator::Divide, numerator, denominator)))
    }

    fn is_proper_fraction(&self, id: Id) -> bool {
        let expr = |id: Id| &self.nodes[id as usize].expr;
        let &Expr::Binary(Operator::Divide, numerator, denominator) = expr(id) else { return false };
        matches!((expr(numerator), expr(denominator)), (Expr::Integer(part), Expr::Integer(whole)) if part < whole)
    }

    fn is_suffixed_denominator(&self, token: Token) -> bool {
        self.is_integer(token) && (token.kind == Kind::Decimal || self.starts_suffix(self.after(token)))
    }

    /// `{x}`, or the one digit that LaTeX takes without braces.
    fn latex_argument(&mut self) -> Parsed {
        match self.token.kind {
            Kind::Open(Bracket::Curly) => self.enclosed(Parser::expression),
            Kind::Integer => {
                let digit = self.text(self.token.span).as_bytes()[0] - b'0';
                self.take_up_to(self.token.span.start + 1);
                Ok(self.small_integer(digit))
            }
            _ => Err(self.unexpected("`{`")),
        }
    }

    /// Whether `token`, which follows a number, begins an infinitesimal to add to it.
    fn starts_suffix(&self, token: Token) -> bool {
        let text = self.text(token.span);
        match token.kind {
            Kind::Star => true,
            Kind::Arrows(..) => !token.spaced || !text.starts_with('v'),
            _ if token.spaced => false,
            Kind::Tiny(_) | Kind::Carets(2..) => true,
            Kind::Name => {
                let is_named = |name: &&str| name.eq_ignore_ascii_case(glyphs::plain_name(text));
                matches!(text, "Tiny" | "Miny") || ["over", "under"].iter().any(is_named)
            }
            Kind::Asterisk | Kind::Carets(_) if self.dialect == Dialect::CgsuiteOutput => true,
            Kind::Asterisk => !self.starts_factor(self.after(token)),
            Kind::Carets(_) => {
                let next = self.after(token);
                let then = self.after(next);
                match next.kind {
                    Kind::Asterisk | Kind::Star | Kind::Open(Bracket::Square) => true,
                    Kind::Integer => {
                        matches!(then.kind, Kind::Asterisk | Kind::Star) && self.starts_suffix(then)
                    }
                    Kind::Plus | Kind::PlusMinus => true,
                    _ => !self.starts_factor(next),
                }
            }
            _ => false,
        }
    }

    /// Whether `token` begins the right operand of a `*` or `^` that is attached to a number.
    fn starts_factor(&self, token: Token) -> bool {
        let next = self.after(token);
        let stands_between = token.spaced && next.spaced;
        match token.kind {
            kind if kind.is_sign() => !stands_between,
            // In `1* Max 2` the name is an operator.
            Kind::Name => !(stands_between && next.kind.starts_value() && next.kind != Kind::Asterisk),
            kind => kind.starts_value(),
        }
    }

    /// `1*+1` and `1*-1*` would be products, where their authors more likely meant sums.
    fn is_doubtful_product(&self) -> bool {
        if self.token.kind != Kind::Asterisk || self.token.spaced {
            return false;
        }
        let sign = self.after(self.token);
        let operand = self.after(sign);
        let mut end = self.after(operand);
        if end.kind == Kind::Slash {
            end = self.after(self.after(end));
        }
        let is_starred =
            operand.kind == Kind::Asterisk || operand.kind == Kind::Integer && self.starts_suffix(end);
        sign.kind == Kind::Plus || sign.kind == Kind::Minus && is_starred
    }

    pub(super) fn ambiguous(&self, span: Span, message: &str, fix: &str) -> Error {
        Fault::new(message).hint(fix).at(&self.source, span)
    }

    /// A nimber, a tiny, or ups with an optional nimber.
    pub(super) fn infinitesimal(&mut self) -> Parsed {
        let follows_times = matches!(self.text(self.previous), "·" | "⋅" | "×" | r"\cdot" | r"\times");
        let token = self.advance();
        let (ahead, count) = match token.kind {
            Kind::Carets(count) => (Player::Left, count),
            Kind::Arrows(ahead, count) => (ahead, count),
            Kind::Tiny(ahead) => {
                self.eat_attached('_');
                let argument = self.script()?;
                return Ok(self.node(token.span, Expr::Tiny(ahead, argument)));
            }
            _ => return self.nimber(token),
        };
        let written = if count == 1 { self.arrow_argument(token)? } else { None };
        let (arrow, argument) = written.unwrap_or_else(|| (Arrow::Multiple, self.small_integer(count)));
        let ups = self.node(token.span, Expr::Arrow(ahead, arrow, argument));
        if !matches!(self.token.kind, Kind::Asterisk | Kind::Star) {
            return Ok(ups);
        }
        if follows_times {
            let message = "the multiple could include this star or not";
            return Err(self.ambiguous(self.token.span, message, "write `2·↑ + ∗` or `2·(↑∗)`"));
        }
        let star = self.advance();
        let nimber = self.nimber(star)?;
        Ok(self.sum(token.span, ups, nimber))
    }

    fn nimber(&mut self, star: Token) -> Parsed {
        let subscripted = star.kind == Kind::Star && self.eat_attached('_');
        let size = if subscripted { Some(self.script()?) } else { self.count()? };
        let size = size.unwrap_or_else(|| self.small_integer(1));
        let nimber = self.node(star.span, Expr::Nimber(size));
        if !self.starts_uptimal() {
            return Ok(nimber);
        }
        let uptimal = self.uptimal()?;
        Ok(self.sum(star.span, nimber, uptimal))
    }

    /// The `5`, `n` or `(n+1)` after a star or an arrow, if there is one.
    fn count(&mut self) -> Parsed<Option<Id>> {
        Ok(match self.token.kind {
            _ if self.is_integer(self.token) => Some(self.numeral()),
            Kind::Open(Bracket::Round) => Some(self.enclosed(Parser::expression)?),
            Kind::Name if !self.token.spaced => {
                let name = self.advance().span;
                Some(self.node(name, Expr::Name))
            }
            _ => None,
        })
    }

    /// A subscript or superscript: a count, small digits, or a LaTeX group.
    fn script(&mut self) -> Parsed {
        match self.token.kind {
            Kind::Open(Bracket::Curly) => self.enclosed(Parser::expression),
            Kind::SmallDigits => {
                let digit = |symbol| glyphs::superscript(symbol).or(glyphs::subscript(symbol));
                let mut digits = self.text(self.token.span).chars().filter_map(digit);
                let value =
                    digits.try_fold(0i64, |value, digit| value.checked_mul(10)?.checked_add(digit as i64));
                let value = value.ok_or_else(|| self.unexpected("a shorter number"))?;
                self.advance();
                Ok(self.small_integer(value))
            }
            _ => self.count()?.ok_or_else(|| self.unexpected("a number")),
        }
    }

    /// What follows a single arrow: `^3`, `^<2>`, `^[2]`, `↑²`, `↑^2`, `↓_{[2]}`.
    fn arrow_argument(&mut self, arrow: Token) -> Parsed<Option<(Arrow, Id)>> {
        let is_ascii = matches!(self.text(arrow.span), "^" | "v");
        let scripted = !is_ascii && (self.eat_attached('^') || self.eat_attached('_'));
        let square = Kind::Open(Bracket::Square);
        Ok(Some(if self.token.kind == square && !self.token.spaced {
            (Arrow::SumOfPowers, self.enclosed(Parser::expression)?)
        } else if scripted
            && self.token.kind == Kind::Open(Bracket::Curly)
            && self.after(self.token).kind == square
        {
            (Arrow::SumOfPowers, self.enclosed(|parser| parser.enclosed(Parser::expression))?)
        } else if scripted || self.token.kind == Kind::SmallDigits {
            (Arrow::Power, self.script()?)
        } else if self.starts_angled_exponent() && self.eat_attached('<') {
            let exponent = self.script()?;
            if !self.eat_attached('>') {
                return Err(self.unexpected("`>`"));
            }
            (Arrow::Power, exponent)
        } else {
            return Ok(self.count()?.map(|count| (Arrow::Multiple, count)));
        }))
    }

    /// `^<2>` is a power, where `^<2` is a comparison.
    fn starts_angled_exponent(&self) -> bool {
        let Some(inside) = self.source[self.previous.end as usize..].strip_prefix('<') else { return false };
        let after = inside.trim_start_matches(char::is_alphanumeric);
        after.len() < inside.len() && after.starts_with('>')
    }

    fn starts_uptimal(&self) -> bool {
        let rest = self.source[self.previous.end as usize..].strip_prefix('.');
        self.dialect == Dialect::CgsuiteOutput
            && rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// `.12-` is ↑ - 2·↑²: a minus follows its digit.
    fn uptimal(&mut self) -> Parsed {
        let start = self.token.span;
        let (mut multiples, mut end) = (Vec::<i64>::new(), start.end);
        for byte in self.source[start.end as usize..].bytes() {
            match (byte, multiples.last_mut()) {
                (b'0'..=b'9', _) => multiples.push((byte - b'0').into()),
                (b'-', Some(last @ 1..)) => *last = -*last,
                _ => break,
            }
            end += 1;
        }
        self.take_up_to(end);
        if self.token.kind == Kind::Colon && !self.token.spaced {
            return Err(self.unexpected("an uptimal with one digit in each place"));
        }
        Ok(self.node(start, Expr::Uptimal(multiples.into())))
    }
}
