// A profile's file, and which of a mover's values come from it.
#pragma once

#include "core/scene/fields/fields.hpp"

namespace pushback {

inline constexpr std::string_view profile_format = "pushback-profile";
inline constexpr int profile_version = 1;

/// Whether a file says that it is a profile, though it may be a broken one.
bool is_profile_file(const std::filesystem::path& file);

/// These throw InputError.
Profile parse_profile(std::string_view bytes, const std::filesystem::path& file);
std::shared_ptr<const Profile> load_profile(const std::filesystem::path& file);
/// Keeps the old file's comments, and leaves it whole if it fails.
void save_profile(const Profile& profile, const std::filesystem::path& file);
std::string profile_text(const Profile& profile);

/// A value of a mover that a profile can give.
struct SharedKey {
    std::string path;             ///< "radius", "solver.skin"
    const Field* outer = nullptr; ///< of mover_record(): `field`, or the record that holds it
    const Field* field = nullptr;

    const void* owner(const Mover& mover) const { return outer == field ? &mover : outer->at(&mover); }
    void* owner(Mover& mover) const { return outer == field ? &mover : outer->at(&mover); }
};

/// In the order of the file. One applies to a mover if its `outer` does.
std::span<const SharedKey> shared_keys();
/// Null if no profile can give this field.
const SharedKey* find_shared_key(const Field& field);

/// Whether the profile has a value for the key. It has for all but those of a shape.
bool gives(const Profile& profile, const SharedKey& key);
/// Whether a mover with a profile has a value of its own for a key, and so writes it in the scene.
bool overrides(const Mover& mover, const SharedKey& key);
/// Takes the profile's value again, if it has one.
void revert(Mover& mover, const SharedKey& key);
/// Puts the mover's value in a profile. `folder` is the scene's.
void share(const Mover& mover, const SharedKey& key, Profile& profile, const std::filesystem::path& folder);
/// All that the mover has, as a profile in the scene's folder.
Profile profile_of(const Mover& mover);

/// Gives the mover another profile, or another version of it. What it overrides stays. One that had none
/// takes all that the profile gives.
void follow_profile(Mover& mover, std::string file, std::shared_ptr<const Profile> profile);

} // namespace pushback
