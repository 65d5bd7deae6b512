#include "process/launcher.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>  // Boost.Process before 1.78 uses it without including it
#include <boost/version.hpp>
#include <cerrno>
#include <system_error>

#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/error.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
namespace boost_process = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
namespace boost_process = boost::process;
#endif

#include "keeper/wire.hpp"
#include "model/diagnostic.hpp"
#include "os/folders.hpp"

namespace harness::inline process {
namespace {

struct KeeperSetup : boost_process::extend::handler {
    KeeperSetup(int orders_end, int endings_end) : orders(orders_end), endings(endings_end) {}

    // Between fork and exec in a process with threads, so plain system calls only.
    template <typename Executor>
    void on_exec_setup(Executor& executor) const {
        setsid();
        if (orders < 0) return;
        const int high_orders = fcntl(orders, F_DUPFD_CLOEXEC, wire::endings_fd + 1);
        const int high_endings = fcntl(endings, F_DUPFD_CLOEXEC, wire::endings_fd + 1);
        if (dup2(high_orders, wire::orders_fd) < 0 || dup2(high_endings, wire::endings_fd) < 0) {
            executor.set_error(std::error_code(errno, std::system_category()), "dup2");
            _exit(127);
        }
    }

    template <typename Executor>
    void on_error(Executor& executor, const std::error_code& /*error*/) const {
        if (executor.pid > 0) reap_keeper(executor.pid);
    }

    int orders;
    int endings;
};

}  // namespace

pid_t launch_keeper(const std::vector<std::string>& arguments, int orders, int endings) {
    const std::string path = own_folder() / "spar-keeper";
    std::error_code error;
    boost_process::child keeper(boost_process::exe = path, boost_process::args = arguments,
                                KeeperSetup(orders, endings), error);
    if (error) {
        throw Error("cannot start '" + path + "': " + error.message(),
                    error == std::errc::no_such_file_or_directory
                        ? "spar-keeper belongs beside spar; build or install spar again"
                        : "check its permissions and `ulimit -a`, or lower -j");
    }
    keeper.detach();
    return keeper.id();
}

int reap_keeper(pid_t keeper) {
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(keeper, &status, 0));
    return status;
}

}  // namespace harness::inline process
