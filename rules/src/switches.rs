//! Rule switches: small changes to a variant's rules, packed into one byte. Zero is the usual rules.

/// One rule that can be changed.
pub(crate) struct Switch {
    pub(crate) key: &'static str,
    /// The usual value comes first.
    pub(crate) values: &'static [&'static str],
    /// The lowest of its bits.
    pub(crate) shift: u8,
}

impl Switch {
    const fn mask(&self) -> u8 {
        (self.values.len().next_power_of_two() as u8 - 1) << self.shift
    }

    /// The place of its value among [`Self::values`].
    #[inline(always)]
    pub(crate) const fn of(&self, switches: u8) -> u8 {
        (switches & self.mask()) >> self.shift
    }
}

/// Reads `key=value,key=value`. The error says what is wrong, and what would do.
pub(crate) fn read(known: &[Switch], text: &str) -> Result<u8, String> {
    let (mut switches, mut given) = (0, 0);
    for setting in text.split(',').map(str::trim).filter(|setting| !setting.is_empty()) {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        let is_named = |switch: &&Switch| switch.key.eq_ignore_ascii_case(key.trim());
        let Some(switch) = known.iter().find(is_named) else {
            let keys: Vec<_> = known.iter().map(|switch| switch.key).collect();
            return Err(match keys.is_empty() {
                true => "it has no rule switches; leave out the colon and what follows".to_owned(),
                false => format!("there is no switch {key:?}; choose from {}", keys.join(", ")),
            });
        };
        let Switch { key, values, shift } = switch;
        let place = values.iter().position(|known| known.eq_ignore_ascii_case(value.trim()));
        let place = place.ok_or_else(|| {
            format!("{key} cannot be {value:?}; choose from {}", values.join(", "))
        })?;
        if given & switch.mask() != 0 {
            return Err(format!("{key} is given twice; keep one"));
        }
        given |= switch.mask();
        switches |= (place as u8) << shift;
    }
    Ok(switches)
}

/// The switches that differ from the usual rules, in the order of `known`.
pub(crate) fn write(known: &[Switch], switches: u8) -> String {
    let changed = known.iter().filter(|switch| switch.of(switches) != 0);
    let setting = |it: &Switch| format!("{}={}", it.key, it.values[usize::from(it.of(switches))]);
    changed.map(setting).collect::<Vec<_>>().join(",")
}
