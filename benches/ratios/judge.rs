//! Batch judging, against the C baseline and `wc -l`.

use std::{fs, path::Path};

use crate::{
    TRIQUI,
    measure::{Job, command, median_times, output},
    workload,
};

/// Makes the clean file 98 MB.
const REPEATS: usize = 11;

pub fn run(scratch: &Path, baseline: &str) {
    let games = workload::all_games();
    let clean = workload::playlists(&games);
    let write = |name: &str, text: &str| {
        fs::write(scratch.join(name), text.repeat(REPEATS)).unwrap();
        scratch.join(name)
    };
    let lf = write("lf", &clean);
    let crlf = write("crlf", &clean.replace('\n', "\r\n"));
    let arrows = write("arrows", &clean.replace('\n', " -> ").replace("* -> ", "*\n"));
    let respelt = |name: &str, form: &str| {
        let line = |line: &str| match line.split_once('.') {
            Some((row, column)) => form.replace('r', row).replace('c', column) + "\n",
            None => format!("{line}\n"),
        };
        write(name, &clean.lines().map(line).collect::<String>())
    };
    let [brackets, spaces] = [respelt("brackets", "(r, c)"), respelt("spaces", "r c")];
    let [semicolons, quoted] = [respelt("semicolons", "r;c"), respelt("quoted", r#""r","c""#)];
    let lists = write("lists", &workload::lists(&games));
    let careless = write("careless", &workload::careless_playlists(&games));
    let grids = write("grids", &workload::grids(&games));
    let labelled = write("labelled", &workload::labelled_grids(&games));

    // Each job's last member says how X's win, O's win and a tie read in its output.
    let messages = ["is: X", "is: O", "Tie"];
    let jobs: [(&str, Job, [&str; 3]); 13] = [
        ("C baseline", (&[baseline], &lf), messages),
        ("LF", (&[TRIQUI], &lf), messages),
        ("CRLF", (&[TRIQUI], &crlf), messages),
        ("--strict", (&[TRIQUI, "--strict"], &lf), messages),
        ("r c lines", (&[TRIQUI], &spaces), messages),
        ("r;c lines", (&[TRIQUI], &semicolons), messages),
        ("quoted CSV", (&[TRIQUI], &quoted), messages),
        ("--lines lists", (&[TRIQUI, "--lines"], &lists), messages),
        ("arrow lines", (&[TRIQUI], &arrows), messages),
        ("(r, c) lines", (&[TRIQUI], &brackets), messages),
        ("--format json", (&[TRIQUI, "--format", "json"], &lf), ["x-wins", "o-wins", "\"tie"]),
        ("grid on stdin", (&[TRIQUI, "grid"], &grids), ["1", "2", "0"]),
        ("grid, CSV", (&[TRIQUI, "grid"], &labelled), ["1", "2", "0"]),
    ];
    let expected = String::from_utf8(output(&mut command(jobs[0].1))).unwrap();
    assert_eq!(
        messages.map(|text| expected.matches(text).count() / REPEATS),
        [131_184, 77_904, 46_080]
    );
    for (name, job, texts) in jobs {
        let printed = String::from_utf8(output(&mut command(job))).unwrap();
        let results = |output: &str, texts: [&str; 3]| -> Vec<_> {
            output.lines().map(|line| texts.iter().position(|text| line.contains(text))).collect()
        };
        let agrees = if texts == messages {
            printed == expected
        } else {
            results(&printed, texts) == results(&expected, messages)
        };
        assert!(agrees, "{name} disagrees with the baseline");
    }

    println!("{:14} {:>5} {:>8} {:>14} {:>14}", "", "MB", "seconds", "speed / C", "time / wc -l");
    print_rows(&jobs.map(|(name, job, _)| (name, job)));

    let jobs: [(&str, Job); 2] =
        [("C, careless", (&[baseline], &careless)), ("careless", (&[TRIQUI], &careless))];
    let [expected, printed] = jobs.map(|(_, job)| output(&mut command(job)));
    assert!(printed == expected, "careless playlists disagree with the baseline");
    print_rows(&jobs);
}

/// Times each job against the first, and against `wc -l` on its own file.
fn print_rows(jobs: &[(&str, Job)]) {
    let with_floors: Vec<Job> =
        jobs.iter().flat_map(|&(_, job)| [job, (&["wc", "-l"], job.1)]).collect();
    let times = median_times(&with_floors, 9);
    for ((name, (_, file)), pair) in jobs.iter().zip(times.chunks(2)) {
        let (megabytes, time) = (fs::metadata(file).unwrap().len() as f64 / 1e6, pair[0]);
        println!(
            "{name:14} {megabytes:5.0} {time:8.3} {:14.1} {:14.1}",
            times[0] / time,
            time / pair[1]
        );
    }
}
