// Waits for a match's descriptors. A short match uses poll, which needs no setting up; a long one
// moves to epoll, whose waits are cheaper.
#pragma once

#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <optional>
#include <vector>

#include "os/fd.hpp"
#include "os/poller.hpp"

namespace harness::inline match {

class Watcher {
public:
    void watch(int fd, short events = POLLIN) {
        if (poller_) return poller_->watch(fd, static_cast<unsigned>(events));
        list_.push_back({fd, events, 0});
    }

    void forget(int fd) {
        if (poller_) return poller_->forget(fd);
        std::erase_if(list_, [fd](const pollfd& entry) { return entry.fd == fd; });
    }

    // False if the time ran out.
    bool wait(int timeout_ms) {
        if (!poller_ && ++waits_ > short_match_waits) {
            poller_.emplace();
            for (const pollfd& entry : list_) watch(entry.fd, entry.events);
        }
        if (poller_) return poller_->wait(timeout_ms);
        const int got = poll(list_.data(), list_.size(), timeout_ms);
        if (got < 0 && errno != EINTR) throw_errno("wait for the programs");
        return got != 0;
    }

    // As the last wait found it.
    bool ready(int fd) const {
        if (poller_) return poller_->ready(fd);
        return std::ranges::any_of(
            list_, [fd](const pollfd& entry) { return entry.fd == fd && entry.revents != 0; });
    }

private:
    static_assert(int{POLLIN} == int{EPOLLIN} && int{POLLOUT} == int{EPOLLOUT});
    static constexpr unsigned short_match_waits = 64;

    std::vector<pollfd> list_;
    unsigned waits_ = 0;
    std::optional<Poller> poller_;
};

}  // namespace harness::inline match
