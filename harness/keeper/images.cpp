#include "keeper/images.hpp"

#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "keeper/packet.hpp"

namespace harness::inline keeper {
namespace {

constexpr std::size_t images_kept = 6;
// Forks share an address layout and Python's hash seed, and a bug may hide behind either.
constexpr int forks_per_image = 500;
constexpr int image_start_ms = 20'000;
constexpr std::size_t most_launch_bytes = 64 * kib;

std::string image_key(const wire::Request& request, std::uint64_t rules) {
    const wire::Setting& setting = request.setting;
    wire::Writer write;
    write(setting.command), write(setting.environment), write(setting.limits);
    write(setting.filter), write(request.arguments.size()), write(rules);
    return std::move(write.bytes);
}

void end_image(Image& image) {
    if (image.pid == 0) return;
    kill(image.pid, SIGKILL);
    waitpid(image.pid, nullptr, 0);
    image.pid = 0;
}

void start_image(Image& image, const wire::Request& request, const Sandbox& sandbox) {
    auto [ours, theirs] = wire::make_packet_sockets();
    // Pipes, like the descriptors that will replace them, since Python looks at them as it starts.
    const Pipe input = make_pipe();
    const Pipe output = make_pipe();
    const std::array descriptors{input.read.get(), output.write.get(), output.write.get(),
                                 theirs.get()};
    image.pid = spawn(request, Role::image, descriptors, sandbox);
    image.socket = std::move(ours);
    image.forks = 0;
    theirs.close();

    std::array<pollfd, 2> waits{{{image.socket.get(), POLLIN, 0}, {wire::orders_fd, 0, 0}}};
    poll(waits.data(), waits.size(), image_start_ms);
    char ready = 0;
    if (waits[0].revents == 0 || !wire::receive_plain(image.socket.get(), ready)) end_image(image);
}

std::string launch_text(const wire::Request& request) {
    std::string text = request.folder + '\0';
    for (const std::string& argument : request.arguments) text.append(argument).push_back('\0');
    return text;
}

}  // namespace

const Image* Images::launch(const wire::Request& request, std::span<const int> descriptors,
                            const Sandbox& sandbox, std::uint64_t rules) {
    const std::string text = launch_text(request);
    if (text.size() > most_launch_bytes) return nullptr;

    std::string key = image_key(request, rules);
    const auto known = std::find_if(recent_.begin(), recent_.end(),
                                    [&](const Image& image) { return image.key == key; });
    const bool fresh = known == recent_.end();
    if (fresh) {
        recent_.push_front({.key = std::move(key)});
    } else {
        recent_.splice(recent_.begin(), recent_, known);
    }
    if (recent_.size() > images_kept) {
        end_image(recent_.back());
        recent_.pop_back();
    }

    Image& image = recent_.front();
    if (fresh || image.forks == forks_per_image) {
        end_image(image);
        start_image(image, request, sandbox);
    }
    if (image.pid == 0 || !wire::send_packet(image.socket.get(), text, descriptors)) return nullptr;
    ++image.forks;
    return &image;
}

bool Images::contains(pid_t pid) const {
    return std::any_of(recent_.begin(), recent_.end(),
                       [&](const Image& image) { return image.pid == pid; });
}

void Images::forget(pid_t pid) {
    recent_.remove_if([&](const Image& image) { return image.pid == pid; });
}

void Images::clear() {
    for (Image& image : recent_) end_image(image);
    recent_.clear();
}

}  // namespace harness::inline keeper
