// Finds compilers and interpreters on this machine.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "toolchain/language.hpp"

namespace harness::inline toolchain {

struct Installed {
    std::filesystem::path path;  // what to start; never a version manager's shim
    std::filesystem::path real;  // with links resolved

    std::filesystem::path root() const;  // the folder that holds its bin/
    // Its own files outside the system's folders: what a sandbox must let it read.
    std::vector<std::filesystem::path> folders() const;
};

// The first of these commands that is installed. `beside` is searched before PATH.
std::optional<Installed> find_installed(const Words& commands,
                                        const std::filesystem::path& beside = {});

struct Toolchain {
    std::optional<Installed> compiler;
    std::optional<Installed> interpreter;
    std::string missing;  // the command that is not installed, if one is not

    std::vector<Installed> tools() const;
};

const Toolchain& toolchain_of(const Language& language);

// "12.2.0", from asking the language's main tool; empty if it gives no answer.
std::string toolchain_version(const Language& language);

}  // namespace harness::inline toolchain
