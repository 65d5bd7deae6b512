#include "keeper/supervisor.hpp"

#include <poll.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <exception>
#include <vector>

#include "keeper/activity.hpp"

namespace harness::inline keeper {
namespace {

constexpr std::chrono::milliseconds sample_period{20};
constexpr std::chrono::milliseconds kill_period{2};
constexpr int probe_signal = SIGURG;

Fd watch_for_dead_children() {
    sigset_t child;
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    return Fd(signalfd(-1, &child, SFD_CLOEXEC));
}

// Its pid is 0 if no child has ended, and -1 if there is none.
Reaped reap_any(int options) {
    int status = 0;
    rusage usage{};
    const pid_t pid = wait4(-1, &status, options | __WALL, &usage);
    const auto micros = [](timeval time) { return time.tv_sec * 1'000'000 + time.tv_usec; };
    return {pid, status, micros(usage.ru_utime) + micros(usage.ru_stime), usage.ru_maxrss};
}

// Killing their groups too catches children that were forked after the list was made.
void kill_each(std::span<const Process> tree) {
    for (const Process& process : tree) {
        kill(-process.pid, SIGKILL);
        kill(process.pid, SIGKILL);
    }
}

// If the harness has gone, the next order says so.
void send_ending(const wire::Ending& ending) {
    [[maybe_unused]] const ssize_t sent = write(wire::endings_fd, &ending, sizeof ending);
}

}  // namespace

Supervisor::Supervisor(bool confined)
    : confined_(confined), child_signals_(watch_for_dead_children()) {}

void Supervisor::serve() {
    while (true) {
        std::array<pollfd, 3> waits{{{wire::orders_fd, POLLIN, 0},
                                     {child_signals_.get(), POLLIN, 0},
                                     {run_ ? run_->image_socket : -1, POLLIN, 0}}};
        int timeout_ms = -1;
        if (run_) {
            const auto left = std::max(run_->next_sample - Clock::now(), Clock::duration{});
            timeout_ms =
                static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(left).count());
        }
        poll(waits.data(), waits.size(), timeout_ms);
        if (run_ && waits[2].revents != 0) hear_image(*run_);
        if (waits[1].revents != 0) reap_children();
        if (waits[0].revents != 0 && !take_order()) break;
        if (run_ && Clock::now() >= run_->next_sample) sample(*run_);
    }
    kill_everything();
}

bool Supervisor::take_order() {
    static std::array<char, wire::most_bytes> buffer;
    const wire::Packet packet = wire::receive_packet(wire::orders_fd, buffer);
    if (packet.bytes.empty()) return false;
    wire::Reader read{packet.bytes.substr(1)};
    switch (static_cast<wire::Order>(packet.bytes[0])) {
        case wire::Order::start:
            request_.fields(read);
            start(packet.descriptors);
            break;
        case wire::Order::kill:
            if (run_) kill_run(*run_);
            break;
        case wire::Order::look:
            wire::send_packet(wire::orders_fd, wire::bytes_of(look(read.bytes)));
            break;
        case wire::Order::probe:
            wire::send_packet(wire::orders_fd, wire::bytes_of(probe()));
            break;
    }
    return true;
}

void Supervisor::start(std::span<const Fd> descriptors) {
    std::vector<int> numbers;
    for (const Fd& fd : descriptors) numbers.push_back(fd.get());
    try {
        run_ = launch(numbers);
        run_->next_sample = Clock::now() + sample_period;
    } catch (const std::exception& error) {
        wire::Ending ending;
        std::string_view(error.what()).copy(ending.error.data(), ending.error.size() - 1);
        send_ending(ending);
    }
}

