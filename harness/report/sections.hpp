// How each command's own part of a report joins the JSON and the terminal output.
#pragma once

#include "report/console.hpp"
#include "report/json.hpp"
#include "report/report.hpp"

namespace harness {

// Each adds its keys to the report's top-level object.
void add_search_json(Json& json, const Report& report);
void add_replay_json(Json& json, const Report& report);
void add_verify_json(Json& json, const Report& report);

// Each takes the report's top-level object.
std::shared_ptr<const SearchSummary> search_from_json(const Json& json);
std::shared_ptr<const VerifySummary> verify_from_json(const Json& json);

// Each prints all that its command has to say at the end, failures included.
void print_search(Console& console, const Report& report);
void print_replay(Console& console, const Report& report);
void print_verify(Console& console, const Report& report);

}  // namespace harness
