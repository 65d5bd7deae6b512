#include "process/loan.hpp"

#include <sys/mman.h>
#include <sys/wait.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <string>
#include <utility>

#include "keeper/packet.hpp"
#include "keeper/wire.hpp"

namespace harness::inline process {
namespace {

std::int64_t now_ns() {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

void Loan::Unmap::operator()(spar_launch* page) const { munmap(page, sizeof *page); }

void Loan::remember(const Launch& launch) {
    offer_ = 0;
    if (launch.start != Start::warm || launch.program->runtime != Runtime::native) return;
    program_.argv = launch.program->argv;
    program_.environment = launch.program->environment;
    launch_ = launch;
}

bool Loan::fits(const Launch& launch) const {
    return offer_ != 0 && launch.start == Start::warm && launch.program->argv == program_.argv &&
           launch.program->environment == program_.environment &&
           launch.environment == launch_.environment &&
           wire::bytes_of(launch.limits) == wire::bytes_of(launch_.limits) &&
           launch.arguments.size() == launch_.arguments.size() && launch.folder == launch_.folder &&
           launch.access == launch_.access;
}

void Loan::borrow(std::vector<Fd> descriptors) {
    if (descriptors.size() != 2) return;
    void* page = mmap(nullptr, sizeof(spar_launch), PROT_READ | PROT_WRITE, MAP_SHARED,
                      descriptors[0].get(), 0);
    if (page == MAP_FAILED) return;
    page_.reset(static_cast<spar_launch*>(page));
    socket_ = std::move(descriptors[1]);
    borrowed_ = offer_;
}

bool Loan::start(const Launch& launch, std::uint64_t seed) {
    const std::string text = wire::launch_text(launch.arguments);
    if (offer_ != borrowed_ || text.size() > wire::most_launch_bytes) return false;
    page_->game = {.seed = seed, .earlier_cpu_us = page_->ended_cpu_us, .started_ns = now_ns()};
    std::uint32_t expected = spar_lent;
    if (!std::atomic_ref(page_->turn).compare_exchange_strong(expected, spar_playing_unwatched))
        return false;
    // If the resident has just died, the keeper reports that as this game's end.
    if (!wire::send_packet(socket_.get(), text, launch.descriptors) && errno != EPIPE &&
        errno != ECONNRESET) {
        throw_errno("send a launch to " + launch.program->name);
    }
    return true;
}

Outcome Loan::outcome_of(const spar_report& report) const {
    const spar_game& game = page_->game;
    return {.exit_code = WEXITSTATUS(static_cast<int>(report.status)),
            .drew_randomness = game.drew_randomness != 0,
            .read_clock = game.read_clock != 0,
            .usage = {.cpu_ms = static_cast<double>(report.cpu_us - game.earlier_cpu_us) / 1e3,
                      .wall_ms = static_cast<double>(now_ns() - game.started_ns) / 1e6,
                      .memory_kib = report.memory_kib}};
}

}  // namespace harness::inline process
