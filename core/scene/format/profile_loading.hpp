// Reads the profiles that a scene's movers name.
#pragma once

#include "core/scene/format/problems.hpp"
#include "core/scene/format/record_reader.hpp"

#include <map>

namespace pushback {

/// Reads each file once.
class ProfileLoader {
public:
    explicit ProfileLoader(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Reads a mover's keys over those of its profile. One that cannot be read is left for link() to report.
    void read_mover(const RecordReader& reader, const JsonValue& json, Mover& mover, const KeyTrail& trail);
    /// Has each mover follow its file as that now is.
    void link(Scene& scene, Problems& problems);

private:
    struct Loaded {
        std::shared_ptr<const Profile> profile;
        std::string error;
    };
    const Loaded& load(const std::string& name);

    std::filesystem::path folder_;
    std::map<std::string, Loaded> loaded_;
};

} // namespace pushback
