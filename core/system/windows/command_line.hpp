// Windows gives a program one line of text, which the program splits for itself.
#pragma once

#include <string>
#include <vector>

namespace pushback {

/// The file of the program that the first argument names. Throws std::system_error if there is none.
std::wstring program_file(const std::vector<std::string>& arguments);

/// The line that splits into these.
std::wstring joined_arguments(const std::vector<std::string>& arguments);

} // namespace pushback
