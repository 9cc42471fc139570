#include "app/editor/commands/icons.hpp"
#include "app/features/tune/tune_diagram.hpp"
#include "app/features/tune/tune_session.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/scene/fields/field_path.hpp"
#include "core/text/strings.hpp"

#include <cmath>
#include <tuple>

namespace pushback {
namespace {

constexpr std::size_t most_paths_offered = 200;

struct TuneView {
    std::string search;
    std::vector<std::string> paths; ///< that match the search
    Picture picture;
    std::tuple<std::uint64_t, std::uint64_t, bool, Language, double, double> drawn_for;
    std::uint64_t version = 0;
};

/// The selection's numbers come first, then the movers'.
std::vector<std::string> paths_to_offer(const Editor& editor, const std::string& search) {
    const Scene& scene = editor.scene();
    std::vector<std::string> ids;
    for (const ItemRef& item : editor.selection())
        ids.push_back(item_id(scene, item));
    for (const Mover& mover : scene.movers)
        ids.push_back(mover.id);
    ids.emplace_back("settings");
    for (const ItemRef& item : all_items(scene))
        ids.push_back(item_id(scene, item));
    std::vector<std::string> paths;
    std::set<std::string> seen;
    for (const std::string& id : ids) {
        if (paths.size() >= most_paths_offered || seen.size() >= 1000) break;
        if (!seen.insert(id).second) continue;
        for (std::string& path : number_paths(scene, id))
            if (paths.size() < most_paths_offered && matches_search(path, search))
                paths.push_back(std::move(path));
    }
    return paths;
}

void tune_path_picker(Editor& editor, TuneSession& session, TuneView& view, std::size_t axis,
                      const std::string& name) {
    const std::string shown = session.axes[axis].path.empty() ? tr("none") : session.axes[axis].path;
    if (ImGui::Button((shown + "###path").c_str(), {em(13), 0})) {
        view.search.clear();
        view.paths = paths_to_offer(editor, "");
        ImGui::OpenPopup("paths");
    }
    name_widget(name, session.axes[axis].path);
    if (!ImGui::BeginPopup("paths")) return;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(18));
    if (text_input("Search numbers", view.search, "Search", true))
        view.paths = paths_to_offer(editor, view.search);
    std::optional<std::string> picked;
    if (ImGui::BeginChild("offered", {em(18), em(16)})) {
        if (axis == 1 && ImGui::Selectable(tr("none"))) picked = "";
        for (const std::string& path : view.paths) {
            if (ImGui::Selectable(path.c_str(), path == session.axes[axis].path)) picked = path;
            name_widget("path:" + path);
        }
    }
    ImGui::EndChild();
    if (picked) {
        editor.attempt([&] { session.choose(editor.scene(), axis, *picked); });
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void tune_axis_row(Editor& editor, TuneSession& session, TuneView& view, std::size_t index) {
    constexpr const char* names[2][4] = {{"Across", "Across from", "Across to", "Across steps"},
                                         {"Upwards", "Upwards from", "Upwards to", "Upwards steps"}};
    TuneAxis& axis = session.axes[index];
    ImGui::PushID(static_cast<int>(index));
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(tr(names[index][0]));
    ImGui::SameLine(em(5.2F));
    tune_path_picker(editor, session, view, index, names[index][0]);
    if (!axis.path.empty()) {
        double steps = axis.steps;
        const auto field = [&](std::size_t which, double& value, float width, const NumberStyle& style,
                               const char* help) {
            ImGui::SameLine();
            ImGui::SetNextItemWidth(em(width));
            number_input(names[index][which], value, style);
            tooltip(help);
        };
        field(1, axis.low, 4.3F, {}, tr("The lowest value"));
        field(2, axis.high, 4.3F, {}, tr("The highest value"));
        field(3, steps, 3.6F, {.unit = "×", .low = 2, .high = most_tune_steps, .whole = true, .step = 0.2},
              tr("How many values"));
        axis.steps = static_cast<int>(steps);
    }
    ImGui::PopID();
}

void tune_scene_rows(TuneSession& session) {
    constexpr std::size_t most_listed = 4;
    if (session.other_scenes.size() > most_listed) {
        const bool dropped = icon_button(icon::close, "Leave these scenes out");
        ImGui::SameLine();
        muted_text(tr(Phrase{"{0} other scenes", {std::to_string(session.other_scenes.size())}}));
        if (dropped) session.other_scenes.clear();
        return;
    }
    for (std::size_t i = 0; i < session.other_scenes.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        const bool dropped = icon_button(icon::close, "Leave this scene out");
        ImGui::SameLine();
        muted_text(session.other_scenes[i].filename().string());
        ImGui::PopID();
        if (dropped)
            session.other_scenes.erase(session.other_scenes.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

void ask_tune_export(Editor& editor, const TuneSession& session, const std::string& extension) {
    editor.ask_file({.title = tr("Export the map"),
                     .mode = FileRequest::Mode::save,
                     .extensions = {extension},
                     .name = "tuning" + extension,
                     .chosen = [&session](Editor& now, const std::filesystem::path& file) {
                         session.export_to(now, file);
                         now.notify(tr(Phrase{"Exported {0}", {file.string()}}));
                     }});
}

void tune_buttons(Editor& editor, TuneSession& session) {
    if (session.job.busy()) {
        if (button("Cancel")) session.job.cancel();
        ImGui::SameLine();
        ImGui::ProgressBar(static_cast<float>(session.job.progress()));
        return;
    }
    const bool judges = !editor.scene().expect.empty() || !session.other_scenes.empty();
    if (primary_button("Sweep", nullptr, judges && !session.axes[0].path.empty())) session.start(editor);
    ImGui::SameLine();
    if (button("Add a scene...", "Its expectations must hold too."))
        editor.ask_file({.title = tr("Judge another scene too"),
                         .extensions = {".json"},
                         .chosen = [&session](Editor&, const std::filesystem::path& file) {
                             load_scene(file);
                             session.other_scenes.push_back(file);
                         }});
    ImGui::SameLine();
    if (button("Add a folder...", "The expectations of all its scenes must hold too."))
        editor.ask_file({.title = tr("Judge a folder's scenes too"),
                         .mode = FileRequest::Mode::folder,
                         .chosen = [&session](Editor& now, const std::filesystem::path& folder) {
                             session.add_folder(now, folder);
                         }});
    ImGui::SameLine();
    if (button("CSV...", "Exports a row for each point.", session.map.has_value()))
        ask_tune_export(editor, session, ".csv");
    ImGui::SameLine();
    if (button("PNG...", "Exports the map as a picture.", session.map.has_value()))
        ask_tune_export(editor, session, ".png");
    if (!judges) muted_text(tr("This scene has no expectations to judge. Add some in the Expectations tab."));
}

void tune_chart(Editor& editor, const TuneSession& session, TuneView& view) {
    const TuneMap& map = *session.map;

    const ImVec2 size(std::floor(ImGui::GetContentRegionAvail().x),
                      std::floor(em(map.axes.size() == 2 ? 20 : 9)));
    const double scale = ui_scale();
    const Vec2 pixels = Vec2(size.x, size.y) / scale;
    const auto wanted = std::tuple(session.map_revision, editor.document.revision(), editor.palette().dark,
                                   language(), pixels.x, pixels.y);
    if (view.drawn_for != wanted) {
        view.drawn_for = wanted;
        view.picture = tune_picture(map, pixels, editor.palette(), session.current(editor.scene()));
        ++view.version;
    }
    const Vec2 corner(ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y);
    Camera fixed = view.picture.panes[0].camera;
    diagram_view("Tuning map", view.picture.panes[0].diagram, fixed, size, view.version);
    const Vec2 mouse(ImGui::GetMousePos().x, ImGui::GetMousePos().y);
    const std::optional<std::size_t> cell =
        ImGui::IsItemHovered() ? tune_cell_at(map, pixels, (mouse - corner) / scale) : std::nullopt;
    if (!cell) return;
    const TuneCell& under = map.cells[*cell];
    tooltip(tune_values_text(map, *cell) + "\n" +
            (under.holds() ? tr("All expectations hold.") : under.scene + ": " + tr(under.reason)));
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) session.load(editor, *cell);
}

void tune_suggestion(Editor& editor, const TuneSession& session) {
    const TuneMap& map = *session.map;
    for (const std::string& warning : map.warnings)
        muted_text(warning);
    if (!map.best) {
        colored_text(editor.palette().ink(editor.palette().fault),
                     tr("No point meets every expectation. Point at one to see what fails."));
        return;
    }
    if (button("Load the widest margin", "Or click any cell to load its values."))
        session.load(editor, *map.best);
    for (std::size_t axis = 0; axis < map.axes.size(); ++axis) {
        const Range room = map.room(*map.best, axis);
        muted_text(tr(Phrase{"{0} = {1}, with room from {2} to {3}",
                             {map.axes[axis].path, number_text(map.value(*map.best, axis)),
                              number_text(room.low), number_text(room.high)}}));
    }
}

} // namespace

void add_tune(Registry& registry, TuneSession& session) {
    registry.commands.add({.id = "analyse.tune",
                           .menu = "Analyse",
                           .label = "Tune...",
                           .run = [](Editor& e) { e.show_panel("tune"); },
                           .help = "Maps the values of one or two numbers at which all expectations hold.",
                           .icon = icon::sliders});
    registry.updates.emplace_back([&session](Editor& e, double) { session.update(e); });
    const auto draw = [&session, view = TuneView()](Editor& editor) mutable {
        tune_axis_row(editor, session, view, 0);
        tune_axis_row(editor, session, view, 1);
        tune_scene_rows(session);
        tune_buttons(editor, session);
        if (!session.map) return;
        tune_chart(editor, session, view);
        tune_suggestion(editor, session);
    };
    registry.panels.add(
        {.id = "tune", .title = "Tune", .place = PanelPlace::floating, .draw = draw, .width = 33});
}

} // namespace pushback
