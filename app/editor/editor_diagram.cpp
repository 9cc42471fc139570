#include "app/diagram/scene/scene_diagram.hpp"
#include "app/editor/editor.hpp"

namespace pushback {

Diagram editor_diagram(const Editor& editor) {
    const Playback& playback = editor.playback;
    DiagramInput input{.simulation = playback.simulation(),
                       .trace = &playback.trace(),
                       .mover = playback.actor(),
                       .step = playback.step() + 1,
                       .overlays = editor.overlays,
                       .magnify = editor.magnify,
                       .palette = editor.palette()};
    const auto& paths = playback.record().paths;
    for (std::size_t mover = 0; mover < paths.size(); ++mover)
        input.paths.push_back(
            {.points = paths[mover], .mover = mover, .restarts = playback.record().restarts(mover)});
    for (const ItemRef& item : editor.selection())
        if (item_exists(editor.scene(), item)) input.selection.insert(item_id(editor.scene(), item));
    const std::optional<ItemRef>& hovered = editor.tools.hovered;
    if (hovered && item_exists(editor.scene(), *hovered)) input.hovered = item_id(editor.scene(), *hovered);

    // Live play is ahead of the document.
    if (playback.shared_scene() == editor.document.shared()) input.memory = &editor.backdrop;
    input.layout = editor.document.layout();
    input.singled_out = editor.document.moved();
    const auto single_out = [&](const ItemRef& item) {
        if (item.list == "objects" && item_exists(editor.scene(), item))
            input.singled_out.push_back(item.index);
    };
    std::ranges::for_each(editor.selection(), single_out);
    if (hovered) single_out(*hovered);

    for (const auto& prepare : editor.registry.diagram_inputs)
        prepare(editor, input);
    Diagram diagram = build_diagram(input);
    for (const auto& draw : editor.registry.drawings)
        draw(editor, diagram);
    return diagram;
}

} // namespace pushback
