// The other scenes that share the open mover's profile, judged in the background while its values change.
#pragma once

#include "app/editor/editor.hpp"
#include "core/analysis/tune/profile_trial.hpp"

namespace pushback {

struct TriedScene {
    std::filesystem::path file; ///< empty for the open scene
    std::optional<Phrase> failure;
};

class ProfileScenes {
public:
    std::filesystem::path folder; ///< to look in; empty for the open scene's

    /// Call it each frame. True once outcomes() are those of `profile` with the open scene as it is.
    bool judge(Editor& editor, const std::filesystem::path& file, const Profile& profile);
    /// Failures first.
    std::span<const TriedScene> outcomes() const;
    void look_again() { ++looks_; }

private:
    using Users = std::shared_ptr<const std::vector<ProfileUser>>;
    struct Search {
        std::filesystem::path folder, profile;
        std::uint64_t looks = 0;

        bool operator==(const Search&) const = default;
    };
    struct Trial {
        Users users;
        Profile profile;
        std::shared_ptr<const Scene> open;
        std::filesystem::path open_file;

        bool operator==(const Trial&) const = default;
    };
    static Users find(const Search& search, JobControl& job);
    static std::vector<TriedScene> try_all(const Trial& trial, JobControl& job);

    std::uint64_t looks_ = 0;
    LatestResult<Search, Users> users_{find};
    LatestResult<Trial, std::vector<TriedScene>> outcomes_{try_all};
};

} // namespace pushback
