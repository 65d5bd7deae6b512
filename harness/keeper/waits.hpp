// What one blocked thread is waiting for, from its system call and that call's arguments.
#pragma once

#include <sys/types.h>

#include <span>
#include <string>

namespace harness::inline keeper {

struct Wait {
    bool running = false;
    bool for_input = false;  // our pipe would wake it, or might for all that we can see
    bool timed = false;      // something other than our pipe or its own tree might wake it
};

inline Wait either(Wait one, Wait other) {
    return {one.running || other.running, one.for_input || other.for_input,
            one.timed || other.timed};
}

// `thread` is its folder in /proc; `inputs` are the inodes of our pipes.
Wait wait_of(pid_t pid, const std::string& thread, std::span<const ino_t> inputs);

}  // namespace harness::inline keeper
