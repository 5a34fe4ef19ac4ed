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
//! | `{dialect}` | One of the dialects |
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
    /// What the build reads on its standard input.
    pub build_input: &'static str,
    /// Each is tried until one builds. There is at least one, which may be empty.
    pub dialects: &'static [&'static str],
    /// Flags for the build. They are left out where the tool refuses them.
    pub extra_flags: &'static [&'static str],
    pub run: &'static str,
    pub environment: &'static [(&'static str, &'static str)],
    /// A known-good program, which prints the line that it reads.
    pub sample: &'static str,
}

impl Language {
    pub fn is_python(&self) -> bool {
        self.name == "Python"
    }
}

/// Which files can start a program.
#[derive(PartialEq, Eq)]
pub enum Start {
    /// Any.
    Script,
    MainFunction,
    MainClass,
}

/// A variable that is never set then has the same value on every run, and so the mark has too.
const ZEROED_VARIABLES: &str = "-ftrivial-auto-var-init=zero";

/// Each line then comes out at once, as on the student's terminal, and is seen even if the program
/// goes on to crash or to wait for a key.
const LINE_BY_LINE: &str = "#include <stdio.h>
    __attribute__((constructor)) static void start(void) { setvbuf(stdout, 0, _IOLBF, BUFSIZ); }\n";

/// The extensions of programs that are not built.
pub const OTHER_EXTENSIONS: [&str; 26] = [
    "asm", "bas", "cs", "dart", "f90", "fs", "go", "hs", "jl", "kt", "lua", "m", "ml", "pas",
    "php", "pl", "psc", "r", "rb", "rkt", "rs", "sb3", "scala", "swift", "ts", "vb",
];

pub static LANGUAGES: [Language; 5] = [
    Language {
        name: "Python",
        extensions: &["py", "pyw"],
        headers: &[],
        start: Start::Script,
        // On Windows, `python3` is often only a link to the Store.
        tools: if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] },
        locate: Some((
            &[
                "-I",
                "-Xutf8",
                "-c",
                "import site, sys\n\
                 for path in [sys.executable, sys.base_prefix, *site.getsitepackages()]:\n \
                     print('@' + path)",
            ],
            "@",
        )),
        build: "{tool} -I -Xutf8 -Xpycache_prefix={out} -m py_compile {entry}",
        build_input: "",
        dialects: &[""],
        extra_flags: &[],
        // With `-u`, what it printed is seen even if it is then stopped.
        run: "{tool} -B -s -u -Xutf8 {entry}",
        // Python adds the entry's folder itself, once installed packages have run their start-up
        // code. Any sooner, that code would import a student's `random.py`.
        environment: &[("PYTHONHASHSEED", "0"), ("PYTHONPATH", "{other_folders}")],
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
        build_input: "",
        dialects: &[""],
        extra_flags: &[],
        run: "{bin}/java -Xms8m -Xmx{heap}m -XX:+UseSerialGC -XX:-UsePerfData \
              -XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8 -Djava.io.tmpdir=. -cp {out} {main}",
        environment: &[],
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
        build: "{tool} {dialect} -w -fcommon -iquote{folder} -x c {sources} - -o {out}/program -lm",
        build_input: LINE_BY_LINE,
        dialects: &["-std=gnu17"],
        extra_flags: &[ZEROED_VARIABLES],
        run: "{out}/program",
        environment: &[],
        sample: "#include <stdio.h>\nint main(void) { char s[9]; return !fgets(s, 9, stdin) || fputs(s, stdout) < 0; }\n",
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        headers: &["h", "hpp", "hh", "hxx"],
        start: Start::MainFunction,
        tools: &["g++", "c++", "clang++"],
        locate: None,
        build: "{tool} {dialect} -w -iquote{folder} -x c++ {sources} - -o {out}/program",
        build_input: LINE_BY_LINE,
        // Dev-C++ and older courses still have `gets`, and no `std::size` or `std::byte` to clash with.
        dialects: &["-std=gnu++2a", "-std=gnu++11"],
        extra_flags: &[ZEROED_VARIABLES],
        run: "{out}/program",
        environment: &[],
        sample: "#include <iostream>\nint main() { std::string s; std::cin >> s; std::cout << s << '\\n'; }\n",
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        headers: &[],
        start: Start::Script,
        tools: &["node", "nodejs"],
        locate: Some((&["-p", "'@' + process.execPath"], "@")),
        build: "{tool} --check {entry}",
        build_input: "",
        dialects: &[""],
        extra_flags: &[],
        run: "{tool} {entry}",
        // Node stops if it cannot read the system's TLS settings.
        environment: &[("OPENSSL_CONF", "")],
        sample: "process.stdout.write(require('fs').readFileSync(0));\n",
    },
];
