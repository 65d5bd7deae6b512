#include "os/cores.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <vector>

namespace harness::inline os {
namespace {

// Starting with the one in use, which the scheduler chose for being idle.
std::vector<int> allowed_cores() {
    cpu_set_t set;
    if (sched_getaffinity(0, sizeof set, &set) != 0) throw_errno("list the CPUs");
    std::vector<int> cores;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &set)) cores.push_back(core);
    }
    std::rotate(cores.begin(), std::ranges::find(cores, sched_getcpu()), cores.end());
    return cores;
}

// A name in the abstract socket namespace is a lock that all users share and that leaves no file.
// Nothing listens on it.
bool seat_is_taken(const Fd& claim, int core, unsigned seat) {
    sockaddr_un address{.sun_family = AF_UNIX};
    fmt::format_to(address.sun_path + 1, "spar-core-{}-{}", core, seat);
    return bind(claim.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 &&
           errno == EADDRINUSE;
}

}  // namespace

unsigned usable_cores() {
    const auto allowed = static_cast<unsigned>(allowed_cores().size());
    unsigned long quota = 0;
    unsigned long period = 0;
    std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period;
    return period == 0 ? allowed : std::clamp<unsigned long>(quota / period, 1, allowed);
}

Fd pin_to_free_core() {
    // All on one core, a writer is about to block anyway; preempting it only adds a switch.
    const sched_param no_priority{};
    sched_setscheduler(0, SCHED_BATCH, &no_priority);
    const std::vector<int> cores = allowed_cores();
    Fd claim(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (!claim) return claim;  // unpinned is better than crowded
    for (unsigned seat = 0;; ++seat) {
        for (const int core : cores) {
            if (seat_is_taken(claim, core, seat)) continue;
            cpu_set_t set;
            CPU_ZERO(&set);
            CPU_SET(core, &set);
            if (sched_setaffinity(0, sizeof set, &set) != 0) {
                throw_errno("pin a worker to a core (--no-pin turns this off)");
            }
            return claim;
        }
    }
}

}  // namespace harness::inline os
