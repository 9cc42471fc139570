#include "core/scene/character/profiles.hpp"

#include "core/text/files.hpp"

#include <algorithm>

namespace pushback {
namespace {

/// The field of profile_record() for a key, or for the record that holds it.
const Field& in_profile(const SharedKey& key) {
    return *profile_record().find(key.outer->key);
}

/// The profile must give the key.
const void* value_in(const Profile& profile, const SharedKey& key) {
    const void* outer = in_profile(key).at(&profile);
    return key.outer == key.field ? outer : key.field->at(outer);
}

void copy_numbers(const Field& field, const void* from, void* to) {
    for (int i = 0; i < field.components; ++i)
        field.set_number(to, field.number(from, i), i);
}

/// The only file that a profile can name.
bool is_script_key(const SharedKey& key) {
    return key.field->use == FieldUse::file;
}

/// A profile names its script from its own folder, and a mover from the scene's.
std::string script_of_profile(const Mover& mover) {
    if (!mover.profile.values || mover.profile.values->solver.script.file.empty()) return {};
    const auto forward = [](std::string name) {
        std::ranges::replace(name, '\\', '/');
        return std::filesystem::path(name);
    };
    const std::filesystem::path script = forward(mover.profile.values->solver.script.file.str());
    return (forward(mover.profile.file).parent_path() / script).lexically_normal().generic_string();
}

void copy_to_profile(const Mover& mover, const SharedKey& key, Profile& profile) {
    void* outer = in_profile(key).insert(&profile);
    if (is_script_key(key))
        profile.solver.script = {mover.solver.script.file};
    else
        copy_numbers(*key.field, key.field->at(key.owner(mover)),
                     key.outer == key.field ? outer : key.field->at(outer));
}

bool is_pinned(const Mover& mover, const SharedKey& key) {
    return std::ranges::find(mover.profile.own, key.path) != mover.profile.own.end();
}

} // namespace

std::span<const SharedKey> shared_keys() {
    static const std::vector<SharedKey> keys = [] {
        std::vector<SharedKey> all;
        for (const Field& field : mover_record().fields) {
            if (profile_record().find(field.key) == nullptr || field.kind == FieldKind::text) continue;
            if (field.record == nullptr)
                all.push_back({field.key, &field, &field});
            else
                for (const Field& inner : field.record->fields)
                    all.push_back({std::string(field.key) + "." + inner.key, &field, &inner});
        }
        return all;
    }();
    return keys;
}

const SharedKey* find_shared_key(const Field& field) {
    const auto found = std::ranges::find(shared_keys(), &field, &SharedKey::field);
    return found != shared_keys().end() ? &*found : nullptr;
}

bool gives(const Profile& profile, const SharedKey& key) {
    return in_profile(key).size(&profile) > 0;
}

bool overrides(const Mover& mover, const SharedKey& key) {
    if (mover.profile.file.empty() || !key.outer->applies(&mover)) return false;
    if (is_pinned(mover, key)) return true;
    if (is_script_key(key)) return mover.solver.script.file.str() != script_of_profile(mover);
    const Profile* profile = mover.profile.values.get();
    if (profile != nullptr && !gives(*profile, key)) return true;
    // While the file cannot be read, the defaults stand in for it.
    const void* usual =
        profile != nullptr
            ? value_in(*profile, key)
            : key.field->at(key.owner(*static_cast<const Mover*>(mover_record().defaults.get())));
    const void* own = key.field->at(key.owner(mover));
    for (int i = 0; i < key.field->components; ++i)
        if (key.field->number(own, i) != key.field->number(usual, i)) return true;
    return false;
}

void revert(Mover& mover, const SharedKey& key) {
    if (!mover.profile.values || !gives(*mover.profile.values, key)) return;
    std::erase(mover.profile.own, key.path);
    if (!is_script_key(key))
        copy_numbers(*key.field, value_in(*mover.profile.values, key), key.field->at(key.owner(mover)));
    else if (const LastingText file(script_of_profile(mover)); file != mover.solver.script.file)
        mover.solver.script = {file}; // link_scripts() reads it
}

void share(const Mover& mover, const SharedKey& key, Profile& profile, const std::filesystem::path& folder) {
    copy_to_profile(mover, key, profile);
    if (LastingText& script = profile.solver.script.file; is_script_key(key) && !script.empty())
        script = LastingText(file_name_from(named_file(folder, mover.profile.file).parent_path(),
                                            named_file(folder, script.str())));
}

Profile profile_of(const Mover& mover) {
    Profile profile;
    for (const SharedKey& key : shared_keys())
        if (key.outer->applies(&mover)) copy_to_profile(mover, key, profile);
    return profile;
}

void follow_profile(Mover& mover, std::string file, std::shared_ptr<const Profile> profile) {
    std::vector<const SharedKey*> followed;
    for (const SharedKey& key : shared_keys())
        if (!overrides(mover, key)) followed.push_back(&key);
    mover.profile.file = std::move(file);
    mover.profile.values = std::move(profile);
    for (const SharedKey* key : followed)
        revert(mover, *key);
}

} // namespace pushback
