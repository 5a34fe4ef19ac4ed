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

/// Takes triqui and a scratch folder. Python is resolved once, as `grade` resolves it.
const LOOP: &str = r#"
python=$(python3 -c 'import sys; print(sys.executable)'); out=$1/built; mkdir -p "$out"
shopt -s nullglob globstar
for student in fixtures/class/*; do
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
const GRADE: &str = r#"rm -rf "$1/marks"; "$0" grade fixtures/class --confirm --out "$1/marks""#;
const AGAIN: &str = r#""$0" grade fixtures/class --confirm --out "$1/marks" --weights tie=2"#;
/// The C programs of the class that build: one right and two wrong.
const C_PROGRAMS: [&str; 3] = ["s02/main.c", "s07/triqui.c", "s16/lab2.c"];

pub fn run(scratch: &Path, _: &str) {
    output(Command::new(TRIQUI).arg("cases").arg(scratch.join("suite")));
    let (folder, nothing) = (scratch.to_str().unwrap(), Path::new("/dev/null"));
    let jobs: [Job; 3] = [
        (&["bash", "-c", LOOP, TRIQUI, folder], nothing),
        (&["bash", "-c", GRADE, TRIQUI, folder], nothing),
        (&["bash", "-c", AGAIN, TRIQUI, folder], nothing),
    ];
    let times = median_times(&jobs, 3);
    for (name, time) in ["bash and diff", "grade"].iter().zip(&times) {
        println!("{name:14} {time:.1} s, {:.2} times the loop's", time / times[0]);
    }
    println!("other weights  {:.1} s, {:.3} times the first's", times[2], times[2] / times[1]);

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
