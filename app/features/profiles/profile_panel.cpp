// A mover's profile: its line in the inspector, and the panel that tries its values on every scene.
#include "app/editor/commands/icons.hpp"
#include "app/editor/document/scene_files.hpp"
#include "app/features/features.hpp"
#include "app/features/profiles/profile_editing.hpp"
#include "app/features/profiles/profile_scenes.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/ui_context.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/scene/format/record_writer.hpp"
#include "core/text/files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pushback {
namespace {

struct ProfileView {
    std::set<const SharedKey*> kept_here; ///< overrides that are not to be shared
    ProfileScenes scenes;
};

void ask_where_to_save(Editor& editor, std::size_t mover, const Profile& profile, const std::string& name) {
    editor.ask_file({tr("Save the profile"),
                     FileRequest::Mode::save,
                     {".json"},
                     name,
                     [mover, profile](Editor& asked, const std::filesystem::path& file) {
                         use_new_profile(asked, mover, profile, file);
                     }});
}

void offer_profiles(Editor& editor, std::size_t mover) {
    muted_text(tr("A profile is a file of shape, solver and character values that many scenes share. Start "
                  "from one of these:"));
    for (const ShippedProfile& shipped : shipped_profiles())
        if (button(shipped.profile.name.c_str(), shipped.profile.notes.c_str()))
            ask_where_to_save(editor, mover, shipped.profile, shipped.file_name);
    ImGui::Separator();
    const Mover& own = editor.scene().movers[mover];
    if (button("This mover's values...", "Saves them as a new profile."))
        ask_where_to_save(editor, mover, profile_of(own), safe_file_name(own.id) + "-profile.json");
    ImGui::SameLine();
    if (button("Open...", "Uses a profile that you have."))
        editor.ask_file({.title = tr("Use a profile"),
                         .extensions = {".json"},
                         .chosen = [mover](Editor& asked, const std::filesystem::path& file) {
                             use_profile(asked, mover, file);
                         }});
}

std::string shared_value_text(const Mover& mover, const SharedKey& key) {
    const Field& field = *key.field;
    if (field.kind == FieldKind::number)
        return fmt::format("{:.4g}", field.number(field.at(key.owner(mover))));
    JsonWriter json(true);
    write_field_json(json, field, key.owner(mover), nullptr);
    return json.text();
}

/// Returns the overrides that are ticked.
std::vector<const SharedKey*> override_rows(const Mover& mover, ProfileView& view) {
    std::vector<const SharedKey*> ticked;
    const std::vector<const SharedKey*> keys = overridden_keys(mover);
    if (keys.empty())
        muted_text(tr("Change the mover in the inspector. Its values are tried on every scene below, and can "
                      "then be saved."));
    for (const SharedKey* key : keys) {
        Mover usual = mover;
        revert(usual, *key);
        bool shared = !view.kept_here.contains(key);
        if (checkbox(key->field->label, shared, "Untick a value that is for this scene alone.")) {
            if (shared)
                view.kept_here.erase(key);
            else
                view.kept_here.insert(key);
        }
        ImGui::SameLine(em(11));
        ImGui::TextDisabled(
            "%s",
            fmt::format("{} → {}", shared_value_text(usual, *key), shared_value_text(mover, *key)).c_str());
        if (shared) ticked.push_back(key);
    }
    return ticked;
}

void outcome_row(Editor& editor, const TriedScene& outcome) {
    const Palette& palette = editor.palette();
    const std::string name = outcome.file.empty() ? tr("This scene") : outcome.file.filename().string();
    ImGui::TextColored(im_color(palette.ink(outcome.failure ? palette.fault : palette.result)), "%s",
                       outcome.failure ? icon::close : icon::check);
    ImGui::SameLine(em(1.6F));
    if (ImGui::Selectable((name + "##" + outcome.file.string()).c_str()) && !outcome.file.empty())
        editor.confirm_discard(
            [file = outcome.file](Editor& ready) { ready.attempt([&] { open_scene_file(ready, file); }); });
    name_widget("scene:" + name, outcome.failure ? "fails" : "passes");
    if (!outcome.failure) return;
    ImGui::Indent(em(1.6F));
    muted_text(tr(*outcome.failure));
    ImGui::Unindent(em(1.6F));
}

void scene_outcomes(Editor& editor, ProfileScenes& scenes, bool current) {
    const std::vector outcomes(scenes.outcomes().begin(), scenes.outcomes().end());
    const auto passing = std::ranges::count_if(outcomes, [](const TriedScene& it) { return !it.failure; });
    const std::string count =
        tr(Phrase{"{0} of {1} scenes pass", {std::to_string(passing), std::to_string(outcomes.size())}});
    if (icon_button(icon::folder, "Look in another folder"))
        editor.ask_file(
            {.title = tr("Look for scenes in"),
             .mode = FileRequest::Mode::folder,
             .chosen = [&scenes](Editor&, const std::filesystem::path& folder) { scenes.folder = folder; }});
    ImGui::SameLine(0, 0);
    if (icon_button(icon::rotate, "Read the scenes again")) scenes.look_again();
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    push_text_style(TextStyle::bold);
    colored_text(current ? theme().text : theme().muted, count);
    ImGui::PopFont();
    name_widget("Profile scenes", current ? count : "");
    if (outcomes.empty() && current)
        return muted_text(tr("No scene in this folder has both this profile and expectations."));
    ImGui::BeginChild("scenes", {0, em(11)});
    for (const TriedScene& outcome : outcomes)
        outcome_row(editor, outcome);
    ImGui::EndChild();
}

void draw_profile_panel(Editor& editor, ProfileView& view) {
    const std::size_t index = editor.playback.actor();
    const std::shared_ptr<const Scene> scene = editor.document.shared();
    const Mover& mover = scene->movers.at(index);
    if (!mover.profile.values) return offer_profiles(editor, index);

    const std::filesystem::path file = editor.document.folder() / mover.profile.file;
    muted_text(tr(Phrase{"{0} uses {1}", {mover.id, file.filename().string()}}));
    const std::vector<const SharedKey*> ticked = override_rows(mover, view);
    if (primary_button("Save to the profile", "Writes the ticked values in its file.", !ticked.empty()))
        editor.attempt([&] { save_to_profile(editor, index, ticked); });
    ImGui::SameLine();
    if (button("Revert", "Takes the profile's values again, for those ticked.", !ticked.empty()))
        editor.edit("Revert", [&](Scene& edited) {
            for (const SharedKey* key : ticked)
                revert(edited.movers[index], *key);
        });
    ImGui::SameLine();
    if (button("Unlink", "Keeps all the values as the mover's own."))
        editor.edit("Unlink", [&](Scene& edited) { edited.movers[index].profile = {}; });
    ImGui::Separator();
    Profile tried = *mover.profile.values;
    for (const SharedKey* key : ticked)
        share(mover, *key, tried, editor.document.folder());
    scene_outcomes(
        editor, view.scenes,
        view.scenes.judge(editor, named_file(editor.document.folder(), mover.profile.file), tried));
}

void draw_profile_line(Editor& editor, const ItemRef& item) {
    if (item.list != "movers" || !editor.scene().movers[item.index].profile.values) return;
    const Mover& mover = editor.scene().movers[item.index];
    if (button("Profile...", "Tries the overrides on every scene that shares it, and saves them."))
        editor.show_panel("profile");
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    const std::string count = tr(Phrase{"Overrides: {0}", {std::to_string(overridden_keys(mover).size())}});
    muted_text(count);
    name_widget("Overrides", count);
}

} // namespace

void add_profiles(Registry& registry) {
    registry.commands.add(
        {.id = "analyse.profile",
         .menu = "Analyse",
         .label = "Profile...",
         .run = [](Editor& e) { e.show_panel("profile"); },
         .enabled = has_movers,
         .help = "Shares the mover's values with other scenes, and tries them on all of those.",
         .icon = icon::mover});
    registry.panels.inspector_sections.emplace_back(draw_profile_line);
    registry.panels.add(
        {.id = "profile",
         .title = "Profile",
         .place = PanelPlace::floating,
         .draw = [view = std::make_shared<ProfileView>()](Editor& e) { draw_profile_panel(e, *view); },
         .available = has_movers,
         .width = 22});
}

} // namespace pushback
