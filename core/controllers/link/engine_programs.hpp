// The programs that the user has named. A scene never names one.
#pragma once

#include <string>
#include <vector>

namespace pushback {

struct EnginePrograms {
    std::string link;  ///< a line for the shell
    std::string godot; ///< a path

    bool operator==(const EnginePrograms&) const = default;
};

/// Those of the user's settings. Any thread may call these.
EnginePrograms engine_programs();
void set_engine_programs(EnginePrograms programs);

/// From the command line. It comes before the variable PUSHBACK_LINK, which comes before the settings.
void set_link_option(std::string command);
/// What one of those two gives. Empty if the settings decide.
std::string link_override();
/// What the program of method link calls itself. Empty until it has answered.
std::string linked_engine_name();
/// Waits until it has, if one is named, so that the settings that it reads are known. Throws InputError.
void greet_linked_engine();

/// What to start. Processes are shared by all who give the same.
struct EngineCommand {
    std::string name; ///< begins a message, as in "Godot did not answer"
    std::vector<std::string> arguments;

    auto operator<=>(const EngineCommand&) const = default;
};

} // namespace pushback
