#include "process/containment.hpp"

#include "keeper/landlock.hpp"
#include "process/launcher.hpp"
#include "process/syscall_filter.hpp"

namespace harness::inline process {
namespace {

ContainmentFeature file_containment() {
    if (landlock::abi() > 0) {
        return {"files", true, "Landlock, ABI " + std::to_string(landlock::abi())};
    }
    return {"files", false, "Landlock is missing or switched off",
            "use Linux 5.13 or later with landlock in its lsm= list; a container must allow the "
            "landlock_* system calls"};
}

ContainmentFeature network_containment() {
    if (seccomp_available()) return {"network", true, "seccomp"};
    return {"network", false, "seccomp filters are missing or switched off",
            "use a kernel built with CONFIG_SECCOMP_FILTER"};
}

// Trying namespaces costs a process, so it is left until it matters.
ContainmentFeature signal_containment() {
    if (landlock::abi() >= landlock::scopes_abi) return {"signals", true, "Landlock scopes"};
    if (reap_keeper(launch_keeper({"probe"}, -1, -1)) == 0) {
        return {"signals", true, "a PID namespace"};
    }
    return {"signals", false, "neither PID namespaces nor Landlock scopes are available",
            "allow unprivileged user namespaces, or use Linux 6.12 or later with Landlock"};
}

}  // namespace

const std::vector<ContainmentFeature>& containment_features() {
    static const std::vector<ContainmentFeature> features = {
        file_containment(),
        network_containment(),
        signal_containment(),
        {"processes", true, "counted and killed by the keeper"}};
    return features;
}

}  // namespace harness::inline process
