#include "workflow/scaffold.hpp"

#include <yaml-cpp/emitter.h>

#include "model/diagnostic.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"
#include "problem/listing.hpp"
#include "problem/names.hpp"
#include "report/printable.hpp"

namespace harness {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void refuse_taken_names(const fs::path& folder,
                                     const std::vector<std::string>& taken) {
    throw Error({{display_path(folder)},
                 "this folder already has " + listed(taken, "and", 4),
                 "choose another name, or move them away; spar never overwrites a file"});
}

}  // namespace

std::string yaml_scalar(std::string_view text) {
    YAML::Emitter emitter;
    emitter << YAML::DoubleQuoted << valid_utf8(text);
    return emitter.c_str();
}

void create_files(const fs::path& folder, const NewFiles& files) {
    std::vector<std::string> taken;
    for (const auto& [name, contents] : files) {
        std::error_code absent;
        if (fs::exists(fs::symlink_status(folder / name, absent))) taken.push_back(name);
    }
    if (!taken.empty()) refuse_taken_names(folder, taken);

    std::vector<fs::path> made;
    try {
        for (const auto& [name, contents] : files) {
            AtomicFile file(folder / name);
            file.write(contents);
            if (!file.commit_if_absent()) refuse_taken_names(folder, {name});
            made.push_back(folder / name);
        }
    } catch (const Error&) {
        std::error_code ignored;
        for (const fs::path& path : made) fs::remove(path, ignored);
        throw;
    }
}

std::vector<std::string> create_starter_problem(const fs::path& folder, bool interactive,
                                                const std::string& extension) {
    const fs::path model =
        resource("templates") / ((interactive ? "interactive-" : "static-") + extension);
    std::vector<std::string> names = files_below(model);
    NewFiles files;
    for (const std::string& name : names) files[name] = read_file(model / name);

    constexpr std::string_view mark = "{{name}}";
    std::string& manifest = files.at("spar.yaml");
    manifest.replace(manifest.find(mark), mark.size(),
                     yaml_scalar(tidy_path(folder).filename().string()));
    create_files(folder, files);
    return names;
}

}  // namespace harness
