// What a reader finds in another tool's level.
#pragma once

#include "pushback/scene.hpp"

#include <functional>

namespace pushback {

struct SourceLevel {
    std::vector<Object> objects; ///< ids are the source's names, which may repeat
    std::vector<Mover> movers;   ///< none if the source has no player
    struct Omission {
        std::string name;
        std::string reason; ///< as in "a trigger". Those with the same reason are listed together
    };
    std::vector<Omission> left_out;
    std::vector<std::string> warnings;
    Settings settings;
};

struct LevelRequest {
    std::filesystem::path file;
    std::filesystem::path folder; ///< where the scene will be saved
    ImportOptions options;
    double scale = 1; ///< the options', or else the reader's own
    /// Takes the share that is done, from 0 to 1. It throws if the user has cancelled.
    std::function<void(double)> report = [](double) {};
};

struct LevelReader {
    std::vector<std::string> extensions;                ///< lower case, with the dot
    SourceLevel (*read)(const LevelRequest&) = nullptr; ///< throws InputError
    std::optional<double> scale = std::nullopt; ///< the usual metres in a unit; none if it takes no scale
    bool of_models = false;                     ///< it takes the other options too
    const char* notice = nullptr; ///< English: what the user is told first, if it runs a program
};

SourceLevel read_model_level(const LevelRequest& request);
SourceLevel read_map_level(const LevelRequest& request);
/// Runs the user's Godot.
SourceLevel read_godot_level(const LevelRequest& request);

} // namespace pushback
