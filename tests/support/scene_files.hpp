// The project's own scenes, and small ones written in a test.
#pragma once

#include "pushback/scene.hpp"

#include <functional>

namespace pushback::test {

/// Every scene under scenes/, sorted.
std::vector<std::filesystem::path> project_scenes();
/// A scene file with these members, which start on line 2.
std::string scene_with(std::string_view members);
/// The message of the InputError that `work` throws; "no error" if it throws none.
std::string input_error_of(const std::function<void()>& work);
/// Whether the text holds the part, for CHECK, which then shows both.
bool mentions(const std::string& text, std::string_view part);

} // namespace pushback::test
