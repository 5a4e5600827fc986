//! Lists of names in messages, and "did you mean".

/// "`a`, `b` and `c`".
pub fn list<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// The known name that is few enough slips away to be the one that was meant.
pub fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    const COMPARED: usize = 64;
    let letters = |name: &str| {
        name.chars().filter(|c| !matches!(c, '_' | ':')).flat_map(char::to_lowercase).take(COMPARED).collect()
    };
    let typed: Vec<char> = letters(name);
    let allowed = typed.len().div_ceil(3);
    let slips_to = |other: Vec<char>| {
        let is_stem = typed.len() >= 3 && other.len() >= 3 && (other.starts_with(&typed) || typed.starts_with(&other));
        let slips = (other.len().abs_diff(typed.len()) <= allowed).then(|| slips(&typed, &other));
        slips.filter(|slips| *slips <= allowed && *slips < typed.len()).or(is_stem.then_some(allowed + 1))
    };
    known
        .filter_map(|other| Some((slips_to(letters(other))?, other)))
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, near)| near)
}

/// How many letters must be added, dropped, changed or swapped with their neighbour.
fn slips(from: &[char], to: &[char]) -> usize {
    let width = to.len() + 1;
    let mut cost = vec![0; (from.len() + 1) * width];
    for i in 0..=from.len() {
        for j in 0..width {
            let here = i * width + j;
            if i == 0 || j == 0 {
                cost[here] = i + j;
                continue;
            }
            let changed = cost[here - width - 1] + usize::from(from[i - 1] != to[j - 1]);
            cost[here] = changed.min(cost[here - 1] + 1).min(cost[here - width] + 1);
            if i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1] {
                cost[here] = cost[here].min(cost[here - 2 * width - 2] + 1);
            }
        }
    }
    cost[cost.len() - 1]
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn finds_the_name_that_was_meant() {
        let meant = |typed| nearest(typed, ["Jump", "Running", "OpenClose", "A"].into_iter());
        assert_eq!(meant("Jmup"), Some("Jump"));
        assert_eq!(meant("Runing"), Some("Running"));
        assert_eq!(meant("Run"), Some("Running"));
        assert_eq!(meant("open_close"), Some("OpenClose"));
        assert_eq!(meant("a"), Some("A"));
        assert_eq!(meant("B"), None);
        assert_eq!(meant("Swim"), None);
    }
}
