//! Just enough reading of C, C++ and Java to find what a file declares.

use itertools::Itertools;
use unicode_normalization::char::is_combining_mark;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct JavaOutline {
    pub classes: Vec<String>,
    pub public_class: Option<String>,
    /// The classes that have `main`, as the `java` command names them.
    pub main_classes: Vec<String>,
}

pub fn has_main_function(source: &str) -> bool {
    tokens(source).windows(2).any(|pair| pair == ["main", "("])
}

/// The names that have a type before them and a bracket after them.
pub fn declared_functions(source: &str) -> Vec<&str> {
    let is_word = |token: &str| token.starts_with(is_in_word);
    let is_type = |token: &str| is_word(token) && !["return", "else", "do", "new"].contains(&token);
    let triples = tokens(source).into_iter().tuple_windows();
    let declarations =
        triples.filter(|&(before, name, after)| is_type(before) && is_word(name) && after == "(");
    declarations.map(|(_, name, _)| name).collect()
}

/// Outlines a Java file. A `main` outside any class is in a class named `stem`, as its file is.
pub fn java(source: &str, stem: &str) -> JavaOutline {
    let tokens = tokens(source);
    let (mut outline, mut package) = (JavaOutline::default(), String::new());
    // For each open brace, the class that it opens, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    // The class whose opening brace comes next.
    let mut declared = None;
    let mut statement_start = 0;
    let mut instance_mains = Vec::new();
    for (index, &token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[statement_start..index], &tokens[index + 1..]);
        match (token, after) {
            (";", _) if open.is_empty() && before.first() == Some(&"package") => {
                package = before[1..].concat() + ".";
            }
            ("class" | "interface" | "enum" | "record", [name, ..])
                if before.last() != Some(&".") && name.chars().all(is_in_word) =>
            {
                declared = Some(*name);
                outline.classes.push((*name).to_owned());
                if open.is_empty() && before.contains(&"public") {
                    outline.public_class.get_or_insert_with(|| (*name).to_owned());
                }
            }
            ("void", ["main", "(", ..]) => {
                let classes: Vec<&str> = open.iter().flatten().copied().collect();
                let class = if classes.is_empty() { stem.to_owned() } else { classes.join("$") };
                let is_static = before.contains(&"static");
                let mains = if is_static { &mut outline.main_classes } else { &mut instance_mains };
                mains.push(package.clone() + &class);
            }
            ("{", _) => open.push(declared.take()),
            ("}", _) => drop(open.pop()),
            _ => {}
        }
        if matches!(token, ";" | "{" | "}") {
            statement_start = index + 1;
        }
    }
    // Since Java 25, `main` need not be static.
    if outline.main_classes.is_empty() {
        outline.main_classes = instance_mains;
    }
    outline.main_classes.dedup();
    outline
}

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$' || is_combining_mark(c)
}

/// The words and signs of `source`, without its comments and quoted texts.
fn tokens(source: &str) -> Vec<&str> {
    let token = regex!(
        r#"(?sx)
          //[^\n]* | /\*.*?(\*/|\z)                         # a comment
        | """.*?("""|\z)                                    # a block of text
        | "(\\[^\n]|[^"\n])*"? | '(\\[^\n]|[^'\n])*'?       # a text, which ends with its line
        | [\w$\x{a1}-\x{10ffff}]+ | [^\s\x{a0}]             # a word in any script, or a sign
        "#
    );
    let is_code = |token: &&str| !["//", "/*", "\"", "'"].iter().any(|it| token.starts_with(it));
    token.find_iter(source).map(|token| token.as_str()).filter(is_code).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{damaged, seeded};

    const JAVA: &str = r#"/* public class Old { */ package edu.año;
        class Helper { char c = '{'; String s = "\" static void main( {"; void main() {} }
        public final class Game { Object o = Game.class; // }
            static class Inner { static public void main(String... a) {} } }"#;

    #[test]
    fn comments_and_texts_hide_nothing_and_add_nothing() {
        let classes = ["Helper", "Game", "Inner"].map(String::from).into();
        let main_classes = vec!["edu.año.Game$Inner".to_owned()];
        assert_eq!(
            java(JAVA, "x"),
            JavaOutline { classes, public_class: Some("Game".into()), main_classes }
        );
        assert_eq!(java("class A { void main() {} }", "x").main_classes, ["A"]);
        assert_eq!(java("void main() {}", "x").main_classes, ["x"]);
        for name in ["TallerNº1", "Questão1ª", "An\u{303}o"] {
            assert_eq!(java(&format!("class {name} {{}}"), "x").classes, [name]);
        }
        assert!(has_main_function("void\nmain (){}"));
        assert!(!has_main_function("// int main() {}\nint domain(int x) { puts(\"main(\"); }"));
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_class_name_is_never_a_path(bytes in damaged(JAVA)) {
            let outline = java(&String::from_utf8_lossy(&bytes), "x");
            prop_assert!(outline.public_class.is_none_or(|name| name.chars().all(is_in_word)));
        }
    }
}
