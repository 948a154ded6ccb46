//! Processes that run beside a test.

use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

/// A process that ends with the test.
pub(crate) struct Running(pub(crate) Child);

impl Running {
    /// Starts a program that can be interrupted, even if the tests were started with Ctrl-C ignored.
    pub(crate) fn start(command: &Command, stderr: impl Into<Stdio>) -> Self {
        let mut env = Command::new("env");
        env.arg("--default-signal").arg(command.get_program()).args(command.get_args());
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => env.env(name, value),
                None => env.env_remove(name),
            };
        }
        Self(env.current_dir(command.get_current_dir().unwrap()).stderr(stderr).spawn().unwrap())
    }

    /// Does what Ctrl-C does.
    pub(crate) fn interrupt(&self) {
        assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", self.0.id())]).status().unwrap().success());
    }

    pub(crate) fn wait(&mut self) -> ExitStatus {
        eventually("it quits", || self.0.try_wait().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Asks again and again, for up to two minutes.
pub(crate) fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let mut attempts = (0..1200).map(|_| {
        std::thread::sleep(Duration::from_millis(100));
        attempt()
    });
    attempts.find_map(|outcome| outcome).unwrap_or_else(|| panic!("gave up waiting until {what}"))
}
