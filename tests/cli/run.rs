//! Runs the program.

use std::time::Duration;

pub const GRIDWALK: &str = env!("CARGO_BIN_EXE_gridwalk");

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the program with arguments split at spaces.
pub fn run(line: &str, stdin: impl AsRef<[u8]>) -> Run {
    run_args(&line.split_whitespace().collect::<Vec<_>>(), stdin)
}

pub fn run_args(args: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    let mut command = assert_cmd::Command::new(GRIDWALK);
    let output =
        command.args(args).write_stdin(stdin.as_ref()).timeout(Duration::from_secs(300)).output().unwrap();
    Run {
        code: output.status.code().expect("the program ends by itself"),
        stdout: String::from_utf8_lossy(&output.stdout).into(),
        stderr: String::from_utf8_lossy(&output.stderr).into(),
    }
}

impl Run {
    /// Standard output, which must come with exit code 0.
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!(self.code, 0, "{}", self.stderr);
        self.stdout
    }

    /// Asserts the exit code, an empty standard output, and `words` in the message.
    #[track_caller]
    pub fn fails(self, code: i32, words: &str) {
        assert_eq!((self.code, self.stdout.as_str()), (code, ""), "{}", self.stderr);
        assert!(self.stderr.contains(words), "expected {words:?} in {:?}", self.stderr);
    }
}
