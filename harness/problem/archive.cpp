#include "problem/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <map>
#include <memory>

#include "model/diagnostic.hpp"
#include "os/files.hpp"
#include "os/folders.hpp"
#include "os/interrupt.hpp"
#include "problem/listing.hpp"
#include "problem/store.hpp"
#include "text/words.hpp"

namespace harness::inline problem {
namespace fs = std::filesystem;
namespace {

// libarchive gives names in the thread's locale, and none at all if they do not fit it.
class Utf8Names {
public:
    Utf8Names() : utf8_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(uselocale(utf8_)) {}
    Utf8Names(const Utf8Names&) = delete;
    Utf8Names& operator=(const Utf8Names&) = delete;
    ~Utf8Names() {
        uselocale(before_);
        if (utf8_ != nullptr) freelocale(utf8_);
    }

private:
    locale_t utf8_;
    locale_t before_;
};

class ZipReader {
public:
    explicit ZipReader(const fs::path& file)
        : file_(file), fd_(open_to_read(file)), zip_(archive_read_new(), archive_read_free) {
        archive_read_support_format_zip_seekable(zip_.get());
        if (archive_read_open_fd(zip_.get(), fd_.get(), block_bytes) != ARCHIVE_OK) broken();
    }

    // Null at the end.
    archive_entry* next() {
        throw_if_interrupted();
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(zip_.get(), &entry);
        if (status == ARCHIVE_EOF) return nullptr;
        if (status < ARCHIVE_WARN || archive_entry_pathname(entry) == nullptr) broken();
        return entry;
    }

    // Relative, and never upward.
    fs::path path_of(archive_entry* entry) const {
        std::string name = archive_entry_pathname(entry);
        std::ranges::replace(name, '\\', '/');
        const fs::path path(name);
        if (path.is_absolute() || std::find(path.begin(), path.end(), "..") != path.end()) {
            refuse("the entry " + quoted_excerpt(name) + " leads outside the archive",
                   "pack the problem's folder again, with relative paths");
        }
        if (static_cast<std::size_t>(std::ranges::count(name, '/')) > most_folder_depth) {
            refuse(fmt::format("folders are nested over {} deep", most_folder_depth),
                   "pack the problem's folder alone");
        }
        return path.lexically_normal();
    }

    // Stops at the size that the entry declared, since the limits were checked against that.
    void extract(archive_entry* entry, const fs::path& target) {
        const Fd out = open_to_write(target);
        std::int64_t left = archive_entry_size(entry);
        std::array<char, block_bytes> block;
        while (const la_ssize_t got = archive_read_data(zip_.get(), block.data(), block.size())) {
            throw_if_interrupted();
            if (got < 0) broken();
            left -= got;
            if (left < 0) refuse("an entry is larger than it declares", "pack the problem again");
            write_all(out.get(), {block.data(), static_cast<std::size_t>(got)}, target.string());
        }
        fchmod(out.get(), (archive_entry_perm(entry) & S_IXUSR) != 0 ? 0755 : 0644);
    }

    [[noreturn]] void refuse(std::string message, std::string help) const {
        throw Error({{display_path(file_)}, std::move(message), std::move(help)});
    }

private:
    static constexpr std::size_t block_bytes = 65536;

    [[noreturn]] void broken() const {
        const char* why = archive_error_string(zip_.get());
        refuse(fmt::format("this is not a readable ZIP archive: {}", why ? why : "it is damaged"),
               "download or pack it again, or name the problem's folder");
    }

    fs::path file_;
    Fd fd_;
    std::unique_ptr<archive, int (*)(archive*)> zip_;
};

// Reads only the headers, so a refusal comes before anything is written.
void check_archive_limits(const fs::path& file) {
    ZipReader zip(file);
    std::size_t entries = 0;
    std::int64_t room = most_unpacked_bytes;
    while (archive_entry* entry = zip.next()) {
        zip.path_of(entry);
        if (++entries > most_package_entries) {
            zip.refuse("the archive has over " + with_commas(most_package_entries) + " entries",
                       "pack one problem in each archive");
        }
        const std::int64_t size = archive_entry_size(entry);
        if (size < 0 || size > room) {
            zip.refuse(fmt::format("the archive unpacks to over {} GiB", most_unpacked_bytes >> 30),
                       "if you trust it, unpack it yourself and name the folder");
        }
        room -= size;
    }
}

// Links are made after every file and folder, so that nothing is ever written through one.
void make_archive_links(const ZipReader& zip, const std::map<fs::path, fs::path>& links,
                        const fs::path& folder) {
    const auto refuse = [&](const fs::path& link, const std::string& fault) {
        zip.refuse("the link " + quoted_excerpt(link.string()) + " " + fault,
                   "replace the link with the file that it stands for");
    };
    for (const auto& [link, target] : links) make_folders((folder / link).parent_path());
    for (const auto& [link, target] : links) {
        const fs::path aim = (folder / link).parent_path() / target;
        if (target.is_absolute() || !is_inside(aim.lexically_normal(), folder)) {
            refuse(link, "points outside the archive");
        }
        std::error_code taken;
        fs::create_symlink(target, folder / link, taken);
        if (taken) refuse(link, "has the name of another entry");
    }
    for (const auto& [link, target] : links) {
        std::error_code dangling;
        const fs::path reached = fs::canonical(folder / link, dangling);
        if (dangling) refuse(link, "points to nothing in the archive");
        if (!is_inside(reached, folder)) refuse(link, "points outside the archive");
    }
}

void unpack_into(const fs::path& file, const fs::path& folder) {
    const Utf8Names names;
    check_archive_limits(file);
    ZipReader zip(file);
    std::map<fs::path, fs::path> links;
    while (archive_entry* entry = zip.next()) {
        const fs::path path = zip.path_of(entry);
        if (archive_entry_filetype(entry) == AE_IFLNK) {
            const char* target = archive_entry_symlink(entry);
            links[path] = target != nullptr ? target : "";
        } else if (archive_entry_filetype(entry) == AE_IFDIR || !path.has_filename()) {
            make_folders(folder / path);
        } else {
            make_folders((folder / path).parent_path());
            zip.extract(entry, folder / path);
        }
    }
    make_archive_links(zip, links, folder);
}

fs::path unpacked_archive(const fs::path& file) {
    return stored_folder(Hasher().add("archive").add(stamp_of(file)).hex(),
                         [&](const fs::path& folder) { unpack_into(file, fs::canonical(folder)); });
}

}  // namespace

fs::path archive_contents(const fs::path& file) {
    fs::path folder = unpacked_archive(file);
    const auto entries = entries_of(folder);
    return entries.size() == 1 && entries[0].is_directory() ? entries[0].path() : folder;
}

}  // namespace harness::inline problem
