#include "commands/merge/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "results/join.hpp"
#include "results/json/codec.hpp"
#include "text/words.hpp"

namespace harness::commands::merge {
namespace {

struct ShardFile {
    std::string name;
    Report report;
};

[[noreturn]] void refuse_shard(const std::string& file, std::string message, std::string help) {
    throw Error(
        Diagnostic{.where = {file}, .message = std::move(message), .help = std::move(help)});
}

std::string count_or_none(const std::optional<std::uint64_t>& count) {
    return count ? std::to_string(*count) : "none";
}

// What must be equal in all shards, the most telling first.
std::vector<std::pair<std::string, std::string>> terms_of_job(const Report& report) {
    const bool seeded = report.command == "stress" || report.drawn;
    std::vector<std::pair<std::string, std::string>> terms{
        {"command", report.command},
        {"number of shards", std::to_string(report.shard.count)},
        {"time limit", fmt::format("{:g} s", report.limits.time_s)},
        {"fingerprint of programs, tests and limits", report.fingerprint},
        {"--fail-fast", report.fail_fast ? "on" : "off"},
        {"seed", seeded ? std::to_string(report.seed) : "unused"}};
    if (report.search()) {
        terms.emplace_back("--games", count_or_none(report.search()->most_games));
        terms.emplace_back("--bound", count_or_none(report.search()->bound));
    }
    return terms;
}

void require_finished(const ShardFile& file) {
    const Report& report = file.report;
    const std::string& command = report.command;
    const bool searched = command == "stress" || command == "explore";
    if (!searched && command != "run" && command != "verify") {
        refuse_shard(file.name, "this is a report of `" + command + "`, which has no shards",
                     "merge joins the reports of run, verify, stress and explore");
    }
    if (report.interrupted) {
        refuse_shard(
            file.name, "this shard was interrupted, so it has gaps",
            fmt::format("run --shard {}/{} again", report.shard.index, report.shard.count));
    }
    const bool unbuilt = report.status == ExitStatus::judge_error && !report.runs.empty();
    const bool has_failure = report.search() && report.search()->failure;
    if (searched && (report.search() ? has_failure == report.runs.empty() : !unbuilt)) {
        refuse_shard(file.name, "the search's result is missing from this report",
                     "give the file that --json wrote, unchanged");
    }
}

void require_same_job(const ShardFile& file, const ShardFile& first) {
    const auto terms = terms_of_job(file.report);
    const auto wanted = terms_of_job(first.report);
    for (std::size_t i = 0; i < std::min(terms.size(), wanted.size()); ++i) {
        if (terms[i] == wanted[i]) continue;
        refuse_shard(file.name,
                     fmt::format("not a shard of the same job as {}: its {} is '{}', not '{}'",
                                 first.name, terms[i].first, terms[i].second, wanted[i].second),
                     "run every shard with the same files and flags, apart from --shard");
    }
    if (terms.size() != wanted.size()) {
        refuse_shard(file.name, "not a shard of the same job as " + first.name,
                     "give the files that --json wrote, unchanged");
    }
}

void require_every_shard(const std::map<std::uint64_t, ShardFile>& files) {
    constexpr std::size_t most_named = 8;
    const std::uint64_t count = files.begin()->second.report.shard.count;
    const std::uint64_t absent = count - files.size();
    if (absent == 0) return;
    std::vector<std::string> names;
    for (std::uint64_t index = 1; names.size() < std::min<std::uint64_t>(absent, most_named);
         ++index) {
        if (!files.contains(index)) names.push_back(std::to_string(index));
    }
    if (absent > most_named) names.push_back(std::to_string(absent - most_named) + " more");
    throw Error(fmt::format("{} {} of {} {} missing", absent == 1 ? "shard" : "shards",
                            listed(names, "and", names.size()), count, absent == 1 ? "is" : "are"),
                "give the report of every shard; part of a job proves nothing about the rest");
}

std::vector<Report> read_shards(const std::vector<std::string>& names) {
    std::map<std::uint64_t, ShardFile> files;
    for (const std::string& name : names) {
        ShardFile file{name, read_report(name)};
        require_finished(file);
        if (!files.empty()) require_same_job(file, files.begin()->second);
        const Shard shard = file.report.shard;
        const auto [place, added] = files.try_emplace(shard.index, std::move(file));
        if (added) continue;
        refuse_shard(name,
                     fmt::format("shard {}/{} is repeated: {} holds it too", shard.index,
                                 shard.count, place->second.name),
                     "give each shard once");
    }
    require_every_shard(files);
    std::vector<Report> shards;
    shards.reserve(files.size());
    for (auto& [index, file] : files) shards.push_back(std::move(file.report));
    return shards;
}

}  // namespace

Report merge_reports(const std::vector<std::string>& files) {
    return join_shards(read_shards(files));
}

}  // namespace harness::commands::merge
