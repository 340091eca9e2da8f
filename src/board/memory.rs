//! How much memory this process may take without being killed, and on what pages.

use std::fs;
use std::path::Path;

use sysinfo::System;

/// Used where the system does not say what is available.
const ASSUMED: u64 = 4 << 30;

/// Most of what the machine, the container and the process limits leave free.
pub(super) fn usable() -> u64 {
    let available = System::new().ok().map(|mut system| {
        system.refresh_memory();
        system.available_memory()
    });
    let machine = available.filter(|&bytes| bytes > 0).unwrap_or(ASSUMED);
    let free = [control_group_room(), address_space_room()].into_iter().flatten().fold(machine, u64::min);
    free / 100 * 85
}

/// The tightest limit among this process's Linux control groups and their parents.
fn control_group_room() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    groups.lines().filter_map(|line| room_in_group(Path::new("/sys/fs/cgroup"), line)).min()
}

fn room_in_group(mount: &Path, line: &str) -> Option<u64> {
    let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
    // Usage is read from the anonymous pages, since the kernel gives the file cache back.
    let (root, limit_file, usage_key) = match controllers {
        "" => (mount.to_owned(), "memory.max", "anon "),
        "memory" => (mount.join("memory"), "memory.limit_in_bytes", "total_rss "),
        _ => return None,
    };
    let room = |folder: &Path| {
        let folder = root.join(folder);
        let limit: u64 = fs::read_to_string(folder.join(limit_file)).ok()?.trim().parse().ok()?;
        let usage = fs::read_to_string(folder.join("memory.stat")).unwrap_or_default();
        let used = usage.lines().find_map(|line| line.strip_prefix(usage_key)?.parse().ok());
        Some(limit.saturating_sub(used.unwrap_or(0)))
    };
    Path::new(group.trim_start_matches('/')).ancestors().filter_map(room).min()
}

/// What `ulimit -v` leaves, less room for thread stacks and allocator arenas.
fn address_space_room() -> Option<u64> {
    let limits = fs::read_to_string("/proc/self/limits").ok()?;
    let line = limits.lines().find_map(|line| line.strip_prefix("Max address space"))?;
    let limit: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some(limit - (limit / 2).min(512 << 20))
}

/// Asks for 2 MiB pages, which spares most of the page faults of filling a large vector.
pub(crate) fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    const WORTH_IT: usize = 4 << 20;
    let bytes = items.capacity() * size_of::<T>();
    if bytes >= WORTH_IT {
        #[cfg(target_os = "linux")]
        {
            const PAGE: usize = 4096;
            let start = items.as_mut_ptr().cast::<u8>();
            let before = start.addr() % PAGE;
            // SAFETY: this advice changes no contents, and the range is the pages of the allocation.
            unsafe { libc::madvise(start.wrapping_sub(before).cast(), before + bytes, libc::MADV_HUGEPAGE) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parent_group_limits_its_children() {
        let mount = tempfile::tempdir().unwrap();
        let job = mount.path().join("batch/job");
        fs::create_dir_all(&job).unwrap();
        fs::write(job.join("memory.max"), "max\n").unwrap();
        fs::write(mount.path().join("batch/memory.max"), "1000\n").unwrap();
        fs::write(mount.path().join("batch/memory.stat"), "anon 300\nfile 600\n").unwrap();
        assert_eq!(room_in_group(mount.path(), "0::/batch/job"), Some(700));
        assert_eq!(room_in_group(mount.path(), "0::/other"), None);
    }
}
