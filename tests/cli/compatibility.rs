//! What a release's JSON owes to the readers of an earlier one.

use serde_json::Value;

/// Asserts that `now` has every field of `then`, with its value; more fields are welcome.
///
/// At and below a key that is among `varying`, only the names and the types must hold.
#[track_caller]
pub(crate) fn assert_keeps(now: &Value, then: &Value, varying: &[&str], place: &str) {
    let mut faults = Vec::new();
    compare(now, then, Some(varying), place, &mut faults);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// `varying` is `None` where values are no longer compared.
fn compare(
    now: &Value,
    then: &Value,
    varying: Option<&[&str]>,
    place: &str,
    faults: &mut Vec<String>,
) {
    let holds = match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            for (key, then) in then {
                let place = format!("{place}/{key}");
                let varying = varying.filter(|keys| !keys.contains(&key.as_str()));
                match now.get(key) {
                    Some(now) => compare(now, then, varying, &place, faults),
                    None => faults.push(format!("{place} is gone")),
                }
            }
            true
        }
        (Value::Array(now), Value::Array(then)) => {
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                compare(now, then, varying, &format!("{place}/{index}"), faults);
            }
            varying.is_none() || now.len() == then.len()
        }
        (Value::Null, _) | (_, Value::Null) if varying.is_none() => true,
        _ if varying.is_none() => std::mem::discriminant(now) == std::mem::discriminant(then),
        (Value::Number(_), Value::Number(number)) if number.is_f64() => {
            (now.as_f64().zip(then.as_f64())).is_some_and(|(now, then)| (now - then).abs() < 1e-6)
        }
        _ => now == then,
    };
    if !holds {
        faults.push(format!("{place} was {then}, and is {now}"));
    }
}
