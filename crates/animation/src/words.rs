/// The lower-case words and numbers of a name: `2HMeleeIdle.001` has `2`, `h`, `melee`, `idle` and `001`.
pub fn words(name: &str) -> Vec<String> {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    for (character, next) in name.chars().zip(name.chars().skip(1).chain([' '])) {
        let starts_word = !previous.is_alphanumeric()
            || (character.is_uppercase() && (previous.is_lowercase() || next.is_lowercase()))
            || previous.is_numeric() != character.is_numeric();
        match words.last_mut() {
            _ if !character.is_alphanumeric() => {}
            Some(word) if !starts_word => word.extend(character.to_lowercase()),
            _ => words.push(character.to_lowercase().collect()),
        }
        previous = character;
    }
    words
}
