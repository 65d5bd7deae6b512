#include "workflow/workers.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "os/cores.hpp"

namespace harness {

struct Workers::State {
    using Work = std::function<void(Arena&, unsigned)>;

    State(const Panel& judges, const Settings& settings, unsigned count)
        : panel(judges), pin(settings.pin), sandbox(settings.sandboxed()), due(count) {}

    // A thread starts when it first has work.
    void run_on(unsigned count, const Work& given) {
        std::unique_lock lock(mutex);
        while (threads.size() < count) threads.emplace_back(&State::serve, this, threads.size());
        failed = false;
        std::fill_n(due.begin(), count, &given);
        changed.notify_all();
        changed.wait(lock, [&] { return std::ranges::count(due, nullptr) == std::ssize(due); });
        if (error) std::rethrow_exception(std::exchange(error, nullptr));
    }

    void serve(unsigned index) {
        Fd core;
        std::optional<Arena> arena;
        while (const Work* work = next_work(index)) {
            std::exception_ptr thrown;
            try {
                if (pin && !core) core = pin_to_free_core();
                if (!arena) arena.emplace(panel, sandbox);
                (*work)(*arena, index);
            } catch (...) {
                thrown = std::current_exception();
                failed = true;
            }
            const std::lock_guard lock(mutex);
            if (!error) error = thrown;
            due[index] = nullptr;
            changed.notify_all();
        }
    }

    const Work* next_work(unsigned index) {
        std::unique_lock lock(mutex);
        changed.wait(lock, [&] { return closing || due[index] != nullptr; });
        return due[index];
    }

    const Panel& panel;
    bool pin;
    bool sandbox;
    std::mutex mutex;
    std::condition_variable changed;
    std::vector<const Work*> due;
    std::vector<std::thread> threads;
    std::exception_ptr error;
    std::atomic<bool> failed = false;
    bool closing = false;
};

Workers::Workers(const Panel& panel, const Settings& settings, unsigned count)
    : state_(std::make_unique<State>(panel, settings, std::max(count, 1U))) {}

Workers::~Workers() {
    {
        const std::lock_guard lock(state_->mutex);
        state_->closing = true;
    }
    state_->changed.notify_all();
    for (std::thread& thread : state_->threads) thread.join();
}

unsigned Workers::size() const { return state_->due.size(); }

void Workers::run(const std::function<void(Arena&, unsigned)>& work) {
    state_->run_on(size(), work);
}

void Workers::run_alone(const std::function<void(Arena&)>& work) {
    state_->run_on(1, [&](Arena& arena, unsigned /*index*/) { work(arena); });
}

bool Workers::failed() const { return state_->failed; }

}  // namespace harness
