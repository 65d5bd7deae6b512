// Threads that each own an arena and a core.
#pragma once

#include <functional>
#include <memory>

#include "judge/arena.hpp"
#include "workflow/settings.hpp"

namespace harness {

// The threads, and so their keepers and warm images, last as long as the pool.
class Workers {
public:
    Workers(const Panel& panel, const Settings& settings, unsigned count);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    unsigned size() const;
    // Calls `work` on every worker, with its index, and waits for all. The first exception is
    // thrown here; loops in `work` should end once failed() is true.
    void run(const std::function<void(Arena&, unsigned)>& work);
    // On one worker, while the others are idle.
    void run_alone(const std::function<void(Arena&)>& work);
    bool failed() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace harness
