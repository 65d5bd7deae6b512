#include "os/poller.hpp"

#include <algorithm>
#include <cerrno>

namespace harness::inline os {

Poller::Poller() : epoll_(epoll_create1(EPOLL_CLOEXEC)) {
    if (!epoll_) throw_errno("watch the programs");
}

void Poller::watch(int fd, std::uint32_t events) {
    epoll_event event{.events = events, .data = {.fd = fd}};
    if (fd >= 0 && epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, fd, &event) != 0) {
        throw_errno("watch the programs");
    }
}

void Poller::forget(int fd) { epoll_ctl(epoll_.get(), EPOLL_CTL_DEL, fd, nullptr); }

bool Poller::wait(int timeout_ms) {
    const int got =
        epoll_wait(epoll_.get(), events_.data(), static_cast<int>(events_.size()), timeout_ms);
    if (got < 0 && errno != EINTR) throw_errno("wait for the programs");
    count_ = static_cast<std::size_t>(std::max(got, 0));
    return got != 0;
}

bool Poller::ready(int fd) const {
    return std::any_of(events_.begin(), events_.begin() + count_,
                       [fd](const epoll_event& event) { return event.data.fd == fd; });
}

}  // namespace harness::inline os
