// A manifest as a bounded tree whose every value knows where it came from, so that each
// complaint has a file and a line. A flag's value is one too.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/diagnostic.hpp"

namespace harness::inline problem {

inline constexpr std::size_t most_manifest_bytes = std::size_t{4} << 20U;
inline constexpr std::size_t most_manifest_depth = 32;
inline constexpr std::size_t most_manifest_values = 200000;

struct Setting {
    enum class Kind : std::uint8_t { absent, scalar, list, map };

    Kind kind = Kind::absent;
    std::string key;  // "time-limit", or for a flag "--time-limit"; a list's items have its key
    Location where;
    std::string scalar;
    std::vector<Setting> children;
    bool quoted = false;  // so other readers take "5" for text

    explicit operator bool() const { return kind != Kind::absent; }
    // Absent if there is no such key.
    const Setting& operator[](std::string_view name) const;

    std::vector<Setting> all(std::string_view name) const;  // XML repeats its keys

    // Each throws Error for a value of another shape.
    const std::vector<Setting>& entries() const;  // of a map; none if absent
    std::vector<Setting> items() const;           // of a list; a lone value is a list of one
    const std::string& text() const;
    std::vector<std::string> words() const;  // a list's items, or a text split at blanks
    double number() const;
    double number_in(double least, double most, std::string_view unit) const;
    bool boolean() const;
    // Its index among `choices`, whatever its letter case.
    std::size_t choice(const std::vector<std::string>& choices) const;

    Diagnostic complaint(std::string message, std::string help) const;
    [[noreturn]] void refuse(std::string message, std::string help) const;
    void warn_of_unknown_keys(const std::vector<std::string>& known,
                              std::vector<Diagnostic>& warnings) const;
};

Setting scalar_setting(std::string key, std::string value, Location where = {});

// Absent if the file is missing or empty. {{name}} is first replaced by its constant.
Setting read_manifest(const std::filesystem::path& path,
                      const std::map<std::string, std::string>& constants = {});
// The root element. An element is a map of its attributes and child elements, in order and with
// repeats, or a scalar if it holds only text.
Setting read_xml_manifest(const std::filesystem::path& path);
// A manifest's bytes in any syntax, refused past the size limit.
std::string read_manifest_text(const std::filesystem::path& path);

// `text` as one YAML scalar, on one line.
std::string yaml_scalar(std::string_view text);
// A whole file that reads back as `setting`.
std::string yaml_text(const Setting& setting);

// The lines that are not blank, trimmed. None if the file is missing.
std::vector<Setting> read_manifest_lines(const std::filesystem::path& path);

}  // namespace harness::inline problem
