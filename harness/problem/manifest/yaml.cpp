#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <set>
#include <sstream>

#include "os/files.hpp"
#include "os/folders.hpp"
#include "problem/clean_text.hpp"
#include "problem/manifest/manifest.hpp"
#include "text/printable.hpp"
#include "text/words.hpp"
#include "toolchain/source_text.hpp"

namespace harness::inline problem {
namespace {

Error manifest_too_deep(const Location& where) {
    return Error({.where = where,
                  .message = fmt::format("values are nested over {} deep", most_manifest_depth),
                  .help = "flatten them, and look for an alias that contains itself"});
}

Error manifest_too_large(const Location& where) {
    return Error({where, "this file holds too much, counting what its aliases repeat",
                  fmt::format("keep it under {} values", most_manifest_values)});
}

struct ValueCounter : YAML::EventHandler {
    using Mark = const YAML::Mark&;
    using Text = const std::string&;
    using Style = YAML::EmitterStyle::value;

    void OnNull(Mark, YAML::anchor_t) override { count(); }
    void OnAlias(Mark, YAML::anchor_t) override { count(); }
    void OnScalar(Mark, Text, YAML::anchor_t, Text) override { count(); }
    void OnSequenceStart(Mark, Text, YAML::anchor_t, Style) override { open(2); }
    void OnMapStart(Mark, Text, YAML::anchor_t, Style) override { open(1); }
    void OnSequenceEnd() override { weights.pop_back(); }
    void OnMapEnd() override { weights.pop_back(); }
    void OnDocumentStart(Mark) override {}
    void OnDocumentEnd() override {}

    void count() { halves += weights.back(); }
    void open(std::size_t weight) {
        count();
        weights.push_back(weight);
    }

    std::size_t halves = 0;  // a key and its value are one value
    std::vector<std::size_t> weights{2};
};

// The library's tree takes 400 bytes a value, and even its parser may hold a whole list, so the
// values of ever longer beginnings are counted first.
void refuse_too_many_values(const std::string& text, const Location& where) {
    for (std::size_t size = 3 * most_manifest_values; size < text.size(); size += size / 2) {
        std::istringstream start(text.substr(0, size));
        ValueCounter counter;
        try {
            YAML::Parser(start).HandleNextDocument(counter);
        } catch (const YAML::Exception&) {  // NOLINT(bugprone-empty-catch): it was cut short
        }
        if (counter.halves > 2 * most_manifest_values + 2) throw manifest_too_large(where);
    }
}

// Aliases are copied out, so both what they add and how deep they go are counted.
class YamlCopier {
public:
    explicit YamlCopier(std::string file) : file_(std::move(file)) {}

    Location place_of(const YAML::Mark& mark) const {
        return {file_, static_cast<std::size_t>(mark.line + 1)};
    }

    Setting copy(const YAML::Node& node, const std::string& key, const YAML::Mark& mark,
                 std::size_t depth) {
        Setting setting{.key = key, .where = place_of(mark)};
        if (depth > most_manifest_depth) throw manifest_too_deep(setting.where);
        if (node.IsScalar()) setting.scalar = node.Scalar();
        bytes_ += key.size() + setting.scalar.size();
        if (++values_ > most_manifest_values || bytes_ > 4 * most_manifest_bytes) {
            throw manifest_too_large(setting.where);
        }
        if (node.IsScalar()) {
            setting.kind = Setting::Kind::scalar;
            setting.quoted = node.Tag() == "!";
        } else if (node.IsSequence()) {
            setting.kind = Setting::Kind::list;
            for (const auto& item : node) {
                setting.children.push_back(copy(item, key, item.Mark(), depth + 1));
            }
        } else if (node.IsMap()) {
            setting.kind = Setting::Kind::map;
            setting.children = copy_entries(node, depth + 1);
        }
        return setting;
    }

private:
    std::vector<Setting> copy_entries(const YAML::Node& map, std::size_t depth) {
        std::vector<Setting> entries;
        std::vector<Setting> merged;
        std::set<std::string> keys;
        for (const auto& pair : map) {
            Setting entry = copy(pair.second, pair.first.Scalar(), pair.first.Mark(), depth);
            if (entry.key == "<<") {
                merged = entry.kind == Setting::Kind::map ? std::vector{entry} : entry.items();
            } else if (keys.insert(entry.key).second) {
                entries.push_back(std::move(entry));
            } else {
                entry.refuse("'" + entry.key + "' is given twice", "remove one of them");
            }
        }
        for (const Setting& base : merged) {
            for (const Setting& entry : base.entries()) {
                if (keys.insert(entry.key).second) entries.push_back(entry);
            }
        }
        return entries;
    }

