// Judges all the scenes that share a profile, under values that it does not have yet.
#pragma once

#include "core/system/jobs.hpp"
#include "pushback/phrase.hpp"
#include "pushback/scene.hpp"

namespace pushback {

struct ProfileUser {
    std::filesystem::path file;
    Scene scene;
    std::vector<std::size_t> movers; ///< that have the profile
    std::string error;               ///< if the file names a profile, but cannot be read
};

/// The scenes under a folder that have expectations, and a mover with this profile. Throws InputError.
std::vector<ProfileUser> find_profile_users(const std::filesystem::path& folder,
                                            const std::filesystem::path& profile, JobControl* job = nullptr);

/// Why the first expectation that fails does. None if all hold.
std::optional<Phrase> first_failure(const Scene& scene);
/// The same, with the profile changed to this.
std::optional<Phrase> failure_under(const ProfileUser& user, const std::shared_ptr<const Profile>& profile);

} // namespace pushback
