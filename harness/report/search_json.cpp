// The search's keys of the JSON report, out and in again. docs/search.md lists them.
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "report/search_summary.hpp"
#include "report/sections.hpp"

namespace harness {
namespace {

// Each in the order of its enum.
constexpr std::array case_source_names{"hidden", "generator", "seeds", "tests", "none"};
constexpr std::array minimality_names{"unshrunk", "cut_short", "local", "proven"};
constexpr std::array culprit_names{"solution", "picks"};
constexpr PerMeasure<const char*> measure_keys{{"queries", "cpu_us", "memory_kib"}};

template <typename Enum, std::size_t size>
const char* name_in(const std::array<const char*, size>& names, Enum value) {
    return names.at(static_cast<std::size_t>(value));
}

template <typename Enum, std::size_t size>
Enum named_in(const std::array<const char*, size>& names, const Json& json) {
    const auto name = json.get<std::string>();
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) throw std::invalid_argument("'" + name + "' is unknown");
    return static_cast<Enum>(found - names.begin());
}

Json count_or_null(const std::optional<std::uint64_t>& count) {
    return count ? Json(*count) : Json();
}

std::optional<std::uint64_t> optional_count(const Json& json) {
    return json.is_null() ? std::nullopt : std::optional(json.get<std::uint64_t>());
}

Json failure_to_json(const Run& run, const SearchFailure& failure) {
    Json json = run_to_json(run);
    json["input"] = valid_utf8(failure.input);
    json["picks"] = failure.replies;
    json["flaky"] = failure.flaky;
    json["case_picks"] = failure.case_picks;
    json["test_file"] = failure.test_file.empty() ? Json() : Json(valid_utf8(failure.test_file));
    json["game"] = failure.game;
    json["saved"] = failure.saved;
    json["smallest"] = name_in(minimality_names, failure.minimality);
    json["shrink_games"] = failure.shrink_games;
    json["shrink_steps"] = failure.shrink_steps;
    return json;
}

SearchFailure failure_from_json(const Json& json) {
    SearchFailure failure;
    json.at("input").get_to(failure.input);
    json.at("picks").get_to(failure.replies);
    json.at("flaky").get_to(failure.flaky);
    json.at("case_picks").get_to(failure.case_picks);
    if (!json.at("test_file").is_null()) json["test_file"].get_to(failure.test_file);
    json.at("game").get_to(failure.game);
    failure.minimality = named_in<Minimality>(minimality_names, json.at("smallest"));
    json.at("shrink_games").get_to(failure.shrink_games);
    json.at("shrink_steps").get_to(failure.shrink_steps);
    return failure;
}

Json worst_to_json(const Worst& worst) {
    return {{"value", worst.value},
            {"game", worst.game},
            {"input", valid_utf8(worst.input)},
            {"picks", worst.replies},
            {"histogram", worst.histogram.counts}};
}

Worst worst_from_json(const Json& json) {
    Worst worst;
    json.at("value").get_to(worst.value);
    json.at("game").get_to(worst.game);
    json.at("input").get_to(worst.input);
    json.at("picks").get_to(worst.replies);
    for (const Json& bucket : json.at("histogram")) {
        const auto value = bucket.at(0).get<std::int64_t>();
        if (value < 0) throw std::invalid_argument("a histogram has a negative value");
        worst.histogram.add(static_cast<std::uint64_t>(value), bucket.at(1).get<std::uint64_t>());
    }
    return worst;
}

Json coverage_to_json(const SearchSummary& summary, bool sharded) {
    const Coverage& coverage = summary.coverage;
    Json json{{"finished", coverage.finished}, {"inconsistent", nullptr}};
    if (coverage.inconsistency) {
        json["inconsistent"] = {
            {"culprit", name_in(culprit_names, coverage.inconsistency->culprit)},
            {"line", coverage.inconsistency->line}};
    }
    if (!summary.failure) {
        json["cases"] = coverage.cases;
        json["clipped"] = coverage.clipped;
    }
    if (sharded) {
        json["regions"] = {{"hash", summary.regions_hash},
                           {"games", coverage.region_games},
                           {"failing", summary.failure ? summary.failure->region : 0}};
    }
    return json;
}

void read_coverage(const Json& json, SearchSummary& summary) {
    Coverage& coverage = summary.coverage;
    json.at("finished").get_to(coverage.finished);
    if (const Json& found = json.at("inconsistent"); !found.is_null()) {
        coverage.inconsistency = {
            named_in<Inconsistency::Culprit>(culprit_names, found.at("culprit")),
            found.at("line").get<std::size_t>()};
    }
    coverage.cases = json.value("cases", std::uint64_t{0});
    coverage.clipped = json.value("clipped", false);
    if (!json.contains("regions")) return;
    const Json& regions = json["regions"];
    regions.at("hash").get_to(summary.regions_hash);
    regions.at("games").get_to(coverage.region_games);
    if (summary.failure) regions.at("failing").get_to(summary.failure->region);
}

}  // namespace

