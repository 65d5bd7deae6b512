// spar-keeper: starts, confines, measures and reaps one program at a time for the harness.
//
//   spar --orders--> keeper --forks--> program
//        <-endings--        `-forks--> warm image --forks--> program
//                           `-forks--> resident program
//
// It is a process of its own for three reasons. A child inherits the peak memory of whoever
// forked it, and this one is tiny. It outlives a killed spar, so it can still clean up. And it can
// be the init of a PID namespace, which no descendant escapes; the process that spar started then
// stays outside, only to wait for it and remove the folders.
//
//   spar-keeper confined|open FOLDER...    serve, then remove the folders
//   spar-keeper probe                      exit 0 if namespaces work

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <span>
#include <string_view>

#include "keeper/folder_entries.hpp"
#include "keeper/namespaces.hpp"
#include "keeper/spawn.hpp"
#include "keeper/stand_in.hpp"
#include "keeper/supervisor.hpp"
#include "keeper/wire.hpp"

namespace harness::inline keeper {
namespace {

// Programs inherit the dispositions. The keeper itself ends only when its orders do.
void reset_and_block_signals() {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, nullptr);
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
}

// Whoever reads spar's output must not be kept waiting by a keeper that is tidying up.
void keep_only_own_descriptors() {
    closefrom(wire::endings_fd + 1);
    const int null = open("/dev/null", O_RDWR);
    for (int fd = 0; fd <= STDERR_FILENO; ++fd) dup2(null, fd);
    if (null > STDERR_FILENO) close(null);
    fcntl(wire::orders_fd, F_SETFD, FD_CLOEXEC);
    fcntl(wire::endings_fd, F_SETFD, FD_CLOEXEC);
}

void serve(bool confined) {
    const pid_t init = confined ? fork_into_namespaces() : -1;
    if (init > 0) {
        close(wire::orders_fd);
        close(wire::endings_fd);
        waitpid(init, nullptr, 0);
        return;
    }
    if (confined && geteuid() == 0) bound_privileges();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    Supervisor(confined).serve();
    if (init == 0) _exit(0);
}

int probe_namespaces() {
    const pid_t init = fork_into_namespaces();
    if (init > 0) waitpid(init, nullptr, 0);
    return init < 0 ? 1 : 0;
}

}  // namespace
}  // namespace harness::inline keeper

int main(int argc, char** argv) {
    using namespace harness;
    if (std::string_view(argv[0]).ends_with(stand_in_name)) return stand_in({argv, argv + argc});
    const std::string_view mode = argc > 1 ? argv[1] : "";
    if (mode == "probe") return probe_namespaces();
    if ((mode != "confined" && mode != "open") || fcntl(wire::endings_fd, F_GETFD) < 0) {
        std::fputs("spar-keeper is started by spar; run spar instead\n", stderr);
        return 2;
    }
    reset_and_block_signals();
    raise_soft_limits();
    keep_only_own_descriptors();
    serve(mode == "confined");
    for (const char* folder : std::span(argv + 2, argv + argc)) {
        empty_folder(open_folder(folder));
        rmdir(folder);
    }
}
