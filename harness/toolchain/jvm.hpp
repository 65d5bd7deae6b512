// Lets a Java or Kotlin program have any file name and any class name.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "toolchain/record.hpp"

namespace harness::inline toolchain {

// The public top-level type, after which javac wants the file named; empty if there is none.
std::string public_class_of(std::string_view java);

bool declares_main(std::string_view class_file);

// The class under `folder` that has a main method: the first of `preferred` that does, or else
// the first by name. Empty if none has.
std::string find_main_class(const std::filesystem::path& folder, const Words& preferred);

}  // namespace harness::inline toolchain
