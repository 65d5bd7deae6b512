// Waits on a set of descriptors that changes seldom. Unlike poll, a wait costs nothing for the
// quiet ones, which is a tenth of a relayed query's time.
#pragma once

#include <sys/epoll.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "os/fd.hpp"

namespace harness::inline os {

class Poller {
public:
    Poller();

    void watch(int fd, std::uint32_t events = EPOLLIN);
    // Before closing it: another thread's fork may keep it open, and so watched, for a while.
    void forget(int fd);
    // False on a timeout.
    bool wait(int timeout_ms);
    bool ready(int fd) const;

private:
    Fd epoll_;
    std::array<epoll_event, 64> events_{};
    std::size_t count_ = 0;
};

}  // namespace harness::inline os
