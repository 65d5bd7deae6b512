// `spar listen`: makes a folder for each problem that the browser sends.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "report/console.hpp"

namespace harness::commands::start {

struct ListenRequest {
    std::filesystem::path folder;
    std::uint16_t port = 0;
    std::string extension;  // of the files to fill in: cpp or py
    bool once = false;      // stop after one problem, or one contest
};

void listen_for_problems(const ListenRequest& request, Console& out, Console& err);

}  // namespace harness::commands::start
