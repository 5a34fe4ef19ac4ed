use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use predicates::str::contains;
use walkdir::WalkDir;

use crate::{
    model::{self, Game},
    support::{Folder, fixture},
};

/// The files that `triqui cases` writes with these options, by their paths.
pub fn written(options: &[&str]) -> BTreeMap<String, String> {
    let folder = Folder::new();
    let ran = folder.run(&[&["cases", "new/suite"], options].concat(), "");
    ran.success().stdout("").stderr(contains("wording"));
    let suite = folder.path("new/suite");
    let paths = WalkDir::new(&suite).into_iter().map(|entry| entry.unwrap().into_path());
    let files = paths.filter(|path| path.is_file()).map(|path| {
        let name = path.strip_prefix(&suite).unwrap().to_str().unwrap().replace('\\', "/");
        (name, fs::read_to_string(path).unwrap())
    });
    files.collect()
}

pub fn moves_of(playlist: &str) -> Vec<usize> {
    let moves = playlist.lines().filter(|&line| line != "*").map(str::as_bytes);
    moves.map(|line| usize::from((line[0] - b'1') * 3 + line[2] - b'1')).collect()
}

fn inputs(files: &BTreeMap<String, String>) -> impl Iterator<Item = (&str, &String)> {
    files.iter().filter_map(|(name, text)| Some((name.strip_suffix(".in")?, text)))
}

#[test]
fn core_is_small_distinct_and_holds_the_examples() {
    let files = written(&[]);
    let playlists: BTreeSet<_> = inputs(&files).map(|(_, playlist)| playlist).collect();
    assert!(playlists.len() <= 120 && files.len() == 2 * playlists.len());
    for name in (1..=3).flat_map(|n| [format!("example-{n}.in"), format!("example-{n}.out")]) {
        assert_eq!(files[&name], fs::read_to_string(fixture(&name)).unwrap().replace(" -> ", "\n"));
    }
}

#[test]
fn every_case_is_in_the_exact_form_with_the_models_output() {
    let files = written(&["--suite", "full", "--random", "300"]);
    assert_eq!(files.len(), written(&[]).len() + 2 * (5_478 + 300));
    let mut positions = BTreeSet::new();
    for (name, playlist) in inputs(&files) {
        let game = Game::of(&moves_of(playlist));
        assert_eq!(*playlist, model::playlist(&moves_of(playlist)));
        assert_eq!(files[&format!("{name}.out")], game.output(), "{name}");
        if let Some((_, digits)) = name.split_once("-position-") {
            assert!(
                digits == model::digits(&game.grid)
                    && game.failed.is_empty()
                    && game.extra.is_empty()
            );
            positions.insert(digits);
        }
    }
    assert_eq!(positions.len(), 5_478);
    let random = |rule: &str| {
        inputs(&files).filter(|(name, _)| name.starts_with(&format!("{rule}-random"))).count()
    };
    assert!(random("waiting") > 0 && random("tie").min(random("diagonals")) > 300 / 6);
}

#[test]
fn the_same_options_give_the_same_bytes() {
    let seeded = |seed| written(&["--random", "20", "--seed", seed]);
    assert_eq!(seeded("7"), seeded("7"));
    assert_ne!(seeded("7"), seeded("8"));
}

#[test]
fn icpc_keeps_the_examples_apart_and_compares_exactly() {
    let mut package = written(&["--layout", "icpc"]);
    let yaml = package.remove("problem.yaml").unwrap();
    assert!(yaml.contains("validator_flags: case_sensitive space_change_sensitive\n"));
    let moved = written(&[]).into_iter().map(|(name, text)| {
        let group = if name.starts_with("example") { "sample" } else { "secret" };
        (format!("data/{group}/{}", name.replace(".out", ".ans")), text)
    });
    assert_eq!(package, moved.collect());
}

#[test]
fn vpl_quotes_each_output() {
    let spanish = fixture("messages-es.toml");
    let files = written(&["--layout", "vpl", "--messages", spanish.to_str().unwrap()]);
    let (cases, first) = (
        &files["vpl_evaluate.cases"],
        "case=example-1\ninput=1.1\n2.1\n1.2\n3.1\n1.3\n3.3\n3.2\n*\n",
    );
    assert!(cases.starts_with(&format!(
        "{first}output=\"El ganador es: X\nReinicie el juego\"\ncase=example-2\n"
    )));
    assert_eq!([files.len(), 2 * cases.matches("case=").count()], [1, written(&[]).len()]);
}

#[test]
fn vpl_warns_of_too_many_cases_and_refuses_a_message_it_would_misread() {
    let folder = Folder::new().with("m.toml", "restart = 'Input 2 = again'");
    folder
        .run(&["cases", "a", "--layout", "vpl", "--random", "50"], "")
        .success()
        .stderr(contains("time limit"));
    folder
        .run(&["cases", "b", "--layout", "vpl", "--messages", "m.toml"], "")
        .code(2)
        .stderr(contains("Input 2 = again"));
    assert!(!folder.path("b").exists());
}

#[test]
fn a_folder_that_is_not_empty_is_refused_untouched() {
    let folder = Folder::new().with("used/.hidden", "mine");
    folder.run(&["cases", "used"], "").code(2).stderr(contains("used: the folder is not empty"));
    folder.run(&["cases", "used/.hidden"], "").code(2);
    assert_eq!(fs::read_dir(folder.path("used")).unwrap().count(), 1);
    assert_eq!(folder.read("used/.hidden"), "mine");
}

#[cfg(unix)]
#[test]
fn a_suite_that_does_not_fit_on_the_disk_leaves_nothing() {
    let (folder, binary) = (Folder::new(), crate::support::BINARY);
    // One block holds every file but the longest cases.
    let limited =
        folder.command("sh", &["-c", "trap '' XFSZ; ulimit -f 1; exec $0 cases suite", binary]);
    crate::support::finish(limited, "").code(2).stderr(contains("too large"));
    assert!(!folder.path("suite").exists());
}
