//! As much English as naming types and groups needs.

/// `labels` gives `label`, and `entries` gives `entry`. Other words stay.
pub(crate) fn singular(word: &str) -> String {
    const ENDINGS: [(&str, &str); 12] = [
        ("children", "child"),
        ("series", "series"),
        ("ies", "y"),
        ("sses", "ss"),
        ("ches", "ch"),
        ("xes", "x"),
        ("ss", "ss"),
        ("us", "us"),
        ("is", "is"),
        ("os", "os"),
        ("gres", "gres"),
        ("s", ""),
    ];
    let changed = ENDINGS.iter().find_map(|(many, one)| Some(format!("{}{one}", word.strip_suffix(many)?)));
    changed.filter(|stem| stem.len() > 1).unwrap_or_else(|| word.to_owned())
}

/// Whether a word of a tool's name says what it does, or joins others, rather than what it works on.
pub(crate) fn is_filler(word: &str) -> bool {
    const FILLERS: &str = "add all and apply assign auto by cancel check clear close create delete describe details \
        dismiss edit execute fetch find for from generate get in info list load manage mark merge move new of on open \
        or read remove rename replace request run save search send set show start stop submit switch to update with write";
    FILLERS.split(' ').any(|filler| filler == word)
}
