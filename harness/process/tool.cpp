#include "process/tool.hpp"

#include <poll.h>

#include <array>

#include "model/diagnostic.hpp"
#include "os/awake_clock.hpp"
#include "os/fd.hpp"
#include "os/interrupt.hpp"
#include "text/clipped_text.hpp"

namespace harness::inline process {
namespace {

struct ToolStream {
    Fd pipe;
    ClippedText text;

    // Gives the end that the program writes to.
    Fd open() {
        Pipe ends = make_pipe();
        pipe = std::move(ends.read);
        return std::move(ends.write);
    }

    void read() {
        std::array<char, 64 * kib> buffer;
        const std::size_t got = read_some(pipe.get(), buffer, "a program's output");
        if (got == 0) pipe.close();
        text.append({buffer.data(), got});
    }

    std::string rest() {
        while (pipe) read();
        return text.text();
    }
};

void start_tool(Keeper& keeper, const ToolRun& run, ToolStream& out, ToolStream& err) {
    const Fd input = open_to_read(run.input.empty() ? "/dev/null" : run.input);
    const Fd output = run.output.empty() ? out.open() : open_to_write(run.output);
    const Fd errors = err.open();
    Launch launch = run.launch;
    launch.descriptors.insert(launch.descriptors.begin(),
                              {input.get(), output.get(), errors.get()});
    keeper.start(launch);
}

// False if the time ran out or Ctrl-C came first.
bool read_until_end(const Keeper& keeper, double wall_s, ToolStream& out, ToolStream& err) {
    AwakeClock clock;
    while (!interrupted()) {
        const bool late = clock.read_ms() > wall_s * 1e3;
        std::array<pollfd, 4> waits{{{keeper.end_fd(), POLLIN, 0},
                                     {out.pipe.get(), POLLIN, 0},
                                     {err.pipe.get(), POLLIN, 0},
                                     {interrupt_fd(), POLLIN, 0}}};
        poll(waits.data(), waits.size(), AwakeClock::longest_wait_ms);
        if (waits[0].revents != 0) return true;
        if (late) break;
        if (waits[1].revents != 0) out.read();
        if (waits[2].revents != 0) err.read();
    }
    return false;
}

}  // namespace

ToolResult run_tool(Keeper& keeper, const ToolRun& run) {
    ToolStream out;
    ToolStream err;
    start_tool(keeper, run, out, err);
    const bool ended = read_until_end(keeper, run.wall_s, out, err);
    if (!ended) keeper.kill();
    const Outcome outcome = keeper.finish();
    throw_if_interrupted();
    return {outcome, !ended && outcome.stopped, out.rest(), err.rest()};
}

}  // namespace harness::inline process
