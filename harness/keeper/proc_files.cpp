#include "keeper/proc_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>

#include "os/fd.hpp"

namespace harness::inline keeper {
namespace {

std::string_view without_leading_blanks(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

}  // namespace

std::string proc_folder(pid_t pid) { return "/proc/" + std::to_string(pid) + "/"; }

std::int64_t own_cpu_us(pid_t pid) {
    clockid_t clock{};
    timespec used{};
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0) return 0;
    return used.tv_sec * 1'000'000 + used.tv_nsec / 1000;
}

std::string read_proc(const std::string& path) {
    const Fd fd(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::string text;
    std::array<char, 4096> buffer;
    for (ssize_t got = 0; fd && (got = read(fd.get(), buffer.data(), buffer.size())) > 0;) {
        text.append(buffer.data(), got);
    }
    return text;
}

std::string_view proc_field(std::string_view text, std::string_view label) {
    for (std::size_t at = 0; (at = text.find(label, at)) != std::string_view::npos; ++at) {
        if (at != 0 && text[at - 1] != '\n') continue;
        const std::string_view rest = text.substr(at + label.size());
        return without_leading_blanks(rest.substr(0, rest.find('\n')));
    }
    return {};
}

std::string_view take_word(std::string_view& text) {
    text = without_leading_blanks(text);
    const std::string_view word = text.substr(0, text.find_first_of(" \t\n"));
    text.remove_prefix(word.size());
    return word;
}

std::uint64_t leading_number(std::string_view text, int base) {
    if (text.starts_with("0x")) text.remove_prefix(2);
    std::uint64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number, base);
    return number;
}

}  // namespace harness::inline keeper
