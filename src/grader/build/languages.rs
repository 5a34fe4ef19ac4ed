//! The languages that can be built. To add one, add a row.
//!
//! These words stand for others in a command or in the environment:
//!
//! | Word | Stands for |
//! | --- | --- |
//! | `{tool}`, `{bin}` | The compiler or interpreter, and the folder that it really is in |
//! | `{entry}`, `{main}` | The file that starts the program, and the class that does |
//! | `{sources}` | That file and its helpers, a word each |
//! | `{folder}`, `{folders}` | The folders above each source: a word each, or one search path |
//! | `{other_folders}` | That search path in a run's copy, without the folder of the entry |
//! | `{class_path}` | `{out}`, and the folders with Java's resources |
//! | `{out}` | A folder for what is built |
//! | `{heap}` | Half the memory limit, in MiB |

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub family: Family,
    /// The tool's names on `PATH`, the likeliest first.
    pub tools: &'static [&'static str],
    pub locate: LocateCommand,
    /// Each is tried until one works. There is at least one.
    pub builds: &'static [&'static str],
    /// A script's path is added at the end.
    pub run: &'static str,
    pub environment: &'static [(&'static str, &'static str)],
}

/// How a tool tells where it really is, since one on `PATH` may be only a link or a wrapper.
pub struct LocateCommand {
    pub arguments: &'static [&'static str],
    /// Matches the lines of the answer that give a path. Its groups are named for what the path is:
    /// a `home` that the tool is installed in, a `library` that programs import from, the `tool`
    /// itself, or a `file` that it needs. A `setting` is a variable for its runs, as `NAME=VALUE`.
    pub pattern: &'static str,
}

impl Language {
    /// What a build reads on its standard input.
    pub fn build_input(&self) -> &'static str {
        match self.family {
            Family::C => C_START_UP,
            Family::Script if self.is_python() => include_str!("check_syntax.py"),
            Family::Script | Family::Java => "",
        }
    }

    pub fn is_python(&self) -> bool {
        self.name == "Python"
    }

    /// The path and the text of a header that a build finds in `{out}`, if the compiler lacks it.
    pub fn spare_header(&self) -> Option<(&'static str, &'static str)> {
        (self.name == "C++").then_some(("bits/stdc++.h", include_str!("stdc++.h")))
    }
}

#[derive(PartialEq, Eq)]
pub enum Family {
    /// Any file can start a program.
    Script,
    /// A file with the function `main` can.
    C,
    /// A class with the method `main` can.
    Java,
}

/// This is built into C and C++ programs.
const C_START_UP: &str = include_str!("start_up.c");

const PRINT_PYTHONS_PATHS: &str = "import site, sys
print('tool', sys.executable)
for path in [sys.prefix, sys.base_prefix]: print('home', path)
for path in sys.path: print('library', path)
if site.USER_SITE in sys.path:
    print('file', site.USER_SITE)
    print('setting', 'PYTHONUSERBASE=' + site.USER_BASE)";
// Node 12 must be able to parse this.
const PRINT_NODES_PATHS: &str = "console.log('tool', process.execPath)
const report = process.report ? process.report.getReport() : {}
for (const path of report.sharedObjects || []) console.log('file', path)
for (const path of require('module').globalPaths) console.log('library', path)";
const LABELLED: &str = "^(tool (?<tool>.+)|home (?<home>.+)|library (?<library>.+)|file (?<file>.+)\
    |setting (?<setting>.+))";
/// A compiler lists the folders that it searches, and keeps its own headers under its home.
const HEADER_FOLDERS: &str = r"^ (?<library>(?<home>\S+?)/lib(64)?/(gcc|clang)/\S+$|.+)";

pub const HEADER_EXTENSIONS: [&str; 4] = ["h", "hpp", "hh", "hxx"];
/// The extensions of programs that are not built.
pub const OTHER_EXTENSIONS: [&str; 26] = [
    "asm", "bas", "cs", "dart", "f90", "fs", "go", "hs", "jl", "kt", "lua", "m", "ml", "pas",
    "php", "pl", "psc", "r", "rb", "rkt", "rs", "sb3", "scala", "swift", "ts", "vb",
];