    std::string file_;
    std::size_t values_ = 0;
    std::size_t bytes_ = 0;
};

void emit(YAML::Emitter& emitter, const Setting& setting) {
    if (setting.kind == Setting::Kind::absent) {
        emitter << YAML::Null;
    } else if (setting.kind == Setting::Kind::scalar) {
        if (setting.quoted) emitter << YAML::DoubleQuoted;
        emitter << setting.scalar;
    } else if (setting.kind == Setting::Kind::list) {
        emitter << YAML::Flow << YAML::BeginSeq;
        for (const Setting& item : setting.children) emit(emitter, item);
        emitter << YAML::EndSeq;
    } else {
        emitter << YAML::BeginMap;
        for (const Setting& entry : setting.children) emit(emitter << entry.key, entry);
        emitter << YAML::EndMap;
    }
}

}  // namespace

std::string read_manifest_text(const std::filesystem::path& path) {
    const Location where{display_path(path)};
    if (!std::filesystem::is_regular_file(path)) {
        throw Error({where, "this is not an ordinary file", "put the manifest's text there"});
    }
    const std::string bytes = read_file(path, most_manifest_bytes + 1);
    if (bytes.size() > most_manifest_bytes) {
        throw Error({where, fmt::format("this file is over {} MiB", most_manifest_bytes >> 20U),
                     "a manifest names files; move the data out of it"});
    }
    refuse_wide_text(bytes, path);
    return cleaned_text(bytes, true);
}

std::vector<Setting> read_manifest_lines(const std::filesystem::path& path) {
    if (!std::filesystem::exists(path)) return {};
    const std::string text = read_manifest_text(path);
    std::vector<Setting> lines;
    Location where{display_path(path)};
    for (const std::string_view line : split_lines(text)) {
        ++where.line;
        if (!trimmed(line).empty())
            lines.push_back(scalar_setting("this line", std::string(trimmed(line)), where));
    }
    return lines;
}

Setting read_manifest(const std::filesystem::path& path,
                      const std::map<std::string, std::string>& constants) {
    if (!std::filesystem::exists(path)) return {};
    YamlCopier copier(display_path(path));
    try {
        const std::string text = with_constants(read_manifest_text(path), constants);
        refuse_too_many_values(text, {display_path(path)});
        const YAML::Node root = YAML::Load(text);
        return copier.copy(root, "", root.Mark(), 0);
    } catch (const YAML::DeepRecursion& error) {
        throw manifest_too_deep(copier.place_of(error.mark));
    } catch (const YAML::Exception& error) {
        throw Error({copier.place_of(error.mark), "this is not valid YAML: " + error.msg,
                     "indent with blanks, not tabs; close brackets and quotes; and quote a value "
                     "that starts with * or contains `: `"});
    }
}

std::string yaml_text(const Setting& setting) {
    YAML::Emitter emitter;
    emit(emitter, setting);
    return std::string(emitter.c_str()) + "\n";
}

std::string yaml_scalar(std::string_view text) {
    YAML::Emitter emitter;
    emitter << YAML::DoubleQuoted << valid_utf8(text);
    return emitter.c_str();
}

}  // namespace harness::inline problem
