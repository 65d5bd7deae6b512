// The option that `new` and `listen` share.
#pragma once

#include <string>

#include "cli/command.hpp"

namespace harness::cli {

inline Option starter_language_option() {
    return {.name = "language",
            .value = "NAME",
            .help = "cpp (the default) or python",
            .choices = {"cpp", "python"}};
}

inline std::string starter_extension(const Arguments& arguments) {
    return arguments.text("language") == "python" ? "py" : "cpp";
}

}  // namespace harness::cli
