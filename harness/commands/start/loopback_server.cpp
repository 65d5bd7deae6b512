// Beast parses; the sockets stay in a plain poll loop, which also watches for Ctrl-C. The
// extension gives up after half a second, so a slow caller must never hold up the others.
#include "commands/start/loopback_server.hpp"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <cerrno>
#include <chrono>
#include <list>
#include <optional>
#include <vector>

#include "model/diagnostic.hpp"
#include "os/interrupt.hpp"
#include "text/words.hpp"

namespace harness::commands::start {
namespace {
namespace loopback {

namespace http = boost::beast::http;
using Clock = std::chrono::steady_clock;

constexpr std::size_t most_body_bytes = 16 << 20;
constexpr std::size_t most_callers = 32;
constexpr std::chrono::seconds patience{5};

struct Reply {
    std::string status;
    std::string refusal;
};

struct Caller {
    Fd socket;
    Clock::time_point deadline = Clock::now() + patience;
    http::request_parser<http::string_body> parser;
    std::string unparsed;
};

// A page cannot forge Origin or Host, and cannot send JSON without first asking leave.
std::optional<Reply> refusal_of(const http::request<http::string_body>& request) {
    const auto header = [&](http::field field) { return lowercase(std::string(request[field])); };
    const std::string origin = header(http::field::origin);
    const std::string scheme = origin.substr(0, origin.find(':'));
    if (!origin.empty() && !scheme.ends_with("-extension")) {
        return Reply{"403 Forbidden", "it came from the web page " + quoted_excerpt(origin)};
    }
    const std::string host = header(http::field::host);
    if (const auto name = host.substr(0, host.find(':'));
        name != "localhost" && name != "127.0.0.1") {
        return Reply{"403 Forbidden", "it was meant for the host " + quoted_excerpt(host)};
    }
    if (request.method() != http::verb::post)
        return Reply{"405 Method Not Allowed", "it is no POST"};
    const std::string type = header(http::field::content_type);
    if (trimmed(std::string_view(type).substr(0, type.find(';'))) != "application/json") {
        return Reply{"415 Unsupported Media Type", "its type is not application/json"};
    }
    return std::nullopt;
}

// Nothing while the request is incomplete and unobjectionable.
std::optional<Reply> parse(Caller& caller, const LoopbackServer::Handlers& handlers) {
    while (!caller.unparsed.empty() && !caller.parser.is_done()) {
        boost::beast::error_code error;
        const boost::asio::const_buffer bytes(caller.unparsed.data(), caller.unparsed.size());
        caller.unparsed.erase(0, caller.parser.put(bytes, error));
        const bool stuck = error == http::error::need_more;
        if (error == http::error::body_limit || caller.unparsed.size() > most_body_bytes / 16) {
            return Reply{"413 Content Too Large", "it is larger than 16 MiB"};
        }
        if (error && !stuck) return Reply{"400 Bad Request", "it is not HTTP: " + error.message()};
        if (stuck) break;
        if (auto refusal = refusal_of(caller.parser.get())) return refusal;
    }
    if (!caller.parser.is_done()) return std::nullopt;
    return Reply{handlers.take(caller.parser.get().body()) ? "200 OK" : "400 Bad Request"};
}

// True once the caller has been dealt with.
bool attend(Caller& caller, const LoopbackServer::Handlers& handlers) {
    std::array<char, 65536> chunk{};
    const ssize_t size = recv(caller.socket.get(), chunk.data(), chunk.size(), 0);
    std::optional<Reply> reply;
    if (size > 0) {
        caller.unparsed.append(chunk.data(), static_cast<std::size_t>(size));
        reply = parse(caller, handlers);
    } else if (size == 0 || errno != EAGAIN) {
        reply = Reply{"400 Bad Request", "it was cut short"};
    }
    if (!reply && Clock::now() > caller.deadline) {
        reply = Reply{"408 Request Timeout", "it took more than 5 seconds"};
    }
    if (!reply) return false;
    // Browsers open connections that they never use.
    if (!reply->refusal.empty() && caller.parser.got_some()) handlers.refused(reply->refusal);
    const std::string text =
        "HTTP/1.1 " + reply->status + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
    send(caller.socket.get(), text.data(), text.size(), MSG_NOSIGNAL);
    return true;
}

}  // namespace loopback
}  // namespace

LoopbackServer::LoopbackServer(std::uint16_t port)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
    sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    const int on = 1;
    if (!socket_ || setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        bind(socket_.get(), generic, size) != 0 || listen(socket_.get(), SOMAXCONN) != 0 ||
        getsockname(socket_.get(), generic, &size) != 0) {
        const int error = errno;
        if (error != EADDRINUSE) throw_errno("listen on port " + std::to_string(port), error);
        throw Error("port " + std::to_string(port) + " is in use",
                    "stop the other listener, or give another --port that the extension sends "
                    "to: 1327, 4244, 6174, 10042, 10043, 10045 or 27121");
    }
    port_ = ntohs(address.sin_port);
}

void LoopbackServer::serve(const Handlers& handlers) {
    std::list<loopback::Caller> callers;
    while (!handlers.done()) {
        const int door = callers.size() < loopback::most_callers ? socket_.get() : -1;
        std::vector<pollfd> watched{{door, POLLIN}, {interrupt_fd(), POLLIN}};
        for (const auto& caller : callers) watched.push_back({caller.socket.get(), POLLIN});
        poll(watched.data(), watched.size(), callers.empty() ? -1 : 250);
        throw_if_interrupted();

        callers.remove_if([&](auto& caller) { return loopback::attend(caller, handlers); });
        if (watched[0].revents == 0) continue;
        Fd accepted(accept4(door, nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
        if (!accepted) continue;
        callers.emplace_back().socket = std::move(accepted);
        callers.back().parser.body_limit(loopback::most_body_bytes);
    }
}

}  // namespace harness::commands::start
