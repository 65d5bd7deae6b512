#include "keeper/waits.hpp"

#include <linux/futex.h>
#include <poll.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "keeper/proc_files.hpp"

namespace harness::inline keeper {
namespace {

constexpr Wait unseen_wait{.for_input = true, .timed = true};
constexpr Wait timed_wait{.timed = true};
constexpr Wait untimed_wait{};

class BlockedCall {
public:
    BlockedCall(pid_t pid, const std::string& thread, std::span<const ino_t> inputs,
                std::string_view arguments)
        : pid_(pid), thread_(thread), inputs_(inputs) {
        for (std::uint64_t& value : argument_) value = leading_number(take_word(arguments), 16);
    }

    Wait wait(std::uint64_t call) const {
        switch (call) {
            case SYS_read:
            case SYS_readv:
            case SYS_splice:
                return on_descriptor(argument_[0]);
            case SYS_futex:
                return on_futex();
            case SYS_ppoll:
                return either(on_poll_list(), if_timeout_given(2));
            case SYS_pselect6:
                return either(on_select_set(), if_timeout_given(4));
            case SYS_epoll_pwait:
                return either(on_epoll_set(), unless_negative(3));
#ifdef SYS_poll  // newer architectures have only the calls above
            case SYS_poll:
                return either(on_poll_list(), unless_negative(2));
            case SYS_select:
                return either(on_select_set(), if_timeout_given(4));
            case SYS_epoll_wait:
                return either(on_epoll_set(), unless_negative(3));
            case SYS_pause:
#endif
            case SYS_wait4:
            case SYS_waitid:
            case SYS_rt_sigsuspend:
                return untimed_wait;
            case SYS_nanosleep:
            case SYS_clock_nanosleep:
            case SYS_rt_sigtimedwait:
            case SYS_write:
            case SYS_writev:
            case SYS_openat:
                return timed_wait;
            default:
                return unseen_wait;
        }
    }

private:
    Wait if_timeout_given(std::size_t index) const { return {.timed = argument_[index] != 0}; }
    Wait unless_negative(std::size_t index) const {
        return {.timed = static_cast<int>(argument_[index]) >= 0};
    }

    Wait on_futex() const {
        const int operation = static_cast<int>(argument_[1]) & FUTEX_CMD_MASK;
        const bool plain = operation == FUTEX_WAIT || operation == FUTEX_WAIT_BITSET;
        return plain ? if_timeout_given(3) : timed_wait;
    }

    // Any other pipe, socket or event counter can be woken only from inside the tree.
    Wait on_descriptor(std::uint64_t fd) const {
        const std::string number = std::to_string(static_cast<int>(fd));
        struct stat file {};
        if (stat((thread_ + "fd/" + number).c_str(), &file) != 0) return unseen_wait;
        if (S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode)) {
            return {.for_input = std::count(inputs_.begin(), inputs_.end(), file.st_ino) != 0};
        }
        const std::string details = read_proc(thread_ + "fdinfo/" + number);
        return proc_field(details, "eventfd-count:").empty() ? unseen_wait : untimed_wait;
    }

    bool copy_argument(std::size_t index, void* into, std::size_t size) const {
        const iovec ours{into, size};
        // NOLINTNEXTLINE(performance-no-int-to-ptr): an address in the other process
        const iovec theirs{reinterpret_cast<void*>(argument_[index]), size};
        return process_vm_readv(pid_, &ours, 1, &theirs, 1, 0) == static_cast<ssize_t>(size);
    }

    Wait on_poll_list() const {
        if (argument_[1] > FD_SETSIZE) return unseen_wait;
        std::vector<pollfd> list(argument_[1]);
        if (!copy_argument(0, list.data(), list.size() * sizeof(pollfd))) return unseen_wait;
        Wait all;
        for (const pollfd& entry : list) {
            if (entry.fd < 0) continue;
            all = either(all, entry.events & POLLOUT ? timed_wait : on_descriptor(entry.fd));
        }
        return all;
    }

    Wait on_select_set() const {
        const int count = static_cast<int>(argument_[0]);
        if (count > FD_SETSIZE) return unseen_wait;
        fd_set reads{};
        if (argument_[1] != 0 && !copy_argument(1, &reads, (count + 7) / 8)) return unseen_wait;
        fd_set writes{};
        if (argument_[2] != 0 && !copy_argument(2, &writes, (count + 7) / 8)) return unseen_wait;
        Wait all;
        for (int fd = 0; fd < count; ++fd) {
            if (FD_ISSET(fd, &reads)) all = either(all, on_descriptor(fd));
            if (FD_ISSET(fd, &writes)) all.timed = true;
        }
        return all;
    }

    // Each member is a line "tfd: 0 events: 19 ...".
    Wait on_epoll_set() const {
        const std::string details = read_proc(thread_ + "fdinfo/" + std::to_string(argument_[0]));
        if (details.empty()) return unseen_wait;
        Wait all;
        for (std::size_t at = 0; (at = details.find("tfd:", at)) != std::string::npos; ++at) {
            std::string_view line = std::string_view(details).substr(at + 4);
            const std::uint64_t fd = leading_number(take_word(line));
            take_word(line);
            const bool to_write = (leading_number(take_word(line), 16) & POLLOUT) != 0;
            all = either(all, to_write ? timed_wait : on_descriptor(fd));
        }
        return all;
    }

    pid_t pid_;
    const std::string& thread_;
    std::span<const ino_t> inputs_;
    std::array<std::uint64_t, 6> argument_{};
};

}  // namespace

Wait wait_of(pid_t pid, const std::string& thread, std::span<const ino_t> inputs) {
    const std::string text = read_proc(thread + "syscall");
    std::string_view rest = text;
    const std::string_view call = take_word(rest);
    if (call.empty() || call == "-1") return unseen_wait;
    if (call == "running") return {.running = true};
    return BlockedCall(pid, thread, inputs, rest).wait(leading_number(call));
}

}  // namespace harness::inline keeper
