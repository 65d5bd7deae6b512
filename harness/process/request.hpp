// Turns a launch into what a keeper is sent: command line, environment, paths and filter.
#pragma once

#include <cstdint>
#include <filesystem>

#include "keeper/wire.hpp"
#include "process/keeper.hpp"

namespace harness::inline process {

std::uint64_t seed_of(const Launch& launch);

wire::Request make_request(const Launch& launch, const std::filesystem::path& scratch,
                           bool sandbox);

}  // namespace harness::inline process
