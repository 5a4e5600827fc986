//! Targets that code picks, and guards that bind.

mod arms;
mod claims;
mod lets;
mod options;
mod reuse;
mod words;

type Log = Vec<&'static str>;

/// Logs a word, and passes a value on.
fn noted<T>(log: &mut Log, word: &'static str, value: T) -> T {
    log.push(word);
    value
}
