//! The languages that can be built. To add one, add a row.
//!
//! These words stand for others in a command or in the environment:
//!
//! | Word | Stands for |
//! | --- | --- |
//! | `{tool}`, `{bin}` | The compiler or interpreter, and the folder that it really is in |
//! | `{entry}`, `{main}` | The file that starts the program, and the class that does |
//! | `{sources}` | That file and its helpers, a word each |
//! | `{folder}`, `{folders}` | The folders on the way to a source: a word each, or one search path |
//! | `{other_folders}` | That search path, without the folder of the entry |
//! | `{out}` | A folder for what is built |
//! | `{heap}` | Half the memory limit, in MiB |

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// The extensions of sources that are only included by others.
    pub headers: &'static [&'static str],
    pub start: Start,
    /// The tool's names on `PATH`, the likeliest first.
    pub tools: &'static [&'static str],
    /// A tool on `PATH` may be a version manager's wrapper. Given these arguments, it prints the
    /// real tool or its home folders, each on a line after this marker.
    pub locate: Option<(&'static [&'static str], &'static str)>,
    pub build: &'static str,
    /// Flags for the build. They are left out where the tool refuses them.
    pub extra_flags: &'static [&'static str],
    pub run: &'static str,
    pub environment: &'static [(&'static str, &'static str)],
    /// What a student would type to build it and to run it.
    pub by_hand: (Option<&'static str>, &'static str),
    /// A known-good program, which prints the line that it reads.
    pub sample: &'static str,
}

/// How the file that starts a program is recognised.
pub enum Start {
    /// No other file imports it. These texts show that a file reads its input.
    Script {
        reads_input: &'static [&'static str],
    },
    MainFunction,
    MainClass,
}

/// A variable that is never set then has the same value on every run, and so the mark has too.
const ZEROED_VARIABLES: &str = "-ftrivial-auto-var-init=zero";

pub const LANGUAGES: [Language; 5] = [
    Language {
        name: "Python",
        extensions: &["py", "pyw"],
        headers: &[],
        start: Start::Script { reads_input: &["input", "stdin", "open(0"] },
        // On Windows, `python3` is often only a link to the Store.
        tools: if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] },
        locate: Some((
            &[
                "-I",
                "-Xutf8",
                "-c",
                "import sys; print('@' + sys.executable); print('@' + sys.base_prefix)",
            ],
            "@",
        )),
        build: "{tool} -I -Xutf8 -Xpycache_prefix={out} -m py_compile {entry}",
        extra_flags: &[],
        run: "{tool} -B -s -Xutf8 {entry}",
        // Python adds the entry's folder itself, once installed packages have run their start-up
        // code. Any sooner, that code would import a student's `random.py`.
        environment: &[("PYTHONHASHSEED", "0"), ("PYTHONPATH", "{other_folders}")],
        by_hand: (None, if cfg!(windows) { "py {entry}" } else { "python3 {entry}" }),
        sample: "print(input())\n",
    },
    Language {
        name: "Java",
        extensions: &["java"],
        headers: &[],
        start: Start::MainClass,
        tools: &["javac"],
        locate: Some((&["-J-XshowSettings:properties", "-version"], "java.home = ")),
        build: "{tool} -J-Xms8m -J-Xmx{heap}m -J-XX:+UseSerialGC -J-XX:-UsePerfData \
                -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -proc:none \
                -sourcepath {folders} -d {out} {sources}",
        extra_flags: &[],
        run: "{bin}/java -Xms8m -Xmx{heap}m -XX:+UseSerialGC -XX:-UsePerfData \
              -XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -cp {out} {main}",
        environment: &[],
        by_hand: (Some("javac -d . {sources}"), "java {main}"),
        sample: "public class Sample { public static void main(String[] args) {
            System.out.println(new java.util.Scanner(System.in).nextLine()); } }\n",
    },
    Language {
        name: "C",
        extensions: &["c"],
        headers: &["h"],
        start: Start::MainFunction,
        tools: &["gcc", "cc", "clang"],
        locate: None,
        build: "{tool} -std=gnu17 -w -fcommon -iquote{folder} -x c {sources} -o {out}/program -lm",
        extra_flags: &[ZEROED_VARIABLES],
        run: "{out}/program",
        environment: &[],
        by_hand: (Some("gcc {sources} -o program -lm"), "./program"),
        sample: "#include <stdio.h>\nint main(void) { char s[9]; return !fgets(s, 9, stdin) || fputs(s, stdout) < 0; }\n",
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        headers: &["h", "hpp", "hh", "hxx"],
        start: Start::MainFunction,
        tools: &["g++", "c++", "clang++"],
        locate: None,
        build: "{tool} -std=gnu++2a -w -iquote{folder} -x c++ {sources} -o {out}/program",
        extra_flags: &[ZEROED_VARIABLES],
        run: "{out}/program",
        environment: &[],
        by_hand: (Some("g++ {sources} -o program"), "./program"),
        sample: "#include <iostream>\nint main() { std::string s; std::cin >> s; std::cout << s << '\\n'; }\n",
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        headers: &[],
        start: Start::Script { reads_input: &["stdin", "readFileSync", "readline", "prompt"] },
        tools: &["node", "nodejs"],
        locate: Some((&["-p", "'@' + process.execPath"], "@")),
        build: "{tool} --check {entry}",
        extra_flags: &[],
        run: "{tool} {entry}",
        // Node stops if it cannot read the system's TLS settings.
        environment: &[("OPENSSL_CONF", "")],
        by_hand: (None, "node {entry}"),
        sample: "process.stdout.write(require('fs').readFileSync(0));\n",
    },
];
