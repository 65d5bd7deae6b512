// The seccomp filters, which deny what Landlock does not cover.
#pragma once

#include <string>

namespace harness::inline process {

bool seccomp_available();

// A program for the kernel; empty where there is no seccomp. Each is compiled once.
const std::string& syscall_filter(bool may_chmod);

}  // namespace harness::inline process
