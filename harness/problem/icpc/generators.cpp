// BAPCtools' generators.yaml is a build script for data/. spar only sees whether it has been run.
#include <algorithm>

#include "problem/icpc/icpc.hpp"

namespace harness::icpc {
namespace {

bool describes_an_input(const Setting& node) {
    if (node.kind == Setting::Kind::scalar) return true;
    return node.kind == Setting::Kind::map && (node["generate"] || node["copy"] || node["in"]);
}

// Numbered entries come as a list of maps, and get a prefix on disk, so names match in part.
void require_generated(const Setting& node, const std::vector<const TestCase*>& candidates,
                       std::size_t name_at) {
    const Setting& data = node["data"];
    std::vector<const Setting*> entries;
    if (data.kind == Setting::Kind::map) {
        for (const Setting& entry : data.children) entries.push_back(&entry);
    } else if (data.kind == Setting::Kind::list) {
        for (const Setting& item : data.children) {
            for (const Setting& entry : item.entries()) entries.push_back(&entry);
        }
    }
    for (const Setting* entry : entries) {
        if (name_at == 0 && entry->key != "sample" && entry->key != "secret") continue;
        std::vector<const TestCase*> matching;
        for (const TestCase* test : candidates) {
            if (test->name.find(entry->key, name_at) != std::string::npos) matching.push_back(test);
        }
        if (describes_an_input(*entry) && matching.empty()) {
            entry->refuse("this test exists only in generators.yaml, which spar does not run",
                          "make the tests first, with BAPCtools' `bt generate`");
        }
        if (entry->kind == Setting::Kind::map) {
            require_generated(*entry, matching, name_at + entry->key.size());
        }
    }
}

}  // namespace

void check_generators(const Problem& problem) {
    const Setting script = read_manifest(problem.root / "generators" / "generators.yaml");
    std::vector<const TestCase*> tests;
    tests.reserve(problem.tests.cases.size());
    for (const TestCase& test : problem.tests.cases) tests.push_back(&test);
    require_generated(script, tests, 0);
}

}  // namespace harness::icpc
