#include "tests/support/scene_files.hpp"

#include "core/scene/character/profiles.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/paths.hpp"

#include <algorithm>

namespace pushback::test {

std::vector<std::filesystem::path> project_scenes() {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_path("scenes")))
        if (entry.path().extension() == ".json" && !is_profile_file(entry.path()) &&
            entry.path().string().find("__snapshots__") == std::string::npos)
            files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
}

std::string scene_with(std::string_view members) {
    return "{\"format\": \"pushback-scene\", \"version\": 1,\n" + std::string(members) + "\n}";
}

std::string input_error_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

bool mentions(const std::string& text, std::string_view part) {
    const bool found = text.find(part) != std::string::npos;
    if (!found) UNSCOPED_INFO("looked for: " << part << "\nin: " << text.substr(0, 2000));
    return found;
}

} // namespace pushback::test
