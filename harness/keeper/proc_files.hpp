// Reading /proc, where any file may vanish at any moment.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace harness::inline keeper {

std::string proc_folder(pid_t pid);  // with its closing slash
// 0 if it has gone.
std::int64_t own_cpu_us(pid_t pid);
// Empty if it has gone, or may not be read.
std::string read_proc(const std::string& path);

// What follows `label`, such as "VmHWM:", on the line that starts with it.
std::string_view proc_field(std::string_view text, std::string_view label);
// Takes the first word off `text`.
std::string_view take_word(std::string_view& text);
// The number that `text` starts with, or 0. Hexadecimal may have its 0x.
std::uint64_t leading_number(std::string_view text, int base = 10);

}  // namespace harness::inline keeper
