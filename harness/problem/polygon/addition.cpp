// A new Polygon test is a manual one, after the others, with no points of its own.
#include "problem/addition.hpp"

#include "os/files.hpp"
#include "problem/listing.hpp"
#include "problem/polygon/polygon.hpp"
#include "text/words.hpp"

namespace harness::polygon {

Addition addition_for(const ProblemTerms& problem, const TestToAdd& test) {
    const std::filesystem::path path = problem.root / "problem.xml";
    const Setting testset = main_testset(required_in(read_xml_manifest(path), "judging"));
    const std::size_t count = testset["tests"].all("test").size();
    const auto path_from = [&](const char* key) {
        return tidy_path(problem.root / numbered_path(required_in(testset, key), count + 1));
    };
    Addition addition{.input = path_from("input-path-pattern")};
    addition.files[addition.input] = test.input;
    if (test.answer) addition.files[path_from("answer-path-pattern")] = *test.answer;

    std::string text = read_file(path);
    std::size_t start = text.find("<testset name=\"" + testset["name"].text() + "\"");
    if (start == std::string::npos) start = text.find("<testset");
    const std::size_t close = text.find("</tests>", start);
    if (close == std::string::npos)
        testset.refuse("spar cannot find the end of these <tests>", "add the test in Polygon");
    std::string group = test.group.starts_with("group ") ? test.group.substr(6) : "";
    replace_all(group, "&", "&amp;");
    replace_all(group, "<", "&lt;");
    replace_all(group, "\"", "&quot;");
    const std::size_t after_last = text.rfind('>', close) + 1;
    const std::size_t last = text.rfind("<test ", close);
    const std::size_t before_last = text.rfind('>', last) + 1;
    text.insert(after_last,
                (last == std::string::npos ? "" : text.substr(before_last, last - before_last)) +
                    "<test " + (group.empty() ? "" : "group=\"" + group + "\" ") +
                    "method=\"manual\"/>");
    if (testset["test-count"]) {
        const std::size_t from = text.find('>', text.find("<test-count", start)) + 1;
        text.replace(from, text.find('<', from) - from, std::to_string(count + 1));
    }
    addition.lists[path] = text;
    return addition;
}

}  // namespace harness::polygon
