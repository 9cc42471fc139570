#include "core/scene/character/scripts.hpp"

#include "core/controllers/script/script_controller.hpp"
#include "core/text/files.hpp"

#include <fmt/format.h>

#include <map>

namespace pushback {

LastingText load_script(const std::filesystem::path& file) {
    return LastingText(read_text(file, largest_script));
}

void link_scripts(Scene& scene, const std::filesystem::path& folder, Problems& problems) {
    std::map<std::string, std::optional<LastingText>> texts{{"", std::nullopt}};
    for (std::size_t i = 0; i < scene.movers.size(); ++i) {
        SolverSettings& solver = scene.movers[i].solver;
        const auto complain = [&](std::string message) {
            problems.error(item_path("movers", i, "solver.script"), std::move(message));
        };
        if (solver.method == Method::script && solver.script.file.empty())
            complain(R"(method script needs a Lua file, as in "script": "hero.lua")");
        const auto [entry, is_new] = texts.try_emplace(solver.script.file.str());
        try {
            if (is_new) entry->second = load_script(named_file(folder, entry->first));
        } catch (const InputError& error) {
            complain(error.what());
        }
        solver.script.text = entry->second;
    }
}

void copy_script_to(const std::filesystem::path& folder, ScriptFile& script) {
    if (!script.text) return;
    const std::string& text = script.text->str();
    const std::string stem = safe_file_name(named_file({}, script.file.str()).stem().string());
    std::string name = stem + ".lua";
    for (int number = 2; stored_text(folder / name).value_or(text) != text; ++number)
        name = fmt::format("{}-{}.lua", stem, number);
    if (!stored_text(folder / name)) write_file(folder / name, text);
    script.file = LastingText(name);
}

} // namespace pushback
