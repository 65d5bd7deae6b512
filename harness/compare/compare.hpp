// The built-in comparison: ICPC's default output validator, streaming.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "model/ruling.hpp"

namespace harness::inline compare {

struct Comparison {
    bool case_sensitive = false;
    bool space_sensitive = false;
    std::optional<double> absolute_tolerance;
    std::optional<double> relative_tolerance;
};

// From ICPC's flags, such as {"float_tolerance", "1e-6"}. Throws Error on a bad one.
Comparison parse_comparison(const std::vector<std::string>& flags);

// Accepted, or rejected with a message that gives the line, and a mismatch.
Ruling compare_files(const std::filesystem::path& output, const std::filesystem::path& answer,
                     const Comparison& comparison);

}  // namespace harness::inline compare
