#include "problem/confinement.hpp"

#include <set>

#include "os/folders.hpp"
#include "problem/listing.hpp"

namespace harness::inline problem {
namespace fs = std::filesystem;
namespace {

class PackageFence {
public:
    explicit PackageFence(const fs::path& root)
        : root_(root), real_root_(fs::canonical(root)), reach_(real_root_) {}

    // The package's folder, or the checkout around it once a link has led there.
    const fs::path& reach() const { return reach_; }

    void check_file(const fs::path& path) {
        if (path.empty()) return;
        if (folders_.insert(path.parent_path()).second) resolve(path.parent_path());
        if (fs::is_symlink(path)) resolve(path);
    }

    void check_tree(const fs::path& path) {
        if (path.empty()) return;
        resolve(path);
        for (const std::string& file : files_below(path)) check_file(path / file);
    }

private:
    void resolve(const fs::path& path) {
        std::error_code dangling;
        const fs::path real = fs::canonical(path, dangling);
        if (dangling) {
            throw Error({{display_path(path)},
                         "this link points to nothing",
                         "restore the file that it names, or remove the link"});
        }
        if (is_inside(real, reach_)) return;
        for (fs::path top = real_root_; top.has_relative_path(); top = top.parent_path()) {
            if (!fs::exists(top / ".git")) continue;
            const bool unpacked = is_inside(real_root_, fs::weakly_canonical(cache_folder()));
            if (unpacked || !is_inside(path, root_) || !is_inside(real, top)) break;
            reach_ = top;
            return;
        }
        throw Error({{display_path(path)},
                     "this leads outside the package, to " + real.string(),
                     "put a copy of it in the package"});
    }

    fs::path root_;
    fs::path real_root_;
    fs::path reach_;
    std::set<fs::path> folders_;
};

std::vector<Source*> sources_of(Problem& problem) {
    std::vector<Source*> sources;
    for (auto* one : {&problem.judges.interactor, &problem.judges.generator,
                      &problem.judges.reference, &problem.scoring.grader}) {
        if (one->has_value()) sources.push_back(&**one);
    }
    for (auto* many :
         {&problem.judges.checkers, &problem.judges.validators, &problem.tests.programs}) {
        for (Source& source : *many) sources.push_back(&source);
    }
    for (Submission& submission : problem.rules.submissions) sources.push_back(&submission.source);
    return sources;
}

}  // namespace

void confine_to_package(Problem& problem) {
    PackageFence fence(problem.root);
    const auto check_test = [&](const TestCase& test) {
        fence.check_file(test.input);
        fence.check_file(test.answer);
        fence.check_tree(test.files);
    };
    for (const TestCase& test : problem.tests.cases) check_test(test);
    for (const SelfTest& trial : problem.rules.self_tests) {
        check_test(trial.test);
        fence.check_file(trial.output);
    }
    for (const SampleInteraction& sample : problem.tests.interactions)
        fence.check_file(sample.path);
    const fs::path& overlay = problem.solution_template.overlay_root;
    if (is_inside(overlay, problem.root)) fence.check_tree(overlay);
    const std::vector<Source*> sources = sources_of(problem);
    for (const Source* source : sources) fence.check_tree(source->path);
    for (Source* source : sources) source->package_root = fence.reach();
}

}  // namespace harness::inline problem
