#include "app/editor/document/relinking.hpp"

#include "app/editor/tools/framing.hpp"
#include "app/text/language.hpp"
#include "core/scene/character/profiles.hpp"
#include "core/scene/character/scripts.hpp"
#include "core/scene/import/model.hpp"
#include "core/scene/import/sprite_png.hpp"
#include "core/text/files.hpp"

namespace pushback {
namespace {

std::filesystem::path last_part_of_name(const std::string& name) {
    return named_file({}, name).filename();
}

bool names_profile(const Scene& scene, const std::string& name) {
    return std::ranges::any_of(scene.movers, [&](const Mover& mover) { return mover.profile.file == name; });
}

bool names_script(const Scene& scene, const std::string& name) {
    return std::ranges::any_of(scene.movers,
                               [&](const Mover& mover) { return mover.solver.script.file.str() == name; });
}

/// Throws InputError unless it is a model with triangles.
void check_model(const std::filesystem::path& file) {
    const ModelFile model = read_model_file(file);
    join_nodes(model, model.nodes, 1, UpAxis::y, false);
}

/// Names `file` in place of `name`. Files move together, so the other missing ones are looked for beside it.
void relink(Editor& editor, const std::string& name, const std::filesystem::path& file) {
    // Read by itself first, so that a wrong choice is refused for its own fault.
    if (names_profile(editor.scene(), name))
        load_profile(file);
    else if (names_script(editor.scene(), name))
        load_script(file);
    else if (is_3d(editor))
        check_model(file);
    else
        load_sprite_png(file);
    const std::filesystem::path folder = editor.document.folder();
    std::map<std::string, std::string> new_names{{name, file_name_from(folder, file)}};
    std::error_code ignored;
    for (const std::string& other : missing_files(editor.scene()))
        if (const auto beside = find_file(file.parent_path() / last_part_of_name(other));
            beside != file && std::filesystem::exists(beside, ignored))
            new_names.emplace(other, file_name_from(folder, beside));

    Scene scene = editor.scene();
    each_value(scene_record(), &scene, [&](const Field& field, void* value) {
        if (field.use != FieldUse::file) return;
        if (const auto found = new_names.find(field.text(value)); found != new_names.end())
            field.set_text(value, found->second);
    });
    Problems still_missing;
    load_scene_files(scene, folder, still_missing);
    if (!editor.edit("Relink", [&](Scene& edited) { edited = std::move(scene); })) return;
    frame_selection(editor);
    offer_relink(editor);
}

} // namespace

std::set<std::string> missing_files(const Scene& scene) {
    std::set<std::string> names;
    for (const Object& object : scene.objects)
        if (mesh_is_missing(object)) names.insert(object.source.file);
    for (const Mover& mover : scene.movers)
        if (!mover.profile.file.empty() && !mover.profile.values) names.insert(mover.profile.file);
    for (const Mover& mover : scene.movers)
        if (const ScriptFile& script = mover.solver.script; !script.file.empty() && !script.text)
            names.insert(script.file.str());
    for (const Sprite& sprite : scene.flat.sprites)
        if (!sprite.source.file.empty() && !sprite.source.image) names.insert(sprite.source.file);
    return names;
}

void offer_relink(Editor& editor) {
    const std::set<std::string> names = missing_files(editor.scene());
    if (names.empty()) return;
    std::string text = *names.begin();
    if (names.size() > 1) text += " " + tr(Phrase{"and {0} more", {std::to_string(names.size() - 1)}});
    editor.ask(
        {tr("A linked file is missing"),
         tr(Phrase{"{0} could not be read. The scene runs without it, and a save keeps its name.", {text}}),
         {{"Relink...", browse_for_missing_file}, {"Later", {}}}});
}

void browse_for_missing_file(Editor& editor) {
    const std::set<std::string> names = missing_files(editor.scene());
    if (names.empty()) return;
    const std::string& name = *names.begin();
    std::vector<std::string> extensions =
        is_3d(editor) ? model_extensions() : std::vector<std::string>{".png"};
    if (names_profile(editor.scene(), name)) extensions = {".json"};
    if (names_script(editor.scene(), name)) extensions = {".lua"};
    editor.ask_file(
        {tr(Phrase{"Find {0}", {name}}), FileRequest::Mode::open, extensions, "",
         [name](Editor& asked, const std::filesystem::path& file) { relink(asked, name, file); }});
}

} // namespace pushback
