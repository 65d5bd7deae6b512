// The table of a problem's scores. assets/scores.js plots it, and the runs' own scores.
#pragma once

#include <span>
#include <string>

#include "results/report.hpp"

namespace harness::inline report {

// `runs` are one problem's. Empty if it is not scored.
std::string scores_html(const Report& report, std::span<const Run> runs);

// The attributes that give a run's cell its place in the plots.
std::string score_attributes(const Report& report, const Run& run);

}  // namespace harness::inline report
