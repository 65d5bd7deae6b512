#include "report/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "model/parse_shard.hpp"
#include "os/files.hpp"
#include "report/github.hpp"
#include "report/sections.hpp"

namespace harness {
namespace {

constexpr int report_schema = 1;
constexpr int deepest_report = 32;

void put_text(Json& json, const char* key, const std::string& text) {
    if (!text.empty()) json[key] = valid_utf8(text);
}

std::string text_at(const Json& json, const char* key) {
    const auto found = json.find(key);
    return found == json.end() || found->is_null() ? "" : found->get<std::string>();
}

double to_microseconds(double ms) { return std::round(ms * 1000) / 1000; }

Json finding_to_json(const Finding& finding) {
    const Diagnostic& diagnostic = finding.diagnostic;
    Json json{{"level", finding.fails ? "error" : "warning"},
              {"problem", valid_utf8(finding.problem)},
              {"subject", valid_utf8(finding.subject)},
              {"message", valid_utf8(diagnostic.message)}};
    put_text(json, "file", diagnostic.where.file);
    if (diagnostic.where.line != 0) json["line"] = diagnostic.where.line;
    put_text(json, "help", diagnostic.help);
    put_text(json, "detail", diagnostic.detail);
    return json;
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

// All but the runs, whose place is held by a null.
Json report_head(const Report& report) {
    const Limits& limits = report.limits;
    // Nothing is accepted until all of it has been judged.
    const bool undecided = report.interrupted && report.verdict == VerdictKind::ac;
    Json json{{"schema", report_schema},
              {"command", report.command},
              {"problem", valid_utf8(report.problem)},
              {"verdict", undecided ? Json() : Json(name_of(report.verdict))},
              {"exit_status", static_cast<int>(report.status)},
              {"interrupted", report.interrupted},
              {"seed", report.seed},
              {"shard", fmt::format("{}/{}", report.shard.index, report.shard.count)},
              {"fingerprint", report.fingerprint},
              {"limits",
               {{"time_s", limits.time_s},
                {"memory_mib", limits.memory_mib},
                {"output_mib", limits.output_mib},
                {"wall_s", limits.wall_s()},
                {"judge_time_s", limits.judge_time_s()}}},
              {"runs", nullptr}};
    if (report.drawn) json["drawn"] = true;
    if (report.fail_fast) json["fail_fast"] = true;
    for (const Finding& finding : report.findings) {
        json["findings"].push_back(finding_to_json(finding));
    }
    if (report.search) add_search_json(json, report);
    if (report.replay) add_replay_json(json, report);
    if (report.verify) add_verify_json(json, report);
    return json;
}

std::string dumped(const Json& json) {
    std::string text = json.dump(-1, ' ', under_github_actions(), Json::error_handler_t::replace);
    // GitHub's runner would obey this in a log. It can only be inside a string.
    for (std::size_t at = 0; (at = text.find("##[", at)) != std::string::npos;) {
        text.replace(at + 2, 1, "\\u005b");
    }
    return text;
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
                                                dumped(json["schema"]), report_schema));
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

Json run_to_json(const Run& run) {
    const Verdict& verdict = run.verdict;
    Json json = Json::object();
    put_text(json, "problem", run.problem);
    json["solution"] = valid_utf8(run.solution);
    json["test"] = valid_utf8(run.test);
    json["verdict"] = name_of(verdict.kind);
    json["reason"] = name_of(verdict.reason);
    json["message"] = valid_utf8(verdict.message);
    json["cpu_ms"] = to_microseconds(run.usage.cpu_ms);
    json["wall_ms"] = to_microseconds(run.usage.wall_ms);
    json["memory_kib"] = run.usage.memory_kib;
    json["queries"] = run.queries;
    if (verdict.score) json["score"] = *verdict.score;
    if (verdict.score_is_fraction) json["score_is_fraction"] = true;
    json["transcript"] = run.transcript.empty() ? Json() : Json(valid_utf8(run.transcript));
    json["borderline"] = run.borderline;
    json["order"] = run.order;
    if (run.expected) json["expected"] = true;
    put_text(json, "source", run.source);
    put_text(json, "repeat", run.repeat);
    put_text(json, "help", verdict.help);
    put_text(json, "detail", verdict.detail);
    put_text(json, "site", verdict.site);
    if (verdict.line != 0) json["line"] = verdict.line;
    for (const std::string& warning : verdict.warnings) {
        json["warnings"].push_back(valid_utf8(warning));
    }
    if (run.mismatch) {
        json["mismatch"] = {{"output_line", run.mismatch->output_line},
                            {"answer_line", run.mismatch->answer_line},
                            {"expected", valid_utf8(run.mismatch->expected)},
                            {"received", valid_utf8(run.mismatch->received)}};
    }
    return json;
}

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

void write_json(const Report& report, const std::function<void(std::string_view)>& write) {
    const Json head = report_head(report);
    const char* before_key = "{\n";
    for (const auto& item : head.items()) {
        write(fmt::format("{}  \"{}\": ", std::exchange(before_key, ",\n"), item.key()));
        if (item.key() != "runs") {
            write(dumped(item.value()));
            continue;
        }
        const char* before_run = "[\n    ";
        for (const Run& run : report.runs) {
            write(std::exchange(before_run, ",\n    ") + dumped(run_to_json(run)));
        }
        write(report.runs.empty() ? "[]" : "\n  ]");
    }
    write("\n}\n");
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
