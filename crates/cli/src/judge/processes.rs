//! Ending a program together with whatever it started.
//!
//! The program leads a process group. On Linux, processes that leave the group are adopted, so that they can be killed too.
//! Errors are dropped throughout, since they only say that nothing was left to kill.

use std::process::Command;

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

#[cfg(unix)]
pub fn isolate(command: &mut Command) {
    std::os::unix::process::CommandExt::process_group(command, 0);
}

#[cfg(not(unix))]
pub fn isolate(_: &mut Command) {}

#[cfg(unix)]
pub fn kill_group(leader: u32, has_ended: bool) {
    let Some(leader) = Pid::from_raw(leader as i32) else { return };
    let _ = kill_process_group(leader, Signal::KILL);
    if !has_ended {
        let _ = kill_process(leader, Signal::KILL);
    }
}

#[cfg(not(unix))]
pub fn kill_group(leader: u32, has_ended: bool) {
    if !has_ended {
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &leader.to_string()]).output();
    }
}

pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

/// Kills and reaps every child, and then the children that this orphans. No program may be running.
pub fn kill_orphans() {
    #[cfg(target_os = "linux")]
    for _ in 0..1000 {
        use rustix::process::{WaitOptions, wait, waitpid};
        while let Ok(Some(_)) = wait(WaitOptions::NOHANG) {}
        let has_children = wait(WaitOptions::NOHANG).is_ok();
        if !has_children {
            return;
        }
        let mut killed = children();
        killed.retain(|&child| kill_process(child, Signal::KILL).is_ok());
        killed.retain(|&child| waitpid(Some(child), WaitOptions::empty()).is_ok());
        if killed.is_empty() {
            return;
        }
    }
}

#[cfg(target_os = "linux")]
fn children() -> Vec<Pid> {
    let own_id = std::process::id().to_string();
    let as_child = |entry: std::fs::DirEntry| {
        let status = std::fs::read_to_string(entry.path().join("stat")).ok()?;
        let (_, after_name) = status.rsplit_once(')')?;
        let parent = after_name.split_whitespace().nth(1)?;
        Pid::from_raw(entry.file_name().to_str()?.parse().ok()?).filter(|_| parent == own_id)
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(as_child).collect()
}
