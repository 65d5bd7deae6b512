// The keeper's loop: takes orders, and watches the one program that is running.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string_view>

#include "keeper/file_rules.hpp"
#include "keeper/images.hpp"
#include "keeper/meter.hpp"
#include "keeper/packet.hpp"
#include "keeper/process_tree.hpp"
#include "keeper/wire.hpp"
#include "os/fd.hpp"

namespace harness::inline keeper {

class Supervisor {
public:
    explicit Supervisor(bool confined);
    // Returns, with no descendant left, when the harness has gone.
    void serve();

private:
    using Clock = std::chrono::steady_clock;

    struct Run {
        Meter meter;
        pid_t pid = 0;  // of a cold launch; a warm one is its image's child
        pid_t image = 0;
        int image_socket = -1;
        Clock::time_point next_sample;
        bool killed = false;
        bool probed = false;
    };

    bool take_order();
    void start(std::span<const Fd> descriptors);
    Run launch(std::span<const int> descriptors);
    Activity look(std::string_view inodes);
    bool probe();

    void sample(Run& run);
    void kill_run(Run& run);
    void hear_image(Run& run);
    void reap_children();
    void finish(Run& run, const Reaped& main);
    void kill_everything();

    bool confined_;
    Fd child_signals_;
    wire::Request request_;
    FileRules rules_;
    Images images_;
    ProcessTree tree_;
    std::optional<Run> run_;
};

}  // namespace harness::inline keeper
