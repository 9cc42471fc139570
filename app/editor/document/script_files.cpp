#include "app/editor/document/script_files.hpp"

#include "core/scene/character/scripts.hpp"

namespace pushback {

std::set<std::string> reload_scripts(Editor& editor) {
    Scene read;
    for (const Mover& mover : editor.scene().movers)
        read.movers.emplace_back().solver = mover.solver;
    Problems missing;
    link_scripts(read, editor.document.folder(), missing);

    std::set<std::string> names;
    std::map<std::string, ScriptFile> fresh;
    for (std::size_t i = 0; i < read.movers.size(); ++i) {
        const ScriptFile& script = read.movers[i].solver.script;
        if (!script.text || script == editor.scene().movers[i].solver.script) continue;
        names.insert(script.file.str());
        fresh[script.file.str()] = script;
    }
    if (fresh.empty()) return names;
    editor.document.rewrite([&](Scene& scene) {
        for (Mover& mover : scene.movers)
            if (const auto found = fresh.find(mover.solver.script.file.str()); found != fresh.end())
                mover.solver.script = found->second;
    });
    editor.follow_scene();
    return names;
}

} // namespace pushback
