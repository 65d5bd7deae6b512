#include <fmt/format.h>

#include <cmath>

#include "compare/compare.hpp"
#include "compare/number.hpp"
#include "model/diagnostic.hpp"
#include "text/words.hpp"

namespace harness::inline compare {
namespace {

const std::vector<std::string>& comparison_flags() {
    static const std::vector<std::string> flags{"case_sensitive", "space_change_sensitive",
                                                "float_tolerance", "float_absolute_tolerance",
                                                "float_relative_tolerance"};
    return flags;
}

double tolerance_after(const std::vector<std::string>& flags, std::size_t at) {
    const auto value = at + 1 < flags.size() ? decimal_number(flags[at + 1]) : std::nullopt;
    if (!value || *value < 0 || !std::isfinite(static_cast<double>(*value))) {
        throw Error(fmt::format("the comparison flag '{}' needs a number, zero or more", flags[at]),
                    fmt::format("write `{} 1e-6`, for example", flags[at]));
    }
    return static_cast<double>(*value);
}

}  // namespace

// A legacy package may give a tolerance for the problem and another for a group: the last counts.
Comparison parse_comparison(const std::vector<std::string>& flags,
                            std::optional<Strictness> strictness) {
    Comparison comparison;
    for (std::size_t at = 0; at < flags.size(); ++at) {
        const std::string& flag = flags[at];
        if (flag == "case_sensitive") {
            comparison.case_sensitive = true;
        } else if (flag == "space_change_sensitive") {
            comparison.space_sensitive = true;
        } else if (flag == "float_absolute_tolerance") {
            comparison.absolute_tolerance = tolerance_after(flags, at++);
        } else if (flag == "float_relative_tolerance") {
            comparison.relative_tolerance = tolerance_after(flags, at++);
        } else if (flag == "float_tolerance") {
            comparison.absolute_tolerance = tolerance_after(flags, at++);
            comparison.relative_tolerance = comparison.absolute_tolerance;
        } else {
            const std::string hint = did_you_mean(flag, comparison_flags());
            throw Error(fmt::format("the built-in comparison has no flag '{}'", flag),
                        hint.empty() ? "remove it, or give the checker that takes it" : hint);
        }
    }
    comparison.warns_of_leniency = !strictness;
    if (strictness) {
        comparison.case_sensitive = *strictness >= Strictness::letter_case;
        comparison.line_sensitive = *strictness >= Strictness::lines;
        comparison.space_sensitive = comparison.bom_sensitive = *strictness == Strictness::exact;
    }
    return comparison;
}

}  // namespace harness::inline compare
