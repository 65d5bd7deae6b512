// A small HTTP server on 127.0.0.1, for one browser extension's posts and nothing else.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "os/fd.hpp"

namespace harness::commands::start {

class LoopbackServer {
public:
    struct Handlers {
        // Gets each JSON body, and says whether it was of any use.
        std::function<bool(const std::string& body)> take;
        std::function<void(const std::string& why)> refused;
        std::function<bool()> done;
    };

    explicit LoopbackServer(std::uint16_t port);  // 0: any free port
    std::uint16_t port() const { return port_; }
    // Until `done`. Throws Interrupted on Ctrl-C.
    void serve(const Handlers& handlers);

private:
    Fd socket_;
    std::uint16_t port_ = 0;
};

}  // namespace harness::commands::start