Supervisor::Run Supervisor::launch(std::span<const int> descriptors) {
    Sandbox sandbox;
    std::uint64_t serial = 0;
    if (confined_) {
        const RuleSet& rules = rules_.rules_for(request_.setting.paths);
        serial = rules.serial;
        sandbox = {.on = true, .rules = rules.fd.get(), .filter = request_.setting.filter};
    }
    Run run{.meter = Meter(request_.setting.limits)};
    const Image* image =
        request_.warm ? images_.launch(request_, descriptors, sandbox, serial) : nullptr;
    if (image != nullptr) {
        run.image = image->pid;
        run.image_socket = image->socket.get();
    } else {
        run.pid = spawn(request_, Role::program, descriptors, sandbox);
    }
    return run;
}

Activity Supervisor::look(std::string_view inodes) {
    if (!run_ || run_->killed) return {.state = Activity::State::running};
    std::vector<ino_t> inputs(inodes.size() / sizeof(ino_t));
    wire::Reader read{inodes};
    for (ino_t& input : inputs) read(input);
    const std::vector<Process> tree = tree_.members(images_);
    Activity activity = activity_of(tree, inputs, request_.service_threads);
    activity.cpu_ms = run_->meter.cpu_ms(tree);
    return activity;
}

bool Supervisor::probe() {
    if (!run_ || !request_.setting.hooked) return false;
    for (const Process& process : tree_.members(images_)) {
        const bool main = process.pid == run_->pid || process.parent == run_->image;
        if (main && catches_signal(process.pid, probe_signal)) {
            run_->probed = kill(process.pid, probe_signal) == 0;
        }
    }
    return run_->probed;
}

void Supervisor::sample(Run& run) {
    if (run.image != 0) kill(run.image, SIGCONT);  // stopped, it would never report the end
    if (!run.killed) run.meter.sample(tree_.members(images_));
    run.next_sample = Clock::now() + sample_period;
    if (run.killed || run.meter.over_a_limit()) kill_run(run);
}

// Repeated until the run ends, since an image may not have forked yet.
void Supervisor::kill_run(Run& run) {
    run.killed = true;
    run.next_sample = Clock::now() + kill_period;
    kill_each(tree_.members(images_));
}

void Supervisor::hear_image(Run& run) {
    Reaped main;
    if (!wire::receive_plain(run.image_socket, main)) {
        // The image died, so the game counts as a crash, which a search then reruns cold.
        main = {.pid = -1, .status = SIGKILL};
        kill_everything();
    }
    finish(run, main);
}

void Supervisor::reap_children() {
    signalfd_siginfo signal{};
    wire::receive_plain(child_signals_.get(), signal);
    for (Reaped child; (child = reap_any(WNOHANG)).pid > 0;) {
        const auto pid = static_cast<pid_t>(child.pid);
        if (images_.contains(pid)) {
            if (run_ && run_->image == pid) hear_image(*run_);
            images_.forget(pid);
        } else if (run_ && pid == run_->pid) {
            finish(*run_, child);
        } else if (run_) {
            run_->meter.add(child);
        }
    }
}

void Supervisor::finish(Run& run, const Reaped& main) {
    run.meter.end_clock();
    run.meter.add(main);
    if (!tree_.is_newest(static_cast<pid_t>(main.pid)) && !tree_.members(images_).empty()) {
        kill_everything();
    }
    wire::Ending ending{.outcome = run.meter.outcome(static_cast<int>(main.status), run.killed),
                        .warm = run.image != 0};
    ending.outcome.stopped = ending.outcome.stopped || run.probed;
    run_.reset();
    send_ending(ending);
}

// The images go too, so that having no child proves that nothing is left.
void Supervisor::kill_everything() {
    images_.clear();
    for (Reaped child; (child = reap_any(WNOHANG)).pid >= 0;) {
        if (child.pid > 0) {
            if (run_) run_->meter.add(child);
            continue;
        }
        if (getpid() == 1) {
            kill(-1, SIGKILL);  // as init: all of our namespace at once, and nothing else
        } else {
            kill_each(tree_.members(images_));
        }
        usleep(200);
    }
}

}  // namespace harness::inline keeper
