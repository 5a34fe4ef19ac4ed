//! `triqui grade` against a shell loop that only builds and diffs, marking again, and as the
//! class grows.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
};

use crate::{
    TRIQUI,
    measure::{Job, median_times, output, show_mib, watch},
};

/// Takes triqui, a scratch folder and a class. Python is resolved once, as `grade` resolves it.
const LOOP: &str = r#"
python=$(python3 -c 'import sys; print(sys.executable)'); out=$1/built; mkdir -p "$out"
shopt -s nullglob globstar
for student in "$2"/*; do
  c=("$student"/*.c) cpp=("$student"/*.cpp) java=("$student"/**/*.java) js=("$student"/*.js)
  if [ "$c" ]; then gcc -w "${c[@]}" -o "$out/a" -lm && run=("$out/a")
  elif [ "$cpp" ]; then g++ -w "${cpp[@]}" -o "$out/a" && run=("$out/a")
  elif [ "$java" ]; then
    main=$(grep -l 'void main' "${java[@]}"); main=${main#"$student/"}
    javac -d "$out" "${java[@]}" && run=(java -cp "$out" "${main%.java}")
  elif [ "$js" ]; then run=(node "$js")
  else run=("$python" -B "$(grep -lE 'input\(|stdin' "$student"/*.py)")
  fi 2>/dev/null || continue
  for f in "$1"/suite/*.in; do "${run[@]}" < "$f" 2>&1 | diff -q - "${f%.in}.out"; done
done; true"#;
const GRADE: &str = r#"rm -rf "$1/marks"; "$0" grade "$2" --confirm --out "$1/marks""#;
const AGAIN: &str = r#""$0" grade "$2" --confirm --out "$1/marks" --weights tie=2"#;
/// The C programs of the class that build: one right and two wrong.
const C_PROGRAMS: [&str; 3] = ["s02/main.c", "s07/triqui.c", "s16/lab2.c"];
/// The Python programs of the class: two right and six wrong.
const PYTHON_STUDENTS: [&str; 8] = ["s01", "s04", "s06", "s09", "s11", "s14", "s17", "s19"];

pub fn run(scratch: &Path, _: &str) {
    against_the_loop(scratch, Path::new("fixtures/class"));
    growing_class(scratch);
}

pub fn run_python(scratch: &Path, _: &str) {
    let class = scratch.join("python-class");
    fs::create_dir(&class).unwrap();
    let students = PYTHON_STUDENTS.map(|student| Path::new("fixtures/class").join(student));
    output(Command::new("cp").arg("-R").args(students).arg(&class));
    against_the_loop(scratch, &class);
}

fn against_the_loop(scratch: &Path, class: &Path) {
    let folder = tempfile::tempdir_in(scratch).unwrap();
    output(Command::new(TRIQUI).arg("cases").arg(folder.path().join("suite")));
    let [folder, class] = [folder.path(), class].map(|path| path.to_str().unwrap());
    let nothing = Path::new("/dev/null");
    let jobs: [Job; 3] = [
        (&["bash", "-c", LOOP, TRIQUI, folder, class], nothing),
        (&["bash", "-c", GRADE, TRIQUI, folder, class], nothing),
        (&["bash", "-c", AGAIN, TRIQUI, folder, class], nothing),
    ];
    let times = median_times(&jobs, 3);
    for (name, time) in ["bash and diff", "grade"].iter().zip(&times) {
        println!("{name:14} {time:.1} s, {:.2} times the loop's", time / times[0]);
    }
    println!("other weights  {:.1} s, {:.3} times the first's", times[2], times[2] / times[1]);
}

fn growing_class(scratch: &Path) {
    let [small, large] = [30, 300].map(|students| {
        let class = scratch.join(format!("class-{students}"));
        fs::create_dir(&class).unwrap();
        for (number, program) in C_PROGRAMS.iter().cycle().take(students).enumerate() {
            let source = Path::new("fixtures/class").join(program);
            // No two are the same, so the cache spares none of them.
            let source = format!("{}// {number}\n", fs::read_to_string(source).unwrap());
            fs::write(class.join(format!("{number}.c")), source).unwrap();
        }
        let mut grade = Command::new(TRIQUI);
        grade.arg("grade").arg(&class).arg("--out").arg(class.with_extension("marks"));
        watch(grade.stdout(Stdio::null()), 0)
    });
    println!(
        "30 students, then 300: {:.1} s, then {:.1} times as long; {}, then {}",
        small.0,
        large.0 / small.0,
        show_mib(small.1),
        show_mib(large.1)
    );
}
