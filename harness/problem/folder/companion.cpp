#include "problem/folder/companion.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "model/diagnostic.hpp"
#include "problem/clean_text.hpp"

namespace harness::inline problem {
namespace {
namespace companion {

using Json = nlohmann::json;

constexpr std::size_t most_samples = 1000;
constexpr std::size_t most_values = 100000;

[[noreturn]] void refuse(const std::string& why) {
    throw Error("what came is not a problem: " + why, "send it from Competitive Companion");
}

// Null counts as absent: the extension sends it for a limit that it could not read.
const Json& member(const Json& object, const char* key) {
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

std::string text(const Json& object, const char* key) {
    const Json& value = member(object, key);
    if (!value.is_null() && !value.is_string()) refuse(std::string("'") + key + "' is not text");
    return value.is_null() ? "" : value.get<std::string>();
}

double number(const Json& object, const char* key, double most) {
    const Json& value = member(object, key);
    if (!value.is_null() && !value.is_number()) refuse(std::string("'") + key + "' is no number");
    return value.is_null() || value.get<double>() < 1 ? 0 : std::min(value.get<double>(), most);
}

std::string file_name(const Json& stream) {
    std::string name = text(stream, "type") == "file" ? text(stream, "fileName") : "";
    const bool odd = name.find_first_of({'/', '\0'}) != std::string::npos;
    if (odd || name == "." || name == "..") refuse("'fileName' is not a file's name");
    return name;
}

Json parsed(const std::string& json) {
    std::size_t values = 0;
    const auto count = [&](int, Json::parse_event_t, Json&) {
        if (++values > most_values) refuse("it holds too many values");
        return true;
    };
    Json all = Json::parse(json, count, false);
    if (!all.is_object()) refuse("it is not a JSON object");
    return all;
}

}  // namespace companion
}  // namespace

CompanionProblem parse_companion_problem(const std::string& json) {
    using companion::member, companion::number, companion::text;
    const companion::Json all = companion::parsed(json);
    const companion::Json& batch = member(all, "batch");
    CompanionProblem problem{
        .name = text(all, "name"),
        .url = text(all, "url"),
        .time_s = number(all, "timeLimit", 86400e3) / 1000,
        .memory_mib = number(all, "memoryLimit", 1 << 20),
        .interactive = member(all, "interactive") == true,
        .input_file = companion::file_name(member(all, "input")),
        .output_file = companion::file_name(member(all, "output")),
        .batch = text(batch, "id"),
        .batch_size = static_cast<std::size_t>(std::max(1.0, number(batch, "size", 1e6))),
    };
    // Hacker Cup's files are those that a contestant downloads and uploads, not the program's own.
    if (text(member(all, "input"), "type") == "regex" ||
        problem.url.find("facebook.com/codingcompetitions/") != std::string::npos) {
        problem.input_file = problem.output_file = "";
    }
    if (problem.batch_size > 1) problem.contest = text(all, "group");

    const companion::Json& tests = member(all, "tests");
    if (problem.name.empty()) companion::refuse("it has no 'name'");
    if (!tests.is_array()) companion::refuse("it has no list of 'tests'");
    if (tests.size() > companion::most_samples) companion::refuse("it has over 1,000 tests");
    for (const companion::Json& test : tests) {
        if (!test.is_object()) companion::refuse("a test is not an object");
        problem.samples.emplace_back(cleaned_text(text(test, "input"), true),
                                     cleaned_text(text(test, "output"), true));
    }
    return problem;
}

}  // namespace harness::inline problem
