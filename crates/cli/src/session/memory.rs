//! How much memory the process has, and may have.

use std::fs;
use std::path::Path;

/// The bytes that the process has in memory, as the operating system counts them, or 0 if it will not say.
pub fn resident_bytes() -> u64 {
    memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem as u64)
}

/// Half of what the machine has, or of what the process's control group allows, as under Slurm or Docker.
pub fn default_limit() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let memberships = fs::read_to_string("/proc/self/cgroup").unwrap_or_else(|_| "0::/\n1:memory:/".to_owned());
    let group = group_limit(&memberships, Path::new("/sys/fs/cgroup"));
    machine.into_iter().chain(group).min().map_or(u64::MAX, |bytes| bytes / 2)
}

/// The lowest limit of the groups in `memberships` and of those above them. `sysinfo` reads only the topmost.
fn group_limit(memberships: &str, mount: &Path) -> Option<u64> {
    let mut limits = Vec::new();
    for line in memberships.lines() {
        let (root, files, group): (_, &[&str], _) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => (mount.to_owned(), &["memory.max", "memory.high"], group),
            [_, controllers, group] if controllers.split(',').any(|name| name == "memory") => {
                (mount.join("memory"), &["memory.limit_in_bytes"], group)
            }
            _ => continue,
        };
        for folder in Path::new(group.trim_start_matches('/')).ancestors() {
            let texts = files.iter().filter_map(|file| fs::read_to_string(root.join(folder).join(file)).ok());
            limits.extend(texts.filter_map(|text| text.trim().parse::<u64>().ok()));
        }
    }
    limits.into_iter().min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_on_the_way_up_holds() {
        let mount = tempfile::tempdir().unwrap();
        let files = [
            ("slurm/job_7/step_0/memory.max", "max\n"),
            ("slurm/job_7/memory.max", "4000\n"),
            ("slurm/memory.max", "9000\n"),
            ("memory/memory.limit_in_bytes", "2000\n"),
        ];
        for (name, text) in files {
            let path = mount.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        assert_eq!(group_limit("0::/slurm/job_7/step_0\n", mount.path()), Some(4000));
        // A container sees its own group at the top, whatever the host calls it.
        assert_eq!(group_limit("5:cpu:/\n4:memory:/docker/abc\n", mount.path()), Some(2000));
        assert_eq!(group_limit("0::/user.slice\n", mount.path()), None);
    }
}
