#include "core/analysis/export/project_folder.hpp"

#include "core/text/files.hpp"
#include "core/text/fingerprint.hpp"
#include "core/text/strings.hpp"
#include "pushback/input_error.hpp"

#include <fmt/format.h>

namespace pushback {
namespace {

/// A line for each file that was exported: its fingerprint and its name.
constexpr const char* export_record = ".pushback-export";

std::string export_record_line(const std::string& name, std::string_view text) {
    return fmt::format("{} {}\n", fingerprint(text), name);
}

[[noreturn]] void refuse_export(const std::filesystem::path& folder, const std::string& reason) {
    throw InputError(printable(fmt::format("{}: nothing was written, because {}", folder.string(), reason)));
}

void require_unused_folder(const std::filesystem::path& folder) {
    std::error_code error;
    if (!std::filesystem::exists(folder, error)) return;
    if (!std::filesystem::is_directory(folder, error)) refuse_export(folder, "this is not a folder");
    for (const auto& entry : std::filesystem::directory_iterator(folder, error))
        if (const std::string name = entry.path().filename().string(); !name.starts_with('.'))
            refuse_export(
                folder,
                fmt::format("it holds {} and is not an earlier export. Choose a new or an empty folder",
                            name));
    if (error) refuse_export(folder, "it cannot be read: " + error.message());
}

} // namespace

std::vector<Phrase> write_project(const std::filesystem::path& folder, const ProjectFiles& files) {
    if (folder.empty()) throw InputError("nothing was written, because the folder has no name");
    const std::optional<std::string> earlier = stored_text(folder / export_record);
    if (!earlier) require_unused_folder(folder);
    const auto was_exported = [&](const std::string& name, std::string_view text) {
        return earlier && earlier->find(export_record_line(name, text)) != std::string::npos;
    };

    std::vector<Phrase> notes;
    std::vector<std::string> due;
    std::string record;
    for (const auto& [name, text] : files) {
        record += export_record_line(name, text);
        const std::optional<std::string> there = stored_text(folder / name);
        std::error_code ignored;
        if (there == text) continue;
        if (there ? was_exported(name, *there) : !std::filesystem::exists(folder / name, ignored))
            due.push_back(name);
        else if (there && was_exported(name, text))
            notes.push_back(Phrase{"{0} was edited, and is kept as it is", {name}});
        else
            refuse_export(folder,
                          fmt::format("{} was edited since the last export, and this one would replace it. "
                                      "Move that file away, or choose another folder",
                                      name));
    }
    make_folder(folder);
    // An export that is cut short leaves old files and new ones, and the next must know both.
    write_file(folder / export_record, earlier.value_or("") + record);
    for (const std::string& name : due)
        write_file(folder / name, files.at(name));
    write_file(folder / export_record, record);
    return notes;
}

} // namespace pushback
