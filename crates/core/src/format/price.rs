//! Prices as people write them.

use super::text::{half_width, is_blank, quoted};
use crate::cameras::quote::{Currency, Price};
use crate::run::InputError;

/// Signs that are neither a currency's symbol nor its three-letter code.
const WORDS: &[&str] =
    &["kr", "kr.", "zł", "Kč", "Ft", "Fr.", "R", "Rs", "Rs.", "Rp", "RM", "원", "円", "元", "р.", "руб."];

fn is_sign(text: &str) -> bool {
    // Korean and Japanese encodings have the won and the yen where others have a backslash.
    let is_symbol = |symbol: char| matches!(symbol, '$' | '\\' | '¢'..='¥' | '฿' | '₠'..='⃀' | '￠'..='￦');
    let letters = text.trim_matches(is_symbol);
    let are_letters = letters.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_code = letters.len() == 3 || (letters.len() < text.len() && letters.len() < 3);
    text.is_empty() || WORDS.contains(&text) || (are_letters && is_code)
}

/// A sum such as `1200`, `€1,199.90` or `1 199,90 kr`, and how it is written.
///
/// A price has two decimals at most, so three digits after a mark are thousands. If that mark is the one that
/// decimals are `likely` to have, the sum is refused instead.
pub(super) fn read_price(text: &str, likely: char) -> Result<(Price, Currency), InputError> {
    let refusal = || {
        InputError::new(
            format!("{} is not a price", quoted(text)),
            "write it as in 120, 119.90 or €1200, with two decimals at most",
        )
    };
    let plain: String = text.chars().map(half_width).collect();
    let plain = plain.trim_end_matches(".-").trim_end_matches(",-");
    let start = plain.find(|symbol: char| symbol.is_ascii_digit()).ok_or_else(refusal)?;
    let end = plain.rfind(|symbol: char| symbol.is_ascii_digit()).ok_or_else(refusal)? + 1;
    let [before, after] = [&plain[..start], &plain[end..]].map(|sign| sign.trim_matches(is_blank));
    let sign = if before.is_empty() { after } else { before };
    if !is_sign(sign) || !(before.is_empty() || after.is_empty()) {
        return Err(refusal());
    }

    let digits = &plain[start..end];
    let (whole, decimals) = match digits.rfind(['.', ',']).map(|place| digits.split_at(place)) {
        Some((whole, tail)) if tail.len() != 4 || whole.contains(if tail.starts_with('.') { ',' } else { '.' }) => {
            (whole, &tail[1..])
        }
        Some(("0", _)) => return Err(refusal()),
        Some((whole, tail)) if tail.starts_with(likely) && !whole.contains(likely) => {
            return Err(super::length::ambiguity(text, likely));
        }
        _ => (digits, ""),
    };
    let hundredths = hundredths(whole, decimals).ok_or_else(refusal)?;
    if hundredths > u128::from(Price::HIGHEST.0) {
        let remedy = format!("give at most {}", Price::HIGHEST.plain());
        return Err(InputError::new(format!("{} is past the limit", quoted(text)), remedy));
    }
    let currency = Currency { sign: sign.to_owned(), is_sign_last: !after.is_empty(), has_cents: hundredths % 100 > 0 };
    Ok((Price(hundredths as u64), currency))
}

/// `whole` may be in groups: of three digits or, as in India, of two before the last.
fn hundredths(whole: &str, decimals: &str) -> Option<u128> {
    let groups: Vec<&str> = whole.split(|symbol: char| is_blank(symbol) || ".,'’".contains(symbol)).collect();
    let is_well_grouped = match groups[..] {
        [first, ref middle @ .., last] => {
            let is_first_right = (1..=3).contains(&first.len()) && !first.starts_with('0');
            is_first_right && middle.iter().all(|group| (2..=3).contains(&group.len())) && last.len() == 3
        }
        _ => true,
    };
    let cents = decimals.trim_end_matches('0');
    (is_well_grouped && cents.len() <= 2).then(|| format!("{}{cents:0<2}", groups.concat()).parse().ok())?
}

/// A sum to spend on models that are priced in `currency`.
pub(crate) fn read_money(text: &str, currency: &Currency) -> Result<Price, InputError> {
    let (money, own) = read_price(text, '.')?;
    refuse_other_currency(&own, currency)?;
    Ok(money)
}

pub(super) fn refuse_other_currency(own: &Currency, others: &Currency) -> Result<(), InputError> {
    if own.sign.is_empty() || others.sign.is_empty() || own.sign.eq_ignore_ascii_case(&others.sign) {
        return Ok(());
    }
    let cause = format!("this is in {}, but the prices are in {}", quoted(&own.sign), quoted(&others.sign));
    Err(InputError::new(cause, "use one currency, written one way"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_price_is_read_exactly_or_refused() {
        let prices = [
            ("120", 12000, "120"),
            ("0.10", 10, "0.10"),
            ("119,9", 11990, "119.90"),
            ("$1,199.90", 119990, "$1,199.90"),
            ("1.199,90 €", 119990, "1,199.90 €"),
            ("1\u{202f}199,90\u{a0}kr", 119990, "1,199.90 kr"),
            ("CHF 1'200.-", 120000, "CHF 1,200"),
            ("₩350,000", 35000000, "₩350,000"),
            ("₹1,20,000", 12000000, "₹120,000"),
            ("Rp 1.500.000", 150000000, "Rp 1,500,000"),
            ("US$ 12.5000", 1250, "US$12.50"),
        ];
        for (text, hundredths, shown) in prices {
            let (price, currency) = read_price(text, '.').unwrap();
            assert_eq!((price.0, currency.show(price).as_str()), (hundredths, shown), "{text}");
        }
        assert_eq!(read_price("1.200", ',').unwrap().0, Price(120000));
        let refused =
            ["", "free", "-5", "-$5", "(5)", "2k", "1e3", ".5", "1.200", "0,125", "1.2345", "12,34,5", "100-120"];
        for text in refused.into_iter().chain(["$5€", "1 2", "5+5", "99999999999", &"9".repeat(60)]) {
            assert!(read_price(text, '.').is_err(), "{text}");
        }
    }
}