void add_search_json(Json& json, const Report& report) {
    const SearchSummary& summary = *report.search;
    json["games"] = summary.census.games;
    json["complete"] = summary.covers_its_share() && report.shard.whole();
    if (summary.failure) {
        json["failure"] = failure_to_json(report.runs.at(0), *summary.failure);
    } else {
        json["skipped"] = summary.census.skipped;
    }
    if (!summary.failure && summary.census.games > 0) {
        for (const Measure measure : all_measures) {
            json["worst"][measure_keys[measure]] = worst_to_json(summary.census.worst[measure]);
        }
    }
    if (summary.maximized && !summary.peak_transcript.empty()) {
        Json& peak = json["worst"][measure_keys[*summary.maximized]];
        peak["test_file"] = valid_utf8(summary.peak_test_file);
        peak["transcript"] = valid_utf8(summary.peak_transcript);
    }
    json["search"] = {{"solution", valid_utf8(summary.solution)},
                      {"cases_from", name_in(case_source_names, summary.source)},
                      {"interactive", summary.interactive},
                      {"replies_steered", summary.replies_steered},
                      {"validated", summary.validated},
                      {"most_games", count_or_null(summary.most_games)},
                      {"bound", count_or_null(summary.bound)},
                      {"saved_tried", summary.saved_tried},
                      {"seconds", summary.seconds}};
    if (report.command == "explore") {
        json["coverage"] = coverage_to_json(summary, !report.shard.whole());
    }
}

std::shared_ptr<const SearchSummary> search_from_json(const Json& json) {
    SearchSummary summary;
    const Json& search = json.at("search");
    search.at("solution").get_to(summary.solution);
    summary.source = named_in<CaseSource>(case_source_names, search.at("cases_from"));
    search.at("interactive").get_to(summary.interactive);
    search.at("replies_steered").get_to(summary.replies_steered);
    search.at("validated").get_to(summary.validated);
    summary.most_games = optional_count(search.at("most_games"));
    summary.bound = optional_count(search.at("bound"));
    search.at("saved_tried").get_to(summary.saved_tried);
    search.at("seconds").get_to(summary.seconds);
    json.at("games").get_to(summary.census.games);
    if (json.contains("failure")) {
        summary.failure = failure_from_json(json["failure"]);
    } else {
        json.at("skipped").get_to(summary.census.skipped);
    }
    if (!summary.failure && summary.census.games > 0) {
        for (const Measure measure : all_measures) {
            summary.census.worst[measure] =
                worst_from_json(json.at("worst").at(measure_keys[measure]));
        }
    }
    if (json.at("command") == "explore") read_coverage(json.at("coverage"), summary);
    return std::make_shared<const SearchSummary>(std::move(summary));
}

}  // namespace harness
