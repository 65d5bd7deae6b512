#include "toolchain/bundle.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <deque>
#include <set>

#include "model/diagnostic.hpp"
#include "model/limits.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"
#include "os/hash.hpp"
#include "text/words.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/imports.hpp"
#include "toolchain/jvm.hpp"
#include "toolchain/source_text.hpp"

namespace harness::inline toolchain {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t most_program_bytes = 64 * mib;

bool is_plain_file(const fs::path& path) {
    std::error_code absent;
    return fs::is_regular_file(path, absent);
}

bool lies_under(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

// Go gives meaning to `_`, and Kotlin and Pascal make identifiers of file names.
std::string plain_stem(const std::string& stem) {
    std::string plain;
    for (const char c : stem) plain += std::isalnum(static_cast<unsigned char>(c)) != 0 ? c : 'x';
    return plain;
}

class Gatherer {
public:
    Gatherer(const Source& source, const Layout& layout, const std::vector<fs::path>& search)
        : source_(source), layout_(layout), language_(layout.language), search_(search) {}

    Bundle gather(const std::vector<fs::path>& forced) {
        for (const auto& [place, file] : layout_.files) {
            if (!may_read(file) && file != layout_.path) {
                throw Error("'" + display_path(file) + "' links to a file outside its package",
                            "put a copy of that file in its place");
            }
            copy(place, file).compiled = place == layout_.main || is_source(place);
        }
        for (const fs::path& file : forced) watch(file, file);
        for (; !unread_.empty(); unread_.pop_front()) {
            const auto [place, copied] = unread_.front();
            if (language_->preprocessed()) {
                follow_includes(place, copied);
            } else {
                follow_imports(place);
            }
        }
        return rebased();
    }

private:
    bool is_source(const fs::path& place) const {
        if (language_ == nullptr) return false;
        return language_->owns(place) || (language_->name == "cpp" && place.extension() == ".c");
    }

    // A package must not get a file from elsewhere copied to where its programs can read it.
    bool may_read(const fs::path& file) const {
        if (source_.package_root.empty()) return true;
        const fs::path real = fs::canonical(file);
        const auto holds = [&](const fs::path& folder) {
            std::error_code absent;
            const fs::path root = fs::canonical(folder, absent);
            return !absent && lies_under(real, root);
        };
        return holds(layout_.folder) || holds(source_.package_root) ||
               std::any_of(search_.begin(), search_.end(), holds);
    }

    std::string read(const fs::path& file) {
        std::string bytes = read_file(file, most_program_bytes - bytes_read_ + 1);
        bytes_read_ += bytes.size();
        if (bytes_read_ > most_program_bytes) {
            throw Error("'" + display_path(layout_.path) + "' has more than 64 MiB of files",
                        "name a source file, or a folder with only the program in it");
        }
        return bytes;
    }

    BundledFile& copy(const fs::path& place, const fs::path& file, bool included = false) {
        BundledFile& copied = copies_[place];
        copied = {
            .origin = file, .text = read(file), .executable = access(file.c_str(), X_OK) == 0};
        const bool is_code =
            included || place == layout_.main || language_of_extension(place) != nullptr ||
            (language_ != nullptr ? language_->owns_header(place) : place.filename() == "build");
        if (is_code && !copied.text.starts_with("\177ELF")) {
            copied.text = cleaned_source(std::move(copied.text));
        }
        if (copied.text.find('\0') == std::string::npos) {
            copied.text = with_constants(std::move(copied.text), source_.constants);
        }
        if (is_code && language_ != nullptr) unread_.emplace_back(place, true);
        return copied;
    }

    bool copy_if_present(const fs::path& file) {
        const fs::path place = file.lexically_normal();
        if (copies_.contains(place)) return true;
        if (!is_plain_file(file) || !may_read(file)) return false;
        copy(place, file, true);
        return true;
    }

    bool watch(const fs::path& file, const std::string& name) {
        if (!is_plain_file(file) || !may_read(file)) return false;
        const fs::path place = fs::canonical(file.parent_path()) / file.filename();
        if (outside_at_.emplace(place, outside_.size()).second) {
            outside_.push_back({place, name, file_stamp(place), read(place)});
            if (language_->preprocessed()) unread_.emplace_back(place, false);
        }
        return true;
    }

    // People keep headers of their own among the system's.
    void watch_system(const std::string& name) {
        if (!system_names_.insert(name).second) return;
        if (watch("/usr/local/include/" + name, name)) return;
        for (const char* folder : {"/usr/local/include/", "/usr/include/"}) {
            std::string stamp = file_stamp(folder + name);
            if (!stamp.empty()) outside_.push_back({folder + name, name, std::move(stamp), {}});
        }
    }

    void follow_includes(const fs::path& place, bool copied) {
        const auto includes =
            includes_in(copied ? copies_[place].text : outside_[outside_at_[place]].text);
        for (const auto& [name, angled] : includes) {
            if (name.starts_with('/')) {
                watch(name, name);
                continue;
            }
            const fs::path beside = place.parent_path() / name;
            if (!angled && (copied ? copy_if_present(beside) : watch(beside, name))) continue;
            bool found = false;
            for (const fs::path& folder : search_) found |= watch(folder / name, name);
            if (found) continue;
            watch_system(name);
            // A bare name such as <set> is the library's, whatever lies beside the source.
            if (name.find_first_of("./") != std::string::npos) {
                copy_if_present(layout_.main.parent_path() / name);
            }
        }
    }

    bool import_file(const fs::path& place, const fs::path& file, bool own) {
        if (!language_->owns(file) && !language_->owns_header(file)) return false;
        if (copies_.contains(place.lexically_normal())) return true;
        if (!is_plain_file(file) || !may_read(file)) return false;
        BundledFile& copied = copy(place.lexically_normal(), file, true);
        copied.compiled = language_->owns(file);
        copied.own = own;
        return true;
    }

    // Looks for `name` in `folder`, and gives what it finds a place under `home`.
    bool import_from(const fs::path& folder, const fs::path& home, const std::string& name,
                     bool own) {
        bool found = false;
        for (std::string path : language_->list("import_paths")) {
            replace_all(path, "{}", name);
            if (!path.ends_with('/')) {
                found |= import_file(home / path, folder / path, own);
            } else if (access((folder / path).c_str(), R_OK | X_OK) == 0) {
                for (const fs::path& file : visible_files(folder / path, most_program_files)) {
                    found |= import_file(home / file.lexically_relative(folder), file, own);
                }
            }
        }
        return found;
    }

    void follow_imports(const fs::path& place) {
        const std::string end = language_->text("import_end") + "\n";
        const BundledFile& importer = copies_[place];
        const fs::path top = layout_.main.parent_path();
        for (const auto& name : names_imported(importer.text, language_->list("imports"), end[0])) {
            if (name.starts_with('/')) continue;
            const fs::path here = place.parent_path();
            bool found = importer.own && import_from(here, here, name, true);
            if (importer.own && here != top) found |= import_from(top, top, name, true);
            for (const fs::path& folder : search_) {
                found = found || import_from(folder, top, name, false);
            }
        }
    }

    fs::path with_own_extension(fs::path place) const {
        if (place != layout_.main) return place;
        return place.replace_extension(language_->owns(place)
                                           ? lowercase(place.extension().string())
                                           : language_->text("extensions"));
    }

    fs::path name_for_compiler(const fs::path& place, const BundledFile& file) const {
        if (language_ == nullptr || !file.compiled) return place;
        const std::string rule = language_->text("file_names");
        if (rule == "own_extension") return with_own_extension(place);
        std::string stem;
        if (rule == "public_class") stem = public_class_of(file.text);
        // Other files may name this one, so only a lone source changes its name for plainness.
        const bool may_rename = copies_.size() == 1 || !language_->owns(place);
        if (stem.empty() && !rule.empty() && may_rename) stem = plain_stem(place.stem());
        if (stem.empty()) return place;
        const fs::path renamed = place.parent_path() / (stem + language_->text("extensions"));
        return copies_.contains(renamed) ? place : renamed;
    }

    // `#include "../x.h"` reaches above the source's folder, so the copy starts that high.
    Bundle rebased() {
        Bundle bundle{.base = layout_.folder, .outside = std::move(outside_)};
        for (const auto& [place, file] : copies_) {
            while (!lies_under(place, bundle.base)) bundle.base = bundle.base.parent_path();
        }
        bundle.main = layout_.main.lexically_relative(bundle.base);
        for (auto& [place, file] : copies_) {
            std::string name = name_for_compiler(place, file).lexically_relative(bundle.base);
            if (bundle.files.contains(name)) name = place.lexically_relative(bundle.base);
            if (place == layout_.main) bundle.main = name;
            if (file.origin == layout_.path) bundle.own = name;
            bundle.files[name] = std::move(file);
        }
        if (bundle.own.empty()) bundle.own = bundle.main;
        return bundle;
    }

    const Source& source_;
    const Layout& layout_;
    const Language* language_;
    const std::vector<fs::path>& search_;
    std::map<fs::path, BundledFile> copies_;
    std::vector<OutsideFile> outside_;
    std::map<fs::path, std::size_t> outside_at_;
    std::set<std::string> system_names_;
    std::deque<std::pair<fs::path, bool>> unread_;  // each with whether it is a copy
    std::size_t bytes_read_ = 0;
};

}  // namespace

std::string Bundle::source_hash() const {
    Hasher hash;
    if (files.contains(main)) hash.add(files.at(main).text);
    for (const auto& [name, file] : files) {
        if (file.own && name != main) hash.add(file.text);
    }
    return hash.hex();
}

std::vector<fs::path> Bundle::inputs() const {
    std::vector<fs::path> paths;
    paths.reserve(files.size());
    for (const auto& [name, file] : files) paths.push_back(file.origin);
    for (const OutsideFile& file : outside) {
        if (!file.text.empty()) paths.push_back(file.path);
    }
    return paths;
}

Originals Bundle::originals() const {
    Originals paths{{".", base}};
    for (const auto& [name, file] : files) paths[name] = file.origin;
    return paths;
}

void Bundle::copy_to(const fs::path& folder) const {
    try {
        for (const auto& [name, file] : files) {
            make_folders((folder / name).parent_path());
            write_scratch_file(folder / name, file.text);
            if (file.executable) {
                fs::permissions(folder / name, fs::perms::owner_exec, fs::perm_options::add);
            }
        }
    } catch (const Error& error) {
        throw_unwritable_cache(error.what());
    }
}

Bundle gather_bundle(const Source& source, const Layout& layout,
                     const std::vector<fs::path>& search, const std::vector<fs::path>& forced) {
    return Gatherer(source, layout, search).gather(forced);
}

}  // namespace harness::inline toolchain
