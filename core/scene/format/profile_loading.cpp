#include "core/scene/format/profile_loading.hpp"

#include "core/scene/character/profiles.hpp"
#include "core/text/files.hpp"

#include <set>

namespace pushback {

const ProfileLoader::Loaded& ProfileLoader::load(const std::string& name) {
    const auto [entry, is_new] = loaded_.try_emplace(name);
    try {
        if (is_new) entry->second.profile = load_profile(named_file(folder_, name));
    } catch (const InputError& error) {
        entry->second.error = error.what();
    }
    return entry->second;
}

void ProfileLoader::read_mover(const RecordReader& reader, const JsonValue& json, Mover& mover,
                               const KeyTrail& trail) {
    const JsonValue* name = json.find("profile");
    if (name == nullptr || name->type != JsonType::text || name->text.empty())
        return reader.read(json, mover_record(), &mover, trail);
    const std::shared_ptr<const Profile> profile = load(name->text).profile;
    follow_profile(mover, name->text, profile);
    if (!profile && json.find("size") != nullptr) mover.shape.kind = ShapeKind::box;
    std::vector<std::string> given;
    for (const SharedKey& key : shared_keys())
        if (!profile || gives(*profile, key)) given.push_back(key.path);
    reader.read(json, mover_record(), &mover, trail, given);

    // Any other key of the mover's is told by its value, and is then as if it had been edited.
    for (const SharedKey& key : shared_keys()) {
        const JsonValue* outer = json.find(key.outer->key);
        const bool written =
            outer != nullptr && (key.outer == key.field || outer->find(key.field->key) != nullptr);
        if (written && !overrides(mover, key)) mover.profile.own.push_back(key.path);
    }
}

void ProfileLoader::link(Scene& scene, Problems& problems) {
    std::set<std::string> reported;
    for (std::size_t i = 0; i < scene.movers.size(); ++i) {
        Mover& mover = scene.movers[i];
        const std::string file = mover.profile.file;
        if (file.empty()) {
            mover.profile = {};
        } else if (const Loaded& loaded = load(file); loaded.profile) {
            follow_profile(mover, file, loaded.profile);
        } else if (reported.insert(file).second) {
            problems.error(item_path("movers", i, "profile"), loaded.error);
        }
    }
}

} // namespace pushback