pub static LANGUAGES: [Language; 5] = [
    Language {
        name: "Python",
        extensions: &["py", "pyw"],
        family: Family::Script,
        // On Windows, `python3` is often only a link to the Store.
        tools: if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] },
        locate: LocateCommand {
            arguments: &["-Xutf8", "-c", PRINT_PYTHONS_PATHS],
            pattern: LABELLED,
        },
        builds: &["{tool} -I -S -Xutf8 -B - {entry}"],
        // With `-u`, what it printed is seen even if it is then stopped.
        run: "{tool} -B -u -Xutf8",
        // `sitecustomize.py` reads these.
        environment: &[("PYTHONPATH", "{out}"), ("TRIQUI_OTHER_FOLDERS", "{other_folders}")],
    },
    Language {
        name: "Java",
        extensions: &["java"],
        family: Family::Java,
        tools: &["javac"],
        locate: LocateCommand {
            arguments: &["-J-XshowSettings:properties", "-version"],
            // JDK 8 reports the runtime inside it.
            pattern: r"java\.home = (?<home>.+?)([/\\]jre)?$|sun\.boot\.library\.path = (?<library>.+)",
        },
        builds: &["{tool} -J-Xms8m -J-Xmx{heap}m -J-XX:+UseSerialGC -J-XX:-UsePerfData \
                   -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -proc:none \
                   -sourcepath {folders} -d {out} {sources}"],
        run: "{bin}/java -Xms8m -Xmx{heap}m -XX:+UseSerialGC -XX:-UsePerfData \
              -XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8 -Dstdin.encoding=UTF-8 \
              -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8 -Djava.io.tmpdir=. {main}",
        environment: &[("CLASSPATH", "{class_path}")],
    },
    Language {
        name: "C",
        extensions: &["c"],
        family: Family::C,
        tools: &["gcc", "cc", "clang"],
        locate: LocateCommand { arguments: &["-E", "-v", "-x", "c", "-"], pattern: HEADER_FOLDERS },
        builds: &[
            // New compilers refuse old C in spite of `-w`. GCC heeds the first flag after it, and
            // clang the second.
            "{tool} -w -fpermissive -Wno-everything -fcommon -iquote{folder} \
             -x c {sources} - -o {out}/program -lm",
            // From GCC 15 the default is C23, which has no room for a `bool` of the student's own.
            "{tool} -std=gnu17 -w -fpermissive -Wno-everything -fcommon -iquote{folder} \
             -x c {sources} - -o {out}/program -lm",
        ],
        run: "{out}/program",
        environment: &[],
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++"],
        family: Family::C,
        tools: &["g++", "c++", "clang++"],
        locate: LocateCommand {
            arguments: &["-E", "-v", "-x", "c++", "-"],
            pattern: HEADER_FOLDERS,
        },
        builds: &[
            "{tool} -std=gnu++2a -w -iquote{folder} -idirafter{out} -x c++ {sources} - \
             -o {out}/program",
            "{tool} -w -iquote{folder} -idirafter{out} -x c++ {sources} - -o {out}/program",
            // Older courses still use `gets`, and names that now clash, such as `size` and `byte`.
            "{tool} -std=gnu++11 -w -iquote{folder} -idirafter{out} -x c++ {sources} - \
             -o {out}/program",
        ],
        run: "{out}/program",
        environment: &[],
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        family: Family::Script,
        tools: &["node", "nodejs"],
        locate: LocateCommand { arguments: &["-e", PRINT_NODES_PATHS], pattern: LABELLED },
        builds: &["{tool} --check {entry}"],
        run: "{tool}",
        // Node stops if it cannot read the system's TLS settings.
        environment: &[("OPENSSL_CONF", "")],
    },
];
