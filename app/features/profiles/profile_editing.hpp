// Gives movers profiles, and writes their values back.
#pragma once

#include "app/editor/editor.hpp"
#include "core/scene/character/profiles.hpp"

namespace pushback {

struct ShippedProfile {
    std::string file_name;
    Profile profile;
};
const std::vector<ShippedProfile>& shipped_profiles();

/// The keys that a mover overrides, of those that its profile gives.
std::vector<const SharedKey*> overridden_keys(const Mover& mover);

/// These throw InputError. Each is one undo step, which takes back the values and not the file.
/// The mover takes all the profile's values, and keeps its feet where they are.
void use_profile(Editor& editor, std::size_t mover, const std::filesystem::path& file);
/// Writes the file first.
void use_new_profile(Editor& editor, std::size_t mover, const Profile& profile,
                     const std::filesystem::path& file);
/// Moves some of a mover's values into its profile, as that is on the disk now.
void save_to_profile(Editor& editor, std::size_t mover, std::span<const SharedKey* const> keys);

} // namespace pushback
