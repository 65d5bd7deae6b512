// Reads a JSON report back, for `merge`. What is wrong with one is thrown as invalid_argument,
// or by the JSON library, and becomes an Error in one place.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "model/parse_shard.hpp"
#include "os/files.hpp"
#include "report/json.hpp"
#include "report/sections.hpp"

namespace harness {
namespace {

constexpr int deepest_report = 200;

std::string text_at(const Json& json, const char* key) {
    const auto found = json.find(key);
    return found == json.end() || found->is_null() ? "" : found->get<std::string>();
}

Finding finding_from_json(const Json& json) {
    return {.fails = json.at("level") == "error",
            .problem = text_at(json, "problem"),
            .subject = text_at(json, "subject"),
            .diagnostic = {.where = {text_at(json, "file"), json.value("line", std::size_t{0})},
                           .message = text_at(json, "message"),
                           .help = text_at(json, "help"),
                           .detail = text_at(json, "detail")}};
}

VerdictKind verdict_kind_at(const Json& json) {
    const std::string name = json.at("verdict").get<std::string>();
    if (const auto kind = verdict_kind_named(name)) return *kind;
    throw std::invalid_argument("'" + name + "' is not a verdict");
}

Limits limits_from_report(const Json& json) {
    return {.time_s = json.at("time_s").get<double>(),
            .memory_mib = json.at("memory_mib").get<std::int64_t>(),
            .output_mib = json.at("output_mib").get<double>(),
            .given_wall_s = json.at("wall_s").get<double>(),
            .given_judge_time_s = json.at("judge_time_s").get<double>()};
}

void read_head(const Json& json, Report& report) {
    if (!json.is_object() || !json.contains("schema")) {
        throw std::invalid_argument("it has no \"schema\"");
    }
    if (json["schema"] != report_schema) {
        throw std::invalid_argument(fmt::format("its schema is {}, and this spar reads {}",
                                                json["schema"].dump(), report_schema));
    }
    if (!json.at("runs").is_array() || !json["runs"].empty()) {
        throw std::invalid_argument("\"runs\" is not a list of runs");
    }
    report.command = json.at("command").get<std::string>();
    report.problem = text_at(json, "problem");
    report.interrupted = json.at("interrupted").get<bool>();
    if (!json.at("verdict").is_null()) report.verdict = verdict_kind_at(json);
    report.status = static_cast<ExitStatus>(json.at("exit_status").get<int>());
    report.seed = json.at("seed").get<std::uint64_t>();
    report.drawn = json.value("drawn", false);
    report.fail_fast = json.value("fail_fast", false);
    const std::optional<Shard> shard = parse_shard(json.at("shard").get<std::string>());
    if (!shard) throw std::invalid_argument("\"shard\" is not of the form I/N");
    report.shard = *shard;
    report.fingerprint = json.at("fingerprint").get<std::string>();
    report.limits = limits_from_report(json.at("limits"));
    for (const Json& finding : json.value("findings", Json::array())) {
        report.findings.push_back(finding_from_json(finding));
    }
    if (json.contains("games")) report.search = search_from_json(json);
    if (json.contains("ok")) report.verify = verify_from_json(json);
}

// Each run is converted as soon as it is parsed, so the document never holds them all.
Report parse_report(const std::string& text) {
    Report report;
    bool in_runs = false;
    const auto take = [&](int depth, Json::parse_event_t event, const Json& part) {
        if (depth > deepest_report) throw std::invalid_argument("it is nested too deeply");
        if (depth == 1 && event == Json::parse_event_t::key) in_runs = part == "runs";
        if (!in_runs || depth != 2 || event != Json::parse_event_t::object_end) return true;
        report.runs.push_back(run_from_json(part));
        return false;
    };
    read_head(Json::parse(text, take), report);
    return report;
}

}  // namespace

Run run_from_json(const Json& json) {
    const std::string reason_name = json.at("reason").get<std::string>();
    const std::optional<Reason> reason = reason_named(reason_name);
    if (!reason) throw std::invalid_argument("'" + reason_name + "' is not a reason");
    Run run{.problem = text_at(json, "problem"),
            .solution = json.at("solution").get<std::string>(),
            .test = json.at("test").get<std::string>(),
            .verdict = {.kind = verdict_kind_at(json),
                        .reason = *reason,
                        .message = text_at(json, "message"),
                        .help = text_at(json, "help"),
                        .detail = text_at(json, "detail"),
                        .site = text_at(json, "site"),
                        .score_is_fraction = json.value("score_is_fraction", false),
                        .warnings = json.value("warnings", std::vector<std::string>{})},
            .usage = {json.at("cpu_ms").get<double>(), json.at("wall_ms").get<double>(),
                      json.at("memory_kib").get<std::int64_t>()},
            .queries = json.value("queries", std::size_t{0}),
            .borderline = json.value("borderline", false),
            .transcript = text_at(json, "transcript"),
            .repeat = text_at(json, "repeat"),
            .order = json.at("order").get<std::size_t>(),
            .expected = json.value("expected", false),
            .source = text_at(json, "source")};
    run.verdict.line = json.value("line", std::size_t{0});
    if (json.contains("score") && !json["score"].is_null()) {
        run.verdict.score = json["score"].get<double>();
    }
    if (const auto found = json.find("mismatch"); found != json.end()) {
        run.mismatch = {found->at("output_line").get<std::size_t>(),
                        found->at("answer_line").get<std::size_t>(), text_at(*found, "expected"),
                        text_at(*found, "received")};
    }
    return run;
}

Report read_report(const std::filesystem::path& path) {
    const std::string text = read_file(path);
    const auto refusal = [&](std::size_t line, const std::string& cause) {
        return Error(Diagnostic{.where = {path.string(), line},
                                .message = "not a report that spar can read: " + cause,
                                .help = "give the file that --json wrote, unchanged"});
    };
    if (text.empty()) throw refusal(0, "it is empty");
    if (text.substr(0, 4).find('\0') != std::string::npos) {
        throw refusal(0, "it is binary or UTF-16, not UTF-8 text");
    }
    try {
        return parse_report(text);
    } catch (const Json::parse_error& error) {
        const std::string_view before = std::string_view(text).substr(0, error.byte - 1);
        throw refusal(1 + std::ranges::count(before, '\n'),
                      error.byte > text.size() ? "it is cut short" : "it is not valid JSON");
    } catch (const Json::exception& error) {
        const std::string words = error.what();  // "[json.exception.NAME] cause"
        throw refusal(0, words.substr(words.find(' ') + 1));
    } catch (const std::invalid_argument& error) {
        throw refusal(0, error.what());
    }
}

}  // namespace harness
