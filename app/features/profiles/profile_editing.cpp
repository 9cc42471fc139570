#include "app/features/profiles/profile_editing.hpp"

#include "app/platform/embedded.hpp"
#include "app/text/language.hpp"
#include "core/scene/format/scene_text.hpp"
#include "core/text/files.hpp"

namespace pushback {

const std::vector<ShippedProfile>& shipped_profiles() {
    static const std::vector<ShippedProfile> profiles = [] {
        std::vector<ShippedProfile> all;
        for (const EmbeddedFile& file : embedded_files())
            if (const std::filesystem::path name = file.name; file.name.starts_with("scenes/profiles/"))
                all.push_back({name.filename().string(), parse_profile(file.bytes, name)});
        return all;
    }();
    return profiles;
}

std::vector<const SharedKey*> overridden_keys(const Mover& mover) {
    std::vector<const SharedKey*> keys;
    for (const SharedKey& key : shared_keys())
        if (mover.profile.values && gives(*mover.profile.values, key) && overrides(mover, key))
            keys.push_back(&key);
    return keys;
}

void use_profile(Editor& editor, std::size_t mover, const std::filesystem::path& file) {
    const std::shared_ptr<const Profile> profile = load_profile(file);
    editor.edit("Use a profile", [&](Scene& scene) {
        Mover& user = scene.movers.at(mover);
        const auto feet = [&user] { return bounds(user.shape, user.pose()).min.y; };
        const double before = feet();
        user.profile = {};
        follow_profile(user, file_name_from(editor.document.folder(), file), profile);
        if (feet() != before) user.position.y = std::round((user.position.y + before - feet()) * 1e6) / 1e6;
    });
}

void use_new_profile(Editor& editor, std::size_t mover, const Profile& profile,
                     const std::filesystem::path& file) {
    Profile placed = profile;
    if (LastingText& script = placed.solver.script.file; !script.empty())
        script = LastingText(
            file_name_from(file.parent_path(), named_file(editor.document.folder(), script.str())));
    save_profile(placed, file);
    use_profile(editor, mover, file);
}

void save_to_profile(Editor& editor, std::size_t mover, std::span<const SharedKey* const> keys) {
    const Mover source = editor.scene().movers.at(mover);
    const std::string& name = source.profile.file;
    const std::filesystem::path file = named_file(editor.document.folder(), name);
    const auto profile = std::make_shared<Profile>(*load_profile(file));
    for (const SharedKey* key : keys)
        share(source, *key, *profile, editor.document.folder());

    Scene next = editor.scene();
    for (Mover& each : next.movers)
        if (each.profile.file == name) follow_profile(each, name, profile);
    for (const SharedKey* key : keys)
        revert(next.movers[mover], *key);
    check_before_saving(next, file);
    save_profile(*profile, file);

    // Earlier states keep their values, which are overrides from now on. So undo still shows what it did.
    editor.document.rewrite([&](Scene& scene) {
        for (Mover& each : scene.movers)
            if (each.profile.file == name) each.profile.values = profile;
    });
    editor.edit("Save to the profile", [&](Scene& scene) { scene = std::move(next); });
    editor.follow_scene();
    editor.notify(tr(Phrase{"Saved {0}", {file.filename().string()}}));
}

} // namespace pushback
