#include "process/syscall_filter.hpp"

#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <optional>

#include "os/fd.hpp"

namespace harness::inline process {
namespace {

// Newer than many a libseccomp; their numbers are the same on every architecture.
constexpr int fchmodat2_call = 452;
constexpr int setxattrat_call = 463;
constexpr int removexattrat_call = 466;
constexpr int file_setattr_call = 469;

class FilterBuilder {
public:
    void deny(int error, std::initializer_list<int> calls) {
        for (const int call : calls) {
            check(seccomp_rule_add(context_.get(), SCMP_ACT_ERRNO(error), call, 0));
        }
    }

    void deny_if(int call, const scmp_arg_cmp& condition) {
        check(seccomp_rule_add_array(context_.get(), SCMP_ACT_ERRNO(EPERM), call, 1, &condition));
    }

    std::string compile() const {
        const Fd file(memfd_create("filter", MFD_CLOEXEC));
        check(seccomp_export_bpf(context_.get(), file.get()));
        std::string program(static_cast<std::size_t>(lseek(file.get(), 0, SEEK_CUR)), '\0');
        if (pread(file.get(), program.data(), program.size(), 0) < 0) check(-errno);
        return program;
    }

private:
    static void check(int result) {
        if (result < 0) throw_errno("build the system call filter", -result);
    }

    std::unique_ptr<void, void (*)(void*)> context_{seccomp_init(SCMP_ACT_ALLOW), seccomp_release};
};

// Runtimes talk to their own children over socket pairs, but a datagram pair can send elsewhere.
void deny_sockets(FilterBuilder& filter) {
    constexpr scmp_datum_t type_mask = 0xF;
    filter.deny(EACCES, {SCMP_SYS(socket), SCMP_SYS(connect), SCMP_SYS(bind)});
    for (const scmp_datum_t type : {SOCK_DGRAM, SOCK_RAW}) {
        filter.deny_if(SCMP_SYS(socketpair), {1, SCMP_CMP_MASKED_EQ, type_mask, type});
    }
    filter.deny(ENOSYS, {SCMP_SYS(io_uring_setup)});  // it would bypass this filter
}

void deny_reaching_other_processes(FilterBuilder& filter) {
    filter.deny(EPERM, {SCMP_SYS(ptrace), SCMP_SYS(process_vm_readv), SCMP_SYS(process_vm_writev),
                        SCMP_SYS(pidfd_getfd), SCMP_SYS(unshare), SCMP_SYS(setns)});
    filter.deny_if(SCMP_SYS(prlimit64), {0, SCMP_CMP_NE, 0, 0});
}

void deny_what_outlives_a_game(FilterBuilder& filter) {
    filter.deny(EPERM, {SCMP_SYS(shmget), SCMP_SYS(msgget), SCMP_SYS(semget), SCMP_SYS(mq_open),
                        SCMP_SYS(add_key), SCMP_SYS(request_key), SCMP_SYS(keyctl)});
}

void deny_changing_metadata(FilterBuilder& filter) {
    filter.deny(
        EPERM,
        {SCMP_SYS(chmod),       SCMP_SYS(fchmod),       SCMP_SYS(fchmodat),     fchmodat2_call,
         SCMP_SYS(chown),       SCMP_SYS(fchown),       SCMP_SYS(lchown),       SCMP_SYS(fchownat),
         SCMP_SYS(utime),       SCMP_SYS(utimes),       SCMP_SYS(futimesat),    SCMP_SYS(utimensat),
         SCMP_SYS(setxattr),    SCMP_SYS(lsetxattr),    SCMP_SYS(fsetxattr),    setxattrat_call,
         SCMP_SYS(removexattr), SCMP_SYS(lremovexattr), SCMP_SYS(fremovexattr), removexattrat_call,
         file_setattr_call,     SCMP_SYS(truncate)});
}

std::string compile_filter(bool may_chmod) {
    if (!seccomp_available()) return {};
    FilterBuilder filter;
    deny_sockets(filter);
    deny_reaching_other_processes(filter);
    deny_what_outlives_a_game(filter);
    if (!may_chmod) deny_changing_metadata(filter);
    return filter.compile();
}

}  // namespace

bool seccomp_available() {
    // A kernel that takes filters, with the flag that the keeper passes, trips on the null.
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, nullptr) <
               0 &&
           errno == EFAULT;
}

const std::string& syscall_filter(bool may_chmod) {
    // libseccomp has unguarded global state, so the two are never compiled at once.
    static std::mutex compiling;
    static std::array<std::optional<std::string>, 2> filters;
    const std::lock_guard lock(compiling);
    std::optional<std::string>& filter = filters.at(may_chmod ? 1 : 0);
    if (!filter) filter = compile_filter(may_chmod);
    return *filter;
}

}  // namespace harness::inline process
