// The clock of wall limits. It leaves out time in which spar could not run, as after Ctrl-Z or
// while a virtual machine sleeps: a program may have spent all of that waiting for spar.
#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

namespace harness::inline os {

class AwakeClock {
public:
    // Its user waits no longer than this between readings, so a longer gap was an absence.
    static constexpr int longest_wait_ms = 25;

    // Since it was made.
    double read_ms() {
        const Clock::time_point before = std::exchange(last_, Clock::now());
        const std::chrono::duration<double, std::milli> gap = last_ - before;
        return awake_ms_ += std::min(gap.count(), 2.0 * longest_wait_ms);
    }

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point last_ = Clock::now();
    double awake_ms_ = 0;
};

}  // namespace harness::inline os
