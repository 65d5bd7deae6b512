// Warm images: programs that have started, and wait before their own code to be forked.
//
// An image lives in the same sandbox as a cold launch. On descriptor 3, a packet socket, it
//   1. sends one byte when it is ready;
//   2. receives the working folder and the arguments, each ending in a NUL, with descriptors;
//   3. forks, waits, sends a Reaped, and goes back to 2.
// runtime/hooks.c and runtime/spar_image.py are the two other ends.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <list>
#include <span>
#include <string>

#include "keeper/spawn.hpp"
#include "keeper/wire.hpp"
#include "os/fd.hpp"

namespace harness::inline keeper {

struct Reaped {
    std::int64_t pid = 0;
    std::int64_t status = 0;
    std::int64_t cpu_us = 0;
    std::int64_t memory_kib = 0;
};

struct Image {
    std::string key;
    pid_t pid = 0;  // 0: it would not start, so such launches are cold
    Fd socket;
    int forks = 0;
};

class Images {
public:
    // The image that took the launch, or null if it has to be cold. `rules` tells rule sets apart.
    const Image* launch(const wire::Request& request, std::span<const int> descriptors,
                        const Sandbox& sandbox, std::uint64_t rules);

    bool contains(pid_t pid) const;
    // For an image that has been reaped.
    void forget(pid_t pid);
    void clear();

private:
    std::list<Image> recent_;
};

}  // namespace harness::inline keeper
