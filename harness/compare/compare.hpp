// The built-in comparison: ICPC's default output validator, streaming.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/calls.hpp"
#include "model/ruling.hpp"
#include "os/file_view.hpp"

namespace harness::inline compare {

struct Comparison {
    bool case_sensitive = false;
    bool line_sensitive = false;
    bool space_sensitive = false;
    bool bom_sensitive = false;  // the output may not start with a BOM
    bool warns_of_leniency = false;
    std::optional<double> absolute_tolerance;
    std::optional<double> relative_tolerance;
};

// From ICPC's flags, such as {"float_tolerance", "1e-6"}. Throws Error on a bad one.
// `strictness`, if the user chose one, replaces what they say of case and spacing.
Comparison parse_comparison(const std::vector<std::string>& flags,
                            std::optional<Strictness> strictness = {});

// Accepted, with any warnings, or rejected with a message that gives the line, and a mismatch.
Ruling compare_files(const FileView& output, const FileView& answer, const Comparison& comparison);

}  // namespace harness::inline compare
