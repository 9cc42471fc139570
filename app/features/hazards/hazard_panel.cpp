// The hazard world's live answers: in a panel of their own, and above an item's fields.
#include "app/editor/commands/panels.hpp"
#include "app/features/hazards/hazard_editing.hpp"
#include "app/text/language.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "core/analysis/words/hazard_words.hpp"
#include "core/analysis/words/probe_reports.hpp"
#include "core/simulation/hazards/hazard_plan.hpp"
#include "core/simulation/hazards/senses.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace pushback {
namespace {

constexpr std::size_t most_hazard_rows = 100;

void answer_line(const Editor& editor, const std::string& text, const char* name) {
    colored_text(editor.palette().text, text);
    name_widget(name, text);
}

void show_probe_answer(const Editor& editor, std::size_t index) {
    const Simulation& shown = editor.playback.simulation();
    if (index >= shown.frame().hazard.probes.size()) return;
    const char* name = "Answer";
    for (const Phrase& line :
         probe_words(shown.scene(), shown.scene().hazard.probes[index], shown.frame().hazard.probes[index]))
        answer_line(editor, tr(line), std::exchange(name, "Answer detail"));
}

void show_mover_answers(const Editor& editor, std::size_t index) {
    const Simulation& shown = editor.playback.simulation();
    const HazardFrame& frame = shown.frame().hazard;
    if (index >= frame.movers.size()) return;
    if (const Bearing& bearing = frame.movers[index]; bearing.address != no_address) {
        answer_line(
            editor,
            tr(Phrase{"Address {0}: {1}",
                      {address_text(bearing.address), tr(address_words(shown.scene(), bearing.address))}}),
            "Address");
        muted_text(bearing.searched ? tr("Found by a full search") : tr("Tracked from the frame before"));
    }
    for (const SightTest& look : every_look(shown.scene(), shown.frame(), index))
        answer_line(editor, tr(sight_words(shown.scene(), look)), "Sighting");
}

void show_trap_answer(const Editor& editor, std::size_t index) {
    const Simulation& shown = editor.playback.simulation();
    std::string inside;
    for (const TrapVisit& visit : shown.frame().hazard.visits)
        if (std::cmp_equal(visit.trap, index))
            inside += (inside.empty() ? "" : ", ") + shown.scene().movers[visit.mover].id;
    answer_line(editor, inside.empty() ? tr("Nothing is inside") : tr(Phrase{"Inside: {0}", {inside}}),
                "Trap visitors");
}

bool has_answers(const Scene& scene, std::size_t mover) {
    return !scene.hazard.zones.empty() || !scene.movers[mover].hazard.sights.empty();
}

void show_item_answers(const Editor& editor, const ItemRef& item) {
    if (item.list == "probes") show_probe_answer(editor, item.index);
    if (item.list == "movers") show_mover_answers(editor, item.index);
    if (item.list == "traps") show_trap_answer(editor, item.index);
}

/// In a box of fixed height, so that the fields below stay put while one of them is dragged.
void show_inspected_answers(const Editor& editor, const ItemRef& item) {
    const Scene& scene = editor.scene();
    const bool answers = item.list == "probes" || item.list == "traps" ||
                         (item.list == "movers" && has_answers(scene, item.index));
    if (!answers) return;
    const float lines = item.list == "traps" ? 1 : 3.5F;
    if (ImGui::BeginChild("answers", {0, lines * ImGui::GetTextLineHeightWithSpacing()}))
        show_item_answers(editor, item);
    ImGui::EndChild();
    ImGui::Separator();
}

/// The commands that the selection allows, so that they are found without the menu.
void offer_hazard_commands(Editor& editor) {
    for (const char* id : {"hazard.measure", "hazard.wire", "hazard.join", "hazard.attach"}) {
        const Command& command = *editor.registry.commands.find(id);
        if (command.available(editor) && button(command.label.c_str(), command.help.c_str())) editor.run(id);
    }
}

void choose_colouring(Editor& editor) {
    const std::string current = editor.scene().hazard.view.colour_by;
    std::vector<std::string> choices{"", "attributes", "group", "sound"};
    for (const AttributeInfo& info : fixed_attributes())
        choices.emplace_back(info.name);
    const AttributeNames names = scene_attribute_names(editor.scene());
    choices.insert(choices.end(), names.own().begin(), names.own().end());
    if (std::ranges::count(choices, current) == 0) choices.push_back(current);

    std::vector<const char*> labels{"Nothing", "All attributes", "Group", "Sound"};
    for (std::size_t i = labels.size(); i < choices.size(); ++i)
        labels.push_back(choices[i].c_str());
    int index = static_cast<int>(std::ranges::find(choices, current) - choices.begin());
    row_label("Colour by",
              "Colours the surfaces that have an attribute, or all by their attributes, group or sound");
    if (choice_input("Colour by", index, labels)) set_colour_by(editor, choices[index]);
}

void choose_hazard_view(Editor& editor) {
    choose_colouring(editor);
    int role = static_cast<int>(editor.scene().hazard.view.role);
    row_label("As role", "Fades the surfaces that do not exist for this role");
    if (choice_input("As role", role, {role_labels.begin(), role_labels.end()}))
        set_view_role(editor, static_cast<Role>(role));

    int method = static_cast<int>(editor.scene().settings.culling.method);
    row_label("Culling", "How candidates are found. Every choice gives the same run");
    if (choice_input("Culling", method, {culling_labels.begin(), culling_labels.end()})) {
        set_culling_method(editor, static_cast<Culling>(method));
        editor.overlays.set("culling", true);
    }
    const auto overlay = [&](const char* name, const char* label, const char* help) {
        if (bool on = editor.overlays.on(name); checkbox(label, on, help)) editor.overlays.set(name, on);
    };
    overlay("culling", "Draw cells and candidates", "For the step of the mover that is followed");
    overlay("local-frame", "Draw box frames",
            "When a step meets a box, shows the test in that box's own frame");
}

/// Each item's name, which selects it, over its answers.
void list_answers(Editor& editor, const char* title, const char* list,
                  const std::vector<std::size_t>& indices) {
    if (indices.empty()) return;
    ImGui::Separator();
    heading(title);
    for (std::size_t row = 0; row < std::min(indices.size(), most_hazard_rows); ++row) {
        const ItemRef item{list, indices[row]};
        const std::string& id = item_id(editor.scene(), item);
        ImGui::PushStyleColor(ImGuiCol_Text, im_color(editor.palette().ink(editor.palette().blue)));
        if (ImGui::Selectable(id.c_str(), editor.selected(item))) editor.select({item});
        ImGui::PopStyleColor();
        ImGui::Indent(em(0.8F));
        show_item_answers(editor, item);
        ImGui::Unindent(em(0.8F));
    }
    if (indices.size() > most_hazard_rows) muted_text(tr("Select one of the rest to see its answer."));
}

void draw_hazard_panel(Editor& editor) {
    choose_hazard_view(editor);
    offer_hazard_commands(editor);
    const Scene& scene = editor.scene();
    const auto all = [](std::size_t count) {
        std::vector<std::size_t> indices(count);
        std::iota(indices.begin(), indices.end(), 0);
        return indices;
    };
    std::vector<std::size_t> movers = all(scene.movers.size());
    std::erase_if(movers, [&](std::size_t i) { return !has_answers(scene, i); });
    list_answers(editor, "Movers", "movers", movers);
    list_answers(editor, "Traps", "traps", all(scene.hazard.traps.size()));
    list_answers(editor, "Probes", "probes", all(scene.hazard.probes.size()));
    if (movers.empty() && scene.hazard.traps.empty() && scene.hazard.probes.empty()) {
        ImGui::Spacing();
        muted_text(tr("Probes, traps, zones and guards from the Add menu give their answers here."));
    }
}

} // namespace

void add_hazard_panels(Panels& panels) {
    panels.add({.id = "hazard", .title = "Hazard world", .draw = draw_hazard_panel, .available = is_3d});
    panels.inspector_sections.emplace_back(show_inspected_answers);
}

} // namespace pushback
